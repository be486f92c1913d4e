"""How much likelier the network makes a world's last moves than random play does. It is kernel code.

The sampler draws worlds as if all the seats played at random. Weighed by this, all play like the network.
"""

from ...compiler.kernel.primitives import NO_CARDS, Cards, has
from ...engine.sampling.replay import NEVER, Replay
from ...engine.sampling.trace import BIT, Step
from .network import Network

_WINDOW = 48  # moves
_FADING = 0.97  # of a move's weight, with each later one
_SLIP = 0.04  # how often a rival is taken to choose at random, since it may be anyone
_MOST_HIDDEN_MOVES = 32  # of more, the few that a rival would make are hardly among the worlds
_ROUNDS_OF_DOUBT = 3
_FINE = 2**40


class Likelihood:
    """Its logarithms are to base 2. `recent` is for the moves since the viewer's last, and `older` for the others."""

    def __init__(self, replay: Replay, network: Network, worlds: int) -> None:
        self.replay, self.network, self.draft, scratch = replay, network, network.draft, replay.machine.scratch
        self.recent, self.older = scratch.reals("recent", worlds), scratch.reals("older", worlds)
        self.is_weighing, self.index = scratch.register("is weighing"), scratch.register("world weighed")
        self.first_step, self.last_move = scratch.register("first weighed"), scratch.register("last weighed")
        self.is_doubtful = scratch.register("is doubtful")  # a rival has just made a move that cannot be weighed
        self.taken = scratch.array("taken tokens", self.draft.actions.most_in_a_move)

    def weigh(self, index: int) -> None:
        """Replays the end of the world, back to the last deal at most. The game must be at the viewer's ask."""
        replay = self.replay
        world = replay.world
        step = world.fitted.value
        moves = 0
        while step > replay.gathered_at.value and moves < _WINDOW:
            step -= 1
            moves += world.step[step] == Step.OPEN_CHOICE or world.step[step] == Step.SECRET_CHOICE
        self.index.value = index
        self.recent[index] = 0
        self.older[index] = 0
        self.first_step.value = step
        self.last_move.value = replay.machine.moves.value
        if moves:
            self.is_weighing.value = 1
            world.first_edit.value = step
            replay.run(1, NEVER)
            world.begin_edits()
            self.is_weighing.value = 0

    def note(self, seat: int, step: int) -> None:
        """The move that was just taken, which lies at this step of the trace."""
        replay = self.replay
        m = replay.machine
        index = self.index.value
        if not self.is_weighing.value or step < self.first_step.value:
            return
        self.older[index] *= _FADING
        if seat == replay.matcher.viewer.value:
            self.older[index] += self.recent[index]
            self.recent[index] = 0
        elif m.offers.total.value > _MOST_HIDDEN_MOVES and self._hidden_cards(step):
            is_late = self.last_move.value - m.moves.value <= _ROUNDS_OF_DOUBT * m.table.seats
            self.is_doubtful.value |= is_late and replay.world.step[step] == Step.OPEN_CHOICE
        elif m.offers.total.value > 1:
            ratio = _SLIP + (1 - _SLIP) * self._odds_of_taken(seat) * m.offers.total.value
            self.recent[index] += replay.generator.log(int(min(ratio, 1e6) * _FINE)) / BIT - 40

    def _hidden_cards(self, step: int) -> Cards:
        """Those of the choice that the viewer has not seen since."""
        world = self.replay.world
        table = self.replay.machine.table
        cards = NO_CARDS
        while step + 1 < world.fitted.value and world.step[step + 1] == Step.ARGUMENT:
            step += 1
            if world.picked[step] and not has(table.audience[world.value[step]], self.replay.matcher.viewer.value):
                cards |= world.picked[step]
        for later in range(step, world.fitted.value + 1):
            cards &= ~world.seen[later]
        return cards

    def _odds_of_taken(self, seat: int) -> float:
        """Spelling takes a move, perhaps with other copies, so the taken one is put back."""
        draft = self.draft
        offers = self.replay.machine.offers
        row = offers.taken.value
        card = offers.taken_card.value
        subset = offers.taken_subset.value
        draft.spell_taken(seat)
        length = draft.length.value
        for index in range(length):
            self.taken[index] = draft.tokens[index]
        draft.begin(seat)
        odds = 1.0
        while (
            draft.branches.value > 1 and draft.length.value < length and draft.is_legal[self.taken[draft.length.value]]
        ):
            self.network.judge_alone(seat)
            odds *= self.network.odds_of(self.taken[draft.length.value])
            draft.add(self.taken[draft.length.value])
        offers.taken.value = row
        offers.taken_card.value = card
        offers.taken_subset.value = subset
        return odds
