"""Puts the pages together, and saves them."""

import io
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from ..faces import spoken
from .card_sets import Copy
from .cards import Cards
from .counters import Supplies, Token, Track
from .grid import CAPTION_LENGTH, PAPERS, Grid, card_grid, placed, token_grid
from .ornaments import colours_of
from .reference import Reference
from .tokens import draw_token, draw_track, height_of_track
from .typesetter import GREY, Box, Style

_MARGIN = 14 * mm


@dataclass(frozen=True)
class Booklet:
    pdf: bytes
    pages: int


def make_booklet(cards: Cards, copies: list[Copy], supplies: Supplies | None, paper: str, backs: bool) -> Booklet:
    """Without supplies, it has only the cards, and no reference sheet. Raises BadFont."""
    saved, size = io.BytesIO(), PAPERS[paper]
    # Or every page would name Helvetica, which is not embedded. The stubs take the name for a number.
    first_font: Any = cards.typesetter.plain_font
    canvas = Canvas(saved, size, invariant=True, pageCompression=True, initialFontName=first_font)
    canvas.setViewerPreference("PrintScaling", "None")
    if backs:
        canvas.setViewerPreference("Duplex", "DuplexFlipLongEdge")
    pages = _Pages(cards, canvas, backs)
    pages.add_cards(card_grid(size, cards.size), copies)
    if supplies is None:
        cards.check_the_glyphs()
        canvas.setTitle(cards.game.name)
        canvas.save()
    else:
        pages.add_counters(size, supplies)
        reference = Reference(cards.game, supplies.dice, cards.typesetter, size)
        cards.check_the_glyphs()
        reference.draw(canvas)
    return Booklet(saved.getvalue(), canvas.getPageNumber() - 1)


class _Pages:
    def __init__(self, cards: Cards, canvas: Canvas, backs: bool) -> None:
        self.cards, self.typesetter, self.canvas, self.backs = cards, cards.typesetter, canvas, backs

    def add_cards(self, grid: Grid, copies: list[Copy]) -> None:
        """Each front and back is stored once, as a form that its copies share."""
        fronts = {name: f"card{n}" for n, name in enumerate(dict.fromkeys(copy.name for copy in copies))}
        backs = {key: f"back{n}" for n, key in enumerate(dict.fromkeys(copy.back for copy in copies if self.backs))}
        for forms, draw in (fronts, self.cards.front), (backs, self.cards.back):
            for key, form in forms.items():
                self.canvas.beginForm(form, 0, 0, grid.width, grid.height)
                draw(self.canvas, key)
                self.canvas.endForm()
        for start in range(0, len(copies), grid.size):
            sheet = copies[start : start + grid.size]
            self._stamp(grid, [fronts[copy.name] for copy in sheet], from_behind=False)
            self._finish(grid, len(sheet), f"cards {start + 1} to {start + len(sheet)} of {len(copies)}")
            if self.backs:
                self._stamp(grid, [backs[copy.back] for copy in sheet], from_behind=True)
                self.canvas.showPage()

    def add_counters(self, paper: tuple[float, float], supplies: Supplies) -> None:
        self._colours = colours_of(token.counter for token in supplies.tokens)
        self._add_tokens(token_grid(paper), supplies.tokens)
        self._add_tracks(paper, supplies.tracks)

    def _add_tokens(self, grid: Grid, tokens: list[Token]) -> None:
        cut_short = set()
        for start in range(0, len(tokens), grid.size):
            sheet = tokens[start : start + grid.size]
            for cell, token in enumerate(sheet):
                with placed(self.canvas, *grid.corner(cell)):
                    if not draw_token(self.canvas, self.typesetter, token, self._colours[token.counter]):
                        cut_short.add(token.counter)
            self._finish(grid, len(sheet), "tokens")
            self._leave_the_back_blank()
        for name, counter in self.cards.definition.all_counters.items():
            if spoken(name) in cut_short:
                message = f"The tokens of `{name}` are too small for their text, which is cut short."
                self.cards.problems.warn(counter.span, message)

    def _add_tracks(self, paper: tuple[float, float], tracks: list[Track]) -> None:
        top = paper[1] - _MARGIN
        for track, following in zip(tracks, [*tracks[1:], None], strict=False):
            top -= height_of_track(track)
            with placed(self.canvas, paper[0] / 2, top):
                draw_track(self.canvas, self.typesetter, track, self._colours[track.counter])
            if following is None or top - height_of_track(following) < _MARGIN:
                self.canvas.showPage()
                self._leave_the_back_blank()
                top = paper[1] - _MARGIN

    def _leave_the_back_blank(self) -> None:
        if self.backs:  # or the rules would be cut up too
            self.canvas.showPage()

    def _stamp(self, grid: Grid, forms: list[str], from_behind: bool) -> None:
        for cell, form in enumerate(forms):
            with placed(self.canvas, *grid.corner(cell, from_behind)):
                self.canvas.doForm(form)

    def _finish(self, grid: Grid, cells: int, holds: str) -> None:
        grid.draw_cut_marks(self.canvas, cells)
        with placed(self.canvas, *grid.caption_position()):
            caption = f"Print at 100% · {holds} · {self.cards.game.name}"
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
