"""Finds what the cards cost, and the options by which that is paid."""

import re
from typing import NamedTuple

from ...language.checking import typed
from ...language.checking.strategies import parts_of

_WORDS = {"cost", "price", "mana", "energy"}


class Prices(NamedTuple):
    attribute: str
    of_cards: dict[str, int]
    options: set[str]  # by name: those whose first card is on offer only at some costs


def takes_a_card(option: typed.Option) -> bool:
    return any(binding.variable.type.kind == "card" for binding in option.bindings)


def prices_of(game: typed.CheckedGame) -> Prices | None:
    """The attribute has a cost's name, or else the option that reads it also takes it off a counter."""
    deck = game.definition.deck
    asks = (node for node in typed.walk([each.body for each in game.routines]) if isinstance(node, typed.Ask))
    options = [each for ask in asks for each in ask.options if takes_a_card(each)]
    numbers = [name for name, attribute in deck.attributes.items() if attribute.kind == "number"]
    for name in sorted(numbers, key=lambda name: not _is_called_a_cost(name)):
        reading = (option for option in options if _reads(option, name))
        if paying := {option.name for option in reading if _is_called_a_cost(name) or _pays(option, name)}:
            values = deck.attributes[name].values
            return Prices(name, {card: int(values[copies[0]] or 0) for card, copies in deck.copies.items()}, paying)
    return None


def _is_called_a_cost(attribute: str) -> bool:
    return bool(_WORDS & set(attribute.split("_")))


def _pays(option: typed.Option, attribute: str) -> bool:
    lines = (line for line in typed.walk(option.body) if isinstance(line, typed.Assign))
    return any(re.search(rf"-=\s*\w+\.{re.escape(attribute)}\b", line.span.text) for line in lines)


def _reads(option: typed.Option, attribute: str) -> bool:
    formulas = filter(None, [option.guard, *(binding.source for binding in option.bindings)])
    parts = (part for formula in formulas for part in parts_of(formula))
    return any(isinstance(part, typed.Lookup) and part.span.text.endswith(f".{attribute}") for part in parts)
