"""The last choices that a seat heard of, and all the tokens that each seat has used in this deal. It is kernel code.

To onlookers, a card chosen from a hand is hidden until it is played. So a choice is also given the first cards that are
then seen to come out of hiding, as many as it hid.
"""

from ...compiler.kernel.machine import Machine
from ...compiler.kernel.memory import constant
from ...compiler.kernel.primitives import NO_CARDS, Cards, each, fill, has, lowest, singleton
from ...language.checking.types import PLAYER, TEAM
from ..actions.tokens import NO_TOKEN, Actions
from ..plain import spelled
from .choices import MOST_RECENT, Choices
from .encodings import scaled
from .tensors import Tensor

_BITS = 63
_NOT_YET = -1
_WIDEST_OF_MANY_ROWS = 40  # the time to step a batch grows with the size of the tensor
_CARDS_UNIT, _NUMBER_UNIT = 4, 64


def _as_seen_from(seat: int, machine: Machine, actions: Actions) -> list[int]:
    """Each token, with players and teams counted from this seat's."""
    tokens, seating = list(range(len(actions.names))), machine.table.seating
    for kind, owners in (PLAYER, seating.seats), (TEAM, seating.teams):
        own = [actions.by_name[name] for owner in range(owners) if (name := spelled(kind, owner)) in actions.by_name]
        for owner, token in enumerate(own if len(own) == owners else ()):
            tokens[token] = own[(owner - seat) % owners]
    return tokens


class RememberedChoices(Choices):
    def __init__(self, machine: Machine, actions: Actions, tensor: Tensor) -> None:
        self.table, self.seats, self.tensor, state = machine.table, machine.table.seats, tensor, machine.state
        self.size, self.words = len(actions.names), -(-len(actions.names) // _BITS)
        self.row_width = self.seats + self.size + 2
        is_roomy = self.row_width <= _WIDEST_OF_MANY_ROWS or self.seats > MOST_RECENT // 2
        super().__init__(machine, actions, self.seats, MOST_RECENT if is_roomy else MOST_RECENT // 2)
        columns = [token for seat in range(self.seats) for token in _as_seen_from(seat, machine, actions)]
        self.has_owners, self.columns = columns != list(range(self.size)) * self.seats, constant("column", columns)
        self.used = state.array("used tokens", self.seats * self.seats * self.words)
        self.came_out = state.array("came out", self.seats * self.kept, wide=True)
        self.awaiting = state.register("awaiting")  # the seats whose last choice may yet be given cards
        self.awaited, self.source, self.target = (
            machine.scratch.array(name, self.seats) for name in ("awaited", "awaited from", "awaited at")
        )
        self.choices_at = tensor.part("choices", self.kept, self.row_width)
        self.used_at = tensor.part("chosen", self.seats, self.size)

    def column(self, seat: int, token: int) -> int:
        return self.columns[seat * self.size + token] if self.has_owners else token

    def hear_choice(self, seats: int, chooser: int, option: int) -> None:
        self.awaiting.value &= ~seats
        for seat in each(seats):
            self.hear(seat, chooser, option)
            entry = self.entry(seat, 0)
            self.came_out[entry] = NO_CARDS
            for index in range(1 + self.width):
                if self.token(entry, index) != NO_TOKEN:
                    self._use(seat, chooser, self.token(entry, index))
            for position in range(self.width):
                for card in each(self.cards[entry * self.width + position]):
                    self._use(seat, chooser, self.actions.of_card[card])
            if self.hidden[entry]:
                self.awaiting.value |= 1 << seat
                self.awaited[seat] = self.hidden[entry]
                self.source[seat] = _NOT_YET

    def _use(self, seat: int, chooser: int, token: int) -> None:
        word = token // _BITS if self.words > 1 else 0
        self.used[(seat * self.seats + chooser) * self.words + word] |= 1 << token - word * _BITS

    def move(self, seats: int, source: int, target: int, cards: Cards) -> None:
        """Only the first entry of the history counts, which may be made of several events."""
        for seat in each(seats & self.awaiting.value):
            if self.source[seat] == _NOT_YET:
                self.source[seat] = source
                self.target[seat] = target
            elif self.source[seat] != source or source == target:
                self.awaiting.value &= ~(1 << seat)
                continue
            if self.target[seat] == target and not has(self.table.first_audience[source], seat):
                self._come_out(seat, cards)

    def reveal(self, seats: int, cards: Cards) -> None:
        for seat in each(seats & self.awaiting.value):
            self._come_out(seat, cards)
        self.awaiting.value &= ~seats

    def end_runs(self, seats: int) -> None:
        for seat in each(seats & self.awaiting.value):
            if self.source[seat] != _NOT_YET:
                self.awaiting.value &= ~(1 << seat)

    def _come_out(self, seat: int, cards: Cards) -> None:
        entry = self.entry(seat, 0)
        for card in each(cards):
            copies = self.table.copies[card] & ~self.came_out[entry]
            if self.awaited[seat] and copies:
                self.awaited[seat] -= 1
                self.came_out[entry] |= singleton(lowest(copies))
                self._use(seat, self.seat[entry], self.actions.of_card[card])

    def pause(self) -> None:
        self.awaiting.value = 0

    def gather(self) -> None:
        self.awaiting.value = 0
        fill(self.used, 0)

    def write(self, seat: int) -> None:
        for age in range(self.known(seat)):
            self._write_choice(seat, self.entry(seat, age), self.choices_at + age * self.row_width)
        for row in range(self.seats):
            for word in range(self.words):
                for bit in each(self.used[(seat * self.seats + (seat + row) % self.seats) * self.words + word]):
                    self.tensor.put(self.used_at + row * self.size + self.column(seat, word * _BITS + bit), 1)

    def _write_choice(self, seat: int, entry: int, at: int) -> None:
        """The chooser, the tokens, how many cards were hidden, and the number."""
        self.tensor.put(at + (self.seat[entry] + self.seats - seat) % self.seats, 1)
        cards = self.came_out[entry]
        for position in range(self.width):
            cards |= self.cards[entry * self.width + position]
        for index in range(1 + self.width):
            if self.token(entry, index) != NO_TOKEN:
                self.tensor.put(at + self.seats + self.column(seat, self.token(entry, index)), 1)
        for card in each(cards):
            self.tensor.put(at + self.seats + self.actions.of_card[card], 1)
        self.tensor.put(at + self.row_width - 2, scaled(self.hidden[entry], _CARDS_UNIT))
        if self.actions.takes_numbers:
            self.tensor.put(at + self.row_width - 1, scaled(self.number[entry], _NUMBER_UNIT))
