"""What a viewer knows, as text and as numbers. All of it comes from their view, their history and their own move."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from ..engine.histories import Entry, history_of, text_of
from ..engine.plain import plain_value
from ..engine.stepping import Position, Stepper, Turn
from ..engine.views import view_of
from ..language.files.holders import Holder
from .actions import Actions, Draft, values_of

Tensor = NDArray[np.float32]
Columns = list[int]  # of one row, each of which gains 1

RECENT_CHOICES = 8


def _cells(holder: Holder, nested: Any) -> Iterator[Any]:
    for owned in [nested] if holder.per == "table" else nested:
        yield from owned.values() if holder.slots else [owned]


def _cell_name(name: str, owner: int | None, slot: int | str | None) -> str:
    return name + ("" if owner is None else f"[{owner}]") + ("" if slot is None else f"[{slot}]")


def _brief(value: Any) -> str:
    if isinstance(value, dict):
        return _cell_name(value["zone"], value.get("seat", value.get("team")), value.get("slot"))
    return f"[{', '.join(map(str, value))}]" if isinstance(value, list) else str(value)


def _entries(position: Position, turn: Turn, viewer: int) -> list[Entry]:
    """One turn of the history."""
    return history_of(replace(position, turn=turn), viewer, turn.number)


def _line(entry: Entry) -> str:
    """`parts` and `option` repeat `text`, and `when` goes with the row's name."""
    facts = (_brief(value) for key, value in entry.items() if key not in ("parts", "option", "when"))
    return " ".join(facts) + "\n"


class Observer:
    """A viewer is a seat, or after them the spectator. Before the first position there is nothing to see."""

    def __init__(self, stepper: Stepper, actions: Actions) -> None:
        game, table = stepper.game, stepper.table
        self._actions = actions
        self._seats: int = table.seats
        self._zones, self._counters = game.definition.zones, game.definition.counters
        self._columns = {name: column for column, name in enumerate(game.definition.deck.copies)}
        # The piles, in the order in which a view lists them.
        piles = [table.first_pile[zone] + cell for zone in self._zones.values() for cell in range(zone.size)]
        self._ordered = {row: table.audience.values[pile] for row, pile in enumerate(piles) if pile < table.ordered}
        self._choices_of: dict[str, dict[Any, int] | None] = {}  # by counter; None for a plain number
        for counter, kind in game.counter_types.items():
            values = dict.fromkeys(plain_value(game, kind, value) for value in values_of(game, kind))
            plain = kind.kind in ("number", "flag")
            self._choices_of[counter.name] = None if plain else {value: index for index, value in enumerate(values)}
        counters = sum(counter.size * self._width(name) for name, counter in self._counters.items())
        self._shapes: dict[str, tuple[int, ...]] = {
            "seat": (self._seats,),
            "player": (self._seats,),
            "winners": (self._seats,),
            "counts": (len(piles),),
            "cards": (len(piles), len(self._columns)),
            "order": (len(self._ordered), len(self._columns)),
            "counters": (counters,),
            "move": (len(actions.names),),
            "choices": (RECENT_CHOICES, self._seats + len(actions.names) + 1),
        }
        # Callers ask for each seat's text and tensor in turn, and go on from there.
        self._view = lru_cache(2 * (self._seats + 2))(view_of)
        self._table = lru_cache(2 * (self._seats + 2))(self._table_tensor)
        self._stories: dict[int, tuple[Turn, str]] = {}  # the last history that each viewer was told
        self._lines: list[WeakKeyDictionary[Turn, str]] = [WeakKeyDictionary() for _ in range(self._seats + 1)]
        self._heard: list[WeakKeyDictionary[Turn, list[Columns]]] = [WeakKeyDictionary() for _ in self._lines]

    def _width(self, counter: str) -> int:
        choices = self._choices_of[counter]
        return 1 if choices is None else len(choices)

    def blank(self, recall: bool) -> tuple[Tensor, dict[str, Tensor]]:
        """A tensor, and its named parts."""
        shapes = {name: shape for name, shape in self._shapes.items() if recall or name != "choices"}
        tensor = np.zeros(sum(map(math.prod, shapes.values())), np.float32)
        parts, start = {}, 0
        for name, shape in shapes.items():
            parts[name] = tensor[start : start + math.prod(shape)].reshape(shape)
            start += math.prod(shape)
        return tensor, parts

    def fill(
        self, tensor: Tensor, parts: dict[str, Tensor], position: Position | None, viewer: int, own: Draft | None
    ) -> None:
        """Takes what `blank` gave."""
        tensor.fill(0)
        if position is None:
            parts["seat"][viewer : viewer + 1] = 1
            return
        table = self._table(position, viewer)
        tensor[: len(table)] = table
        for token in own.tokens if own else ():
            parts["move"][token] += 1
        if "choices" in parts:
            for row, columns in zip(parts["choices"], self._latest_choices(position, viewer), strict=False):
                for column in columns:
                    row[column] += 1

    def _table_tensor(self, position: Position, viewer: int) -> Tensor:
        view, (tensor, parts) = self._view(position, viewer), self.blank(recall=False)
        for name in ("seat", "player"):
            if view[name] is not None:
                parts[name][view[name]] = 1
        for winner in view["winners"]:
            parts["winners"][winner] = 1
        piles = [pile for name, zone in self._zones.items() for pile in _cells(zone, view["zones"][name])]
        parts["counts"][:] = [pile["count"] for pile in piles]
        cards = parts["cards"]
        for row, pile in enumerate(piles):
            for name in pile["cards"]:
                cards[row, self._columns[name]] += 1
        for order, (row, seers) in zip(parts["order"], self._ordered.items(), strict=True):
            if seers >> viewer & 1:
                for depth, name in reversed(list(enumerate(piles[row]["cards"], 1))):
                    order[self._columns[name]] = 1 / depth
        start = 0
        for name, counter in self._counters.items():
            choices = self._choices_of[name]
            for value in _cells(counter, view["counters"][name]):
                if value is not None:
                    parts["counters"][start + (choices[value] if choices else 0)] = 1 if choices else value
                start += self._width(name)
        return tensor

    def text(self, position: Position | None, viewer: int, own: Draft | None, recall: bool) -> str:
        lines = [f"seat {viewer}"] if viewer < self._seats else []
        if position is None:
            return "\n".join(lines)
        view = self._view(position, viewer)
        lines.append(f"{view['outcome']} {view['winners']}" if view["outcome"] else f"asked {view['player']}")
        for name, zone in self._zones.items():
            for cell, pile in zip(zone.cells(), _cells(zone, view["zones"][name]), strict=True):
                if pile["count"]:
                    lines.append(f"{_cell_name(name, *cell)} {pile['count']} [{', '.join(pile['cards'])}]")
        lines += [f"{name} {value}" for name, value in view["counters"].items()]
        if own and own.tokens:
            lines.append(f"> {own.text}")
        return (self._story(position, viewer) if recall else "") + "\n".join(lines)

    def _story(self, position: Position, viewer: int) -> str:
        """Goes on from the viewer's last one, if that was of an earlier turn of this very game."""
        last, story = self._stories.get(viewer, (position.turn, ""))
        turns, lines = position.turn.since(last.number), self._lines[viewer]
        if story and turns and turns[0] is last:
            turns = turns[1:]
        else:
            story, turns = "", position.turn.since()
        for turn in turns:
            if turn not in lines:
                # Unlike the history, a move's own text says from which pile a copy came.
                own = f"> {turn.text}\n" if turn.seat == viewer else ""
                lines[turn] = own + "".join(map(_line, _entries(position, turn, viewer)))
        story += "".join(lines[turn] for turn in turns)
        self._stories[viewer] = position.turn, story
        return story

    def _latest_choices(self, position: Position, viewer: int) -> Iterator[Columns]:
        heard = self._heard[viewer]
        turn: Turn | None = position.turn
        while turn:
            if turn not in heard:
                choices = [entry for entry in _entries(position, turn, viewer) if entry["event"] == "choice"]
                heard[turn] = [list(self._choice_columns(entry)) for entry in reversed(choices)]
            yield from heard[turn]
            turn = turn.previous

    def _choice_columns(self, entry: Entry) -> Iterator[int]:
        """The seat, then the tokens that the viewer heard, then the count of cards that they did not see."""
        yield entry["seat"]
        tokens = self._actions.by_name
        for part in entry["parts"]:
            if isinstance(part, dict) and "cards" in part:
                yield from (self._seats + tokens[name] for name in part["cards"])
                yield from [self._seats + len(tokens)] * part["hidden"]
            elif (name := text_of([part])) in tokens:
                yield self._seats + tokens[name]
