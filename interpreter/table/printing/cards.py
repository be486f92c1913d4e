"""Draws the fronts and the backs of a game's cards. The PDF and the exported pictures both come from here."""

import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from reportlab.lib.colors import Color, HexColor
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from ...engine.game import Game, rules_of
from ...language.diagnostics import Problems, listing
from ...language.files.colours import colour_in
from ...language.files.face import CORNERS, OTHERWISE, ROW
from ...language.files.wording import markup_left_in
from ..faces import spoken
from .custom_cards import CustomCard
from .designs import printed_faces
from .grid import placed
from .mentions import span_of
from .ornaments import SLATE, dark_enough, rosette
from .painter import Painter, box
from .pictures import Pictures
from .playing_cards import PlayingCard
from .sizes import CardSize
from .typesetter import SMALLEST, STAND_IN, Style, Typesetter

_MOST_GLYPHS_NAMED = 8


class Cards:
    """Each is drawn from the bottom left of its bleed. Raises GameError for a picture at fault, and BadFont."""

    def __init__(self, game: Game, size: CardSize, font: Path | None, needs_pictures: bool = True) -> None:
        self.game, self.definition, self.size, self.problems = game, rules_of(game).definition, size, Problems()
        self.faces = printed_faces(rules_of(game).checked)
        self.pictures = Pictures(self.definition, self.faces, needs_pictures, self.problems)
        self.typesetter = Typesetter(font, self.pictures.icons)
        stats = [stat for face in self.faces.values() if not face.rank for stat in face.stats]
        self._places = {
            place: max((s.position + 1 for s in stats if s.place == place), default=0) for place in (*CORNERS, ROW)
        }
        self._markup: dict[str, None] = {}
        self._drawn_at = size.width / size.scale, size.height / size.scale

    def front(self, canvas: Canvas, name: str) -> None:
        face, picture = self.faces[name], self.pictures.of_cards.get(name)
        painter = (PlayingCard if face.rank else CustomCard)(canvas, self.typesetter, self._drawn_at)
        with self._on_a_card(canvas, None if face.rank else HexColor(face.colour)):
            painter.draw(face, picture, self._places)
        if not painter.is_whole:
            message = f"The text of `{name}` does not fit even at {SMALLEST} points, and is cut short."
            hint = "Shorten it, and put the rest in `rules`."
            if extra := [stat.key for stat in face.stats if stat.place == ROW]:
                hint += f" Or make room by hiding stats, as in `face: {{hide: [{', '.join(extra[-3:])}]}}`."
            self.problems.warn(span_of(face.title or name.removesuffix("…"), self.definition), message, hint)
        self._markup |= dict.fromkeys(markup_left_in((*face.wording, *face.flavour)))

    def back(self, canvas: Canvas, key: str) -> None:
        """Without a picture, it is the same either way up, with a wide edge that hides a printer's drift."""
        if picture := self.pictures.backs.get(key):
            (width, height), (across, up) = self.size.with_bleed, picture.getSize()
            scale = max(width / across, height / up) * mm
            canvas.drawImage(
                picture, (width * mm - across * scale) / 2, (height * mm - up * scale) / 2, across * scale, up * scale
            )
            return
        stated, painter = self.definition.layout.backs.get(key), Painter(canvas, self.typesetter, self._drawn_at)
        colour = dark_enough(HexColor(colour_in(stated))) if stated else SLATE
        x, y, title = painter.width / 2 * mm, painter.height / 2 * mm, self.game.name
        with self._on_a_card(canvas, colour):
            painter.frame(painter.inset(5), colour, 1.2)
            painter.frame(painter.inset(6.3), colour, 0.4, radius=1.8)
            rosette(canvas, title, x, y, 11.5 * mm, 20 * mm, colour)
            rosette(canvas, title, x, y, 3 * mm, 10.5 * mm, colour)
            for turn in (0, 180):
                with placed(canvas, x, y, turn):
                    painter.write(title, box(-22, 22 if key == OTHERWISE else 26, 22, 35), Style(12, "title", colour))
                    painter.write(
                        spoken(key).upper() * (key != OTHERWISE), box(-22, 21, 22, 26), Style(8, "bold", colour)
                    )

    @contextmanager
    def _on_a_card(self, canvas: Canvas, edge: Color | None) -> Iterator[None]:
        """With bleed, the card's colour runs from its frame to beyond the cut."""
        size = self.size
        with placed(canvas, size.bleed * mm, size.bleed * mm):
            canvas.scale(size.scale, size.scale)
            if edge is not None and size.bleed:
                (width, height), bleed = self._drawn_at, size.bleed / size.scale
                border = canvas.beginPath()
                border.rect(-bleed * mm, -bleed * mm, (width + 2 * bleed) * mm, (height + 2 * bleed) * mm)
                border.roundRect(3 * mm, 3 * mm, (width - 6) * mm, (height - 6) * mm, 3 * mm)
                canvas.setFillColor(edge)
                canvas.drawPath(border, stroke=0, fill=1, fillMode=0)
            self.typesetter.smallest = SMALLEST / max(size.scale, 0.8)  # or a small card would hold few words
            yield
            self.typesetter.smallest = SMALLEST

    def check_the_glyphs(self) -> None:
        """Once all text is set."""
        self.typesetter.check_own_font()
        if missing := list(self.typesetter.missing):
            named = [f"`{sign}` (U+{ord(sign):04X})" for sign in missing[:_MOST_GLYPHS_NAMED]]
            more = f" and {len(missing) - len(named)} more" if len(missing) > len(named) else ""
            message = f"The font lacks {', '.join(named)}{more}. Each is printed as {STAND_IN}."
            span = span_of(missing[0], self.definition)
            self.problems.warn(span, message, "Name a font that has them with --font FILE.")
        if marks := list(self._markup):
            message = f"Markup such as {listing(marks[:4])} is printed as it is typed."
            hint = (
                "A card's text knows only `**bold**`, `*italics*`, `<b>`, `<i>` and `<br>`. Write other signs plainly."
            )
            self.problems.warn(span_of(marks[0], self.definition), message, hint)
        if backwards := [sign for sign in self.typesetter.used if unicodedata.bidirectional(sign) in ("R", "AL")]:
            message = "Text that runs from right to left is printed from left to right."
            self.problems.warn(span_of(backwards[0], self.definition), message, "Put it on the card as a picture.")
