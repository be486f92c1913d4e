"""Traces a type error back to the call, the variable or the counter that gave a value the wrong type."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ..checking.scope import RoutineCheck
from ..checking.types import NOTHING, NUMBER, UNKNOWN, Type
from ..diagnostics import KNOCK_ON, Diagnostic, Misfit, Mistake, Problems, diagnose
from ..files.holders import Counter


def blamed(problems: Problems, checks: list[RoutineCheck], never_set: list[Counter]) -> Iterator[Diagnostic]:
    problems.add(_blame_callers(checks))
    return _blame_unset_counters(problems.in_order(), never_set)


def _blame_callers(checks: list[RoutineCheck]) -> Iterator[Diagnostic]:
    """A routine that works for its other callers is not at fault. A callee's check comes before its caller's."""
    sound = {check.routine: check.given for check in checks if not check.problems.errors and UNKNOWN not in check.given}
    for check in checks:
        found = _blame_variables(check)
        if not check.problems.errors or not check.caller:
            yield from found
            continue
        site, callers_problems = check.caller
        names = [parameter.name for parameter in check.routine.parameters]
        usual = sound.get(check.routine, check.given)
        odd = [each for each in zip(names, usual, check.given, strict=True) if str(each[1]) != str(each[2])]
        if odd and found and odd[0][2] != NOTHING:
            name, wanted, given = odd[0]
            message = f"`{check.routine.name.name}` needs {wanted} for `{name}`, but is given {given}."
            error = Mistake(site, message, f"On line {found[0].line}: {found[0].message}")
            callers_problems.add(error.about(Misfit(str(wanted)), Misfit(str(given), site.text)).diagnostics)
            continue
        for each in found:
            told = next((name for name in names if name in [misfit.formula for misfit in each.misfits]), None)
            note = f"`{told}` gets its value on line {site.line}: {site.text[:80]}" if told else ""
            kind = check.given[names.index(told)] if told else None
            follows = kind and any(_is_about(other, kind) for other in callers_problems.in_order())
            yield replace(each, hint=f"{each.hint}\n{note}".strip(), cause=KNOCK_ON if follows else each.cause)


def _is_about(error: Diagnostic, kind: Type) -> bool:
    return any(misfit.type == str(kind) for misfit in error.misfits)


def _blame_variables(check: RoutineCheck) -> list[Diagnostic]:
    """Where several lines stumble over the kind of one variable, the line that gave it that kind is at fault."""
    found = check.problems.in_order()
    for variable, origin in check.variables.items() if found else ():
        name = re.compile(rf"\b{re.escape(variable.name)}\b")
        misfits = [each for each in found if _is_about(each, variable.type) and name.search(each.source_line)]
        lines = {line for each in misfits for line in (each.line, *each.also_on)}
        if len(lines) > 1 and variable.type != NOTHING and origin.line not in lines:
            message = f"This makes `{variable.name}` {variable.type}, which does not fit how it is used."
            found = [each for each in found if each not in misfits]
            found.append(diagnose(origin, message, f"On line {misfits[0].line}: {misfits[0].message}"))
    return found


def _blame_unset_counters(found: list[Diagnostic], never_set: list[Counter]) -> Iterator[Diagnostic]:
    """A counter that nothing sets is taken for a number, which fails wherever it should have been something else."""
    for each in found:
        is_a_number = any(misfit.formula and misfit.type == str(NUMBER) for misfit in each.misfits)
        suspects = [counter for counter in never_set if not counter.start] if is_a_number else []
        counter = next((counter for counter in suspects if re.search(rf"\b{counter.name}\b", each.source_line)), None)
        hint = "Set it in a phase, or give it a `start`."
        yield diagnose(counter.span, f"Nothing ever sets `{counter.name}`.", hint) if counter else each
