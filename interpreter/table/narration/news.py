"""Cuts a story down to what is worth telling."""

from collections.abc import Iterable, Iterator

from ...engine.histories import Entry
from ...language.definition import Definition
from ...language.files.built_in import ROUND_NUMBER, TURN_NUMBER, TURN_PLAYER

_NEVER_TOLD = ("row", "effect", "trigger", "end")


def news_in(story: list[Entry], definition: Definition) -> list[Entry]:
    """It adds the event `turn`, which may have `round`, `number` and `seat`."""
    told = (entry for entry in story if entry["event"] not in _NEVER_TOLD and not entry["is_explained"])
    entries = (entry for entry in _with_turns(told, definition) if not is_bookkeeping(entry, definition))
    return _without_refills(_without_top_cards(entries, definition))


def _with_turns(history: Iterable[Entry], definition: Definition) -> list[Entry]:
    built_in = {name for name, counter in definition.counters.items() if counter.is_built_in}
    told: list[Entry] = []
    whose: Entry = {}  # a history does not repeat it when a player goes again
    for entry in history:
        counter = entry["counter"] if entry.get("counter") in built_in else None
        if counter == TURN_PLAYER:
            whose = {} if entry["value"] is None else {"seat": entry["value"]}
        elif counter == ROUND_NUMBER:
            told.append({"event": "turn", "round": entry["value"]})
        elif counter == TURN_NUMBER:
            opens_a_round = told and told[-1]["event"] == "turn" and "number" not in told[-1]
            told.append((told.pop() if opens_a_round else {"event": "turn"}) | {"number": entry["value"]} | whose)
        else:
            told.append(entry)
    return told


def is_bookkeeping(entry: Entry, definition: Definition) -> bool:
    """A move is news if either of its ends is in sight."""
    if entry["event"] == "count" and definition.all_counters[entry["counter"]].bookkeeping:
        return True
    piles = [entry[end] for end in ("from", "to", "at") if isinstance(entry.get(end), dict)]
    return bool(piles) and all(definition.all_zones[pile["zone"]].bookkeeping for pile in piles)


def _without_top_cards(entries: Iterable[Entry], definition: Definition) -> Iterator[Entry]:
    """The table shows the top card of a pile."""
    for entry in entries:
        pile = entry.get("from") or (entry["at"] if entry["event"] == "reveal" else None)
        if not (pile and definition.all_zones[pile["zone"]].shows_top and len(entry["cards"]) == 1):
            yield entry
        elif entry["event"] == "move":
            yield entry if entry["count"] == 1 else entry | {"cards": []}


def _without_refills(entries: Iterable[Entry]) -> list[Entry]:
    """That a pile is shuffled says enough of the cards that have just come to it."""
    told: list[Entry] = []
    for entry in entries:
        while entry["event"] == "shuffle" and told and told[-1]["event"] == "move" and told[-1]["to"] == entry["at"]:
            told.pop()
        told.append(entry)
    return told
