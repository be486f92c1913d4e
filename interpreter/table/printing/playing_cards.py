"""Draws an ordinary playing card."""

from reportlab.lib.colors import Color
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader

from ..faces import SUIT_SIGNS, Face
from .grid import placed
from .ornaments import RED, pen
from .painter import Painter, box
from .typesetter import FAINT, GREY, INK, Box, Style

# Pips as (column, row): columns -1 to 1, and rows from 1 at the top to -1.
_FOUR = [(column, row) for column in (-1, 1) for row in (-1.0, 1.0)]
_SIX = [*_FOUR, (-1, 0), (1, 0)]
_EIGHT = [*_FOUR, *((column, row / 3) for column, row in _FOUR)]
_PIPS: dict[str, list[tuple[int, float]]] = {
    "2": [(0, 1), (0, -1)],
    "3": [(0, 1), (0, 0), (0, -1)],
    "4": _FOUR,
    "5": [*_FOUR, (0, 0)],
    "6": _SIX,
    "7": [*_SIX, (0, 0.5)],
    "8": [*_SIX, (0, 0.5), (0, -0.5)],
    "9": [*_EIGHT, (0, 0)],
    "10": [*_EIGHT, (0, 2 / 3), (0, -2 / 3)],
}
_FIGURES = {"K": "♔", "Q": "♕", "C": "♘", "J": "♗"}
_MOST_ON_THE_TOP_LINE = 3  # further values join the text


class PlayingCard(Painter):
    def draw(self, face: Face, picture: ImageReader | None, _places: dict[str, int]) -> None:
        canvas, sign, colour = self.canvas, SUIT_SIGNS[face.suit], RED if face.is_red else INK
        x, y = self.width / 2, self.height / 2
        facts = [f"{stat.label} {stat.value.replace('-', '−')}" for stat in face.stats if stat.value != face.rank]
        facts += [*(kind for kind in face.kinds if kind != face.suit), *face.notes]
        on_top, in_text = (" · ".join(facts), "")[:: 1 if len(facts) <= _MOST_ON_THE_TOP_LINE else -1]
        self.frame(self.inset(2), FAINT, 0.4)
        self.write(
            on_top,
            box(13.5, self.height - 10.4, self.width - 4, self.height - 4.4),
            Style(7.5, colour=GREY, centred=False),
        )
        for turn in (0, 180):
            with placed(canvas, x * mm, y * mm, turn):
                size = 20 if len(face.rank) == 1 else 16
                self.write(face.rank, box(2.9 - x, y - 12, 12.1 - x, y - 3.4), Style(size, "title", colour))
                self.typesetter.sign(canvas, sign, (7.5 - x) * mm, (y - 14.7) * mm, 18, colour)
        room = box(13, 11, self.width - 13, self.height - 11)
        art = self.text_under(face, in_text, room, art_needs=26 if picture else 12)
        if picture:
            self.picture(picture, art)
        elif art != room or face.rank in ("A", "1"):
            self.typesetter.sign(canvas, sign, *art.centre, min(100, art.height), colour)
        elif face.rank in _PIPS:
            for column, row in _PIPS[face.rank]:
                with placed(canvas, (x + (x - 20.5) * column) * mm, (y + (y - 18.5) * row) * mm, 180 * (row < 0)):
                    self.typesetter.sign(canvas, sign, 0, 0, 41, colour)
        else:
            self._court(face.rank, sign, colour, art)

    def _court(self, rank: str, sign: str, colour: Color, frame: Box) -> None:
        self.frame(frame, colour, 0.7, radius=2)
        for turn in (0, 180):
            with placed(self.canvas, *frame.centre, turn):
                if rank in _FIGURES:
                    self.typesetter.sign(self.canvas, _FIGURES[rank], 0, 18 * mm, 74, colour)
                else:
                    self.write(rank, box(-16, 7, 16, 30), Style(44, "title", colour))
                pen(self.canvas, colour, 0.4)
                self.canvas.line(7 * mm, 0, 16 * mm, 0)
        self.typesetter.sign(self.canvas, sign, *frame.centre, 32, colour)
