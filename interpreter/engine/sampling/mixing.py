"""Walks among the worlds that fit, so that each comes as often as it would if all the seats played at random.

It is kernel code, and follows Metropolis and Hastings: a proposal is as likely as the one that would undo it, and is
kept with the odds of the new world against the old. What a proposal draws afresh cancels out of those odds.
"""

from ...compiler.kernel.primitives import has, singleton
from .replay import NEVER, Replay
from .trace import BIT, Step

_RECENT_STEPS = 256  # beyond two for each card


class Mixer:
    def __init__(self, replay: Replay) -> None:
        self.replay, self.world, self.generator = replay, replay.world, replay.generator
        self.table, register = replay.machine.table, replay.machine.scratch.register
        self.end, self.deal = register("mixing end"), register("mixing deal")

    def begin(self) -> None:
        """After a replay of the world. Proposals pick their steps alike from then on, whatever the world becomes."""
        self.end.value = self.world.fitted.value
        self.deal.value = self.replay.gathered_at.value

    def mix(self, proposals: int, work: int) -> None:
        world = self.world
        limit = world.work.value + work
        for _ in range(proposals):
            world.begin_edits()
            self.propose()
            if world.is_edited():
                if self.replay.run(1, NEVER) and self._is_lucky(self.replay.odds.value):
                    self.replay.keep()
                else:
                    world.undo_edits()
            world.work.value += 1
            if world.work.value >= limit:
                break
        world.begin_edits()

    def _is_lucky(self, odds: int) -> int:
        return odds >= 0 or self.generator.log(1 + self.generator.below(1 << 30)) - 30 * BIT < odds

    def _any_step(self) -> int:
        """Mostly a recent one, so that the work does not grow with the game. It may lie past the world's end."""
        generator = self.generator
        window = _RECENT_STEPS + 2 * self.table.cards
        while window < self.end.value and not generator.below(3):
            window *= 2
        first = max(self.end.value - window, self.deal.value if generator.below(8) else 0)
        return first + generator.below(self.end.value - first + 1)

    def propose(self) -> None:
        generator = self.generator
        world = self.world
        at = self._any_step()
        if at >= world.fitted.value:
            return
        if world.pool[at] and generator.below(64):
            if self.exchange_at(at):
                world.redraws_changed.value = generator.below(2)
                if not generator.below(3):  # some secrets fit only together
                    for _ in range(2 << generator.below(4)):
                        self.exchange_at(self._any_step())
        elif world.is_redrawable(at) or (world.step[at] == Step.CARD and at + 32 > self.end.value):
            self._redraw_at(at)

    def exchange_at(self, at: int) -> int:
        world = self.world
        if at >= world.fitted.value or not world.pool[at] & ~world.picked[at] or not world.picked[at]:
            return 0
        a = self.generator.among(world.picked[at])
        b = self.generator.among(world.pool[at] & ~world.picked[at])
        if a == b or world.touched.value & (singleton(a) | singleton(b)):
            return 0
        if not (self.table.has_copies and has(self.table.copies[a], b)):
            return world.exchange_unseen(a, b, at)
        if self.generator.below(4):
            return 0
        world.exchange(a, b, at, world.length.value)  # nobody sees this, but it opens the way for other exchanges
        return 1

    def _redraw_at(self, at: int) -> None:
        generator = self.generator
        world = self.world
        kind = generator.below(8)
        world.redraws_changed.value = generator.below(2)
        if world.step[at] == Step.CARD or kind == 0:
            world.redraw(at, NEVER)
            world.redraws_cards.value = world.step[at] == Step.CARD or generator.below(2)
        elif kind < 4:
            world.redraw(at, at + 2 + generator.below(2 << generator.below(3)))
        else:
            world.redraw(at, at + 1)
            other = self._any_step()
            if kind < 6 and other < world.fitted.value and world.is_redrawable(other):
                world.redraw_also(other)

    def bits(self) -> int:
        """Of all the chance and choices in the world: the logarithm of the odds against it."""
        total = 0
        for at in range(self.world.fitted.value):
            total += self.world.cost[at]
        return total // BIT
