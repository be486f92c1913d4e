"""A turn as the page shows it, in beats. A beat is what it shows at once: a deal, a card played, a trick taken."""

from collections.abc import Iterator
from typing import Any

from ...engine.histories import Entry
from ..faces import spoken
from ..narration.naming import Naming
from ..narration.narrator import Passage
from ..narration.sentences import Card
from .places import cell_key

_CARD_EVENTS = ("move", "gather", "reveal", "shuffle")


def beats_of(passages: list[Passage], naming: Naming) -> Iterator[dict[str, Any]]:
    """A beat may have `reckoning`, if its words must stay in sight; `follows`, if they go on from the beat before; and
    `waits`, if it ends a deal.
    """
    definition = naming.definition
    unshown = {name for name, counter in definition.card_counters.items() if counter.bookkeeping}
    topped = {name for name, zone in definition.zones.items() if zone.shows_top}
    for passage in passages:
        beats: list[dict[str, Any]] = [
            {
                "events": [
                    event for entry in run if entry.get("counter") not in unshown and (event := _event(entry, naming))
                ],
                "told": [],
            }
            for run in _runs(passage.entries, topped)
        ]
        beats[0]["told"] = told(passage)
        beats[0] |= {"reckoning": True, "follows": passage.goes_on_from_a_saying} if passage.is_a_reckoning else {}
        beats[-1] |= {"waits": True} if passage.pause is not None else {}
        yield from beats


def told(passage: Passage) -> list[dict[str, Any]]:
    return [
        {"kind": line.kind, "words": [{"card": word.name} if isinstance(word, Card) else word for word in line.words]}
        for line in passage.sentences
    ]


def _runs(entries: list[Entry], topped: set[str]) -> Iterator[list[Entry]]:
    """The turning up of the top card goes with its move, in the zones that show theirs."""
    run: list[Entry] = []
    doing = None
    for entry in entries:
        if entry["event"] in _CARD_EVENTS and not (entry["event"] == "reveal" and entry["at"]["zone"] in topped):
            does = entry["event"], entry["at" if "at" in entry else "to"]["zone"]
            if doing not in (None, does):
                yield run
                run = []
            doing = does
        run.append(entry)
    yield run


def _key(cell: Entry, noun: str = "zone") -> str:
    return cell_key(cell[noun], cell.get("seat", cell.get("team")), cell.get("slot"))


def _card(named: Entry) -> dict[str, Any]:
    return {"name": named["card"], "at": _key(named["at"]), "copy": named["copy"]}


def _event(entry: Entry, naming: Naming) -> dict[str, Any] | None:
    """What the page needs to move its cards and counters."""
    kind = entry["event"]
    match kind:
        case "move":
            cards = {"count": entry["count"], "cards": entry["cards"]}
            cards |= {f"{end}_card": _card(entry[end]["on"]) for end in ("from", "to") if "on" in entry[end]}
            cards |= {"which": [_card(named) for named in entry["which"]]} if "which" in entry else {}
            return {"event": kind, "from": _key(entry["from"]), "to": _key(entry["to"]), **cards}
        case "gather":
            return {"event": kind, "to": _key(entry["to"])}
        case "shuffle":
            return {"event": kind, "at": _key(entry["at"])}
        case "reveal":
            return {"event": kind, "at": _key(entry["at"]), "cards": entry["cards"]}
        case "count" if "card" in entry:
            return {"event": "mark", "card": _card(entry), "label": spoken(entry["counter"]), "by": entry.get("by")}
        case "count":
            return {"event": kind, "at": _key(entry, "counter"), "value": entry["value"], "by": entry.get("by")}
        case "choice":
            words = [spoken(entry["option"]), *naming.parts(entry["parts"][1:], entry)] if entry["option"] else []
            is_plain = not any(isinstance(part, dict) and "cards" in part for part in entry["parts"])
            return {"event": kind, "seat": entry["seat"], "remark": "".join(map(str, words)) if is_plain else None}
    return None
