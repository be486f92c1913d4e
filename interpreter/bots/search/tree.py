"""The search tree, and the choice of an action in it. It is kernel code.

A node is what the seat to move has seen, so every seat in the tree acts only on its own knowledge. An edge is a
node with one action, and lives in a hash table. A subset is chosen card by card, and a number by narrowing its range.
"""

from ...compiler.kernel.codes import KEYS, Tail
from ...compiler.kernel.machine import Machine
from ...compiler.kernel.primitives import (
    NO_CARDS,
    Cards,
    count,
    each,
    halt,
    has,
    hash_combine,
    highest,
    isqrt,
    singleton,
)
from ...compiler.kernel.subsets import distinct
from ...engine.sampling.trace import Generator
from ...language.limits import SEARCH_HORIZON
from .digests import Digests
from .ranges import FIRST_PART, PARTS, start_of

TREE_SIZE = 2**18
REWARD = 2**16  # rewards lie within about one of it from 0
DONE = -2  # the action that ends a subset
_FINE = 2**20
_EXPLORATION = REWARD * REWARD * 35 // 100  # the square of UCB's constant, times ln 2


class Actions:
    """Those of one node. Only tried ones are listed, so any number fits. Slot 0 has one of the others, at random."""

    def __init__(self, machine: Machine) -> None:
        scratch = machine.scratch
        self.tried, self.untried = scratch.register("tried"), scratch.register("untried")
        self.row, self.card = scratch.array("action row", TREE_SIZE), scratch.array("action card", TREE_SIZE)
        self.edge, self.untried_key = scratch.array("action edge", TREE_SIZE), scratch.register("untried key")


class Tree:
    def __init__(self, machine: Machine, digests: Digests, generator: Generator) -> None:
        self.table, self.offers, self.digests, self.generator = machine.table, machine.offers, digests, generator
        register, array = machine.scratch.register, machine.scratch.array
        self.size, self.edges = register("tree size"), register("edges")
        self.key, self.visits, self.total = (array(f"edge {name}", TREE_SIZE) for name in ("key", "visits", "total"))
        # Kept up with each visit, since an edge is compared far more often than that. Doubt is 1 / sqrt(visits).
        self.mean, self.doubt = array("edge mean", TREE_SIZE), array("edge doubt", TREE_SIZE)
        self.actions = Actions(machine)
        self.is_inside, self.stops_at_a_node = register("is inside"), register("stops at a node")
        self.depth, self.path_edge = register("depth"), array("path edge", SEARCH_HORIZON)
        self.path_seat = array("path seat", SEARCH_HORIZON)
        # A subset at the root that is already partly chosen: the digest of its offer or -1, and the cards so far.
        self.begun_offer, self.begun_cards = register("begun offer"), register("begun cards", wide=True)
        self.begun_least, self.begun_most = (
            register("begun least"),
            register("begun most"),
        )  # or what is left of a range

    def clear(self, size: int) -> None:
        self.size.value = size
        self.edges.value = 0
        self.begun_offer.value = -1
        for edge in range(size):
            self.visits[edge] = 0
            self.total[edge] = 0

    def add_reward(self, edge: int, reward: int) -> None:
        self.visits[edge] += 1
        self.total[edge] += reward
        self.mean[edge] = self.total[edge] // self.visits[edge]
        self.doubt[edge] = isqrt(_FINE * _FINE // self.visits[edge])

    def choose(self, seat: int, is_root: int) -> None:
        offers = self.offers
        row = -1
        chosen = NO_CARDS
        if is_root and self.begun_offer.value >= 0:
            for each_row in range(offers.rows.value):
                if self.digests.of_offer(each_row) == self.begun_offer.value:
                    row = each_row
                    chosen = self._cards_like(self.begun_cards.value, offers.pool[row])
        is_begun = row >= 0
        if not is_begun:
            self._list_offers(seat)
            action = self._descend(seat, is_root)
            row = self.actions.row[action]
            offers.taken_card.value = self.actions.card[action]
        offers.taken.value = row
        if offers.is_a_range(row):
            least = self.begun_least.value if is_begun else offers.least[row]
            self._choose_a_number(seat, row, least, self.begun_most.value if is_begun else offers.most[row], is_root)
        while offers.tail[row] == Tail.SUBSET:
            self._list_next_cards(seat, row, chosen)
            card = self.actions.card[self._descend(seat, is_root)]
            if card == DONE:
                break
            chosen |= singleton(card)
        offers.taken_subset.value = chosen

    def _choose_a_number(self, seat: int, row: int, least: int, most: int, is_root: int) -> None:
        node = hash_combine(self.digests.heard[seat] + seat, self.digests.of_offer(row))
        while least < most:
            self.actions.tried.value = 0
            self.actions.untried.value = 0
            for part in range(PARTS):
                if start_of(part, least, most) < start_of(part + 1, least, most):
                    self._add_action(row, FIRST_PART - part, hash_combine(hash_combine(node, least), most))
            chosen = FIRST_PART - self.actions.card[self._descend(seat, is_root)]
            end = start_of(chosen + 1, least, most)
            least = start_of(chosen, least, most)
            most = end - 1
        self.offers.set_number(row, least)

    def _cards_like(self, wanted: Cards, pool: Cards) -> Cards:
        """The same cards may be other copies in this world."""
        cards = NO_CARDS
        for card in each(wanted):
            if pool & self.table.copies[card] & ~cards:
                cards |= singleton(self._most_like(card, pool & self.table.copies[card] & ~cards))
        return cards

    def _most_like(self, card: int, copies: Cards) -> int:
        state = self.table.card_state
        return card if state.exists and has(copies, card) else state.first(copies)

    def _list_offers(self, seat: int) -> None:
        self.actions.tried.value = 0
        self.actions.untried.value = 0
        for row in range(self.offers.rows.value):
            node = hash_combine(self.digests.heard[seat] + seat, self.digests.of_offer(row))
            if self.offers.tail[row] == Tail.CARD:
                for card in each(self.offers.pool[row]):
                    self._add_action(row, card, node)
            else:
                self._add_action(row, -1, node)

    def _list_next_cards(self, seat: int, row: int, chosen: Cards) -> None:
        digests = self.digests
        self.actions.tried.value = 0
        self.actions.untried.value = 0
        node = hash_combine(
            hash_combine(digests.heard[seat] + seat, digests.of_offer(row)), digests.of_cards(chosen) + 1
        )
        if count(chosen) >= self.offers.least[row]:
            self._add_action(row, DONE, node)
        if count(chosen) < self.offers.most[row]:
            rest = self.offers.pool[row] & ~chosen
            for card in each(distinct(self.table, rest) if self.table.has_copies else rest):
                self._add_action(row, card, node)

    def _add_action(self, row: int, card: int, node: int) -> None:
        actions = self.actions
        key = hash_combine(node, card if card < 0 else self.digests.name[card] + self.digests.of_place(card))
        edge = key & self.size.value - 1
        while self.visits[edge] and self.key[edge] != key:
            edge = edge + 1 & self.size.value - 1
        slot = actions.tried.value + 1
        if self.visits[edge] and slot < TREE_SIZE:
            actions.tried.value = slot
        else:
            slot = 0
            actions.untried.value += 1
            if actions.untried.value > 1 and (actions.card[0] == DONE or self.generator.below(actions.untried.value)):
                return  # a subset is judged as it stands before it grows
            actions.untried_key.value = key
        actions.row[slot] = row
        actions.card[slot] = card
        actions.edge[slot] = edge

    def _descend(self, seat: int, is_root: int) -> int:
        actions = self.actions
        if self.stops_at_a_node.value:
            if self.table.card_state.orders_copies:
                self.table.card_state.refresh_looks(self.offers.cards())  # Python names the moves by them
            halt()
        if actions.tried.value + actions.untried.value == 1 or not self.is_inside.value:
            if actions.untried.value and actions.card[0] == DONE:
                return 0
            pick = self.generator.below(actions.tried.value + actions.untried.value)
            return pick + 1 if pick < actions.tried.value else 0
        action = 0 if actions.untried.value else self._best_action()
        edge = actions.edge[action]
        self.is_inside.value = action and self.depth.value < SEARCH_HORIZON - 1
        if not self.visits[edge]:
            if 4 * self.edges.value >= (3 if is_root else 2) * self.size.value:  # room is kept for the root
                return action
            self.edges.value += 1
            self.key[edge] = actions.untried_key.value
        self.path_edge[self.depth.value] = edge
        self.path_seat[self.depth.value] = seat
        self.depth.value += 1
        return action

    def _best_action(self) -> int:
        """By UCB1."""
        actions = self.actions
        visits = 0
        for action in range(1, actions.tried.value + 1):
            visits += self.visits[actions.edge[action]]
        boldness = isqrt(_EXPLORATION * highest(visits))
        best = 1
        best_bound = -KEYS
        for action in range(1, actions.tried.value + 1):
            edge = actions.edge[action]
            bound = self.mean[edge] + boldness * self.doubt[edge] // _FINE
            if bound > best_bound:
                best = action
                best_bound = bound
        return best
