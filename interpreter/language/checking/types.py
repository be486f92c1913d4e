"""What kind of thing a value is. Authors never write types; the checker infers them."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal

from ..files.holders import Holder, Zone

Kind = Literal[
    "number", "flag", "player", "team", "card", "target", "word", "nothing", "cards", "zone", "list", "void", "unknown"
]
Reach = Literal["one", "slots", "all"]  # one cell, one owner's slots, or every owner's


@dataclass(frozen=True)
class Type:
    kind: Kind
    maybe: bool = False  # it can be `nothing`
    attribute: str = ""  # of a word: which attribute's values it takes, or "" for any word
    item: Type | None = None  # of a list; None while it is only known to be empty
    zones: frozenset[Zone] = frozenset()  # of a zone: which it can be
    reach: Reach = "one"

    @property
    def can_be_nothing(self) -> bool:
        return self.kind in ("player", "team", "card", "target", "word", "nothing")

    @property
    def is_single(self) -> bool:
        return self.can_be_nothing or self.kind in ("number", "flag")

    @property
    def is_group(self) -> bool:
        return self.kind in ("cards", "zone", "list")

    @property
    def member(self) -> Type | None:
        """What a loop over this group gives."""
        return self.item if self.kind == "list" else CARD

    @property
    def zone(self) -> Zone:
        return min(self.zones, key=lambda zone: zone.name)

    def or_nothing(self, maybe: bool = True) -> Type:
        return replace(self, maybe=maybe) if self.can_be_nothing and self.kind != "nothing" else self

    def __str__(self) -> str:
        if self.kind == "word" and self.attribute:
            return f"{'an' if self.attribute[0] in 'aeio' else 'a'} {self.attribute}"
        if self.kind == "list":
            return f"a list of {self.item.plural}" if self.item else "an empty list"
        if self.kind == "zone" and self.reach != "one":
            return f"every {'slot of ' if self.reach == 'slots' else self.zone.per + chr(39) + 's '}`{self.zone.name}`"
        return _DESCRIPTIONS.get(self.kind, f"a {self.kind}")

    @property
    def plural(self) -> str:
        irregular = {"cards": "groups of cards", "flag": "answers", "word": f"{self.attribute or 'word'}s"}
        irregular["target"] = "cards and players"
        return irregular.get(self.kind, f"{self.kind}s")


_DESCRIPTIONS = {"flag": "true or false", "cards": "a group of cards", "nothing": "`nothing`", "void": "no value"}
_DESCRIPTIONS["target"] = "a card or a player"

NUMBER, FLAG, PLAYER, TEAM, CARD = Type("number"), Type("flag"), Type("player"), Type("team"), Type("card")
CARDS, NOTHING, VOID = Type("cards"), Type("nothing", maybe=True), Type("void")
TARGET = Type("target")  # a card, or a player, whose numbers follow those of the cards
UNKNOWN = Type("unknown")  # of what is at fault, or not inferred yet; it causes no further message


def word(attribute: str = "") -> Type:
    return Type("word", attribute=attribute)


def list_of(item: Type | None) -> Type:
    return Type("list", item=item)


def whole_reach(holder: Holder) -> Reach:
    return "all" if holder.per != "table" else "slots" if holder.slots else "one"


def cells_in(holder: Holder, reach: Reach) -> int:
    return {"one": 1, "slots": holder.width, "all": holder.size}[reach]


def join(a: Type, b: Type) -> Type | None:
    """The type that holds the values of both, if there is one."""
    kinds = {a.kind, b.kind}
    if a == b:
        return a
    if "nothing" in kinds:
        other = b if a.kind == "nothing" else a
        return other.or_nothing() if other.can_be_nothing else None
    if kinds == {"zone"} and a.reach == b.reach == "one":
        return replace(a, zones=a.zones | b.zones)
    if kinds in ({"target", "card"}, {"target", "player"}):
        return TARGET.or_nothing(a.maybe or b.maybe)
    if a.is_group and b.is_group and TARGET in (a.member, b.member):
        return list_of(TARGET) if all(side.member in (None, CARD, PLAYER, TARGET) for side in (a, b)) else None
    if kinds == {"list"}:
        item = join(a.item, b.item) if a.item and b.item else a.item or b.item
        return list_of(item) if item else None
    if a.is_group and b.is_group:
        return CARDS if all(side.member is None or side.member.kind == "card" for side in (a, b)) else None
    if len(kinds) == 1:
        return Type(a.kind, a.maybe or b.maybe, a.attribute if a.attribute == b.attribute else "")
    return None
