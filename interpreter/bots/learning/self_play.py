"""Plays a stretch of a game by the network, and works out how the weights should move. It is kernel code."""

from collections.abc import Callable, Sequence

from ...compiler.kernel.codes import SEEDS, Status
from ...compiler.kernel.machine import Machine
from ...compiler.kernel.primitives import count, has, random_below
from ...engine.actions.drafts import Draft
from ...engine.actions.tokens import Actions
from ...engine.episodes import Episodes, Halted
from .network import Network
from .returns import Returns

STRETCH = 512  # decisions
INPUTS_A_DECISION = 400  # that there is room for, on average
LEAST_SHARE = 0.15  # in real play, an action is left out if the best is this much likelier
_MOST_FORCED = 20 * STRETCH
_DISCOUNT = 0.9995  # any less, and a bot is too impatient to wait for a good hand
_LAMBDA, _LAMBDA_WITHOUT_A_SCORE = 0.75, 0.95  # values that must foresee the result alone deserve less trust
FRACTIONS = 2**30
_OPEN, _ENDED = -1, -2  # what follows a decision, if not the seat's next

# The host's `settings`, and the `totals` that it is told.
LEAD_UNIT, ADVANTAGE_UNIT, ENTROPY_BONUS = SETTINGS = range(3)
DECISIONS, WORK, GAMES, UNFINISHED, SQUARED_LEADS, SQUARED_ADVANTAGES, LEADS, RESULTS = TOTALS = range(8)


class SelfPlay(Episodes):
    purpose = "training"

    def __init__(self, machine: Machine) -> None:
        super().__init__(machine)
        scratch, self.rewards = machine.scratch, Returns(machine)
        self.settings, self.totals = machine.buffers.reals("settings"), machine.buffers.reals("totals")
        # Over the ends of games: the squared results, then each measure's squared lead, and its lead times the result.
        self.moments = machine.buffers.reals("moments")
        self.key, self.draws, self.seed = (scratch.register(name) for name in ("key", "draws", "seed"))
        self.lambda_ = _LAMBDA if self.rewards.has_a_score else _LAMBDA_WITHOUT_A_SCORE
        self.deals = scratch.register("deals")
        self.holders = scratch.array("holders", 2)  # in even and odd deals, the seats of a rival that does not learn
        self.picked, self.following = scratch.array("picked", STRETCH), scratch.array("following", STRETCH)
        self.reward, self.advantage = scratch.reals("reward", STRETCH), scratch.reals("advantage", STRETCH)
        self.last, self.lead = scratch.array("last decision", self.seats), scratch.reals("last lead", self.seats)

    def complete(self) -> None:
        actions = Actions(self.machine)
        self.draft = Draft(self.machine, actions, self.machine.state)
        self.network = Network(self.machine, self.draft, STRETCH)
        self.observer = self.network.observer

    def entries(self) -> Sequence[Callable[..., object]]:
        return self.set_up, self.restart, self.train, self.duel

    def restart(self, key: int) -> None:
        self.key.value = key
        self.draws.value = 0
        self.deals.value = 0
        self.asked.value = -1

    def _fraction(self) -> float:
        self.draws.value += 1
        return random_below(self.key.value, -self.draws.value, FRACTIONS) / FRACTIONS

    def _deal(self, number: int) -> int:
        self.seed.value = random_below(self.key.value, number + 1, SEEDS)
        asked = self.begin(self.seed.value)
        self.totals[WORK] += 40 + self.machine.steps.value // 8
        return asked

    def _act(self, place: int) -> int:
        self.totals[WORK] += 40 + self.machine.steps.value // 8 + 4 * self.machine.offers.rows.value
        return self.add(self.draft.legal[place])

    def _judge(self, slot: int, seat: int, first_row: int) -> None:
        self.network.judge(slot, seat, first_row)
        self.totals[DECISIONS] += 1
        self.totals[WORK] += self.network.work_of(slot)

    def train(self) -> int:
        """Goes on with the game where the last stretch left it. Gives 0, or `Halted` for a fault."""
        network = self.network
        network.inputs.listed.value = 0
        self._forget_decisions()
        asked = self.asked.value
        made = 0
        for _ in range(_MOST_FORCED):
            if made == STRETCH or network.inputs.listed.value > STRETCH * INPUTS_A_DECISION:
                break
            if asked < 0:
                self.deals.value += 1
                asked = self._deal(self.deals.value)
            elif self.draft.branches.value == 1:
                asked = self._act(0)
            elif has(self.holders[self.deals.value % 2], asked):
                self._judge(made, asked, network.rows)
                network.inputs.listed.value = network.first_input[made]
                asked = self._act(network.pick(made, self._fraction(), LEAST_SHARE))
            else:
                self._judge(made, asked, 0)
                self._close(asked, made, 0)
                self.last[asked] = made
                self.following[made] = _OPEN
                self.picked[made] = network.pick(made, self._fraction(), 0)
                asked = self._act(self.picked[made])
                made += 1
            if asked <= Halted.FAULT:
                return asked
            if asked < 0:
                self._end_the_game()
        self._learn(made)
        return 0

    def _forget_decisions(self) -> None:
        for seat in range(self.seats):
            self.last[seat] = -1

    def _close(self, seat: int, following: int, result: float) -> None:
        """The seat's last decision gets its reward."""
        lead = self.rewards.lead(seat)
        if self.last[seat] >= 0:
            change = (lead - self.lead[seat]) * self.rewards.counts_the_lead()
            self.totals[SQUARED_LEADS] += change * change
            self.reward[self.last[seat]] = self.rewards.worth(change, self.settings[LEAD_UNIT]) + result
            self.following[self.last[seat]] = following
        self.lead[seat] = lead

    def _end_the_game(self) -> None:
        self.totals[GAMES] += 1
        self.totals[UNFINISHED] += self.machine.status.value == Status.UNFINISHED
        for seat in range(self.seats):
            self._close(seat, _ENDED, self.rewards.result(seat))
            self._note_measures(seat, self.rewards.result(seat))
        self._forget_decisions()

    def _note_measures(self, seat: int, result: float) -> None:
        self.moments[0] += result * result
        for index in range(self.rewards.measures.size if result != 0 else 0):
            lead = self.rewards.measures.lead(index + 1, seat)
            self.moments[1 + 2 * index] += lead * lead
            self.moments[2 + 2 * index] += lead * result

    def _learn(self, made: int) -> None:
        """By generalised advantage estimation. A decision whose seat has not moved again is dropped."""
        network = self.network
        for back in range(made):
            slot = made - 1 - back
            following = self.following[slot]
            self.advantage[slot] = 0
            if following != _OPEN:
                advantage = self.reward[slot] - network.value[slot]
                if following != _ENDED:
                    advantage += _DISCOUNT * (network.value[following] + self.lambda_ * self.advantage[following])
                self.advantage[slot] = advantage
                self.totals[SQUARED_ADVANTAGES] += advantage * advantage
                scaled = advantage / self.settings[ADVANTAGE_UNIT]
                network.learn(slot, self.picked[slot], scaled, scaled, self.settings[ENTROPY_BONUS])

    def duel(self, deal: int, challengers: int) -> int:
        """Plays one whole game, in which these seats have the second network. Adds to `LEADS` and `RESULTS`."""
        network = self.network
        asked = self._deal(deal)
        while asked >= 0:
            place = 0
            if self.draft.branches.value > 1:
                network.inputs.listed.value = 0
                self._judge(0, asked, network.rows * has(challengers, asked))
                place = network.pick(0, self._fraction(), LEAST_SHARE)
            asked = self._act(place)
        self.totals[GAMES] += 1
        for seat in range(self.seats):
            share = has(challengers, seat) / count(challengers)
            self.totals[LEADS] += share * self.rewards.lead(seat)
            self.totals[RESULTS] += share * self.rewards.result(seat)
        return asked if asked <= Halted.FAULT else 0
