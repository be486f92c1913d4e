"""The bundled games' scoring, against figures that did not come from this program.

Each test keeps a game's own cards, terms and tables, and puts a few rules of its own at the start of `game`.

The cribbage figures are from Steven Lumetta's "Amusing Cribbage Facts" and Wikipedia's "Cribbage statistics".
"""

import math
from collections import Counter
from importlib.resources import files
from itertools import combinations
from statistics import fmean, stdev

import pytest
import rulesrun

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]

CRIBBAGE_HANDS = 12_994_800
HANDS_BY_SCORE = {
    0: 1_009_008, 1: 99_792, 2: 2_813_796, 3: 505_008, 4: 2_855_676, 5: 697_508, 6: 1_800_268, 7: 751_324,
    8: 1_137_236, 9: 361_224, 10: 388_740, 11: 51_680, 12: 317_340, 13: 19_656, 14: 90_100, 15: 9_168,
    16: 58_248, 17: 11_196, 18: 2_708, 20: 8_068, 21: 2_496, 22: 444, 23: 356, 24: 3_680, 28: 76, 29: 4,
}  # fmt: skip
CRIBS_WITHOUT_SCORE = 1_022_208


@pytest.fixture(scope="module")
def rewritten(tmp_path_factory):
    def load(name, rules, score="points"):
        text = files("rulesrun.games").joinpath(f"{name}.yaml").read_text(encoding="utf-8").split("\nscenarios:")[0]
        phase = "".join(f"    {line}\n" for line in [*rules, "end drawn"])
        # The rest of the phase stays, as it tells the checker what each counter holds.
        assert text.count("\n  game: |\n") == 1
        text = text.replace("\n  game: |\n", f"\n  game: |\n{phase}")
        path = tmp_path_factory.mktemp(name) / "game.yaml"
        path.write_text(f"{text}\nscore: {score}\n", encoding="utf-8")
        return rulesrun.load(path)

    return load


def scores(game, cards):
    return game.start(seed=0, stack=cards.split()).scores


# Cribbage

FOUR_AND_A_STARTER = ["shuffle deck", "deal 4 to crib", "deal 1 to starter"]


@pytest.fixture(scope="module")
def hand(rewritten):
    return rewritten("cribbage", [*FOUR_AND_A_STARTER, "show(player 1, crib, crib + starter, false)"])


@pytest.fixture(scope="module")
def crib(rewritten):
    return rewritten("cribbage", [*FOUR_AND_A_STARTER, "show(player 1, crib, crib + starter, true)"])


def test_random_hands_follow_the_published_distribution(hand):
    assert sum(HANDS_BY_SCORE.values()) == CRIBBAGE_HANDS
    size = 6_000
    sample = [hand.start(seed).scores[0] for seed in range(size)]
    assert set(sample) <= set(HANDS_BY_SCORE)

    # Scores from 17 up are too rare to test singly.
    seen, expected = Counter(min(score, 17) for score in sample), Counter()
    for score, hands in HANDS_BY_SCORE.items():
        expected[min(score, 17)] += size * hands / CRIBBAGE_HANDS
    chi_square = sum((seen[score] - mean) ** 2 / mean for score, mean in expected.items())
    assert chi_square < 40.79  # exceeded once in 1,000 samples, with 17 degrees of freedom


@pytest.mark.parametrize(
    ("cards", "as_hand", "as_crib"),
    [
        ("5C 5D 5H JS 5S", 29, 29),
        ("5C 5D 5H 5S JS", 28, 28),
        # The nine ways to 24.
        ("AC 7C 7D 7H 7S", 24, 24),
        ("3C 3D 3H 3S 9C", 24, 24),
        ("3C 6C 6D 6H 6S", 24, 24),
        ("4C 4D 4H 4S 7C", 24, 24),
        ("4C 4D 5H 5S 6C", 24, 24),
        ("4C 4D 6H 6S 5C", 24, 24),
        ("4C 5D 5H 6S 6C", 24, 24),
        ("6C 7D 7H 8S 8C", 24, 24),
        ("7C 7D 8H 8S 9C", 24, 24),
        # The best with a 2, of which the second needs its flush of four.
        ("2C 2D 2H 2S 9C", 20, 20),
        ("2C 6C 7C 8C 7D", 20, 16),
        # Nothing, until the starter brings fifteens, a run, his nob and a flush.
        ("4C 6C JC KC 2D", 4, 0),
        ("4C 6C JC KC 5C", 15, 15),
    ],
)
def test_landmark_hands(hand, crib, cards, as_hand, as_crib):
    assert (scores(hand, cards)[0], scores(crib, cards)[0]) == (as_hand, as_crib)


def test_four_fives_make_all_the_hands_of_28_and_29(hand):
    seen = Counter()
    for ten in (rank + suit for rank in RANKS[9:] for suit in "CDHS"):
        cards = ["5C", "5D", "5H", "5S", ten]
        seen.update(scores(hand, " ".join(cards[turn:] + cards[:turn]))[0] for turn in range(5))
    assert seen == {28: HANDS_BY_SCORE[28], 29: HANDS_BY_SCORE[29]}


def test_more_cribs_than_hands_score_nothing(crib):
    # Only a flush of four tells them apart. The 12 choices of two suits are alike, and a pair would score anyway.
    only_in_hand = 0
    for held in combinations(RANKS, 4):
        for starter in (rank for rank in RANKS if rank not in held):
            only_in_hand += scores(crib, " ".join([*(rank + "C" for rank in held), starter + "D"]))[0] == 0
    assert 12 * only_in_hand == CRIBS_WITHOUT_SCORE - HANDS_BY_SCORE[0]


def test_the_best_show_is_53_for_the_dealer_and_77_in_all(rewritten):
    game = rewritten(
        "cribbage",
        [
            "dealer = player 2",
            "shuffle deck",
            "for p in players: deal 4 to p.shown",
            "deal 4 to crib",
            "deal 1 to starter",
            "the_show",
        ],
    )
    assert scores(game, "4C 4D 6C 6D  5C 5D 5H JS  4H 4S 6H 6S  5S") == [24, 53]


@pytest.fixture(scope="module")
def pegging(rewritten):
    return rewritten("cribbage", ["dealer = player 2", "shuffle deck", "deal 4 to hand", "the_play"])


def test_one_card_can_peg_15(pegging):
    # The last 2 is the fourth in a row, makes 15, and is the last card.
    cards = ["AC", "AD", "AH", "4C", "2C", "2D", "2H", "2S"]
    state = pegging.start(seed=0, stack=cards)
    for card in cards[:-1]:
        state.play(f"play {card}")
    before = state.scores[1]
    state.play("play 2S")
    assert state.scores[1] - before == 15


def test_the_dealer_always_pegs(pegging):
    totals = []
    for seed in range(300):
        state = pegging.start(seed)
        while not state.over:
            state.play(state.moves()[0])
        totals.append(state.scores)
    assert min(other for other, _ in totals) == 0
    assert min(dealer for _, dealer in totals) == 1


# The other games


def test_a_deck_holds_185_melds_of_up_to_five_cards(rewritten):
    # The figure is that of OpenSpiel's Gin Rummy, which has an action for each.
    game = rewritten("rummy", ["points = count(m for m in melds(deck) if count(m) <= 5 and is_meld(m))"])
    assert game.start(seed=0).scores[0] == 185


@pytest.mark.parametrize(
    ("cards", "primiera"),
    [("7C 7D 7H 7S", 84), ("7H 7D 6C AS", 76), ("5C 4D 3H 2S", 54), ("JC QD KH KS", 40), ("7C 7D 7H 6H", 0)],
)
def test_primiera_follows_the_traditional_scale(rewritten, cards, primiera):
    game = rewritten("scopa", ["shuffle deck", "deal 4 to captured[team 1]", "points = primiera(team 1)"])
    assert scores(game, cards)[0] == primiera


def test_the_best_schwimmen_hands_are_as_many_as_counted_by_hand(rewritten):
    game = rewritten(
        "schwimmen", ["shuffle deck", "deal 3 to hand[player 1]", "lives = half_points(player 1)"], "lives"
    )
    deck = [rank + suit for rank in ["A", *RANKS[6:]] for suit in "CDHS"]
    seen = Counter(scores(game, " ".join(cards))[0] / 2 for cards in combinations(deck, 3))
    assert max(seen) == 31
    assert seen[31] == 4 * math.comb(4, 2)  # an ace and two of its suit's four tens
    assert seen[30.5] == 8 * math.comb(4, 3)
    assert seen[30] == 4 * (math.comb(4, 3) + 4)  # three tens, or an ace, a ten and the 9
    assert min(seen) == 8  # 7, 7 and 8, or 7, 8 and 8, in three suits


def test_a_random_golf_grid_has_the_mean_worked_out_by_hand(rewritten):
    game = rewritten("golf", ["shuffle deck", "deal 1 to grid", "score_hole"])
    sample = [score for seed in range(1_000) for score in game.start(seed).scores]
    mean_card = (1 - 2 + sum(range(3, 11)) + 10 + 10 + 0) / 13
    unpaired = 48 / 51
    assert abs(fmean(sample) - 6 * mean_card * unpaired) < 3.3 * stdev(sample) / math.sqrt(len(sample))
