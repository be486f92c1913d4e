"""Writes a file whole or not at all."""

import os
import secrets
import stat
import time
from contextlib import suppress
from pathlib import Path

_PAUSES = (0.01, 0.03, 0.1, 0.3, 0.5, 1.0)  # seconds


def write_atomically(path: Path, data: bytes) -> None:
    target = Path(os.path.realpath(path))
    # Not from `tempfile`, whose owner-only rights would stay with the file.
    draft = target.parent / f".rulesrun-{secrets.token_hex(8)}"
    try:
        if target.exists() and not target.is_file():
            raise OSError(0, "it is not a file")
        mode = stat.S_IMODE(target.stat().st_mode) if target.exists() else None
        with open(
            draft, "xb", opener=lambda name, flags: os.open(name, flags, 0o666 if mode is None else 0o600)
        ) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if mode is not None:
            draft.chmod(mode)
        move_into_place(draft, target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        with suppress(OSError):
            draft.chmod(0o600)  # Windows deletes no read-only file
        with suppress(OSError):
            draft.unlink()


def move_into_place(draft: Path, target: Path) -> None:
    """Windows refuses while another program has either file open, as a virus scanner does for a moment."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            return os.replace(draft, target)
        time.sleep(pause)
    return os.replace(draft, target)


def why_unwritten(error: OSError) -> str:
    """A file that is refused although its rights allow writing is most likely held by another program."""
    why = str(error.strerror).rstrip(".")
    if isinstance(error, PermissionError) and isinstance(error.filename, str):
        path = Path(error.filename)
        if os.path.isfile(path) and os.access(path, os.W_OK) and os.access(path.parent, os.W_OK):
            return f"{why}. If it is open in another program, close it there"
    return why
