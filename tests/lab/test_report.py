import json
import random
import re
from html.parser import HTMLParser
from pathlib import Path

import pytest
import rulesrun
from playing import play_out
from rulesrun.lab import workers
from rulesrun.lab.balance import deals, study
from rulesrun.lab.balance.game_spec import GameSpec
from rulesrun.lab.statistics import Ratio, rate_interval, z_allowing_for

PLANTED = Path(__file__).parent / "planted"


@pytest.fixture
def report(run):
    def figures(game, *words, seed=1, effort=0.2, bot="random"):
        game = PLANTED / f"{game}.yaml" if (PLANTED / f"{game}.yaml").exists() else game
        players = ["--players", bot] if bot else ["--quick"]
        result = run("report", game, "--json", "--jobs", 1, "--seed", seed, "--effort", effort, *players, *words)
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout)

    return figures


def problems(figures):
    return [found["text"] for found in figures["findings"] if found["level"] == "problem"]


@pytest.mark.parametrize(
    ("game", "effort", "bot", "finding"),
    [
        ("favoured_seat", 0.5, "random", "Player 2 has an edge"),
        ("favoured_starter", 0.2, "random", "Moving first is an edge"),
        ("dominated_option", 0.25, "mcts:100", "`fold` is almost never worth choosing"),
        ("overpowered_card", 0.4, "random", "`Dragon` is far stronger than most cards"),
        ("endless", 0.1, None, "The game seldom or never ends"),
    ],
)
def test_a_planted_fault_is_the_only_problem_and_comes_first(report, game, effort, bot, finding):
    figures = report(game, effort=effort, bot=bot)
    [problem] = problems(figures)
    assert problem.startswith(finding)
    assert figures["findings"][0]["text"] == problem


def test_where_most_win_a_seat_is_judged_by_its_losses(report, small_game):
    rules = "unlucky = random(players)\nif random(1..12) == 1: unlucky = player 6\nend with loser unlucky"
    figures = report(small_game(rules, players=6), effort=0.5)
    [problem] = problems(figures)
    assert problem.startswith("Player 6 has a handicap, and loses")
    assert figures["random"]["seats"][5]["loses"]["value"] == pytest.approx(1 / 12 + 11 / 12 / 6, abs=0.03)


def test_an_option_that_is_never_taken_is_noted_before_it_is_proved_bad(report, small_game):
    rules = "ask each p in players:\n  good: p.points += random(1..6)\n  bad: p.points -= 10\nend with highest points"
    figures = report(small_game(rules), effort=0.1, bot="mcts:50")
    assert any(found["text"].startswith("`bad` may never be worth choosing") for found in figures["findings"])


def test_a_game_of_one_draw_has_no_comebacks_to_miss(report, small_game):
    rules = "shuffle deck\ndeal 1 to hand\nfor p in players: p.points = first(p.hand).number\nend with highest points"
    findings = report(small_game(rules))["findings"]
    assert findings[0]["text"].startswith("The game is pure luck")
    assert "lead" not in [found["topic"] for found in findings]


def test_a_game_that_is_always_drawn_has_a_problem(report, small_game):
    assert problems(report(small_game("end drawn")))[0].startswith("Draws are common")


def test_a_game_that_all_rivals_nearly_always_lose_has_a_problem(report, small_game):
    rules = "if random(1..100) <= 97: end lost\nend with winner random(players)"
    assert problems(report(small_game(rules)))[0].startswith("Often nobody wins")


@pytest.mark.parametrize("first", ["player 1", "random(players)"])
def test_having_just_moved_is_no_lead(report, small_game, first):
    rules = f"income = [random(20..24), random(20..24)]\nfirst_one = {first}\nrepeat 5:\n"
    rules += "  ask each p in around(first_one):\n    earn: p.points += income[p]\nend with highest points"
    figures = report(small_game(rules))
    assert figures["random"]["lead"]["changes"]["value"] == figures["random"]["lead"]["comebacks"]["value"] == 0
    assert any(found["text"].startswith("Comebacks are rare") for found in figures["findings"])


def test_an_option_that_is_needed_once_a_game_is_no_problem(report, small_game):
    rules = "for p in players:\n  repeat 40:\n    ask p:\n      dig: p.points += 1\n"
    rules += "      bank: p.points += random(2..3); break\nend with highest points"
    figures = report(small_game(rules, "payoff: {min: 0, max: 50}\n"), bot="easy")
    assert not problems(figures)
    assert any(found["text"].startswith("`bank` is for rare moments") for found in figures["findings"])


def test_dead_rules_are_named_but_not_rare_ones_nor_those_inside_them(report):
    figures = report("dead_rule", effort=0.1)
    [problem] = problems(figures)
    assert "2 rules never ran" in problem
    assert "the row `rout` of `trick`" in problem
    assert "p.points > 8" in problem


def test_a_rule_that_a_param_switches_off_is_no_problem(report):
    figures = report("attack_and_defense", "--variant", "basic", effort=0.05)
    off = {rule["name"]: rule["params"] for rule in figures["never_ran"]["rules"]}
    assert off == {"reconcile": ["allow_reconcile"], "counterattack": ["allow_counterattack"]}
    assert not problems(figures)


@pytest.mark.parametrize("seed", range(6))
def test_a_fair_game_gets_no_false_alarm(report, seed):
    figures = report("fair", seed=seed, effort=0.1, bot="mcts:30")
    assert not problems(figures)
    assert not [found for found in figures["findings"] if found["topic"] == "fairness" and found["level"] != "good"]


def test_life_and_death_is_pure_luck(report):
    figures = report("life_and_death", effort=0.1, bot=None)
    assert figures["findings"][0]["text"].startswith("The game is pure luck")
    assert not problems(figures)


def test_choices_that_change_nothing_are_luck_too(report):
    figures = report("idle_choice", effort=0.6, bot="mcts:5")
    assert figures["skill"][0]["wins"]["value"] == 0.5
    assert "nearly all luck" in figures["findings"][0]["text"]


def test_skill_is_found_on_every_rung(report):
    matches = report("dominated_option", effort=0.1, bot="mcts:100")["skill"]
    pairs = [(match["stronger"], match["weaker"]) for match in matches]
    assert pairs == [("mcts:100", "random"), ("easy", "random"), ("mcts:100", "easy")]
    assert matches[0]["wins"]["low"] > matches[0]["par"] == 0.5
    assert matches[0]["games"] == 2 * matches[0]["deals"]


def test_figures_agree_with_simulate(report, run):
    sample = report("attack_and_defense", effort=0.05)["random"]
    plain = json.loads(run("simulate", "attack_and_defense", "-n", sample["games"], "--seed", 1, "--json").stdout)
    assert [round(seat["wins"]["value"] * seat["wins"]["games"]) for seat in sample["seats"]] == plain["wins"]
    assert sample["length"]["decisions"]["value"] == pytest.approx(plain["mean_decisions"])
    assert {row["name"]: row["runs"] for row in sample["rows"]} == plain["rows"]["showdown"] | plain["rows"]["counter"]


def test_figures_of_a_game_whose_course_is_known(report, small_game):
    game = small_game(
        """
shuffle deck
deal 1 to hand
ask player 2:
  play c in hand[player 2]: move c to table; points[player 2] += 1
ask each p in players:
  left
  right
ask player 1:
  finish: points[player 1] += 2
end with highest points
"""
    )
    sample = report(game, effort=0.05)["random"]
    assert sample["starter"]["always"] == 1
    assert sample["starter"]["wins"]["value"] == 0
    assert (sample["lead"]["changes"]["value"], sample["lead"]["comebacks"]["value"]) == (1, 1)
    assert (sample["choices"]["mean"]["value"], sample["choices"]["forced"]["value"]) == (1.5, 0.5)
    play, left, right, _ = sample["options"]
    assert play["chosen"] is None
    assert left["offered_per_game"]["value"] == 2
    assert left["chosen"]["value"] + right["chosen"]["value"] == pytest.approx(1)
    for figure, total in (("drawn_per_game", 2), ("played_per_game", 1)):
        assert sum(card[figure]["value"] for card in sample["cards"]) == pytest.approx(total)


def test_players_who_win_together_have_no_favoured_seat(report, small_game):
    game = small_game("ask player 1:\n  jump: end lost\n  climb: end won")
    figures = report(game, effort=0.1, bot="mcts:10")
    assert figures["sides"] == 1
    assert figures["skilled"]["outcomes"]["won"]["value"] == 1
    assert figures["skill"][0]["wins"]["value"] > 0.5


def test_counting_rules_does_not_change_how_bots_play():
    game = rulesrun.load(PLANTED / "dominated_option.yaml")
    counting = GameSpec.of(game).subject().game
    for seed in range(3):
        plain, counted = (play_out(each, ["easy", "random"], seed).history("all") for each in (game, counting))
        assert plain == counted


@pytest.mark.optimised  # as in its worker processes, which then find the code in the cache
def test_a_seed_gives_one_report_whatever_the_jobs(report, monkeypatch):
    alone = report("fair", effort=0.1, bot="mcts:30")
    monkeypatch.setattr(workers, "_SECONDS_TO_START_PROCESSES", 0)
    monkeypatch.setattr(workers, "_BATCH_SECONDS", 0.002)
    assert report("fair", "--jobs", 2, effort=0.1, bot="mcts:30") == alone


def test_long_games_get_fewer_deals_and_the_longest_are_cut_short(report, monkeypatch):
    monkeypatch.setattr(deals, "_MOST_WORK_IN_A_GAME", 500)
    sample = report("endless", effort=0.01)["random"]
    assert sample["games"] == 4
    assert (sample["outcomes"]["cut_short"]["value"], sample["outcomes"]["unfinished"]["value"]) == (1, 0)


def test_without_llvmlite_only_random_players_play(report, monkeypatch):
    monkeypatch.setattr(study, "has_native_engine", lambda: False)
    figures = report("fair", effort=0.01, bot=None)
    assert figures["skilled"] is None
    assert "llvmlite" in figures["remarks"][0]


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.text = set(), [], ""
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name.endswith(("href", "src"))]

    def handle_data(self, data):
        self.text += data


def test_the_page_needs_nothing_else_and_keeps_text_as_text(run, tmp_path, monkeypatch):
    card, name = r"<img src=x> $\frac$ 龍", "</title><script>alert(1)</script>"
    text = (PLANTED / "overpowered_card.yaml").read_text(encoding="utf-8")
    text = text.replace("name: Dragon", f"name: '{card}'").replace("name: Overpowered Card", f"name: '{name}'")
    (tmp_path / "odd.yaml").write_text(text, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    result = run("report", "odd.yaml", "--seed", 1, "--effort", 0.4, "--players", "random", "--jobs", 1)
    assert re.search(r"^problem +`<img", result.stdout, re.MULTILINE)
    page = Page(tmp_path / "odd_report.html")
    assert "svg" in page.tags
    assert not page.tags & {"script", "img", "link"}
    assert all(link.startswith("#") for link in page.links)
    assert name in page.text
    assert page.text.count(card) == 3  # in the finding, the plot and the table


def test_a_fault_in_play_says_how_to_see_it(run, small_game):
    result = run("report", small_game("ask player 1:\n  wait\n  grab: deal 60 to hand\nend drawn"), "--json")
    assert result.exit_code == 1
    assert "To see it happen: rulesrun play" in result.stderr


@pytest.mark.parametrize(
    "words", [("-o", "report.pdf"), ("-o", "no/such/report.html"), ("--players", "human"), ("--effort", "nan")]
)
def test_a_wrong_call_is_refused_before_any_play(run, words):
    result = run("report", "hearts", *words)
    assert result.exit_code == 2
    assert words[0] in result.stderr


def test_a_rate_of_one_trial_a_game_has_wilsons_interval():
    ratio = Ratio()
    for won in [1] * 56 + [0] * 44:
        ratio.add(won)
    assert ratio.rate().interval() == pytest.approx(rate_interval(56, 100))


def test_intervals_hold_when_the_trials_of_a_game_go_together():
    chance, held = random.Random(1), 0
    for _ in range(400):
        ratio = Ratio()
        for _ in range(30):
            habit, trials = chance.choice((0.1, 0.5)), chance.randint(1, 20)
            ratio.add(sum(chance.random() < habit for _ in range(trials)), trials)
        low, high = ratio.rate().interval()
        held += low < 0.3 < high
    assert 0.92 < held / 400 < 0.99


def test_more_tests_ask_for_more_evidence():
    assert [z_allowing_for(tests) for tests in (1, 10, 100)] == pytest.approx([1.960, 2.807, 3.481], abs=0.001)
