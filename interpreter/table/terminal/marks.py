"""What is written on a card besides its name: its numbers as they are now, and its counters."""

from dataclasses import dataclass, field
from typing import Any

from rich.text import Text

from ...language.files.holders import Zone
from ..faces import fact_columns, spoken
from ..narration import Card, Narrator

State = dict[str, Any]  # of one card in a view

CHANGED = "*"


@dataclass(frozen=True)
class Marks:
    notes: Text = field(default_factory=Text)  # `tired, damage 2`
    figures: Text = field(default_factory=Text)  # `3/1*`
    is_turned: bool = False


class Marker:
    def __init__(self, narrator: Narrator) -> None:
        self.narrator = narrator
        self.definition = narrator.definition
        self.deck = deck = narrator.definition.deck
        self.numbers = {
            key: usual for key, usual in fact_columns(deck).items() if deck.attributes[key].kind == "number"
        }
        labels = (label for zone in self.definition.all_zones.values() for label in zone.shows)
        figures = [label for label in dict.fromkeys(labels) if label in self.numbers]
        self.figures = figures if len(figures) > 1 else []  # written without their names, as `3/1`

    def printed(self, name: str, attribute: str) -> Any:
        return self.deck.attributes[attribute].values[self.deck.copies[name][0]]

    def printed_numbers(self, name: str) -> dict[str, int]:
        """Those that the card has, apart from its figures."""
        values = {key: self.printed(name, key) for key in self.numbers if key not in self.figures}
        return {key: value or 0 for key, value in values.items() if value or self.numbers[key]}

    def marks(self, zone: Zone, name: str, state: State, in_hand: bool) -> Marks:
        """A card in hand also has its other printed numbers, such as its cost."""
        shows = state.get("shows", {})
        notes = [Text(spoken(zone.turned.text) if zone.turned else "turned")] if state.get("turned") else []
        printed = self.printed_numbers(name) if in_hand else {}
        notes += [Text(f"{spoken(key)} {value}") for key, value in printed.items() if key not in shows]
        notes += [note for key in shows if key not in self.figures and (note := self._shown(name, key, shows[key]))]
        already = {node.text for node in (zone.turned, *zone.shows.values()) if node}
        notes += [
            self._counter(counter, value)
            for counter, value in state.get("counters", {}).items()
            if counter not in already and self.narrator.tells_of(self.definition.card_counters[counter])
        ]
        if "whose" in state and zone.per == "player":
            notes.append(Text(f"from {self.narrator.names[state['whose']]}"))
        has_figures = in_hand or any(key in shows for key in self.figures)
        figures = self.figures_of(name, shows) if has_figures else Text()
        return Marks(Text(", ").join(notes), figures, bool(state.get("turned")))

    def figures_of(self, name: str, shows: dict[str, Any]) -> Text:
        pairs = [(shows.get(key, printed := self.printed(name, key) or 0), printed) for key in self.figures]
        return Text("/").join(_against_print(str(now), now, was) for now, was in pairs if any(map(any, pairs)))

    def _shown(self, name: str, label: str, value: Any) -> Text | None:
        printed = self.printed(name, label) or 0 if label in self.deck.attributes else value
        if not (value or printed):
            return None
        words = f"{'not ' * (not value)}{spoken(label)}" if isinstance(value, bool) else f"{spoken(label)} {value}"
        return _against_print(words, value, printed)

    def _counter(self, counter: str, value: Any) -> Text:
        if isinstance(value, bool):
            return Text(f"{'not ' * (not value)}{spoken(counter)}", "yellow")
        words = (word.name if isinstance(word, Card) else word for word in self.narrator.value(counter, value))
        return Text(f"{spoken(counter)} {''.join(words)}", "yellow")


def _against_print(words: str, now: Any, printed: Any) -> Text:
    if now == printed or isinstance(printed, str):
        return Text(words)
    return Text(words + CHANGED, "bold green" if now > printed else "bold red")
