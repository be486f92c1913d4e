"""Where things lie on a page, and the marks to cut along."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from .typesetter import GREY, INK

PAPERS = {"a4": A4, "letter": LETTER}
CARD_WIDTH, CARD_HEIGHT, TOKEN_SIDE = 63 * mm, 88 * mm, 21 * mm
CAPTION_LENGTH = 84 * mm
_MARK_GAP, _MARK_END, _CROSS_ARM = 1 * mm, 6 * mm, 0.8 * mm


@dataclass(frozen=True)
class Grid:
    """Cells that touch, so that one cut serves two. It is centred, so that both sides of a sheet agree."""

    paper: tuple[float, float]
    width: float
    height: float
    columns: int
    rows: int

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
        if self.height > CAPTION_LENGTH:
            return self.left - 1.5 * mm, self.top - (self.height + CAPTION_LENGTH) / 2, 90
        return (self.paper[0] - CAPTION_LENGTH) / 2, self.top + _MARK_END + mm, 0

    def draw_cut_marks(self, canvas: Canvas, cells: int) -> None:
        xs = [self.left + column * self.width for column in range(self.columns + 1)]
        ys = [self.top - row * self.height for row in range(-(-cells // self.columns) + 1)]
        canvas.setLineWidth(0.3)
        canvas.setStrokeColor(INK)
        canvas.lines([(x, ys[0] + _MARK_GAP, x, ys[0] + _MARK_END) for x in xs])
        canvas.lines([(x, ys[-1] - _MARK_GAP, x, ys[-1] - _MARK_END) for x in xs])
        canvas.lines([(xs[0] - _MARK_GAP, y, xs[0] - _MARK_END, y) for y in ys])
        canvas.lines([(xs[-1] + _MARK_GAP, y, xs[-1] + _MARK_END, y) for y in ys])
        # The first cuts take the margins away, and these then guide the rest.
        canvas.setStrokeColor(GREY)
        canvas.lines([(x - _CROSS_ARM, y, x + _CROSS_ARM, y) for x in xs for y in ys])
        canvas.lines([(x, y - _CROSS_ARM, x, y + _CROSS_ARM) for x in xs for y in ys])


def card_grid(paper: tuple[float, float]) -> Grid:
    return Grid(paper, CARD_WIDTH, CARD_HEIGHT, 3, 3)


def token_grid(paper: tuple[float, float]) -> Grid:
    return Grid(paper, TOKEN_SIDE, TOKEN_SIDE, 9, 11)


@contextmanager
def placed(canvas: Canvas, x: float, y: float, turn: float = 0) -> Iterator[None]:
    canvas.saveState()
    canvas.translate(x, y)
    canvas.rotate(turn)
    yield
    canvas.restoreState()
