"""Finds options and sayings that depend on cards which their audience cannot see.

It follows play from `game`, noting the zones whose cards may have been shown by then, and never warns about those.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from re import IGNORECASE, search

from ..checking import typed
from ..diagnostics import Finding
from ..files.holders import Zone
from .origins import Piles, Seat, Tracer
from .variables import Held, Variables

Shown = frozenset[Zone]
_MOST_STEPS = 20_000


def leaks(game: typed.CheckedGame) -> Iterator[Finding]:
    play = _ShownZones(frozenset(game.definition.all_zones.values()))
    play.routine(game.game, play.always_shown)
    if play.steps >= _MOST_STEPS:
        return
    tracer = Tracer()
    for node, held in Variables().at_each_statement(dict.fromkeys(routine for routine, _ in play.followed)):
        if isinstance(node, typed.Ask) and node in play.shown_at:
            yield from _in_options(node, tracer, held, play.shown_at[node])
        elif isinstance(node, typed.Say) and node in play.shown_at:
            yield from _in_saying(node, tracer, held, play.shown_at[node])


def _in_options(ask: typed.Ask, tracer: Tracer, held: Held, shown: Shown) -> Iterator[Finding]:
    seat = ask.each or tracer.seat(ask.who)
    for option in ask.options:
        for binding in option.bindings:
            origins = tracer.of(binding.source, held.unmoved)
            if zone := _hidden(origins.cards | origins.facts, seat, tracer, held, shown):
                hint = "`reveal` them to the player first, offer slots instead, or pick with `random(...)`."
                yield binding.source.span, f"`{option.name}` offers choices that show {_unseen(zone)}", hint
        if option.guard and (zone := _hidden(tracer.of(option.guard, held.unmoved).facts, seat, tracer, held, shown)):
            hint = "That gives them away. Offer it in any case, and test after the colon."
            yield option.guard.span, f"Whether `{option.name}` is offered depends on {_unseen(zone)}", hint


def _unseen(zone: Zone) -> str:
    return f"cards of `{zone.name}`, which the player cannot see."


def _in_saying(say: typed.Say, tracer: Tracer, held: Held, shown: Shown) -> Iterator[Finding]:
    audience = say.audience.items if isinstance(say.audience, typed.Items) else []
    speaks_to_one = search(r"\byour?\b", " ".join(part for part in say.parts if isinstance(part, str)), IGNORECASE)
    for part in (part for part in say.parts if not isinstance(part, str)):
        origins = tracer.of(part, held.unshown if say.audience is None else held.unmoved)
        # Players may announce facts of their own hands, and the rules may answer yes or no about any card.
        answers = isinstance(part, typed.Conditional) or part.type.kind == "flag"
        facts = {piles for piles in origins.facts if speaks_to_one or (piles.zone.seen_by == "nobody" and not answers)}
        read = origins.cards | facts
        if say.audience is None:
            hidden = [piles.zone.name for piles in read if piles.zone not in shown and piles.zone.seen_by != "everyone"]
            fix = "End the line with `to p` if it is for one player, or `reveal` the cards first."
            if hidden:
                yield part.span, f"This tells everyone about hidden cards of `{min(hidden)}`.", fix
        elif len(audience) == 1 and (zone := _hidden(read, tracer.seat(audience[0]), tracer, held, shown)):
            message = f"This tells a player about cards of `{zone.name}` which they cannot see."
            yield part.span, message, "If they may look, `reveal` the cards to them first."


def _hidden(read: frozenset[Piles], seat: Seat, tracer: Tracer, held: Held, shown: Shown) -> Zone | None:
    zones = [piles.zone for piles in read if piles.zone not in shown and tracer.surely_hides(piles, seat, held.routine)]
    return min(zones, key=lambda zone: zone.name, default=None)


@dataclass
class _ShownZones:
    """Each method takes the zones that may have been shown before its rules, and gives those after them."""

    zones: Shown
    shown_at: dict[typed.Statement, Shown] = field(default_factory=dict)
    followed: dict[tuple[typed.Routine, Shown], Shown] = field(default_factory=dict)
    steps: int = 0

    @property
    def always_shown(self) -> Shown:
        return frozenset(zone for zone in self.zones if zone.shows_top or zone.bookkeeping)

    def routine(self, routine: typed.Routine, shown: Shown) -> Shown:
        if (routine, shown) not in self.followed:
            early: set[Zone] = set()
            self.followed[routine, shown] = shown  # for when it runs inside itself
            self.followed[routine, shown] = self._block(routine.body, shown, early) | early
        return self.followed[routine, shown]

    def _block(self, block: typed.Block, shown: Shown, early: set[Zone]) -> Shown:
        """`early` gathers what was shown at each `return`, `break` and `continue`."""
        for node in block:
            self.steps += 1
            if self.steps >= _MOST_STEPS:
                break
            self.shown_at[node] = shown.union(self.shown_at.get(node, ()))
            shown = self._statement(node, shown, early)
        return shown

    def _statement(self, node: typed.Statement, shown: Shown, early: set[Zone]) -> Shown:
        match node:
            case typed.If():
                shown = self._calls([test for test, _ in node.branches], shown)
                return shown.union(*(self._block(body, shown, early) for _, body in node.branches))
            case typed.Ask():
                return shown.union(*(self._block(option.body, shown, early) for option in node.options))
            case typed.While() | typed.For():
                while True:
                    before = self._calls(node.test, shown) if isinstance(node, typed.While) else shown
                    left: set[Zone] = set()
                    after = before | self._block(node.body, before, left) | left
                    if after <= shown:
                        return shown
                    shown |= after
            case typed.Gather():
                return self.always_shown
            case typed.Reveal():
                return shown | self._sources(node.cards)
            case typed.SwapPiles():
                return shown | node.one.type.zones | node.other.type.zones
            case typed.Move() | typed.Deal():
                return self._moved(node, shown)
            case typed.Return() | typed.Jump():
                early |= self._calls(node, shown)
                return shown
        return self._calls(node, shown)

    def _calls(self, node: object, shown: Shown) -> Shown:
        for call in typed.phase_calls(node):
            shown = self.routine(call.routine, shown)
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
