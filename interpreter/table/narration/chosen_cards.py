"""Finds the options that begin by moving the cards just chosen. Only then does that move show what was chosen."""

from functools import lru_cache

from ...language.checking import typed
from ...language.checking.typed import Operator
from ...language.checking.types import UNKNOWN

Variables = set[typed.Variable]
_OTHER_CARDS = typed.Variable("other cards", UNKNOWN)
_GROUPINGS = (Operator.UNION, Operator.SINGLETON, Operator.UNION_OF_ALL, Operator.JOINED, Operator.CAST)


@lru_cache(maxsize=32)
def options_that_move_their_cards(game: typed.CheckedGame) -> set[str]:
    """Their names. A history tells options apart by name alone, so all of a name must do so."""
    names: dict[str, bool] = {}
    known: dict[typed.Routine, Variables] = {}
    for node in typed.walk([routine.body for routine in game.routines]):
        for option in node.options if isinstance(node, typed.Ask) else ():
            moved, chosen = _moved_first(option.body, known), {each.variable for each in option.bindings}
            names[option.name] = names.get(option.name, True) and bool(moved) and moved <= chosen
    return {name for name, does in names.items() if does}


def _moved_first(block: typed.Block, known: dict[typed.Routine, Variables]) -> Variables:
    """All that the block's first move could be a move of."""
    moved: Variables = set()
    for statement in block:
        for node in typed.walk(statement):
            if isinstance(node, typed.Move | typed.Deal | typed.SwapPiles):
                moved |= _made_of(node.cards) if isinstance(node, typed.Move) else {_OTHER_CARDS}
            elif isinstance(node, typed.Invoke) and not node.routine.pure:
                if node.routine not in known:
                    known[node.routine] = {_OTHER_CARDS}  # for an effect that runs inside itself
                    known[node.routine] = _moved_first(node.routine.body, known)
                given = dict(zip(node.routine.parameters, map(_made_of, node.arguments), strict=True))
                moved = moved.union(*(given.get(variable, {_OTHER_CARDS}) for variable in known[node.routine]))
        if moved and isinstance(statement, typed.Move | typed.Deal | typed.Do):
            break
    return moved


def _made_of(cards: typed.Value) -> Variables:
    match cards:
        case typed.Local():
            return {cards.variable}
        case typed.Items(items=parts):
            return set().union(*map(_made_of, parts))
        case typed.Operation(operands=parts) if cards.operator in _GROUPINGS:
            return set().union(*map(_made_of, parts))
    return {_OTHER_CARDS}
