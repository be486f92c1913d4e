"""Tournaments on planted games, whose true figures can be worked out on paper."""

import json
import random
import re
from pathlib import Path

import pytest
from rulesrun.bots.search.searcher import Searcher
from rulesrun.lab import workers
from rulesrun.lab.pairing import Result
from rulesrun.lab.tournament import Record, Schedule

BOTS = """
import random

class Low:
    def choose(self, view, history, moves):
        return moves[0]

class AlsoLow(Low):
    pass

class High:
    def choose(self, view, history, moves):
        return moves[-1]

class Coin:
    def choose(self, view, history, moves):
        return random.choice(moves)
"""
BIDS = "for p in players:\n  ask p:\n    bid k in 0..1: p.points += k\n"


@pytest.fixture(autouse=True)
def bidders(tmp_path, monkeypatch):
    (tmp_path / "bidders.py").write_text(BOTS, encoding="utf-8")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def call(run):
    def invoke(game, players, games, *more):
        names = re.sub(r"\b(?=[A-Z])", "bidders:", players)
        return run("tournament", game, "--players", names, "-n", games, "--seed", 1, "--jobs", 1, *more)

    return invoke


@pytest.fixture
def summary(call):
    return lambda *words: json.loads(call(*words, "--json").stdout)


def values(row):
    return pytest.approx((row["wins"]["value"], row["score_lead"]["value"]), abs=1e-6)


@pytest.mark.parametrize(("seats", "teams"), [(2, 0), (3, 0), (4, 0), (5, 0), (4, 2), (3, 2), (5, 3)])
def test_seats_and_luck_cancel_exactly_and_skill_does_not(summary, small_game, seats, teams):
    winners = "[p for p in players if p.points == max(points)]"
    rules = (
        f"{BIDS}if handicap:\n  for p in players: p.points += 2 * p.number + random(0..5)\nend with winners {winners}"
    )
    more = "score: points\nparams: {handicap: true}\n" + f"teams: {teams}\n" * bool(teams)
    game = small_game(rules, more, players=seats)
    assert values(summary(game, "Low,AlsoLow", 14)["pairs"][0]) == (0.5, 0)
    assert summary(game, "High,Low", 14)["pairs"][0]["score_lead"]["value"] == 1
    assert values(summary(game, "High,Low", 14, "--set", "handicap=false")["pairs"][0]) == (1, 1)


def test_partners_are_the_same_player(summary, small_game):
    rules = f"{BIDS}if any(p.points != q.points for p in players for q in members(p.team)): end unfinished\n"
    game = small_game(rules + "end with highest points", "teams: 3\n", players=7)
    assert values(summary(game, "High,Low", 6)["pairs"][0]) == (1, 1)


def test_each_two_of_three_seats_come_to_one_player_equally_often(summary, small_game):
    """Seats 1 and 2 are together in one deal of three. Then only High can win, and all other games are draws."""
    rules = f"{BIDS}if (player 1).points + (player 2).points == 2: end with winner player 1\nend drawn"
    assert summary(small_game(rules, players=3), "High,Low", 12)["pairs"][0]["wins"]["value"] == pytest.approx(7 / 12)


@pytest.mark.parametrize(
    ("ending", "seats", "wins", "lead"),
    [
        ("end with lowest points", 2, 0, -1),
        ("end with score points", 3, 1, 1),
        ("if max(points) == 1: end lost\nend with highest points", 3, 0.5, 1),
        ("if max(points) == 1: end won\nend with highest points", 3, 0.5, 1),
        ("if max(points) == 1: end drawn\nend with highest points", 3, 0.5, 1),
        ("if max(points) == 1: end unfinished\nend with highest points", 3, 0.5, 1),
        # High has both its seats among three winners, and then its two seats alone.
        ("end with winners [p for p in players if p.points == 1 or p.number == 1]", 4, (2 / 3 + 1) / 2, 1),
    ],
)
def test_what_each_ending_is_worth(summary, small_game, ending, seats, wins, lead):
    game = small_game(BIDS + ending, "score: points\n", players=seats)
    assert values(summary(game, "High,Low", 2)["pairs"][0]) == (wins, lead)


@pytest.mark.parametrize(
    ("seats", "more", "ending", "wins"),
    [
        (1, "", "end with score points", 1),
        (3, "", "if sum(points) == 0: end won\nend lost", 0),
        (3, "", "if sum(points) == 0: end unfinished\nend lost", 0),
        (3, "", "end lost", 1),
        (2, "teams: 1\n", "end with highest points", 1),
        (1, "payoff: {min: 0, max: 1}\n", "if sum(points) == 0: end won\nend lost", 1),
    ],
)
def test_without_rivals_each_fills_every_seat(summary, small_game, seats, more, ending, wins):
    found = summary(small_game(BIDS + ending, f"score: points\n{more}", players=seats), "High,Low,AlsoLow", 8)
    assert (found["seating"], found["games"]) == ("every seat", 12)
    assert [values(pair) for pair in found["pairs"]] == [(wins, 1), (wins, 1), (0.5, 0)]


def test_the_luck_of_a_deal_stays_out_of_the_interval(summary, small_game):
    game = small_game(f"{BIDS}points += random(0..10)\nend with score points", players=1)
    lead = summary(game, "High,Low", 200)["pairs"][0]["score_lead"]
    # Unpaired, the margin would be 1.96 * sqrt(2 * 10 / 100), or 0.88.
    assert 0.85 < lead["low"] < lead["value"] == 1 < lead["high"] < 1.15


def test_a_known_better_player_is_measured_and_ranked(summary, small_game):
    """High beats a coin in half of their games, and draws the others."""
    found = summary(small_game(BIDS + "end with highest points"), "Coin,Low,High", 199)
    assert [(pair["a"][8:], pair["b"][8:]) for pair in found["pairs"]] == [
        ("Coin", "Low"),
        ("Coin", "High"),
        ("Low", "High"),
    ]
    for pair, wins, lead in zip(found["pairs"], (0.75, 0.25, 0), (0.5, -0.5, -1), strict=True):
        # Deals vary by 0.25 and by 0.5, which gives widths of 0.1 and 0.2. The correction adds 0.01 to the first.
        for figure, truth, width in (pair["wins"], wins, 0.11), (pair["score_lead"], lead, 0.2):
            assert figure["low"] <= truth <= figure["high"] < figure["low"] + width
            assert figure["games"] == 200
    # Wilson's corrected bound for none of 100, since the 200 games are 100 deals.
    assert found["pairs"][2]["wins"]["high"] == pytest.approx(0.0461, abs=0.0005)
    assert [row["number"] for row in found["standings"]] == [2, 0, 1]
    for row, wins in zip(found["standings"], (0.875, 0.5, 0.125), strict=True):
        assert row["wins"]["low"] < wins < row["wins"]["high"]


@pytest.mark.parametrize("deals", [4, 15, 100])
@pytest.mark.parametrize("odds", [(0.5, 0, 0.5), (0.2, 0.5, 0.3), (0.01, 0.96, 0.03), (0.03, 0, 0.97)])
def test_intervals_hold_the_truth(deals, odds):
    """The odds are of losing both games of a deal, of one each, and of winning both."""
    chance, edge, runs = random.Random(1), odds[2] - odds[0], 300
    held = {"wins": 0, "score_lead": 0}
    for _ in range(runs):
        record = Record()
        for step in chance.choices([-1, 0, 1], odds, k=deals):
            record.add([Result((1 + step) / 2, 20 * step)])
        figures = record.figures(spread_of_scores=20)
        for name, truth in ("wins", (1 + edge) / 2), ("score_lead", 20 * edge):
            held[name] += figures[name]["low"] <= truth <= figures[name]["high"]
    assert min(held.values()) / runs > 0.91  # three standard errors below 95%


def test_the_text_tells_a_difference_from_noise(call, small_game):
    game = small_game(BIDS + "end with lowest points")
    text = call(game, "High,Low,Low", 40).stdout
    assert re.search(r"High against bidders:Low #2 +0\.0% \(0\.0 to 20\.0\) +-1\.00 .* bidders:Low #2 is better", text)
    assert re.search(r"Low #1 against bidders:Low #2 +50\.0% .* \+0\.00 .*\)  within noise\n", text)
    assert re.search(r"standings.*\n.*Low #1 +75\.0%.*\n.*Low #2 +75\.0%.*\n.*High +0\.0%", text)
    assert "a lower score, which is better" in text
    few = call(game, "High,Low", 1).stdout
    assert "(too few games)  within noise" in few and "standings" not in few


def test_the_text_tells_wins_from_scores(call, small_game):
    text = call(small_game(BIDS + "end with winner player 1", "score: points\n"), "High,Low", 40).stdout
    assert "wins within noise, bidders:High scores better" in text


def test_jobs_change_nothing_and_a_policy_reaches_the_workers(run, summary, monkeypatch):
    run("solve", "kuhn_poker", "-o", "kuhn.policy")
    words = "kuhn_poker", "kuhn.policy,Coin,random", 20
    alone, pools, start = summary(*words), [], workers.processes.start_pool

    def start_without_the_file(jobs):
        Path("kuhn.policy").unlink()
        pools.append(jobs)
        return start(jobs)

    monkeypatch.setattr(workers.processes, "start_pool", start_without_the_file)
    monkeypatch.setattr(workers, "_BATCH_SECONDS", 0)
    monkeypatch.setattr(workers, "_SECONDS_TO_START_PROCESSES", 0)
    assert summary(*words, "--jobs", 2) | {"seconds": 0} == alone | {"seconds": 0}
    assert pools == [2]


@pytest.mark.parametrize("deals", [0, 2])
def test_ctrl_c_tells_the_whole_deals(call, summary, small_game, monkeypatch, deals):
    game, play = small_game(BIDS + "end with highest points"), Schedule.__call__
    expected = summary(game, "Coin,Low,High", 4)["pairs"]

    def interrupted(schedule, first, games):
        if first == 6 * deals + 3:
            raise KeyboardInterrupt
        return play(schedule, first, games)

    monkeypatch.setattr(workers, "_BATCH_SECONDS", 0)
    monkeypatch.setattr(Schedule, "__call__", interrupted)
    result = call(game, "Coin,Low,High", 100, "--json")
    assert result.exit_code == 130
    assert result.stderr.endswith(f"\nStopped after {2 * deals} of 100 games a pair.\n")
    nothing = [pair | {"wins": None, "score_lead": None} for pair in expected]
    assert json.loads(result.stdout)["pairs"] == (expected if deals else nothing)
    assert ("No deal was played" in call(game, "Coin,Low,High", 100).stdout) == (not deals)


def test_choices_without_a_world_are_told(call, small_game, monkeypatch):
    monkeypatch.setattr(Searcher, "estimates", lambda *_: [])
    assert "In 4 of 4 choices, a bot" in call(small_game(BIDS + "end with highest points"), "mcts:1,Low", 4).stdout


def test_a_fault_comes_with_the_seating_that_repeats_it(call, run, small_game):
    game = small_game(f"{BIDS}if (player 2).points == 1: deal 30 to hand\nend with highest points")
    result = call(game, "High,Low", 2)
    seed = re.search(r"--players bidders:Low,bidders:High --seed (\d+)", result.stderr)[1]
    assert result.exit_code == 1
    assert "too few cards" in run("play", game, "--players", "bidders:Low,bidders:High", "--seed", seed).stderr


@pytest.mark.parametrize(
    ("players", "told"),
    [("easy", "two or more"), ("easy,", "two or more"), ("easy,human", "is a person"), ("easy,nomal", "`normal`")],
)
def test_wrong_players_are_refused(call, players, told):
    result = call("kuhn_poker", players, 2)
    assert result.exit_code == 2 and told in result.stderr


def test_the_json_keys_are_those_described(summary):
    page = (Path(__file__).parents[2] / "docs" / "commands.md").read_text(encoding="utf-8")
    table = page.partition("## tournament")[2].partition("| JSON key")[2].partition("\n\n")[0]
    described = re.findall(r"`(\w+)`", " ".join(row.split("|")[1] for row in table.splitlines()[1:]))
    assert set(described) == set(summary("kuhn_poker", "random,random", 2))
