"""Splits rules into lines of words, and nests the lines by their indentation."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from .. import limits
from ..diagnostics import Mistake, Problems, Span

_WORD = re.compile(
    r"""(?P<space>\s+|\#.*)
      | (?P<decimal>[0-9]+\.[0-9]+)
      | (?P<NUMBER>[0-9]+(?!\w))
      | (?P<NAME>\w(?:\w|[\u0300-\u036f\u0900-\u0dff\u0e31-\u0e4e])*)
      | (?P<TEXT>"[^"]*"|'[^']*'|[“„][^“”"]*[”“"]|"[^“”"]*”|‘[^‘’]*’)
      | (?P<foreign>=>|=<|===|&&|\|\||<>|->|\+\+|\*\*|:=|/=|\.\.\.)
      | (?P<COMPARE>[<>=!]=|[<>≤≥≠])
      | (?P<ASSIGN>[-+*−–]?=)
      | (?P<TIMES>//|[*%×])
      | (?P<sign>\.\.|[-−–+.,:;()\[\]])
      | (?P<other>.)""",
    re.VERBOSE,
)
_AS_MEANT = str.maketrans({"−": "-", "–": "-", "×": "*", "≤": "<=", "≥": ">=", "≠": "!="})
_HABITS = {
    "&&": "Write `and`.",
    "&": "Write `and`.",
    "||": "Write `or`.",
    "|": "Write `or`.",
    "!": "Write `not`.",
    "=>": "Write `>=` for 'at least', or `:` before what should happen.",
    "=<": "Write `<=`.",
    "===": "Write `==`.",
    "<>": "Write `!=`.",
    ":=": "Write `=`.",
    "->": "Write `move ... to ...` for cards, or `:` before what should happen.",
    "++": "Write `+= 1`.",
    "**": "Multiply with `*`.",
    "^": "Multiply with `*`.",
    "/": "Write `//`, which divides and rounds down.",
    "/=": "Write `x = x // 2`, which divides and rounds down.",
    "...": "A range has two dots: `1..5`.",
    "{": "A block starts with `:` and is indented. A list stands in `[ ]`, and a param needs no brackets.",
    "}": "A block ends where its indentation ends.",
    **dict.fromkeys("♣♦♥♠", "Write a suit as `hearts`, and a card as `QH`."),
    "`": "Remove it. A line of ``` only marks code in a chat or a web page.",
    "?": "Write `a if test else b`.",
}
_CLOSERS = {"(": ")", "[": "]"}


@dataclass(frozen=True)
class Word:
    kind: str  # a terminal of the grammar, "sign", or "bad" for what cannot be read
    text: str
    span: Span


@dataclass
class Line:
    words: list[Word]
    under: list["Line"] = field(default_factory=list)
    mistake: Mistake | None = None

    @property
    def span(self) -> Span:
        return self.words[0].span.through(self.words[-1].span)

    @property
    def indent(self) -> int:
        return self.words[0].span.column


def words_in(text: str, start: Span) -> Iterator[Word]:
    for match in _WORD.finditer(text):
        kind, span = match.lastgroup or "", start.part(match.start(), len(match[0]))
        if kind != "space":
            meant = match[0] if kind == "TEXT" else match[0].translate(_AS_MEANT)
            yield Word("bad" if kind in ("foreign", "other", "decimal") else kind, meant, span)


def unreadable(word: Word) -> Mistake:
    if word.text in "'’" and re.search(r"\w.s\b", word.span.part(-1, 4).text):
        return Mistake(word.span, "Rules do not use `'s`.", "Write a dot, as in `p.hand`.")
    if word.text in "\"'“”„‘’":
        return Mistake(word.span, "This quote is never closed.", "Text starts and ends with a quote, on one line.")
    if word.text == "&" and (name := re.search(r"[A-Z]\w* & [A-Z]\w*", word.span.source_line)):
        return Mistake(word.span, "`&` has no meaning in rules.", f'Write `and`, or a name in quotes: "{name[0]}"')
    if word.text[0].isdigit():
        return Mistake(word.span, "Numbers in a game are whole numbers.", "Count in smaller units, such as halves.")
    message = f"`{word.text}` has no meaning in rules."
    return Mistake(word.span, message, _HABITS.get(word.text, 'Remove it, or put text in "quotes".'))


def nested_lines(lines: Iterable[tuple[str, Span]], problems: Problems) -> list[Line]:
    """The outermost lines, each with the lines indented under it."""
    outermost: list[Line] = []
    levels = [outermost]
    for line in _joined(lines):
        while len(levels) > 1 and line.indent <= levels[-2][-1].indent:
            levels.pop()
        level = levels[-1]
        if level and line.indent > level[-1].indent:
            if len(levels) > limits.BLOCK_DEPTH:
                hint = "Move the inner part into a phase of its own."
                raise Mistake(line.span, f"Blocks are nested deeper than the limit of {limits.BLOCK_DEPTH}.", hint)
            level = level[-1].under
            levels.append(level)
        elif level and line.indent < level[-1].indent:
            problems.add(_misaligned(line, level).diagnostics)
        level.append(line)
    return outermost


def _misaligned(line: Line, level: list[Line]) -> Mistake:
    # If only one line came before, and the others agree with this one, that first line is the odd one.
    odd = level[0] if len(level) == 1 and not level[0].under else line
    hint = "Give them all the same indentation."
    return Mistake(odd.span, "This line does not line up with the others in its block.", hint)


def _joined(lines: Iterable[tuple[str, Span]]) -> Iterator[Line]:
    """A line goes on while a bracket is open."""
    line: Line | None = None
    opened: list[Word] = []
    for text, start in lines:
        words = list(words_in(text, start))
        if not words:
            continue
        if line and opened and (words[0].span.column > line.indent or words[0].text in ")]"):
            line.words += words
        else:
            if line:
                yield _finished(line, opened)
            line, opened = Line(words), []
        if "\t" in text[: len(text) - len(text.lstrip())]:
            line.mistake = Mistake(start.part(text.index("\t"), 1), "A tab is used here.", "Indent with spaces only.")
        for word in words:
            if word.kind == "bad":
                line.mistake = line.mistake or unreadable(word)
            elif word.text in _CLOSERS:
                opened.append(word)
            elif word.text in _CLOSERS.values():
                line.mistake = line.mistake or _mismatch(opened[-1] if opened else None, word)
                del opened[-1:]
    if line:
        yield _finished(line, opened)


def _mismatch(opener: Word | None, closer: Word) -> Mistake | None:
    if opener is None:
        return Mistake(closer.span, f"This `{closer.text}` closes nothing.", "Remove it, or add the opening bracket.")
    if _CLOSERS[opener.text] != closer.text:
        message = f"This `{closer.text}` does not match the `{opener.text}` before it."
        return Mistake(closer.span, message, f"A `{opener.text}` is closed by `{_CLOSERS[opener.text]}`.")
    return None


def _finished(line: Line, opened: list[Word]) -> Line:
    if opened and not line.mistake:
        opener = opened[-1]
        line.mistake = Mistake(opener.span, f"This `{opener.text}` is never closed.", f"Add `{_CLOSERS[opener.text]}`.")
    return line
