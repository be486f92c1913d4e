"""Draws cards and the table as lines of text. Nothing from a game file is read as markup."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from rich.text import Text

from ...engine.inner import bits_of
from ...language.files.built_in import DECK_NAME
from ...language.files.holders import Holder, Zone
from ..faces import spoken
from ..narration.naming import Naming
from ..narration.sentences import Card, Sentence, Words
from .marks import CHANGED
from .piles import Pile, Piles
from .tiles import Tile, beside, flowed, in_columns, label

_MOST_EXPLAINED = 7  # different cards of an open zone
_MOST_ZEROS = 3  # a counter with more slots shows only those in use
_STYLES = {
    "choice": "bold",
    "cards": "",
    "reason": "dim",
    "saying": "cyan",
    "count": "yellow",
    "turn": "bold magenta",
    "end": "bold green",
}


class Drawing:
    def __init__(self, naming: Naming, width: int, has_signs: bool) -> None:
        self.definition = naming.definition
        self.naming = naming
        self.width = width
        self.piles = Piles(naming, has_signs)
        self.card, self.lined = self.piles.card, self.piles.lined

    def words(self, words: Words, style: str = "") -> Text:
        return Text.assemble(*(self.card(word.name) if isinstance(word, Card) else word for word in words), style=style)

    def sentence(self, sentence: Sentence) -> Text:
        dashes = self.lined("── ") * (sentence.kind == "turn")
        return self.words([dashes, *sentence.words], _STYLES[sentence.kind])

    def _cells(self, holder: Holder, shown: dict[str, Any], per: str, owner: int) -> list[tuple[str | None, Any]]:
        """Where each player is a team alone, the team's things are theirs."""
        seating = self.definition.seating
        if not self.naming.tells_of(holder):
            return []
        if per != ("player" if holder.per == "team" and seating.teams == seating.seats else holder.per):
            return []
        own = shown[holder.name] if per == "table" else shown[holder.name][owner]
        return list(own.items()) if holder.slots else [(None, own)]

    def _groups(self, view: dict[str, Any], per: str, owner: int, in_full: bool) -> Iterator[list[Tile]]:
        """The tiles of each of an owner's piles that holds cards. None at all start a new row."""
        for zone in (zone for name, zone in self.definition.zones.items() if name not in self.naming.supplies):
            for index, (slot, pile) in enumerate(self._cells(zone, view["zones"], per, owner)):
                if zone.columns and index % zone.columns == 0 and zone.columns < zone.width:
                    yield []
                if pile["count"]:
                    is_first = slot is None or slot == next(
                        s for s, p in self._cells(zone, view["zones"], per, owner) if p["count"]
                    )
                    name = f"{spoken(zone.name)} {slot or ''}".strip()
                    if not is_first:
                        name = f"{slot:>{len(name) if zone.columns and index % zone.columns == 0 else 0}}"
                    yield [label(f"  {name} ", "dim"), *self.piles.tiles(zone, pile, in_full)]

    def _counters(self, view: dict[str, Any], per: str, owner: int) -> list[Text]:
        return [
            self.words(
                [
                    "deck" if counter.is_built_in and counter.name == DECK_NAME else spoken(counter.name),
                    f" {slot}" if slot else "",
                    *([] if value is True else [": ", *self.piles.marker.value(counter.name, value)]),
                ],
                "yellow",
            )
            for counter in self.definition.counters.values()
            for slot, value in self._cells(counter, view["counters"], per, owner)
            if value is not None and value is not False and not (slot and counter.width > _MOST_ZEROS and value == 0)
        ]

    def _rows(self, groups: Iterator[list[Tile]], width: int) -> list[Tile]:
        rows: list[list[Tile]] = [[]]
        for group in groups:
            if not group:
                rows.append([])
                continue
            whole = beside(group)
            for tile in [whole] if whole[1].cell_len <= width else group:
                if rows[-1] and beside([*rows[-1], tile])[1].cell_len > width:
                    rows.append([] if tile is whole or tile is group[0] else [label(group[0][1].cell_len * " ")])
                rows[-1].append(tile)
        return [beside(row) for row in rows if row]

    def _area(self, title: Text, view: dict[str, Any], per: str, owner: int, in_full: bool) -> Iterator[Text]:
        """The owner's name and counters stand beside the cards if there is room, and else above them."""
        facts, margin = self._counters(view, per, owner), 18
        groups = list(self._groups(view, per, owner, in_full))
        heading, rows = [title, *facts], self._rows(iter(groups), self.width - margin)
        if self.piles.compact and self.piles.marks_cards and (facts or groups):
            yield from self._lines_of_marked_cards(Text("  ").join(heading), groups)
        elif self.piles.compact and (facts or groups):
            yield Text("  ").join(heading) + (rows[0][1] if len(rows) == 1 else Text())
            yield from (row[1] for row in rows if len(rows) > 1)
        elif len(rows) == 1 and len(heading) <= 3 and all(line.cell_len <= margin for line in heading):
            heading = [Text(), title, Text()] if not facts else [*heading, Text()]
            yield from (
                Text.assemble(left, " " * (margin - left.cell_len), line)
                for left, line in zip(heading, rows[0], strict=False)
            )
        elif facts or groups or per == "player":
            yield Text("   ").join(heading)
            yield from (line for row in self._rows(iter(groups), self.width) for line in row if line.plain.strip())

    def _lines_of_marked_cards(self, heading: Text, groups: list[list[Tile]]) -> Iterator[Text]:
        """Such cards are wide, so piles go on from the heading. One that needs several lines has them to itself."""
        line = heading
        for name, *cards in ([tile[1] for tile in group] for group in groups if group):
            whole = Text("").join([name, *cards])
            if line.cell_len + whole.cell_len <= self.width:
                line += whole
                continue
            *full, last = flowed([name + cards[0], *cards[1:]], self.width, name.cell_len, gap="")
            yield from [line, *full, *[last] * bool(full)]
            line = Text() if full else last
        yield line

    def trick(self, taken: list[tuple[int, list[str]]], compact: bool = False) -> list[Text]:
        """Cards that were played and have been taken, each beside its player."""
        self.piles.compact, naming = compact, self.naming
        names = {seat: "You" if seat == naming.you else naming.names[seat] for seat, _ in taken}
        groups = ([label(f"  {names[seat]} ", "dim"), *self.piles.side_by_side(cards)] for seat, cards in taken)
        return [line for row in self._rows(groups, self.width - 2) for line in row if line.plain.strip()]

    def table(
        self, view: dict[str, Any], in_full: bool = False, squeeze: int = 0, new: Iterable[str] = ()
    ) -> Iterator[Text]:
        """The viewer's own seat comes last, nearest to the prompt, with the `new` cards marked.

        A `squeeze` of 1 gives the others' cards one line each, 2 also the table's, and 3 also the viewer's.
        """
        seating, own = self.definition.seating, view["seat"]
        seats = (
            list(range(seating.seats))
            if own is None
            else [(own + step) % seating.seats for step in range(1, seating.seats + 1)]
        )
        areas = [("player", seat) for seat in seats]
        areas[-1 if own is not None else len(areas) : 0] = [
            *(("team", team) for team in range(seating.teams)),
            ("table", 0),
        ]
        for per, owner in areas:
            self.piles.compact = squeeze >= (3 if (per, owner) == ("player", own) else 2 if per == "table" else 1)
            self.piles.new = Counter(new if (per, owner) == ("player", own) else ())
            for line in self._area(Text(self._title(per, owner, own), "bold"), view, per, owner, in_full):
                line.rstrip()
                if line.plain:
                    yield line
            for name in self.naming.supplies if per == "table" else ():
                yield from self._supply(self.definition.zones[name], view["zones"][name])

    def _supply(self, zone: Zone, piles: dict[str, Pile]) -> Iterator[Text]:
        """A pile that has run out keeps its place, since that may end the game."""
        if not self.naming.tells_of(zone):
            return
        price, entries = self.piles.marker.price, []
        for slot, pile in piles.items():
            name = pile["cards"][0] if pile["cards"] else slot
            state = (pile.get("states") or [{}])[0]
            cost = Text.assemble(" (", self.piles.marker.price_of(name, state), ")") if price else ""
            entries.append(
                Text.assemble(self.card(name), cost, (f" x{pile['count']}", "dim"), style="dim" * (not pile["count"]))
            )
        title = Text.assemble((spoken(zone.name).capitalize(), "bold"), (f" ({spoken(price)})" if price else "", "dim"))
        lines = flowed([title, *entries], self.width)
        yield from lines if len(lines) == 1 else [title, *in_columns(entries, self.width + 2)]

    def _title(self, per: str, owner: int, own: int | None) -> str:
        names, seating = self.naming.names, self.definition.seating
        if per == "team":
            members = ["you" if seat == own else names[seat] for seat in seating.members(owner)]
            return f"Team {owner + 1} ({', '.join(members)})"
        return "Table" if per == "table" else names[owner] + " (you)" * (owner == own)

    def legend(self, view: dict[str, Any], only: set[str] | None = None) -> Iterator[Text]:
        """What is printed on the cards in sight; or on `only` these, where they have a text."""
        if only is not None and self.piles.marks_cards:
            return iter(self._short_legend(view, only))
        alike: dict[str, list[Text]] = {}
        for name in self._in_sight(view, self.definition.all_zones.values()):
            face = self.piles.faces[name]
            if face.details and (only is None or (face.text and name in only)):
                alike.setdefault(face.details, []).append(self.card(name))
        gap = Text(", " if self.piles.marks_cards else " ")
        return (Text.assemble(gap.join(cards), ": ", (details, "dim")) for details, cards in alike.items())

    def deck_list(self, cards: int) -> Iterator[Text]:
        for name, copies in Counter(self.definition.deck.names[card] for card in bits_of(cards)).items():
            details = self._details(name, with_numbers=True, needs_its_kind=True, with_price=True)
            yield Text.assemble(self.card(name), f" x{copies}" * (copies > 1), ": " * bool(details), (details, "dim"))

    def _in_sight(self, view: dict[str, Any], zones: Iterable[Zone]) -> list[str]:
        told = [view["zones"][zone.name] for zone in zones if self.naming.tells_of(zone)]
        return list(dict.fromkeys(_card_names(told)))

    def _short_legend(self, view: dict[str, Any], on_offer: set[str]) -> list[Text]:
        """Only what the table does not show, for the cards on offer, in hand, in play and in small open piles."""
        zones, marker = self.definition.all_zones.values(), self.piles.marker
        drawn = [zone for zone in zones if zone.name not in self.naming.supplies]
        at_hand = self._in_sight(view, (z for z in drawn if z.shows or z.per == "card" or z.seen_by == "owner"))
        alike: dict[str, list[Text]] = {}
        # The kind of a card that a player has in play goes without saying.
        unplayed = self._in_sight(view, (zone for zone in drawn if zone.seen_by == "owner" or zone.per == "table"))
        with_text = {name for name in self._lying_open(view) if self.piles.faces[name].text}
        wanted = {*on_offer, *at_hand, *with_text}.difference(self._on_top(view))
        for name in self._in_sight(view, zones):
            if name in wanted and (details := self._details(name, name not in at_hand, name in unplayed)):
                alike.setdefault(details, []).append(self.card(name))
        entries = [Text.assemble(Text(", ").join(cards), ": ", (details, "dim")) for details, cards in alike.items()]
        if marker.figures and at_hand:
            entries.append(Text(f"({'/'.join(map(marker.label, marker.figures))}, {CHANGED} if changed)", "dim"))
        return flowed(entries, self.width - 2)

    def _details(self, name: str, with_numbers: bool, needs_its_kind: bool, with_price: bool = False) -> str:
        marker = self.piles.marker
        numbers = marker.printed_numbers(name) if with_numbers else {}
        if not with_price and any(name in self.definition.zones[zone].slots for zone in self.naming.supplies):
            numbers.pop(marker.price or "", None)
        facts = [
            marker.figures_of(name, {}).plain * with_numbers,
            *(f"{marker.label(k)} {n}" for k, n in numbers.items()),
        ]
        text = self.piles.faces[name].text.replace("\n", " / ")
        kind = marker.words_on(name, needs_its_kind or (with_numbers and any([text, *facts])))
        return ". ".join(filter(None, [", ".join(filter(None, [kind, *facts])), text]))

    def _open_zones(self) -> list[Zone]:
        return [
            zone
            for name, zone in self.definition.zones.items()
            if zone.seen_by == "everyone" and self.naming.tells_of(zone)
            if zone not in self.piles.graves and name not in self.naming.supplies
        ]

    def _lying_open(self, view: dict[str, Any]) -> list[str]:
        """A zone that turns cards and shows nothing holds the likes of lands, whose texts are known by heart."""
        by_zone = (self._in_sight(view, [zone]) for zone in self._open_zones() if not zone.turned)
        return [name for names in by_zone if len(names) <= _MOST_EXPLAINED for name in names]

    def _on_top(self, view: dict[str, Any]) -> list[str]:
        shared = (zone for zone in self._open_zones() if zone.per == "table" and zone in self.piles.game.stacks)
        return [name for zone in shared if not zone.slots for name in view["zones"][zone.name]["cards"][:1]]

    def to_answer(self, view: dict[str, Any]) -> list[Text]:
        """The top card of a stack that all share. Its text stays in sight when the others scroll away."""
        details = {name: self._details(name, True, True) for name in self._on_top(view) if self.piles.marks_cards}
        return [Text.assemble(self.card(name), ": ", (text, "dim")) for name, text in details.items() if text]


def _card_names(shown: Any) -> Iterator[str]:
    if isinstance(shown, dict) and isinstance(shown.get("count"), int):
        yield from shown["cards"]
    else:
        for part in shown.values() if isinstance(shown, dict) else shown:
            yield from _card_names(part)
