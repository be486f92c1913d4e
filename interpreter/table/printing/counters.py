"""What a table needs for a game's counters: tokens, tracks or dice."""

import random
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from ...engine.faults import PlayFault
from ...engine.game import Game, position_of, rules_of
from ...engine.moves import moves_of
from ...language.checking import typed
from ...language.definition import Definition
from ...language.diagnostics import Mistake, Problems
from ...language.files.holders import Counter
from ...language.syntax import tree
from ..faces import SUIT_SIGNS, spoken

MOST_FOR_A_COUNTER = 198  # two pages
_SAMPLE_GAMES, _SAMPLE_MOVES = 5, 1_000
_IN_ONES = 10  # up to this, a supply needs no larger tokens
_FEW_TOKENS, _FEW_FOR_AN_OWNER, _LONGEST_TRACK = 20, 7, 100  # with more tokens, a track or a die is handier
_DICE = (6, 10, 20)
_ONES_FOR_CARDS, _FEWEST_CARDS = 40, 4

Moments = set[tuple[Any, ...]]  # each with the values that a counter had at one time


@dataclass(frozen=True)
class Token:
    counter: str
    value: str  # empty on a marker


@dataclass(frozen=True)
class Track:
    counter: str
    owner: str
    numbers: range
    start: int | None


@dataclass(frozen=True)
class Dice:
    counter: str
    count: int
    sides: int


@dataclass
class Supplies:
    tokens: list[Token] = field(default_factory=list)
    tracks: list[Track] = field(default_factory=list)  # each has a marker among the tokens
    dice: list[Dice] = field(default_factory=list)  # which are not printed


def supplies_of(game: Game, only_tokens: bool, problems: Problems) -> Supplies:
    checked, supplies = rules_of(game).checked, Supplies()
    counters = [each for each in checked.definition.all_counters.values() if _needs_tokens(each, checked.definition)]
    seen = _sampled(
        game, [c for c in counters if c.per == "card" or checked.counter_types[c].kind in ("number", "word")]
    )
    for counter in counters:
        make = _on_cards if counter.per == "card" else _on_the_table
        wanted = [Token(spoken(counter.name), value) for value in make(counter, seen.get(counter, set()), checked)]
        may_do_without = not only_tokens and checked.counter_types[counter].kind == "number"
        values = {value for moment in seen.get(counter, ()) for value in moment}
        if may_do_without and (dice := _dice(counter, len(wanted), values)):
            supplies.dice.append(dice)
        elif may_do_without and (tracks := _tracks(counter, values, checked.definition)):
            supplies.tracks += tracks
            supplies.tokens += [Token(track.counter, "") for track in tracks]
        elif len(wanted) > MOST_FOR_A_COUNTER:
            message = f"`{counter.name}` would need {len(wanted):,} tokens, so none are printed."
            problems.warn(counter.span, message, f"Keep it on paper. The limit is {MOST_FOR_A_COUNTER} for a counter.")
        else:
            supplies.tokens += wanted
    return supplies


def _dice(counter: Counter, tokens: int, seen: set[int]) -> Dice | None:
    """For small numbers in many places. Where one is 0, no die lies."""
    if not counter.slots or tokens <= _FEW_TOKENS or _minus(counter, seen):
        return None
    sides = next((sides for sides in _DICE if sides >= max([counter.most or 0, *seen])), None)
    return Dice(spoken(counter.name), counter.size, sides) if sides else None


def _tracks(counter: Counter, seen: set[int], definition: Definition) -> list[Track]:
    """For a score, or the like. Life that has run out needs no spaces below 0."""
    if counter.slots or counter.per == "card":
        return []
    start, highest = _start(counter, definition), _highest(counter, {0, *seen}, definition)
    lowest = (
        0 if (start or 0) > 0 and counter.least is None else min(0, counter.least or 0, min(seen, default=0) * 3 // 2)
    )
    if highest <= _FEW_FOR_AN_OWNER or highest - lowest > _LONGEST_TRACK:
        return []
    owners = [""] if counter.per == "table" else [f"{counter.per} {n + 1}" for n in range(counter.owners)]
    return [Track(spoken(counter.name), owner, range(lowest, highest + 1), start) for owner in owners]


def _start(counter: Counter, definition: Definition) -> int | None:
    with suppress(Mistake):  # it may start at something that only play tells
        return definition.settings.number(counter.start.text, counter.start.span) if counter.start else 0
    return None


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
    reached = max(*map(abs, seen), abs(_start(counter, definition) or 0))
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
