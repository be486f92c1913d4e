"""One game at a terminal, from the deal to the result."""

import itertools
import os
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from rich.text import Text

from ...bots.policies.files import PolicyFile
from ...bots.roster import SeatedBot
from ...engine.faults import PlayFault
from ...engine.game import State, Viewer, origin_of, position_of, rules_of
from ...engine.moves import IllegalMove, Move, moves_of
from ...engine.narrating import midway
from ...engine.record_limits import is_too_long_to_open
from ...engine.records import Record, is_free_for_a_record, write_record
from ...engine.stepping import Position
from ...lab.validation import with_command
from ...language.diagnostics import GameError
from ...quoting import command_line
from ...saving import why_unwritten
from .hints import Hints
from .menu import Menu
from .news import News, Told
from .recounting import conclude, introduce
from .screen import Terminal
from .sight import sight_of

_HELP = """Type a move's number or its text. When there is only one move, press Enter.
  rules        how the game is played        undo  take back the last move
  look         every card in sight, in full  save  save the game: `save FILE`
  moves        every move on offer           quit  leave the game
  hint         what the bot thinks of each move
  hint expert  what the expert thinks, once it has learned the game"""
_LATEST_NEWS = 4  # lines
_LONG_WAIT = 1.0  # seconds


class _Quit(Exception):
    pass


class _Undone(Exception):
    pass


class TerminalSession:
    def __init__(
        self, record: Record, auto: bool, path: Path | None, trace: bool, learn: Callable[[], PolicyFile]
    ) -> None:
        """`learn` gives the expert's policy, and tells of any wait."""
        self.record = record
        self.state = record.state
        self.stepper = rules_of(record.state.game).stepper
        self.auto = auto
        self.trace = trace
        self.path = path
        self.keeps_its_path = path is not None
        self.replaceable = {path}  # the files of this game, and any other that was named twice
        self.notice = ""  # for the next screen
        self.humans = [seat for seat, player in enumerate(record.players) if player == "human"]
        self.bots = {
            seat: SeatedBot(player, self.state.game) for seat, player in enumerate(record.players) if player != "human"
        }
        self.reader: Viewer = "all" if not self.humans else self.humans[0] if len(self.humans) == 1 else None
        you = self.reader if isinstance(self.reader, int) else None
        self.terminal = Terminal(self.state.game, record.names, you, trace)
        self.hints = Hints(self.terminal, record.players, learn)
        self.news = News(self.terminal, self.state, trace)
        self.at_keyboard: int | None = None
        self.secret_on_screen = False
        self.last_asked = time.monotonic()

    def run(self) -> None:
        self._keep()
        introduce(self.terminal, self.state, with_seed=not self.humans)
        if self.humans:
            self.terminal.say("Type `rules` to learn the game, or `help`.", "dim")
        try:
            self._play()
        except (EOFError, KeyboardInterrupt, _Quit) as leaving:
            self._keep()
            self.terminal.say("\n" * (not isinstance(leaving, _Quit)) + "The game was left before its end.")
            if self.path:
                self.terminal.say(_how_to_go_on(self.path))
            if isinstance(leaving, KeyboardInterrupt):
                raise
        finally:
            self._keep()
            if self.path and is_too_long_to_open(position_of(self.state)):
                print(
                    f"{self.path} is written, but the game is past the limit of what can be replayed.", file=sys.stderr
                )

    def _play(self) -> None:
        state = self.state
        while (seat := state.player) is not None:
            if not self.humans:
                self.terminal.show(self.news.lines("all"), indent=2)
            with suppress(_Undone):
                self._play_a_move(seat, self._human_move(seat) if seat in self.humans else self.bots[seat](state))
        if self.humans:
            self.terminal.heading("The end")
        self.terminal.show(self.news.lines(self.reader), indent=2)
        for seat in self.humans if self.reader is None and not self.trace else ():
            if messages := self.news.messages(seat):
                self.terminal.say(f"  To {self.terminal.names[seat]} alone:", "dim")
                self.terminal.show(messages, indent=4)
        conclude(self.terminal, state, self.reader)

    def _play_a_move(self, seat: int, move: Move) -> None:
        state, before = self.state, position_of(self.state)
        self.record.failing_move = str(move)
        with self.stepper.without_compiling():
            state.play(move)
        self.record.failing_move = None
        if seat in self.humans and len(moves_of(before)) > 1:
            self.secret_on_screen |= self._sees_more(seat, state.moves_played, own_choices=True)
        if self.humans and self.terminal.has_keyboard and not self.trace:
            for events in self.news.pauses(self.reader):
                self._wait_at_the_end_of_a_deal(before, events)

    def _wait_at_the_end_of_a_deal(self, before: Position, events: int) -> None:
        """With the cards as they lay after so many events of the last turn."""
        terminal, state = self.terminal, self.state
        with self.stepper.without_compiling():
            then = State(state.game, origin_of(state), midway(before, position_of(state).turn, events))
        terminal.heading("The deal is over")
        self._show_table(self.news.take(self.reader, events), sight_of(then, self.reader), [], [], keeps_the_score=True)
        self._keep()
        terminal.drop_typed_ahead()
        self._ask("Press Enter to go on:")

    def _sees_more(self, seat: int, since: int, own_choices: bool = False) -> bool:
        """Whether the seat's screen holds anything that a spectator's would not."""
        own, public = (
            [entry for entry in self.state.history(viewer, since) if own_choices or entry["event"] != "choice"]
            for viewer in (seat, None)
        )
        return own != public or self.state.view(seat) | {"seat": None} != self.state.view(None)

    # A person's turn

    def _human_move(self, seat: int) -> Move:
        moves, terminal = moves_of(position_of(self.state)), self.terminal
        if self.auto and len(moves) == 1:
            return moves[0]
        self._keep()
        self._hand_over(seat)
        menu, view = Menu(moves, terminal.drawing, terminal.has_keyboard), sight_of(self.state, seat)
        self._show_turn(seat, view, menu)
        extras: dict[str, Callable[[], None]] = {
            "look": lambda: self._look(view, menu),
            "hint": lambda: self.hints.show(self.state, menu),
            "hint expert": lambda: self.hints.show(self.state, menu, of_the_expert=True),
            "moves": lambda: terminal.show(menu.lines(in_full=True)),
        }
        for name, by_seat in terminal.naming.definition.lists.decks.items():
            extras[f"look {name.lower()}"] = partial(self._look_at_deck, by_seat[seat])
        prompt = f"Press Enter to {menu.described(moves[0]).plain}:" if len(moves) == 1 else "Your move:"
        while True:
            typed = self._ask(prompt)
            try:
                return menu.pick(typed)
            except IllegalMove as refusal:
                words = " ".join(typed.lower().split())
                extras[words]() if words in extras else terminal.say(str(refusal), "yellow")

    def _show_turn(self, seat: int, view: dict[str, Any], menu: Menu) -> None:
        terminal, drawing = self.terminal, self.terminal.drawing
        legend = terminal.wrapped(drawing.legend(view, menu.cards()), indent=2)
        choices = [*terminal.wrapped(drawing.to_answer(view), indent=2), Text(), *menu.lines()]
        terminal.heading(f"{terminal.names[seat]} to move")
        self._show_table(self.news.take(seat), view, legend, choices)
        if time.monotonic() - self.last_asked > _LONG_WAIT:
            terminal.drop_typed_ahead()

    def _show_table(
        self, told: Told, view: dict[str, Any], legend: list[Text], choices: list[Text], keeps_the_score: bool = False
    ) -> None:
        """Where the screen is short, the cards shrink. The latest news always stays in sight."""
        terminal, below = self.terminal, len(legend) + len(choices) + 1
        kept = max(_LATEST_NEWS, told.lines_of_the_reckoning() * keeps_the_score)
        for squeeze in range(4):
            news = terminal.wrapped(told.lines(compact=squeeze > 0), indent=2)
            table, latest = list(terminal.drawing.table(view, squeeze=squeeze, new=told.new_cards())), news[-kept:]
            if terminal.fits((len(latest) if squeeze else len(news) + 1) + len(table) + below):
                latest = []
                break
        # The texts of the cards may scroll away, so that the table does not.
        is_crowded = bool(legend) and not terminal.fits(len(table) + len(latest) + bool(latest) + below)
        terminal.show([*news[: len(news) - len(latest)], Text()])
        terminal.show(legend if is_crowded else [])
        terminal.show(table)
        terminal.show([Text(), *latest] if latest else [])
        terminal.show([] if is_crowded else legend)
        terminal.show(choices)

    def _hand_over(self, seat: int) -> None:
        """Between two people with something to hide, the screen is wiped, and waits."""
        is_private = self._sees_more(seat, self.news.untold_move(seat))
        changes_hands = len(self.humans) > 1 and self.terminal.has_keyboard and seat != self.at_keyboard
        if changes_hands and self.secret_on_screen:
            self._tell_what_came_of_the_move()
            self.terminal.clear()
            self.at_keyboard, self.secret_on_screen, is_private = None, False, True
        if self.notice:
            self.terminal.say(self.notice, "yellow")
            self.notice = ""
        if changes_hands and is_private:
            self._ask(f"Only {self.terminal.names[seat]} may look now. Press Enter when ready:")
        self.at_keyboard = seat
        self.secret_on_screen |= is_private

    def _tell_what_came_of_the_move(self) -> None:
        """A card just drawn, or a message, is shown before the screen is wiped."""
        if self.at_keyboard is not None and not self.notice and self.news.has_secrets(self.at_keyboard):
            self.terminal.show(self.news.lines(self.at_keyboard), indent=2)
            self._ask("Press Enter to hide this and pass the keyboard:")

    def _ask(self, prompt: str) -> str:
        """Obeys the words that work at any prompt, and gives the first line that is none of them."""
        while True:
            typed, self.last_asked = self.terminal.ask(prompt), time.monotonic()
            word, _, rest = typed.partition(" ")
            match word.lower(), rest.strip():
                case "quit" | "exit", "":
                    raise _Quit
                case "undo", "":
                    with self.stepper.without_compiling():
                        self._undo()
                case "rules", "":
                    self.terminal.show_rules()
                case "help" | "?", "":
                    self.terminal.say(_HELP)
                case "save", name if not name or not any(
                    move.name == "save" for move in moves_of(position_of(self.state))[:100]
                ):
                    self._save(name)
                case _:
                    return typed

    def _look(self, view: dict[str, Any], menu: Menu) -> None:
        self.terminal.show(self.terminal.drawing.table(view, in_full=True))
        self.terminal.show(self.terminal.drawing.legend(view), indent=2)
        self.terminal.show([Text(), *menu.lines()])

    def _look_at_deck(self, cards: int) -> None:
        self.terminal.show(self.terminal.drawing.deck_list(cards), indent=2)

    def _undo(self) -> None:
        """Goes back to the last move that a person was asked for."""
        earlier = self.state.copy()
        while turns := [turn.number for turn in position_of(earlier).turn.since(1) if turn.seat in self.humans]:
            earlier.undo(earlier.moves_played + 1 - turns[-1])
            if not self.auto or len(moves_of(position_of(earlier))) > 1:
                self.state.undo(self.state.moves_played - earlier.moves_played)
                self.news.take_back()
                self.notice = f"{self.terminal.names[earlier.player or 0]}'s move is taken back."
                raise _Undone
        self.terminal.say("There is no move to take back.", "yellow")

    # Records

    def _keep(self) -> None:
        if self.path:
            write_record(self.record, self.path)

    def _save(self, name: str) -> None:
        name = name[1:-1] if name[:1] == name[-1:] in ("'", '"') else name
        stem = Path(rules_of(self.state.game).definition.document.files.main.name).stem
        unused = (Path(f"{stem}{f'-{number}' * (number > 1)}.json") for number in itertools.count(1))
        path = (
            Path(os.path.expanduser(name)) if name else self.path or next(path for path in unused if not path.exists())
        )
        try:
            if not is_free_for_a_record(path):
                self.terminal.say(f"{path} exists and is not a record. Choose another name.", "yellow")
                return
            is_anothers = path not in self.replaceable and path.exists() and path.stat().st_size
            self.replaceable.add(path)
            if is_anothers:
                self.terminal.say(f"{path} holds another game. To replace it, type the same again.", "yellow")
                return
            write_record(self.record, path)
        except (OSError, ValueError) as error:
            why = why_unwritten(error) if isinstance(error, OSError) else error
            self.terminal.say(f"{path} cannot be written: {why}. Try `save FILE`.", "yellow")
            return
        self.path = self.path if self.keeps_its_path else path
        saved = "Saved, and it will be kept up to date" if path == self.path else "Saved"
        self.terminal.say(f"{saved}. {_how_to_go_on(path)}")

    def with_record(self, fault: PlayFault) -> GameError:
        """The fault, with a command that replays the people's moves up to it."""
        if self.path is None:
            descriptor, name = tempfile.mkstemp(prefix="rulesrun-fault-", suffix=".json")
            os.close(descriptor)
            self.path = Path(name)
            self._keep()
        return GameError([with_command(fault.diagnostics[0], command_line("rulesrun", "replay", str(self.path)))])


def _how_to_go_on(path: Path) -> str:
    return f"Go on with: {command_line('rulesrun', 'play', '--resume', str(path))}"
