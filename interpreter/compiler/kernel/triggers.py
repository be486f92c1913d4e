"""The moves of cards that wait for their triggers, and the trail that shows an endless chain."""

from ...language.checking import typed
from ...language.checking.types import CARD
from ...language.diagnostics import Span
from .holders import Holders
from .memory import Memory, constant
from .primitives import NO_CARDS, fail, fill, singleton

TRAIL = 12  # links are kept
LINKS_APART = 2048  # a link is its number times this, plus its card, plus 1
_SPARE_ROOM = 64


def _may_lie_anywhere(node: typed.Value) -> bool:
    """Whether it gives cards that were not found in a zone."""
    return isinstance(node, typed.Constant | typed.Cells) and (node.type.item or node.type).kind in (
        "card",
        "cards",
        "target",
    )


class Triggers:
    """Its methods are kernel code."""

    def __init__(self, table: Holders, game: typed.CheckedGame, state: Memory) -> None:
        self.table = table
        on_moves = [trigger for trigger in game.triggers if not trigger.test]
        self.conditions = [trigger for trigger in game.triggers if trigger.test]
        tests = [each.body for trigger in self.conditions if trigger.test for each in typed.reached_from(trigger.test)]
        read = [node for node in typed.walk(tests) if isinstance(node, typed.Value)]
        self.counters_read = {node.counter for node in read if isinstance(node, typed.Cells)}
        self.exist = bool(game.triggers or game.vanishing)
        self.watch_moves = bool(on_moves)
        sources = {trigger.source for trigger in on_moves if not trigger.target}
        targets = {trigger.target for trigger in on_moves}
        self.watches_source = constant("watches source", (zone in sources for zone, _, _ in table.pile_names))
        self.watches_target = constant("watches target", (zone in targets for zone, _, _ in table.pile_names))
        zones = {zone for node in read for zone in node.type.zones} | sources | targets
        watches_all = any(map(_may_lie_anywhere, read))
        matter = (watches_all or zone in zones or zone.tokens_vanish for zone, _, _ in table.pile_names)
        self.matters = constant("matters to triggers", matter)
        self.queue = state.array("waiting moves", 2 * table.cards + _SPARE_ROOM if on_moves else 0)
        self.noted, self.handled = state.register("moves noted"), state.register("moves handled")
        self.is_due = state.register("triggers are due")  # a card has moved, or a condition may have changed
        # What each condition held of when it last ran: cards, or else a bit for each player or for the game.
        self.of_cards = [
            each for each in self.conditions if [p.type.kind for p in each.routine.parameters] == [CARD.kind]
        ]
        self.held_of_cards = state.array("held of cards", len(self.of_cards), wide=True)
        self.held_of_others = state.array("held of others", len(self.conditions))
        self.full_site = 0  # lowering sets it

        has_chains = self.exist or any(routine.cycle for routine in game.routines)
        self.links: list[tuple[str, Span]] = []  # what each is called; lowering adds them
        self.trail, self.links_run = state.array("trail", TRAIL * has_chains), state.register("links run")

    def begin(self) -> None:
        if self.exist:
            self.noted.value = 0
            self.handled.value = 0
            self.is_due.value = 1
            fill(self.held_of_others, 0)
            self.forget_cards()
        if self.trail.size:
            self.links_run.value = 0

    def forget_cards(self) -> None:
        for index in range(self.held_of_cards.size):
            self.held_of_cards[index] = NO_CARDS

    def note_move(self, card: int, source: int, target: int) -> None:
        table = self.table
        self.is_due.value |= self.matters[source] | self.matters[target]
        if table.zone_of[source] == table.zone_of[target]:
            return
        for index in range(self.held_of_cards.size):
            self.held_of_cards[index] &= ~singleton(card)
        if self.watch_moves and (self.watches_source[source] or self.watches_target[target]):
            if self.noted.value - self.handled.value == self.queue.size:
                fail(self.full_site, self.queue.size)
            self.queue[self.noted.value % self.queue.size] = (card * table.piles + source) * table.piles + target
            self.noted.value += 1

    def next_move(self) -> int:
        """Its card, source and target, as one number."""
        self.handled.value += 1
        return self.queue[(self.handled.value - 1) % self.queue.size]

    def note_link(self, link: int, card: int) -> None:
        self.trail[self.links_run.value % TRAIL] = link * LINKS_APART + card + 1
        self.links_run.value += 1
