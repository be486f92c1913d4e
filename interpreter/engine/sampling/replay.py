"""Plays a world's trace, edits and all, until the viewer could tell it from the game. It is kernel code."""

from ...compiler.kernel.codes import KEYS, Argument, EventKind, Status, Tail
from ...compiler.kernel.driver import Driver
from ...compiler.kernel.machine import Machine
from ...compiler.kernel.primitives import NO_CARDS, Cards, attempt, count, each, halt, has, lowest, singleton, wait
from .checkpoints import Checkpoints
from .choosing import Chooser
from .matcher import Matcher
from .trace import MAKESHIFT, Generator, Step, Trace, World

NEVER = 2**40  # as a step or a move


class Replay(Driver):
    """What it does is written to a draft, which may then be kept as the world.

    A strict replay stops at a traced step that cannot happen. A lenient one makes that step anew, or takes the
    illegal move all the same and counts it as a violation, so that mending can tell how far a world is from fitting.
    """

    hears_events = True

    def __init__(self, machine: Machine) -> None:
        self.machine, state, scratch = machine, machine.state, machine.scratch
        self.generator, self.matcher = Generator(scratch), Matcher(machine)
        self.world, self.draft, self.checkpoints = World(machine), Trace(machine, "draft"), Checkpoints(machine)
        self.chooser = Chooser(machine, self.matcher, self.world, self.generator)
        # The goal: the end of the history, and the seat that is then asked or -1. The view may follow the history.
        self.history_end, self.view_end = scratch.register("history end"), scratch.register("view end")
        self.asked, self.until_move = scratch.register("asked"), scratch.register("until move")
        self.is_strict, self.arrived = scratch.register("is strict"), scratch.register("arrived")
        self.first, self.read = scratch.register("first step"), scratch.register("read")
        self.odds = scratch.register("odds")  # the logarithm of how much likelier the steps that it kept have become
        self.last_cards = scratch.register("last cards", wide=True)  # of any event, seen or not
        self.written, self.paused = state.register("written"), state.register("paused")
        self.gathered_at = state.register("gathered at")
        self.mentioned = state.register("mentioned", wide=True)  # by the last move
        self.lacking = state.register("lacking", wide=True)  # by the last violation, and where the seat might hold them
        self.lacking_from = state.register("lacking from", wide=True)
        self.violations, self.violated_at = state.register("violations"), state.register("violated at")
        self.suspects = state.register("suspects", wide=True)  # the cards that may be to blame for the last violation

    def run(self, is_strict: int, until_move: int) -> int:
        """From before the first edit. Gives whether it came to the goal, and stays paused if it came to that move."""
        m = self.machine
        self.checkpoints.go_back(self.world.first_edit.value, until_move)
        m.table.chance_key.value = self.generator.below(KEYS)
        m.fault[0] = 0
        m.steps.value = 0
        self.matcher.begin()
        self.matcher.end.value = self.history_end.value
        self.is_strict.value = is_strict
        self.until_move.value = until_move
        self.arrived.value = 0
        self.odds.value = 0
        self.last_cards.value = NO_CARDS
        self.first.value = self.written.value
        self.read.value = self.written.value
        if not (self.paused.value and m.moves.value == until_move):
            attempt(m.play)
        while self.paused.value and m.moves.value != until_move:
            self.checkpoints.draft(self.written.value)
            attempt(m.play)
        if m.status.value != Status.PLAYING:
            self.reaches_the_goal(-1)
        self.world.work.value += 10 + self.written.value - self.first.value
        return self.arrived.value

    def keep(self) -> None:
        """Makes the draft the world. Of a replay that fell short, the steps that it did not reach stay as a guess."""
        world = self.world
        written = self.written.value
        read = self.read.value
        rest = 0 if self.arrived.value else world.length.value - read
        rest = rest if written + rest <= world.capacity else 0
        self.draft.copy(world, read, written, rest)
        self.draft.seen[written] = self.matcher.seen.value
        world.copy(self.draft, self.first.value, self.first.value, written + rest - self.first.value)
        world.seen[written] = self.matcher.seen.value
        world.fitted.value = written
        world.length.value = written + rest
        world.work.value += rest // 4
        self.checkpoints.keep_drafts()

    def _is_at_the_goal(self, asked: int) -> int:
        return self.matcher.cursor.value == self.history_end.value and asked == self.asked.value

    def reaches_the_goal(self, asked: int) -> int:
        if not self.matcher.failed.value and self._is_at_the_goal(asked):
            self._arrive(asked)
            return self.arrived.value
        return 0

    def _arrive(self, asked: int) -> None:
        matcher = self.matcher
        matcher.end.value = self.view_end.value
        if self.view_end.value > self.history_end.value:
            matcher.check_view()
            if asked == matcher.viewer.value and not matcher.failed.value:
                matcher.check_offers()
        self.arrived.value = not matcher.failed.value and matcher.cursor.value == self.view_end.value

    def event(self, kind: int, audience: int, a: int, b: int, c: int, cards: Cards) -> None:
        if cards:
            self.last_cards.value = cards
            last = self.written.value - 1
            if kind == EventKind.MOVED and last >= self.first.value and self.draft.step[last] == Step.CARD:
                self.draft.value[last] = b if self.draft.picked[last] & cards else self.draft.value[last]
        if has(audience, self.matcher.viewer.value):
            self._hear(kind, a, b, c, cards)

    def _hear(self, kind: int, a: int, b: int, c: int, cards: Cards) -> None:
        self.matcher.hear(kind, a, b, c, cards)
        if self.matcher.failed.value:
            halt()
        if kind == EventKind.GATHERED:
            self.gathered_at.value = self.written.value

    def _write(self, step: int, value: int, cost: int, picked: Cards, pool: Cards) -> None:
        draft = self.draft
        at = self.written.value
        if at == draft.capacity:
            halt()
        draft.step[at] = step
        draft.value[at] = value
        draft.cost[at] = cost
        draft.picked[at] = picked
        draft.pool[at] = pool
        draft.seen[at] = self.matcher.seen.value
        self.matcher.seen.value = NO_CARDS
        self.written.value = at + 1

    # Chance

    def _traced_draw(self, step: int) -> int:
        """Where the world has the draw that is being made, or -1 if it is to be fresh."""
        world = self.world
        at = self.read.value
        if at >= world.length.value or world.step[at] > Step.CARD:
            return -1
        self.read.value = at + 1
        if world.step[at] != step or (world.is_redrawn(at) and (step == Step.NUMBER or world.redraws_cards.value)):
            return -1
        return at

    def _can_keep(self, at: int, is_possible: int, cost: int) -> int:
        if is_possible:
            self.odds.value += self.world.cost[at] - cost
        elif self.is_strict.value:
            halt()
        return is_possible

    def draw_number(self, limit: int, drawn: int) -> int:
        at = self._traced_draw(Step.NUMBER)
        cost = self.generator.log(limit)
        if at >= 0 and self._can_keep(at, self.world.value[at] >= 0 and self.world.value[at] < limit, cost):
            drawn = self.world.value[at]
        self._write(Step.NUMBER, drawn, cost, NO_CARDS, NO_CARDS)
        return drawn

    def draw_card(self, pool: Cards, drawn: int) -> int:
        if count(pool) == 1:
            return drawn
        at = self._traced_draw(Step.CARD)
        cost = self.generator.log(count(pool))
        if at >= 0 and self._can_keep(at, self.world.picked[at] & pool != NO_CARDS, cost):
            drawn = lowest(self.world.picked[at])
        self._write(Step.CARD, -1, cost, singleton(drawn), pool)
        return drawn

    # Choices

    def before_offers(self, seat: int) -> None:
        self.matcher.close_run()
        if self.matcher.failed.value:
            halt()
        move = self.machine.moves.value
        if self.checkpoints.is_due(move) or self._is_at_the_goal(seat) or move == self.until_move.value:
            self.paused.value = 1
            wait()
            self.paused.value = 0

    def choose(self, seat: int, ask: int, has_subsets: bool) -> None:
        self.choose_as_traced(seat, ask)

    def choose_as_traced(self, seat: int, ask: int) -> None:
        m = self.machine
        world = self.world
        # Steps count only in bulk, so that a small change of a param leaves the worlds as they were.
        world.work.value += 2 + m.offers.rows.value // 8 + m.steps.value // 1000 * 100
        if self._is_at_the_goal(seat):
            self._arrive(seat)
            halt()
        at = self._traced_choice()
        is_secret = m.offers.is_sealed[ask] and seat != self.matcher.viewer.value
        if at >= 0 and world.is_redrawn(at) and (is_secret or not self.is_strict.value):
            at = -1
        cost = self._choose_strictly(at, is_secret) if self.is_strict.value else self._choose_leniently(at, seat, ask)
        self.mentioned.value = self.chooser.mentioned()
        self._write_choice(Step.SECRET_CHOICE if is_secret else Step.OPEN_CHOICE, cost)

    def _traced_choice(self) -> int:
        """Draws that the last turn did not use are dropped."""
        world = self.world
        at = self.read.value
        while at < world.length.value and (world.step[at] <= Step.CARD or world.step[at] == Step.ARGUMENT):
            at += 1
        end = min(at + 1, world.length.value)
        while end < world.length.value and world.step[end] == Step.ARGUMENT:
            end += 1
        self.read.value = end
        return at if at < world.length.value and world.cost[at] != MAKESHIFT else -1

    def _choose_strictly(self, at: int, is_secret: int) -> int:
        chooser = self.chooser
        if at >= 0:
            is_offered = chooser.take_traced(at)
            cost = chooser.cost_of_taken() if is_offered else 0
            if not (is_secret and self.world.redraws_changed.value and cost != self.world.cost[at]):
                self._can_keep(at, is_offered, cost)
                return cost
        chooser.take_any()
        return chooser.cost_of_taken()

    def _choose_leniently(self, at: int, seat: int, ask: int) -> int:
        chooser = self.chooser
        is_open = not self.machine.offers.is_sealed[ask]
        entry = chooser.entry_for(seat, ask)
        if at >= 0 and not (is_open and entry >= 0 and not chooser.is_told_by(self.world.value[at], entry)):
            if not chooser.take_traced(at):
                offered = self.machine.offers.cards()
                if is_open and chooser.force_traced(at, ask):
                    return self._violate(seat, offered)
            elif not (self.machine.table.card_state.exists and is_open and entry >= 0 and chooser.missed_copies()):
                return chooser.cost_of_taken()
        # The entry that seems to tell a sealed choice may tell another.
        if entry < 0 or (not is_open and not self.generator.below(8)):
            chooser.take_any()
        elif chooser.take_told(entry) and is_open:
            offered = self.machine.offers.cards()
            self.last_cards.value = self.suspects_among(seat, offered)
            return self._violate(seat, offered) if chooser.force_told(entry, ask) else MAKESHIFT
        return chooser.cost_of_taken()

    def suspects_among(self, seat: int, offered: Cards) -> Cards:
        """The hidden cards on offer, or failing those the ones that the seat sees and the viewer does not."""
        table = self.machine.table
        hidden = NO_CARDS
        own = NO_CARDS
        for pile in range(table.piles):
            if not has(table.audience[pile], self.matcher.viewer.value):
                hidden |= table.held[pile]
                own |= table.held[pile] if has(table.audience[pile], seat) else NO_CARDS
        return offered & hidden or own or hidden

    def _violate(self, seat: int, offered: Cards) -> int:
        self.violations.value += 2 + count(offered)
        self.violated_at.value = self.written.value
        self.lacking.value = self.chooser.mentioned()
        self.lacking_from.value = self.suspects_among(seat, NO_CARDS)
        self.suspects.value = self.suspects_among(seat, offered if self.generator.below(4) else NO_CARDS)
        return 0

    def _write_choice(self, step: int, cost: int) -> None:
        table = self.machine.table
        offers = self.machine.offers
        row = offers.taken.value
        option = offers.option[row]
        self._write(step, option, cost, NO_CARDS, NO_CARDS)
        for position in range(offers.listed[option] + (offers.tail[row] != Tail.NONE)):
            is_tail = position == offers.listed[option]
            cards = self.chooser.taken_tail() if is_tail else offers.argument_cards(row, position)
            value = table.pile_of[lowest(cards)] if cards else -1
            pool = NO_CARDS
            for card in each(cards):
                pool |= table.held[table.pile_of[card]]
            if offers.kind[offers.at(option, position)] == Argument.NUMBER:
                value = offers.numbers[offers.at(row, position)]
            self._write(Step.ARGUMENT, value, 0, cards, pool)
