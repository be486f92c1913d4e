"""Colours and line art."""

import itertools
import math
import zlib
from collections.abc import Iterable, Sequence

from reportlab.lib.colors import Color, HexColor, Whiter
from reportlab.pdfgen.canvas import Canvas

from ...language.files.colours import COLOURS, PALETTE

RED, SLATE = HexColor(COLOURS["red"]), HexColor(COLOURS["slate"])
_LIGHTEST = 0.48  # on which white can be read, and which can be read on white


def colours_of(words: Iterable[str]) -> dict[str, Color]:
    """A word that is a colour has its own. The others take turns."""
    turns = itertools.cycle(PALETTE.values())
    return {word: HexColor(COLOURS.get(word.lower()) or next(turns)) for word in dict.fromkeys(words)}


def dark_enough(colour: Color) -> Color:
    lightness = 0.3 * colour.red + 0.59 * colour.green + 0.11 * colour.blue
    return Color(*(part * min(1, _LIGHTEST / max(lightness, 0.01)) for part in colour.rgb()))


def pen(canvas: Canvas, colour: Color, width: float, strength: float = 1) -> None:
    canvas.setStrokeColor(Whiter(colour, strength))
    canvas.setLineWidth(width)
    canvas.setLineJoin(1)


def outline(canvas: Canvas, points: Sequence[tuple[float, float]], is_filled: bool = False) -> None:
    path = canvas.beginPath()
    path.moveTo(*points[0])
    for point in points[1:]:
        path.lineTo(*point)
    path.close()
    canvas.drawPath(path, stroke=not is_filled, fill=is_filled)


def badge(canvas: Canvas, shape: int, x: float, y: float, radius: float) -> None:
    """A filled circle, square or hexagon, so that values differ by more than their labels."""
    if shape % 3 == 0:
        canvas.circle(x, y, radius, stroke=0, fill=1)
    elif shape % 3 == 1:
        half = radius * 0.92
        canvas.roundRect(x - half, y - half, 2 * half, 2 * half, radius / 4, stroke=0, fill=1)
    else:
        angles = [math.tau * corner / 6 for corner in range(6)]
        outline(canvas, [(x + 1.1 * radius * math.cos(a), y + 1.1 * radius * math.sin(a)) for a in angles], True)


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
