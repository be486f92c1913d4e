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
_ONES_FOR_CARDS, _FEWEST_CARDS = 40, 4

Moments = set[tuple[Any, ...]]  # each with the values that a counter had at one time


@dataclass(frozen=True)
class Token:
    counter: str
    value: str  # empty on a marker


def tokens_of(game: Game, problems: Problems) -> list[Token]:
    checked, tokens = rules_of(game).checked, []
    counters = [each for each in checked.definition.all_counters.values() if _needs_tokens(each, checked.definition)]
    seen = _sampled(
        game, [c for c in counters if c.per == "card" or checked.counter_types[c].kind in ("number", "word")]
    )
    for counter in counters:
        make = _on_cards if counter.per == "card" else _on_the_table
        wanted = [Token(spoken(counter.name), value) for value in make(counter, seen.get(counter, set()), checked)]
        if len(wanted) > MOST_FOR_A_COUNTER:
            message = f"`{counter.name}` would need {len(wanted):,} tokens, so none are printed."
            problems.warn(counter.span, message, f"Keep it on paper. The limit is {MOST_FOR_A_COUNTER} for a counter.")
        else:
            tokens += wanted
    return tokens


def _needs_tokens(counter: Counter, definition: Definition) -> bool:
    """A card that is turned sideways needs no marker, and a deck tells its own name."""
    turns_cards = any(zone.turned.text == counter.name for zone in definition.all_zones.values() if zone.turned)
    return not (counter.bookkeeping or counter.is_built_in or turns_cards)


def _on_the_table(counter: Counter, moments: Moments, game: typed.CheckedGame) -> list[str]:
    kind, seen = game.counter_types[counter].kind, {value for moment in moments for value in moment}
    if kind == "number":
        values = _change_for(_highest(counter, {0, *seen}, game.definition)) + _minus(counter, seen)
    elif kind == "word":
        values = _words(counter, seen, game)
    else:
        return ["" if slot is None else spoken(str(slot)) for _, slot in counter.cells()]
    return [value for value in values for _ in range(counter.size)]


def _on_cards(counter: Counter, moments: Moments, game: typed.CheckedGame) -> list[str]:
    """One supply for all the cards, since few of them carry the counter at once."""
    kind, seen = game.counter_types[counter].kind, {value for moment in moments for value in moment}
    cards = max(max(map(len, moments), default=0) * 3 // 2, _FEWEST_CARDS)
    if kind != "number":
        return [value for value in (_words(counter, seen, game) if kind == "word" else [""]) for _ in range(cards)]
    start = max(map(abs, game.card_starts[counter]))  # a view leaves out a value that is as it starts
    total = max([start * _FEWEST_CARDS, _IN_ONES, *(sum(map(abs, moment)) * 3 // 2 for moment in moments)])
    if total <= _ONES_FOR_CARDS:
        return ["1"] * total + _minus(counter, seen) * cards
    values = _change_for(max([start, *(abs(value) * 3 // 2 for value in seen)])) + _minus(counter, seen)
    return [value for value in values for _ in range(cards)]


def _minus(counter: Counter, seen: set[int]) -> list[str]:
    return ["−"] * (min(seen, default=0) < 0 or (counter.least or 0) < 0)


def _words(counter: Counter, seen: set[str], game: typed.CheckedGame) -> list[str]:
    own_words = sorted(seen | _words_given(counter, game))
    words = game.vocabulary.domains.get(game.counter_types[counter].attribute, own_words)
    return [SUIT_SIGNS.get(word, spoken(word)) for word in words]


def _words_given(counter: Counter, game: typed.CheckedGame) -> set[str]:
    """Those that a rule sets it to in so many words, which a few games may not come to."""
    return {
        game.vocabulary.words[node.value.value]
        for node in typed.walk([routine.body for routine in (game.setup, *game.routines)])
        if isinstance(node, typed.Assign) and isinstance(node.target, typed.Cells) and node.target.counter is counter
        if isinstance(node.value, typed.Constant) and node.value.value >= 0
    }


def _sampled(game: Game, counters: list[Counter]) -> dict[Counter, Moments]:
    """The values that the counters take in a few random games. Few files say how high a score can go."""
    seen: dict[Counter, Moments] = {counter: set() for counter in counters}
    moves_left, chance = _SAMPLE_MOVES, random.Random(0)
    for seed in range(_SAMPLE_GAMES if counters else 0):
        with suppress(PlayFault):  # the cards of an unfinished design are still worth printing
            state = game.start(seed)
            while moves_left:
                view = state.view("all")
                for counter in counters:
                    cells = (
                        list(_on_any_card(view["zones"], counter.name))
                        if counter.per == "card"
                        else view["counters"][counter.name]
                    )
                    seen[counter].add(tuple(_values(cells)))
                if state.over:
                    break
                moves = moves_of(position_of(state))  # which makes only the one that is played
                state.play(moves[chance.randrange(len(moves))])
                moves_left -= 1
    return seen


def _on_any_card(zones: Any, counter: str) -> Iterator[Any]:
    if isinstance(zones, dict) and isinstance(zones.get("count"), int):
        for state in filter(None, zones.get("states", ())):
            yield state.get("counters", {}).get(counter)
            yield from _on_any_card(state.get("zones", {}), counter)
    else:
        for part in zones.values() if isinstance(zones, dict) else zones:
            yield from _on_any_card(part, counter)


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
    return any(
        isinstance(node, tree.Assign) and node.operator != "-" and _changed(node.target) == counter.name
        for node in tree.walk([routine.body for routine in definition.routines])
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
