"""Plays a stretch of a game by the network, and works out how the weights should move. It is kernel code.

A seat's reward is the change in its lead from each of its decisions to the next, and the result at the end.
"""

from collections.abc import Callable, Sequence

from ...compiler.kernel.codes import SEEDS, Status
from ...compiler.kernel.machine import Machine
from ...compiler.kernel.primitives import count, has, random_below
from ...engine.actions.drafts import Draft
from ...engine.actions.tokens import Actions
from ...engine.episodes import Episodes, Halted
from ..search.rewards import Rewards
from .network import Network

STRETCH = 512  # decisions
INPUTS_A_DECISION = 400  # that there is room for, on average
LEAST_SHARE = 0.15  # in real play, an action is left out if the best is this much likelier
_MOST_FORCED = 20 * STRETCH
_LAMBDA, _DISCOUNT = 0.9, 0.998
_LEAD_WEIGHT = 0.4  # beside a win's 1; with more, it grabs points early and builds nothing
FRACTIONS = 2**30
_OPEN, _ENDED = -1, -2  # what follows a decision, if not the seat's next

# The host's `settings`, and the `totals` that it is told.
LEAD_UNIT, ADVANTAGE_UNIT, ENTROPY_BONUS = SETTINGS = range(3)
DECISIONS, WORK, GAMES, UNFINISHED, SQUARED_LEADS, SQUARED_ADVANTAGES, OUTCOME = TOTALS = range(7)


class SelfPlay(Episodes):
    purpose = "training"

    def __init__(self, machine: Machine) -> None:
        super().__init__(machine)
        scratch, self.rewards, self.sides = machine.scratch, Rewards(machine), machine.table.sides
        self.settings, self.totals = machine.buffers.reals("settings"), machine.buffers.reals("totals")
        self.key, self.draws, self.seed = (scratch.register(name) for name in ("key", "draws", "seed"))
        self.deals = scratch.register("deals")
        self.picked, self.following = scratch.array("picked", STRETCH), scratch.array("following", STRETCH)
        self.reward, self.advantage = scratch.reals("reward", STRETCH), scratch.reals("advantage", STRETCH)
        self.last, self.lead = scratch.array("last decision", self.seats), scratch.array("last lead", self.seats)
        self.has_a_score, self.counts_results = machine.game.score is not None, not self.rewards.plays_for_score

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
        return self.begin(self.seed.value)

    def _act(self, place: int) -> int:
        self.totals[WORK] += 40 + self.machine.steps.value // 8 + 4 * self.machine.offers.rows.value
        return self.add(self.draft.legal[place])

    def _judge(self, slot: int, seat: int, first_row: int) -> None:
        self.network.judge(slot, seat, first_row)
        self.totals[DECISIONS] += 1
        self.totals[WORK] += 100 + self.network.end[slot] - self.network.first_input[slot]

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
        lead = self.rewards.lead(seat) if self.has_a_score else 0
        if self.last[seat] >= 0:
            change = (lead - self.lead[seat]) / self.sides
            self.totals[SQUARED_LEADS] += change * change
            self.reward[self.last[seat]] = self._worth(change) + result
            self.following[self.last[seat]] = following
        self.lead[seat] = lead

    def _worth(self, lead: float) -> float:
        return _LEAD_WEIGHT * lead / self.settings[LEAD_UNIT]

    def _end_the_game(self) -> None:
        self.totals[GAMES] += 1
        self.totals[UNFINISHED] += self.machine.status.value == Status.UNFINISHED
        for seat in range(self.seats):
            self._close(seat, _ENDED, self._result(seat))
        self._forget_decisions()

    def _result(self, seat: int) -> float:
        """With several sides, the losers share what the winner gains."""
        m = self.machine
        if self.counts_results and (m.status.value == Status.WON or m.status.value == Status.LOST):
            return 1.0 if has(m.winners.value, seat) else -1 / max(self.sides - 1, 1)
        return 0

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
                    advantage += _DISCOUNT * (network.value[following] + _LAMBDA * self.advantage[following])
                self.advantage[slot] = advantage
                self.totals[SQUARED_ADVANTAGES] += advantage * advantage
                scaled = advantage / self.settings[ADVANTAGE_UNIT]
                network.learn(slot, self.picked[slot], scaled, scaled, self.settings[ENTROPY_BONUS])

    def duel(self, deal: int, challengers: int) -> int:
        """Plays one whole game, in which these seats have the second network. Adds their rewards to `OUTCOME`."""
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
            lead = self._worth(self.rewards.lead(seat) / self.sides) if self.has_a_score else 0.0
            self.totals[OUTCOME] += (lead + self._result(seat)) * has(challengers, seat) / count(challengers)
        return asked if asked <= Halted.FAULT else 0
