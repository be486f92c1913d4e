"""Where things lie on a page, and the marks to cut along."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from .sizes import CardSize
from .typesetter import GREY, INK

PAPERS = {"a4": A4, "letter": LETTER}
TOKEN_SIDE = 21 * mm
CAPTION_LENGTH = 84 * mm
_LEAST_MARGIN = 6.5 * mm
_MARK_GAP, _MARK_END, _CROSS_ARM = 1 * mm, 6 * mm, 0.8 * mm


@dataclass(frozen=True)
class Grid:
    """Cells that touch, so that one cut can serve two. It is centred, so that both sides of a sheet agree."""

    paper: tuple[float, float]
    width: float
    height: float
    columns: int
    rows: int
    bleed: float = 0  # which each cell includes

    @property
    def size(self) -> int:
        return self.columns * self.rows

    @property
    def left(self) -> float:
        return (self.paper[0] - self.columns * self.width) / 2

    @property
    def top(self) -> float:
        return (self.paper[1] + self.rows * self.height) / 2

    def corner(self, cell: int, from_behind: bool = False) -> tuple[float, float]:
        """The bottom left of a cell. Turning a sheet on its long edge swaps left and right."""
        row, column = divmod(cell, self.columns)
        if from_behind:
            column = self.columns - 1 - column
        return self.left + column * self.width, self.top - (row + 1) * self.height

    def caption_position(self) -> tuple[float, float, float]:
        """Its corner and turn: up the side between two marks if it fits there, as cards leave no room above."""
        if self.paper[1] - self.top < _MARK_END + 8 * mm or self.height - 2 * self.bleed > CAPTION_LENGTH:
            return self.left - 1.5 * mm, self.top - (self.height + CAPTION_LENGTH) / 2, 90
        return (self.paper[0] - CAPTION_LENGTH) / 2, self.top + _MARK_END + mm, 0

    def draw_cut_marks(self, canvas: Canvas, cells: int) -> None:
        left, top, rows = self.left, self.top, -(-cells // self.columns)
        right, bottom = left + self.columns * self.width, top - rows * self.height
        xs = sorted({left + cut for cut in self._cuts(self.width, self.columns)})
        ys = sorted({top - cut for cut in self._cuts(self.height, rows)})
        canvas.setLineWidth(0.3)
        canvas.setStrokeColor(INK)
        canvas.lines([(x, top + _MARK_GAP, x, top + _MARK_END) for x in xs])
        canvas.lines([(x, bottom - _MARK_GAP, x, bottom - _MARK_END) for x in xs])
        canvas.lines([(left - _MARK_GAP, y, left - _MARK_END, y) for y in ys])
        canvas.lines([(right + _MARK_GAP, y, right + _MARK_END, y) for y in ys])
        # The first cuts take the margins away, and these then guide the rest.
        canvas.setStrokeColor(GREY)
        canvas.lines([(x - _CROSS_ARM, y, x + _CROSS_ARM, y) for x in xs for y in ys])
        canvas.lines([(x, y - _CROSS_ARM, x, y + _CROSS_ARM) for x in xs for y in ys])

    def _cuts(self, side: float, cells: int) -> list[float]:
        ends = ((cell * side + self.bleed, (cell + 1) * side - self.bleed) for cell in range(cells))
        return [cut for pair in ends for cut in pair]


def card_grid(paper: tuple[float, float], size: CardSize) -> Grid:
    width, height = (side * mm for side in size.with_bleed)
    columns, rows = (
        max(int((whole - 2 * _LEAST_MARGIN) / part), 1) for whole, part in zip(paper, (width, height), strict=True)
    )
    return Grid(paper, width, height, columns, rows, size.bleed * mm)


def token_grid(paper: tuple[float, float]) -> Grid:
    return Grid(paper, TOKEN_SIDE, TOKEN_SIDE, 9, 11)


@contextmanager
def placed(canvas: Canvas, x: float, y: float, turn: float = 0) -> Iterator[None]:
    canvas.saveState()
    canvas.translate(x, y)
    canvas.rotate(turn)
    yield
    canvas.restoreState()
