"""The figures that the experiments give for each card and option."""

import itertools
from collections.abc import Hashable

from ...bots.playtests.played import CardMove
from ...engine.game import rules_of
from ...engine.inner import bits_of
from .experiments import Worths
from .tallies import Figures, SelfPlay, labels_of_options


def priced_moves(sample: SelfPlay) -> tuple[CardMove, ...]:
    """For each card that was on offer at its cost, the move by which it most often was. The cheapest come first."""
    if not (prices := sample.prices):
        return ()
    offers = {
        move: sample.ratios["offered", move].amount
        for move in itertools.starmap(CardMove, itertools.product(sorted(prices.options), prices.of_cards))
    }
    usual = {move.card: move for move in sorted(offers, key=offers.__getitem__) if offers[move]}
    return tuple(usual[card] for card in sorted(prices.of_cards, key=prices.of_cards.__getitem__) if card in usual)


def is_a_staple(move: CardMove, sample: SelfPlay) -> bool:
    """Whether a side takes it at least once in the average game."""
    return sample.ratios["chosen", move].amount >= sample.games * sample.subject.sides


def draws_in_a_game(sample: SelfPlay) -> float:
    names = rules_of(sample.subject.game).definition.deck.copies
    return sum(sample.ratios["drawn", name].amount for name in names) / sample.games


def _for_each_player(name: str, key: Hashable, by_player: list[Worths]) -> Figures:
    first, second, *_ = [worths.ratios[key].mean() for worths in by_player] + [None, None]
    return {name: first, f"second_{name}": second}


def priced_card_figures(sample: SelfPlay, moves: tuple[CardMove, ...], by_player: list[Worths]) -> list[Figures]:
    definition, costs = rules_of(sample.subject.game).definition, sample.prices.of_cards if sample.prices else {}
    lists = definition.lists.decks if len(definition.lists.decks) > 1 else {}
    decks = {name: {definition.deck.names[card] for card in bits_of(seats[0])} for name, seats in lists.items()}
    return [
        {
            "name": move.card,
            "option": move.option,
            "cost": costs[move.card],
            "decks": [name for name, cards in decks.items() if move.card in cards],
            "offered_per_game": sample.per_game("offered", move),
            "taken_per_game": sample.per_game("chosen", move),
            "taken_on": sample.ratios["when", move].mean(),
            **_for_each_player("worth", move, by_player),
            **_for_each_player("lost_if_banned", ("banned", move), by_player),
        }
        for move in moves
    ]


def drawn_card_figures(sample: SelfPlay, by_player: list[Worths]) -> list[Figures]:
    cards = [
        {"name": name, "copies": len(copies), **_for_each_player("worth", name, by_player)}
        for name, copies in rules_of(sample.subject.game).definition.deck.copies.items()
    ]
    return sorted((card for card in cards if card["worth"]), key=lambda card: -card["worth"].value)


def option_figures(sample: SelfPlay, by_player: list[Worths]) -> list[Figures]:
    options = [
        {"name": key[0], "place": place, "label": label}
        | _for_each_player("worth", ("worth", key), by_player)
        | _for_each_player("forced", ("forced", key), by_player)
        for (key, place), label in labels_of_options(sample.subject).items()
    ]
    return [option for option in options if option["worth"]]
