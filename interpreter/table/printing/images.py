"""Turns the drawings of cards into pictures."""

import io
from collections.abc import Callable, Iterable

import pypdfium2
from PIL import Image
from PIL.PngImagePlugin import PngInfo
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from .cards import Cards

DPI = 300
MADE_BY = "made by rulesrun export"  # in each file, so that no other is ever replaced
_MM_IN_AN_INCH = 25.4


class Images:
    """Each is drawn at the size that is asked for, so that none is blurred by scaling."""

    def __init__(self, cards: Cards, names: Iterable[str], backs: Iterable[str]) -> None:
        self.pixels = tuple(round(side / _MM_IN_AN_INCH * DPI) for side in cards.size.with_bleed)
        saved, (width, height) = io.BytesIO(), cards.size.with_bleed
        canvas, self._pages = Canvas(saved, (width * mm, height * mm)), dict[tuple[bool, str], int]()
        draw: Callable[[Canvas, str], None]
        for is_a_back, keys, draw in (False, names, cards.front), (True, backs, cards.back):
            for key in dict.fromkeys(keys):
                self._pages[is_a_back, key] = len(self._pages)
                draw(canvas, key)
                canvas.showPage()
        cards.check_the_glyphs()
        canvas.save()
        self._pdf = pypdfium2.PdfDocument(saved.getvalue())

    def image(self, key: str, is_a_back: bool = False, pixels: tuple[int, ...] | None = None) -> Image.Image:
        width, height = pixels or self.pixels
        page = self._pdf[self._pages[is_a_back, key]]
        drawn: Image.Image = page.render(scale=max(width / page.get_width(), height / page.get_height())).to_pil()
        return drawn.convert("RGB").crop((0, 0, width, height))


def as_png(image: Image.Image) -> bytes:
    saved, notes = io.BytesIO(), PngInfo()
    notes.add_text("Software", MADE_BY)
    image.save(saved, "PNG", pnginfo=notes, dpi=(DPI, DPI), compress_level=4)
    return saved.getvalue()
