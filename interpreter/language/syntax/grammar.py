"""Feeds words to Lark. Most keywords count only where the grammar can use them, so `deal` may name an option."""

import io
import re
import sys
from dataclasses import replace
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

from lark import Lark, Token, Tree, UnexpectedToken
from lark import __version__ as lark_version

from ...cache import fetch, keep, key_of
from .. import limits
from ..diagnostics import Mistake
from .lexer import Word, unreadable
from .syntax_errors import explain_syntax_error

RESERVED = frozenset({"and", "elif", "else", "for", "from", "if", "in", "is", "not", "or", "to"})
_PLAIN_NAME = "plain name"  # the kind of a word that is a name whatever its text
_OPTIONS = {
    "parser": "lalr",
    "lexer": "basic",
    "start": ["statement", "option", "term", "trigger", "signature", "expr"],
}
# Released files may use these as names. So each is a verb only before words that could never follow a name.
_LATER_VERBS = {
    "turn": "of",
    "round": ":",
    "take": "turns",
    "run": "triggers",
    "create": "",
    "swap": "",
    "announce": "",
    "explain": "",
}
_VALUES = ("NAME", "NUMBER", "TEXT")
# The parser's table has these after any value, so a trial must show whether they fit.
_AFTER_A_VALUE = frozenset({"with", "has", "enters", "leaves"})


@cache
def _lark() -> tuple[Lark, dict[str, str]]:
    grammar = Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8")
    key = key_of(sys.version, lark_version, _OPTIONS, grammar)
    if saved := fetch(key):  # building its tables would be a sixth of a short command's time
        lark = Lark.load(io.BytesIO(saved))
    else:
        lark, file = Lark(grammar, **_OPTIONS), io.BytesIO()
        lark.save(file)
        keep(key, file.getvalue())
    return lark, {terminal.pattern.value: terminal.name for terminal in lark.terminals}


def parse_words(words: list[Word], start: str) -> Tree[Token]:
    """The parse tree of one line. Each token's `value` is its `Word`."""
    lark, terminals = _lark()
    parser: Any = lark.parse_interactive(start=start)
    words, fed = _with_later_verbs_as_names(_with_in_as_a_word(words) if start == "option" else words), 0
    try:
        for word in words:
            _feed(parser, word)
            fed += 1
        tree: Tree[Token] = parser.feed_token(Token("$END", ""))
    except UnexpectedToken:
        # The failed word may already have caused reductions, so ask a fresh parser what could have come.
        parser = lark.parse_interactive(start=start)
        for word in words[:fed]:
            _feed(parser, word)
        spellings = {name: text for text, name in terminals.items()}
        expected = {spellings.get(name, name) for name in parser.accepts()}
        words = [replace(word, kind="NAME") if word.text in _LATER_VERBS else word for word in words]
        raise explain_syntax_error(words, fed, expected, start, lambda other: _parses(other, start)) from None
    if _depth(tree) > limits.EXPRESSION_DEPTH:
        message = f"This line is nested deeper than the limit of {limits.EXPRESSION_DEPTH}."
        raise Mistake(words[0].span, message, "Give its parts names of their own, as terms.")
    return tree


def _with_later_verbs_as_names(words: list[Word]) -> list[Word]:
    return [
        replace(word, kind=_PLAIN_NAME) if word.text in _LATER_VERBS and not _is_a_verb(words[at:]) else word
        for at, word in enumerate(words)
    ]


def _is_a_verb(words: list[Word]) -> bool:
    if wanted := _LATER_VERBS[words[0].text]:
        return [word.text for word in words[1:2]] == [wanted]
    depth = 0  # two values side by side, outside brackets, are no formula
    for before, word in pairwise(words):
        depth += (before.text in ("(", "[")) - (before.text in (")", "]"))
        if word.text in (":", ";") or (not depth and (word.text in RESERVED or word.kind == "ASSIGN")):
            break
        if not depth and word.kind in _VALUES and (before.kind in _VALUES or before.text in (")", "]")):
            return before is words[0] or word.kind != "NUMBER"
    return False


def _with_in_as_a_word(words: list[Word]) -> list[Word]:
    """In `throw in c in p.hand` and `go all in`, the first `in` is part of the option's name."""
    texts = [word.text for word in words]
    at = texts.index("in") if "in" in texts else 0
    is_a_word = texts[at + 1 : at + 2] in ([], [":"], ["if"]) or texts[at + 2 : at + 3] == ["in"]
    if at and is_a_word and all(word.kind == "NAME" and word.text != "if" for word in words[:at]):
        is_cut_short = re.fullmatch(r".|cards?", texts[at - 1]) and texts[at + 2 : at + 3] != ["in"]  # `play c in`
        return words if is_cut_short else [*words[:at], replace(words[at], kind=_PLAIN_NAME), *words[at + 1 :]]
    return words


def _parses(words: list[Word], start: str) -> bool:
    parser: Any = _lark()[0].parse_interactive(start=start)
    try:
        for word in _with_later_verbs_as_names(words):
            _feed(parser, word)
        parser.feed_token(Token("$END", ""))
    except (UnexpectedToken, Mistake):
        return False
    return True


def _feed(parser: Any, word: Word) -> None:
    if word.kind == "bad":
        raise unreadable(word)
    fixed = _lark()[1].get(word.text)
    is_fixed = word.kind == "sign" or word.text in RESERVED or fixed in parser.choices()
    is_fixed = is_fixed and (word.text not in _AFTER_A_VALUE or fixed in parser.accepts())
    token = Token("NAME" if word.kind == _PLAIN_NAME else fixed if fixed and is_fixed else word.kind, "")
    token.value = word
    parser.feed_token(token)


def _depth(tree: Tree[Token]) -> int:
    depth, level = 0, [tree]
    while level:
        depth, level = depth + 1, [child for node in level for child in node.children if isinstance(child, Tree)]
    return depth
