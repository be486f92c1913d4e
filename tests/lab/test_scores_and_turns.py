"""Games without winners, marked turns, targets, counted ranges and endless loops, in the lab."""

import json
import re
import statistics
from pathlib import Path

import pytest
import rulesrun
from rulesrun.engine.game import rules_of
from rulesrun.engine.inner import has_native_engine
from rulesrun.lab.validation import validate
from rulesrun.language.checking.live_endings import endings_of

COOPERATIVE, CYCLE = (Path(__file__).parent / "planted" / f"{name}.yaml" for name in ("cooperative", "cycle"))
RIVALRY = re.compile(r"\b(wins?|won|drawn\s+\d|draws|edge|seats)\b", re.IGNORECASE)


@pytest.fixture
def figures(run):
    def of(*words):
        result = run(*words, "--json", "--seed", 1, "--jobs", 1)
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout)

    return of


def test_simulate_gives_a_shared_score_with_its_spread(run, figures, tmp_path):
    summary = figures("simulate", COOPERATIVE, "-n", 40, "--games-out", tmp_path / "games.jsonl")
    lines = list(map(json.loads, (tmp_path / "games.jsonl").read_text(encoding="utf-8").splitlines()))
    scores = [line["scores"][0] for line in lines]
    assert {(line["outcome"], line["turns"], line["rounds"]) for line in lines} == {("scored", 6, 3)}
    assert (summary["scored"], summary["wins"], summary["draws"]) == (40, [0, 0], 0)
    assert summary["score_deviations"] == pytest.approx([statistics.stdev(scores)] * 2)
    text = run("simulate", COOPERATIVE, "-n", 40, "--seed", 1).stdout
    assert re.search(rf"everyone \(random\) +{statistics.mean(scores):.2f} .* {statistics.stdev(scores):.2f}\n", text)
    assert "Turns a game: 6.00 (+/- 0.00)\nRounds a game: 3.00" in text
    assert not RIVALRY.search(text)


def test_turns_are_counted_alike_by_each_engine_and_by_the_report(figures, small_game):
    game = small_game("repeat random(1..9):\n  turn of player 1:\n    ask player 1:\n      go\n      stay\nend drawn")
    engines = ["python", "native"] if has_native_engine() else ["python"]
    length = figures("report", game, "--effort", 0.01, "--players", "random")["random"]["length"]
    assert length["turns"] == length["moves"]
    assert length["rounds"] is None
    for engine in engines:
        summary = figures("simulate", game, "-n", length["turns"]["games"], "--engine", engine)
        assert summary["mean_turns"] == summary["mean_decisions"] == pytest.approx(length["turns"]["value"])
        assert summary["turns_margin"] == summary["decisions_margin"] > 0
        assert summary["mean_rounds"] is summary["rounds_margin"] is None


def test_a_counter_that_only_has_the_name_counts_no_turns(figures, edited):
    game = edited("kuhn_poker", ("counters:\n", "counters:\n  turn_number: 5\n"))
    assert figures("simulate", game, "-n", 2)["mean_turns"] is None


def test_the_report_on_a_shared_score_names_no_winners(run, tmp_path):
    page = tmp_path / "report.html"
    words = "--effort", 0.02, "--players", "mcts:4", "--seed", 1, "--jobs", 1
    text = run("report", COOPERATIVE, *words, "-o", page).stdout
    assert re.search(r"mean score is [\d.]+ .* 80 games between random players. Its standard", " ".join(text.split()))
    assert "problem" not in text
    shown = re.sub(r"<(style|svg).*?</\1>", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    assert not RIVALRY.search(text + shown)
    assert all(row in shown for row in ("Its standard deviation", "Turns in a game", "Rounds in a game"))


def test_a_sweep_of_a_shared_score_shows_that(run):
    words = "--vary", "players=1,2", "--effort", 0.02, "--players", "random", "--seed", 1, "--jobs", 1
    assert re.search(r"players +score +moves +turns\n", run("sweep", COOPERATIVE, *words).stdout)


@pytest.mark.parametrize(
    ("test", "endings"),
    [
        ("count(players) == 2", {"scored"}),
        ("max(points) > 0 and count(players) < 2", {"winners"}),
        ("max(points) > 0 or not count(players) >= 2", {"scored", "winners"}),
    ],
)
def test_an_ending_that_the_setup_rules_out_does_not_count(small_game, test, endings):
    game = rulesrun.load(small_game(f"points = 1\nif {test}: end with score points\nend with highest points"))
    assert endings_of(rules_of(game).checked) == endings


def test_the_forms_of_an_option_count_as_one_and_a_range_is_not_listed(figures, small_game):
    rules = """
move [2H, 3H] to table
take turns p in players:
  ask p:
    hit t in table + next(p):
      if t in players: t.points += 1
      else: p.points += t.number
    bid n in 1..1000000000 if turn_number == 3: break
    otherwise pass
end with highest points
"""
    report = figures("report", small_game(rules), "--effort", 0.01, "--players", "random")
    options = [(each["label"], each["offered_per_game"]["value"]) for each in report["random"]["options"]]
    assert options == [("hit", 3), ("bid", 1), ("pass", 0)]
    assert report["random"]["choices"]["turns_by_choices"] == [[3, 80], [1_000_000_003, 40]]
    assert report["never_ran"]["rules"] == []


def test_a_game_that_goes_in_circles_is_unfinished(figures, monkeypatch):
    monkeypatch.setattr("rulesrun.language.limits.LOOP_STEPS", 2000)
    sample = figures("report", CYCLE, "--effort", 0.5, "--quick")["random"]
    assert sample["games"] < 50
    summary = figures("simulate", CYCLE, "-n", sample["games"], "--engine", "python")
    assert summary["unfinished"] == round(sample["outcomes"]["unfinished"]["value"] * sample["games"])
    assert 0 < summary["unfinished"] == summary["games"] - sum(summary["wins"])
    assert validate(str(CYCLE)) == []
