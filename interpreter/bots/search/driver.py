"""Fills a pool with worlds from the sampler, and plays on from each in turn. It is kernel code.

Moves that were made unseen just before the viewer's are searched too. Taken for random ones, they would leave the
seat that happens to choose last in a sealed bid with a worse idea of its rivals than the first has.
"""

from collections.abc import Callable, Sequence

from ...compiler.kernel.codes import KEYS, Argument, EventKind
from ...compiler.kernel.machine import Machine
from ...compiler.kernel.primitives import Cards, attempt, halt, has, restore, save
from ...engine.sampling.checkpoints import SNAPSHOTS
from ...engine.sampling.replay import NEVER
from ...engine.sampling.worlds import Sampler
from ...language.limits import SEARCH_HORIZON
from .digests import Digests
from .ranges import take_any
from .rewards import TRIAL_PLAYOUTS, Rewards
from .tree import Tree

POOL_SIZE = 256


class Search(Sampler):
    purpose = "its bots"
    snapshots = SNAPSHOTS + 2 * POOL_SIZE  # for each world: at the viewer's ask, and before the unseen moves

    def __init__(self, machine: Machine) -> None:
        super().__init__(machine)
        state, register = machine.state, machine.scratch.register
        self.digests, self.rewards = Digests(machine), Rewards(machine)
        self.tree = Tree(machine, self.digests, self.generator)
        self.plays_in_deals = machine.game.score is not None  # so the score can judge a playout that stops at a deal
        self.pooled = register("pooled")
        self.root_move = machine.scratch.array("root move", POOL_SIZE)
        self.starts_earlier = machine.scratch.array("starts earlier", POOL_SIZE)
        self.unseen_moves, self.choices_told = state.register("unseen moves"), state.register("choices told")
        self.is_searching, self.listeners = register("is searching"), register("listeners")
        self.root, self.meets_the_root = register("root"), register("meets the root")
        self.is_dealt_anew = register("is dealt anew")
        self.in_first_round, self.have_chosen = register("in first round"), register("have chosen")

    def entries(self) -> Sequence[Callable[..., object]]:
        return (
            *super().entries(),
            self.add_to_pool,
            self.start_search,
            self.run_iterations,
            self.begin_subset,
            self.begin_range,
        )

    def add_to_pool(self, first: int, worlds: int, work: int) -> None:
        """From the world that was just mended, with this much mixing for each."""
        m = self.machine
        due = self.world.work.value
        for index in range(first, first + worlds):
            due += work
            if due > self.world.work.value:
                self.mixer.mix(work, due - self.world.work.value)
            self.checkpoints.go_back(NEVER, NEVER)
            self.root_move[index] = m.moves.value
            unseen = min(self.unseen_moves.value, m.table.seats)
            self.digests.start_from_secrets(self.matcher.viewer.value)
            save(SNAPSHOTS + 2 * index)
            self.starts_earlier[index] = 0
            if unseen:
                self.run(1, m.moves.value - unseen)
                self.starts_earlier[index] = self.paused.value
                self.digests.start_from_secrets(self.matcher.viewer.value)
                self.digests.heard[self.matcher.viewer.value] = 1
                save(SNAPSHOTS + 2 * index + 1)
        self.pooled.value = first + worlds

    def start_search(self, key: int, tree_size: int) -> None:
        self.generator.seed(key)
        self.tree.clear(tree_size)
        for playout in range(TRIAL_PLAYOUTS):
            self._play_on(self.generator.below(self.pooled.value), 0, 0)
            self.rewards.note_trial(playout)
        self.rewards.weigh_trials()

    def run_iterations(self, iterations: int) -> None:
        """Then it stops at the root of the first world, so that Python can read the actions there."""
        for _ in range(iterations):
            world = self.generator.below(self.pooled.value)
            self._learn_from_a_playout(world, self.starts_earlier[world])
            if not self.meets_the_root.value:
                self._learn_from_a_playout(world, 0)
        self.tree.stops_at_a_node.value = 1
        self._play_on(0, 0, 1)
        self.tree.stops_at_a_node.value = 0

    def begin_subset(self, row: int, cards: Cards) -> None:
        """From now on, the root is the choice of the next card for this offer of the first world."""
        self.tree.begun_offer.value = self.digests.of_offer(row)
        self.tree.begun_cards.value = cards

    def begin_range(self, row: int, least: int, most: int) -> None:
        """The same, for the choice of a part of these numbers."""
        self.tree.begun_offer.value = self.digests.of_offer(row)
        self.tree.begun_least.value = least
        self.tree.begun_most.value = most

    def _learn_from_a_playout(self, world: int, is_earlier: int) -> None:
        tree = self.tree
        self._play_on(world, is_earlier, 1)
        for depth in range(tree.depth.value):
            tree.add_reward(tree.path_edge[depth], self.rewards.of(tree.path_seat[depth], self.root.value))

    def _play_on(self, world: int, is_earlier: int, in_tree: int) -> None:
        m = self.machine
        restore(SNAPSHOTS + 2 * world + is_earlier)
        m.steps.value = 0
        m.table.chance_key.value = self.generator.below(KEYS)
        self.matcher.begin()
        self.matcher.end.value = self.history_end.value
        self.root.value = self.root_move[world]
        self.meets_the_root.value = not is_earlier
        self.is_dealt_anew.value = 0
        self.tree.depth.value = 0
        self.tree.is_inside.value = in_tree
        self.in_first_round.value = in_tree
        self.have_chosen.value = 0
        self.listeners.value = m.table.every_seat * in_tree
        self.is_searching.value = 1
        attempt(m.play)
        self.is_searching.value = 0

    # What the rules ask of their driver. Outside a playout, the sampler answers.

    def is_listening(self) -> int:
        return self.listeners.value or not self.is_searching.value

    def event(self, kind: int, audience: int, a: int, b: int, c: int, cards: Cards) -> None:
        if not self.is_searching.value:
            self._event_of_a_replay(kind, audience, a, b, c, cards)
        elif kind == EventKind.GATHERED:
            self.is_dealt_anew.value = 1
        elif audience & self.listeners.value:
            self._event_in_the_tree(kind, audience, a, b, c, cards)

    def _event_in_the_tree(self, kind: int, audience: int, a: int, b: int, c: int, cards: Cards) -> None:
        self.digests.hear(audience & self.listeners.value, kind, a, b, c, cards)
        is_before_the_root = self.machine.moves.value <= self.root.value and not self.matcher.failed.value
        if is_before_the_root and has(audience, self.matcher.viewer.value):
            self.matcher.hear(kind, a, b, c, cards)

    def _event_of_a_replay(self, kind: int, audience: int, a: int, b: int, c: int, cards: Cards) -> None:
        """Moves count as unseen only while the viewer is told next to nothing."""
        if self.unseen_moves.value and has(audience, self.matcher.viewer.value):
            self.choices_told.value += kind == EventKind.CHOSE
            is_open = kind == EventKind.CHOSE and b >= 0 and not self._takes_cards(b)
            tells_little = kind == EventKind.MOVED or (kind >= EventKind.VALUE and kind <= EventKind.SAID)
            if cards or is_open or not tells_little or self.choices_told.value > 1:
                self.unseen_moves.value = 0
        Sampler.event(self, kind, audience, a, b, c, cards)

    def _takes_cards(self, option: int) -> int:
        offers = self.machine.offers
        for position in range(offers.width):
            if offers.kind[offers.at(option, position)] > Argument.NUMBER:
                return 1
        return 0

    def draw_number(self, limit: int, drawn: int) -> int:
        return drawn if self.is_searching.value else Sampler.draw_number(self, limit, drawn)

    def draw_card(self, pool: Cards, drawn: int) -> int:
        return drawn if self.is_searching.value else Sampler.draw_card(self, pool, drawn)

    def before_offers(self, seat: int) -> None:
        if not self.is_searching.value:
            Sampler.before_offers(self, seat)

    def choose(self, seat: int, ask: int, has_subsets: bool) -> None:
        m = self.machine
        if not self.is_searching.value:
            self.choose_as_traced(seat, ask)
            self.unseen_moves.value = 0 if seat == self.matcher.viewer.value else self.unseen_moves.value + 1
            self.choices_told.value = 0
        elif m.moves.value - self.root.value >= SEARCH_HORIZON or (self.plays_in_deals and self.is_dealt_anew.value):
            halt()
        elif self.listeners.value:
            self._choose_with_the_tree(seat, m.offers.is_sealed[ask])
        else:
            take_any(m.offers, self.generator, has_subsets)

    def _choose_with_the_tree(self, seat: int, is_sealed: int) -> None:
        """Up to the viewer, and to the end of a sealed round, a seat chooses in the tree even if another left it."""
        m = self.machine
        tree = self.tree
        if m.moves.value <= self.root.value and not self.meets_the_root.value:
            self._look_for_the_root(seat)
        is_root = m.moves.value == self.root.value and self.meets_the_root.value
        belongs = self.in_first_round.value and (
            m.moves.value <= self.root.value or (is_sealed and not has(self.have_chosen.value, seat))
        )
        was_inside = tree.is_inside.value
        tree.is_inside.value = was_inside or (belongs and tree.depth.value < SEARCH_HORIZON)
        if tree.is_inside.value and (m.offers.total.value > 1 or is_root):
            tree.choose(seat, is_root)
        else:
            take_any(m.offers, self.generator, True)
        tree.is_inside.value = tree.is_inside.value and was_inside
        self.have_chosen.value |= 1 << seat
        self.in_first_round.value = belongs and (is_sealed or m.moves.value < self.root.value)
        self.listeners.value = m.table.every_seat if tree.is_inside.value or self.in_first_round.value else 0

    def _look_for_the_root(self, seat: int) -> None:
        """The unseen moves have been made anew, so the viewer may have seen something else."""
        if not self.matcher.failed.value:
            self.matcher.close_run()
        if self.machine.moves.value == self.root.value and self.reaches_the_goal(seat):
            self.meets_the_root.value = 1
            self.digests.heard[seat] = 0
