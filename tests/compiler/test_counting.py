"""Random play counts the moves of a plain `ask`. That must give the games, steps and faults that listing them does."""

import os

import pytest
import rulesrun
from generated_games import generated_duel, generated_game, generated_secrets
from playing import play_out
from rulesrun.compiler.compiled import Compiled
from rulesrun.engine.game import position_of, rules_of
from rulesrun.engine.random_play import RandomPlay, Tally, play_at_random, seed_of_game, work_of_last_game


class Listing(RandomPlay):
    picks_by_number = False


def outcomes(compiled, games):
    found = []
    for number in range(games):
        try:
            found.append((play_at_random(compiled, 3, number, 1), work_of_last_game(compiled)))
        except rulesrun.GameError as error:
            found.append(str(error))
    return found


def counted_as_listed(game, games=6):
    """Gives the outcomes, and whether any `ask` made offers."""
    counting, listing = (Compiled(rules_of(game).checked, driver) for driver in (RandomPlay, Listing))
    found = outcomes(counting, games)
    assert found == outcomes(listing, games)
    return found, any(function.name == "offer" for function in counting.program.functions)


def with_options(small_game, *options, ask="ask p:", **settings):
    lines = ["shuffle deck", "deal 6 to hand", "p = player 1", "repeat 8:", "  p = next(p)", f"  {ask}"]
    rules = "\n".join([*lines, *(f"    {option}" for option in options), "end with highest points"])
    return rulesrun.load(small_game(rules, players=4, **settings))


PLAIN = {
    "no arguments": ["wait: p.points += 1", "pass if p.points < 2: p.points += 10", "otherwise rest"],
    "a card": ["play c in p.hand if c.rank > 9: move c to table; p.points += strength(c)", "otherwise pass"],
    "a card that lies elsewhere": ["take c in p.hand + deck: move c to table; p.points += count(deck)"],
    "written values": ["bid n in [5, 1, 30], s in suits: p.points += n * count(of_suit(p.hand, s))", "pass"],
    "three arguments": [
        "pass",
        "request r in p.hand.rank, q in others(p), s in deck.suit:",
        "  p.points += count(of_rank(q.hand, r)) + 10 * count(of_suit(q.hand, s))",
        "  move of_rank(q.hand, r) to p.hand",
    ],
    "an argument without values": ["name r in table.rank, q in others(p): q.points += 1", "lay: deal 1 to table"],
}


@pytest.mark.parametrize("options", PLAIN.values(), ids=PLAIN)
def test_a_plain_ask_is_counted(options, small_game):
    game = with_options(small_game, *options)
    found, makes_offers = counted_as_listed(game)
    assert not makes_offers
    assert found[0][0] == Tally.of_game(position_of(play_out(game, ["random"] * 4, seed_of_game(3, 0))))


def test_choices_that_are_made_together(small_game):
    option = "play c in q.hand: move c to table; q.points += strength(c); deal 1 to q.hand"
    assert not counted_as_listed(with_options(small_game, option, ask="ask each q in [p, next(p)] together:"))[1]


def test_copies_are_one_move(small_game):
    deck, option = (
        "[{rank: 1..4, suit: [clubs, hearts], copies: 5}]",
        "play c in p.hand: move c to table; p.points += c.rank",
    )
    assert not counted_as_listed(with_options(small_game, option, deck=deck))[1]


@pytest.mark.parametrize(
    "later", ["[q for q in others(p) if of_rank(q.hand, r)] or [p]", "[q for q in players if runs(q.hand, 1)]"]
)
def test_an_argument_that_may_differ_each_time_is_listed(later, small_game):
    assert counted_as_listed(with_options(small_game, f"request r in p.hand.rank, q in {later}: q.points += 1"))[1]


@pytest.mark.parametrize("work, fails", [(100, False), (100_000, True)])
def test_a_later_argument_costs_its_steps_for_each_earlier_value(work, fails, small_game):
    later = f"[q for q in players if any(n > count(q.hand) for n in 1..{work})]"
    found, makes_offers = counted_as_listed(with_options(small_game, f"request r in p.hand.rank, q in {later}"))
    assert not makes_offers
    assert any("limit of 1,000,000 steps" in str(each) for each in found) == fails


def test_nobody_has_a_move(small_game):
    found, _ = counted_as_listed(with_options(small_game, "play c in table"))
    assert all("player 2 is asked, but has no move" in each.lower() for each in found)


@pytest.mark.parametrize("write", [generated_game, generated_duel, generated_secrets])
def test_generated_games(write, tmp_path):
    for seed in range(int(os.environ.get("GENERATED_GAMES", 24)) // 8):
        (tmp_path / f"{seed}.yaml").write_text(write(seed))
        assert counted_as_listed(rulesrun.load(tmp_path / f"{seed}.yaml"), 3)[0]


@pytest.mark.parametrize("engine", ["python", "native"])
@pytest.mark.parametrize("suits", [3, 7, 13, 40])
def test_the_ranks_in_a_hand_at_each_width(suits, engine, small_game):
    """The hand has the ranks 2, 9 and 15, in the first, a middle and the last suit."""
    if engine == "native":
        pytest.importorskip("llvmlite")
    names = [f"s{number}" for number in range(suits)]
    deck = f"[{{rank: 1..15, suit: [{', '.join(f'{name}_suit' for name in names)}]}}]"
    held = zip((2, 9, 15), (names[0], names[suits // 2], names[-1]), strict=True)
    rules = [f"move of_rank(of_suit(deck, {name}_suit), {rank}) to hand[player 1]" for rank, name in held]
    rules += ["ask player 1: name s in hand[player 1].suit, r in hand[player 1].rank: points[player 1] = r"]
    game = rulesrun.load(small_game("\n".join([*rules, "end with highest points"]), deck=deck))
    compiled = Compiled(rules_of(game).checked, RandomPlay)
    compiled.insist_on(engine)
    assert {play_at_random(compiled, 0, number, 1).sums[0] for number in range(30)} == {2, 9, 15}
