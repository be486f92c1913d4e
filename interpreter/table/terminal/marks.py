"""What is written on a card besides its name: its numbers as they are now, and its counters."""

from dataclasses import dataclass, field
from typing import Any

from rich.text import Text

from ...language.definition import Definition
from ...language.files.face import TOP_LEFT
from ...language.files.holders import Zone
from ...language.files.roles import Role
from ...language.syntax import tree
from ..faces import faces_of, is_in_play, label_of, spoken, usual_numbers
from ..narration.naming import Naming
from ..narration.sentences import Card, Words
from .sight import Held

State = dict[str, Any]  # of one card in a view

CHANGED = "*"
_PRICES, _KINDS = ("cost", "price"), ("kind", "type")


@dataclass(frozen=True)
class Marks:
    notes: Text = field(default_factory=Text)  # `tired, damage 2`
    figures: Text = field(default_factory=Text)  # `3/1*`
    is_turned: bool = False


class Marker:
    def __init__(self, naming: Naming) -> None:
        self.naming = naming
        self.definition = naming.definition
        self.deck = deck = naming.definition.deck
        self.faces, self.numbers = faces_of(self.definition), usual_numbers(self.definition)
        layout, is_described = self.definition.layout, self.definition.document.root.section("face").get(TOP_LEFT)
        zones = self.definition.all_zones
        for_sale = [label for name in naming.supplies for label in zones[name].shows]
        first = layout.places[TOP_LEFT][:1] if is_described else ()
        price = next((key for key in (*_PRICES, *for_sale, *first) if key in self.numbers), None)
        together = ([key for key in zone.shows if key in self.numbers and key != price] for zone in zones.values())
        # Those that one zone shows together are written without their names, as `3/1`.
        foot = [key for key in layout.figures if key in self.numbers]
        self.figures = next((keys for keys in (*together, foot) if len(keys) > 1), [])
        self.figures = foot if is_described and len(foot) > 1 else self.figures
        usual = (key for key, is_usual in self.numbers.items() if is_usual and key not in self.figures)
        self.price = price or next(usual, None)
        nodes = list(tree.walk([routine.body for routine in self.definition.routines]))
        read = {*_KINDS, *(node.name.name for node in nodes if isinstance(node, tree.Attribute))}
        words = (
            key for key in layout.having(Role.WORD) if deck.attributes[key].kind == "word" and key in read - {"suit"}
        )
        self.words = sorted(words, key=_KINDS.__contains__)
        self.starts = {
            counter: (starts, _zones_that_use(counter.name, self.definition, nodes))
            for counter, starts in naming.game.card_starts.items()
            if naming.counter_kinds[counter.name] in ("flag", "number") and any(starts)
        }

    def words_on(self, name: str, with_kind: bool) -> str:
        """Those that the rules go by, such as `navy ship`."""
        keys = (key for key in self.words if with_kind or key not in _KINDS)
        return " ".join(spoken(word) for key in keys if (word := self.printed(name, key)))

    def price_of(self, name: str, state: State) -> Text:
        printed = self.printed(name, self.price) or 0 if self.price else 0
        now = state.get("shows", {}).get(self.price, printed)
        return _against_print(str(now), now, printed, is_a_price=True)

    def value(self, counter: str, value: Any) -> Words:
        if not isinstance(value, Held):
            return self.naming.value(counter, value)
        whose = "" if value.seat is None else f"{self.naming.names[value.seat]}'s "
        return [whose, Card(value.name), f" #{value.number}" * bool(value.number), f" {value.where}".rstrip()]

    def printed(self, name: str, attribute: str) -> Any:
        return self.deck.attributes[attribute].values[self.deck.copies[name][0]]

    def printed_numbers(self, name: str) -> dict[str, str]:
        """The stats that the card has, apart from its figures."""
        return {stat.key: stat.value for stat in self.faces[name].stats if stat.key not in self.figures}

    def label(self, key: str) -> str:
        return label_of(key, self.definition)

    def marks(self, zone: Zone, name: str, state: State, in_hand: bool) -> Marks:
        """A card in hand or for sale also has its other printed numbers, such as its cost."""
        shows = state.get("shows", {})
        notes = [Text(spoken(zone.turned.text) if zone.turned else "turned")] if state.get("turned") else []
        printed = self.printed_numbers(name) if in_hand or (self.price in zone.shows and zone.per == "table") else {}
        notes += [Text(f"{self.label(key)} {value}") for key, value in printed.items() if key not in shows]
        notes += [note for key in shows if key not in self.figures and (note := self._shown(name, key, shows))]
        already = {node.text for node in (zone.turned, *zone.shows.values()) if node}
        notes += [
            self._counter(counter, value)
            for counter, value in (self._as_it_starts(zone, name) | state.get("counters", {})).items()
            if value is not False and counter not in already
            if self.naming.tells_of(self.definition.card_counters[counter])
        ]
        if "whose" in state and zone.per == "player":
            notes.append(Text(f"from {self.naming.names[state['whose']]}"))
        has_figures = in_hand or any(key in shows for key in self.figures)
        figures = self.figures_of(name, shows) if has_figures else Text()
        return Marks(Text(", ").join(notes), figures, bool(state.get("turned")))

    def figures_of(self, name: str, shows: dict[str, Any]) -> Text:
        pairs = [(shows.get(key, printed := self.printed(name, key) or 0), printed) for key in self.figures]
        written = {stat.key: stat.value for stat in self.faces[name].stats}
        texts = (
            written.get(key, "0") if now == was else str(now)
            for key, (now, was) in zip(self.figures, pairs, strict=True)
        )
        figures = (_against_print(text, *pair) for text, pair in zip(texts, pairs, strict=True))
        return Text("/").join(figures) if any(map(any, pairs)) else Text()

    def _as_it_starts(self, zone: Zone, name: str) -> dict[str, Any]:
        """A view leaves these counters out until they change."""
        card = self.deck.copies[name][0]
        return {
            counter.name: True if self.naming.counter_kinds[counter.name] == "flag" else starts[card]
            for counter, (starts, zones) in self.starts.items()
            if starts[card] and zone.name in zones
        }

    def _shown(self, name: str, label: str, shows: dict[str, Any]) -> Text | None:
        """A printed number shows its 0 on a card that has other numbers."""
        value = shows[label]
        printed = self.printed(name, label) or 0 if label in self.deck.attributes else value
        has_numbers = any(n and not isinstance(n, bool) for key, n in shows.items() if key != self.price)
        if not (value or printed or (has_numbers and label in self.numbers) or label == self.price):
            return None
        words = f"{'not ' * (not value)}{spoken(label)}" if isinstance(value, bool) else f"{spoken(label)} {value}"
        return _against_print(words, value, printed, label == self.price)

    def _counter(self, counter: str, value: Any) -> Text:
        if value is True:
            return Text(spoken(counter), "yellow")
        words = (word.name if isinstance(word, Card) else word for word in self.value(counter, value))
        return Text(f"{spoken(counter)} {''.join(words)}", "yellow")


def _zones_that_use(counter: str, definition: Definition, nodes: list[Any]) -> set[str]:
    """Where its start means something. Every card starts `sick`, but only on the field does one ever recover."""
    zones = definition.all_zones
    named = [
        {part.name for part in tree.walk(node.target.owner) if isinstance(part, tree.Name)} & zones.keys()
        for node in nodes
        if isinstance(node, tree.Assign) and isinstance(node.target, tree.Attribute)
        if node.target.name.name == counter and node.value.span.text != "true"
    ]
    in_play = {name for name, zone in zones.items() if is_in_play(zone)} or {
        name for name, zone in zones.items() if zone.seen_by == "everyone" and name not in definition.lists.supplies
    }
    return set().union(*(some or in_play for some in named)) or in_play


def _against_print(words: str, now: Any, printed: Any, is_a_price: bool = False) -> Text:
    if now == printed or isinstance(printed, str):
        return Text(words)
    return Text(words + CHANGED, "bold green" if (now > printed) != is_a_price else "bold red")
