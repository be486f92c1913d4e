"""Checks the triggers that wait for a pause. Those of a moment are checked where it is announced."""

from collections.abc import Callable

from ..definition import Definition
from ..diagnostics import Mistake, Problems, suggest
from ..files.built_in import HOW_TO_MARK, RESERVE, ROUND_NUMBER, TURN_NUMBER
from ..files.holders import Zone
from ..syntax import tree
from . import typed, types
from .conversions import Conversions, operation
from .scope import Undetermined
from .timing import BUILT_IN_MOMENTS
from .typed import Operator
from .types import CARD, CARDS, FLAG, PLAYER, TEAM, UNKNOWN, VOID, Type

Check = Callable[[tree.Routine, list[Type]], typed.Routine]
_OWNERS = {"player": PLAYER, "team": TEAM, "card": CARD}


def checked_trigger(trigger: tree.Trigger, definition: Definition, check: Check) -> typed.Trigger:
    if trigger.routine.body is None:
        raise Undetermined
    if trigger.test:
        test = check(trigger.test, [])
        if test.result == UNKNOWN:
            raise Undetermined
        if test.result not in (FLAG, CARDS, types.list_of(CARD), types.list_of(PLAYER)):
            message = f"A trigger can watch each card or each player of a group, but this is {test.result}."
            raise Mistake(trigger.test.name.span, message, "Write a trigger for each kind.")
        return typed.Trigger(check(trigger.routine, [] if test.result == FLAG else [test.result.member or CARD]), test)
    ends = trigger.source, trigger.target
    source, target = (_zone(end, definition) if end else None for end in ends)
    if source is target and trigger.target:
        hint = "A move from one of its piles to another sets off no trigger."
        raise Mistake(trigger.target.span, "A card cannot leave and enter one zone.", hint)
    kinds, owners = [CARD], []
    for parameter in trigger.routine.parameters[1:]:
        at_source, at_target = (isinstance(e, tree.Attribute) and e.owner.span.text == parameter.name for e in ends)
        pers = {zone.per for zone, is_named in ((source, at_source), (target, at_target)) if zone and is_named}
        if len(pers) > 1:
            raise Mistake(parameter.span, f"`{parameter.name}` cannot own both of these zones.", "Use two names.")
        kinds.append(_OWNERS[pers.pop()])
        owners.append((at_source, at_target))
    return typed.Trigger(check(trigger.routine, kinds), None, source, target, tuple(owners))


def _zone(node: tree.Expression, definition: Definition) -> Zone:
    name = node.name if isinstance(node, tree.Attribute) else node
    assert isinstance(name, tree.Name)
    zone = definition.all_zones.get(name.name)
    if zone is None:
        raise Mistake(
            name.span, f"There is no zone `{name.name}`.", suggest(name.name, definition.all_zones), name.name
        )
    if zone.per == "table" and name is not node:
        message = f"The table has one `{zone.name}`, which belongs to no player."
        raise Mistake(name.span, message, f"Write `{zone.name}` alone.")
    return zone


def check_moments(definition: Definition, problems: Problems) -> None:
    """Every trigger at a moment must have its moment."""
    routines = definition.routines
    nodes = tree.walk([routine.body for routine in routines])
    announced = [node.moment.name for node in nodes if isinstance(node, tree.Announce)]
    for routine in (each.routine for each in definition.document.triggers if each.kind == "moment"):
        name, span = routine.name.name, routine.name.span
        if any(each.body is None for each in routines):
            break
        if name not in BUILT_IN_MOMENTS and name not in announced:
            hint = suggest(
                name, [*BUILT_IN_MOMENTS, *announced], f"Write `announce {name}` in a phase, where it comes."
            )
            problems.error(span, f"Nothing announces `{name}`.", hint)
        elif name in BUILT_IN_MOMENTS:
            period = name.split("_")[0]
            if {"turn": TURN_NUMBER, "round": ROUND_NUMBER}[period] not in definition.counters:
                problems.error(span, f"The rules mark no {period}s, so `{name}` never comes.", HOW_TO_MARK[period])


def vanishing(convert: Conversions, definition: Definition) -> typed.Routine | None:
    zones = [zone for zone in definition.all_zones.values() if zone.tokens_vanish]
    if not zones:
        return None
    span = zones[0].span

    def whole(zone: Zone) -> typed.Value:
        return typed.WholeZone(span, Type("zone", zones=frozenset([zone]), reach=types.whole_reach(zone)), zone)

    there = operation(Operator.UNION, CARDS, span, *(convert.to(CARDS, whole(zone)) for zone in zones))
    tokens = operation(Operator.COMMON, CARDS, span, there, typed.Constant(span, CARDS, definition.lists.tokens))
    goes = typed.Move(span, tokens, whole(definition.zones[RESERVE]), under=False)
    body: typed.Block = [typed.If(span, [(convert.truth(tokens), [goes])]), typed.Return(span, None)]
    return typed.Routine("vanishing", span, [], VOID, body, pure=False, in_library=False)
