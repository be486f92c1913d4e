"""What a viewer knows, as text and as numbers. All of it comes from their view, their history and their own move."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from ..engine.histories import Entry, history_of, text_of
from ..engine.stepping import Position, Stepper, Turn
from ..engine.views import view_of
from ..language.files.holders import Holder
from .card_rows import CardRows
from .drafts import Draft
from .encoding import Encoding, Tensor
from .tokens import Actions

Columns = list[int]  # of one row, each of which gains 1

RECENT_CHOICES = 8


def _cells(holder: Holder, nested: Any) -> Iterator[Any]:
    """A view adds up the piles of a zone on cards, and so gives one."""
    for owned in [nested] if holder.per in ("table", "card") else nested:
        yield from owned.values() if holder.slots else [owned]


def _cell_name(name: str, owner: int | None, slot: int | str | None) -> str:
    return name + ("" if owner is None else f"[{owner}]") + ("" if slot is None else f"[{slot}]")


def _brief(value: Any) -> str:
    if isinstance(value, dict) and "card" in value:
        return f"{value['card']} #{value['copy'] + 1} in {_brief(value['at'])}"
    if isinstance(value, dict):
        pile = _cell_name(value["zone"], value.get("seat", value.get("team")), value.get("slot"))
        return f"{pile} on {_brief(value['on'])}" if "on" in value else pile
    return f"[{', '.join(map(_brief, value))}]" if isinstance(value, list) else str(value)


def _pile_text(pile: dict[str, Any]) -> str:
    states = pile.get("states") or [{}] * len(pile["cards"])
    return f"{pile['count']} [{', '.join(map(_card_text, pile['cards'], states))}]"


def _card_text(name: str, state: dict[str, Any]) -> str:
    facts = ["turned"] * ("turned" in state)
    facts += [f"shows {label} {value}" for label, value in state.get("shows", {}).items()]
    facts += [f"{counter} {value}" for counter, value in state.get("counters", {}).items()]
    facts += [f"{zone} {_pile_text(pile)}" for zone, pile in state.get("zones", {}).items()]
    facts += [f"whose {state['whose']}"] if "whose" in state else []
    return f"{name} ({', '.join(facts)})" if facts else name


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
        self._zones, self._counters = game.definition.all_zones, game.definition.counters
        self._columns = {name: column for column, name in enumerate(game.definition.deck.copies)}
        # The piles, in the order in which a view lists them.
        zones = game.definition.zones.values()
        piles = [table.first_pile[zone] + cell for zone in zones for cell in range(zone.size)]
        self._ordered = {row: table.first_audience.values[p] for row, p in enumerate(piles) if p < table.ordered}
        rows = len(piles) + len(game.definition.card_zones)
        self._encodings = {name: Encoding(game, game.counter_types[each]) for name, each in self._counters.items()}
        counters = sum(counter.size * self._encodings[name].width for name, counter in self._counters.items())
        self._card_rows = CardRows(game) if table.card_state.exists or game.shown else None
        self._shapes: dict[str, tuple[int, ...]] = {
            "seat": (self._seats,),
            "player": (self._seats,),
            "winners": (self._seats,),
            "counts": (rows,),
            "cards": (rows, len(self._columns)),
            "order": (len(self._ordered), len(self._columns)),
            "counters": (counters,),
            **(self._card_rows.shapes if self._card_rows else {}),
            "move": (len(actions.names),),
            "choices": (RECENT_CHOICES, self._seats + len(actions.names) + 1),
        }
        # Callers ask for each seat's text and tensor in turn, and go on from there.
        self._view = lru_cache(2 * (self._seats + 2))(view_of)
        self._table = lru_cache(2 * (self._seats + 2))(self._table_tensor)
        self._stories: dict[int, tuple[Turn, str]] = {}  # the last history that each viewer was told
        self._lines: list[WeakKeyDictionary[Turn, str]] = [WeakKeyDictionary() for _ in range(self._seats + 1)]
        self._heard: list[WeakKeyDictionary[Turn, list[Columns]]] = [WeakKeyDictionary() for _ in self._lines]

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
            for value in _cells(counter, view["counters"][name]):
                self._encodings[name].put(parts["counters"], start, value)
                start += self._encodings[name].width
        if self._card_rows:
            self._card_rows.fill(parts, piles)
        return tensor

    def text(self, position: Position | None, viewer: int, own: Draft | None, recall: bool) -> str:
        lines = [f"seat {viewer}"] if viewer < self._seats else []
        if position is None:
            return "\n".join(lines)
        view = self._view(position, viewer)
        lines.append(f"{view['outcome']} {view['winners']}" if view["outcome"] else f"asked {view['player']}")
        for name, zone in self._zones.items():
            cells = [(None, None)] if zone.per == "card" else zone.cells()
            for cell, pile in zip(cells, _cells(zone, view["zones"][name]), strict=True):
                if pile["count"]:
                    lines.append(f"{_cell_name(name, *cell)} {_pile_text(pile)}")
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
