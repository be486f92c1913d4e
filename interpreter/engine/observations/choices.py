"""The last choices that each viewer has been told of. It is kernel code."""

import re
from typing import NamedTuple

from ...compiler.kernel.codes import Argument
from ...compiler.kernel.machine import Machine
from ...compiler.kernel.memory import constant
from ...compiler.kernel.primitives import NO_CARDS, Cards, count, each
from ...language import limits
from ..actions.tokens import NO_TOKEN, SMALL_NUMBERS, Actions

MOST_RECENT = 8
VALUES = limits.ARGUMENTS  # that are kept of one choice or saying


class ToldValues:
    """What each viewer has been told for the choice or saying that comes next."""

    def __init__(self, machine: Machine, viewers: int) -> None:
        self.numbers = machine.scratch.array("told numbers", viewers * VALUES)  # for cards, their count
        self.cards = machine.scratch.array("told cards", viewers * VALUES, wide=True)
        self.width = machine.offers.width

    def hear(self, viewers: int, part: int, number: int, cards: Cards) -> None:
        for viewer in each(viewers if part < VALUES else 0):
            self.numbers[viewer * VALUES + part] = number
            self.cards[viewer * VALUES + part] = cards

    def forget(self, viewers: int) -> None:
        """A card that is `nothing` is not told, and must not be mistaken for an earlier value."""
        for viewer in each(viewers):
            for part in range(self.width):
                self.numbers[viewer * VALUES + part] = 0
                self.cards[viewer * VALUES + part] = NO_CARDS


class _Named(NamedTuple):
    number: int
    token: int


class Choices:
    def __init__(self, machine: Machine, actions: Actions, viewers: int, kept: int = MOST_RECENT) -> None:
        """`kept` is a power of two."""
        self.kept = kept
        self.offers, self.actions, self.told, state = (
            machine.offers,
            actions,
            ToldValues(machine, viewers),
            machine.state,
        )
        entries, self.width = viewers * self.kept, machine.offers.width
        self.arity = constant("arity", (len(option.types) for option in self.offers.options))
        self.heard = state.array("choices heard", viewers)
        self.seat = state.array("chooser", entries, low=0, high=machine.table.seats)
        # The token of the option, then one for each argument that has one.
        self.tokens = state.array("chosen tokens", entries * (1 + self.width), low=NO_TOKEN, high=len(actions.names))
        self.cards = state.array("chosen cards", entries * self.width, wide=True)
        self.hidden = state.array("hidden cards", entries, low=0, high=self.width * machine.table.cards)
        self.number = state.array("chosen number", entries * actions.takes_numbers)  # the last among the arguments
        self.no_card = actions.by_name.get("none", NO_TOKEN)  # as a history tells it
        numbers = (name for name in actions.names if re.fullmatch("-?[1-9][0-9]{0,9}", name))
        self.large = tuple(_Named(int(n), actions.by_name[n]) for n in numbers if int(n) not in range(SMALL_NUMBERS))

    def known(self, viewer: int) -> int:
        return min(self.heard[viewer], self.kept)

    def entry(self, viewer: int, age: int) -> int:
        return viewer * self.kept + (self.heard[viewer] - 1 - age & self.kept - 1)

    def token(self, entry: int, index: int) -> int:
        return self.tokens[entry * (1 + self.width) + index]

    def hear(self, viewer: int, seat: int, option: int) -> None:
        """The option of a secret choice is -1."""
        self.heard[viewer] += 1
        entry = self.entry(viewer, 0)
        self.seat[entry] = seat
        self.hidden[entry] = 0
        if self.actions.takes_numbers:
            self.number[entry] = 0
        self.tokens[entry * (1 + self.width)] = self.actions.of_option[option] if option >= 0 else NO_TOKEN
        for position in range(self.width):
            token = NO_TOKEN
            self.cards[entry * self.width + position] = NO_CARDS
            if option >= 0 and position < self.arity[option]:
                token = self._hear_argument(entry, option, position, viewer * VALUES + position)
            self.tokens[entry * (1 + self.width) + 1 + position] = token

    def _hear_argument(self, entry: int, option: int, position: int, told: int) -> int:
        argument = self.offers.at(option, position)
        number = self.told.numbers[told]
        if self.offers.kind[argument] != Argument.NUMBER:
            self.cards[entry * self.width + position] = self.told.cards[told]
            self.hidden[entry] += number - count(self.told.cards[told])
            return self.no_card if self.offers.kind[argument] == Argument.CARD and not number else NO_TOKEN
        if not (self.actions.takes_numbers and self.actions.is_a_number[argument]):
            return self.actions.of_value(argument, number)
        self.number[entry] = number
        for named in self.large:
            if number == named.number:
                return named.token
        return self.actions.of_small_number[number] if number >= 0 and number < SMALL_NUMBERS else NO_TOKEN
