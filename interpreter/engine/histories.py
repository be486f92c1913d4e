"""Every event as one viewer saw it."""

import marshal
from typing import Any

from ..compiler.kernel.codes import Role
from ..compiler.kernel.offers import Option
from ..compiler.kernel.primitives import each
from ..language.checking.typed import CheckedGame
from ..language.checking.types import CARDS, Type
from ..language.files.holders import Counter, Holder
from . import events
from .plain import card_names, joined, plain_value, spelled
from .stepping import Position, Stepper, Turn

Entry = dict[str, Any]


def history_of(position: Position, viewer: int, since: int = 0) -> list[Entry]:
    """A turn is told once and kept as bytes, from which each caller gets a copy of its own."""
    history: list[Entry] = []
    for turn in position.turn.since(since):
        told = turn.told = turn.told or {}
        if viewer in told:
            history += marshal.loads(told[viewer])
        else:
            entries = Teller(position.stepper).entries(turn, viewer)
            told[viewer] = marshal.dumps(entries)
            history += entries
    return history


def entries_of(position: Position, viewer: int, since: int) -> list[Entry]:
    """The same, for a caller that reads each turn only once."""
    return [entry for turn in position.turn.since(since) for entry in Teller(position.stepper).entries(turn, viewer)]


def before_the_fault(stepper: Stepper) -> list[Entry]:
    return Teller(stepper).entries(stepper.failed, stepper.table.referee) if stepper.failed else []


def text_of(parts: list[Any]) -> str:
    return "".join(map(_part_as_text, parts))


def _part_as_text(part: Any) -> str:
    if isinstance(part, str):
        return part
    if "cards" in part:
        return joined(part["cards"] + ["?"] * part["hidden"]) or "none"
    [(kind, number)] = part.items()
    return f"{kind} {number + 1}"


def part_of(game: CheckedGame, kind: Type, number: int, cards: int) -> Any:
    if kind == CARDS:
        return {"cards": card_names(game, cards), "hidden": number - cards.bit_count()}
    value = plain_value(game, kind, number)
    if value is not None and kind.kind == "card":
        return {"cards": [value], "hidden": 0}
    return {kind.kind: value} if value is not None and kind.kind in ("player", "team") else spelled(kind, value)


def template_of(option: Option) -> list[str | Type]:
    """The pieces in which a choice is told, like those of a `say`."""
    template: list[str | Type] = [option.name]
    for joiner, argument in zip(option.joiners, option.types, strict=True):
        template += [f" {joiner} " if joiner else " ", CARDS if argument.kind == "card" else argument]
    return template


def _cell(holder: Holder, owner: int | None, slot: int | str | None, noun: str) -> Entry:
    cell: Entry = {noun: holder.name}
    if owner is not None:
        cell["seat" if holder.per == "player" else "team"] = owner
    return cell if slot is None else cell | {"slot": str(slot)}


class Teller:
    def __init__(self, stepper: Stepper) -> None:
        self.game = stepper.game
        self.options, self.sayings = stepper.options, stepper.machine.sayings
        self.table = stepper.table
        self.told: list[Entry] = []
        self.values: dict[int, list[events.Value]] = {}
        self.named: list[events.Which] = []  # for the next entry
        self.run: dict[tuple[int, int], Entry] = {}  # the moves just before, all from one pile

    def entries(self, turn: Turn, viewer: int) -> list[Entry]:
        for event in turn.events:
            if event.audience >> viewer & 1:
                self.hear(event)
        return self.told

    def hear(self, event: events.Event) -> None:
        if isinstance(event, events.Moved):
            self._moved(event.source, event.target, event.count, event.cards)
        elif isinstance(event, events.Value):
            self.values.setdefault(event.part, []).append(event)
        elif isinstance(event, events.Which):
            self.named.append(event)
            self.run = {}
        else:
            self.tell(self._entry(event))
            self.run, self.values = {}, {}

    def _pile(self, pile: int) -> Entry:
        zone, owner, slot = self.table.pile_names[pile]
        return _cell(zone, None if zone.per == "card" else owner, slot, "zone")

    def _cards(self, role: Role) -> list[Entry]:
        """Takes those that were named in this role."""
        names, taken = self.game.definition.deck.names, [each for each in self.named if each.role == role]
        self.named = [each for each in self.named if each.role != role]
        return [{"card": names[each.card], "at": self._pile(each.pile), "copy": each.place} for each in taken]

    def tell(self, entry: Entry) -> None:
        if self.named and (subjects := self._cards(Role.SUBJECT)):
            entry["which"] = subjects
        self.told.append(entry)

    def _end_of_a_move(self, pile: int, role: Role) -> Entry:
        hosts = self._cards(role)
        return self._pile(pile) | {"on": hosts[0]} if hosts else self._pile(pile)

    def _moved(self, source: int, target: int, count: int, cards: int) -> None:
        """A deal is told as one move to each hand."""
        if source == target or (self.run and next(iter(self.run))[0] != source):
            self.run = {}
        if (entry := self.run.get((source, target))) is None:
            entry = self.run[source, target] = {
                "event": "move",
                "from": self._end_of_a_move(source, Role.SOURCE) if self.named else self._pile(source),
                "to": self._end_of_a_move(target, Role.TARGET) if self.named else self._pile(target),
                "count": 0,
                "cards": [],
            }
            self.tell(entry)
        entry["count"] += count
        if cards:
            entry["cards"] += card_names(self.game, cards)

    def _counter(self, cell: int) -> tuple[Counter, Entry]:
        if cell < len(self.table.cell_names):
            counter, owner, slot = self.table.cell_names[cell]
            return counter, _cell(counter, owner, slot, "counter")
        counter = self.table.card_state.counters[cell - len(self.table.cell_names)].counter
        return counter, {"counter": counter.name, **self._cards(Role.SUBJECT)[0]}

    def _seats(self, audience: int) -> list[int]:
        return list(each(audience & self.table.every_seat))

    def _entry(self, event: events.Event) -> Entry:
        match event:
            case events.Gathered(pile=pile):
                return {"event": "gather", "to": self._pile(pile)}
            case events.Shuffled(pile=pile):
                return {"event": "shuffle", "at": self._pile(pile)}
            case events.Revealed(pile=pile, to=to, count=count):
                cards = card_names(self.game, event.cards)
                return {
                    "event": "reveal",
                    "at": self._pile(pile),
                    "to": self._seats(to),
                    "count": count,
                    "cards": cards,
                }
            case events.Counted(value=value, was=was):
                counter, cell = self._counter(event.cell)
                new, old = (plain_value(self.game, self.game.counter_types[counter], number) for number in (value, was))
                change = {"by": value - was} if event.is_change else {}
                return {"event": "count", **cell, "value": new, "was": old, **change}
            case events.Chose(seat=seat, option=None):
                return {"event": "choice", "seat": seat, "option": None, "text": "", "parts": []}
            case events.Chose(seat=seat, option=int(number)):
                option = self.options[number]
                parts = self._parts(template_of(option))
                return {"event": "choice", "seat": seat, "option": option.name, "text": text_of(parts), "parts": parts}
            case events.Said(saying=saying, to=to):
                parts = self._parts(self.sayings[saying])
                whisper = {} if to == self.table.everyone else {"to": self._seats(to)}
                return {"event": "say", "text": text_of(parts), "parts": parts, **whisper}
            case events.RowRan():
                row = self.game.definition.document.rows[event.row]
                return {"event": "row", "table": row.table, "row": row.name, "when": row.when}
        assert isinstance(event, events.Ended)
        return {"event": "end", "outcome": event.status.name.lower(), "winners": self._seats(event.winners)}

    def _parts(self, template: list[str | Type]) -> list[Any]:
        """Text, with players and cards kept apart so that a table can show them in its own way."""
        parts: list[Any] = []
        values = iter(range(len(template)))
        for piece in template:
            if isinstance(piece, str):
                parts.append(piece)
                continue
            items = [
                part_of(self.game, piece.item or piece, value.number, value.cards)
                for value in self.values.get(next(values), [])
            ]
            parts += [part for item in items for part in (", ", item)][1:] or ["none"]
        return parts
