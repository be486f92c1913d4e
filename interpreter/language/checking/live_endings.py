"""The ways in which a game may end under its params."""

import operator
from collections.abc import Callable

from . import typed
from .typed import Operator

_TESTS: dict[Operator, Callable[..., bool]] = {
    Operator.NOT: operator.not_,
    Operator.EQUAL: operator.eq,
    Operator.UNEQUAL: operator.ne,
    Operator.BELOW: operator.lt,
    Operator.AT_MOST: operator.le,
    Operator.ABOVE: operator.gt,
    Operator.AT_LEAST: operator.ge,
}


def live_endings(game: typed.CheckedGame) -> list[typed.End]:
    """Those that a param switches off are left out, such as the ending of a solo variant."""
    endings: list[typed.End] = []
    never = {each.routine for each in game.triggers if each.test and _never_holds(each.test)}

    def calls(routine: typed.Routine) -> list[typed.Routine]:
        live: list[object] = []
        _gather(routine.body, live)
        nodes = list(typed.walk(live))
        endings.extend(node for node in nodes if isinstance(node, typed.End))
        return [node.routine for node in nodes if isinstance(node, typed.Invoke) and node.routine not in never]

    typed.reached_from(game.game, calls)
    return endings


def endings_of(game: typed.CheckedGame) -> set[str]:
    """As `End.how`."""
    return {end.how for end in live_endings(game)}


def _never_holds(test: typed.Routine) -> bool:
    return all(isinstance(line, typed.Return) and line.value and _known(line.value) == 0 for line in test.body)


def is_for_a_score(endings: set[str]) -> bool:
    """Whether the game ends with a score, and never sets one side above another."""
    return "scored" in endings and "winners" not in endings


def _gather(block: typed.Block, live: list[object]) -> bool:
    """Adds the parts that may run, and tells whether the block is sure to end the game."""
    for statement in block:
        if isinstance(statement, typed.If):
            all_end = True
            for test, body in statement.branches:
                if (known := _known(test)) == 0:
                    continue
                live.append(test)
                all_end &= _gather(body, live)
                if known:
                    if all_end:
                        return True
                    break
        elif isinstance(statement, typed.While | typed.For):
            live.append(statement.test if isinstance(statement, typed.While) else statement.source)
            _gather(statement.body, live)
        elif isinstance(statement, typed.Ask):
            for option in statement.options:
                if not option.guard or _known(option.guard) != 0:
                    _gather(option.body, live)
        else:
            live.append(statement)
            if isinstance(statement, typed.End):
                return True
    return False


def _known(value: typed.Value) -> int | None:
    """The value of a test that the params and the number of players settle."""
    match value:
        case typed.Constant():
            return value.value
        case typed.Conditional():
            test, then, otherwise = map(_known, (value.test, value.then, value.otherwise))
            return then if test or then == otherwise else None if test is None else otherwise
        case typed.Operation(operator=Operator.COUNT, operands=[typed.Operation(operator=Operator.RANGE) as span]):
            first, last = map(_known, span.operands)
            return None if first is None or last is None else max(last - first + 1, 0)
        case typed.Operation() if value.operator in _TESTS:
            operands = [_known(operand) for operand in value.operands]
            return None if None in operands else _TESTS[value.operator](*operands)
    return None
