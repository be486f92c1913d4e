"""Finds the variables whose cards stay as hidden as they were: nothing in their reach lays a card open."""

from collections import Counter
from collections.abc import Iterator

from ..checking import typed
from .origins import Known, Origins, Tracer


def unshown_variables(routine: typed.Routine, tracer: Tracer) -> Iterator[tuple[typed.Say, Known]]:
    """For each `say`, those variables and where their cards came from."""
    targets = [node.target for node in typed.walk(routine.body) if isinstance(node, typed.Assign)]
    settings = Counter(target.variable for target in targets if isinstance(target, typed.Local))

    def taken_from(source: typed.Value, known: Known) -> Origins:
        return Origins(tracer.of(source, known).cards)

    def within(block: typed.Block, known: Known, bindings: list[typed.Clause]) -> Iterator[tuple[typed.Say, Known]]:
        last_shown = max((index for index, node in enumerate(block) if _may_show_cards(node)), default=-1)
        for binding in bindings if last_shown < 0 else ():
            if _holds_cards(binding.variable) and not settings[binding.variable]:
                known = known | {binding.variable: taken_from(binding.source, known)}
        for index, node in enumerate(block):
            match node:
                case typed.Say():
                    yield node, known
                case typed.Assign(target=typed.Local(variable=variable)):
                    if index > last_shown and _holds_cards(variable) and settings[variable] == 1:
                        known = known | {variable: taken_from(node.value, known)}
                case typed.If():
                    for _, body in node.branches:
                        yield from within(body, known, [])
                case typed.While():
                    yield from within(node.body, known, [])
                case typed.For():
                    yield from within(node.body, known, [typed.Clause(node.variable, node.source)])
                case typed.Ask():
                    for option in node.options:
                        yield from within(option.body, known, option.bindings)

    return within(routine.body, {}, [])


def _holds_cards(variable: typed.Variable) -> bool:
    return "card" in (variable.type.kind, variable.type.member and variable.type.member.kind)


def _may_show_cards(statement: typed.Statement) -> bool:
    """Clearing a zone counts too, as it is then forgotten whether its cards had been shown."""
    for node in typed.walk(statement):
        match node:
            case typed.Reveal() | typed.Invoke(routine=typed.Routine(pure=False)):
                return True
            case typed.Gather() | typed.Move(cards=typed.WholeZone()):
                return True
            case typed.Move() | typed.Deal():
                if any(zone.seen_by in ("everyone", "others") for zone in node.target.type.zones):
                    return True
    return False
