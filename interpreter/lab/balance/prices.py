"""Finds what the cards cost, and the options by which that is paid."""

from typing import NamedTuple

from ...language.checking import typed
from ...language.checking.strategies import parts_of

_WORDS = {"cost", "price", "mana", "energy"}


class Prices(NamedTuple):
    attribute: str
    of_cards: dict[str, int]
    options: set[str]  # by name: those whose first card is on offer only at some costs


def prices_of(game: typed.CheckedGame) -> Prices | None:
    deck = game.definition.deck
    asks = (node for node in typed.walk([each.body for each in game.routines]) if isinstance(node, typed.Ask))
    options = [
        each for ask in asks for each in ask.options if any(b.variable.type.kind == "card" for b in each.bindings)
    ]
    for name, attribute in deck.attributes.items():
        if attribute.kind == "number" and _WORDS & set(name.split("_")):
            costs = {card: int(attribute.values[copies[0]] or 0) for card, copies in deck.copies.items()}
            if paying := {option.name for option in options if _reads(option, name)}:
                return Prices(name, costs, paying)
    return None


def _reads(option: typed.Option, attribute: str) -> bool:
    formulas = filter(None, [option.guard, *(binding.source for binding in option.bindings)])
    parts = (part for formula in formulas for part in parts_of(formula))
    return any(isinstance(part, typed.Lookup) and part.span.text.endswith(f".{attribute}") for part in parts)
