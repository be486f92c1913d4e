"""Finds the slip behind an error that shows somewhere else.

A misspelt declaration fails where it is used, and a wrong indent often fails on a later line. So once a game has
failed to load, a few likely one-line repairs are tried on a copy of its text. If one of them works, the error is
shown at that line. The game itself is never read as repaired.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import TypeVar

from ..diagnostics import Code, Diagnostic, GameError, Source, Span, counted, diagnose
from ..files.designs import STANDARD_SUITS
from ..files.outline import Outline
from ..files.params import SettingError
from ..files.sources import GameFiles

Read = TypeVar("Read")
_MOST_TRIES = 10
_MOST_WORK = 280_000  # see `GameFiles.work`: about two seconds, which only a file near the limits uses up
_MAY_BE_MISPLACED = {Code.UNKNOWN_NAME, Code.UNKNOWN_KEY, Code.UNKNOWN_VERB, Code.OUTSIDE_A_LOOP, Code.ELSE_WITHOUT_IF}
_CARD_WORDS = (*STANDARD_SUITS, "rank", "suit", "name", "copies")  # a deck takes any word, so a slip shows late
_WORD = re.compile(r"\w+")


@dataclass(frozen=True)
class _Repair:
    span: Span
    line: str  # the whole line, repaired
    message: str
    hint: str
    beats_the_error: bool = False  # it says more than an error that is already on its line
    extra_hint: str = ""  # otherwise, what it adds to that error's hint


def pinpointed(files: GameFiles, read: Callable[[GameFiles], Read]) -> Read:
    """Gives `read(files)`. If that raises GameError, the errors that come of one slip are replaced by the slip."""
    try:
        return read(files)
    except SettingError:
        raise
    except GameError as error:
        found = error.diagnostics
    source, errors = files.main, [each for each in found if each.severity == "error"]
    repairs = chain(_colons(source, errors), _spellings(source, errors), _indents(source, errors))
    best, left, work_of_a_try = None, {_identity(each) for each in errors}, files.work
    for repair in islice(repairs, _MOST_TRIES):
        if files.work + work_of_a_try > _MOST_WORK:
            break
        after = _errors_after(repair, files, read)
        if not after:
            best, left = repair, after
            break
        # Other mistakes may remain. Then the repair must have had a reason of its own, and have done no harm.
        has_a_reason = repair.beats_the_error or not repair.extra_hint
        if has_a_reason and after < left and all(line != repair.span.line for _, line, _ in after):
            best, left = repair, after
    if best:
        mended = [each for each in errors if _identity(each) not in left]
        found = [_instead(mended, best), *(each for each in found if each not in mended)]
    raise GameError(sorted(found, key=lambda each: (each.file, each.line, each.column)))


def _identity(error: Diagnostic) -> tuple[str, int, str]:
    return error.file, error.line, error.message


def _errors_after(repair: _Repair, files: GameFiles, read: Callable[[GameFiles], object]) -> set[tuple[str, int, str]]:
    lines = list(files.main.lines)
    lines[repair.span.line - 1] = repair.line
    repaired = replace(files, main=Source(files.main.name, "\n".join(lines)))
    try:
        read(repaired)
    except GameError as error:
        return {_identity(each) for each in error.diagnostics if each.severity == "error"}
    finally:
        files.work += repaired.work
    return set()


def _instead(mended: list[Diagnostic], repair: _Repair) -> Diagnostic:
    slip = diagnose(repair.span, repair.message, repair.hint)
    there = [each for each in mended if (each.file, each.line) == (slip.file, slip.line)]
    if not there or repair.beats_the_error or (repair.extra_hint and len(mended) > 1):
        return slip
    return replace(there[0], hint=f"{there[0].hint}\n{repair.extra_hint}".strip())


def _colons(source: Source, errors: list[Diagnostic]) -> Iterator[_Repair]:
    """A line near the first error has lines under it, but no colon."""
    outline = Outline(source.lines)
    for number in outline.around(errors[0].line)[:2] if errors else ():
        code = source.lines[number - 1].split(" #")[0].rstrip()
        if outline.has_lines_under(number) and ":" not in code:
            span = Span(source, number, len(code) + 1)
            yield _Repair(span, f"{code}:", "A colon is missing here.", f"Write `{code.strip()[:80]}:`", True)


def _spellings(source: Source, errors: list[Diagnostic]) -> Iterator[_Repair]:
    """A word that occurs only once is a slip away from one that an error is about."""
    counts, folded = Counter(_WORD.findall(source.text)), source.text.casefold()
    said = {word: error for error in reversed(errors[:5]) for word in _words_in(*error.quoted, error.source_line)}
    meant = [word for word in dict.fromkeys([*said, *_CARD_WORDS]) if 2 < len(word) < 80][:100]
    rare = [word for word, count in counts.items() if count == 1 and len(word) > 2]
    pairs = [(typed, word) for word in meant for typed in rare if _one_slip_apart(typed, word)][:100]

    def familiarity(word: str) -> tuple[bool, float]:
        """Of two spellings that each occur once, the right one shares more of its letter groups with the rest."""
        text = f" {word.casefold().replace('_', ' ')} "
        groups = [text[start : start + size] for size in (2, 3, 4) for start in range(len(text) - size + 1)]
        shared = sum(folded.count(group) ** 0.2 for group in groups) / len(groups)
        return counts[word] > 1 or word in _CARD_WORDS, shared

    leads = {pair: (familiarity(pair[1]), familiarity(pair[0])) for pair in pairs}
    named = {word for error in errors[:5] for word in _words_in(*error.quoted)}
    likely = [pair for pair, (right, wrong) in leads.items() if right > wrong]
    for typed, word in sorted(likely, key=lambda pair: named.isdisjoint(pair))[:4]:
        match = next(match for match in _WORD.finditer(source.text) if match[0] == typed)
        before = source.text[: match.start()]
        span = Span(source, before.count("\n") + 1, len(before) - before.rfind("\n"), len(typed))
        line = span.source_line[: span.column - 1] + word + span.source_line[span.column - 1 + len(typed) :]
        where = f" That is how line {said[word].line} spells it." if word in said else ""
        yield _Repair(span, line, f"`{typed}` seems to be misspelt.", f"Did you mean `{word}`?{where}")


def _words_in(*texts: str) -> list[str]:
    return _WORD.findall(" ".join(texts))


def _one_slip_apart(a: str, b: str) -> bool:
    """By a capital, or by one letter that is wrong, missing, extra or swapped with its neighbour."""
    if a == b or abs(len(a) - len(b)) > 1:
        return False
    same = next((index for index, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b)))
    a, b = a[same:], b[same:]
    return a[1:] in (b, b[1:]) or a == b[1:] or (a[:2] == b[1::-1] and a[2:] == b[2:])


def _indents(source: Source, errors: list[Diagnostic]) -> Iterator[_Repair]:
    """A line that breaks the file's pattern of indentation, or that has an error, belongs further in or out."""
    outline = Outline(source.lines)
    if any("\t" in error.source_line for error in errors):
        return
    failing = [error.line for error in errors[:3] if error.file == source.name]
    misplaced = [error.line for error in errors[:3] if len(errors) > 1 or error.code in _MAY_BE_MISPLACED]
    odd = outline.odd_lines()
    nearest = sorted(odd, key=lambda number: abs(number - errors[0].line))[:4] if errors else []
    suspects = dict.fromkeys([*nearest, *failing, *(outline.around(number)[0] for number in nearest)])
    options = [
        (len(outline.odd_lines({number: indent})) - len(odd), number, indent)
        for number in suspects
        for indent in outline.other_indents(number)
    ]
    for change, number, indent in sorted(options, key=lambda option: option[0]):
        if change < 0 or (change == 0 and number in misplaced):
            code, was = source.lines[number - 1].lstrip(), outline.indents[number]
            spaces = counted(abs(indent - was), "space")
            hint = f"Add {spaces} before it." if indent > was else f"Remove {spaces} before it."
            message = f"This line is {'not indented far enough' if indent > was else 'indented too far'}."
            extra_hint = f"Or the line may belong {'further in' if indent > was else 'further out'}. {hint}"
            span = Span(source, number, was + 1, len(code))
            yield _Repair(span, " " * indent + code, message, hint, change < 0, extra_hint)
