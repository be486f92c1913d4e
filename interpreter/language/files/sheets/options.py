"""What a game file says about one of its sheets, and the questions whose answers go there."""

import json
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from ...diagnostics import Code, Diagnostic, Mistake, Span, diagnose, listing, suggest
from ...nodes import Node, as_flag, as_number

NONE = "none"  # in place of a column
_ONE_VALUE = ("encoding", "name", "quantity", "picture", "picture_folder")
_KEYS = ("from", "copies", "worksheet", "headings", *_ONE_VALUE, "text", "ignore", "words", "blank", "skip", "keep")
_NEED_NO_QUOTES = re.compile(r"\w+(?:[ ./-]+\w+)*")
_ROWS = re.compile(r"(\d{1,7})(?:\.\.(\d{1,7}))?")

Value = str | int | range  # of rows, with its stop as the last
Changes = Mapping[str, Value | Sequence[Value]]
Answer = tuple[str, Changes | list[Changes]]  # when it is right, and what it adds to the entry or to each copy of it


@dataclass
class Options:
    """An entry of `deck` that names a sheet."""

    entry: Node
    is_alone: bool  # and not one of a list
    questions: list[Diagnostic] = field(default_factory=list)

    def __post_init__(self) -> None:
        for key, node in self.entry.pairs():
            if key.text not in _KEYS:
                hint = suggest(key.text, _KEYS, f"Add a column to the sheet. Here you may write {listing(_KEYS[1:])}.")
                raise Mistake(key.span, f"Cards from a sheet take their attributes from it, so not `{key.text}`.", hint)
            if node.blank:
                raise Mistake(key.span, f"`{key.text}` has no value.", 'A heading such as "#" needs quotes.')
            if key.text in _ONE_VALUE and node.kind != "text":
                raise Mistake(node.span, f"`{key.text}` takes one value, not a list.")

    @property
    def file(self) -> Node:
        return self.entry.entries.get("from", self.entry)

    def text(self, key: str) -> str:
        return self.entry.section(key).text

    def many(self, key: str) -> list[Node]:
        return self.entry.section(key).one_or_many()

    def ask(self, span: Span, message: str, *answers: Answer, **more: Any) -> None:
        self.questions.append(self.question(span, message, *answers, **more))

    def question(
        self,
        span: Span,
        message: str,
        *answers: Answer,
        severity: Literal["error", "warning"] = "warning",
        also_on: Sequence[Span] = (),
        advice: str = "",
        is_safe: bool = False,
    ) -> Diagnostic:
        """The first answer is the likeliest."""
        source = self.entry.span.source
        lines = [f"{when}, write:\n  {self._to_paste(changes)}" for when, changes in answers]
        place = f"It replaces the entry on line {self.entry.span.line} of {os.path.basename(source.name)}."
        found = diagnose(span, message, "\n".join(filter(None, [advice, *lines, place])), severity)
        others = tuple(dict.fromkeys(diagnose(each, "").line for each in also_on))
        return replace(
            found,
            code=Code.SAFE_QUESTION if is_safe else Code.QUESTION,
            subject=self.with_changes(answers[0][1]),
            also_on=others,
        )

    def _to_paste(self, changes: Changes | list[Changes]) -> str:
        if self.is_alone:
            return f"deck: {self.with_changes(changes)}"
        return "\n  ".join(
            f"- {self.with_changes(each)}" for each in (changes if isinstance(changes, list) else [changes])
        )

    def with_changes(self, changes: Changes | list[Changes]) -> str:
        """The entry on one line. A list is added to, and any other value replaced."""
        if isinstance(changes, list):
            return f"[{', '.join(map(self.with_changes, changes))}]"
        values = {"from": _written(self.file.text)} | {
            key: f"[{', '.join(map(_as_it_stands, node.items))}]" if node.kind == "list" else _as_it_stands(node)
            for key, node in self.entry.entries.items()
        }
        for key, change in changes.items():
            if isinstance(change, str | int):
                values[key] = _written(change)
            else:
                items = dict.fromkeys([*map(_as_it_stands, self.many(key)), *map(_written, change)])
                values[key] = f"[{', '.join(items)}]"
        return "{" + ", ".join(f"{key}: {value}" for key, value in values.items()) + "}"


def rows_named(node: Node) -> range | None:
    """A number or a range, unless it is in quotes."""
    ends = None if node.style else _ROWS.fullmatch(node.text)
    return range(int(ends[1]), int(ends[2] or ends[1]) + 1) if ends else None


def _as_it_stands(node: Node) -> str:
    return node.text if rows_named(node) is not None else _written(node.text)


def _written(value: Value) -> str:
    if isinstance(value, range):
        return f"{value.start}..{value.stop}"
    if isinstance(value, int):
        return str(value)
    is_plain = _NEED_NO_QUOTES.fullmatch(value) and not _ROWS.fullmatch(value)
    is_text = as_flag(value) is None and as_number(value) is None and value.lower() != "null"
    return value if is_plain and is_text else json.dumps(value, ensure_ascii=False)
