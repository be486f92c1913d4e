"""Colours and line art. Nothing is filled, to spare ink."""

import math
import zlib
from collections.abc import Iterable, Sequence

from reportlab.lib.colors import Color, HexColor, Whiter
from reportlab.pdfgen.canvas import Canvas

from .typesetter import GREY, INK

RED, SLATE = HexColor("#c1272d"), HexColor("#33475b")
_NAMED = {
    "red": RED,
    "blue": HexColor("#1f5fa8"),
    "green": HexColor("#227a4b"),
    "purple": HexColor("#6f3f9c"),
    "orange": HexColor("#c45f00"),
    "teal": HexColor("#0b7c86"),
    "pink": HexColor("#c03a82"),
    "brown": HexColor("#7a5230"),
    "yellow": HexColor("#b08c00"),
}
_FIXED = _NAMED | {"hearts": RED, "diamonds": RED, "clubs": INK, "spades": INK, "black": INK}
_FIXED |= {"white": GREY, "grey": GREY, "gray": GREY, "gold": _NAMED["yellow"], "": SLATE}


def colours_of(words: Iterable[str]) -> dict[str, Color]:
    """A word that is a colour or a suit has its own. The others take turns with those that are left."""
    distinct = list(dict.fromkeys(words))
    fixed = {word: _FIXED[word.lower()] for word in distinct if word.lower() in _FIXED}
    free = [colour for colour in _NAMED.values() if colour not in fixed.values()] or [SLATE]
    others = [word for word in distinct if word not in fixed]
    return fixed | {word: free[index % len(free)] for index, word in enumerate(others)}


def pen(canvas: Canvas, colour: Color, width: float, strength: float = 1) -> None:
    canvas.setStrokeColor(Whiter(colour, strength))
    canvas.setLineWidth(width)
    canvas.setLineJoin(1)


def outline(canvas: Canvas, points: Sequence[tuple[float, float]]) -> None:
    path = canvas.beginPath()
    path.moveTo(*points[0])
    for point in points[1:]:
        path.lineTo(*point)
    path.close()
    canvas.drawPath(path)


def badge(canvas: Canvas, shape: int, x: float, y: float, radius: float) -> None:
    """A circle, a square or a hexagon, so that values differ by more than their labels."""
    if shape % 3 == 0:
        canvas.circle(x, y, radius)
    elif shape % 3 == 1:
        half = radius * 0.92
        canvas.roundRect(x - half, y - half, 2 * half, 2 * half, radius / 4)
    else:
        angles = [math.tau * corner / 6 for corner in range(6)]
        outline(canvas, [(x + 1.1 * radius * math.cos(a), y + 1.1 * radius * math.sin(a)) for a in angles])


def rosette(canvas: Canvas, name: str, x: float, y: float, inner: float, outer: float, colour: Color) -> None:
    """A ring of woven waves. One name always gives one pattern, which is the same upside down."""
    pattern = zlib.crc32(name.encode(errors="replace"))
    petals, strands = 4 + 2 * (pattern % 4), 3 + pattern // 4 % 3
    middle, swing, steps = (outer + inner) / 2, (outer - inner) / 2, 24 * petals
    pen(canvas, colour, 0.45, 0.6)
    for strand in range(strands):
        angles = [math.tau * step / steps for step in range(steps)]
        radii = [middle + swing * math.cos(petals * angle + math.tau * strand / strands) for angle in angles]
        outline(canvas, [(x + r * math.sin(a), y + r * math.cos(a)) for r, a in zip(radii, angles, strict=True)])
