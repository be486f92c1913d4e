"""Finds the strategies that read what their seat cannot know. Such a strategy would be given a mere guess."""

from collections.abc import Iterator
from typing import TypeGuard

from ..checking import typed
from ..checking.strategies import parts_of
from ..checking.typed import Operator, Variable
from ..diagnostics import Finding
from .origins import OtherThan, Piles, Tracer

_HINT = "A strategy may read open cards, its own player's cards, and the `count` of any pile."


def peeking_strategies(game: typed.CheckedGame) -> Iterator[Finding]:
    for formula in game.strategies.formulas:
        origins = Tracer().of(formula)
        piles = (each for each in origins.cards | origins.facts if not _may_know(each, game.strategies.seat))
        if zones := sorted(each.zone.name for each in piles):
            yield formula.span, f"This reads cards of `{zones[0]}` that the player cannot see.", _HINT
        elif counters := sorted(each.counter.name for each in parts_of(formula) if _is_hidden(each)):
            yield formula.span, f"This reads a value of `{counters[0]}` that the player cannot see.", ""


def _may_know(piles: Piles, seat: Variable) -> bool:
    """A seat mostly knows what its own face-down piles hold, as in a deck-builder."""
    zone = piles.zone
    if zone.seen_by == "everyone" or zone.shows_top or zone.per == "card":
        return True
    if zone.seen_by == "others":
        return not piles.whole and piles.owner != seat
    if zone.per == "team" or zone.seen_by == "team":
        return not piles.whole and piles.owner != OtherThan(seat)
    return piles.owner == seat


def _is_hidden(part: object) -> TypeGuard[typed.Cells]:
    if not isinstance(part, typed.Cells) or part.counter.seen_by == "everyone" or part.counter.per == "card":
        return False
    is_anothers = any(typed.is_operation(each, Operator.SEAT_AFTER) for each in parts_of(part.offset))
    return part.counter.seen_by == "nobody" or part.reach == "all" or (is_anothers and part.counter.seen_by == "owner")
