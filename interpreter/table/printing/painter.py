"""What the painters of cards share. They measure in millimetres, from a card's bottom left corner."""

from reportlab.lib.colors import Color
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from ...language.files.wording import Run
from ..faces import Face
from .ornaments import pen
from .typesetter import GREY, Box, Style, Text, Typesetter

TEXT, _FLAVOUR = Style(10), Style(7.5, colour=GREY)
_LEAST_TEXT = 21  # high


def box(left: float, bottom: float, right: float, top: float) -> Box:
    return Box(left * mm, bottom * mm, right * mm, top * mm)


class Painter:
    def __init__(self, canvas: Canvas, typesetter: Typesetter, size: tuple[float, float]) -> None:
        self.canvas, self.typesetter = canvas, typesetter
        self.width, self.height = size
        self.is_whole = True  # until some text has to be cut short

    def write(self, text: Text, room: Box, style: Style) -> None:
        if text:
            self.is_whole &= self.typesetter.write(self.canvas, text, room, style)

    def inset(self, margin: float) -> Box:
        return box(margin, margin, self.width - margin, self.height - margin)

    def frame(self, room: Box, colour: Color, width: float, radius: float = 3) -> None:
        pen(self.canvas, colour, width)
        self.canvas.roundRect(room.left, room.bottom, room.width, room.height, radius * mm)

    def picture(self, picture: ImageReader, room: Box) -> None:
        self.canvas.drawImage(picture, room.left, room.bottom, room.width, room.height, preserveAspectRatio=True)

    def text_under(self, face: Face, above: str, room: Box, art_needs: float) -> Box:
        """Gives the wording the foot of the room, and more as it needs it. Returns what is left above."""
        text = (Run(above + "\n" * bool(face.wording)),) * bool(above) + face.wording
        flavour = tuple(run._replace(is_italic=not run.is_italic) for run in face.flavour)
        if not (text or flavour):
            return room
        needed, below = (
            self.typesetter.height(runs, style, room.width) + 2 * mm if runs else 0
            for runs, style in ((text, TEXT), (flavour, _FLAVOUR))
        )
        height = min(max(needed + below, _LEAST_TEXT * mm), max(room.height - (art_needs + 2) * mm, room.height / 3))
        parting = room.bottom + (min(below, height * below / (needed + below)) if text else height)
        self.write(text, room._replace(bottom=parting, top=room.bottom + height), TEXT)
        self.write(flavour, room._replace(top=parting), _FLAVOUR)
        return room._replace(bottom=room.bottom + height + 2 * mm)
