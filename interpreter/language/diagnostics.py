"""Places in a file, and what is wrong there. A diagnostic is data; `str` renders it."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property
from typing import Literal, NamedTuple

_CONTROL_CODES = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_EXCERPT_WIDTH = 160
_MOST_LETTERS = 2_000
MOST_SHOWN = 50  # errors, and as many warnings
# The cause of an error that may only follow from another, and so is shown only when it stands alone.
KNOCK_ON = "knock-on"


def printable(text: str) -> str:
    """The text without anything that a terminal would obey."""
    return _CONTROL_CODES.sub("\ufffd", text)


@dataclass(frozen=True, eq=False)
class Source:
    name: str
    text: str = field(repr=False)

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    def place_of(self, line: int, column: int) -> tuple[int, int, str]:
        """As its author sees the file, with a sentence that says so if that is not as text."""
        return line, column, ""


@dataclass(frozen=True)
class Span:
    """A stretch of one line. Lines and columns count from 1."""

    source: Source
    line: int = 1
    column: int = 1
    length: int = 1

    def part(self, offset: int, length: int) -> "Span":
        return Span(self.source, self.line, self.column + offset, length)

    def through(self, last: "Span") -> "Span":
        return self.part(0, last.column + last.length - self.column) if last.line == self.line else self

    @property
    def source_line(self) -> str:
        lines = self.source.lines
        return lines[self.line - 1] if 0 < self.line <= len(lines) else ""

    @property
    def text(self) -> str:
        return self.source_line[self.column - 1 : self.column - 1 + self.length]


Finding = tuple[Span, str, str]  # a place, a message and a hint


class Code(Enum):
    """The kinds of error that other code tells apart. None may do so by the wording of a message."""

    OTHER, WRONG_TYPE, OUTSIDE_A_LOOP, ELSE_WITHOUT_IF = auto(), auto(), auto(), auto()
    UNKNOWN_KEY, UNKNOWN_NAME, UNKNOWN_VERB, UNKNOWN_ATTRIBUTE = auto(), auto(), auto(), auto()
    # About a card sheet. A new game may take the likely answer of a safe one, which changes no count and no name.
    QUESTION, SAFE_QUESTION = auto(), auto()


class Misfit(NamedTuple):
    """A type that an error is about, and the formula that has it, if the error names one."""

    type: str
    formula: str = ""


@dataclass(frozen=True)
class Diagnostic:
    """One error or warning about a file."""

    file: str
    line: int
    column: int
    severity: Literal["error", "warning"]
    message: str
    hint: str
    _excerpt: str = field(default="", repr=False, compare=False)
    source_line: str = field(default="", repr=False, compare=False)
    cause: str = field(default="", repr=False, compare=False)  # errors that share one are shown as one
    also_on: tuple[int, ...] = field(default=(), repr=False, compare=False)  # the lines of those others
    code: Code = field(default=Code.OTHER, repr=False, compare=False)
    subject: str = field(default="", repr=False, compare=False)  # an unknown attribute, or a question's likely answer
    misfits: tuple[Misfit, ...] = field(default=(), repr=False, compare=False)  # of WRONG_TYPE

    @property
    def quoted(self) -> list[str]:
        """The parts of the message that are marked as text of a game file."""
        return self.message.split("`")[1:-1:2]

    @property
    def is_a_question(self) -> bool:
        return self.code in (Code.QUESTION, Code.SAFE_QUESTION)

    def as_json(self) -> dict[str, str | int]:
        plain = {key: getattr(self, key) for key in ("file", "line", "column", "severity", "message")}
        return {**plain, "hint": self._whole_hint()}

    def _whole_hint(self) -> str:
        lines = listing(self.also_on, most=8).replace("`", "")
        also = f"The same goes for line{'s' * (len(self.also_on) > 1)} {lines}."
        return f"{self.hint}\n{also}".strip() if lines else self.hint

    def __str__(self) -> str:
        heading = f"{self.file}:{self.line}:{self.column}: {self.severity}: {self.message}"
        hint = self._whole_hint() and "  hint: " + self._whole_hint().replace("\n", "\n        ")
        return "\n".join(part for part in (heading, self._excerpt, hint) if part)


def diagnose(span: Span, message: str, hint: str = "", severity: Literal["error", "warning"] = "error") -> Diagnostic:
    name = printable(span.source.name)
    line, column, remark = span.source.place_of(span.line, span.column)
    message, hint = _brief(message), _brief(f"{remark}\n{hint}".strip())
    return Diagnostic(name, line, column, severity, message, hint, _excerpt(span, line), span.source_line)


def _brief(text: str) -> str:
    """A message may quote a name or a value of any length."""
    return printable(re.sub(r"([^\s`]{200})[^\s`]+", r"\1...", text)[:_MOST_LETTERS])


def _excerpt(span: Span, number: int) -> str:
    skipped = max(0, span.column - _EXCERPT_WIDTH + 20)
    line = printable(span.source_line[skipped : skipped + _EXCERPT_WIDTH]).replace("\t", " ").rstrip()
    if not line:
        return ""
    start = span.column - 1 - skipped
    carets = " " * _width(line[:start].ljust(start)) + "^" * max(1, _width(line[start : start + span.length]))
    return f"{number:>5} | {line}\n      | {carets}"


def _width(text: str) -> int:
    return sum(0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)


class GameError(Exception):
    """A game file or record is at fault. `diagnostics` says where and why."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = list(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.diagnostics))


class Mistake(GameError):
    """One error, which abandons the piece being read."""

    def __init__(
        self, span: Span, message: str, hint: str = "", cause: str = "", code: Code = Code.OTHER, subject: str = ""
    ) -> None:
        super().__init__([replace(diagnose(span, message, hint), cause=cause, code=code, subject=subject)])

    def about(self, *misfits: Misfit) -> "Mistake":
        """Makes this an error of types, which can then be traced to where those types came from."""
        self.diagnostics[0] = replace(self.diagnostics[0], code=Code.WRONG_TYPE, misfits=misfits)
        return self

    def __reduce__(self) -> tuple[type[GameError], tuple[list[Diagnostic]]]:
        return GameError, (self.diagnostics,)


class Problems:
    """Collects diagnostics, so that independent mistakes are reported in one run."""

    def __init__(self) -> None:
        self._found: dict[tuple[str, int, int, str], Diagnostic] = {}
        self.errors = 0

    def add(self, diagnostics: Iterable[Diagnostic]) -> None:
        for found in diagnostics:
            self.errors += found.severity == "error"
            self._found.setdefault((found.file, found.line, found.column, found.severity), found)

    def error(self, span: Span, message: str, hint: str = "") -> None:
        self.add([diagnose(span, message, hint)])

    def warn(self, span: Span, message: str, hint: str = "") -> None:
        self.add([diagnose(span, message, hint, "warning")])

    @contextmanager
    def catching(self) -> Iterator[None]:
        try:
            yield
        except GameError as error:
            self.add(error.diagnostics)

    def in_order(self) -> list[Diagnostic]:
        found = [self._found[place] for place in sorted(self._found)]
        if any(each.severity == "error" and each.cause != KNOCK_ON for each in found):
            found = [each for each in found if each.cause != KNOCK_ON]
        return list(_capped(_one_for_each_cause(found)))

    def stop_on_errors(self) -> None:
        if self.errors:
            raise GameError(self.in_order())


def _one_for_each_cause(found: list[Diagnostic]) -> Iterator[Diagnostic]:
    groups: dict[object, list[Diagnostic]] = {}
    for index, each in enumerate(found):
        groups.setdefault((each.file, each.cause) if each.cause not in ("", KNOCK_ON) else index, []).append(each)
    for group in groups.values():
        lines = {line for each in group for line in (each.line, *each.also_on)} - {group[0].line}
        yield replace(group[0], also_on=tuple(sorted(lines)))


def _capped(found: Iterable[Diagnostic]) -> Iterator[Diagnostic]:
    seen = {"error": 0, "warning": 0}
    for each in found:
        seen[each.severity] += 1
        if seen[each.severity] <= MOST_SHOWN:
            yield each
        elif seen[each.severity] == MOST_SHOWN + 1:
            message = f"More {each.severity}s follow. Only the first {MOST_SHOWN} are shown."
            yield Diagnostic(each.file, each.line, each.column, each.severity, message, "")


def closest(word: str, known: Iterable[str]) -> str | None:
    """The known name that `word` is probably a slip for."""
    by_folded = {name.casefold(): name for name in known}
    folded = word.casefold()[:80]
    as_long = [name for name in by_folded if abs(len(name) - len(folded)) <= max(3, len(name), len(folded)) // 3]
    swapped = [name for name in as_long if sorted(name) == sorted(folded)]
    matches = (
        difflib.get_close_matches(folded, swapped, 1, 0.5)
        or difflib.get_close_matches(folded, as_long, 1, 0.65)
        or [name for name in by_folded if len(folded) > 3 and (name.startswith(folded) or folded in name.split("_"))]
    )
    return by_folded[matches[0]] if matches else None


def suggest(word: str, known: Iterable[str], otherwise: str = "") -> str:
    """A hint for an unknown name: the nearest known one, or else the list of them."""
    names = list(known)
    if match := closest(word, names):
        return f"Did you mean `{match}`?"
    return otherwise or (f"Choose from {listing(names, 'or')}." if names else "")


def listing(names: Iterable[object], joiner: str = "and", most: int = 20) -> str:
    quoted = [f"`{name}`" for name in names]
    if len(quoted) > most:
        quoted[most:] = [f"{len(quoted) - most} more"]
    return f"{', '.join(quoted[:-1])} {joiner} {quoted[-1]}" if len(quoted) > 1 else "".join(quoted)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
