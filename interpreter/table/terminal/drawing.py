"""Draws cards and the table as lines of text. Nothing from a game file is read as markup."""

from collections.abc import Iterator
from typing import Any

from rich.text import Text

from ...language.checking.typed import CheckedGame
from ...language.files.holders import Holder, Zone
from ..faces import SUIT_SIGNS, faces_of, order_in_hand, spoken
from ..narration import Card, Narrator, Sentence, Words

Tile = tuple[Text, Text, Text]  # three lines of one width

_MOST_SPREAD = 7  # of a pile that everyone sees; `look` lists the rest
_MOST_ON_THE_TABLE = 16
_STYLES = {"choice": "bold", "cards": "", "reason": "dim", "saying": "cyan", "count": "yellow", "end": "bold green"}
_PLAIN_LINES = str.maketrans("┌┐└┘┬┴─│░", "++++++-|#")


def _label(text: str | Text, style: str = "") -> Tile:
    middle = Text(text, style) if isinstance(text, str) else text
    return Text(" " * middle.cell_len), middle, Text(" " * middle.cell_len)


def _beside(tiles: list[Tile]) -> Tile:
    top, middle, bottom = (Text("").join(tile[line] for tile in tiles) for line in range(3))
    return top, middle, bottom


class Drawing:
    def __init__(self, game: CheckedGame, narrator: Narrator, width: int, has_signs: bool) -> None:
        self.game = game
        self.definition = game.definition
        self.faces = faces_of(game.definition.deck)
        self.order = order_in_hand(game.definition.deck)
        self.narrator = narrator
        self.width = width
        self.has_signs = has_signs
        self.compact = False  # while drawing an area whose cards take one line

    def lined(self, text: str) -> str:
        return text if self.has_signs else text.translate(_PLAIN_LINES)

    def card(self, name: str) -> Text:
        face = self.faces[name]
        label = face.rank + SUIT_SIGNS[face.suit] if face.rank and self.has_signs else name
        return Text(label, "bold red" if face.is_red else "bold")

    def words(self, words: Words, style: str = "") -> Text:
        return Text.assemble(*(self.card(word.name) if isinstance(word, Card) else word for word in words), style=style)

    def sentence(self, sentence: Sentence) -> Text:
        return self.words(sentence.words, _STYLES[sentence.kind])

    def _box(self, inside: Text, covered: bool = False, covers: bool = False) -> Tile:
        """A card that is `covered` by the next one has no right edge."""
        inside = inside.copy()
        inside.truncate(24, overflow="crop")
        if self.compact:
            return _label(Text.assemble("[", inside, "]"))
        inside.align("center", max(inside.cell_len, 2 if covered else 3))
        edge, (top, side, bottom) = "─" * inside.cell_len, ("", "", "") if covered else ("┐", "│", "┘")
        upper, lower = ("┬", "┴") if covers else ("┌", "└")
        middle = Text.assemble(self.lined("│"), inside, self.lined(side))
        return Text(self.lined(upper + edge + top)), middle, Text(self.lined(lower + edge + bottom))

    def _backs(self, count: int) -> list[Tile]:
        return [self._box(Text(self.lined("░░░"), "blue"))] * bool(count) + [_label(f"x{count}")] * (count > 1)

    def _pile(self, zone: Zone, pile: dict[str, Any], in_full: bool) -> list[Tile]:
        cards, hidden = pile["cards"], pile["count"] - len(pile["cards"])
        is_hand, is_stack = zone.seen_by not in ("everyone", "nobody"), zone in self.game.stacks and not hidden
        if "depths" in pile and (in_full or len(cards) <= _MOST_SPREAD):
            tiles: list[Tile] = []
            below = pile["count"]
            for name, depth in reversed(list(zip(cards, pile["depths"], strict=True))):
                tiles, below = [*tiles, *self._backs(below - depth - 1), self._box(self.card(name))], depth
            return tiles + self._backs(below)
        if zone.seen_by == "nobody" and len(cards) > _MOST_SPREAD and not in_full:
            return [_label(f"{pile['count']} cards")]
        if is_hand or not is_stack:
            if len(cards) > (_MOST_ON_THE_TABLE if zone.per == "table" else _MOST_SPREAD) and not (is_hand or in_full):
                return [_label(f"{pile['count']} cards")]
            in_order = sorted(cards, key=self.order.__getitem__)
            return [self._box(self.card(name)) for name in in_order] + self._backs(hidden)
        shown = cards if in_full or len(cards) <= _MOST_SPREAD else cards[:3]
        fan = [
            self._box(self.card(name), index > 0, index < len(shown) - 1)
            for index, name in reversed(list(enumerate(shown)))
        ]
        return [_label(f"+{len(cards) - len(shown)} ", "dim")] * (len(shown) < len(cards)) + fan

    def _cells(self, holder: Holder, shown: dict[str, Any], per: str, owner: int) -> list[tuple[str | None, Any]]:
        """Where each player is a team alone, the team's things are theirs."""
        seating = self.definition.seating
        if per != ("player" if holder.per == "team" and seating.teams == seating.seats else holder.per):
            return []
        own = shown[holder.name] if per == "table" else shown[holder.name][owner]
        return list(own.items()) if holder.slots else [(None, own)]

    def _groups(self, view: dict[str, Any], per: str, owner: int, in_full: bool) -> Iterator[list[Tile]]:
        """The tiles of each of an owner's piles that holds cards. None at all start a new row."""
        for zone in self.definition.zones.values():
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
                    yield [_label(f"  {name} ", "dim"), *self._pile(zone, pile, in_full)]

    def _counters(self, view: dict[str, Any], per: str, owner: int) -> list[Text]:
        return [
            self.words(
                [
                    f"{spoken(counter.name)}{f' {slot}' if slot else ''}",
                    *([] if value is True else [": ", *self.narrator.value(counter.name, value)]),
                ],
                "yellow",
            )
            for counter in self.definition.counters.values()
            for slot, value in self._cells(counter, view["counters"], per, owner)
            if value is not None and value is not False
        ]

    def _rows(self, groups: Iterator[list[Tile]], width: int) -> list[Tile]:
        rows: list[list[Tile]] = [[]]
        for group in groups:
            if not group:
                rows.append([])
                continue
            whole = _beside(group)
            for tile in [whole] if whole[1].cell_len <= width else group:
                if rows[-1] and _beside([*rows[-1], tile])[1].cell_len > width:
                    rows.append([] if tile is whole or tile is group[0] else [_label(group[0][1].cell_len * " ")])
                rows[-1].append(tile)
        return [_beside(row) for row in rows if row]

    def _area(self, title: Text, view: dict[str, Any], per: str, owner: int, in_full: bool) -> Iterator[Text]:
        """The owner's name and counters stand beside the cards if there is room, and else above them."""
        facts, margin = self._counters(view, per, owner), 18
        groups = list(self._groups(view, per, owner, in_full))
        heading, rows = [title, *facts], self._rows(iter(groups), self.width - margin)
        if self.compact and (facts or groups):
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

    def table(self, view: dict[str, Any], in_full: bool = False, squeeze: int = 0) -> Iterator[Text]:
        """The viewer's own seat comes last, nearest to the prompt.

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
            self.compact = squeeze >= (3 if (per, owner) == ("player", own) else 2 if per == "table" else 1)
            for line in self._area(Text(self._title(per, owner, own), "bold"), view, per, owner, in_full):
                line.rstrip()
                if line.plain:
                    yield line

    def _title(self, per: str, owner: int, own: int | None) -> str:
        names, seating = self.narrator.names, self.definition.seating
        if per == "team":
            members = ["you" if seat == own else names[seat] for seat in seating.members(owner)]
            return f"Team {owner + 1} ({', '.join(members)})"
        return "Table" if per == "table" else names[owner] + " (you)" * (owner == own)

    def legend(self, view: dict[str, Any], only: set[str] | None = None) -> Iterator[Text]:
        """What is printed on the cards in sight; or on `only` these, where they have a text."""
        alike: dict[str, list[Text]] = {}
        for name in dict.fromkeys(_card_names(view["zones"])):
            face = self.faces[name]
            if face.details and (only is None or (face.text and name in only)):
                alike.setdefault(face.details, []).append(self.card(name))
        return (Text.assemble(Text(" ").join(cards), ": ", (details, "dim")) for details, cards in alike.items())


def _card_names(shown: Any) -> Iterator[str]:
    if isinstance(shown, dict) and isinstance(shown.get("count"), int):
        yield from shown["cards"]
    else:
        for part in shown.values() if isinstance(shown, dict) else shown:
            yield from _card_names(part)
