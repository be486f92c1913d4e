"""Keeps machine code, policies and the parser. A cache that is damaged, read-only or shared is passed over."""

import contextlib
import hashlib
import os
import tempfile
from pathlib import Path

import platformdirs

from .saving import move_into_place

_MOST_FILES = 300  # of each kind


def _folder() -> Path | None:
    """What lies here is run as code, so it must be the user's alone."""
    folder = Path(os.environ.get("RULESRUN_CACHE") or platformdirs.user_cache_dir("rulesrun"))
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return folder if _is_private(folder.stat()) else None
    except OSError:
        return None


def _is_private(status: os.stat_result) -> bool:
    return not hasattr(os, "getuid") or (status.st_uid == os.getuid() and not status.st_mode & 0o022)


def key_of(*ingredients: object) -> str:
    return hashlib.sha256(repr(ingredients).encode()).hexdigest()


def _seal(key: str, code: bytes) -> bytes:
    return hashlib.sha256(key.encode() + code).digest()


def fetch(key: str, kind: str = "code") -> bytes | None:
    with contextlib.suppress(OSError):
        if (folder := _folder()) and (path := folder / f"{key}.{kind}").is_file() and _is_private(path.stat()):
            data = path.read_bytes()
            return data[32:] if data[:32] == _seal(key, data[32:]) else None
    return None


def keep(key: str, code: bytes, kind: str = "code") -> None:
    with contextlib.suppress(OSError):
        if folder := _folder():
            descriptor, draft = tempfile.mkstemp(dir=folder, suffix=f".{kind}")
            try:
                with open(descriptor, "wb") as file:
                    file.write(_seal(key, code) + code)
                move_into_place(Path(draft), folder / f"{key}.{kind}")
            finally:
                Path(draft).unlink(missing_ok=True)
            for old in sorted(folder.glob(f"*.{kind}"), key=lambda path: path.stat().st_mtime)[:-_MOST_FILES]:
                old.unlink()
