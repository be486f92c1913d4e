"""What differs between Windows' console and other terminals."""

import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import TextIO

_ANSI = 0x1 | 0x4  # ENABLE_PROCESSED_OUTPUT and ENABLE_VIRTUAL_TERMINAL_PROCESSING
_CLEAR_SCREEN_AND_SCROLLBACK = "\x1b[H\x1b[2J\x1b[3J"


def is_terminal(stream: TextIO | None) -> bool:
    """On Windows `isatty` is true of any device, even NUL."""
    return bool(stream and stream.isatty() and (sys.platform != "win32" or _console_mode(stream) is not None))


@contextmanager
def ansi_turned_on() -> Iterator[None]:
    """Windows' classic console shows escape codes as text until it is told otherwise."""
    with ExitStack() as restoring:
        for stream in (sys.stdout, sys.stderr):
            if (mode := _console_mode(stream)) is not None:
                _set_console_mode(stream, mode | _ANSI)
                restoring.callback(_set_console_mode, stream, mode)
        yield


def lacks_ansi() -> bool:
    """True of a console in legacy mode, which cannot have it turned on."""
    return any(mode is not None and mode & _ANSI != _ANSI for mode in map(_console_mode, (sys.stdout, sys.stderr)))


def clear_screen() -> None:
    if lacks_ansi():
        sys.stdout.flush()
        os.system("cls")
    else:
        sys.stdout.write(_CLEAR_SCREEN_AND_SCROLLBACK)


def drop_typed_keys() -> None:
    if sys.platform == "win32":
        ctypes.windll.kernel32.FlushConsoleInputBuffer(_handle(sys.stdin))
    else:
        import termios

        termios.tcflush(sys.stdin, termios.TCIFLUSH)


def _console_mode(stream: TextIO | None) -> int | None:
    """None for all but a Windows console."""
    if sys.platform == "win32" and stream and stream.isatty():
        mode = ctypes.c_ulong()
        if ctypes.windll.kernel32.GetConsoleMode(_handle(stream), ctypes.pointer(mode)):
            return mode.value
    return None


def _set_console_mode(stream: TextIO, mode: int) -> None:
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetConsoleMode(_handle(stream), mode)


def _handle(stream: TextIO) -> ctypes.c_void_p:
    if sys.platform == "win32":
        import msvcrt

        return ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))
    raise NotImplementedError("Only Windows has handles.")
