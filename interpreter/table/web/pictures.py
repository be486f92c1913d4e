"""The pictures of cards, icons and backs. A browser asks for one by its digest, never by a path."""

import hashlib
import os
from dataclasses import dataclass
from pathlib import Path

from ...language.definition import Definition
from ...language.diagnostics import GameError
from ...language.files.sources import read_bytes
from . import limits

_TYPES = {
    ".gif": "image/gif",
    ".jpeg": "image/jpeg",
    ".jpg": "image/jpeg",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webp": "image/webp",
}


@dataclass(frozen=True)
class Picture:
    media_type: str
    data: bytes

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.media_type.encode() + self.data).hexdigest()


def read_pictures(definition: Definition, folder: Path) -> tuple[dict[str, Picture], list[str]]:
    """The pictures by the name of their file, and why any other is left out."""
    pictures, left_out, room = {}, [], limits.ALL_PICTURES_BYTES
    root = os.path.realpath(folder)
    for name in definition.layout.picture_files(definition.deck):
        path = Path(os.path.realpath(os.path.join(root, name.replace("\\", "/"))))
        if not path.is_relative_to(root):
            why = "It is outside the game's folder."
        elif path.suffix.lower() not in _TYPES:
            why = "It is not a PNG, JPEG, GIF, WebP or SVG file."
        else:
            try:
                data = read_bytes(path, limits.PICTURE_BYTES)
                if len(data) <= room:
                    pictures[name], room = Picture(_TYPES[path.suffix.lower()], data), room - len(data)
                    continue
                why = f"Together, the pictures pass the limit of {limits.ALL_PICTURES_BYTES:,} bytes."
            except GameError as error:
                why = error.diagnostics[0].message
        left_out.append(f"The picture `{name}` is left out. {why}")
    return pictures, left_out
