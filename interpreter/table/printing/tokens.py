"""Draws a token, or a track of numbers along which one moves."""

from reportlab.lib.colors import Color, Whiter
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from .counters import Token, Track
from .grid import TOKEN_SIDE
from .ornaments import pen
from .typesetter import Box, Style, Typesetter

_SPACES_IN_A_ROW, _SPACE, _TITLE = 10, 18.5 * mm, 11 * mm


def draw_token(canvas: Canvas, typesetter: Typesetter, token: Token, colour: Color) -> bool:
    """Returns False if its text had to be cut short."""
    middle = TOKEN_SIDE / 2
    pen(canvas, colour, 1.2)
    canvas.circle(middle, middle, 9.2 * mm)
    if token.value != "1":
        pen(canvas, colour, 0.35)
        canvas.circle(middle, middle, 8.4 * mm)
    if not token.value:
        return typesetter.write(
            canvas, token.counter, Box(3.5 * mm, 6 * mm, 17.5 * mm, 15 * mm), Style(9, "bold", colour)
        )
    value = typesetter.write(canvas, token.value, Box(4.5 * mm, 9 * mm, 16.5 * mm, 17 * mm), Style(17, "bold", colour))
    name = typesetter.write(canvas, token.counter, Box(4.3 * mm, 4.8 * mm, 16.7 * mm, 9.4 * mm), Style(7, leading=1))
    return value and name


def height_of_track(track: Track) -> float:
    return _TITLE + _SPACE * -(-len(track.numbers) // _SPACES_IN_A_ROW)


def draw_track(canvas: Canvas, typesetter: Typesetter, track: Track, colour: Color) -> None:
    """From the middle of its foot. The space where it starts is shaded."""
    left, top = -_SPACE * _SPACES_IN_A_ROW / 2, height_of_track(track) - _TITLE
    title = " · ".join(filter(None, [track.counter.capitalize(), track.owner]))
    typesetter.write(canvas, title, Box(left, top, -left, top + 7 * mm), Style(11, "title", colour, centred=False))
    for index, number in enumerate(track.numbers):
        x, y = left + _SPACE * (index % _SPACES_IN_A_ROW), top - _SPACE * (1 + index // _SPACES_IN_A_ROW)
        pen(canvas, colour, 0.7)
        canvas.setFillColor(Whiter(colour, 0.18))
        canvas.rect(x, y, _SPACE, _SPACE, fill=number == track.start)
        style = Style(16, "plain" if number % 5 else "bold", colour)
        typesetter.write(canvas, str(number).replace("-", "−"), Box(x, y, x + _SPACE, y + _SPACE), style)
