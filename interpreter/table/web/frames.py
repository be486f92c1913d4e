"""All that a socket is sent about a game. Beyond the rules, it comes from one viewer's view, history and moves."""

import itertools
import json
from collections.abc import Iterator
from typing import Any

from ...engine.game import State, Viewer, position_of, rules_of
from ...engine.histories import Entry
from ...language.files.params import written
from ..faces import spoken
from ..narration import Card, Narrator
from .card_states import CardStates, is_a_card
from .catalogue import LoadedGame
from .faces import backs_for_the_page, face_for_the_page
from .offers import Offers
from .places import cell_key
from .store import Plan

_RECALLED_MOVES = 60  # told again to a browser that connects
_CARD_EVENTS = ("move", "gather", "reveal", "shuffle")


def encoded(kind: str, **fields: Any) -> str:
    return json.dumps({"type": kind, **fields}, separators=(",", ":"))


class Frames:
    def __init__(self, loaded: LoadedGame, plan: Plan, pictures: dict[str, str]) -> None:
        self.loaded = loaded
        self.plan = plan
        self.pictures = pictures

    def welcome(self, seat: int | None) -> str:
        """What never changes."""
        game, arrangement = self.loaded.game, self.loaded.arrangement
        definition = rules_of(game).definition
        params = definition.settings.params
        return encoded(
            "welcome",
            name=game.name,
            about=game.about,
            rules=game.rules.split("\n") if game.rules else [],
            variant=game.variant and spoken(game.variant),
            changed=[
                [spoken(name), written(value)] for name, value in game.params.items() if value != params[name].default
            ],
            seat=seat,
            names=self.plan.names,
            bots=[player != "human" for player in self.plan.players],
            teams=definition.seating.teams,
            zones=arrangement.zones,
            counters=arrangement.counters,
            stats=arrangement.stats,
            faces=[face_for_the_page(face, definition, self.pictures) for face in arrangement.faces],
            backs=backs_for_the_page(definition, self.pictures),
        )

    def offers(self, state: State) -> Offers:
        return Offers(position_of(state), self.loaded.arrangement, self.plan.names)

    def turn(self, state: State, viewer: Viewer, kind: str = "turn", fault: str | None = None) -> str:
        """The last move with all that followed it, and the table as it now stands."""
        return encoded(
            kind, **self._standing(state, viewer, fault), beats=self._beats(state, viewer, state.moves_played)
        )

    def catching_up(self, state: State, viewer: Viewer, fault: str | None) -> str:
        """The table as it stands, after the last moves in words."""
        beats = self._beats(state, viewer, max(state.moves_played - _RECALLED_MOVES, 0))
        return encoded("table", **self._standing(state, viewer, fault), beats=beats)

    def _standing(self, state: State, viewer: Viewer, fault: str | None) -> dict[str, Any]:
        standing = {
            "number": state.moves_played,
            "player": None if fault else state.player,
            **self._on_the_table(state, viewer),
            "offers": self.offers(state).shown() if viewer is not None and viewer == state.player and not fault else [],
        }
        if fault:
            standing["end"] = {"text": "The game has stopped.", "fault": fault, "winners": [], "scores": None}
        elif state.outcome:
            text = self._narrator(viewer).result(state.outcome, state.winners, state.scores)
            is_one_score = state.outcome == "scored" and len(set(state.scores)) == 1  # which the text gives
            standing["end"] = {"text": text, "winners": state.winners, "scores": None if is_one_score else state.scores}
        return standing

    def _on_the_table(self, state: State, viewer: Viewer) -> dict[str, Any]:
        """`held` says which copy is meant, for the counts that are cards and need it."""
        view, position, arrangement = state.view(viewer), position_of(state), self.loaded.arrangement
        game, table = position.stepper.game, position.stepper.table
        onlooker = table.seats if viewer is None else viewer if isinstance(viewer, int) else table.referee
        states = CardStates(position, onlooker, self.plan.names, arrangement.flags)
        piles = {
            key: states.pile(game.definition.zones[name], cell, pile)
            for name, cell, key, pile in _cells(arrangement.zones, view["zones"])
        }
        counts, held = {}, {}
        for name, cell, key, value in _cells(arrangement.counters, view["counters"]):
            counter, counts[key] = game.definition.counters[name], value
            if is_a_card(game.counter_types[counter], value) and not counter.bookkeeping:
                held[key] = states.held.name(position.counter(counter, cell))
        states.number_the_copies()
        return {"piles": piles, "counts": counts, "held": {k: text for k, text in held.items() if text != counts[k]}}

    def _narrator(self, viewer: Viewer) -> Narrator:
        return Narrator(rules_of(self.loaded.game).checked, self.plan.names, viewer == "all")

    def _beats(self, state: State, viewer: Viewer, since: int) -> list[dict[str, Any]]:
        narrator, definition = self._narrator(viewer), rules_of(state.game).definition
        unshown = {name for name, counter in definition.card_counters.items() if counter.bookkeeping}
        topped = {name for name, zone in definition.zones.items() if zone.shows_top}
        return [
            {
                "events": [
                    event for entry in entries if entry.get("counter") not in unshown and (event := _event(entry))
                ],
                "told": [
                    {
                        "kind": sentence.kind,
                        "words": [{"card": word.name} if isinstance(word, Card) else word for word in sentence.words],
                    }
                    for sentence in narrator.sentences(entries)
                ],
            }
            for entries in _in_beats(state.history(viewer, since), topped)
        ]


def _cells(holders: list[dict[str, Any]], shown: dict[str, Any]) -> Iterator[tuple[str, int, str, Any]]:
    """Each pile or cell: its holder's name, its place in the holder, its key, and what the view has for it."""
    for holder in holders:
        whole, places = shown[holder["name"]], itertools.count()
        for owner, own in [(None, whole)] if holder["per"] == "table" else enumerate(whole):
            for slot, cell in own.items() if holder["slots"] else [(None, own)]:
                yield holder["name"], next(places), cell_key(holder["name"], owner, slot), cell


def _in_beats(history: list[Entry], topped: set[str]) -> Iterator[list[Entry]]:
    """A beat is what the page shows at once: a deal, a card played, a trick taken. A choice goes with its result.

    So does the turning up of the top card, in the zones that show theirs.
    """
    beat: list[Entry] = []
    doing = None
    for entry in history:
        if entry["event"] in _CARD_EVENTS and not (entry["event"] == "reveal" and entry["at"]["zone"] in topped):
            does = entry["event"], entry["at" if "at" in entry else "to"]["zone"]
            if doing not in (None, does):
                start = _start_of_last_choice(beat)
                yield beat[:start]
                beat = beat[start:]
            doing = does
        beat.append(entry)
    if beat:
        yield beat


def _start_of_last_choice(beat: list[Entry]) -> int:
    """Or the beat's end, if more has followed the choice than paying for a card that is still hidden."""
    last = max(at for at, entry in enumerate(beat) if entry["event"] != "count")
    parts = beat[last].get("parts", ())
    is_waiting = last == len(beat) - 1 or any(isinstance(part, dict) and part.get("hidden") for part in parts)
    return last if beat[last]["event"] == "choice" and is_waiting else len(beat)


def _key(cell: Entry, noun: str = "zone") -> str:
    return cell_key(cell[noun], cell.get("seat", cell.get("team")), cell.get("slot"))


def _card(named: Entry) -> dict[str, Any]:
    return {"name": named["card"], "at": _key(named["at"]), "copy": named["copy"]}


def _event(entry: Entry) -> dict[str, Any] | None:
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
            return {"event": kind, "seat": entry["seat"]}
    return None
