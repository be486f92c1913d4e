"""Finds the routines that may run inside themselves, as an effect does that plays another card."""

from . import typed


def mark_cycles(routines: list[typed.Routine]) -> None:
    calls = {routine: typed.calls_in(routine) for routine in routines}
    callers: dict[typed.Routine, list[typed.Routine]] = {routine: [] for routine in routines}
    for routine, callees in calls.items():
        for callee in callees:
            callers[callee].append(routine)
    for link in (routine for routine in routines if routine.is_a_link and not routine.cycle):
        reached = set(typed.reached_from(link, calls.__getitem__))
        cycle = frozenset(reached.intersection(typed.reached_from(link, callers.__getitem__)))
        for routine in cycle if len(cycle) > 1 or link in calls[link] else ():
            routine.cycle = cycle
