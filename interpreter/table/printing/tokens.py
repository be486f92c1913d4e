"""Tokens for a game's counters: how many of which, and how one is drawn."""

import random
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from reportlab.lib.colors import Color
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from ...engine.faults import PlayFault
from ...engine.game import Game, position_of, rules_of
from ...engine.moves import moves_of
from ...language.checking import typed
from ...language.definition import Definition
from ...language.diagnostics import Mistake, Problems
from ...language.files.holders import Counter
from ...language.syntax import tree
from ..faces import SUIT_SIGNS, spoken
from .grid import TOKEN_SIDE
from .ornaments import pen
from .typesetter import Box, Style, Typesetter

MOST_FOR_A_COUNTER = 198  # two pages
_SAMPLE_GAMES, _SAMPLE_MOVES = 5, 1_000
_IN_ONES = 10  # up to this, a supply needs no larger tokens


@dataclass(frozen=True)
class Token:
    counter: str
    value: str  # empty on a marker


def tokens_of(game: Game, problems: Problems) -> list[Token]:
    checked, tokens = rules_of(game).checked, []
    counters = checked.definition.counters.values()
    seen = _sampled(game, [each.name for each in counters if checked.counter_types[each].kind in ("number", "word")])
    for counter in counters:
        holds, name = checked.counter_types[counter], spoken(counter.name)
        if holds.kind == "number":
            amounts = {0, *seen[counter.name]}
            values = _change_for(_highest(counter, amounts, checked.definition))
            may_owe = min(amounts) < 0 or (counter.least or 0) < 0
            wanted = [Token(name, value) for value in [*values, *["−"] * may_owe] for _ in range(counter.size)]
        elif holds.kind == "word":
            own_words = sorted(seen[counter.name] | _words_given(counter, checked))
            words = checked.vocabulary.domains.get(holds.attribute, own_words)
            wanted = [Token(name, SUIT_SIGNS.get(word, spoken(word))) for word in words for _ in range(counter.size)]
        else:
            wanted = [Token(name, "" if slot is None else spoken(str(slot))) for _, slot in counter.cells()]
        if len(wanted) > MOST_FOR_A_COUNTER:
            message = f"`{counter.name}` would need {len(wanted):,} tokens, so none are printed."
            problems.warn(counter.span, message, f"Keep it on paper. The limit is {MOST_FOR_A_COUNTER} for a counter.")
        else:
            tokens += wanted
    return tokens


def _words_given(counter: Counter, game: typed.CheckedGame) -> set[str]:
    """Those that a rule sets it to in so many words, which a few games may not come to."""
    return {
        game.vocabulary.words[node.value.value]
        for node in typed.walk([routine.body for routine in (game.setup, *game.routines)])
        if isinstance(node, typed.Assign) and isinstance(node.target, typed.Cells) and node.target.counter is counter
        if isinstance(node.value, typed.Constant) and node.value.value >= 0
    }


def _sampled(game: Game, counters: list[str]) -> dict[str, set[Any]]:
    """The values that the counters take in a few random games. Few files say how high a score can go."""
    seen: dict[str, set[Any]] = {name: set() for name in counters}
    moves_left, chance = _SAMPLE_MOVES, random.Random(0)
    for seed in range(_SAMPLE_GAMES if counters else 0):
        with suppress(PlayFault):  # the cards of an unfinished design are still worth printing
            state = game.start(seed)
            while moves_left:
                shown = state.view("all")["counters"]
                for name in counters:
                    seen[name].update(_values(shown[name]))
                if state.over:
                    break
                moves = moves_of(position_of(state))  # which makes only the one that is played
                state.play(moves[chance.randrange(len(moves))])
                moves_left -= 1
    return seen


def _values(cells: Any) -> Iterator[int | str]:
    if isinstance(cells, int | str):
        yield cells
    elif cells:
        for cell in cells.values() if isinstance(cells, dict) else cells:
            yield from _values(cell)


def _highest(counter: Counter, seen: set[int], definition: Definition) -> int:
    reached = max(map(abs, seen))
    if counter.start:
        with suppress(Mistake):  # it may start at something that only play tells
            reached = max(reached, abs(definition.settings.number(counter.start.text, counter.start.span)))
    if reached and not _can_rise(counter, definition):
        return reached
    if counter.most is not None:
        return max(counter.most, reached)
    # People play better than chance does, so leave room.
    return max(reached + reached // 2, 5)


def _can_rise(counter: Counter, definition: Definition) -> bool:
    routines = [*definition.document.routines, *definition.effects.values()]
    return any(
        isinstance(node, tree.Assign) and node.operator != "-" and _changed(node.target) == counter.name
        for node in tree.walk([routine.body for routine in routines])
    )


def _changed(target: tree.Expression) -> str:
    if isinstance(target, tree.Index):
        return _changed(target.group)
    name = target.name if isinstance(target, tree.Attribute) else target
    return name.name if isinstance(name, tree.Name) else ""


def _change_for(highest: int) -> list[str]:
    """Ones, fives, tens, fifties and so on, enough to make every amount up to the highest."""
    if highest <= _IN_ONES:
        return ["1"] * highest
    values = [1] * 5
    for worth in (unit * 10**power for power in range(10) for unit in (5, 10)):
        following = worth * (2 if str(worth)[0] == "5" else 5)
        while sum(values) < min(highest, following - 1):
            values.append(worth)
    return [str(value) for value in values]


def draw_token(canvas: Canvas, typesetter: Typesetter, token: Token, colour: Color) -> bool:
    """Returns False if its text had to be cut short."""
    middle = TOKEN_SIDE / 2
    pen(canvas, colour, 1.2)
    canvas.circle(middle, middle, 9.2 * mm)
    if token.value != "1":
        pen(canvas, colour, 0.35)
        canvas.circle(middle, middle, 8.4 * mm)
    if not token.value:
        return typesetter.write(
            canvas, token.counter, Box(3.5 * mm, 6 * mm, 17.5 * mm, 15 * mm), Style(9, "bold", colour)
        )
    value = typesetter.write(canvas, token.value, Box(4.5 * mm, 9 * mm, 16.5 * mm, 17 * mm), Style(17, "bold", colour))
    name = typesetter.write(canvas, token.counter, Box(4.3 * mm, 4.8 * mm, 16.7 * mm, 9.4 * mm), Style(7, leading=1))
    return value and name
