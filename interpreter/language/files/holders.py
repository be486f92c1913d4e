"""Zones and counters: who has one, which slots it has, and who sees it."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from .. import limits
from ..diagnostics import Mistake, Problems, Span
from ..nodes import Node, as_flag, as_number
from .params import Settings, check_name

UNTIL_NEXT_TURN = "until next turn"


@dataclass(frozen=True)
class Seating:
    seats: int
    teams: int  # 0 in a game without teams; otherwise seats take the teams in turn

    def owners(self, per: str) -> int:
        return {"table": 1, "player": self.seats, "team": self.teams, "card": 0}[per]  # cards are counted later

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
    bookkeeping: bool = field(default=False, kw_only=True)  # no player is shown it, though views have it
    lasts: str = field(default="", kw_only=True)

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
    shows_top: bool = False  # it is seen by nobody, but its top card is turned up
    tokens_vanish: bool = False
    shows: dict[str, Node] = field(default_factory=dict)  # by label, the name of a term or a counter
    turned: Node | None = None
    goes_to: Node | None = None  # of a zone on a card


@dataclass(frozen=True, eq=False)
class Counter(Holder):
    start: Node | None
    least: int | None
    most: int | None
    is_built_in: bool = False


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
            zones[key.text] = _zone(key, node, settings, seating)
    check_piles(root, zones, problems)
    return zones


def check_piles(root: Node, zones: dict[str, Zone], problems: Problems) -> None:
    if sum(zone.size for zone in zones.values()) > limits.PILES:
        hint = "A zone with `per: card` has a pile on every card." * any(z.per == "card" for z in zones.values())
        problems.error(root.keys["zones"].span, f"The zones pass the limit of {limits.PILES:,} piles and slots.", hint)


def _zone(key: Node, node: Node, settings: Settings, seating: Seating) -> Zone:
    per, owners, slots, seen_by = _shape(node, settings, seating)
    if key.text == "deck" and (per != "table" or slots or node.get("piles")):
        hint = "Name the players' own decks differently, for example `draw_pile`."
        raise Mistake(key.span, "`deck` is the one pile in which all cards start.", hint)
    for own in ("goes_to", "lasts"):
        if node.get(own) and per != "card":
            raise Mistake(node.keys[own].span, f"Only a zone on a card has `{own}`.", "Add `per: card`, or remove it.")
    if node.get("goes_to") and node.get("lasts"):
        message = "These cards stay on their card for the whole game, so they go nowhere."
        raise Mistake(node.keys["goes_to"].span, message, "Remove `goes_to` or `lasts`.")
    if node.get("piles") and (per != "table" or slots):
        message = "A zone with `piles` belongs to the table, and has a slot for each of those cards."
        raise Mistake(node.keys["piles"].span, message, f"Remove `{'slots' if slots else 'per'}`.")
    if per == "card" and seen_by not in ("everyone", "nobody", "owner"):
        hint = "Leave it out, and it is seen with its card. Or write `owner` or `nobody`."
        raise Mistake(node.entries["seen_by"].span, f"A zone on a card cannot have `seen_by: {seen_by}`.", hint)
    return Zone(
        *(check_name(key, "a zone"), key.span, per, owners, slots, "nobody" if seen_by == "top" else seen_by),
        columns=as_number(node.section("columns").text) or 0,
        shows_top=seen_by == "top",
        tokens_vanish=node.section("tokens").text == "vanish",
        shows=dict(node.section("shows").entries),
        turned=node.get("turned"),
        goes_to=node.get("goes_to"),
        bookkeeping=_is_bookkeeping(node, settings),
        lasts=node.section("lasts").text,
    )


def _is_bookkeeping(node: Node, settings: Settings) -> bool:
    given = node.get("bookkeeping")
    flag = as_flag(given.text) if given else False
    return bool(settings.number(given.text, given.span) if given and flag is None else flag)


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
            if node.section("per").text == "card" and node.get("seen_by"):
                message = "A card's counter is seen by whoever sees the card."
                raise Mistake(node.keys["seen_by"].span, message, "Remove `seen_by`.")
            shape, lasts = _shape(node, settings, seating), node.section("lasts").text
            if lasts == UNTIL_NEXT_TURN and shape[0] not in ("player", "card"):
                hint = "Give it `per: player` or `per: card`."
                raise Mistake(node.entries["lasts"].span, "This does not say whose next turn is meant.", hint)
            counters[name] = Counter(
                name, key.span, *shape, start, least, most, bookkeeping=_is_bookkeeping(node, settings), lasts=lasts
            )
    if sum(counter.size for counter in counters.values()) > limits.PILES:
        problems.error(root.keys["counters"].span, f"The counters pass the limit of {limits.PILES:,} values.")
    return counters


def _shape(node: Node, settings: Settings, seating: Seating) -> tuple[str, int, tuple[int | str, ...], str]:
    per, seen_by = node.section("per").text or "table", node.section("seen_by").text or "everyone"
    for key, value in (("per", per), ("seen_by", seen_by)):
        if value == "team" and not seating.teams:
            raise no_teams(node.entries[key].span)
    if per == "table" and seen_by not in ("nobody", "everyone", "top"):
        hint = "Add `per: player`, or let it be seen by `everyone` or `nobody`."
        raise Mistake(node.entries["seen_by"].span, f"`seen_by: {seen_by}` needs an owner.", hint)
    if per == "card" and node.get("slots"):
        raise Mistake(node.keys["slots"].span, "What lies on a card has no slots.", "Declare one for each slot.")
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
