"""Resampled worlds come with the frequencies that counting gives, whichever world is the true one."""

import collections
import math

import pytest
import rulesrun
from playing import compiled_quickly

SAMPLES = 300
FOUR = "{rank: [1, 2], suit: [clubs, hearts]}"
WAIT = "ask player 1:\n  wait\nend drawn"


def hand(state, seat):
    return " ".join(state.view("all")["zones"]["hand"][seat]["cards"])


def said_last(state):
    return [event["text"] for event in state.history("all") if event["event"] == "say"][-1]


def assert_frequencies(state, seat, describe, weights, samples=SAMPLES):
    compiled_quickly(state.game)
    worlds = [state.resample(seat, seed) for seed in range(samples)]
    assert all(world.history(seat) == state.history(seat) for world in worlds)
    found = collections.Counter(map(describe, worlds))
    assert set(found) == set(weights)
    for world, weight in weights.items():
        share = weight / sum(weights.values())
        assert found[world] == pytest.approx(samples * share, abs=4 * math.sqrt(samples * share * (1 - share))), found


def test_the_unseen_cards_are_equally_likely(small_game):
    state = rulesrun.load(small_game(f"shuffle deck\ndeal 1 to hand\n{WAIT}", deck=FOUR)).start(stack=["1C", "2H"])
    assert_frequencies(state, 0, lambda world: hand(world, 1), {"2C": 1, "1H": 1, "2H": 1})


def test_copies_make_a_card_likelier(small_game):
    deck = "[{name: Owl, copies: 4}, {name: Fox}]"
    state = rulesrun.load(small_game(f"shuffle deck\ndeal 1 to hand\n{WAIT}", deck=deck)).start(stack=["Owl", "Fox"])
    assert_frequencies(state, 0, lambda world: hand(world, 1), {"Owl": 3, "Fox": 1})


def test_a_hidden_tie_of_cards(small_game):
    rules = f'shuffle deck\ndeal 1 to hand\nsay "{{first(hand[player 2]).rank == first(hand[player 3]).rank}}"\n{WAIT}'
    game = rulesrun.load(small_game(rules, deck="{rank: 1..3, suit: [clubs, hearts]}", players=3))
    ties = {"2C 2H": 1, "2H 2C": 1, "3C 3H": 1, "3H 3C": 1}
    assert_frequencies(
        game.start(stack=["1C", "2C", "2H"]), 0, lambda world: f"{hand(world, 1)} {hand(world, 2)}", ties
    )


def test_a_hidden_tie_of_secret_choices(small_game):
    rules = "total = 0\nask each p in others(player 1) secretly:\n  pick n in 1..3: total = 10 * total + n\n"
    rules += f'say "{{total % 11 == 0}}"\nsay "{{total}}" to player 2\n{WAIT}'
    state = rulesrun.load(small_game(rules, players=3)).start()
    state.play("pick 2")
    state.play("pick 2")
    assert_frequencies(state, 0, said_last, {"11": 1, "22": 1, "33": 1})


def test_a_blind_steal(small_game):
    """Player 2 is seen to take the 1 of clubs, and holds one more card. Then player 3 steals one of the two."""
    rules = "move 1C to table\nmove table to hand[player 2]\nshuffle deck\ndeal 1 to hand[player 2]\n"
    rules += f"move random(hand[player 2]) to hand[player 3]\n{WAIT}"
    state = rulesrun.load(small_game(rules, deck=FOUR, players=3)).start(1)
    assert_frequencies(state, 0, lambda world: hand(world, 2), {"1C": 3, "2C": 1, "1H": 1, "2H": 1})


def test_a_draw_whose_odds_depend_on_a_secret(small_game):
    """A 1 is three times as likely from a die of two sides as from one of six."""
    rules = f'sides = random([2, 6])\nsay "{{random(1..sides)}}"\nsay "{{sides}}" to player 2\n{WAIT}'
    game = rulesrun.load(small_game(rules))
    state = next(
        state for state in map(game.start, range(99)) if state.history(0)[0]["text"] == "1" and said_last(state) == "6"
    )
    assert_frequencies(state, 0, said_last, {"2": 3, "6": 1})


def test_a_card_laid_away_in_secret(small_game):
    rules = f"deal 3 to hand[player 2]\nask player 2:\n  bury c in hand[player 2]: move c to box\n{WAIT}"
    state = rulesrun.load(small_game(rules, deck=FOUR)).start()
    state.play("bury 1C")
    assert_frequencies(state, 0, lambda world: hand(world, 1), {"2C 1H": 1, "1C 1H": 1, "1C 2C": 1})


def test_a_choice_made_together_is_open_until_all_have_chosen(small_game):
    state = rulesrun.load(
        small_game("ask each p in players together:\n  pick n in 1..3: p.points = n\nend drawn")
    ).start()
    state.play("pick 3")

    def picked(world):
        world.play("pick 1")
        return world.view(1)["counters"]["points"][0]

    assert_frequencies(state, 1, picked, {1: 1, 2: 1, 3: 1})


def test_a_secret_outlives_a_fresh_deal(small_game):
    rules = f'x = random(1..3)\nask player 1:\n  go\ngather to deck\nshuffle deck\nsay "{{x}}" to player 2\n{WAIT}'
    state = rulesrun.load(small_game(rules, deck=FOUR)).start()
    state.play("go")
    assert_frequencies(state, 0, said_last, {"1": 1, "2": 1, "3": 1})


@pytest.mark.parametrize(
    ("rules", "deck"),
    [
        ("x = random(1..200)\ny = random(1..200)", FOUR),
        ("ask player 2 secretly:\n  pick n in 1..200: x = n\ny = random(1..200)", FOUR),
        ("shuffle deck\ndeal 1 to box\nx = top(box).rank\ndeal 1 to box\ny = top(box).rank", "{rank: 1..100}"),
    ],
    ids=["numbers", "a choice", "cards"],
)
def test_the_truth_is_not_favoured_where_only_the_sum_of_two_secrets_is_told(small_game, rules, deck):
    game = rulesrun.load(small_game(f'{rules}\nsay "{{x + y}}"\nsay "{{x}}" to player 2\n{WAIT}', deck=deck))
    compiled_quickly(game)
    true = 0
    for seed in range(100):
        state = game.start(seed)
        if state.player == 1:
            state.play(state.moves()[2 * seed])
        true += said_last(state.resample(0, seed)) == said_last(state)
    assert true < 9  # counting gives 1 in 100 for the numbers, and 2 for the cards


def test_a_revealed_card_keeps_its_depth_in_a_face_down_pile(small_game):
    rules = "shuffle deck\ndeal 4 to box\nreveal 1H\nsay '{count(top(box, 1))}'\n"
    game = rulesrun.load(small_game(rules + WAIT, deck=FOUR))
    state = game.start(1, ["2C", "1H", "1C", "2H"])
    assert state.view(0)["zones"]["box"] == {"count": 4, "cards": ["1H"], "depths": [2]}
    assert all(state.resample(0, seed).view(0) == state.view(0) for seed in range(20))


def test_future_shuffles_are_fresh(small_game):
    state = rulesrun.load(
        small_game("shuffle deck\nask player 1:\n  draw: deal 1 to hand\nend drawn", deck=FOUR)
    ).start(1)

    def drawn(world):
        world.play("draw")
        return hand(world, 0)

    assert_frequencies(state, 0, drawn, dict.fromkeys(["1C", "2C", "1H", "2H"], 1))


def test_the_seed_that_made_a_game_does_not_give_its_future_away(small_game):
    game = rulesrun.load(small_game("shuffle deck\nask player 1:\n  draw: deal 1 to hand\nend drawn", deck=FOUR))
    same = 0
    for seed in range(SAMPLES):
        state = game.start(seed)
        world = state.resample(0, seed)
        state.play("draw")
        world.play("draw")
        same += hand(state, 0) == hand(world, 0)
    assert same == pytest.approx(SAMPLES / 4, abs=4 * math.sqrt(SAMPLES * 3 / 16))


def test_in_hearts_voids_and_passed_cards_hold_and_the_truth_is_not_favoured():
    game, right, expected = rulesrun.load("hearts"), 0, 0
    for seed in range(6):
        state = game.start(seed)
        given = state.moves()[0].arguments[0]
        while state.moves_played < 24:
            state.play(state.moves()[0 if state.moves_played == 0 else seed % len(state.moves())])
        plays = [event for event in state.history(0) if event["event"] == "move" and event["to"]["zone"] == "played"]
        voids = {
            (play["to"]["seat"], plays[index // 4 * 4]["cards"][0][-1])
            for index, play in enumerate(plays)
            if play["cards"][0][-1] != plays[index // 4 * 4]["cards"][0][-1]
        }
        one, other = state.resample(0, 1), state.resample(0, 2)
        for seat in 1, 2, 3:
            cards = set(hand(one, seat).split())
            assert not {(seat, card[-1]) for card in cards} & voids
            assert seat == 1 or not cards & set(given)
            right += len(cards & set(hand(state, seat).split()))
            expected += len(cards & set(hand(other, seat).split()))
    assert right == pytest.approx(expected, abs=20)  # of 144 cards
