"""Says what PyYAML's complaints mean, at the line where the slip was made."""

import re

import yaml

from ..diagnostics import Mistake, Source, Span
from .outline import Outline

BAR_HINT = "Write `|` after the colon, and indent the lines under it, without dashes."
_FENCE = re.compile(r"^(```|~~~).*", re.MULTILINE)
_KEY_AND_VALUE = re.compile(r"(\s*(?:- )?[^:#]+): +(\S.*)")


def explain_yaml_error(error: yaml.YAMLError, source: Source) -> Mistake:
    if isinstance(error, yaml.reader.ReaderError):
        before = source.text[: error.position]
        span = Span(source, before.count("\n") + 1, len(before) - before.rfind("\n"))
        return Mistake(span, "There is a control character here.", "Delete it.")
    assert isinstance(error, yaml.MarkedYAMLError)
    span = _span(error.problem_mark, source)
    opened = _span(error.context_mark, source) if error.context_mark else span
    problem, context = error.problem or "", error.context or ""

    if fence := _FENCE.search(source.text):
        return _fenced(Span(source, source.text.count("\n", 0, fence.start()) + 1, 1, len(fence[0])))
    if span.text == "\t":
        return Mistake(span, "A tab is used here.", "YAML allows only spaces. Replace the tab with spaces.")
    if header := _header_without_bar(span):
        return header
    if "quoted scalar" in context and "escape" in problem:
        return Mistake(span, "A backslash inside double quotes starts a code.", "Use 'single quotes' instead.")
    if "quoted scalar" in context:
        return Mistake(opened, "This quote is never closed.", f"End the text with {opened.text}.")
    if "flow" in context and opened.text in ("[", "{"):
        closer = "]" if opened.text == "[" else "}"
        if opened.line == span.line and closer in span.source_line[span.column - 1 :]:
            hint = 'Put a comma between items, and "quotes" around text that holds `{`, `[` or `: `.'
            return Mistake(span, f"A comma or `{closer}` is needed before this.", hint)
        return Mistake(opened, f"This `{opened.text}` is never closed.", f"Add `{closer}` after the last item.")
    if "simple key" in context:
        return Mistake(opened, "This line is not a key with a value.", _COLON_OR_INDENT)
    if "block scalar" in context:
        return Mistake(span, "Nothing may follow `|` on its line.", "Start the text on the next line, indented.")
    pair = _KEY_AND_VALUE.fullmatch(span.source_line.rstrip())
    if pair and (unopened := _unopened(pair[2])) is not None:
        stray = Span(source, span.line, pair.start(2) + unopened + 1)
        return Mistake(stray, f"This `{stray.text}` closes nothing.", "Add the opening bracket, or remove this one.")
    if pair and span.column > pair.start(2):
        quoted = "'" + pair[2].replace("'", "''") + "'" if '"' in pair[2] else f'"{pair[2]}"'
        cause = "`: `" if "mapping values" in problem else f"`{pair[2][0]}`"
        return Mistake(span, f"YAML misreads the {cause} in this text.", f"Use quotes: {pair[1].strip()}: {quoted}")
    if "mapping values" in problem:
        return _run_on(span)
    if span.source_line.lstrip().startswith("- ") and "block mapping" in context:
        return Mistake(span, "A dash cannot stand among keys.", "Write `name:` or `name: value`, like the lines above.")
    if span.text in ("]", "}"):
        return Mistake(span, f"This `{span.text}` closes nothing.", "Remove it, or add the opening bracket.")
    if "block" in context or "document start" in problem:
        return Mistake(span, "This line does not line up with the lines before it.", _SAME_INDENT)
    return Mistake(span, f"YAML cannot read `{span.text}` here.", 'Put the text in "quotes".')


_COLON_OR_INDENT = "Write `key: value`, with a space after the colon. If it belongs to the block above, indent it more."
_SAME_INDENT = "Indent it as far as the lines that it belongs with."


def _fenced(span: Span) -> Mistake:
    hint = f"Delete each line that starts with {span.text[:3]}, and any text that is not between them."
    return Mistake(span, "This line marks code in a chat or a web page, and is no part of the game.", hint)


def _header_without_bar(span: Span) -> Mistake | None:
    """Without its `|`, YAML tries to read a block of rules or prose as keys and values."""
    path = [Span(span.source, number) for number in Outline(span.source.lines).parents(span.line)]
    section = path[0].source_line.partition(":")[0] if path else ""
    depth = {"rules": 0, "terms": 0, "tables": 1, "phases": 1}.get(section, len(path))
    if section == "phases" and len(path) == 2 and not re.search(r": *\|", span.source.text.partition("\nphases:")[2]):
        hint = "Start with `game: |`, and indent the rules under that."
        return Mistake(path[0].part(0, len(section)), "Rules stand in a phase, under its name and a `|`.", hint)
    if len(path) <= depth + 1:
        return None
    header = path[depth].source_line.split(" #")[0].rstrip()
    if re.fullmatch(r" *\w+(\(.*\))?:", header) and not re.match(r" *(repeat|else):", header):
        return Mistake(path[depth].part(len(header), 1), f"A `|` is missing after `{header.strip()}`", BAR_HINT)
    if header.endswith("|") and ":" not in header:
        name = header[:-1].rstrip()
        return Mistake(path[depth].part(len(name), 1), "A colon is missing here.", f"Write `{name.strip()}: |`")
    return None


def _unopened(text: str) -> int | None:
    """Where the first bracket stands that closes nothing."""
    depth = 0
    for match in re.finditer(r'"[^"]*"|[][{}]', text):
        depth += (match[0] in "[{") - (match[0] in "]}")
        if depth < 0:
            return match.start()
    return None


def _run_on(span: Span) -> Mistake:
    """A line was read as the rest of the text on the line above it."""
    above = Span(span.source, max(span.line - 1, 1))
    while above.line > 1 and above.source_line.strip()[:1] in ("", "#"):
        above = Span(span.source, above.line - 1)
    text = above.source_line.split(" #")[0].rstrip()
    if not re.search(r":( |$)", text):
        start = len(text) - len(text.lstrip())
        return Mistake(above.part(start, len(text) - start), "This line is not a key with a value.", _COLON_OR_INDENT)
    hint = _SAME_INDENT + " Rules that take several lines need a `|` after their name's colon."
    return Mistake(span, "This line is indented further than the line above it.", hint)


def _span(mark: yaml.Mark | None, source: Source) -> Span:
    return Span(source, mark.line + 1, mark.column + 1) if mark else Span(source)
