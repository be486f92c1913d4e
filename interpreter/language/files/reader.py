"""Builds nodes from PyYAML's events, so that nothing is typed by guesswork and no key is lost in silence."""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from .. import limits
from ..diagnostics import Mistake, Problems, Source, Span, printable
from ..nodes import Node
from .scanner import events_in
from .sizes import check_sizes
from .yaml_errors import explain_yaml_error


def read_yaml(source: Source, problems: Problems) -> Node:
    try:
        root = _Reader(source, problems).document()
    except yaml.YAMLError as error:
        raise explain_yaml_error(error, source) from None
    check_sizes(root)
    return root


class _Reader:
    def __init__(self, source: Source, problems: Problems) -> None:
        self.source = source
        self.problems = problems
        self.events: Iterator[Any] = events_in(source)
        self.anchors: dict[str, tuple[Node, int, int]] = {}
        self.values = 0
        self.deepest = 0

    def document(self) -> Node:
        nodes = (self.node(event, 0) for event in self.events if isinstance(event, yaml.NodeEvent))
        documents = (node for node in nodes if not node.blank)
        first = next(documents, None)
        if first is None:
            raise Mistake(Span(self.source), "The file is empty.", "`rulesrun new` writes a small game to start from.")
        if second := next(documents, None):
            raise Mistake(second.span, "A second document starts here.", "A file holds one game. Remove the `---`.")
        return first

    def node(self, event: Any, depth: int) -> Node:
        span = self.span(event)
        if isinstance(event, yaml.AliasEvent):
            return self.alias(event.anchor or "", span, depth)
        if event.tag is not None:
            hint = "In rules, write `not` for `!`. Put other text in quotes."
            raise Mistake(span.part(0, 1), "A value cannot start with `!`.", hint)
        values_before, deepest_before, self.deepest = self.values, self.deepest, 0
        self.spend(1, depth, span)
        if isinstance(event, yaml.ScalarEvent):
            node = self.scalar(event, span)
        elif isinstance(event, yaml.SequenceStartEvent):
            node = Node("list", span, items=list(self.children(depth)))
        else:
            node = self.mapping(span, depth)
        if event.anchor:
            self.anchors[event.anchor] = node, self.values - values_before, self.deepest - depth
        self.deepest = max(self.deepest, deepest_before)
        return node

    def alias(self, name: str, span: Span, depth: int) -> Node:
        if name not in self.anchors:
            hint = "Put text that starts with `*` in quotes."
            raise Mistake(span, f"`*{name}` refers to no earlier `&{name}`.", hint)
        node, size, height = self.anchors[name]
        self.spend(size, depth + height, span)
        return node

    def spend(self, values: int, depth: int, span: Span) -> None:
        self.values += values
        self.deepest = max(self.deepest, depth)
        if self.values > limits.YAML_VALUES:
            message = f"With its aliases written out, the file passes the limit of {limits.YAML_VALUES:,} values."
            raise Mistake(span, message)
        if depth > limits.YAML_DEPTH:
            raise Mistake(span, f"Values are nested deeper than the limit of {limits.YAML_DEPTH}.")

    def children(self, depth: int) -> Iterator[Node]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield self.node(event, depth + 1)

    def scalar(self, event: Any, span: Span) -> Node:
        style = event.style or ""
        node = Node("text", span, printable(event.value), style, origin=span.part(bool(style), 1))
        self.spend(len(node.text) // 20, 0, span)
        node.folded = style != "|" and event.end_mark.line > event.start_mark.line
        if style == "|":
            node.origin = self.block_origin(node.text, span.line)
        elif not style and node.text and not node.folded and re.match(r" #[^\s#]", self.rest_of_line(span)):
            hint = f'If the rest belongs to it, use quotes: "{node.text}{self.rest_of_line(span).rstrip()}"'
            self.problems.warn(span, f"This text stops at `{node.text}`, because ` #` starts a comment.", hint)
        return node

    def block_origin(self, text: str, header_line: int) -> Span:
        for written, read in zip(self.source.lines[header_line:], text.split("\n"), strict=False):
            if read.strip():
                return Span(self.source, header_line + 1, len(written) - len(read) + 1)
        return Span(self.source, header_line + 1)

    def mapping(self, span: Span, depth: int) -> Node:
        node, merged = Node("map", span), []
        children = self.children(depth)
        for key, value in zip(children, children, strict=True):
            if key.kind != "text":
                raise Mistake(key.span, "A name is needed here.", 'Put text that starts with `{` or `[` in "quotes".')
            if key.text == "<<" and not key.style:
                merged += value.one_or_many()
            elif first := node.keys.get(key.text):
                hint = f"It is first given on line {first.span.line}: {first.span.source_line.strip()[:80]}"
                self.problems.error(key.span, f"`{key.text}` is given twice.", hint + "\nKeep one of the two.")
            else:
                node.keys[key.text] = key
                is_null = value.blank or (value.text in ("null", "~") and not value.style)
                node.entries[key.text] = Node("text", key.span) if is_null else value
        for other in merged:
            if other.kind != "map":
                raise Mistake(other.span, "`<<` can only merge keys with their values.")
            for key, value in other.pairs():
                node.keys.setdefault(key.text, key)
                node.entries.setdefault(key.text, value)
        return node

    def span(self, event: Any) -> Span:
        start, end = event.start_mark, event.end_mark
        length = end.column - start.column if end.line == start.line else 1
        return Span(self.source, start.line + 1, start.column + 1, max(length, 1))

    @staticmethod
    def rest_of_line(span: Span) -> str:
        end = span.column - 1 + span.length
        return span.source_line[end : end + 80]
