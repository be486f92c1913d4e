"""Bounds how deep rules nest through their calls. The limits on blocks, formulas and calls alone would multiply."""

from collections.abc import Iterator, Mapping

from ..diagnostics import Mistake, Span
from ..syntax import tree
from ..syntax.tree import Part

MOST_NESTING = 100


def check_nesting(starts: list[tree.Routine], named: Mapping[str, tree.Routine]) -> None:
    heights: dict[tree.Routine, int] = {}

    def of_routine(routine: tree.Routine, depth: int, span: Span) -> int:
        if routine not in heights:
            heights[routine] = 0  # a routine that runs itself is refused later
            heights[routine] = max((of_part(part, depth, span) for part in routine.body or []), default=0)
        return heights[routine]

    def of_part(node: Part, depth: int, outer: Span) -> int:
        span, height = node.span if node.span.source is outer.source else outer, 1
        if depth < MOST_NESTING and isinstance(node, tree.Name) and node.name in named:
            height += of_routine(named[node.name], depth + 1, span)
        elif depth < MOST_NESTING:
            height += max((of_part(part, depth + 1, span) for part in _parts(list(vars(node).values()))), default=0)
        if depth + height > MOST_NESTING:
            message = f"Through the phases and terms that they use, rules nest deeper than the limit of {MOST_NESTING}."
            raise Mistake(span, message, "Work some parts out first, and keep them in variables.")
        return height

    for start in starts:
        of_routine(start, 0, start.name.span)


def _parts(pending: list[object]) -> Iterator[Part]:
    while pending:
        node = pending.pop()
        if isinstance(node, Part):
            yield node
        elif isinstance(node, list | tuple):
            pending += node
        elif isinstance(node, tree.Clause | tree.Option):
            pending += vars(node).values()
