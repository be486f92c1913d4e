"""Plays a game file's scenarios."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from ..compiler.kernel.codes import Status
from ..language.analysis import check
from ..language.checking import typed
from ..language.definition import Document
from ..language.diagnostics import Diagnostic, GameError, Mistake, Problems, diagnose, suggest
from ..language.files.params import read_changes
from ..language.nodes import Node
from ..language.scenarios import Scenario, holders_of, read_scenario
from .expectations import Outcome
from .faults import PlayFault
from .moves import IllegalMove, choice_of, moves_of
from .stepping import Position, Stepper

_LOWERED_TOGETHER = 30  # scenarios


@dataclass(frozen=True)
class Result:
    title: str
    failures: list[Diagnostic]


def check_scenarios(
    document: Document, variant: str | None, params: Mapping[str, object], problems: Problems
) -> Iterator[tuple[Scenario, typed.CheckedGame, typed.Routine]]:
    """Scenarios that share their params are checked in one go."""
    groups: dict[tuple[Any, ...], list[tuple[Node, Node]]] = {}
    for title, node in document.scenarios:
        with problems.catching():
            own = node.get("variant")
            if own and own.text not in document.defaults.variants:
                raise Mistake(
                    own.span, f"There is no variant `{own.text}`.", suggest(own.text, document.defaults.variants)
                )
            changes = {**params, **read_changes(node.section("params"), document.defaults.params, problems)}
            groups.setdefault((own.text if own else variant, *changes.items()), []).append((title, node))
    for (chosen, *changed), members in groups.items():
        found, scenarios, game = Problems(), [], None
        with problems.catching():
            definition = document.define(chosen, dict(changed), found)
            for title, node in members:
                with found.catching():
                    scenarios.append(read_scenario(title, node, definition, found))
            game = check(definition, found, [scenario.entry for scenario in scenarios])
        if game:
            yield from ((scenario, game, entry) for scenario, entry in zip(scenarios, game.entries, strict=True))


def run_scenarios(
    document: Document, variant: str | None = None, params: Mapping[str, object] | None = None
) -> list[Result]:
    """Raises GameError if the game or a scenario cannot be read."""
    problems = Problems()
    check(document.define(variant, params or {}, problems), problems)
    checked = list(check_scenarios(document, variant, params or {}, problems))
    problems.stop_on_errors()
    results = {}
    for game, group in groupby(checked, key=lambda each: each[1]):
        members = list(group)
        for first in range(0, len(members), _LOWERED_TOGETHER):
            scenarios, _, starts = zip(*members[first : first + _LOWERED_TOGETHER], strict=True)
            for scenario, start, (stepper, number) in zip(scenarios, starts, _steppers(game, starts), strict=True):
                failures = stepper if isinstance(stepper, list) else _failures(scenario, stepper, number, start)
                results[scenario.title.span.line, scenario.title.span.column] = Result(scenario.title.text, failures)
    return [results[place] for place in sorted(results)]


def _steppers(game: typed.CheckedGame, starts: Sequence[typed.Routine]) -> list[tuple[Stepper | list[Diagnostic], int]]:
    """For each start, a program and its number in that. They share one, unless that passes a limit."""
    try:
        stepper = Stepper(game, starts)
    except GameError as fault:
        return [(fault.diagnostics, 0)] if len(starts) == 1 else [_steppers(game, [start])[0] for start in starts]
    return [(stepper, number) for number in range(len(starts))]


def _failures(scenario: Scenario, stepper: Stepper, number: int, start: typed.Routine) -> list[Diagnostic]:
    game, expected = stepper.game, scenario.node.entries["expect"]
    error = expected.get("error")
    try:
        with stepper.without_compiling():
            position = _played(scenario, stepper, number)
    except PlayFault as fault:
        found = fault.diagnostics[0]
        if error and error.text.casefold() in found.message.casefold():
            return []
        return [replace(found, message=f"In `{scenario.title.text}`: {found.message}")]
    except GameError as fault:
        return fault.diagnostics
    outcome = Outcome(position, scenario.title.text, start)
    for key, node in expected.pairs():
        holder = holders_of(game.definition).get(key.text)
        outcome.holder(holder, node) if holder else getattr(outcome, key.text)(node)
    if position.stack:
        hint = "It serves only shuffles and `random`. To put cards on top of a pile, write `given: {deck: [...]}`."
        unused = diagnose(scenario.node.entries["stack"].span, "Some of this `stack` was never drawn.", hint, "warning")
        return outcome.failures and [*outcome.failures, unused]
    return outcome.failures


def _played(scenario: Scenario, stepper: Stepper, number: int) -> Position:
    copies = stepper.game.definition.deck.copies
    position = stepper.begin(0, tuple(sum(1 << card for card in copies[name]) for name in scenario.stack), start=number)
    for node in scenario.node.section("moves").items:
        try:
            move = moves_of(position).find(node.text)
        except IllegalMove as refusal:
            finished = "The rules had finished" if position.status == Status.STOPPED else "The game had ended"
            hint = str(refusal) if position.offers else f"{finished} before it."
            raise Mistake(node.span, f"This move cannot be played in `{scenario.title.text}`.", hint) from None
        position = stepper.advance(position, choice_of(move))
    return position
