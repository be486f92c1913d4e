"""`explain` gives words to the people at a table. It is checked as a `say` is, and then set apart from the rules."""

from collections.abc import Iterator

from ..diagnostics import Span
from . import typed
from .typed import Operator

_READS_THE_ORDER = (Operator.TOP, Operator.BOTTOM, Operator.TOP_CARDS)


def explanations_with_chance(game: typed.CheckedGame) -> Iterator[tuple[Span, str, str]]:
    """Only a table works them out, so one that drew a card would make its games differ from all others."""
    rules = list(typed.walk([routine.body for routine in game.routines]))
    shuffled = {zone for node in rules if isinstance(node, typed.Shuffle) for zone in node.zone.type.zones}
    for explanation in (node for node in rules if isinstance(node, typed.Explain)):
        calls = (node for node in typed.walk(explanation) if isinstance(node, typed.Invoke))
        terms = [routine.body for call in calls for routine in typed.reached_from(call.routine)]
        if any(
            typed.is_operation(node, Operator.RANDOM)
            or (typed.is_operation(node, *_READS_THE_ORDER) and node.operands[0].type.zones & shuffled)
            for node in typed.walk([explanation, terms])
        ):
            message = "`explain` cannot use chance, or the order of a pile that is shuffled."
            yield explanation.span, message, "Keep the value in a variable on the line before, and name that."


def set_explanations_apart(game: typed.CheckedGame) -> None:
    """So that they change nothing for a bot, a report or a history."""
    for block in [block for routine in game.routines for block in _blocks_in(routine.body)]:
        if any(isinstance(node, typed.Explain) for node in block):
            game.explained[id(block)] = list(block)
            block[:] = [node for node in block if not isinstance(node, typed.Explain)]


def _blocks_in(body: typed.Block) -> Iterator[typed.Block]:
    yield body
    for node in typed.walk(body):
        match node:
            case typed.If():
                yield from (block for _, block in node.branches)
            case typed.While() | typed.For():
                yield node.body
            case typed.Ask():
                yield from (option.body for option in node.options)
