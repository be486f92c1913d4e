"""A card's text, with its values filled in and its few marks read. All else in it stays as it was typed."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from ..diagnostics import MOST_SHOWN, Finding, GameError, Source, Span, suggest
from .deck import Deck
from .face import Layout
from .formulas import ParamValue, work_out
from .roles import Role

_PLACEHOLDER = re.compile(r"\{([^{}\n]{1,60})\}")
_LINE_END = re.compile(r"\n|\\n|(?i:<br ?/?>)")
_MARKS = re.compile(
    r"<(?P<tag>b|i|strong|em)>(?P<tagged>.+?)</(?P=tag)>"
    r"|(?<![\w*/+-])(?P<stars>\*{1,3})(?P<starred>[^\s*/].*?)(?<![\s/])(?P=stars)(?![\w*/])"
    r"|\{\{ ?(?P<doubled>[^\[\]{}\n]{1,60}?) ?\}\}"
    r"|[\[{](?P<word>[^\[\]{}\n]{1,60})[\]}]",
    re.DOTALL | re.IGNORECASE,
)
_OTHER_MARKUP = re.compile(r"</\w+>|<(?:p|li|hr|\w+ ?/|\w+(?: \w+)?=[^<>]{1,80})>|&(?:[a-z]{2,8}|#\d{2,6});|\[/\w+\]")
_MOST_FORMULAS = 4  # on a card, since each is parsed


class Run(NamedTuple):
    """A stretch of text in one style. That of an icon is its name."""

    text: str
    is_bold: bool = False
    is_italic: bool = False
    is_icon: bool = False


def runs_of(text: str, values: Mapping[str, ParamValue], icons: Collection[str]) -> tuple[Run, ...]:
    lines = (" ".join(line.split()) for line in _LINE_END.split(text))
    return tuple(_Wording(values, icons).runs("\n".join(filter(None, lines)), Run("")))


def markup_left_in(runs: Iterable[Run]) -> list[str]:
    """Tags and codes that another program would have read."""
    return [mark for run in runs for mark in _OTHER_MARKUP.findall(run.text)]


class _Wording:
    def __init__(self, values: Mapping[str, ParamValue], icons: Collection[str]) -> None:
        self.values, self.icons, self.formulas = values, icons, 0
        self.icons_in_any_case = {icon.casefold(): icon for icon in icons}

    def runs(self, text: str, style: Run) -> Iterator[Run]:
        start = 0
        for match in _MARKS.finditer(text):
            yield from [style._replace(text=text[start : match.start()])] * (start < match.start())
            yield from self._marked(match, style)
            start = match.end()
        yield from [style._replace(text=text[start:])] * (start < len(text))

    def _marked(self, match: re.Match[str], style: Run) -> Iterator[Run]:
        word = match["word"] or match["doubled"]
        if not word:
            mark = match["stars"] or match["tag"].lower()
            is_bold, is_italic = mark in ("b", "strong", "**", "***"), mark in ("i", "em", "*", "***")
            inner = Run("", style.is_bold or is_bold, style.is_italic or is_italic)
            inside = match["tagged"] or match["starred"]
            yield from [style._replace(text=match[0])] if inner == style else self.runs(inside, inner)
        elif match[0][0] + match[0][-1] == "{}" and (value := self._value(word)) is not None:
            yield style._replace(text=("yes" if value else "no") if isinstance(value, bool) else str(value))
        elif icon := word if word in self.icons else self.icons_in_any_case.get(word.casefold()):
            yield style._replace(text=icon, is_icon=True)
        else:
            yield style._replace(text=match[0])

    def _value(self, formula: str) -> ParamValue | None:
        """A heading may be written as the sheet has it. `{2}` is left, as many games mean a cost by it."""
        for name in formula, "_".join(formula.lower().split()) if len(formula) > 1 else formula:
            if name in self.values:
                return self.values[name]
        names = re.findall(r"[^\W\d]\w*", formula)
        if names and all(name in self.values for name in names) and self.formulas < _MOST_FORMULAS:
            self.formulas += 1
            with suppress(GameError):
                return work_out(formula, Span(Source("", formula)), self.values)
        return None


def stale_placeholders(deck: Deck, layout: Layout, params: Collection[str]) -> Iterator[Finding]:
    """A word in curly brackets that names nothing would be printed with them."""
    known, seen = [*deck.attributes, *params, *layout.icons], set[str]()
    for key in (*layout.having(Role.WORDING), *layout.having(Role.FLAVOUR)):
        for cell in (design.cells[key] for design in deck.designs.values() if "{" in design.text(key)):
            for match in _PLACEHOLDER.finditer(cell.text):
                for word in set(re.findall(r"\b[a-z_]{3,}\b", match[1])).difference(known, seen):
                    if len(seen) < MOST_SHOWN and "_".join(match[1].split()) not in known:
                        seen.add(word)
                        hint = suggest(word, known, f"For an icon, add `face: {{icons: {{{word}: {word}.png}}}}`.")
                        yield (
                            cell.span,
                            f"`{word}` is no attribute, param or icon, so `{match[0]}` stays as it is.",
                            hint,
                        )
