"""Edits a world until it fits what the viewer saw. It is kernel code.

This is a local search. A world scores by how much of the history its replay matches, and then by how near it comes
to matching more. The first difference suggests the edit to try next. When nothing helps, a worse world is kept.
"""

from ...compiler.kernel.codes import EventKind
from ...compiler.kernel.primitives import NO_CARDS, Cards, count, each, has, highest, lowest, singleton
from .matcher import Difference
from .mixing import Mixer
from .replay import NEVER, Replay
from .tokens import HEADER, SIZE, A, B, C
from .trace import Step

_A_MATCH = 2**36  # in the score
_PATIENCE = 60  # proposals that do not help, before a worse one is kept
_ENTRIES_AHEAD = 8


class Mender:
    def __init__(self, replay: Replay, mixer: Mixer) -> None:
        self.replay, self.mixer, self.world, self.generator = replay, mixer, replay.world, replay.generator
        self.table, scratch = replay.machine.table, replay.machine.scratch
        # What is wrong with the world that was last kept.
        self.difference, self.is_short = Difference(replay.machine, "kept"), scratch.register("is short")
        self.suspects, self.hidden = scratch.register("kept suspects", wide=True), scratch.register("hidden", wide=True)
        self.violators, self.violated_at = scratch.register("violators", wide=True), scratch.register("kept violated")
        self.lacking, self.lacking_from = (scratch.register(name, wide=True) for name in ("kept lacking", "kept from"))
        self.mentioned, self.upcoming = (scratch.register(name, wide=True) for name in ("kept mentioned", "upcoming"))
        self.violations = scratch.register("kept violations")
        self.role, self.role_from = (scratch.array(name, self.table.cards) for name in ("role", "role from"))

    def mend(self, first: int, work: int) -> int:
        """Gives whether the world fits. What comes before the step `first` is known to."""
        world = self.world
        limit = world.work.value + work
        world.begin_edits()
        world.first_edit.value = first
        score = self._try()
        self._keep()
        best = score
        waited = 0
        patience = _PATIENCE
        while (self.is_short.value or self.violations.value) and world.work.value < limit:
            world.begin_edits()
            self._propose()
            world.work.value += 2
            waited += 1
            if world.is_edited():
                new = self._try()
                if new + self._slack() >= score or waited > patience:
                    self._keep()
                    score = new
                    if new > best or waited > patience:
                        best = new
                        waited = 0
                        patience = _PATIENCE << self.generator.below(4)
                else:
                    world.undo_edits()
        world.begin_edits()
        return not (self.is_short.value or self.violations.value)

    def _slack(self) -> int:
        return max(lowest(self.generator.below(1 << 30) + 1) - 2, 0)

    def _try(self) -> int:
        replay = self.replay
        distance = 0
        self.upcoming.value = NO_CARDS
        if not replay.run(0, NEVER):
            gap = replay.matcher.difference.gap.value
            distance = 1 + max(gap, -gap) + 4 * self._look_ahead()
        return replay.matcher.matched.value * _A_MATCH - min(distance + replay.violations.value, _A_MATCH // 2)

    def _keep(self) -> None:
        replay = self.replay
        found = replay.matcher.difference
        replay.keep()
        self.mixer.begin()
        self.is_short.value = not replay.arrived.value
        self.difference.wanted.value = found.wanted.value
        self.difference.present.value = found.present.value
        self.difference.gap.value = found.gap.value
        self.suspects.value = found.present.value or replay.last_cards.value
        self.hidden.value = self._a_hidden_pile()
        self.violations.value = replay.violations.value
        self.lacking.value = replay.lacking.value
        self.lacking_from.value = replay.lacking_from.value
        self.mentioned.value = replay.mentioned.value | self.upcoming.value
        self.violators.value = replay.suspects.value
        self.violated_at.value = replay.violated_at.value

    def _a_hidden_pile(self) -> Cards:
        cards = NO_CARDS
        piles = 0
        for pile in range(self.table.piles):
            if self.table.held[pile] and not has(self.table.audience[pile], self.replay.matcher.viewer.value):
                piles += 1
                cards = cards if self.generator.below(piles) else self.table.held[pile]
        return cards

    def _look_ahead(self) -> int:
        """Counts the cards that are about to be seen in hidden piles where they do not lie. It may want one."""
        table = self.table
        matcher = self.replay.matcher
        found = matcher.difference
        is_wanting = not found.wanted.value or not found.present.value
        entry = matcher.run_start.value if matcher.run_source.value >= 0 else matcher.cursor.value
        missing = 0
        needed = NO_CARDS
        source = 0
        for ahead in range(_ENTRIES_AHEAD):
            if entry >= matcher.end.value or (ahead and matcher.told[entry] == EventKind.CHOSE):
                break
            pile = matcher.told[entry + A]
            has_names = matcher.told[entry] == EventKind.MOVED or matcher.told[entry] == EventKind.REVEALED
            if has_names and not has(table.audience[pile], matcher.viewer.value):
                named = matcher.run_named[matcher.told[entry + B]] if entry < matcher.cursor.value else 0
                for at in range(entry + HEADER + named, entry + HEADER + matcher.told[entry + SIZE]):
                    copies = table.copies[matcher.told[at]] & ~needed
                    if copies & table.held[pile]:
                        needed |= singleton(lowest(copies & table.held[pile]))
                    else:
                        missing += 1
                        if is_wanting and not self.generator.below(missing):
                            found.wanted.value = copies
                            source = pile
                if (
                    is_wanting
                    and not ahead
                    and matcher.told[entry + SIZE] < matcher.told[entry + C]
                    and found.gap.value >= 0
                ):
                    found.wanted.value = self.replay.mentioned.value & ~table.held[pile]
                    found.present.value = table.held[pile] & ~self.replay.mentioned.value
            entry = matcher.after(entry)
        if is_wanting and missing:
            found.present.value = table.held[source] & ~needed
        self.upcoming.value = needed
        return missing

    def _propose(self) -> None:
        generator = self.generator
        world = self.world
        difference = self.difference
        if not generator.below(4):
            self._rearrange()
        elif self.violations.value and (not self.is_short.value or not generator.below(4)):
            if self.lacking.value and generator.below(4):
                self._route(self.lacking.value, self.lacking_from.value, self.violated_at.value)
            elif generator.below(8):
                self._displace(self.violators.value, self.violated_at.value)
        elif difference.wanted.value and difference.present.value and generator.below(8):
            self._route(difference.wanted.value, difference.present.value, world.fitted.value)
        elif self.mentioned.value and not generator.below(3):
            present = self.suspects.value if generator.below(2) else self.hidden.value
            self._route(self.mentioned.value, present, world.fitted.value)
        elif generator.below(2):
            self._change_a_secret()
        if not world.is_edited() and self.is_short.value and generator.below(4):
            self._displace(self.suspects.value if generator.below(2) else self.hidden.value, world.fitted.value)
        if not world.is_edited():
            self._rearrange()

    def _rearrange(self) -> None:
        """An edit that does not help may still open the way for one that does."""
        for _ in range(16):
            self.mixer.propose()
            if self.world.is_edited():
                break

    def _route(self, wanted: Cards, present: Cards, before: int) -> None:
        """Brings a wanted card to where a present one is, by a chain of exchanges between cards that lay together.

        It goes back through the trace, and gathers the cards whose part would lead there. A card that the viewer
        has seen since cannot give its part up.
        """
        world = self.world
        generator = self.generator
        leading = present & ~wanted
        seen = NO_CARDS
        minds_sightings = generator.below(8)
        wanted &= ~present
        wanted = wanted if not wanted or generator.below(2) else self.table.copies[generator.among(wanted)] & wanted
        leading = singleton(generator.among(leading)) if leading and not generator.below(3) else leading
        present = leading
        at = before
        while at and not leading & wanted:
            seen |= world.seen[at] if minds_sightings else world.seen[at] & wanted
            leading &= ~seen
            at -= 1
            if not leading or not wanted & ~seen:
                break
            if world.pool[at] & leading and world.pool[at] & ~leading & ~seen and generator.below(16):
                picked = world.picked[at]
                left = world.pool[at] & ~picked
                leading |= self._join(left & ~seen & ~leading, picked & leading, at) | self._join(
                    picked & ~seen & ~leading, left & leading, at
                )
        world.work.value += (before - at) // 8
        if leading & wanted:
            card = generator.among(leading & wanted)
            taker = card
            while not has(present, card):
                world.exchange(taker, self.role[card], self.role_from[card], world.length.value)
                card = self.role[card]

    def _join(self, cards: Cards, leading: Cards, at: int) -> Cards:
        if not leading:
            return NO_CARDS
        for card in each(cards):
            self.role[card] = self.generator.among(leading)
            self.role_from[card] = at
        return cards

    def _displace(self, suspects: Cards, before: int) -> None:
        """Exchanges one of these cards with any other, at some step where it could have gone another way."""
        world = self.world
        generator = self.generator
        if not suspects:
            return
        card = generator.among(suspects)
        prefers_its_own = generator.below(2)
        found = -1
        steps = 0
        at = before
        while at and not has(world.seen[at], card) and steps < self.table.cards + 8:
            at -= 1
            if has(world.pool[at], card):
                steps += 1
                if prefers_its_own and has(world.picked[at], card) and generator.below(4):
                    found = at
                    break
                found = found if generator.below(steps) else at
        world.work.value += (before - at) // 8
        if found >= 0:
            picked = world.picked[found]
            others = (world.pool[found] & ~picked if has(picked, card) else picked) & ~self.table.copies[card]
            for _ in range(min(count(others), 8)):
                if world.exchange_unseen(card, generator.among(others), found):
                    return
            if others and not generator.below(2):
                world.exchange(card, generator.among(others), found, world.length.value)

    def _change_a_secret(self) -> None:
        """Redraws a number or a choice, or moves a number toward one that should have been seen."""
        world = self.world
        generator = self.generator
        fitted = world.fitted.value
        if not fitted:
            return
        reach = generator.below(min(1 << generator.below(highest(fitted) + 2), fitted))
        at = fitted - 1 - reach if generator.below(6) else reach
        first = max(at - 64, 0)
        while at > first and not (world.is_redrawable(at) or self._is_a_secret_number(at)):
            at -= 1
        gap = self.difference.gap.value
        if self._is_a_secret_number(at) and gap and generator.below(2):
            size = max(gap, -gap)
            size = size if generator.below(2) else 1 + generator.below(1 << generator.below(highest(size) + 1))
            world.shift_number(at, size if (gap > 0) == (generator.below(4) > 0) else -size)
        elif world.is_redrawable(at):
            world.redraw(at, at + 1 + (0 if generator.below(2) else generator.below(8)))
        elif world.step[at] == Step.ARGUMENT or not generator.below(4):
            at = max(fitted - 1 - reach, 0)
            world.redraw(max(at - self.replay.machine.offers.width, 0), at + 1)

    def _is_a_secret_number(self, at: int) -> int:
        world = self.world
        if world.step[at] == Step.ARGUMENT:
            return not world.pool[at] and world.value[at] >= 0 and world.step[at - 1] == Step.SECRET_CHOICE
        return world.step[at] == Step.NUMBER
