"""What a viewer knows, as text. All of it comes from their view, their history and their own move."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any
from weakref import WeakKeyDictionary

from ..engine.histories import Entry, entries_of
from ..engine.stepping import Position, Stepper, Turn
from ..engine.views import view_of
from ..language.files.holders import Holder
from .drafts import Draft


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
    return entries_of(replace(position, turn=turn), viewer, turn.number)


def _line(entry: Entry) -> str:
    """`parts` and `option` repeat `text`, and `when` goes with the row's name."""
    facts = (_brief(value) for key, value in entry.items() if key not in ("parts", "option", "when"))
    return " ".join(facts) + "\n"


class Texts:
    """A viewer is a seat, or after them the spectator. Before the first position there is nothing to see."""

    def __init__(self, stepper: Stepper) -> None:
        self._seats: int = stepper.table.seats
        self._zones = stepper.game.definition.all_zones
        # Callers ask for each seat's text in turn, and go on from there.
        self._view = lru_cache(2 * (self._seats + 2))(view_of)
        self._stories: dict[int, tuple[Turn, str]] = {}  # the last history that each viewer was told
        self._lines: list[WeakKeyDictionary[Turn, str]] = [WeakKeyDictionary() for _ in range(self._seats + 1)]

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
