"""Says why a line could not be parsed, in the author's words and not the grammar's."""

from collections.abc import Callable
from dataclasses import replace

from ..diagnostics import Mistake, closest, listing
from .habits import habit_at
from .lexer import Word

FORMS = {
    "if": "if TEST:",
    "elif": "elif TEST:",
    "else": "else:",
    "while": "while TEST:",
    "until": "until TEST:",
    "repeat": "repeat 3:",
    "for": "for p in players:",
    "ask": "ask PLAYER:",
    "gather": "gather to ZONE",
    "shuffle": "shuffle ZONE",
    "deal": "deal 5 from ZONE to ZONE",
    "move": "move CARDS to ZONE",
    "reveal": "reveal CARDS",
    "say": 'say "TEXT"',
    "end": "end with highest COUNTER",
    "return": "return VALUE",
    "break": "break",
    "continue": "continue",
}
_OTHER_WORDS_FOR = {
    "draw": "deal",
    "put": "move",
    "discard": "move",
    "play": "move",
    "give": "move",
    "show": "reveal",
    "peek": "reveal",
    "print": "say",
    "choose": "ask",
    "elsif": "elif",
    "elseif": "elif",
    "otherwise": "else",
    "when": "if",
    "loop": "repeat",
    "foreach": "for",
    "unless": "if",
}
_WAYS_OUT = {
    "win": "Write `end with winner p`, or `end won` where all play together.",
    "lose": "Write `end with loser p`, or `end lost` where all play together.",
    **dict.fromkeys(["stop", "exit", "quit"], "`break` leaves a loop, `return` a phase, and `end ...` the whole game."),
}
_SHAPES = {
    "option": "An option reads like `pass`, or `play c in p.hand if TEST: WHAT HAPPENS`.",
    "term": "A term reads like `name(values) = FORMULA`.",
    "trigger": "A trigger reads like `when c enters ZONE:`, `when c leaves ZONE:`, `when TEST:`,"
    " `when c in ZONE has TEST:` or `at MOMENT(p):`.",
    "signature": "Write a name, then any values in brackets: `trick(leader)`.",
}
_LATER_FORMS = {
    "create": "create 2 TOKEN in ZONE",
    "swap": "swap A with B",
    "announce": "announce MOMENT(p)",
    "take": "take turns p in players:",
    "turn": "turn of PLAYER:",
}
_WHOLE = "Is a word left out, or is there a sign too many?"
_ENDS_A_PHRASE = [":", "to", "in", "else", "at", ")", "]"]


def no_such_verb(word: str) -> str:
    """A hint for a word that stands where a verb should, or "" if it is like none."""
    if way_out := _WAYS_OUT.get(word.lower()):
        return way_out
    meant = _OTHER_WORDS_FOR.get(word.lower()) or closest(word, FORMS)
    return f"Did you mean `{meant}`? It reads like `{FORMS[meant]}`." if meant else ""


def explain_syntax_error(
    words: list[Word], position: int, expected: set[str], start: str, parses: Callable[[list[Word]], bool]
) -> Mistake:
    """`expected` holds what could have stood at `position`, which may be the end of the line."""
    found = words[position] if position < len(words) else None
    span = found.span if found else words[-1].span.part(words[-1].span.length, 1)
    opening = _start_of_statement(words[:position], start)
    verb = words[opening].text if opening is not None and opening < len(words) else ""
    shape = f"It reads like `{FORMS[verb]}`." if verb in FORMS else _SHAPES.get(start, "") if opening is None else ""

    if opening is not None and verb in _LATER_FORMS and _is_meant_as_a_verb(words[opening:]):
        shape = f"It reads like `{_LATER_FORMS[verb]}`."
        if verb in ("take", "turn") or not habit_at(words, position, start):
            return Mistake(span, f"`{found.text}` cannot stand here." if found else "The line stops too early.", shape)
    is_in_a_heading = start == "trigger" and opening is None and position < 3 and "$END" not in expected
    if is_in_a_heading and (words[0].text != "when" or (found and found.kind == "NAME" and "enters" in expected)):
        meant = closest(found.text, ["when", "enters", "leaves"]) if found else None
        return Mistake(span, "This trigger cannot be read.", f"Did you mean `{meant}`?" if meant else shape)
    if habit := habit_at(words, position, start) or (found and _misused_word(words, position, expected, opening)):
        return habit
    if opening is not None and opening < position and verb not in FORMS and words[opening].kind == "NAME":
        hint = no_such_verb(verb)
        if hint and (position - opening <= 2 or words[-1].text == ":" or (found and found.text in ("to", "from"))):
            return Mistake(words[opening].span, f"There is no verb `{verb}`.", hint)
    before, after = words[:position], words[position:]
    keywords = sorted(word for word in expected if word.isalpha() and word.islower())
    meant = closest(found.text, keywords) if found and found.kind == "NAME" else None
    if found and meant and parses([*before, replace(found, text=meant), *after[1:]]):
        return Mistake(span, f"`{found.text}` cannot stand here.", f"Did you mean `{meant}`?")
    for sign, name in ((":", "colon"), (",", "comma")):
        if found and before and sign in expected and parses([*before, Word("sign", sign, span), *after]):
            gap = before[-1].span.part(before[-1].span.length, 1)
            hint = f"Put `{sign}` between `{before[-1].text}` and `{found.text}`."
            return Mistake(gap, f"A {name} is missing here.", hint)
    if found and meant and "NAME" not in expected and len(found.text) > 3:
        return Mistake(span, f"`{found.text}` cannot stand here.", f"Did you mean `{meant}`?")
    if ":" in expected and "$END" not in expected and ":" not in [word.text for word in words[position:]]:
        return Mistake(span, "A colon is missing here.", shape or "Add `:`.")

    needed = [word for word in _ENDS_A_PHRASE if word in expected and word not in ("in", ")", "]")]
    if "NUMBER" in expected and "NAME" in expected:
        wanted = "a value"
    elif "NAME" in expected and "$END" not in expected:
        wanted = "a name"
    elif "TEXT" in expected:
        wanted = 'text in "quotes"'
    elif expected & {")", "]"}:
        wanted = "a comma or a closing bracket"
    else:
        wanted = "" if "$END" in expected else listing(needed or sorted(expected & {"in", "("}) or ["="], "or")
    if found is None:
        return Mistake(span, f"The line stops where {wanted or 'more'} is needed.", shape or _WHOLE)
    if not wanted:
        hint = shape or "Is an operator, a colon or a bracket missing before it?"
        if found.kind == before[-1].kind == "NAME" and position == len(words) - 1 and not shape:
            hint = f"A name is one word, as in `{before[-1].text}_{found.text}`. Or is an operator missing?"
        return Mistake(span, f"`{found.text}` cannot follow `{words[position - 1].text}`.", hint)
    return Mistake(span, f"{wanted[0].upper()}{wanted[1:]} is needed here, before `{found.text}`.", shape or _WHOLE)


def _is_meant_as_a_verb(words: list[Word]) -> bool:
    """These verbs may also be names, as in `turn(p)`."""
    second = words[1] if len(words) > 1 else None
    wanted = {"take": ("turns", "turn"), "turn": ("of", "for")}.get(words[0].text)
    return second is not None and (second.text in wanted if wanted else second.kind in ("NAME", "NUMBER", "TEXT"))


def _start_of_statement(before: list[Word], start: str) -> int | None:
    breaks = [index + 1 for index, word in enumerate(before) if word.text in (":", ";")]
    return breaks[-1] if breaks else 0 if start == "statement" else None


def _misused_word(words: list[Word], position: int, expected: set[str], opening: int | None) -> Mistake | None:
    found, previous = words[position], words[position - 1] if position else words[0]
    if found.text == "=":
        if previous.text == "key":
            hint = "Write `by`: max(c for c in hand by c.points)"
            return Mistake(previous.span, "Rules do not use `key=`.", hint)
        if previous.text in FORMS and opening == position - 1:
            hint = "Choose another name."
            return Mistake(previous.span, f"`{previous.text}` is a verb, so it cannot be a name.", hint)
        if "COMPARE" in expected:
            return Mistake(found.span, "A single `=` sets a value, and cannot compare.", "Write `==`.")
    if found.text == ":" and position == 1 and opening == 0 and previous.text not in FORMS and words[2:]:
        hint = f"To set a value, write `{previous.text} = ...`. An option belongs under an `ask`."
        return None if no_such_verb(previous.text) else Mistake(found.span, "A colon cannot stand here.", hint)
    if found.text == "==" and "ASSIGN" in expected and "COMPARE" not in expected:
        return Mistake(found.span, "A term is defined with a single `=`.", "`==` only compares.")
    if found.text in ("then", "do") and ":" in expected:
        return Mistake(found.span, f"Rules do not use `{found.text}`.", "Write `:` before what should happen.")
    if found.text == "together":
        return Mistake(found.span, "`together` belongs to `ask each`.", "Write `ask each p in players together:`.")
    if found.text == ":" and "$END" in expected and opening is not None and words[opening].text in ("return", "end"):
        return Mistake(found.span, f"`{words[opening].text}` takes no colon.", "Remove it.")
    return None
