"""Puts the pages together, and saves them."""

import io
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from ...engine.game import Game, rules_of
from ...language.diagnostics import Diagnostic, Problems, Span, diagnose
from ..faces import spoken
from .card_sets import cards_needed
from .cards import CardPainter
from .designs import designs_of
from .grid import CAPTION_LENGTH, CARD_HEIGHT, CARD_WIDTH, PAPERS, Grid, card_grid, placed, token_grid
from .mentions import span_of
from .ornaments import colours_of
from .pictures import read_pictures
from .reference import Reference
from .tokens import Token, draw_token, tokens_of
from .typesetter import GREY, SMALLEST, STAND_IN, Box, Style, Typesetter

_MOST_GLYPHS_NAMED = 8


@dataclass(frozen=True)
class Booklet:
    pdf: bytes
    cards: int
    tokens: int
    pages: int
    warnings: list[Diagnostic]


def make_booklet(game: Game, paper: str = "a4", backs: bool = False, font: Path | None = None) -> Booklet:
    """Raises GameError for a picture at fault, and BadFont."""
    problems, saved = Problems(), io.BytesIO()
    typesetter, size = Typesetter(font), PAPERS[paper]
    # Or every page would name Helvetica, which is not embedded. The stubs take the name for a number.
    first_font: Any = typesetter.plain_font
    canvas = Canvas(saved, size, invariant=True, pageCompression=True, initialFontName=first_font)
    canvas.setViewerPreference("PrintScaling", "None")
    if backs:
        canvas.setViewerPreference("Duplex", "DuplexFlipLongEdge")
    pages = _Pages(game, canvas, typesetter, backs)
    pages.add_cards(card_grid(size))
    tokens = tokens_of(game, problems)
    pages.add_tokens(token_grid(size), tokens)
    reference = Reference(game, typesetter, size)
    typesetter.check_own_font()
    reference.draw(canvas)
    pages.report_glyphs()
    cards = len(cards_needed(rules_of(game).definition))
    return Booklet(
        saved.getvalue(), cards, len(tokens), canvas.getPageNumber() - 1, pages.warnings + problems.in_order()
    )


class _Pages:
    def __init__(self, game: Game, canvas: Canvas, typesetter: Typesetter, backs: bool) -> None:
        self.game = game
        self.definition = rules_of(game).definition
        self.canvas = canvas
        self.typesetter = typesetter
        self.backs = backs
        self.warnings: list[Diagnostic] = []

    def add_cards(self, grid: Grid) -> None:
        forms = self._draw_designs()
        cards = [forms[self.definition.deck.names[card]] for card in cards_needed(self.definition)]
        for start in range(0, len(cards), grid.size):
            sheet = cards[start : start + grid.size]
            self._stamp(grid, sheet, from_behind=False)
            self._finish(grid, len(sheet), f"cards {start + 1} to {start + len(sheet)} of {len(cards)}")
            if self.backs:
                self._stamp(grid, ["back"] * len(sheet), from_behind=True)
                self.canvas.showPage()

    def add_tokens(self, grid: Grid, tokens: list[Token]) -> None:
        colours, cut_short = colours_of(token.counter for token in tokens), set()
        for start in range(0, len(tokens), grid.size):
            sheet = tokens[start : start + grid.size]
            for cell, token in enumerate(sheet):
                with placed(self.canvas, *grid.corner(cell)):
                    if not draw_token(self.canvas, self.typesetter, token, colours[token.counter]):
                        cut_short.add(token.counter)
            self._finish(grid, len(sheet), "tokens")
            if self.backs:  # or the rules would be cut up with the tokens
                self.canvas.showPage()
        for name, counter in self.definition.all_counters.items():
            if spoken(name) in cut_short:
                self._warn(counter.span, f"The tokens of `{name}` are too small for their text, which is cut short.")

    def report_glyphs(self) -> None:
        if missing := list(self.typesetter.missing):
            named = [f"`{sign}` (U+{ord(sign):04X})" for sign in missing[:_MOST_GLYPHS_NAMED]]
            more = f" and {len(missing) - len(named)} more" if len(missing) > len(named) else ""
            message = f"The font lacks {', '.join(named)}{more}. Each is printed as {STAND_IN}."
            self._warn(span_of(missing[0], self.definition), message, "Name a font that has them with --font FILE.")
        if backwards := [sign for sign in self.typesetter.used if unicodedata.bidirectional(sign) in ("R", "AL")]:
            message = "Text that runs from right to left is printed from left to right."
            self._warn(span_of(backwards[0], self.definition), message, "Put it on the card as a picture.")

    def _warn(self, span: Span, message: str, hint: str = "") -> None:
        self.warnings.append(diagnose(span, message, hint, "warning"))

    def _draw_designs(self) -> dict[str, str]:
        """Each design is stored once, as a form that its copies share. Returns the forms by card."""
        designs, pictures = designs_of(rules_of(self.game).checked), read_pictures(self.definition)
        colours = colours_of(design.family for design in designs.values())
        painter = CardPainter(self.canvas, self.typesetter)
        forms: dict[str, str] = {}
        for name, design in designs.items():
            forms[name] = f"card{len(forms)}"
            self.canvas.beginForm(forms[name], 0, 0, CARD_WIDTH, CARD_HEIGHT)
            if not painter.front(design, colours[design.family], pictures.get(name)):
                message = f"The text of `{name}` does not fit even at {SMALLEST} points, and is cut short."
                self._warn(span_of(name, self.definition), message, "Shorten it, and put the rest in `rules`.")
            self.canvas.endForm()
        if self.backs:
            self.canvas.beginForm("back", 0, 0, CARD_WIDTH, CARD_HEIGHT)
            painter.back(self.game.name)
            self.canvas.endForm()
        return forms

    def _stamp(self, grid: Grid, forms: list[str], from_behind: bool) -> None:
        for cell, form in enumerate(forms):
            with placed(self.canvas, *grid.corner(cell, from_behind)):
                self.canvas.doForm(form)

    def _finish(self, grid: Grid, cells: int, holds: str) -> None:
        grid.draw_cut_marks(self.canvas, cells)
        with placed(self.canvas, *grid.caption_position()):
            caption = f"Print at 100% · {holds} · {self.game.name}"
            self.typesetter.write(self.canvas, caption, Box(0, 0, CAPTION_LENGTH, 3 * mm), Style(6, colour=GREY))
        self.canvas.showPage()


def check_replaceable(path: Path) -> None:
    """A slip such as `-o game.yaml` must not cost the game."""
    if not path.exists():
        return
    if not path.is_file():
        raise OSError(0, "it is not a file", str(path))
    with path.open("rb") as file:
        if file.read(5) != b"%PDF-":
            raise OSError(0, "it is there already, and is not a PDF", str(path))
