"""Steps one game by the adapters' actions, and writes its tensors. It is kernel code."""

from collections.abc import Callable, Sequence

from ..compiler.kernel.codes import Argument, Status, Tail
from ..compiler.kernel.machine import Machine
from ..compiler.kernel.primitives import Cards, count, restore, save, singleton
from .actions.drafts import Draft
from .actions.tokens import Actions
from .observations.observer import Observer
from .observations.plain import PlainObserver
from .observations.relative import RelativeObserver
from .stepping_driver import Stepping


class Acting(Stepping):
    """The host keeps each draft, and hands its tokens back in `tokens`."""

    purpose = "the adapters"
    snapshots = 1

    def __init__(self, machine: Machine) -> None:
        super().__init__(machine)
        self.tokens, self.legal = machine.buffers.array("spelled"), machine.buffers.array("legal actions")
        self.shows_values = bool(machine.game.shown)

    def complete(self) -> None:
        self.draft = Draft(self.machine, Actions(self.machine), self.machine.scratch)
        self.observers: tuple[Observer, ...] = (PlainObserver(self.machine, self.draft),)

    def entries(self) -> Sequence[Callable[..., object]]:
        drafts = self.begin_draft, self.add_action, self.chosen_option, self.chosen_number, self.chosen_cards
        return *super().entries(), *drafts, self.spell_move, self.observe

    def start(self, seed: int) -> None:
        Stepping.start(self, seed)
        for observer in self.observers:
            observer.start()

    def run_turn(self) -> None:
        Stepping.run_turn(self)
        for observer in self.observers:
            observer.pause()

    def event(self, kind: int, audience: int, a: int, b: int, c: int, cards: Cards) -> None:
        Stepping.event(self, kind, audience, a, b, c, cards)
        for observer in self.observers:
            observer.event(kind, audience, a, b, c, cards)

    def lacks(self, pile: int, cards: Cards) -> None:
        for observer in self.observers:
            observer.lacks(pile, cards)

    def observe(self, which: int, viewer: int, length: int) -> None:
        self._recall(length)
        if self.shows_values:  # their terms may write to the block
            save(0)
        for observer in self.observers:
            if which == 0:
                observer.write(viewer, self.asked.value if self.machine.status.value == Status.PLAYING else -1, 0)
            which -= 1
        if self.shows_values:
            restore(0)

    # Drafts. Each list in a buffer starts with its length.

    def begin_draft(self) -> None:
        self.draft.begin(self.asked.value)
        self._report()

    def add_action(self, length: int, is_forced: int, action: int) -> None:
        self._recall(length)
        self.draft.is_forced.value = is_forced
        self.draft.resume(self.asked.value)
        self.draft.add(action)
        self._report()

    def _recall(self, length: int) -> None:
        self.draft.length.value = length
        for index in range(length):
            self.draft.tokens[index] = self.tokens[1 + index]

    def _report(self) -> None:
        draft = self.draft
        self.tokens[0] = draft.length.value
        for index in range(draft.length.value):
            self.tokens[1 + index] = draft.tokens[index]
        self.legal[0] = draft.branches.value
        for index in range(draft.branches.value):
            self.legal[1 + index] = draft.legal[index]

    def chosen_option(self) -> int:
        """These three tell the move that a draft has just completed."""
        return self.machine.offers.option[self.machine.offers.taken.value]

    def chosen_number(self, position: int) -> int:
        offers = self.machine.offers
        if not offers.width or position == offers.listed[self.chosen_option()]:
            return offers.taken_card.value
        return offers.numbers[offers.at(offers.taken.value, position)]

    def chosen_cards(self, position: int) -> Cards:
        offers = self.machine.offers
        if not offers.width or position == offers.listed[self.chosen_option()]:
            return offers.taken_subset.value
        return offers.sets[offers.at(offers.taken.value, position)]

    def spell_move(self, option: int, tail: int) -> None:
        """After `begin_draft`, and `set_argument` for all of a move. As the only offer, it is then filled in whole."""
        offers = self.machine.offers
        rows = offers.rows.value
        if offers.width and tail != Tail.NONE:
            last = offers.listed[option]
            is_a_group = offers.kind[offers.at(option, last)] == Argument.CARDS
            offers.pool[0] = offers.sets[last] if is_a_group else singleton(offers.numbers[last])
            offers.least[0] = count(offers.pool[0])
            offers.most[0] = offers.least[0]
        offers.option[0] = option
        offers.tail[0] = tail
        offers.moves[0] = 1
        offers.rows.value = 1
        self.draft.length.value = 0
        self.draft.fill_in()
        self._report()
        self.packed.unpack(0, rows)


class ActingWithMemory(Acting):
    """Its second tensor is the relative one."""

    hears_deductions = True

    def complete(self) -> None:
        super().complete()
        self.observers += (RelativeObserver(self.machine, self.draft),)
