"""Zones and counters: who has one, which slots it has, and who sees it."""

from collections.abc import Iterator
from dataclasses import dataclass

from .. import limits
from ..diagnostics import Mistake, Problems, Span
from ..nodes import Node, as_number
from .params import Settings, check_name


@dataclass(frozen=True)
class Seating:
    seats: int
    teams: int  # 0 in a game without teams; otherwise seats take the teams in turn

    def owners(self, per: str) -> int:
        return {"table": 1, "player": self.seats, "team": self.teams}[per]

    def members(self, team: int) -> range:
        return range(team, self.seats, self.teams)


@dataclass(frozen=True, eq=False)
class Holder:
    """What zones and counters share. Each has a cell for every owner and slot, owner by owner."""

    name: str
    span: Span
    per: str
    owners: int
    slots: tuple[int | str, ...]
    seen_by: str

    @property
    def width(self) -> int:
        return len(self.slots) or 1

    @property
    def size(self) -> int:
        return self.owners * self.width

    def cells(self) -> Iterator[tuple[int | None, int | str | None]]:
        for owner in range(self.owners):
            for slot in self.slots or (None,):
                yield None if self.per == "table" else owner, slot


@dataclass(frozen=True, eq=False)
class Zone(Holder):
    columns: int = 0  # of a layout, when it is drawn


@dataclass(frozen=True, eq=False)
class Counter(Holder):
    start: Node | None
    least: int | None
    most: int | None


def no_teams(span: Span, cause: str = "") -> Mistake:
    return Mistake(span, "This game has no teams.", "Add `teams: 2` at the top of the file.", cause)


def read_seating(root: Node, settings: Settings) -> Seating:
    seats, node = int(settings.values["players"]), root.get("teams")
    teams = settings.number(node.text, node.span) if node else 0
    if node and not 1 <= teams <= seats:
        raise Mistake(node.span, f"{seats} players cannot form {teams} teams.", "Give the number of teams.")
    return Seating(seats, teams)


def read_zones(root: Node, settings: Settings, seating: Seating, problems: Problems) -> dict[str, Zone]:
    zones = {"deck": Zone("deck", root.keys["deck"].span, "table", 1, (), "nobody")}
    for key, node in root.section("zones").pairs():
        with problems.catching():
            per, owners, slots, seen_by = _shape(node, settings, seating)
            if key.text == "deck" and (per != "table" or slots):
                hint = "Name the players' own decks differently, for example `draw_pile`."
                raise Mistake(key.span, "`deck` is the one pile in which all cards start.", hint)
            columns = as_number(node.section("columns").text) or 0
            zones[key.text] = Zone(check_name(key, "a zone"), key.span, per, owners, slots, seen_by, columns)
    if sum(zone.size for zone in zones.values()) > limits.PILES:
        problems.error(root.keys["zones"].span, f"The zones pass the limit of {limits.PILES:,} piles and slots.")
    return zones


def read_counters(root: Node, settings: Settings, seating: Seating, problems: Problems) -> dict[str, Counter]:
    counters = {}
    for key, node in root.section("counters").pairs():
        with problems.catching():
            bounds = node.get("min"), node.get("max")
            least, most = (settings.number(end.text, end.span) if end else None for end in bounds)
            if least is not None and most is not None and least > most:
                raise Mistake(node.entries["max"].span, f"`max` is {most}, which is below `min`, {least}.")
            start = node.get("start") if node.kind == "map" else None if node.blank else node
            name = check_name(key, "a counter")
            if node.text.startswith("per "):
                raise Mistake(node.span, "`per` is a key, and stands in braces.", f"Write `{{per: {node.text[4:]}}}`.")
            counters[name] = Counter(name, key.span, *_shape(node, settings, seating), start, least, most)
    if sum(counter.size for counter in counters.values()) > limits.PILES:
        problems.error(root.keys["counters"].span, f"The counters pass the limit of {limits.PILES:,} values.")
    return counters


def _shape(node: Node, settings: Settings, seating: Seating) -> tuple[str, int, tuple[int | str, ...], str]:
    per, seen_by = node.section("per").text or "table", node.section("seen_by").text or "everyone"
    for key, value in (("per", per), ("seen_by", seen_by)):
        if value == "team" and not seating.teams:
            raise no_teams(node.entries[key].span)
    if per == "table" and seen_by not in ("nobody", "everyone"):
        hint = "Add `per: player`, or let it be seen by `everyone` or `nobody`."
        raise Mistake(node.entries["seen_by"].span, f"`seen_by: {seen_by}` needs an owner.", hint)
    return per, seating.owners(per), _slots(node.section("slots"), settings), seen_by


def _slots(node: Node, settings: Settings) -> tuple[int | str, ...]:
    labels = [label for label, _ in settings.expand(node, limits.SLOTS)]
    if node.kind == "text" and labels == [node.text]:
        is_a_count = as_number(node.text) is not None or node.text in settings.values
        hint = f"Write `1..{node.text}`, or a list of names." if is_a_count else "Name each, as in `[clubs, hearts]`."
        raise Mistake(node.span, "`slots` lists the slots.", hint)
    numbers = [number for number in map(as_number, labels) if number is not None]
    if len(set(labels)) < len(labels):
        raise Mistake(node.span, "Two slots have the same name.")
    if numbers and numbers == list(range(numbers[0], numbers[0] + len(labels))) and abs(numbers[0]) < limits.NUMBER:
        return tuple(numbers)
    return tuple(labels)
