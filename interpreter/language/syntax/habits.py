"""What people write out of habit, from English or from other languages, and what rules say instead.

These are consulted only for a line that cannot be parsed. A pattern sees the line's words with one space between
them, and any text as `""`. Its group `at` is underlined, and its groups fill the `{}` of the message and the hint.
"""

import re
from bisect import bisect_right
from itertools import accumulate

from ..diagnostics import Mistake
from .lexer import Word

_START = r"(?:^|(?<=[:;] ))"
_VALUE = r"\w+(?: \. \w+)*"
_ASK = "Write `ask p:`, and indent the options under it, one to a line."
LAST_RESORT = "For a move that is offered when no other is, write `otherwise pass` or `otherwise give up: end lost`."

_IN_OPTIONS = [
    (r"^(?P<at>else)\b", "Only options can stand directly under `ask`.", LAST_RESORT),
    (r"^(?P<at>-) ", "An option needs no dash.", "Remove it."),
    (r'^(?P<at>"")', "An option's name needs no quotes.", "Write it bare, as in `pass` or `draw two`."),
    (r"^(?P<at>if) ", "Only options can stand directly under `ask`.", "Put the test after the option: `pass if TEST`"),
    (r"^(?P<verb>\w+) (?P<x>\w+) (?P<at>from|of) \w+ \.", "An option picks with `in`.", "Write `{verb} {x} in ...`."),
    (r"^(?P<at>deal|move|say|shuffle|reveal) (?!\w+ in )[^:]*$", "Only options can stand directly under `ask`.",
     "Give the choice a name first, as in `draw: {at} ...`"),
]  # fmt: skip
_ANYWHERE = [
    (r"(?P<at>else if)", "Rules do not use `else if`.", "Write `elif`."),
    (r". (?P<at>else|elif) (?:[^:]* )?:", "`{at}` starts a line of its own.", "Put it under its `if`."),
    (r"^(?P<at>end (?:if|for|while|repeat))$", "A block ends where its indentation ends.", "Remove this line."),
    (r"^(?P<at>//)", "A comment starts with `#`.", "Write `#` for `//`."),
    (r"^(?P<at>-) [^\W\d]", "A line of rules needs no dash.", "Remove it."),
    (r"(?P<at>[.;,])$", "A line of rules does not end in `{at}`.", "Remove it."),
    (r"(?P<at>= \+)", "The `+` comes first.", "Write `+=` to add."),
    (r"\bshuffle (?P<a>" + _VALUE + ") (?P<at>into|in|to|with|back) (?:(?:in)?to )?(?:the )?(?P<b>" + _VALUE + ")",
     "`shuffle` takes one zone.", "Write `move {a} to {b}; shuffle {b}`."),
    (r"\bdeal .*?(?P<at>cards?) (?:to|from|each)", "`deal` takes only the number.", "Remove `{at}`: `deal 5 to hand`"),
    (r"\bdeal .*?(?P<at>to (?:each|every|all)(?: players?)?|each)", "`deal` needs the zone that gets the cards.",
     "`deal 5 to hand` gives 5 cards to each player."),
    (r"\bmove (?P<n>\d+) (?P<at>cards?|from)", "`move` takes the cards themselves, not a number.",
     "Write `deal {n} from ZONE to ZONE`."),
    (r"\b(?P<at>(?:the )?(?P<end>top|bottom)(?: card)?(?: of| from)(?: the)? (?P<zone>" + _VALUE + "))",
     "`{end}` takes its zone in brackets.", "Write `{end}({zone})`."),
    (r"\b(?P<at>move (?:all|every)(?: the)? cards?)", "Rules do not use `{at}`.",
     "Write `gather to deck` for every card of the game, or `move ZONE to ZONE` for a whole pile."),
    (_START + r"(?P<at>swap|exchange|trade) (?P<a>" + _VALUE + ") (?:and|with|for|,) (?P<b>" + _VALUE + ")",
     "Rules say this with `swap` and `with`.", "Write `swap {a} with {b}`."),
    (r"\bend with \w+ .*?(?P<at>(?<!, )then|, (?!then)\w+)", "A tie-break follows a comma and `then`.",
     "For example `end with highest points, then most cards`."),
    (_START + r"(?P<at>when|whenever) \w+ (?:enters|leaves|in .* has)\b", "A trigger cannot stand in a phase.",
     "Put it under `triggers: |`, at the top level of the file."),
    (r"\b(?P<at>(?:except|but|without)(?: for| not)?) (?P<x>" + _VALUE + r"(?: \d+)?)",
     "Rules leave out with a minus sign.", "Write `- {x}`."),
    (r"\b(?P<at>(?:a )?random (?:player|card))", "`random` takes its group in brackets.",
     "Write `random(players)`, or `random(p.hand)` for a card."),
    (r"\b(?P<at>(?:any|some|a|no) player|anyone|someone)\b", "Rules ask this with `any`.",
     "For example `any(p.points >= 10 for p in players)`."),
    (r"\b(?P<at>(?:every|each|all) players?) (?:has|have|is|are)\b", "Rules ask this with `all`.",
     "For example `all(empty(p.hand) for p in players)`."),
    (r"^(?P<at>(?P<n>\d+) (?:\+|or more))$", "A test names what it compares.", "Write it as in `n >= {n}`."),
    (r"\b(?P<at>the) \w", "Rules leave out `the`.", "Use the name alone, as in `shuffle deck` or `top(deck)`."),
    (r"\b(?P<at>(?P<way>next|previous) player)", "`{way}` needs to know from whom.", "Write `{way}(p)`."),
    (_START + r'say "" (?P<at>[+,])', "`say` takes one text.", 'Put values inside it, in braces: `say "{{p}} wins."`'),
    (_START + r'say (?P<at>\(|f) ""', "`say` takes its text directly.", 'Write `say "{{p}} wins."`'),
    (_START + r"(?P<at>end(?: with(?: \w+)?)?)$", "`end` must say how the game ends.",
     "For example `end with highest points`, `end with winner p` or `end drawn`."),
    (_START + r"(?P<at>end (?:in|as|with) an? (?:draw|tie))", "Rules say this in two words.", "Write `end drawn`."),
    (r"\b(?P<at>[A-Z]\w+(?: [A-Z]\w+)+)", "A name of several words needs quotes.", 'Write "{at}".'),
    (_START + r"(?P<at>(?P<who>" + _VALUE + ") wins)", "Rules do not use `wins`.", "Write `end with winner {who}`."),
    (_START + r"(?P<at>(?P<who>\w+) draws)", "Rules do not use `draws`.", "Write `deal 1 to {who}.hand`."),
    (_START + r"(?P<at>add) (?P<n>\S+) to (?P<to>" + _VALUE + ")", "There is no verb `add`.",
     "Write `{to} += {n}` for a number, or `move CARDS to ZONE` for cards."),
    (_START + r"(?P<at>set|let|var) (?P<name>" + _VALUE + ") (?:to|=|be) ", "Rules do not use `{at}`.",
     "Write `{name} = ...`."),
    (_START + r"(?P<at>goto|go to|run|call|do) (?P<name>\w+)", "Rules do not use `{at}`.",
     "A phase runs when its name stands on a line: `{name}`"),
    (r"\bfor (?P<at>each|every|all) \w+", "`for` needs no `{at}`.", "Write `for p in players:`."),
    (r"\bin \S+ (?P<at>to) (?!\w+ in )", "A range has two dots.", "Write `1..5`, which includes both ends."),
    (r"\brepeat .*(?P<at>times)", "`repeat` takes only the number.", "Remove `times`."),
    (r"\b(?P<at>repeat (?P<loop>until|while)) ", "`{loop}` needs no `repeat`.", "Write `{loop} TEST:`."),
    (r"\bask (?P<at>each \w+|every ?\w+) :", "`ask each` needs a name and a group.", "Write `ask each p in players:`."),
    (r"\bask " + _VALUE + " (?P<at>to|for) ", "`ask` takes only the player.", _ASK),
    (r"\b(?P<at>has|holds|contains|includes) (?P<x>\w+)", "Rules do not use `{at}`.", "Write `{x} in p.hand`."),
    (r"\b(?P<at>equals|(?:is )?equal to)", "Rules compare with signs.", "Write `==`."),
    (r"\b(?P<at>(?:is )?(?:greater|more|higher|bigger) than)", "Rules compare with signs.", "Write `>`."),
    (r"\b(?P<at>(?:is )?(?:less|fewer|lower|smaller) than)", "Rules compare with signs.", "Write `<`."),
    (r"\b(?P<at>(?:is )?at (?:least|most))", "Rules compare with signs.", "`>=` is at least, and `<=` is at most."),
    (r"\( (?P<group>" + _VALUE + ") (?P<at>by) ", "`by` needs a name for each card.",
     "Write `c for c in {group} by c.points`."),
]  # fmt: skip


def habit_at(words: list[Word], position: int, start: str) -> Mistake | None:
    """The habit that explains why parsing stopped at `position`, if one does."""
    texts = ['""' if word.kind == "TEXT" else word.text[:40] for word in words[:100]]
    line, offsets = " ".join(texts), [0, *accumulate(len(text) + 1 for text in texts)]
    for pattern, message, hint in [*(_IN_OPTIONS if start == "option" else ()), *_ANYWHERE]:
        for match in re.finditer(pattern, line):
            first, last, begin, end = (
                bisect_right(offsets, offset) - 1
                for offset in (match.start("at"), match.end("at") - 1, match.start(), match.end() - 1)
            )
            if begin <= position <= end + 1:
                parts = {name: text.replace(" . ", ".") for name, text in match.groupdict("").items()}
                message = message.format(**parts)
                return Mistake(words[first].span.through(words[last].span), message, hint.format(**parts))
    return None
