"""Holds a file to its JSON Schema, and turns each breach into one sentence at the value's line."""

import json
import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import jsonschema

from ..diagnostics import Code, Mistake, Problems, closest, listing, suggest
from ..nodes import Node, as_flag, as_number
from .sources import bundled_folder
from .yaml_errors import BAR_HINT

_TYPE_NAMES = {
    "integer": "a whole number",
    "boolean": "true or false",
    "string": "text",
    "array": "a list",
    "object": "keys with values",
}
_COMMA_HINT = 'If it belongs to the text before the comma, put that whole text in "quotes".'
_OTHER_WORDS_FOR = {
    **dict.fromkeys(["title", "game"], "name"),
    **dict.fromkeys(["description", "summary"], "about"),
    **dict.fromkeys(["piles", "areas"], "zones"),
    **dict.fromkeys(["variables", "resources"], "counters"),
    **dict.fromkeys(["options", "settings", "parameters"], "params"),
    **dict.fromkeys(["hidden", "visible", "visibility", "private", "face_up", "face_down"], "seen_by"),
    **dict.fromkeys(["initial", "value"], "start"),
    **dict.fromkeys(["all", "public", "everybody", "players"], "everyone"),
    **dict.fromkeys(["none", "no one", "no_one"], "nobody"),
    **dict.fromkeys(["player", "self"], "owner"),
    "cards": "deck",
    "tests": "scenarios",
}


@cache
def validator(name: str) -> Any:
    schema = json.loads((bundled_folder("schemas") / f"{name}.schema.json").read_text(encoding="utf-8"))
    return jsonschema.Draft7Validator(schema)


def check_against_schema(root: Node, problems: Problems) -> None:
    game = validator("game")
    split = [mistake.diagnostics[0] for mistake in _split_text(root)]
    problems.add(split)
    explained = {found.line for found in split}
    for error in game.iter_errors(_plain(root, game.schema)):
        node, key = root, None
        for step in error.absolute_path:
            node, key = (node.items[step], key) if isinstance(step, int) else (node.entries[step], node.keys[step])
        if node.span.line not in explained or node is root:
            _report(error, node, key, problems)


def _split_text(node: Node) -> Iterator[Mistake]:
    """Inside `[ ]` and `{ }`, YAML ends a text at each comma, and sees a colon only before a space."""
    for before, (key, value) in zip(["", *node.keys], node.pairs(), strict=False):
        has_colon = key.span.part(key.span.length, 80).text.lstrip().startswith(":")
        if value.blank and not has_colon and (parts := re.fullmatch(r"([^ :]+)([ :])(.+)", key.text)):
            fix = f"`{parts[1]}: {parts[3]}`"
            hint = f"Put a space after the colon: {fix}" if parts[2] == ":" else f"Write {fix}."
            follows_prose = before in ("about", "said") or " " in node.section(before).text
            hint = _COMMA_HINT if parts[2] == " " and (follows_prose or " " in parts[3]) else hint
            yield Mistake(key.span, f"`{key.text}` is not a key with a value.", hint)
            return
    for child in (*node.items, *(value for name, value in node.entries.items() if name not in ("phases", "tables"))):
        rest = child.span.part(0, 200).text
        if not child.style and child.text.count("(") > child.text.count(")") and rest.startswith(f"{child.text},"):
            whole = rest[: rest.find(")") + 1]
            hint = f'Use quotes: "{whole}"' if whole else "Close the `(`."
            yield Mistake(child.span, f"YAML ends this text at the comma after `{child.text}`.", hint)
            return
        yield from _split_text(child)


def _plain(node: Node, schema: dict[str, Any]) -> object:
    """The schema decides what a scalar is: `no` is false only where a flag is expected."""
    if node.kind == "list":
        return [_plain(item, schema.get("items", {})) for item in node.items]
    if node.kind == "map":
        known, other = schema.get("properties", {}), schema.get("additionalProperties") or {}
        return {key: _plain(value, known.get(key, other)) for key, value in node.entries.items()}
    types = schema.get("type", ())
    if "integer" in types and (number := as_number(node.text)) is not None:
        return number
    if "boolean" in types and (flag := as_flag(node.text)) is not None:
        return flag
    return None if node.blank else node.text


def _report(error: Any, node: Node, owner: Node | None, problems: Problems) -> None:
    schema, rule, name = error.schema, error.validator, f"`{owner.text}`" if owner else "A game file"
    known = schema.get("properties", {})
    example = schema.get("description", "")
    if "examples" in schema:
        example = f"For example: {_written(schema['examples'][0])}"
    if rule == "additionalProperties":
        for key, value in node.pairs():
            if key.text not in known:
                after_text = value.blank and "about" in node.entries and owner and not _meant(key.text, list(known))
                hint = _COMMA_HINT if after_text else _hint_for_key(key.text, list(known))
                if key.text == "players" and "params" in known and "expect" in known:
                    hint = f"Write `params: {{players: {value.text or 3}}}`."
                message = f"{name} has no key `{key.text}`."
                problems.add(Mistake(key.span, message, hint, code=Code.UNKNOWN_KEY).diagnostics)
    elif rule == "required":
        misspelt = {_meant(key.partition(":")[0], list(known)) for key in node.entries if key not in known}
        if missing := [key for key in error.validator_value if key not in node.entries and key not in misspelt]:
            examples = [f"{key}: {_written(known[key]['examples'][0])}" for key in missing if "examples" in known[key]]
            problems.error(node.span, f"{name} needs {listing(missing)}.", "\n".join(["For example:", *examples]))
    elif rule == "type" and owner and _holds_lines(error.absolute_path) and not node.blank and node.span.text != "{":
        text = node.span.part(0, 80).text.strip()
        why = f'YAML reads "{text}" as a list. ' if text.startswith("[") else ""
        problems.error(owner.span, f"A `|` is missing after `{owner.text}:`", why + BAR_HINT)
    elif rule == "type" and "enum" in schema and node.kind == "list":
        problems.error(node.span, f"{name} takes one value, not a list.", f"Write {listing(schema['enum'], 'or')}.")
    elif rule == "enum" and node.kind == "list":
        return
    elif rule == "type":
        _report_type(error.validator_value, node, name, example, problems)
    elif rule == "enum" and "nobody" in error.validator_value and node.text.startswith("top"):
        hint = "Write `seen_by: top`." if "top" in error.validator_value else "Only a zone has a top card."
        problems.error(node.span, f"{name} cannot be `{node.text}`.", hint)
    elif rule == "enum" and node.kind == "text":
        problems.error(node.span, f"{name} cannot be `{node.text}`.", _hint_for_key(node.text, error.validator_value))
    elif rule in ("minimum", "maximum"):
        bound = f"at {'least' if rule == 'minimum' else 'most'} {error.validator_value:,}"
        problems.error(node.span, f"{name} must be {bound}.", schema.get("description", ""))
    else:
        problems.error(node.span, f"{name} is not written as expected.", example)


def _holds_lines(path: Sequence[str | int]) -> bool:
    is_named = len(path) == 2 and path[0] in ("phases", "tables", "strategies")
    return is_named or list(path) in (["rules"], ["terms"], ["triggers"])


def _report_type(types: str | list[str], node: Node, name: str, example: str, problems: Problems) -> None:
    wanted = " or ".join(words for kind, words in _TYPE_NAMES.items() if kind in types)
    text = node.span.source_line[node.span.column - 1 :].strip()
    if node.kind != "text" and wanted == "text" and text.startswith(("[", "{")) and name != "`ranking`":
        problems.error(node.span, f"YAML misreads the `{text[:1]}` in this text.", f'Use quotes: "{text}"')
    elif name == "`players`":
        hint = "For some numbers only: {default: 4, choices: [2, 4]}"
        problems.error(node.span, "`players` is a number, or a range such as `2..6`.", hint)
    elif node.style == "|":
        problems.error(node.span, f"{name} takes no `|`.", "Remove it. Only prose and rules stand under a `|`.")
    else:
        found = {"list": "a list", "map": "keys with values"}.get(node.kind) or f"`{node.text[:40]}`"
        problems.error(node.span, f"{name} must be {wanted}, but is {'empty' if node.blank else found}.", example)


def _meant(word: str, known: list[str]) -> str | None:
    other = _OTHER_WORDS_FOR.get(word.lower())
    return other if other in known else closest(word, known)


def _hint_for_key(key: str, known: list[str]) -> str:
    name, colon, value = key.partition(":")
    if colon and name in known:
        return f"Put a space after the colon: `{name}: {value}`"
    return suggest(_meant(key, known) or key, known)


def _written(example: object) -> str:
    return json.dumps(example).replace('"', "")
