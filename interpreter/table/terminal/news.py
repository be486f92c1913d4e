"""What each viewer at a terminal has yet to be told."""

from dataclasses import dataclass

from rich.text import Text

from ...engine.game import State, Viewer
from ..faces import is_a_hand
from ..narration.narrator import Narrator, Passage
from .screen import Terminal

_RECALLED_MOVES = 8  # told again when a saved game goes on


@dataclass
class Told:
    terminal: Terminal
    viewer: Viewer
    passages: list[Passage]
    trace: list[Text]

    def lines(self, compact: bool = False) -> list[Text]:
        return self.trace or self.terminal.told(self.passages, compact, with_the_trick=self.viewer != "all")

    def lines_of_the_reckoning(self) -> int:
        start = next((at for at, passage in enumerate(self.passages) if passage.is_a_reckoning), len(self.passages))
        return len(self.terminal.wrapped(self.terminal.told(self.passages[start:], True, True), indent=2))

    def new_cards(self) -> list[str]:
        """Those that have come to the viewer's hand, unless the whole of it is dealt afresh."""
        naming, new = self.terminal.naming, list[str]()
        for entry in (entry for passage in self.passages for entry in passage.entries):
            if entry["event"] == "gather":
                return []
            if entry["event"] == "move" and entry["to"].get("seat", -1) == self.viewer:
                is_own = entry["from"].get("seat") == self.viewer and is_a_hand(naming.zone(entry["from"]))
                new += entry["cards"] if is_a_hand(naming.zone(entry["to"])) and not is_own else []
        return new


class News:
    def __init__(self, terminal: Terminal, state: State, trace: bool) -> None:
        self.terminal, self.state, self.trace = terminal, state, trace
        self.first = max(state.moves_played - _RECALLED_MOVES, 0)
        self.untold: dict[Viewer, tuple[int, int]] = {}  # the first move, and how many of its passages are told

    def untold_move(self, viewer: Viewer) -> int:
        """All of the people together have been told what any of them has."""
        if viewer is None:
            return max((move for move, _ in self.untold.values()), default=0)
        return self.untold.get(viewer, (self.first, 0))[0]

    def take(self, viewer: Viewer, pause: int | None = None) -> Told:
        """All that is untold, or as far as a pause in the last turn."""
        state, move = self.state, self.untold_move(viewer)
        last, told = self.untold.get(viewer, (move, 0))
        self.untold[viewer] = state.moves_played + 1, 0
        if self.trace:
            return Told(self.terminal, viewer, [], self.terminal.traced(state.history("all", move)))
        narrator = Narrator(self.terminal.naming, viewer)
        passages = narrator.since(state, move)[told * (last == move) :]
        if pause is not None:
            latest = narrator.since(state, state.moves_played)
            count = 1 + next(at for at, passage in enumerate(latest) if passage.pause == pause)
            passages, self.untold[viewer] = passages[: len(passages) - len(latest) + count], (state.moves_played, count)
        return Told(self.terminal, viewer, passages, [])

    def lines(self, viewer: Viewer) -> list[Text]:
        return self.take(viewer).lines()

    def pauses(self, viewer: Viewer) -> list[int]:
        """Where the last turn ended a deal."""
        passages = Narrator(self.terminal.naming, viewer).since(self.state, self.state.moves_played)
        return [passage.pause for passage in passages if passage.pause is not None]

    def take_back(self) -> None:
        """After an undo."""
        moves = self.state.moves_played
        self.first = min(self.first, moves)
        self.untold = {viewer: min(told, (moves + 1, 0)) for viewer, told in self.untold.items()}

    def has_secrets(self, seat: int) -> bool:
        """Whether the seat alone has something yet to be told, apart from what it did itself."""
        own, public = (self.state.history(viewer, self.untold_move(seat)) for viewer in (seat, None))
        return any(
            entry not in public
            for entry in own
            if entry["event"] in ("say", "row") or (entry.get("cards") and entry.get("from", {}).get("seat") != seat)
        )

    def messages(self, seat: int) -> list[Text]:
        """What has been said to the seat alone."""
        passages = Narrator(self.terminal.naming, seat).since(self.state, self.untold_move(seat))
        return self.terminal.told([passage for passage in passages if "to" in passage.lead])
