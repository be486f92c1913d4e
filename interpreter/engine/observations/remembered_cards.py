"""Where each seat last knew each card to be, and whether it is surely still there. It is kernel code.

A seat lays out a deck of its own, and moves those cards as it sees real ones move. It picks among copies by name and
place alone. A card that moves unseen stays where it was laid, and is no longer sure.
"""

from ...compiler.kernel.machine import Machine
from ...compiler.kernel.memory import constant
from ...compiler.kernel.primitives import NO_CARDS, Cards, count, each, fill, lowest, singleton

_IN_THE_OPEN, _SEVERAL = 0, -1


class RememberedCards:
    """A place is a pile that some seat cannot see, or a whole zone on cards. All other piles are one place."""

    def __init__(self, machine: Machine) -> None:
        table, state, register = machine.table, machine.state, machine.scratch.array
        self.table = table
        keys = [
            table.first_pile[zone] if zone.per == "card" else pile if ~audience & table.every_seat else None
            for pile, ((zone, _, _), audience) in enumerate(
                zip(table.pile_names, table.first_audience.values, strict=True)
            )
        ]
        places = {key: place for place, key in enumerate(dict.fromkeys([None, *keys]))}
        self.places, self.place = len(places), constant("place", map(places.__getitem__, keys))
        self.owner = constant("place owner", (-1 if key is None else table.first_owner.values[key] for key in places))
        owners = self.owner.values
        self.by_owner = constant("places by owner", sorted(range(self.places), key=owners.__getitem__))
        self.first_owned = constant("first owned", (sum(o < end for o in owners) for end in range(-1, table.seats + 1)))
        self.laid = state.array("laid", table.seats * self.places, wide=True)
        self.sure = state.array("sure", table.seats, wide=True)
        # Unseen cards are dealt with at the end of a run of moves from one pile, since a history tells it as a whole.
        self.in_a_run = state.register("in a run")
        self.source, self.target = register("run source", table.seats), register("run target", table.seats)
        self.unseen = register("unseen in the run", table.seats)

    def laid_in(self, seat: int, pile: int) -> Cards:
        return self.laid[seat * self.places + self.place[pile]]

    def unsure_with(self, seat: int, owner: int) -> Cards:
        """Those that were last known to lie in this seat's piles, or with -1 in any others."""
        cards = NO_CARDS
        for index in range(self.first_owned[owner + 1], self.first_owned[owner + 2]):
            cards |= self.laid[seat * self.places + self.by_owner[index]]
        return cards & ~self.sure[seat]

    def start(self) -> None:
        table = self.table
        fill(self.sure, table.all_cards)
        for seat in range(table.seats):
            self.laid[seat * self.places + self.place[table.deck]] = table.held[table.deck]
            for index in range(table.place_pile.size if table.has_places else 0):
                pile = table.place_pile[index]
                self.laid[seat * self.places + self.place[pile]] |= table.held[pile]

    def gather(self, target: int) -> None:
        """The reserve keeps its cards, and takes the tokens back."""
        table = self.table
        self.in_a_run.value = 0
        for seat in range(table.seats):
            kept = self.laid_in(seat, table.reserve) | table.tokens if table.reserve >= 0 else NO_CARDS
            sure = self.sure[seat] & kept | table.tokens
            is_settled = table.reserve < 0 or (sure == kept and count(kept) == count(table.held[table.reserve]))
            for place in range(self.places):
                self.laid[seat * self.places + place] = NO_CARDS
            self.laid[seat * self.places + self.place[target]] = table.all_cards & ~kept
            if table.reserve >= 0:
                self.laid[seat * self.places + self.place[table.reserve]] |= kept
            self.sure[seat] = table.all_cards if is_settled else sure

    def move(self, seats: int, source: int, target: int, moved: int, seen: Cards) -> None:
        if not self.place[source] and not self.place[target]:
            self.end_runs(seats)
            return
        for seat in each(seats):
            if self.in_a_run.value & 1 << seat and (self.source[seat] != source or source == target):
                self._end_run(seat)
            for card in each(seen):
                self._lay(seat, card, self.place[source], self.place[target], NO_CARDS)
            if moved > count(seen) and source != target:
                self._add_to_the_run(seat, source, target, moved - count(seen))

    def reveal(self, seats: int, pile: int, cards: Cards) -> None:
        for seat in each(seats if self.place[pile] else 0):
            found = NO_CARDS
            for card in each(cards):
                found |= self._lay(seat, card, self.place[pile], self.place[pile], found)

    def _lay(self, seat: int, card: int, source: int, target: int, spared: Cards) -> Cards:
        """Takes a copy that fits a card seen at `source`, lays it at `target`, and gives it."""
        first = seat * self.places
        copies = self.table.copies[card] & ~spared if self.table.has_copies else singleton(card)
        fitting = copies & self.laid[first + source]
        if fitting & self.sure[seat]:
            fitting &= self.sure[seat]
        elif not fitting:
            source = self._likeliest(first, copies & ~self.sure[seat], source)
            fitting = copies & ~self.sure[seat] & self.laid[first + source]
        copy = singleton(lowest(fitting)) if fitting else NO_CARDS
        self.laid[first + source] &= ~copy
        self.laid[first + target] |= copy
        self.sure[seat] |= copy
        return copy

    def _likeliest(self, first: int, copies: Cards, seen_at: int) -> int:
        """The place that one of these may have left unseen. Cards tend to stay with their owner."""
        found = _IN_THE_OPEN
        for place in range(1, self.places):
            if self.laid[first + place] & copies:
                if not self.table.has_copies or self.owner[place] == self.owner[seen_at]:
                    return place
                found = found or place
        return found

    def _add_to_the_run(self, seat: int, source: int, target: int, unseen: int) -> None:
        if self.in_a_run.value & 1 << seat:
            self.unseen[seat] += unseen
            self.target[seat] = target if self.target[seat] == target else _SEVERAL
        else:
            self.in_a_run.value |= 1 << seat
            self.source[seat] = source
            self.target[seat] = target
            self.unseen[seat] = unseen

    def end_runs(self, seats: int) -> None:
        for seat in each(seats & self.in_a_run.value):
            self._end_run(seat)

    def _end_run(self, seat: int) -> None:
        table = self.table
        self.in_a_run.value &= ~(1 << seat)
        source = self.source[seat]
        sure = self.laid_in(seat, source) & self.sure[seat]
        if self.target[seat] != _SEVERAL and not table.held[source] and table.card_state.host[source] < 0:
            self.laid[seat * self.places + self.place[source]] &= ~sure
            self.laid[seat * self.places + self.place[self.target[seat]]] |= sure
            return
        while table.has_copies and sure:
            copies = sure & table.copies[lowest(sure)]
            sure &= ~copies
            for _ in range(min(self.unseen[seat], count(copies))):
                self.sure[seat] &= ~singleton(lowest(copies & self.sure[seat]))
        self.sure[seat] &= ~sure
