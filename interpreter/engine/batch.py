"""Steps many games in one call, by the adapters' actions, and writes what each mover observes. It is kernel code."""

from collections.abc import Callable, Sequence
from enum import IntEnum

from ..compiler.kernel.codes import SEEDS, Status
from ..compiler.kernel.driver import Driver
from ..compiler.kernel.machine import Machine
from ..compiler.kernel.primitives import Cards, attempt, clear, random_below, restore, save, wait
from ..compiler.kernel.progress import prepare
from ..language import limits
from .actions.drafts import Draft
from .actions.tokens import Actions
from .observations.relative import RelativeObserver
from .packed_offers import PackedOffers
from .payoffs import Payoffs

SPARE_ROWS = 2 * limits.LISTED_MOVES  # the most that one game can take for its offers at a time
MOST_DEALS = 1_000  # in a row that end before their first move


class Trouble(IntEnum):
    NONE = 0
    FAULT = 1
    PAYOFF = 2  # the scores break the file's `payoff`
    NO_MOVE = 3


class Batch(Driver):
    """Each game waits in the snapshot of its number, and the one after them is blank."""

    purpose = "batches"
    hears_events = hears_deductions = True

    def __init__(self, machine: Machine) -> None:
        self.machine, self.payoffs, self.seats = machine, Payoffs(machine.game), machine.table.seats
        register, buffers = machine.scratch.register, machine.buffers
        self.size, self.seed, self.trouble = register("size"), register("seed"), register("trouble")
        self.asked, self.rows = machine.state.register("asked"), machine.state.register("offer rows")
        self.scores = machine.scratch.array("final scores", self.seats)
        # A game keeps its room for offers, and takes more at the end when that is too small.
        self.offers = PackedOffers(machine.offers, buffers.array("numbers"), buffers.array("sets", wide=True))
        self.first_row, self.room, self.rows_taken = buffers.array("first row"), buffers.array("room"), register("rows")
        self.deals, self.seeds = buffers.array("deals"), buffers.array("seeds")
        self.chosen, self.players = buffers.array("chosen"), buffers.array("players")
        self.mask, self.done, self.truncated = (buffers.array(n, low=0, high=1) for n in ("mask", "done", "truncated"))
        self.rewards = buffers.reals("rewards", single_precision=True)

    def complete(self) -> None:
        actions = Actions(self.machine)
        self.draft, self.actions = Draft(self.machine, actions, self.machine.state), len(actions.names)
        self.observer = RelativeObserver(self.machine, self.draft)

    def entries(self) -> Sequence[Callable[..., object]]:
        return self.set_up, self.first_illegal, self.advance

    def set_up(self, size: int) -> None:
        self.size.value = size
        save(size)

    def first_illegal(self) -> int:
        for game in range(self.size.value):
            action = self.chosen[game]
            if action < 0 or action >= self.actions or not self.mask[game * self.actions + action]:
                return game
        return -1

    def advance(self, first: int, starts_anew: int, rows: int) -> int:
        """Gives the game at which it stopped: for trouble, or for more than these rows of offers."""
        for game in range(first, self.size.value):
            if self.rows_taken.value + SPARE_ROWS > rows:
                return game
            if starts_anew or self._act(game):
                self._deal(game)
            if self.trouble.value:
                return game
            save(game)
            self._publish(game)
        return self.size.value

    def _act(self, game: int) -> int:
        """Whether that ends the game."""
        m = self.machine
        restore(game)
        self.offers.unpack(self.first_row[game], self.rows.value)
        self.draft.resume(self.asked.value)
        if not self.draft.add(self.chosen[game]) or self._play(game) or self.trouble.value:
            return 0
        self.done[game] = 1
        self.truncated[game] = m.status.value == Status.UNFINISHED
        for seat in range(self.seats):
            self.scores[seat] = self.payoffs.of_seat(m, seat)
            self.rewards[game * self.seats + seat] = self.scores[seat]
        self.trouble.value = Trouble.NONE if self.payoffs.are_as_declared(m) else Trouble.PAYOFF
        return not self.trouble.value

    def _deal(self, game: int) -> None:
        for _ in range(MOST_DEALS):
            self.seeds[game] = random_below(self.seed.value, self.deals[game] * self.size.value + game + 1, SEEDS)
            self.deals[game] += 1
            restore(self.size.value)
            prepare(self.machine, self.seeds[game])
            self.observer.start()
            if self._play(game) or self.trouble.value:
                return
        self.trouble.value = Trouble.NO_MOVE

    def _play(self, game: int) -> int:
        """Whether the game then waits for a move."""
        m = self.machine
        attempt(m.play)
        if m.fault[0]:
            self.trouble.value = Trouble.FAULT
        if m.fault[0] or m.status.value != Status.PLAYING:
            return 0
        self.rows.value = m.offers.rows.value
        if self.rows.value > self.room[game]:
            self.room[game] = 2 * self.rows.value
            self.first_row[game] = self.rows_taken.value
            self.rows_taken.value += self.room[game]
        self.offers.pack(self.first_row[game])
        self.observer.pause()
        self.draft.begin(self.asked.value)
        return 1

    def _publish(self, game: int) -> None:
        self.players[game] = self.asked.value
        clear(self.mask, game * self.actions, self.actions)
        for index in range(self.draft.branches.value):
            self.mask[game * self.actions + self.draft.legal[index]] = 1
        self.observer.write(self.asked.value, self.asked.value, game * self.observer.tensor.size)

    def choose(self, seat: int, ask: int, has_subsets: bool) -> None:
        self.asked.value = seat
        wait()

    def event(self, kind: int, audience: int, a: int, b: int, c: int, cards: Cards) -> None:
        self.observer.event(kind, audience, a, b, c, cards)

    def lacks(self, pile: int, cards: Cards) -> None:
        self.observer.lacks(pile, cards)
