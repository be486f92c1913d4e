"""Fonts, and text that shrinks to fit. Nothing from a game file reaches ReportLab as markup."""

import bisect
import hashlib
import importlib.util
import io
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain, groupby
from pathlib import Path
from typing import Literal, NamedTuple
from xml.sax.saxutils import escape

from reportlab.lib.colors import Color, HexColor
from reportlab.lib.enums import TA_CENTER, TA_LEFT
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph

from ...language.files.wording import Run

INK, GREY, FAINT = HexColor("#1a1a1a"), HexColor("#5c5c5c"), HexColor("#c4c4c4")
SMALLEST = 5.5  # points
STAND_IN = "□"

Text = str | Sequence[Run]
Weight = Literal["plain", "bold", "italic", "bold italic", "title"]
_DEJAVU: dict[Weight, tuple[str, ...]] = {
    "plain": ("DejaVuSans",),
    "bold": ("DejaVuSans-Bold", "DejaVuSans"),
    "italic": ("DejaVuSans-Oblique", "DejaVuSans"),
    "bold italic": ("DejaVuSans-BoldOblique", "DejaVuSans-Bold", "DejaVuSans"),
    "title": ("DejaVuSerif-Bold", "DejaVuSans-Bold", "DejaVuSans"),
}
_SHAPELESS = re.compile("[\u200c\u200d\ufe00-\ufe0f]")  # they only ask for the emoji form of a sign
_OF_A_LABEL = 0.8  # of the smallest size
_ENDLESS = 1e6
_SUBSET = 256  # glyphs are embedded this many at a time


class BadFont(Exception):
    pass


class Icon(NamedTuple):
    data_url: str
    width: float  # for a height of 1


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.bottom + self.top) / 2


@dataclass(frozen=True)
class Style:
    size: float
    weight: Weight = "plain"
    colour: Color = INK
    centred: bool = True
    leading: float = 1.22
    is_a_label: bool = False  # which is better small than broken


@cache
def _dejavu(name: str) -> TTFont:
    """matplotlib ships these fonts, and is slow to import."""
    package = importlib.util.find_spec("matplotlib")
    path = Path(package.origin).parent / "mpl-data/fonts/ttf" / f"{name}.ttf" if package and package.origin else None
    if path is None or not path.is_file():
        raise BadFont("The DejaVu fonts that come with matplotlib were not found. Install matplotlib with pip.")
    return _registered(TTFont(name, str(path)))


def _registered(font: TTFont) -> TTFont:
    pdfmetrics.registerFont(font)
    return font


def _own_font(path: Path) -> TTFont:
    try:
        data = path.read_bytes()
        return _registered(TTFont(hashlib.sha256(data).hexdigest(), io.BytesIO(data)))
    except Exception as error:  # a damaged font fails in many ways
        raise _unusable(path) from error


def _unusable(path: Path) -> BadFont:
    return BadFont(f"`{path}` cannot be used. It must be an undamaged TrueType font (.ttf) that allows embedding.")


class Typesetter:
    """Sets each character in the first font that has it, and remembers those that none has."""

    def __init__(self, font_file: Path | None, icons: Mapping[str, Icon]) -> None:
        self._icons, self.smallest = icons, SMALLEST
        self._font_file = font_file
        self._own = [_own_font(font_file)] if font_file else []
        self.plain_font = _dejavu("DejaVuSans").fontName
        self.used: dict[str, None] = {}
        self.missing: dict[str, None] = {}

    def paragraph(self, text: Text, style: Style) -> Paragraph:
        """A line end in the text starts a new line."""
        markup = "".join(self._markup(run, style) for run in _runs(text))
        look = ParagraphStyle(
            "",
            fontName=self.plain_font,
            fontSize=style.size,
            leading=style.size * style.leading,
            textColor=style.colour,
            alignment=TA_CENTER if style.centred else TA_LEFT,
            spaceShrinkage=0,
        )
        return Paragraph(markup, look)

    def height(self, text: Text, style: Style, width: float) -> float:
        return self.paragraph(text, style).wrap(width, _ENDLESS)[1]

    def write(self, canvas: Canvas, text: Text, box: Box, style: Style) -> bool:
        """Sets the text in the box, as large as fits. Returns False if it had to be cut short."""
        smallest = self.smallest * (_OF_A_LABEL if style.is_a_label else 1)
        while style.size > smallest and not self._fits_unbroken(text, box, style):
            style = replace(style, size=max(smallest, style.size * 0.93))
        is_whole = self.height(text, style, box.width) <= box.height
        if not is_whole:
            ends = range(sum(len(run.text) for run in _runs(text)))
            too_long = bisect.bisect(ends, box.height, key=lambda end: self.height(_cut(text, end), style, box.width))
            text = _cut(text, max(0, too_long - 1))
        paragraph = self.paragraph(text, style)
        _, height = paragraph.wrap(box.width, _ENDLESS)
        # A paragraph keeps its spare room above the capitals, so it is lifted to look centred.
        paragraph.drawOn(canvas, box.left, box.centre[1] - height / 2 + style.size * (0.635 - style.leading / 2))
        return is_whole

    def sign(self, canvas: Canvas, sign: str, x: float, y: float, size: float, colour: Color) -> None:
        """A suit or a figure, centred on a point. These look the same whatever the font."""
        canvas.setFont(self.plain_font, size)
        canvas.setFillColor(colour)
        canvas.drawCentredString(x, y - size * 0.365, sign)

    def check_own_font(self) -> None:
        """Outlines are read only when they are embedded, so damage to them shows late."""
        for font in self._own:
            codes = [ord(sign) for sign in self.used if ord(sign) in font.face.charToGlyph]
            try:
                for start in range(0, len(codes), _SUBSET):
                    font.face.makeSubset(codes[start : start + _SUBSET])
            except Exception as error:
                raise _unusable(self._font_file or Path()) from error

    def _fits_unbroken(self, text: Text, box: Box, style: Style) -> bool:
        # Scripts with wide characters have no spaces, and may break anywhere.
        letters = "".join(run.text for run in _runs(text))
        breaks_anywhere = any(unicodedata.east_asian_width(sign) == "W" for sign in letters)
        paragraph = self.paragraph(text, style)
        words_fit = breaks_anywhere or not letters.strip() or paragraph.minWidth() <= box.width
        return words_fit and paragraph.wrap(box.width, _ENDLESS)[1] <= box.height

    def _markup(self, run: Run, style: Style) -> str:
        if run.is_icon and (icon := self._icons.get(run.text)):
            size = f'width="{1.1 * style.size * icon.width}" height="{1.1 * style.size}"'
            return f'<img src="{icon.data_url}" {size} valign="{-0.2 * style.size}"/>'
        weights: tuple[Weight, ...] = style.weight, "bold", "italic", "bold italic"
        weight = weights[run.is_bold + 2 * run.is_italic]
        return "<br/>".join(self._in_fonts(line, weight) for line in run.text.split("\n"))

    def _in_fonts(self, line: str, weight: Weight) -> str:
        signs = [self._glyph(sign, weight) for sign in re.sub(r"\s+", " ", _SHAPELESS.sub("", line))]
        return "".join(
            f'<font name="{font}">{escape("".join(sign for _, sign in run))}</font>'
            for font, run in groupby(signs, key=lambda glyph: glyph[0])
        )

    def _glyph(self, sign: str, weight: Weight) -> tuple[str, str]:
        for font in chain(self._own, map(_dejavu, _DEJAVU[weight])):
            if font.face.charToGlyph.get(ord(sign)):
                self.used[sign] = None
                return font.fontName, sign
        self.missing[sign] = None
        return self.plain_font, STAND_IN


def _runs(text: Text) -> Sequence[Run]:
    return [Run(text)] if isinstance(text, str) else text


def _cut(text: Text, letters: int) -> list[Run]:
    kept = []
    for run in _runs(text):
        kept += [run if run.is_icon else run._replace(text=run.text[:letters])] * (letters > 0)
        letters -= len(run.text)
    return [*kept, Run("…")]
