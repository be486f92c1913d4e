"""What a game asks of whoever runs it."""

from collections.abc import Callable, Sequence

from .primitives import Cards


class Driver:
    """Says who chooses, where chance comes from and where events go. Its methods after `entries` are kernel code.

    A driver is made from the `Machine`, before the rules are lowered, and allocates its own memory there. A method
    that is empty, or only returns a value, is written out where it is called, and so costs nothing.
    """

    purpose = "play"  # completes the notice "Compiling the game for ..."
    hears_events = False  # if not, what each seat has been shown is not kept up
    hears_deductions = False  # if not, `lacks` is never called, and nothing is worked out for it
    hears_causes = False  # if so, it also hears the events STEP and CAUSE, and what `explain` says
    picks_by_number = False  # if so, a plain `ask` makes no offers, and calls `pick` in place of `choose`
    reads_strategies = False  # if so, `machine.formula` and `machine.work_out` exist
    snapshots = 0  # how many copies of the state `save` can keep

    def complete(self) -> None:
        """Allocates what depends on the game's options and sayings, which are known once the rules are lowered."""

    def entries(self) -> Sequence[Callable[..., object]]:
        """The kernel methods that Python may call, by their names."""
        raise NotImplementedError

    def choose(self, seat: int, ask: int, has_subsets: bool) -> None:
        """Takes one of the offers, as `choices.take` does. `ask` is the number of the first option of this `ask`."""
        raise NotImplementedError

    def pick(self, moves: int) -> int:
        """The number of one of this many moves, as `choices.take` counts them. It must not wait."""
        raise NotImplementedError

    def before_offers(self, seat: int) -> None:
        """A game that waits here can go on from a snapshot, as the offers are then made afresh."""

    def draw_number(self, limit: int, drawn: int) -> int:
        """The outcome of chance below `limit`. `drawn` is the one that the game's seed gives."""
        return drawn

    def draw_card(self, pool: Cards, drawn: int) -> int:
        return drawn

    def is_listening(self) -> int:
        """Where this is false, the longer work of telling an event is left out."""
        return self.hears_events

    def row_runs(self, row: int) -> None:
        """Lets a driver count the rows of tables without hearing events."""

    def event(self, kind: int, audience: int, a: int, b: int, c: int, cards: Cards) -> None:
        """`codes.EventKind` says what the numbers mean."""

    def lacks(self, pile: int, cards: Cards) -> None:
        """Everyone can deduce that the pile, as it is now, holds none of these cards, which come with all their copies.

        The calls between two moves follow from the spectator's history. So does the place of each among the events,
        except among those that take cards out of its pile.
        """
