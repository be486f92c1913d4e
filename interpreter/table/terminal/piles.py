"""Draws cards and piles as tiles."""

import colorsys
from collections import Counter
from dataclasses import replace
from typing import Any

from rich.text import Text

from ...language.files.face import CORNERS
from ...language.files.holders import Zone
from ..faces import SUIT_SIGNS, is_a_hand, is_duel_or_builder, is_in_play, order_in_hand, spoken
from ..narration.naming import Naming
from .marks import Marker, Marks, State
from .tiles import Tile, beside, label

Pile = dict[str, Any]  # of a view

_MOST_SPREAD = 7  # of a pile that everyone sees; `look` lists the rest
_MOST_ON_THE_TABLE = 16
_MOST_ALIKE = 2  # a pile of more copies, and nothing else, is one card and a count
_PLAIN_LINES = str.maketrans("┌┐└┘┬┴─│░·", "++++++-|#.")
_UNMARKED = Marks()


class Piles:
    def __init__(self, naming: Naming, has_signs: bool) -> None:
        self.naming = naming
        self.game, self.definition = naming.game, naming.definition
        self.order = order_in_hand(self.definition.deck)
        self.marker = Marker(naming)
        self.faces = self.marker.faces
        self.has_signs = has_signs
        face = self.definition.document.root.section("face")
        self._has_colours = bool(face.get("colours"))
        self.marks_cards = is_duel_or_builder(self.game) or any(map(face.get, CORNERS))
        goals = {zone.goes_to.text for zone in self.definition.card_zones.values() if zone.goes_to}
        self.graves = {
            zone
            for zone in self.definition.zones.values()
            if (zone.tokens_vanish or zone.name in goals) and not is_a_hand(zone) and not is_in_play(zone)
        }
        self.compact = False  # while drawing an area whose cards take one line
        self.new: Counter[str] = Counter()  # while drawing the viewer's area, the cards that have just come to hand

    def lined(self, text: str) -> str:
        return text if self.has_signs else text.translate(_PLAIN_LINES)

    def card(self, name: str) -> Text:
        face = self.faces[name]
        text = face.rank + SUIT_SIGNS[face.suit] if face.rank and self.has_signs else name
        if self._has_colours and not face.rank:
            return Text(text, f"bold {_terminal_colour(face.colour)}".strip())
        return Text(text, "bold red" if face.is_red else "bold")

    def tiles(self, zone: Zone, pile: Pile, in_full: bool) -> list[Tile]:
        cards, hidden = _with_states(pile), pile["count"] - len(pile["cards"])
        is_hand, is_stack = is_a_hand(zone), zone in self.game.stacks and not hidden and not is_in_play(zone)
        total = label(f"{pile['count']} cards")
        if is_hand and self.new >= Counter(pile["cards"]) and cards:
            self.new = self.new - Counter(pile["cards"])  # a hand that is all new needs no marks
        if zone.shows_top and cards and not in_full and (not hidden or pile.get("depths", [1])[0] == 0):
            return [self._card(zone, *cards[0]), *[label(f" {pile['count']} cards")] * (pile["count"] > 1)]
        if "depths" in pile and (in_full or len(cards) <= _MOST_SPREAD):
            tiles: list[Tile] = []
            below = pile["count"]
            for card, depth in reversed(list(zip(cards, pile["depths"], strict=True))):
                tiles, below = [*tiles, *self._backs(below - depth - 1), self._card(zone, *card)], depth
            return tiles + self._backs(below) + [label(" (top)", "dim")] * self.marks_cards
        is_long = len(cards) > (1 if zone in self.graves else _MOST_SPREAD)
        if (zone.seen_by == "nobody" or zone in self.graves) and is_long and not in_full:
            return [total]
        if not is_hand and not hidden and len(cards) > _MOST_ALIKE and all(card == cards[0] for card in cards):
            return [self._card(zone, *cards[0], suffix=f" x{len(cards)}")]
        if is_hand or not is_stack:
            spread = self._spread(zone, cards)
            is_too_long = len(spread) > (_MOST_ON_THE_TABLE if zone.per == "table" else _MOST_SPREAD)
            is_needed = is_hand or in_full or is_in_play(zone) or any(state.keys() - {"place"} for _, state in cards)
            return [total] if is_too_long and not is_needed else spread + self._backs(hidden)
        shown = cards if in_full or len(cards) <= _MOST_SPREAD else cards[:3]
        fan = [
            self._card(zone, *card, covered=index > 0, covers=index < len(shown) - 1)
            for index, card in reversed(list(enumerate(shown)))
        ]
        return [label(f"+{len(cards) - len(shown)} ", "dim")] * (len(shown) < len(cards)) + fan

    def side_by_side(self, names: list[str]) -> list[Tile]:
        if self.compact:
            return [label(Text.assemble("[", self.card(name), "]")) for name in names]
        return [self._box(self.card(name), _UNMARKED) for name in names]

    def _spread(self, zone: Zone, cards: list[tuple[str, State]]) -> list[Tile]:
        copies: dict[str, list[State]] = {}
        for name, state in cards:
            copies.setdefault(name, []).append(state)
        names = sorted(copies, key=self.order.__getitem__)
        if not self.marks_cards:
            return [self._card(zone, name, {}) for name in names for _ in copies[name]]
        return [tile for name in names for tile in self._copies(zone, name, copies[name])]

    def _copies(self, zone: Zone, name: str, states: list[State]) -> list[Tile]:
        """Those that are alike are drawn once. They are numbered as they came, as in moves and in the news."""
        groups: list[tuple[State, list[int]]] = []
        for number, state in enumerate(sorted(states, key=lambda state: state.get("place", 0)), 1):
            look = {key: part for key, part in state.items() if key != "place"}
            is_alone = "zones" in look or "is_held" in look
            if not is_alone and (numbers := next((numbers for other, numbers in groups if other == look), None)):
                numbers.append(number)
            else:
                groups.append((look, [number]))
        faces = [self._card(zone, name, look) for look, _ in groups]
        needs_numbers = any("is_held" in look for look, _ in groups) or any(faces.count(face) > 1 for face in faces)
        return [self._card(zone, name, look, _suffix(numbers, needs_numbers)) for look, numbers in groups]

    def _card(
        self, zone: Zone, name: str, state: State, suffix: str = "", covered: bool = False, covers: bool = False
    ) -> Tile:
        marks = self.marker.marks(zone, name, state, is_a_hand(zone)) if self.marks_cards else _UNMARKED
        if is_a_hand(zone) and self.new[name] > 0:
            self.new[name] -= 1
            marks = replace(marks, notes=Text(", ").join(filter(None, [Text("new", "green"), marks.notes])))
        inside = self.card(name)
        inside.truncate(24, overflow="crop")
        inside = Text.assemble(inside, suffix or _number_if_held(state))
        load = self._load(state)
        if self.compact:
            words = Text(" ").join(filter(None, [inside, marks.figures, marks.notes, *load]))
            opens, closes = "()" if marks.is_turned else "[]"
            return label(Text.assemble(opens, words, closes, style="dim" * marks.is_turned))
        edges = [self._box(text, _UNMARKED, covered or at < len(load) - 1, True) for at, text in enumerate(load)]
        return beside([self._box(inside, marks, covered or bool(load), covers), *edges])

    def _load(self, state: State) -> list[Text]:
        """The cards that lie on a card, each with its own state."""
        load = []
        for name, pile in state.get("zones", {}).items():
            zone, hidden = self.definition.card_zones[name], pile["count"] - len(pile["cards"])
            if not self.naming.tells_of(zone):
                continue
            for card, own in _with_states(pile):
                marks = self.marker.marks(zone, card, own, in_hand=False)
                words = [
                    Text("+") + self.card(card) + _number_if_held(own),
                    marks.figures,
                    marks.notes,
                    *self._load(own),
                ]
                load.append(Text(" ").join(filter(None, words)))
            load += [Text(f"+{spoken(name)} x{hidden}", "blue")] * bool(hidden)
        return load

    def _box(self, inside: Text, marks: Marks, covered: bool = False, covers: bool = False) -> Tile:
        """A card that is `covered` by the next one has no right edge. A turned card has broken edges."""
        width = max(inside.cell_len, marks.notes.cell_len, marks.figures.cell_len, 2 if covered else 3)
        across, down = "·:" if marks.is_turned else "─│"

        def line(left: str, text: Text, fill: str, right: str) -> Text:
            text = text.copy()
            text.align("center", width, self.lined(fill))
            return Text.assemble(
                self.lined(left), text, self.lined(right) * (not covered), style="dim" * marks.is_turned
            )

        return (
            line("┬" if covers else "┌", marks.notes, across, "┐"),
            line(down, inside, " ", down),
            line("┴" if covers else "└", marks.figures, across, "┘"),
        )

    def _backs(self, count: int) -> list[Tile]:
        back = Text(self.lined("░░░"), "blue")
        tile = label(Text.assemble("[", back, "]")) if self.compact else self._box(back, _UNMARKED)
        return [tile] * bool(count) + [label(f"x{count}")] * (count > 1)


def _terminal_colour(colour: str) -> str:
    """The nearest of the terminal's own, which its theme keeps readable. A grey is left as plain text."""
    hue, _, saturation = colorsys.rgb_to_hls(*(part / 255 for part in bytes.fromhex(colour[1:])))
    return ("red", "yellow", "green", "cyan", "blue", "magenta")[round(6 * hue) % 6] if saturation > 0.3 else ""


def _with_states(pile: Pile) -> list[tuple[str, State]]:
    return list(zip(pile["cards"], pile.get("states") or [{}] * len(pile["cards"]), strict=True))


def _suffix(numbers: list[int], needs_numbers: bool) -> str:
    """`x3`, or where it matters which they are, `#1,3-4`."""
    if not needs_numbers and (len(numbers) > 1 or numbers == [1]):
        return f" x{len(numbers)}" * (len(numbers) > 1)
    firsts, lasts = ([number for number in numbers if number + step not in numbers] for step in (-1, 1))
    return " #" + ",".join(f"{a}-{b}" if a < b else str(a) for a, b in zip(firsts, lasts, strict=True))


def _number_if_held(state: State) -> str:
    return f" #{state.get('place', 0) + 1}" * ("is_held" in state)
