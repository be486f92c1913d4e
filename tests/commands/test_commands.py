import json
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
import rulesrun
from rulesrun.engine.game import rules_of
from rulesrun.engine.random_play import RandomPlay


def test_list_shows_each_bundled_game(run):
    names = sorted(path.stem for path in (Path(__file__).parents[2] / "games").glob("*.yaml"))
    assert [line.split()[0] for line in run("list").stdout.splitlines()] == ["game", *names]


def test_notices_are_shown_during_a_command_and_only_then(run, small_game, tmp_path, monkeypatch, capsys, caplog):
    pytest.importorskip("llvmlite")
    game = small_game("end drawn")

    def compile_as_a_library(cache):
        monkeypatch.setenv("RULESRUN_CACHE", str(tmp_path / cache))
        rules_of(rulesrun.load(game)).compiled(RandomPlay).insist_on("native")

    compile_as_a_library("before")
    monkeypatch.setenv("RULESRUN_CACHE", str(tmp_path / "during"))
    assert run("simulate", game, "--engine", "native").stderr.count("Compiling") == 1
    compile_as_a_library("after")
    assert capsys.readouterr().err == ""
    caplog.clear()
    with caplog.at_level("INFO"):
        compile_as_a_library("asked for")
    assert "Compiling" in caplog.text


def test_the_checkout_has_an_entry_point(tmp_path):
    cli = Path(__file__).parents[2] / "cli.py"
    shown = subprocess.check_output(
        [sys.executable, cli, "play", "life_and_death"], cwd=tmp_path, stdin=subprocess.DEVNULL
    )
    assert b"Scores:" in shown


def test_validate_gives_the_place_inside_a_block(run, small_game):
    path = small_game("shuffle deck\ndeal 1 to hnad\nend drawn")
    result = run("validate", path, "--json")
    assert result.exit_code == 1
    assert json.loads(result.stdout) == [
        {
            "file": str(path),
            "line": 14,
            "column": 15,
            "severity": "error",
            "message": "Nothing is named `hnad` here.",
            "hint": "Did you mean `hand`?",
        }
    ]
    assert f"{path}:14:15: error:" in run("validate", path).stdout


@pytest.mark.parametrize(
    ("words", "told"),
    [
        (["--set", "round=3"], "Did you mean `rounds`?"),
        (["--set", "rounds=0"], "`rounds` cannot be `0`. It allows a whole number from 1 up."),
        (["--set", "rounds=many"], "`rounds` cannot be `many`"),
        (["--set", "rounds"], "KEY=VALUE"),
        (["--set", "players=3"], "It allows only 2."),
        (["--variant", "first_to_6"], "Did you mean `first_to_5`?"),
        (["--players", "randon"], "Did you mean `random`?"),
        (["--players", "random,random,random"], "It allows only 2."),
    ],
)
@pytest.mark.parametrize("command", ["play", "simulate"])
def test_a_wrong_call_says_what_is_allowed(run, command, words, told):
    result = run(command, "life_and_death", *words)
    assert result.exit_code == 2
    assert told in result.stderr


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        (
            "move random(deck) to box\nif first(box) in [AS, AH, AD, AC]: move top(table) to box\nend drawn",
            "`table` is empty",
        ),
        ("x = random(1..9)\nask player 1:\n  go if x > 1\nend drawn", "has no move"),
        ("x = random(1..9)\nwhile x == 1: x = 1\nend drawn", "never ends"),
    ],
)
def test_a_fault_in_play_comes_with_a_command_that_reproduces_it(run, small_game, rules, cause):
    found = run("simulate", small_game(rules), "--seed", 1, "--engine", "python")
    assert found.exit_code == 1
    assert cause in found.stderr and "small.yaml:14:" in found.stderr
    again = run(*shlex.split(found.stderr.split("To see it happen: rulesrun ")[1]))
    assert (again.exit_code, again.stderr) == (1, found.stderr)


def test_a_fault_after_a_persons_move_can_be_replayed(run, small_game, tmp_path):
    game = small_game("ask player 1:\n  safe\n  risky: move top(table) to box\nend drawn")
    found = run("play", game, "--players", "human", "--record", tmp_path / "game.json", typed="risky\n")
    again = run(*shlex.split(found.stderr.split("To see it happen: rulesrun ")[1]))
    assert found.exit_code == again.exit_code == 1
    assert "`table` is empty" in again.stderr


def test_a_fault_leaves_the_state_as_it_was(small_game):
    state = rulesrun.load(small_game("ask player 1:\n  safe\n  risky: points = 1; points = 1 // 0\nend drawn")).start()
    with pytest.raises(rulesrun.GameError, match="divides by zero"):
        state.play("risky")
    assert state.view(0)["counters"]["points"] == [0, 0]
    state.play("safe")
    assert state.outcome == "drawn"


@pytest.mark.parametrize(
    "words",
    [
        ("simulate", "small.yaml", "--games-out", "small.yaml"),
        ("simulate", "small.yaml", "--games-out", "cards.csv"),
        ("simulate", "hearts", "--games-out", "small.yaml"),
        ("simulate", "hearts", "--games-out", "saved.json"),
        ("sweep", "small.yaml", "--vary", "Owl.quantity=1,2", "-o", "cards.csv"),
        ("sweep", "kuhn_poker", "--vary", "ante=1,2", "-o", "cards.csv"),
        ("report", "small.yaml", "-o", "saved.json"),
    ],
)
def test_results_never_replace_a_game_its_sheet_or_a_record(run, small_game, tmp_path, monkeypatch, words):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cards.csv").write_text("name\nOwl\nFox\n")
    run("play", small_game("end drawn", deck="cards.csv"), "--record", "saved.json")
    before = (tmp_path / words[-1]).read_bytes()
    result = run(*words)
    assert result.exit_code == 2 and "left alone" in result.stderr
    assert (tmp_path / words[-1]).read_bytes() == before


def test_results_replace_earlier_ones(run, tmp_path):
    sweep = "sweep", "kuhn_poker", "--players", "random", "--effort", 0.01, "--vary"
    for size in 3, 2:
        run("simulate", "kuhn_poker", "-n", size, "--games-out", tmp_path / "games.txt")
        assert len((tmp_path / "games.txt").read_text().splitlines()) == size
        run(*sweep, f"ante=1..{size}", "-o", tmp_path / "sweep.csv")
        assert len((tmp_path / "sweep.csv").read_text().splitlines()) == 1 + size
        run(*sweep, f"ante=1..{size}", "-o", tmp_path / "sweep.json")
        assert len(json.loads((tmp_path / "sweep.json").read_text())["settings"]) == size


def test_each_simulated_game_has_a_seed_that_replays_it(run, tmp_path):
    lines, record = tmp_path / "games.jsonl", tmp_path / "game.json"
    summary = json.loads(run("simulate", "attack_and_defense", "-n", 20, "--games-out", lines, "--json").stdout)
    games = [json.loads(line) for line in lines.read_text().splitlines()]
    assert len({game["seed"] for game in games}) == 20
    assert summary["wins"] == [sum(seat in game["winners"] for game in games) for seat in (0, 1)]
    run("play", "attack_and_defense", "--players", "random", "--seed", games[7]["seed"], "--record", record)
    assert rulesrun.load_record(record).scores == games[7]["scores"]


def test_a_failed_scenario_shows_expected_beside_actual(run, edited):
    result = run("test", edited("attack_and_defense", ("hit_cost: {default: 1", "hit_cost: {default: 2")))
    assert result.exit_code == 1
    assert "FAIL  yielding costs one blood" in result.stdout
    assert "expected 2\n        actual   1" in result.stdout


def test_a_users_own_bot_plays(run, tmp_path, monkeypatch):
    (tmp_path / "my_bots.py").write_text(
        "class Meek:\n    def choose(self, view, history, moves):\n"
        "        assert view['zones']['hand'][1 - view['seat']]['cards'] == []\n        return 'pass'\n"
    )
    monkeypatch.chdir(tmp_path)
    result = run("simulate", "attack_and_defense", "-n", 3, "--players", "my_bots:Meek", "--json")
    assert json.loads(result.stdout)["unfinished"] == 3
    refused = run("simulate", "life_and_death", "-n", 1, "--players", "my_bots:Meek")
    assert refused.exit_code == 1 and "my_bots:Meek" in refused.stderr


def test_a_seed_repeats_a_users_bot_that_uses_random(run, tmp_path, monkeypatch):
    bot = "import random\nclass Bot:\n  def choose(self, view, history, moves):\n    return random.choice(moves)\n"
    (tmp_path / "dicing.py").write_text(bot)
    monkeypatch.chdir(tmp_path)
    for name in "ab":
        run("simulate", "kuhn_poker", "-n", 50, "--seed", 1, "--players", "dicing:Bot", "--games-out", f"{name}.jsonl")
    games = (tmp_path / "a.jsonl").read_text()
    assert games == (tmp_path / "b.jsonl").read_text()
    assert {json.loads(line)["decisions"] for line in games.splitlines()} == {2, 3}


@pytest.mark.parametrize("line", ["1 / 0", "raise SystemExit"])
def test_a_bot_that_fails_is_reported_at_its_line_and_prints_nothing_into_the_results(run, tmp_path, monkeypatch, line):
    bot = f"class Bot:\n  def choose(self, *_):\n    print('hm')\n    {line}\n"
    (tmp_path / "failing.py").write_text(bot)
    monkeypatch.chdir(tmp_path)
    result = run("play", "kuhn_poker", "--seed", 7, "--players", "failing:Bot")
    assert result.exit_code == 1 and "hm" not in result.stdout
    assert ".py:4)" in result.stderr and "seed 7" in result.stderr


def test_a_trace_shows_each_line_and_what_it_changed(run, small_game):
    shown = run("play", small_game("x = 2 + 3\nif x > 4: points = x\nmove top(table) to box\nend drawn"), "--trace")
    lines = [line.strip() for line in shown.stdout.splitlines()]
    assert lines[:3] == ["13 | x = 2 + 3", "|   x is 5", "14 | if x > 4: points = x"]
    assert lines[3:] == ["Player 1's points: 5", "Player 2's points: 5", "15 | move top(table) to box"]
    assert shown.exit_code == 1 and "`table` is empty" in shown.stderr


def test_a_trace_changes_nothing(run, tmp_path):
    start = "play", "attack_and_defense", "--seed", 1, "--players", "random", "--record"
    run(*start, tmp_path / "plain.json")
    assert "| attacker = next(attacker)" in run(*start, tmp_path / "traced.json", "--trace").stdout
    assert (tmp_path / "plain.json").read_text() == (tmp_path / "traced.json").read_text()


def test_a_scenario_cannot_pass_by_refusing_a_misspelt_move(run, small_game):
    result = run(
        "test", small_game("ask player 1:\n  beat\nend drawn", "scenarios:\n  it:\n    expect: {refused: [baet]}\n")
    )
    assert result.exit_code == 1 and "Did you mean `beat`?" in result.stdout


def test_a_failed_scenario_points_at_a_stack_that_nothing_drew(run, small_game):
    scenario = "scenarios:\n  it:\n    stack: [AS]\n    expect: {table: [AS]}\n"
    assert "never drawn" in run("test", small_game("deal 1 to table\nend drawn", scenario)).stdout


def test_a_misspelt_move_does_not_pass_as_refused(run, small_game):
    rules = "deal 1 to hand\nask player 1:\n  play c in hand[player 1]\nend drawn"
    scenarios = "scenarios:\n  right: {expect: {refused: [play KS]}}\n  wrong: {expect: {refused: [play KSS]}}\n"
    shown = run("test", small_game(rules, scenarios)).output
    assert "ok    right" in shown and "FAIL  wrong" in shown


def test_running_a_game_points_to_its_warnings(run, edited):
    game = edited("hearts", ("max(points) >= target", "max(points) >= 10"))
    assert "1 warning. See: rulesrun validate" in run("simulate", game, "-n", 1).stderr
    assert "warning" not in run("simulate", "hearts", "-n", 1).stderr
