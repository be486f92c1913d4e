"""Spells a command so that it can be pasted into this computer's shell."""

import re
import shlex
import sys

from .language.diagnostics import printable

_BEFORE_A_FORMULA = r"(?=[\s\"]*[-=+@＝＋－＠])"


def command_line(*words: str) -> str:
    return " ".join(map(_quoted_for_windows, words)) if sys.platform == "win32" else shlex.join(words)


def _quoted_for_windows(word: str) -> str:
    """Double quotes suit both cmd.exe and PowerShell. `subprocess.list2cmdline` would leave `&` and `(` bare."""
    if re.fullmatch(r"[\w+=:./\\-]+", word):
        return word
    # A backslash is special only before a quote. A doubled quote, unlike \", does not end the quoting for cmd.exe.
    return '"' + re.sub(r'(\\+)(?="|\Z)', r"\1\1", word).replace('"', '""') + '"'


def never_a_formula(text: str) -> str:
    """A spreadsheet may split cells at a semicolon or a tab too, so what follows one is guarded as well."""
    if re.fullmatch(r"-?[0-9]+", text):
        return text
    return re.sub(rf"(^|;){_BEFORE_A_FORMULA}", r"\1'", " ".join(printable(text).split()))


def as_typed(cell: str) -> str:
    """Takes away the apostrophes of `never_a_formula`."""
    return re.sub(rf"(^|;)'{_BEFORE_A_FORMULA}", r"\1", cell)
