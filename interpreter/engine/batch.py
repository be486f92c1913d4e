"""Steps many games in one call, and writes what each mover observes. It is kernel code."""

from collections.abc import Callable, Sequence

from ..compiler.kernel.codes import SEEDS
from ..compiler.kernel.machine import Machine
from ..compiler.kernel.primitives import random_below, restore, save
from ..language import limits
from .episodes import Episodes, Halted
from .packed_offers import PackedOffers

SPARE_ROWS = 2 * limits.LISTED_MOVES  # the most that one game can take for its offers at a time
MOST_DEALS = 1_000  # in a row that end before their first move


class Batch(Episodes):
    """Each game waits in the snapshot after that of its number."""

    purpose = "batches"

    def __init__(self, machine: Machine) -> None:
        super().__init__(machine)
        register, buffers = machine.scratch.register, machine.buffers
        self.size, self.seed, self.halted = register("size"), register("seed"), register("halted")
        # A game keeps its room for offers, and takes more at the end when that is too small.
        self.offers = PackedOffers(machine.offers, buffers.array("numbers"), buffers.array("sets", wide=True))
        self.first_row, self.rows, self.room = (buffers.array(name) for name in ("first row", "rows", "room"))
        self.rows_taken = register("rows taken")
        self.deals, self.seeds = buffers.array("deals"), buffers.array("seeds")
        self.chosen, self.players = buffers.array("chosen"), buffers.array("players")
        self.done, self.truncated = (buffers.array(name, low=0, high=1) for name in ("done", "truncated"))
        self.rewards = buffers.reals("rewards", single_precision=True)

    def entries(self) -> Sequence[Callable[..., object]]:
        return self.set_up, self.first_illegal, self.advance

    def first_illegal(self) -> int:
        for game in range(self.size.value):
            action = self.chosen[game]
            if action < 0 or action >= self.actions or not self.mask[game * self.actions + action]:
                return game
        return -1

    def advance(self, first: int, starts_anew: int, rows: int) -> int:
        """Gives the game at which it stopped: to get more than these rows for offers, or as `halted` says."""
        self.halted.value = 0
        for game in range(first, self.size.value):
            if self.rows_taken.value + SPARE_ROWS > rows:
                return game
            asked = Halted.ENDED if starts_anew else self._step(game)
            deals = 0
            while asked < 0:
                if asked <= Halted.FAULT or deals == MOST_DEALS:
                    self.halted.value = asked
                    return game
                asked = self.begin(self._next_seed(game))
                deals += 1
            self._keep(game)
            self.players[game] = asked
            self.publish(asked, game)
        return self.size.value

    def _next_seed(self, game: int) -> int:
        self.seeds[game] = random_below(self.seed.value, self.deals[game] * self.size.value + game + 1, SEEDS)
        self.deals[game] += 1
        return self.seeds[game]

    def _step(self, game: int) -> int:
        restore(game + 1)
        self.offers.unpack(self.first_row[game], self.rows[game])
        self.draft.resume(self.asked.value)
        asked = self.add(self.chosen[game])
        if asked < 0:
            self.done[game] = 1
            self.truncated[game] = asked == Halted.TRUNCATED
            for seat in range(self.seats):
                self.rewards[game * self.seats + seat] = self.returns[seat]
        return asked

    def _keep(self, game: int) -> None:
        self.rows[game] = self.machine.offers.rows.value
        if self.rows[game] > self.room[game]:
            self.room[game] = 2 * self.rows[game]
            self.first_row[game] = self.rows_taken.value
            self.rows_taken.value += self.room[game]
        self.offers.pack(self.first_row[game])
        save(game + 1)
