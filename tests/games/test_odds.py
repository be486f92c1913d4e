"""Life and Death against counted odds, and Attack and Defense against 40 million games of a separate program."""

import json
import math

import pytest
import rulesrun
from playing import play_out


@pytest.fixture
def simulated(run):
    return lambda game, games, *more: json.loads(
        run("simulate", game, "-n", games, "--seed", 1, "--json", *more).stdout
    )


def near(expected, deviation, games):
    return pytest.approx(expected, abs=4 * deviation / math.sqrt(games))


def near_rate(expected, games):
    return near(expected, math.sqrt(expected * (1 - expected)), games)


def test_a_round_of_life_and_death_is_drawn_as_often_as_counting_says(simulated):
    result = simulated("life_and_death", 10_000)
    assert result["draws"] / 10_000 == near_rate(0.162611, 10_000)
    assert result["wins"][0] / 10_000 == near_rate((1 - 0.162611) / 2, 10_000)
    assert result["mean_decisions"] == 0


def test_the_gap_between_the_piles(simulated, edited):
    gap = "    rounds_won = abs(count(won[player 1]) - count(won[player 2]))\n    end with highest rounds_won"
    result = simulated(edited("life_and_death", ("    end with highest rounds_won", gap)), 10_000)
    assert result["mean_scores"][0] == near(6.91528, 5.6, 10_000)


def test_most_of_11_is_drawn_as_often_as_counting_says(simulated):
    assert simulated("life_and_death", 2000, "--variant", "most_of_11")["draws"] / 2000 == near_rate(0.127379, 2000)


def test_the_rounds_that_first_to_5_takes(simulated):
    result = simulated("life_and_death", 2000, "--variant", "first_to_5")
    assert sum(result["rows"]["tally"].values()) / 2000 == near(9.00306, 2.1, 2000)
    assert result["draws"] == 0


@pytest.mark.parametrize(
    ("variant", "decisions", "deviation", "blood", "repelled", "standoffs", "yields", "hits", "misses"),
    [
        ((), 13.63, 7.29, 2.198, 1.165, 0.341, 0.583, 0.300, 0.283),
        (("--variant", "basic"), 9.41, 3.94, 1.895, 2.052, 0.601, 2.052, 0, 0),
    ],
)
def test_attack_and_defense(simulated, variant, decisions, deviation, blood, repelled, standoffs, yields, hits, misses):
    games = 10_000
    result = simulated("attack_and_defense", games, *variant)
    showdown, counter = result["rows"]["showdown"], result["rows"]["counter"]
    assert result["mean_decisions"] == near(decisions, deviation, games)
    assert sum(result["mean_scores"]) == near(blood, 0.9, games)
    assert showdown["repelled"] / games == near(repelled, 1.3, games)
    assert showdown["standoff"] / games == near(standoffs, 0.9, games)
    assert (showdown["pressed"] - sum(counter.values())) / games == near(yields, 1.3, games)
    assert counter["counter hit"] / games == near(hits, 0.6, games)
    assert counter["counter miss"] / games == near(misses, 0.5, games)


@pytest.mark.parametrize(("variant", "rounds", "first_wins"), [(None, 7.122, 0.494), ("basic", 9.41, 0.5)])
def test_the_rounds_of_attack_and_defense_and_who_wins(variant, rounds, first_wins):
    game, games = rulesrun.load("attack_and_defense", variant), 1500
    played = won = 0
    for seed in range(games):
        state = play_out(game, ["random"] * 2, seed)
        openings = [event for event in state.history(None) if event.get("option") in ("attack", "pass")]
        played += len(openings)
        won += state.winners == [openings[0]["seat"]]
    assert played / games == near(rounds, 4.5, games)
    assert won / games == near_rate(first_wins, games)
