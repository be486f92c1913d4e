"""A `random` that is written once is drawn once, whatever is done with it."""

import pytest
import rulesrun
from rulesrun.engine.game import position_of

DECK = "[{rank: 1..3, suit: [clubs, hearts]}, {name: [Fig, Nut], copies: 2}]"
PLAYER, CARD, NUMBER = "random(players)", "random([1C, 2C, 3C])", "random(1..3)"


@pytest.mark.parametrize(
    "rule",
    [
        f"end with loser {PLAYER}",
        f"end with losers [{PLAYER}]",
        f"end with loser {PLAYER}.team",
        f"end with winner {PLAYER}.team",
        f"end with winners others({PLAYER})",
        f"x = players - {PLAYER}",
        f"x = players - [player 1, {PLAYER}]",
        f"x = players - around({PLAYER})",
        f"x = (1..5) - [{NUMBER}]",
        f"x = sorted(deck) - {CARD}",
        f"x = sorted(deck) - [{CARD}]",
        f"x = deck - {CARD}",
        f"x = {PLAYER} in players",
        f"x = {NUMBER} not in 4..9",
        f"x = {NUMBER} in [7, 8, 9]",
        f"x = 9 in 1..{NUMBER}",
        f"x = deck - {CARD} in [table, box, table]",
        f"x = deck - {CARD} in subsets(deck, 2)",
        f"x = 0 < {NUMBER} < 9",
        f"x = {NUMBER} or 4",
        f"x = abs({NUMBER})",
        f"x = count(of_rank(deck, {CARD}.rank))",
        "x = of_suit(deck, random(suits))",
        f"x = reversed([1, 2, {NUMBER}])",
        f"x = position({PLAYER}, players)",
        f"x = next({PLAYER}, players)",
        f"x = members({PLAYER}.team)",
        f"x = max([1, 2, {NUMBER}])",
        f"x = sorted([1, 2, {NUMBER}])",
        f"x = [c.number for c in deck - {CARD}]",
        f"x = subsets(table, {NUMBER})",
        f"x = count(hand[{PLAYER}])",
        f"points += {NUMBER}",
        f"points = {NUMBER}",
        f"{PLAYER}.points += 1",
        "move random([Fig, Nut]) from deck to table",
        f"move {CARD} from deck to table",
        f"move [1H, 2H] to hand[{PLAYER}]",
        f"move sorted(deck) to hand[{PLAYER}]",
        f"deal {NUMBER} to table",
        f"deal 2 to hand starting at {PLAYER}",
        f"reveal deck to {PLAYER}",
        f'say "Hello." to others({PLAYER})',
        f"repeat {NUMBER}: points += 1",
        f"for p in players - {PLAYER}: p.points += 1",
    ],
)
def test_it_is_drawn_once(small_game, rule):
    game = rulesrun.load(small_game(f"{rule}\nend drawn", "teams: 2\n", DECK, players=4))
    assert [len(position_of(game.start(seed)).turn.outcomes) for seed in range(5)] == [1] * 5


def test_a_random_loser_leaves_all_others_winning(small_game):
    game = rulesrun.load(small_game("end with loser random(players)", players=4))
    assert {tuple(game.start(seed).winners) for seed in range(40)} == {(1, 2, 3), (0, 2, 3), (0, 1, 3), (0, 1, 2)}
