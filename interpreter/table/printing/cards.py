"""Draws one card, from its bottom left corner."""

from reportlab.lib.colors import Color
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from ..faces import SUIT_SIGNS
from .designs import Corner, Design
from .grid import CARD_HEIGHT, CARD_WIDTH, placed
from .ornaments import RED, SLATE, badge, pen, rosette
from .typesetter import FAINT, GREY, INK, Box, Style, Typesetter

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
_MOST_BADGES, _BADGE_DIGITS = 3, 5  # further values join the text
_BADGE_STEP = 16
_TEXT = Style(10)


def _box(left: float, bottom: float, right: float, top: float) -> Box:
    return Box(left * mm, bottom * mm, right * mm, top * mm)


class CardPainter:
    def __init__(self, canvas: Canvas, typesetter: Typesetter) -> None:
        self.canvas = canvas
        self.typesetter = typesetter
        self._is_whole = True

    def front(self, design: Design, colour: Color, picture: ImageReader | None) -> bool:
        """Returns False if some of its text had to be cut short."""
        self._is_whole = True
        if design.face.rank:
            self._ordinary(design, picture)
        else:
            self._custom(design, colour, picture)
        return self._is_whole

    def back(self, title: str) -> None:
        """The same either way up, with a wide white edge that hides a printer's drift."""
        canvas = self.canvas
        self._frame(_box(5, 5, 58, 83), SLATE, 1.2)
        self._frame(_box(6.3, 6.3, 56.7, 81.7), SLATE, 0.4, radius=1.8)
        x, y = CARD_WIDTH / 2, CARD_HEIGHT / 2
        rosette(canvas, title, x, y, 11.5 * mm, 20 * mm, SLATE)
        rosette(canvas, title, x, y, 3 * mm, 10.5 * mm, SLATE)
        for turn in (0, 180):
            with placed(canvas, x, y, turn):
                self.typesetter.write(canvas, title, _box(-22, 22, 22, 35), Style(12, "title", SLATE))

    def _write(self, text: str, box: Box, style: Style) -> None:
        if text:
            self._is_whole &= self.typesetter.write(self.canvas, text, box, style)

    def _frame(self, box: Box, colour: Color, width: float, radius: float = 3) -> None:
        pen(self.canvas, colour, width)
        self.canvas.roundRect(box.left, box.bottom, box.width, box.height, radius * mm)

    def _picture(self, picture: ImageReader, box: Box) -> None:
        self.canvas.drawImage(picture, box.left, box.bottom, box.width, box.height, preserveAspectRatio=True)

    # Playing cards

    def _ordinary(self, design: Design, picture: ImageReader | None) -> None:
        canvas, face = self.canvas, design.face
        sign, colour = SUIT_SIGNS[face.suit], RED if face.is_red else INK
        values = [f"{corner.label} {corner.value}" for corner in design.corners if corner.value != face.rank]
        facts, text = " · ".join([*values, *design.notes]), design.text
        if len(values) + len(design.notes) > _MOST_BADGES:
            facts, text = "", f"{facts}\n{text}".strip()
        self._frame(_box(2, 2, 61, 86), FAINT, 0.4)
        self._write(facts, _box(13.5, 77.6, 59, 83.6), Style(7.5, colour=GREY, centred=False))
        for turn in (0, 180):
            with placed(canvas, CARD_WIDTH / 2, CARD_HEIGHT / 2, turn):
                size = 20 if len(face.rank) == 1 else 16
                self._write(face.rank, _box(-28.6, 32, -19.4, 40.6), Style(size, "title", colour))
                self.typesetter.sign(canvas, sign, -24 * mm, 29.3 * mm, 18, colour)
        if text:
            art = self._text_under(text, _box(13, 10, 50, 77), art_needs=26 if picture else 12)
        else:
            art = _box(13, 11, 50, 77)
        if picture:
            self._picture(picture, art)
        elif text or face.rank in ("A", "1"):
            self.typesetter.sign(canvas, sign, *art.centre, min(100, art.height), colour)
        elif face.rank in _PIPS:
            for column, row in _PIPS[face.rank]:
                with placed(canvas, (31.5 + 11 * column) * mm, (44 + 25.5 * row) * mm, 180 * (row < 0)):
                    self.typesetter.sign(canvas, sign, 0, 0, 41, colour)
        else:
            self._court(face.rank, sign, colour, art)

    def _court(self, rank: str, sign: str, colour: Color, frame: Box) -> None:
        self._frame(frame, colour, 0.7, radius=2)
        for turn in (0, 180):
            with placed(self.canvas, *frame.centre, turn):
                if rank in _FIGURES:
                    self.typesetter.sign(self.canvas, _FIGURES[rank], 0, 18 * mm, 74, colour)
                else:
                    self._write(rank, _box(-16, 7, 16, 30), Style(44, "title", colour))
                pen(self.canvas, colour, 0.4)
                self.canvas.line(7 * mm, 0, 16 * mm, 0)
        self.typesetter.sign(self.canvas, sign, *frame.centre, 32, colour)

    # Cards of a game's own

    def _custom(self, design: Design, colour: Color, picture: ImageReader | None) -> None:
        name = design.face.name
        badges = [corner for corner in design.corners if len(corner.value) <= _BADGE_DIGITS][:_MOST_BADGES]
        self._frame(_box(3, 3, 60, 85), colour, 1.1)
        for index, corner in enumerate(badges):
            self._badge(corner, 77 - index * _BADGE_STEP, colour)
        left = 19.5 if badges else 6
        self._write(name, _box(left, 73.2 if design.family else 70, 57.5, 82.8), Style(14, "title", leading=1.1))
        self._write(design.family.upper(), _box(left, 68.5, 57.5, 73), Style(7, "bold", colour))
        further = [f"{corner.label} {corner.value}" for corner in design.corners if corner not in badges]
        text = "\n".join(filter(None, [" · ".join([*further, *design.notes]), design.text]))
        room = _box(6.5, 6, 56.5, 66)
        under_badges = (66 - _BADGE_STEP * max(0, len(badges) - 1)) * mm
        art = room
        if text:
            art = self._text_under(text, room, max(26 if picture else 0, (room.top - under_badges) / mm))
            pen(self.canvas, colour, 0.4)
            self.canvas.line(room.left, art.bottom - mm, room.right, art.bottom - mm)
        # The art stands under the badges or beside them, whichever leaves it larger.
        spaces = [art._replace(top=under_badges), art._replace(left=19.5 * mm)]
        art = max(spaces, key=lambda space: min(space.width, space.height))
        if picture:
            self._picture(picture, art)
        elif art.height >= 14 * mm:
            self._emblem(design, colour, art)

    def _badge(self, corner: Corner, y: float, colour: Color) -> None:
        pen(self.canvas, colour, 1.1)
        badge(self.canvas, corner.column, 11.3 * mm, y * mm, 5.4 * mm)
        self._write(
            corner.value, _box(6.9, y - 4.6, 15.7, y + 4.6), Style(19 if len(corner.value) == 1 else 16, "bold")
        )
        label = Style(14 if corner.label in SUIT_SIGNS.values() else 6.5, colour=colour, leading=1)
        self._write(corner.label, _box(3.8, y - 10.4, 18.8, y - 5.6), label)

    def _text_under(self, text: str, room: Box, art_needs: float) -> Box:
        """Gives the text the foot of the room, and more as it needs it. Returns what is left above."""
        needed = self.typesetter.height(text, _TEXT, room.width) + 2 * mm
        top = room.bottom + min(max(needed, 21 * mm), room.height - (art_needs + 2) * mm)
        self._write(text, room._replace(top=top), _TEXT)
        return room._replace(bottom=top + 2 * mm)

    def _emblem(self, design: Design, colour: Color, art: Box) -> None:
        """Stands in for a picture: the name in a rosette, or its initial where there is text to read."""
        name, (x, y) = design.face.name, art.centre
        outer = min(art.width, art.height) / 2 - mm
        inner = outer * 0.66
        rosette(self.canvas, name if design.text else design.family, x, y, inner, outer, colour)
        middle = Box(x - inner * 0.82, y - inner * 0.6, x + inner * 0.82, y + inner * 0.6)
        if design.text or len(name) > 16:
            name, middle = name[0], middle._replace(bottom=y - inner, top=y + inner)
        self.typesetter.write(self.canvas, name, middle, Style(inner * 0.95, "title", colour, leading=1.1))
