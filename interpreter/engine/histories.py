"""Every event as one viewer saw it."""

import json
from typing import Any

from ..language.checking.types import CARDS, Type
from ..language.files.holders import Holder
from .kernel.codes import Event, Status
from .plain import card_names, joined, plain_value, spelled
from .stepping import Position, Stepper, Turn, bits_of

Entry = dict[str, Any]


def history_of(position: Position, viewer: int, since: int = 0) -> list[Entry]:
    """A turn is told once and kept as JSON, from which each caller gets a copy of its own."""
    told = []
    for turn in position.turn.since(since):
        if viewer not in turn.told:
            turn.told[viewer] = json.dumps(_Teller(position.stepper).entries(turn, viewer))[1:-1]
        told.append(turn.told[viewer])
    history: list[Entry] = json.loads(f"[{','.join(filter(None, told))}]")
    return history


def before_the_fault(stepper: Stepper) -> list[Entry]:
    return _Teller(stepper).entries(stepper.failed, stepper.machine.seats + 1) if stepper.failed else []


def text_of(parts: list[Any]) -> str:
    return "".join(map(_part_as_text, parts))


def _part_as_text(part: Any) -> str:
    if isinstance(part, str):
        return part
    if "cards" in part:
        return joined(part["cards"] + ["?"] * part["hidden"]) or "none"
    [(kind, number)] = part.items()
    return f"{kind} {number + 1}"


def _cell(holder: Holder, owner: int | None, slot: int | str | None, noun: str) -> Entry:
    cell: Entry = {noun: holder.name}
    if owner is not None:
        cell["seat" if holder.per == "player" else "team"] = owner
    return cell if slot is None else cell | {"slot": str(slot)}


class _Teller:
    def __init__(self, stepper: Stepper) -> None:
        self.game = stepper.game
        self.lowered = stepper.lowered
        self.machine = stepper.machine
        self.told: list[Entry] = []
        self.values: dict[int, list[tuple[int, int]]] = {}
        self.run: dict[tuple[int, int], Entry] = {}  # the moves just before, all from one place

    def entries(self, turn: Turn, viewer: int) -> list[Entry]:
        for kind, audience, a, b, c, cards in turn.events:
            if audience >> viewer & 1:
                if kind == Event.MOVED:
                    self._moved(a, b, c, cards)
                elif kind == Event.VALUE:
                    self.values.setdefault(a, []).append((b, cards))
                else:
                    self.told.append(self._entry(kind, a, b, c, cards))
                    self.run, self.values = {}, {}
        return self.told

    def _place(self, place: int) -> Entry:
        zone, owner, slot = self.machine.place_names[place]
        return _cell(zone, owner, slot, "zone")

    def _moved(self, source: int, target: int, count: int, cards: int) -> None:
        """A deal is told as one move to each hand."""
        if source == target or any(earlier != source for earlier, _ in self.run):
            self.run = {}
        if (source, target) not in self.run:
            self.run[source, target] = {
                "event": "move",
                "from": self._place(source),
                "to": self._place(target),
                "count": 0,
                "cards": [],
            }
            self.told.append(self.run[source, target])
        self.run[source, target]["count"] += count
        self.run[source, target]["cards"] += card_names(self.game, cards)

    def _entry(self, kind: int, a: int, b: int, c: int, cards: int) -> Entry:
        match kind:
            case Event.GATHERED:
                return {"event": "gather", "to": self._place(a)}
            case Event.SHUFFLED:
                return {"event": "shuffle", "at": self._place(a)}
            case Event.REVEALED:
                seats = list(bits_of(b & self.machine.every_seat))
                return {
                    "event": "reveal",
                    "at": self._place(a),
                    "to": seats,
                    "count": c,
                    "cards": card_names(self.game, cards),
                }
            case Event.SET | Event.CHANGED:
                counter, owner, slot = self.machine.cell_names[a]
                new, old = (plain_value(self.game, self.game.counter_types[counter], value) for value in (b, c))
                change = {"by": b - c} if kind == Event.CHANGED else {}
                return {"event": "count", **_cell(counter, owner, slot, "counter"), "value": new, "was": old, **change}
            case Event.CHOSE if b < 0:
                return {"event": "choice", "seat": a, "option": None, "text": "", "parts": []}
            case Event.CHOSE:
                option = self.lowered.options[b]
                template: list[str | Type] = [option.name]
                for joiner, argument in zip(option.joiners, option.types, strict=True):
                    template += [f" {joiner} " if joiner else " ", CARDS if argument.kind == "card" else argument]
                parts = self._parts(template)
                return {"event": "choice", "seat": a, "option": option.name, "text": text_of(parts), "parts": parts}
            case Event.SAID:
                parts = self._parts(self.lowered.sayings[a])
                whisper = {} if b == self.machine.everyone else {"to": list(bits_of(b & self.machine.every_seat))}
                return {"event": "say", "text": text_of(parts), "parts": parts, **whisper}
            case Event.ROW:
                row = self.game.definition.document.rows[a]
                return {"event": "row", "table": row.table, "row": row.name, "when": row.when}
        return {"event": "end", "outcome": Status(a).name.lower(), "winners": list(bits_of(b))}

    def _parts(self, template: list[str | Type]) -> list[Any]:
        """Text, with players and cards kept apart so that a table can show them in its own way."""
        parts: list[Any] = []
        values = iter(range(len(template)))
        for piece in template:
            if isinstance(piece, str):
                parts.append(piece)
                continue
            items = [self._part(piece.item or piece, *value) for value in self.values.get(next(values), [])]
            parts += [part for item in items for part in (", ", item)][1:] or ["none"]
        return parts

    def _part(self, kind: Type, number: int, cards: int) -> Any:
        if kind == CARDS:
            return {"cards": card_names(self.game, cards), "hidden": number - cards.bit_count()}
        value = plain_value(self.game, kind, number)
        if value is not None and kind.kind == "card":
            return {"cards": [value], "hidden": 0}
        return {kind.kind: value} if value is not None and kind.kind in ("player", "team") else spelled(kind, value)
