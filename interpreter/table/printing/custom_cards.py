"""Draws the face of a card of a game's own. Its fills are pale, to spare ink."""

from reportlab.lib.colors import Color, HexColor, Whiter, white
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader

from ...language.files.face import BOTTOM_LEFT, BOTTOM_RIGHT, CORNERS, ROW, TOP_LEFT, TOP_RIGHT
from ..faces import SUIT_SIGNS, Face, Stat
from .ornaments import badge, dark_enough, pen, rosette
from .painter import Painter, box
from .typesetter import Box, Style

_FROM_THE_SIDE, _FROM_THE_TOP, _FROM_THE_FOOT, _BADGE_STEP = 11.3, 11, 10.6, 16  # to the middle of a badge
_HEADER, _FOOT, _ROW = 20.5, 17, 9.5  # high
_BESIDE_A_BADGE = 19.5
_IN_A_ROW, _MOST_ROWS = 4, 3


class CustomCard(Painter):
    def draw(self, face: Face, picture: ImageReader | None, places: dict[str, int]) -> None:
        """`places` says how many stats the deck has in each."""
        self.colour = dark_enough(HexColor(face.colour))
        self._background(HexColor(face.colour))
        depth = {
            place: max((s.position + 1 for s in face.stats if s.place == place), default=0) for place in (*CORNERS, ROW)
        }
        foot = _FOOT if depth[BOTTOM_LEFT] or depth[BOTTOM_RIGHT] or (depth[ROW] and _has_feet(places)) else 6
        across = max(min(places[ROW], _IN_A_ROW), -(-places[ROW] // _MOST_ROWS), 1)
        rows = -(-places[ROW] // across) if depth[ROW] else 0
        for stat in face.stats:
            if stat.place == ROW:
                self._in_the_row(stat, across, foot + _ROW * (rows - 1 - stat.position // across))
            else:
                self._in_a_corner(stat)
        self._header(face, *(_BESIDE_A_BADGE if places[corner] else 6 for corner in (TOP_LEFT, TOP_RIGHT)))
        room = box(6.5, foot + _ROW * rows, self.width - 6.5, self.height - _HEADER - 1.5)
        under_badges = room.top - _BADGE_STEP * mm * max(depth[TOP_LEFT] - 1, depth[TOP_RIGHT] - 1, 0)
        if under_badges < room.top and under_badges - room.bottom < room.height / 3:  # too low for text under them
            left, right = ((_BESIDE_A_BADGE - 6.5) * mm * (depth[corner] > 1) for corner in (TOP_LEFT, TOP_RIGHT))
            room, under_badges = room._replace(left=room.left + left, right=room.right - right), room.top
            depth |= {TOP_LEFT: 0, TOP_RIGHT: 0}
        art = self.text_under(
            face, " · ".join(face.notes), room, max(26 if picture else 0, (room.top - under_badges) / mm)
        )
        if art != room:
            pen(self.canvas, self.colour, 0.4)
            self.canvas.line(room.left, art.bottom - mm, room.right, art.bottom - mm)
        # The art stands under the badges or beside them, whichever leaves it larger.
        left, right = ((_BESIDE_A_BADGE - 6.5) * mm * (depth[corner] > 1) for corner in (TOP_LEFT, TOP_RIGHT))
        spaces = [art._replace(top=under_badges), art._replace(left=art.left + left, right=art.right - right)]
        art = max(spaces, key=lambda space: min(space.width, space.height))
        if picture and art.height > 0:
            self.picture(picture, art)
        elif art.height >= 14 * mm:
            self._emblem(face, art)

    def _background(self, colour: Color) -> None:
        canvas, frame = self.canvas, self.inset(3)
        canvas.saveState()
        outline = canvas.beginPath()
        outline.roundRect(frame.left, frame.bottom, frame.width, frame.height, 3 * mm)
        canvas.clipPath(outline, stroke=0)
        canvas.setFillColor(Whiter(colour, 0.16))
        canvas.rect(frame.left, (self.height - _HEADER) * mm, frame.width, (_HEADER - 3) * mm, stroke=0, fill=1)
        canvas.restoreState()
        self.frame(frame, colour, 1.6)

    def _header(self, face: Face, left: float, right: float) -> None:
        top, end = self.height - 4.8, self.width - right + 0.5
        self.write(
            face.title, box(left, top - (9.6 if face.kinds else 14.8), end, top), Style(14, "title", leading=1.1)
        )
        self.write(" · ".join(face.kinds).upper(), box(left, top - 14.4, end, top - 9.9), Style(7, "bold", self.colour))

    def _in_a_corner(self, stat: Stat) -> None:
        is_left, is_high = stat.place in (TOP_LEFT, BOTTOM_LEFT), stat.place in (TOP_LEFT, TOP_RIGHT)
        x = _FROM_THE_SIDE if is_left else self.width - _FROM_THE_SIDE
        y = self.height - _FROM_THE_TOP + 1 - stat.position * _BADGE_STEP if is_high else _FROM_THE_FOOT
        self.canvas.setFillColor(self.colour)
        badge(self.canvas, stat.position + {TOP_LEFT: 0, BOTTOM_RIGHT: 2}.get(stat.place, 1), x * mm, y * mm, 5.2 * mm)
        value = Style(19 if len(stat.value) == 1 else 16, "bold", white)
        self.write(stat.value.replace("-", "−"), box(x - 4.3, y - 4.6, x + 4.3, y + 4.6), value)
        label = Style(14 if stat.label in SUIT_SIGNS.values() else 6.5, colour=self.colour, leading=1, is_a_label=True)
        if is_high:
            self.write(stat.label, box(x - 7.5, y - 10.2, x + 7.5, y - 5.4), label)
        else:
            middle = x + (12.8 if is_left else -12.8)
            self.write(stat.label, box(middle - 7, y - 4, middle + 7, y + 4), label)

    def _in_the_row(self, stat: Stat, across: int, bottom: float) -> None:
        width = (self.width - 12) / across
        left = 6 + width * (stat.position % across)
        self.write(
            stat.value.replace("-", "−"),
            box(left, bottom + 3.4, left + width, bottom + 9),
            Style(13, "bold", leading=1),
        )
        self.write(
            stat.label,
            box(left + 0.3, bottom - 0.6, left + width - 0.3, bottom + 3.6),
            Style(6.5, colour=self.colour, leading=1, is_a_label=True),
        )

    def _emblem(self, face: Face, art: Box) -> None:
        """Stands in for a picture: the name in a rosette, or its initial where there is text to read."""
        name, (x, y) = face.title, art.centre
        outer = min(art.width, art.height) / 2 - mm
        inner = outer * 0.66
        rosette(self.canvas, face.name if face.wording else "".join(face.kinds), x, y, inner, outer, self.colour)
        middle = Box(x - inner * 0.82, y - inner * 0.6, x + inner * 0.82, y + inner * 0.6)
        if face.wording or len(name) > 16 or any(stat.place in (BOTTOM_LEFT, BOTTOM_RIGHT) for stat in face.stats):
            name, middle = name[:1], middle._replace(bottom=y - inner, top=y + inner)
        if name:
            self.typesetter.write(self.canvas, name, middle, Style(inner * 0.95, "title", self.colour, leading=1.1))


def _has_feet(places: dict[str, int]) -> bool:
    return bool(places[BOTTOM_LEFT] or places[BOTTOM_RIGHT])
