"""Finds the variables whose cards are sure to be as hidden as they were, also in the phases that they are passed to."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from ..checking import typed
from .origins import Known, Origins, OtherThan, Seat, Tracer


class Held(NamedTuple):
    """Where the cards of a routine's variables came from."""

    routine: typed.Routine
    unshown: Known  # nothing in their reach lays a card open
    unmoved: Known  # they were passed in, and no card has moved since


Visits = Iterator[tuple[typed.Statement, Held]]


class Variables:
    def __init__(self) -> None:
        self.tracer = Tracer()
        self.shows: dict[typed.Statement, bool] = {}
        self.settings: Counter[typed.Variable] = Counter()  # how many lines set each

    def at_each_statement(self, routines: Iterable[typed.Routine]) -> Visits:
        """Goes through each routine by itself, and once more for each mix of cards that it is given."""
        pending = [Held(routine, {}, {}) for routine in routines]
        targets = [n.target for n in typed.walk([each.routine.body for each in pending]) if isinstance(n, typed.Assign)]
        self.settings.update(target.variable for target in targets if isinstance(target, typed.Local))
        for start in pending:
            for node, held in self._within(start.routine.body, start, []):
                yield node, held
                for call in _phases_run_by(node):
                    given = Held(call.routine, *(self._given(call, known, held.routine) for known in held[1:]))
                    if any(map(self._may_show_cards, call.routine.body)):
                        given = given._replace(unshown=_only_zones(given.unshown))
                    if (given.unshown or given.unmoved) and given not in pending:
                        self.tracer.steps += sum(1 for _ in typed.walk(call.routine.body))
                        pending.append(given)

    def _given(self, call: typed.Invoke, known: Known, caller: typed.Routine) -> Known:
        """The cards among the arguments, with their owners named as the phase knows them."""
        pairs = list(zip(call.routine.parameters, call.arguments, strict=True))
        pairs = [(name, value) for name, value in pairs if not self.settings[name]]
        seats = [(name, self.tracer.seat(value)) for name, value in pairs if name.type.kind == "player"]

        def renamed(owner: Seat) -> Seat:
            same: list[Seat] = [name for name, seat in seats if seat == owner and owner is not None]
            others = [OtherThan(name) for name, seat in seats if self.tracer.differ(owner, seat, caller)]
            return [*same, *others, None][0]

        cards = {n: [replace(p, owner=renamed(p.owner)) for p in self.tracer.of(v, known).cards] for n, v in pairs}
        return {name: Origins(frozenset(piles)) for name, piles in cards.items() if piles}

    def _within(self, block: typed.Block, held: Held, bindings: list[typed.Clause]) -> Visits:
        last_shown = max((index for index, node in enumerate(block) if self._may_show_cards(node)), default=-1)
        for binding in bindings if last_shown < 0 else ():
            held = held if self.settings[binding.variable] else self._taking(binding.variable, binding.source, held)
        for index, node in enumerate(block):
            after = held._replace(unmoved=_only_zones(held.unmoved)) if held.unmoved and _may_move_cards(node) else held
            yield node, held
            match node:
                case typed.Assign(target=typed.Local(variable=variable)):
                    if index > last_shown and self.settings[variable] == 1:
                        after = self._taking(variable, node.value, after)
                case typed.If():
                    for test, body in node.branches:
                        yield from self._within(body, after if _may_move_cards(test) else held, [])
                case typed.While():
                    yield from self._within(node.body, after, [])
                case typed.For():
                    yield from self._within(node.body, after, [typed.Clause(node.variable, node.source)])
                case typed.Ask():
                    for option in node.options:
                        yield from self._within(option.body, after if node.each else held, option.bindings)
            held = after

    def _taking(self, variable: typed.Variable, source: typed.Value, held: Held) -> Held:
        return held._replace(unshown=held.unshown | {variable: Origins(self.tracer.of(source, held.unshown).cards)})

    def _may_show_cards(self, statement: typed.Statement) -> bool:
        if statement not in self.shows:
            self.shows[statement] = True  # for when it runs inside itself
            self.shows[statement] = any(map(self._shows_cards, typed.walk(statement)))
        return self.shows[statement]

    def _shows_cards(self, node: object) -> bool:
        """Clearing a zone counts too, as it is then forgotten whether its cards had been shown."""
        match node:
            case typed.Reveal() | typed.Gather() | typed.SwapPiles() | typed.Move(cards=typed.WholeZone()):
                return True
            case typed.Move() | typed.Deal():
                return any(zone.seen_by in ("everyone", "others") for zone in node.target.type.zones)
        return isinstance(node, typed.Invoke) and any(map(self._may_show_cards, node.routine.body))


def _only_zones(known: Known) -> Known:
    """A zone that is passed stays the zone, whatever becomes of its cards."""
    return {variable: origins for variable, origins in known.items() if variable.type.kind == "zone"}


def _phases_run_by(node: typed.Statement) -> list[typed.Invoke]:
    """By the statement's own line."""
    tests = [test for test, _ in node.branches] if isinstance(node, typed.If) else getattr(node, "test", None)
    return typed.phase_calls(node if isinstance(node, typed.Do | typed.Assign | typed.Return) else tests)


def _may_move_cards(node: object) -> bool:
    verbs = typed.Move | typed.Deal | typed.Gather | typed.Reveal | typed.SwapPiles
    return bool(typed.phase_calls(node)) or any(isinstance(part, verbs) for part in typed.walk(node))
