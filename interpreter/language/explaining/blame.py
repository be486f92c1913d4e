"""Traces a type error back to the call, the variable or the counter that gave a value the wrong type."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ..checking.scope import Run
from ..checking.types import NOTHING, UNKNOWN
from ..diagnostics import KNOCK_ON, Diagnostic, Problems, diagnose
from ..files.holders import Counter


def blamed(problems: Problems, runs: list[Run], never_set: list[Counter]) -> Iterator[Diagnostic]:
    problems.add(_blame_callers(runs))
    return _blame_unset_counters(problems.in_order(), never_set)


def _blame_callers(runs: list[Run]) -> Iterator[Diagnostic]:
    """A routine that works for its other callers is not at fault. Inner runs come before the runs that made them."""
    sound = {run.routine: run.given for run in runs if not run.problems.errors and UNKNOWN not in run.given}
    for run in runs:
        found = _blame_variables(run)
        if not run.problems.errors or not run.caller:
            yield from found
            continue
        site, callers_problems = run.caller
        names = [parameter.name for parameter in run.routine.parameters]
        usual = sound.get(run.routine, run.given)
        odd = [each for each in zip(names, usual, run.given, strict=True) if str(each[1]) != str(each[2])]
        if odd and found and odd[0][2] != NOTHING:
            name, wanted, given = odd[0]
            message = f"`{run.routine.name.name}` needs {wanted} for `{name}`, but is given {given}."
            callers_problems.error(site, message, f"On line {found[0].line}: {found[0].message}")
            continue
        for each in found:
            told = next((name for name in names if f"`{name}` is " in each.message), None)
            note = f"`{told}` gets its value on line {site.line}: {site.text[:80]}" if told else ""
            kind = f" {run.given[names.index(told)]}" if told else None
            follows = kind and any(kind in other.message for other in callers_problems.in_order())
            yield replace(each, hint=f"{each.hint}\n{note}".strip(), cause=KNOCK_ON if follows else each.cause)


def _blame_variables(run: Run) -> list[Diagnostic]:
    """Where several lines stumble over the kind of one variable, the line that gave it that kind is at fault."""
    found = run.problems.in_order()
    for variable, origin in run.variables.items() if found else ():
        name = re.compile(rf"\b{re.escape(variable.name)}\b")
        misfits = [each for each in found if f" {variable.type}" in each.message and name.search(each.source_line)]
        lines = {line for each in misfits for line in (each.line, *each.also_on)}
        if len(lines) > 1 and variable.type != NOTHING and origin.line not in lines:
            message = f"This makes `{variable.name}` {variable.type}, which does not fit how it is used."
            found = [each for each in found if each not in misfits]
            found.append(diagnose(origin, message, f"On line {misfits[0].line}: {misfits[0].message}"))
    return found


def _blame_unset_counters(found: list[Diagnostic], never_set: list[Counter]) -> Iterator[Diagnostic]:
    """A counter that nothing sets is taken for a number, which fails wherever it should have been something else."""
    never_set = [counter for counter in never_set if not counter.start]
    for each in found:
        if not never_set or not re.search(r"\b(is|with|and|given) a number", each.message):
            yield each
            continue
        named = [counter for counter in never_set if re.search(rf"\b{counter.name}\b", each.source_line)]
        if not named:
            yield each
        for counter in named[:1]:
            yield diagnose(
                counter.span, f"Nothing ever sets `{counter.name}`.", "Set it in a phase, or give it a `start`."
            )
