"""Reads the pictures that cards name, from the game's folder and nowhere else."""

import io
import warnings

from PIL import Image, ImageOps
from reportlab.lib.utils import ImageReader

from ...language.definition import Definition
from ...language.diagnostics import Mistake, Problems, Span
from ...language.files.sources import read_bytes
from .mentions import span_of

MOST_BYTES = 20_000_000
MOST_PIXELS = 40_000_000
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
_PRINTED_PIXELS = (750, 1050)  # a whole card at 300 to the inch
_SMALLER = "A card needs no more than 750 by 1,050 pixels."


def read_pictures(definition: Definition) -> dict[str, ImageReader]:
    """By the name of the card. Raises GameError with every picture that is at fault."""
    deck, problems = definition.deck, Problems()
    named = deck.attributes["image"].values if "image" in deck.attributes else ()
    files = {card: str(file) for card, file in zip(deck.names, named, strict=False) if file}
    pictures = {}
    for file in dict.fromkeys(files.values()):
        with problems.catching():
            pictures[file] = _read(definition, file, span_of(file, definition))
    problems.stop_on_errors()
    return {card: pictures[file] for card, file in files.items()}


def _read(definition: Definition, file: str, asked_at: Span) -> ImageReader:
    if not file.isprintable():
        raise Mistake(asked_at, f"`{file}` cannot be the name of a file.")
    path = definition.document.files.locate(file, asked_at)
    try:
        data = read_bytes(path, MOST_BYTES)
    except Mistake as mistake:
        raise Mistake(asked_at, f"The picture `{file}` cannot be used. {mistake.diagnostics[0].message}") from None
    too_large = Mistake(asked_at, f"The picture `{file}` has more than the limit of {MOST_PIXELS:,} pixels.", _SMALLER)
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=_FORMATS) as picture:
            if picture.width * picture.height <= MOST_PIXELS:
                return _for_paper(picture)
    except Image.DecompressionBombError:
        raise too_large from None
    except Exception:  # a damaged picture fails in many ways
        hint = "Save it again as PNG, JPEG, WebP or GIF."
        raise Mistake(asked_at, f"`{file}` is not a picture, or it is damaged.", hint) from None
    raise too_large


def _for_paper(source: Image.Image) -> ImageReader:
    """Upright, on white, and no finer than a printer shows."""
    picture = ImageOps.exif_transpose(source) or source
    if picture.mode.startswith("I"):  # 16 bits of grey would be clipped to white
        picture = picture.point(lambda grey: grey / 256)
    picture = picture.convert("RGBA")
    picture.thumbnail(_PRINTED_PIXELS)
    paper = Image.new("RGB", picture.size, "white")
    paper.paste(picture, mask=picture)
    saved = io.BytesIO()
    paper.save(saved, "JPEG" if source.format in ("JPEG", "MPO") else "PNG", quality=92)
    return ImageReader(io.BytesIO(saved.getvalue()))
