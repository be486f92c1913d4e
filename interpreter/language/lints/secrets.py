"""Finds options and sayings that depend on cards which their audience cannot see.

It follows play from `game`, noting the zones whose cards may have been shown by then, and never warns about those.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from re import IGNORECASE, search

from ..checking import typed
from ..diagnostics import Finding
from ..files.holders import Zone
from .origins import Known, Piles, Seat, Tracer
from .unshown import unshown_variables

Shown = frozenset[Zone]
_MOST_STEPS = 20_000


def leaks(game: typed.CheckedGame) -> Iterator[Finding]:
    play = _ShownZones(frozenset(game.definition.zones.values()))
    play.routine(game.game, frozenset())
    if play.steps >= _MOST_STEPS:
        return
    tracer = Tracer()
    unshown: dict[typed.Say, Known] = {}
    for routine in dict.fromkeys(routine for routine, _ in play.shown_at.values()):
        unshown.update(unshown_variables(routine, tracer))
    for node, (routine, shown) in play.shown_at.items():
        if isinstance(node, typed.Ask):
            yield from _in_options(node, tracer, routine, shown)
        else:
            yield from _in_saying(node, tracer, routine, shown, unshown.get(node, {}))


def _in_options(ask: typed.Ask, tracer: Tracer, routine: typed.Routine, shown: Shown) -> Iterator[Finding]:
    seat = ask.each or tracer.seat(ask.who)
    for option in ask.options:
        for binding in option.bindings:
            origins = tracer.of(binding.source)
            if zone := _hidden(origins.cards | origins.facts, seat, tracer, routine, shown):
                message = (
                    f"`{option.name}` offers choices that show cards of `{zone.name}`, which the player cannot see."
                )
                hint = "`reveal` them to the player first, offer slots instead, or pick with `random(...)`."
                yield binding.source.span, message, hint
        if option.guard and (zone := _hidden(tracer.of(option.guard).facts, seat, tracer, routine, shown)):
            message = (
                f"Whether `{option.name}` is offered depends on cards of `{zone.name}`, which the player cannot see."
            )
            yield option.guard.span, message, "That gives them away. Offer it in any case, and test after the colon."


def _in_saying(say: typed.Say, tracer: Tracer, routine: typed.Routine, shown: Shown, known: Known) -> Iterator[Finding]:
    audience = say.audience.items if isinstance(say.audience, typed.Items) else []
    speaks_to_one = search(r"\byour?\b", " ".join(part for part in say.parts if isinstance(part, str)), IGNORECASE)
    for part in say.parts:
        if isinstance(part, str):
            continue
        origins = tracer.of(part, known if say.audience is None else None)
        # Players may announce facts of their own hands, and the rules may answer yes or no about any card.
        answers = isinstance(part, typed.Conditional) or part.type.kind == "flag"
        read = origins.cards | {piles for piles in origins.facts if piles.zone.seen_by == "nobody" and not answers}
        if say.audience is None:
            hidden = {piles.zone for piles in read | (origins.facts if speaks_to_one else set())} - shown
            zone = min((zone for zone in hidden if zone.seen_by != "everyone"), key=lambda z: z.name, default=None)
            fix = "End the line with `to p` if it is for one player, or `reveal` the cards first."
            if zone:
                yield part.span, f"This tells everyone about hidden cards of `{zone.name}`.", fix
        elif len(audience) == 1:
            read |= origins.facts if speaks_to_one else set()
            if zone := _hidden(read, tracer.seat(audience[0]), tracer, routine, shown):
                message = f"This tells a player about cards of `{zone.name}` which they cannot see."
                yield part.span, message, "If they may look, `reveal` the cards to them first."


def _hidden(read: frozenset[Piles], seat: Seat, tracer: Tracer, routine: typed.Routine, shown: Shown) -> Zone | None:
    zones = [piles.zone for piles in read if piles.zone not in shown and tracer.surely_hides(piles, seat, routine)]
    return min(zones, key=lambda zone: zone.name, default=None)


@dataclass
class _ShownZones:
    """Each method takes the zones that may have been shown before its rules, and gives those after them."""

    zones: Shown
    shown_at: dict[typed.Ask | typed.Say, tuple[typed.Routine, Shown]] = field(default_factory=dict)
    followed: dict[tuple[typed.Routine, Shown], Shown] = field(default_factory=dict)
    steps: int = 0

    def routine(self, routine: typed.Routine, shown: Shown) -> Shown:
        if (routine, shown) not in self.followed:
            early: set[Zone] = set()
            self.followed[routine, shown] = self._block(routine.body, shown, routine, early) | early
        return self.followed[routine, shown]

    def _block(self, block: typed.Block, shown: Shown, routine: typed.Routine, early: set[Zone]) -> Shown:
        """`early` gathers what was shown at each `return`, `break` and `continue`."""
        for node in block:
            self.steps += 1
            if self.steps >= _MOST_STEPS:
                break
            if isinstance(node, typed.Ask | typed.Say):
                self.shown_at[node] = routine, shown | self.shown_at.get(node, (routine, shown))[1]
            shown = self._statement(node, shown, routine, early)
        return shown

    def _statement(self, node: typed.Statement, shown: Shown, routine: typed.Routine, early: set[Zone]) -> Shown:
        match node:
            case typed.If():
                shown = self._calls([test for test, _ in node.branches], shown)
                return shown.union(*(self._block(body, shown, routine, early) for _, body in node.branches))
            case typed.Ask():
                return shown.union(*(self._block(option.body, shown, routine, early) for option in node.options))
            case typed.While() | typed.For():
                while True:
                    before = self._calls(node.test, shown) if isinstance(node, typed.While) else shown
                    left: set[Zone] = set()
                    after = before | self._block(node.body, before, routine, left) | left
                    if after <= shown:
                        return shown
                    shown |= after
            case typed.Gather():
                return frozenset()
            case typed.Reveal():
                return shown | self._sources(node.cards)
            case typed.Move() | typed.Deal():
                return self._moved(node, shown)
            case typed.Return() | typed.Jump():
                early |= self._calls(node, shown)
                return shown
        return self._calls(node, shown)

    def _calls(self, node: object, shown: Shown) -> Shown:
        for part in typed.walk(node):
            if isinstance(part, typed.Invoke) and not part.routine.pure:
                shown = self.routine(part.routine, shown)
        return shown

    def _sources(self, cards: typed.Value) -> Shown:
        """The zones where these cards may lie. Those of a variable or a term may lie anywhere."""
        parts = [part for part in typed.walk(cards) if isinstance(part, typed.Value)]
        named = frozenset(zone for part in parts for zone in part.type.zones)
        own = {clause.variable for part in parts if isinstance(part, typed.Comprehension) for clause in part.clauses}
        others = [part for part in parts if isinstance(part, typed.Local) and part.variable not in own]
        calls = [part for part in parts if isinstance(part, typed.Invoke)]
        is_traced = not any(part.type.kind in ("card", "cards", "list") for part in (*others, *calls))
        return named if named and is_traced else self.zones

    def _moved(self, node: typed.Move | typed.Deal, shown: Shown) -> Shown:
        """Cards that someone saw stay known in a face-down pile. A zone that is moved whole keeps nothing to know."""
        cards = node.cards if isinstance(node, typed.Move) else node.source
        sources, targets = self._sources(cards), node.target.type.zones
        was_seen = any(zone.seen_by != "nobody" or zone in shown for zone in sources)
        if isinstance(node, typed.Move) and isinstance(cards, typed.WholeZone):
            shown -= sources
        return shown | {zone for zone in targets if was_seen and zone.seen_by == "nobody"}
