"""What is worked out on whole sets of cards at once, beside the same thing done a card at a time in Python."""

import itertools
import random

import pytest
import rulesrun

SUITS = "CDHS"
RANKS = [*map(str, range(2, 11)), "J", "Q", "K", "A"]
DECK = [rank + suit for suit in SUITS for rank in RANKS]


def said(small_game, cards, rules, deck="standard"):
    state = rulesrun.load(small_game(f"move [{', '.join(cards)}] to table\n{rules}\nend drawn", deck=deck)).start(1)
    return [event["text"] for event in state.history(0) if event["event"] == "say"], state


def some_cards(seed, most):
    chooser = random.Random(seed)
    return sorted(chooser.sample(DECK, chooser.randint(1, most)), key=DECK.index)


@pytest.mark.parametrize(("seed", "least", "most"), [(0, 0, 9), (1, 1, 3), (2, 2, 2), (5, -1, 4), (6, 3, 9), (7, 4, 2)])
def test_subsets_come_by_size_and_then_in_deck_order(small_game, seed, least, most):
    cards = some_cards(seed, 7)
    texts, _ = said(small_game, cards, f'for s in subsets(table, {least}, {most}): say "{{count(s)}}: {{s}}"')
    sizes = range(max(least, 0), most + 1)
    expected = [subset for size in sizes for subset in itertools.combinations(cards, size)]
    assert [tuple(word for word in text.split()[1:] if word in DECK) for text in texts] == expected


@pytest.mark.parametrize("seed", range(8))
def test_the_best_card_is_the_first_of_equals(small_game, seed):
    cards = some_cards(seed, 12)
    rules = 'say "{max(table)} {min(table)} {max(c for c in table by c.number % 5)}"'

    def strength(card):
        return RANKS.index(card[:-1])

    by_remainder = max(cards, key=lambda card: ((strength(card) + 1) % 13 + 1) % 5)
    assert said(small_game, cards, rules)[0] == [
        f"{max(cards, key=strength)} {min(cards, key=strength)} {by_remainder}"
    ]


@pytest.mark.parametrize("seed", range(4))
def test_each_rank_in_a_hand_is_offered_once(small_game, seed):
    cards = some_cards(seed, 20)
    _, state = said(small_game, cards, "ask player 1:\n  name r in table.rank")
    held = {card[:-1] for card in cards}
    assert [str(move) for move in state.moves()] == [f"name {rank}" for rank in RANKS if rank in held]


@pytest.mark.parametrize("form", ["sum({inner} for c{n} in table)", "all(c{n} > 2C and {inner} for c{n} in table)"])
def test_nesting_does_not_double_the_work_of_lowering_at_each_level(small_game, monkeypatch, form):
    from rulesrun.compiler.lowering import card_sets

    attempts, attempt = [], card_sets._for_any_card
    monkeypatch.setattr(card_sets, "_for_any_card", lambda *given: attempts.append(1) or attempt(*given))
    formula = "count(deck)"
    for n in range(13):
        formula = form.format(n=n, inner=formula)
    assert said(small_game, ["AS"], f'say "{{0 + {formula}}}"')[0] == ["51" if form.startswith("sum") else "1"]
    assert len(attempts) < 2**13 / 4
