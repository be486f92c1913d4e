"""`solve`, and the policy files that it writes."""

import json
import pickle
import shutil
from collections import Counter
from pathlib import Path

import pytest
import rulesrun
from click.testing import CliRunner
from playing import play_out, seen
from rulesrun.bots.policies.files import policy_bytes
from rulesrun.bots.roster import SeatedBot
from rulesrun.bots.solving.solver import Solver
from rulesrun.commands import main


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    path = tmp_path_factory.mktemp("policy") / "kuhn.policy"
    result = CliRunner().invoke(main, ["solve", "kuhn_poker", "--target", "0.0001", "--json", "-o", str(path)])
    return path, json.loads(result.stdout)


@pytest.fixture
def policy(written, tmp_path):
    return shutil.copy(written[0], tmp_path / "kuhn.policy")


def test_the_json_has_the_figures_and_kuhns_own_strategy(written):
    figures = written[1]
    assert figures["values"] == pytest.approx([-1 / 18, 1 / 18], abs=0.0001)
    assert figures["nash_conv"] <= 0.0001 < figures["seconds"]
    assert (figures["information_states"], figures["endings"]) == (12, 30)
    moves = {(each["seat"], each["situation"]): each["moves"] for each in figures["strategy"]}
    assert moves[1, "with a jack, after their check"]["bet"] == pytest.approx(1 / 3, abs=0.005)
    assert moves[0, "with a king"]["bet"] == pytest.approx(3 * moves[0, "with a jack"]["bet"], abs=0.005)
    assert sum(each["reach"] for each in figures["strategy"] if each["seat"] == 1) == pytest.approx(1)


def test_the_strategy_is_told_in_words_and_can_be_cut_short(run):
    whole, short = (run("solve", "kuhn_poker", *more).stdout for more in ([], ["--top", 3]))
    assert "with a jack, after their check: check 67%, bet 33%\n" in whole
    assert "with a king, after their bet: call\n" in whole
    assert (whole.count("with a"), short.count("with a")) == (12, 3)
    assert "--all" in short and "--all" not in whole


def test_suits_are_named_only_where_the_rules_look_at_them(run, small_game):
    rules = "shuffle deck; deal 1 to hand\nask player 1:\n  stay: end with winner {}\n  leave: end drawn"
    deck = "{rank: [Q, K], suit: [hearts, spades]}"
    told = [
        run("solve", small_game(rules.format(f"(player 1 if {test} else player 2)"), deck=deck), "--all").stdout
        for test in ("max((player 1).hand).rank == K", "of_suit((player 1).hand, hearts)")
    ]
    assert "50.0%  with a king: stay\n" in told[0]
    assert "25.0%  with QH: stay\n" in told[1] and "25.0%  with KS: leave\n" in told[1]


def test_dice_are_told_and_the_text_of_a_file_stays_text(run, small_game):
    rules = (
        'n = random(1..2); say "\u202e[red]{n}"\nask player 1:\n  name k in 1..2: end with winner players[(k - n) % 2]'
    )
    path = small_game(rules)
    path.write_text(path.read_text(encoding="utf-8").replace("name: Small", 'name: "S\\e[2Jmall"'), encoding="utf-8")
    told = run("solve", path).stdout
    assert '[red]2": name 2' in told
    assert "\x1b" not in told and "\u202e" not in told


@pytest.mark.parametrize(
    ("words", "told"),
    [
        (["goofspiel"], ["about 10^29 ways", "5,000,000", "highest_card is 13"]),  # 13!^3
        (["goofspiel", "--set", "players=3", "--set", "highest_card=2"], ["has 3 players", "--set players=2"]),
        (["kuhn_poker", "--target", "nan"], ["must be a number"]),
        (["kuhn_poker", "-o", "kuhn.yaml"], ["must end in `.policy`"]),
        (["kuhn_poker", "--measure", "nomal"], ["Did you mean `normal`"]),
        (["kuhn_poker", "--measure", "random", "--target", "1"], ["takes no --target"]),
    ],
)
def test_a_wrong_call_is_refused_with_its_reason(run, words, told):
    result = run("solve", *words)
    assert (result.exit_code, result.stdout) == (2, "")
    assert all(part in result.stderr for part in told), result.stderr


def test_a_refusal_names_the_largest_setting_that_fits(run, monkeypatch):
    monkeypatch.setattr("rulesrun.bots.solving.shrinking._SECONDS", 1000)
    assert "--set highest_card=5." in run("solve", "goofspiel", "--set", "highest_card=7").stderr  # 5!^3 < 5,000,000


def test_a_game_that_is_not_zero_sum_is_refused(run, small_game):
    result = run("solve", small_game("ask player 1:\n  fight: end with winner player 1\n  share: end lost"))
    assert result.exit_code == 2
    assert "[1, -1]" in result.stderr and "[-1, -1]" in result.stderr


def test_a_fault_in_any_game_is_told_with_the_way_to_it(run, small_game):
    rules = "shuffle deck; deal 1 to table\nask player 1:\n  pass\n  peek: if QH in table: move top(box) to table"
    result = run("solve", small_game(rules + "\nend drawn"))
    assert result.exit_code == 1
    assert "small.yaml:16:" in result.stderr and "It happens after this: QH is drawn, `peek`." in result.stderr


def test_a_payoff_outside_its_bounds_is_a_fault(run, edited):
    result = run("solve", edited("kuhn_poker", ("max: ante + bet_size", "max: ante")))
    assert result.exit_code == 1
    assert "outside the payoff's -2 to 1" in result.stderr


def test_ctrl_c_keeps_what_was_found(run, tmp_path, monkeypatch):
    def interrupted(solver, target, profiles=Solver.profiles):
        yield next(profiles(solver, target))
        raise KeyboardInterrupt

    monkeypatch.setattr(Solver, "profiles", interrupted)
    result = run("solve", "kuhn_poker", "--json", "-o", tmp_path / "early.policy")
    assert result.exit_code == 130
    measured = rulesrun.nash_conv(rulesrun.load("kuhn_poker"), str(tmp_path / "early.policy"))
    assert measured == pytest.approx(json.loads(result.stdout)["nash_conv"], abs=1e-6) and measured > 0.001


def test_another_file_is_never_overwritten(run, tmp_path):
    (notes := tmp_path / "privacy.policy").write_text("notes", encoding="utf-8")
    assert run("solve", "kuhn_poker", "-o", notes).exit_code == 2
    assert notes.read_text(encoding="utf-8") == "notes"


def test_a_bot_is_measured_by_sampling(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bots.py").write_text("class Bold:\n    def choose(self, v, h, moves):\n        return moves[-1]\n")
    figures = json.loads(run("solve", "kuhn_poker", "--measure", "bots:Bold", "--samples", 2, "--json").stdout)
    # Against one who always bets and calls, a jack folds for -1, a queen breaks even, and a king wins 2.
    assert figures["nash_conv"] == pytest.approx(2 * (-1 + 0 + 2) / 3)
    assert figures["samples"] == 2


def test_a_policy_mixes_over_seeds_and_repeats_for_one(policy):
    game = rulesrun.load("kuhn_poker")
    state = game.start(1, ["QS", "JS"])
    state.play("check")
    view, history, moves = seen(state, 1)
    chosen = [rulesrun.bot(str(policy), game, seed).choose(view, history, moves) for seed in range(600)]
    assert Counter(map(str, chosen))["bet"] == pytest.approx(200, abs=40)
    again = [rulesrun.bot(str(policy), game, seed).choose(view, history, moves[::-1]) for seed in range(50)]
    assert again == chosen[:50]


def test_a_seated_policy_wins_the_value_of_the_game(run, policy):
    figures = json.loads(run("simulate", "kuhn_poker", "--players", policy, "-n", 1500, "--seed", 1, "--json").stdout)
    assert abs(figures["mean_scores"][0] + 1 / 18) < figures["score_margins"][0]
    assert figures["players"] == [str(policy)] * 2


def test_a_policy_goes_to_a_worker_that_lacks_the_file(policy):
    game = rulesrun.load("kuhn_poker")
    sent = pickle.dumps(SeatedBot(str(policy), game).name)
    policy.unlink()
    state = game.start(1, ["QS", "KS"])
    state.play("bet")
    assert str(SeatedBot(pickle.loads(sent), game)(state)) == "call"


def test_play_report_and_sweep_seat_a_policy(run, policy):
    assert "Scores" in run("play", "kuhn_poker", "--players", f"{policy},random").stdout
    options = "--players", policy, "--effort", 0.01, "--seed", 1, "--jobs", 1, "--json"
    assert json.loads(run("report", "kuhn_poker", *options).stdout)["skilled"]["games"]
    same, other = json.loads(run("sweep", "kuhn_poker", "--vary", "ante=1,2", *options).stdout)["settings"]
    assert same["figures"]["skilled"]["games"]
    assert "was made for ante=1, but this game has ante=2" in other["error"]


def test_prose_comments_and_scenarios_are_not_rules(policy, edited):
    changes = [
        ("Harold Kuhn", "H. W. Kuhn"),
        ("name: Kuhn Poker", "name: Mine # a copy"),
        ("    shuffle deck\n", "    # first\n\n    shuffle  deck  # it's fair\n"),
        ("moves: [check, bet]", "moves: [check]"),
        ("what each player stakes", "the stake"),
    ]
    assert rulesrun.nash_conv(rulesrun.load(edited("kuhn_poker", *changes)), str(policy)) < 0.00011


@pytest.mark.parametrize(
    ("change", "told"),
    [
        (lambda data: data[:-5], "is damaged"),
        (lambda data: data[:30], "is damaged"),
        (lambda data: data[:-1] + b"\xff", "is damaged"),
        (lambda data: data.replace(b'"params": {', b'"params": 3, "x": {'), "is damaged"),
        (lambda data: data.replace(b'"policy": 1', b'"policy": 2'), "format 2, from a later rulesrun"),
        (lambda data: data.replace(b'"table"', b'"oracle"'), "kind `oracle`"),
        (lambda data: pickle.dumps(data), "is not a policy file"),
    ],
)
def test_a_file_that_cannot_be_read_gets_a_clear_error(run, policy, change, told):
    policy.write_bytes(change(policy.read_bytes()))
    result = run("simulate", "kuhn_poker", "--players", policy)
    assert result.exit_code == 2
    assert told in result.stderr and policy.name in result.stderr


def test_a_policy_for_another_game_gets_a_clear_error(policy, edited):
    for game, told in [
        (rulesrun.load("leduc_poker"), "for Kuhn Poker, not for Leduc Poker"),
        (rulesrun.load(edited("kuhn_poker", ("max(hand)", "min(hand)"))), "other rules"),
        (rulesrun.load("kuhn_poker", params={"bet_size": 3}), "made for bet_size=1, but this game has bet_size=3"),
    ]:
        with pytest.raises(ValueError, match=told):
            rulesrun.bot(str(policy), game)
    with pytest.raises(ValueError, match="There is no file"):
        rulesrun.bot(f"{policy}.policy", game)


def test_a_policy_of_the_first_format_still_plays():
    """It has keys of both kinds. If this fails, the keys have changed, and the format needs a new number."""
    saved = Path(__file__).parents[1] / "bots" / "saved"
    game, policy = rulesrun.load(saved / "whisper.yaml"), str(saved / "whisper.policy")
    assert rulesrun.nash_conv(game, policy) < 0.001
    assert {tuple(play_out(game, [policy] * 2, seed).winners) for seed in range(20)} == {(1,), ()}


def test_a_table_with_choices_missing_is_not_measured(policy):
    game = rulesrun.load("kuhn_poker")
    policy.write_bytes(policy_bytes(game, "table", bytes(13)))
    with pytest.raises(ValueError, match="has no move"):
        rulesrun.nash_conv(game, str(policy))
    with pytest.raises(ValueError, match="has no move"):
        play_out(game, [str(policy)] * 2, 1)


def test_tab_completes_a_policy(policy, monkeypatch):
    monkeypatch.chdir(policy.parent)
    typed = {
        "_RULESRUN_COMPLETE": "bash_complete",
        "COMP_WORDS": "rulesrun play war --players easy,ku",
        "COMP_CWORD": "4",
    }
    assert CliRunner().invoke(main, prog_name="rulesrun", env=typed).stdout == "plain,easy,kuhn.policy\n"
