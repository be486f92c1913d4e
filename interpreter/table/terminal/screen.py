"""The screen and the keyboard."""

import sys
from collections.abc import Iterable

from rich.console import Console
from rich.text import Text

from ...console import clear_screen, drop_typed_keys, is_terminal
from ...engine.game import Game, rules_of
from ...engine.histories import Entry
from ...language.diagnostics import printable
from ..narration.house_rules import house_rules
from ..narration.naming import Naming
from ..narration.narrator import Passage
from ..narration.trace import trace_of
from .drawing import Drawing


class Terminal:
    def __init__(self, game: Game, names: list[str], you: int | None = None, trace: bool = False) -> None:
        self.game = game
        self.console = Console(highlight=False, markup=False, emoji=False)
        self.console.width = max(40, min(self.console.width, 120))
        self.has_keyboard = is_terminal(sys.stdin)
        self.names = [(names[seat : seat + 1] or [""])[0][:30] or f"Player {seat + 1}" for seat in range(game.players)]
        self.naming = Naming(rules_of(game).checked, self.names, None if trace else you, with_bookkeeping=trace)
        has_signs = "♠░┌".encode(self.console.encoding, "ignore").decode(self.console.encoding) == "♠░┌"
        self.drawing = Drawing(self.naming, self.console.width, has_signs)

    def wrapped(self, lines: Iterable[Text], indent: int = 0) -> list[Text]:
        """Long lines wrap under their own start."""
        wrapped = []
        for line in lines:
            fits = line.cell_len + indent <= self.console.width
            for index, part in enumerate([line] if fits else line.wrap(self.console, self.console.width - indent - 2)):
                wrapped.append(Text.assemble(" " * (indent + 2 * bool(index)), part))
                wrapped[-1].rstrip()
        return wrapped

    def show(self, lines: Iterable[Text], indent: int = 0) -> None:
        if wrapped := self.wrapped(lines, indent):
            self.console.print(Text("\n").join(wrapped), soft_wrap=True)

    def say(self, text: str, style: str = "") -> None:
        self.show(Text(line, style) for line in printable(text).split("\n"))

    def heading(self, text: str) -> None:
        title = Text.assemble((self.drawing.lined("── "), "dim"), (" ".join(text.split()), "bold"), " ")
        self.show([Text(), title + Text(self.drawing.lined("─") * (self.console.width - title.cell_len), "dim")])

    def told(self, passages: list[Passage], compact: bool = False, with_the_trick: bool = False) -> list[Text]:
        """The last trick that was taken can also be drawn."""
        lines, last_trick = list[Text](), next((passage for passage in reversed(passages) if passage.taken), None)
        for passage in passages:
            lines += map(self.drawing.sentence, passage.sentences)
            lines += self.drawing.trick(passage.taken, compact) if passage is last_trick and with_the_trick else []
        return lines

    def traced(self, history: list[Entry]) -> list[Text]:
        told = [entry for entry in history if entry["event"] != "end"]
        return list(map(self.drawing.sentence, trace_of(self.naming, told)))

    def show_rules(self) -> None:
        self.heading(f"The rules of {self.game.name}")
        self.say(self.game.rules or self.game.about or "This game's file gives no rules for players.")
        if changed := house_rules(self.game):
            self.say(f"At this table: {', '.join(changed)}.", "dim")

    def fits(self, lines: int) -> bool:
        return not self.console.is_terminal or lines < self.console.height

    def drop_typed_ahead(self) -> None:
        """What was typed during a long wait was not meant for a screen that nobody had seen."""
        if self.has_keyboard:
            drop_typed_keys()

    def clear(self) -> None:
        if self.console.is_terminal:
            clear_screen()
        else:
            sys.stdout.write("\n")

    def ask(self, prompt: str) -> str:
        """Raises EOFError at the end of the input."""
        self.console.print(Text(prompt + " ", "bold"), end="", soft_wrap=True)
        sys.stdout.flush()
        line = sys.stdin.readline() if sys.stdin else ""
        if not line:
            raise EOFError
        typed = printable(line).lstrip("\ufeff").strip()
        if not self.has_keyboard:
            self.say(typed[:200])
        return typed
