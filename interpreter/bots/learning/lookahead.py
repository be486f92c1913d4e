"""Fills a pool with weighed worlds, and plays a move out in them, with the network in every seat. It is kernel code."""

from collections.abc import Callable, Sequence

from ...compiler.kernel.codes import KEYS, EventKind
from ...compiler.kernel.machine import Machine
from ...compiler.kernel.primitives import Cards, attempt, halt, hash_combine, random_below, restore, save
from ...engine.sampling.checkpoints import SNAPSHOTS
from ...engine.sampling.replay import NEVER
from ...engine.sampling.worlds import Sampler
from .likelihood import Likelihood
from .playing import Playing
from .returns import Returns

POOL_SIZE = 192
_LAMBDA = 0.9  # the share of a playout's value that is left to what follows each of the viewer's decisions
_MOST_DECISIONS = 60  # after which a playout stops at the viewer's next
_MOST_MOVES = 1_000  # for a viewer who is out of the game


class Lookahead(Playing):
    purpose = "its expert"
    snapshots = SNAPSHOTS + POOL_SIZE

    def __init__(self, machine: Machine) -> None:
        super().__init__(machine)
        register, self.returns = machine.scratch.register, Returns(machine)
        self.is_playing_out, self.root, self.key = register("is playing out"), register("root"), register("playout key")
        self.decisions, self.is_dealt_anew = register("decisions made"), register("is dealt anew")
        self.work, self.gained = register("playout work"), machine.scratch.reals("lead gained", 1)
        self.lead_unit, self.root_lead = machine.buffers.reals("lead unit"), machine.scratch.reals("root lead", 1)
        self.value, self.share_left = machine.scratch.reals("playout value", 1), machine.scratch.reals("share left", 1)

    def complete(self) -> None:
        super().complete()
        self.likelihood = Likelihood(self, self.network, POOL_SIZE)

    def entries(self) -> Sequence[Callable[..., object]]:
        return *super().entries(), self.add_to_pool, self.go_to_the_root, self.follow_the_path, self.play_out

    def add_to_pool(self, first: int, worlds: int, work: int) -> int:
        """From the world that was just mended, with this much mixing for each. Gives whether they can be weighed."""
        self.likelihood.is_doubtful.value = 0
        for index in range(first, first + worlds):
            self.mixer.mix(work, work)
            self.checkpoints.go_back(NEVER, NEVER)
            save(SNAPSHOTS + index)
            self.likelihood.weigh(index)
            if self.likelihood.is_doubtful.value:
                return 0
        return 1

    def go_to_the_root(self) -> None:
        """Stops at the viewer's offers."""
        self.path_length.value = 0
        self.play_out(0, 0)

    def follow_the_path(self) -> int:
        """Gives how many actions may come next, which the network has judged. With none, the move is taken."""
        if self._spell_the_path() > 1:
            self.network.judge_alone(self.asked.value)
            return self.spelling.branches.value
        self.name_the_copies()
        return 0

    def _spell_the_path(self) -> int:
        draft = self.spelling
        draft.begin(self.asked.value)
        for index in range(self.path_length.value):
            if draft.branches.value > 1 and draft.is_legal[self.path[index]]:
                draft.add(self.path[index])
        return draft.branches.value

    def play_out(self, world: int, key: int) -> int:
        """The path's move, with the same luck for the same key. It sets `value`, and gives the work that it took."""
        m = self.machine
        viewer = self.matcher.viewer.value
        restore(SNAPSHOTS + world)
        m.steps.value = 0
        m.fault[0] = 0
        m.table.chance_key.value = random_below(key, 1, KEYS)
        self.key.value = key
        self.root.value = m.moves.value
        self.root_lead[0] = self.returns.lead(viewer)
        self.gained[0] = 0
        self.value[0] = 0
        self.share_left[0] = 1
        self.decisions.value = 0
        self.is_dealt_anew.value = 0
        self.work.value = 100
        self.is_playing_out.value = 1
        attempt(m.play)
        self.is_playing_out.value = 0
        if self.share_left[0] > 0 and self.path_length.value:
            self._credit(1, self.returns.result(viewer))
        return self.work.value

    def _credit(self, share: float, still_to_come: float) -> None:
        if self.returns.counts_the_lead():
            self.gained[0] = self.returns.lead(self.matcher.viewer.value) - self.root_lead[0]
        worth = self.returns.worth(self.gained[0], self.lead_unit[0]) + still_to_come
        self.value[0] += share * self.share_left[0] * worth
        self.share_left[0] *= 1 - share

    # What the rules ask of their driver. Outside a playout, the sampler answers.

    def listeners(self) -> int:
        return self.machine.table.every_seat

    def event(self, kind: int, audience: int, a: int, b: int, c: int, cards: Cards) -> None:
        if not self.is_playing_out.value:
            Sampler.event(self, kind, audience, a, b, c, cards)
        elif kind == EventKind.GATHERED:  # the next deal is the same, however many cards this one drew
            self.is_dealt_anew.value += 1
            self.machine.table.draws.value = self.is_dealt_anew.value << 30
        self.network.observer.event(kind, audience, a, b, c, cards)

    def draw_number(self, limit: int, drawn: int) -> int:
        return drawn if self.is_playing_out.value else Sampler.draw_number(self, limit, drawn)

    def draw_card(self, pool: Cards, drawn: int) -> int:
        return drawn if self.is_playing_out.value else Sampler.draw_card(self, pool, drawn)

    def before_offers(self, seat: int) -> None:
        self.network.observer.pause()
        if not self.is_playing_out.value:
            Sampler.before_offers(self, seat)
        self.network.observer.choices.told.forget(self.listeners())

    def choose(self, seat: int, ask: int, has_subsets: bool) -> None:
        if self.is_playing_out.value:
            self._play_on(seat)
        else:
            step = self.written.value
            self.choose_as_traced(seat, ask)
            self.likelihood.note(seat, step)

    def _play_on(self, seat: int) -> None:
        m = self.machine
        draft = self.spelling
        played = m.moves.value - self.root.value
        self.work.value += 40 + m.steps.value // 8 + 4 * m.offers.rows.value
        if played > _MOST_MOVES or not self.path_length.value:
            halt()
        if played:
            draft.begin(seat)
        else:
            self._spell_the_path()
        actions = 0
        while draft.branches.value > 1:
            self.network.judge_alone(seat)
            self.work.value += self.network.work_of(0)
            self.decisions.value += 1
            if seat == self.matcher.viewer.value and not actions:
                self._trust_the_value()
            actions += 1
            self.draw_an_action(hash_combine(self.key.value, played), actions)

    def _trust_the_value(self) -> None:
        is_the_last = self.is_dealt_anew.value or self.decisions.value > _MOST_DECISIONS
        self._credit(1.0 if is_the_last else 1 - _LAMBDA, self.network.value[0])
        if is_the_last:
            halt()
