"""YAML values that remember where they were written. A scalar stays text until its use gives it a type."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

from .diagnostics import Span

_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_WHOLE_NUMBER = re.compile(r"([-+]?[0-9]{1,18})(?:[.,]0{1,2})?")


@lru_cache(maxsize=4096)  # a large deck asks about the same few texts very often
def as_number(text: str) -> int | None:
    match = _WHOLE_NUMBER.fullmatch(text.strip().replace("\u2212", "-"))
    return int(match[1]) if match else None


def as_flag(text: str) -> bool | None:
    return _FLAGS.get(text.strip().lower())


@dataclass
class Node:
    kind: Literal["text", "list", "map"]
    span: Span
    text: str = ""
    style: str = ""  # how the text was written: plain, in quotes, or as a `|` or `>` block
    items: list["Node"] = field(default_factory=list)
    entries: dict[str, "Node"] = field(default_factory=dict)
    keys: dict[str, "Node"] = field(default_factory=dict)
    origin: Span | None = None  # where the text itself starts, past any quote or block header
    folded: bool = False  # YAML joined several lines into this text

    @property
    def blank(self) -> bool:
        return self.kind == "text" and not self.text and not self.style

    def get(self, key: str) -> "Node | None":
        node = self.entries.get(key)
        return None if node is None or node.blank else node

    def section(self, key: str) -> "Node":
        """The value of a key that may be left out, in which case it is empty."""
        return self.entries.get(key) or Node("text", self.span)

    def pairs(self) -> Iterator[tuple["Node", "Node"]]:
        return ((self.keys[name], value) for name, value in self.entries.items())

    def one_or_many(self) -> list["Node"]:
        return self.items if self.kind == "list" else [] if self.blank else [self]

    def lines(self) -> Iterator[tuple[str, Span]]:
        start = self.origin or self.span
        for offset, line in enumerate(self.text.split("\n")):
            yield line, Span(start.source, start.line + offset, start.column, len(line))

    def span_of(self, start: int, end: int) -> Span:
        """Where `text[start:end]` stands in the file."""
        if self.folded:
            return self.span
        origin, before = self.origin or self.span, self.text[:start]
        column = origin.column + start - before.rfind("\n") - 1
        return Span(origin.source, origin.line + before.count("\n"), column, end - start)
