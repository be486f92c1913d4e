"""Reads the pictures of cards, backs and icons, from the game's folder and nowhere else."""

import base64
import io
import warnings
from collections.abc import Iterator
from dataclasses import replace

from PIL import Image, ImageOps
from reportlab.lib.utils import ImageReader

from ...language.definition import Definition
from ...language.diagnostics import Mistake, Problems, Span, counted
from ...language.files.roles import ADDRESS, PICTURE_FILE, Role
from ...language.files.sources import read_bytes
from ...language.nodes import Node
from ..faces import Face
from .mentions import span_of
from .typesetter import Icon

MOST_BYTES = 20_000_000
MOST_PIXELS = 40_000_000
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
_PRINTED_PIXELS = (750, 1050)  # a whole card at 300 to the inch
_ICON_PIXELS = (288, 96)
_DOWNLOAD = "Save the pictures beside the game file, and give the names of their files."
_SMALLER = "A card needs no more than 750 by 1,050 pixels."


class Pictures:
    """Raises GameError with every one that is at fault. A card whose picture was only guessed does without it."""

    def __init__(self, definition: Definition, faces: dict[str, Face], are_needed: bool, doubts: Problems) -> None:
        self._definition, self._errors, layout = definition, Problems(), definition.layout
        stated = {key for sheet in definition.deck.sheets for key, role in sheet.roles.items() if role is Role.PICTURE}
        are_needed = are_needed and not {"image", *stated}.isdisjoint(layout.having(Role.PICTURE))
        lacking, read = Problems(), {}
        for file in dict.fromkeys(face.picture for face in faces.values() if face.picture):
            with (self._errors if are_needed else lacking).catching():
                read[file] = _for_paper(_read(definition, file, span_of(file, definition)))
        self.of_cards = {name: read[face.picture] for name, face in faces.items() if face.picture in read}
        backs = {key: node for key, node in layout.backs.items() if PICTURE_FILE.fullmatch(node.text)}
        self.backs = {key: _for_paper(picture) for key, picture in self._stated(backs)}
        self.icons = {name: _as_an_icon(picture) for name, picture in self._stated(layout.icons)}
        self._errors.stop_on_errors()
        for first in lacking.in_order()[:1]:
            message = f"{first.message} Cards are drawn without {counted(lacking.errors, 'picture')}."
            hint = "Put them beside the game file, or name their folder with `picture_folder`."
            hint = _DOWNLOAD if any(map(ADDRESS.fullmatch, first.quoted)) else hint
            doubts.add([replace(first, severity="warning", message=message, hint=hint)])

    def _stated(self, files: dict[str, Node]) -> Iterator[tuple[str, Image.Image]]:
        for key, node in files.items():
            with self._errors.catching():
                yield key, _read(self._definition, node.text, node.span)


def _read(definition: Definition, file: str, asked_at: Span) -> Image.Image:
    if not file.isprintable():
        raise Mistake(asked_at, f"`{file}` cannot be the name of a file.")
    if ADDRESS.fullmatch(file):
        raise Mistake(asked_at, f"`{file}` is an address, and pictures are never fetched.", _DOWNLOAD)
    path = definition.document.files.locate(file, asked_at)
    try:
        data = read_bytes(path, MOST_BYTES)
    except Mistake as mistake:
        raise Mistake(asked_at, f"The picture `{file}` cannot be used. {mistake.diagnostics[0].message}") from None
    too_large = Mistake(asked_at, f"The picture `{file}` has more than the limit of {MOST_PIXELS:,} pixels.", _SMALLER)
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=_FORMATS) as picture:
            if picture.width * picture.height <= MOST_PIXELS:
                return _upright(picture)
    except Image.DecompressionBombError:
        raise too_large from None
    except Exception:  # a damaged picture fails in many ways
        hint = "Save it again as PNG, JPEG, WebP or GIF."
        raise Mistake(asked_at, f"`{file}` is not a picture, or it is damaged.", hint) from None
    raise too_large


def _upright(source: Image.Image) -> Image.Image:
    """And no finer than a printer shows."""
    picture = ImageOps.exif_transpose(source) or source
    if picture.mode.startswith("I"):  # 16 bits of grey would be clipped to white
        picture = picture.point(lambda grey: grey / 256)
    picture = picture.convert("RGBA")
    picture.thumbnail(_PRINTED_PIXELS)
    picture.format = source.format
    return picture


def _for_paper(picture: Image.Image) -> ImageReader:
    paper, saved = Image.new("RGB", picture.size, "white"), io.BytesIO()
    paper.paste(picture, mask=picture)
    paper.save(saved, "JPEG" if picture.format in ("JPEG", "MPO") else "PNG", quality=92)
    return ImageReader(io.BytesIO(saved.getvalue()))


def _as_an_icon(picture: Image.Image) -> Icon:
    saved = io.BytesIO()
    picture.thumbnail(_ICON_PIXELS)
    picture.save(saved, "PNG")
    url = "data:image/png;base64," + base64.b64encode(saved.getvalue()).decode()
    return Icon(url, min(picture.width / picture.height, _ICON_PIXELS[0] / _ICON_PIXELS[1]))
