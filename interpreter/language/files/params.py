"""Params, variants and the number of seats: what a table may change without editing the rules."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from .. import limits
from ..diagnostics import Mistake, Problems, Span, closest, listing, suggest
from ..nodes import Node, as_flag, as_number
from .formulas import ParamValue, work_out

_LEFT_OUT = "\0"
WAYS_TO_A_DECK = ("choice", "lot")
RANGE = re.compile(r"\s*(-?\w+)\s*\.\.\s*(-?\w+)\s*")


@dataclass(frozen=True)
class Param:
    name: str
    span: Span
    default: ParamValue
    least: int = -limits.NUMBER
    most: int = limits.NUMBER
    choices: tuple[ParamValue, ...] = ()
    about: str = ""

    @property
    def allows(self) -> str:
        if self.choices:
            return listing(map(written, self.choices), "or")
        if isinstance(self.default, bool):
            return "true or false"
        if isinstance(self.default, str):
            return "any text"
        if self.least == self.most:
            return f"only {self.least}"
        if self.most < limits.NUMBER and self.least == -limits.NUMBER:
            return f"a whole number up to {self.most:,}"
        if self.most < limits.NUMBER:
            return f"a whole number from {self.least:,} to {self.most:,}"
        return f"a whole number from {self.least:,} up" if self.least > -limits.NUMBER else "a whole number"

    def read(self, given: object, span: Span) -> ParamValue:
        text = written(given)
        value: ParamValue | None = None
        if isinstance(self.default, bool):
            value = as_flag(text)
        elif isinstance(self.default, int):
            number = as_number(text)
            value = number if number is not None and self.least <= number <= self.most else None
        elif isinstance(given, str | int):
            value = text
        if value is None or (self.choices and value not in self.choices):
            near = closest(text, map(written, self.choices)) if isinstance(self.default, str) else None
            hint = f"Did you mean `{near}`? " if near else ""
            where = f", as line {self.span.line} says" if span.line != self.span.line else ""
            is_too_large = re.fullmatch(r"[-+]?[0-9]{10,}", text) and abs(as_number(text) or math.inf) > limits.NUMBER
            limit = f" Numbers are limited to {limits.NUMBER:,}." * bool(is_too_large and type(self.default) is int)
            raise Mistake(span, f"`{self.name}` cannot be `{text}`.", f"{hint}It allows {self.allows}{where}.{limit}")
        return value


class SettingError(Mistake):
    """The caller asked for a param, a value or a variant that the game does not have."""


@dataclass(frozen=True)
class Settings:
    """The params of a game, `players` among them, with the values chosen for them."""

    params: dict[str, Param]
    variants: dict[str, dict[str, ParamValue]]
    values: dict[str, ParamValue]
    span: Span

    def choose(self, variant: str | None, changes: Mapping[str, object]) -> "Settings":
        if variant is not None and variant not in self.variants:
            hint = suggest(variant, self.variants) or "This game has no variants."
            raise SettingError(self.span, f"There is no variant `{variant}`.", hint)
        values = self.values | self.variants.get(variant or "", {})
        for name, given in changes.items():
            if name not in self.params:
                raise SettingError(self.span, f"There is no param `{name}`.", suggest(str(name), self.params))
            param = self.params[name]
            try:
                values[name] = param.read(given, param.span)
            except Mistake as mistake:
                raise SettingError(param.span, mistake.diagnostics[0].message, mistake.diagnostics[0].hint) from None
        return replace(self, values=values)

    def number(self, text: str, span: Span) -> int:
        """A number among the nouns, where a param or a formula of params may stand for it."""
        value: ParamValue | None = as_number(text)
        if value is None:
            value = work_out(text, span.part(span.text[:1] in "'\"", 1), self.values)
        if not isinstance(value, int):
            raise Mistake(span, f"`{text}` is not a number.", "Write a whole number, or a param that holds one.")
        if abs(value) > limits.NUMBER:
            raise Mistake(span, f"Numbers are limited to {limits.NUMBER:,}.")
        return int(value)

    def expand(self, node: Node, most: int) -> list[tuple[str, Span]]:
        """The values of a list or a single entry, with ranges such as `2..10` written out."""
        values: list[tuple[str, Span]] = []
        for item in node.one_or_many():
            if not item.style and (ends := RANGE.fullmatch(item.text)):
                if {"A", "J", "Q", "K"} & (set(ends.groups()) - set(self.values)):
                    hint = "List the others, as in `[2..10, J, Q, K, A]`. Under `values`, `10..13` covers 10 to K."
                    raise Mistake(item.span, "A range has a number at each end.", hint)
                first, last = (self.number(end, item.span) for end in ends.groups())
                if first > last:
                    raise Mistake(item.span, f"The range {first}..{last} is empty.", "Write the lower number first.")
                values += [(str(number), item.span) for number in range(first, min(last, first + most) + 1)]
            else:
                values.append((item.text, item.span))
            if len(values) > most:
                raise Mistake(item.span, f"This gives more than the limit of {most:,} values.")
        return values

    def fill_in(self, prose: Node, problems: Problems) -> str:
        def value_of(match: re.Match[str], group: str) -> ParamValue:
            with problems.catching():
                return work_out(match[group], prose.span_of(*match.span(group)), self.values)
            return ""

        def filled(match: re.Match[str]) -> str:
            if match["test"]:
                return "" if value_of(match, "test") else _LEFT_OUT
            value = value_of(match, "value")
            return ("yes" if value else "no") if isinstance(value, bool) else str(value)

        text = re.sub(r"\{(?:if (?P<test>[^{}\n]+)\} *|(?P<value>[^{}\n]+)\})", filled, prose.text)
        return "\n".join(line for line in text.split("\n") if _LEFT_OUT not in line).strip()


def written(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def check_name(key: Node, what: str) -> str:
    if not key.text.isidentifier():
        name, colon, value = key.text.partition(":")
        fixed = re.sub(r"\W+", "_", key.text)
        hint = f"Put a space after the colon: `{name}: {value}`" if colon else f"Use letters, digits and `_`: `{fixed}`"
        raise Mistake(key.span, f"`{key.text}` cannot be the name of {what}.", hint)
    return key.text


def read_settings(root: Node, problems: Problems) -> Settings:
    params = {"players": _players(root.entries["players"])}
    for key, node in root.section("params").pairs():
        with problems.catching():
            if key.text == "players":
                hint = "Write `players: 2..6` at the top."
                raise Mistake(key.span, "`players` is a key of its own, not a param.", hint)
            params[key.text] = _param(check_name(key, "a param"), key.span, node)
    with problems.catching():
        params |= _deck_params(root, params)
    problems.stop_on_errors()
    variants: dict[str, dict[str, ParamValue]] = {}
    for key, node in root.section("variants").pairs():
        variants[key.text] = {}
        with problems.catching():
            variants[key.text] = read_changes(node, params, problems)
    defaults = {name: param.default for name, param in params.items()}
    return Settings(params, variants, defaults, root.keys.get("params", root.keys["players"]).span)


def deck_param(seat: int) -> str:
    return f"deck_{seat + 1}"


def _deck_params(root: Node, declared: dict[str, Param]) -> dict[str, Param]:
    """One for each seat. The file may declare it too, to give it another default."""
    decks = root.section("decks")
    for key in decks.keys.values():
        if key.text in WAYS_TO_A_DECK:
            raise Mistake(key.span, f"A deck cannot be named `{key.text}`.", "That says how a seat gets its deck.")
    params = {}
    for seat in range(declared["players"].most if len(decks.entries) > 1 else 0):
        name, default = deck_param(seat), root.section("decks_by").text or WAYS_TO_A_DECK[0]
        about = f"the deck of player {seat + 1}"
        param = Param(name, root.keys["decks"].span, default, choices=(*WAYS_TO_A_DECK, *decks.entries), about=about)
        own = declared.get(name)
        params[name] = replace(param, span=own.span, default=param.read(own.default, own.span)) if own else param
    return params


def read_changes(node: Node, params: dict[str, Param], problems: Problems) -> dict[str, ParamValue]:
    """Raises GameError if any is at fault, because what relies on the changes would then look wrong too."""
    changes, faults = {}, Problems()
    for key, value in node.pairs():
        with faults.catching():
            if key.text not in params:
                raise Mistake(key.span, f"There is no param `{key.text}`.", suggest(key.text, params), key.text)
            changes[key.text] = params[key.text].read(value.text, value.span)
    problems.add(faults.in_order())
    faults.stop_on_errors()
    return changes


def _param(name: str, span: Span, node: Node) -> Param:
    default = node.entries.get("default", node)
    choices = [choice.text for choice in node.section("choices").items]
    texts = [default.text, *choices]
    if all(as_number(text) is not None for text in texts) and not default.style:
        param = Param(name, span, 0, _bound(node, "min", -limits.NUMBER), _bound(node, "max", limits.NUMBER))
    elif bound := node.get("min") or node.get("max"):
        hint = f"The `min` or `max` on line {bound.span.line} makes it a number."
        raise Mistake(default.span, f"`{name}` must be a whole number, but is `{default.text}`.", hint)
    elif re.fullmatch(r"-?\d*[.,]\d+", default.text) and not default.style:
        raise Mistake(default.span, "Numbers in a game are whole numbers.", "Count in smaller units, such as halves.")
    else:
        is_a_flag = as_flag(default.text) is not None and not choices and not default.style
        param = Param(name, span, False if is_a_flag else "")
    param = replace(param, choices=tuple(param.read(choice, span) for choice in choices))
    return replace(param, default=param.read(default.text, default.span), about=node.section("about").text)


def _bound(node: Node, key: str, otherwise: int) -> int:
    number = as_number(node.section(key).text)
    return otherwise if number is None else max(-limits.NUMBER, min(number, limits.NUMBER))


def _players(node: Node) -> Param:
    if node.kind == "map":
        choices = tuple(as_number(choice.text) or 0 for choice in node.section("choices").items)
        least = _bound(node, "min", min(choices, default=1))
        most = _bound(node, "max", max(choices, default=limits.SEATS))
        param = Param("players", node.span, least, least, most, choices)
        default = node.entries["default"]
        param = replace(param, default=param.read(default.text, default.span))
    elif ends := re.fullmatch(r"(\d{1,9})(?: *(?:\.\.|-|–|to) *(\d{1,9}))?", node.text):
        param = Param("players", node.span, int(ends[1]), int(ends[1]), int(ends[2] or ends[1]))
    else:
        raise Mistake(node.span, f"`players` cannot be `{node.text}`.", "Write a number, or a range such as `2..6`.")
    if not 1 <= param.least <= param.most <= limits.SEATS:
        raise Mistake(node.span, f"`players` must run upwards, from 1 to the limit of {limits.SEATS} seats.")
    return replace(param, about="seats at the table")
