"""The parts of the deck that a file names: the seats' decks, tokens, and supply piles."""

from dataclasses import dataclass, field, replace

from .. import limits
from ..diagnostics import Mistake, Problems, listing, suggest
from ..nodes import Node
from ..syntax import tree
from ..syntax.parser import parse_expression
from .deck import Deck
from .formulas import ParamValue, evaluate
from .params import Settings

Quantities = dict[str, int]  # by the name of a card
NOBODY = -1
_CONSTANTS: dict[str, ParamValue] = {"true": True, "false": False, "nothing": ""}


@dataclass(frozen=True)
class CardLists:
    """A set of cards has one bit for each. Every seat has copies of its own, so all may take the same deck."""

    decks: dict[str, tuple[int, ...]] = field(default_factory=dict)  # each with its cards for each seat
    whose: tuple[int, ...] = ()  # by card, a seat or NOBODY
    tokens: int = 0
    supplies: dict[str, dict[str, int]] = field(default_factory=dict)  # by zone, then by slot

    @property
    def reserve(self) -> int:
        """The cards that start out of play."""
        return self.tokens | sum(1 << card for card, seat in enumerate(self.whose) if seat != NOBODY)

    def has_a_place(self, card: int) -> bool:
        """Whether it starts anywhere but in `deck`."""
        in_supply = (cards for slots in self.supplies.values() for cards in slots.values())
        return self.whose[card] != NOBODY or any(cards >> card & 1 for cards in (self.tokens, *in_supply))


def read_card_lists(root: Node, deck: Deck, settings: Settings, problems: Problems) -> tuple[Deck, CardLists]:
    def picked(node: Node | None) -> Quantities:
        with problems.catching():
            return _picked(node, deck, settings) if node else {}
        return {}

    decks = {name: picked(node) for name, node in root.section("decks").entries.items()}
    zones = root.section("zones").entries
    supplies = {name: picked(zone.get("piles")) for name, zone in zones.items() if zone.get("piles")}
    tokens = picked(root.get("tokens"))
    problems.stop_on_errors()
    shared = dict.fromkeys(tokens, "the reserve of tokens")
    for zone, names in supplies.items():
        if len(names) > limits.SLOTS:
            raise Mistake(zones[zone].entries["piles"].span, f"This gives more than the limit of {limits.SLOTS} piles.")
        for name in names:
            if shared.setdefault(name, f"`{zone}`") != f"`{zone}`":
                message = f"`{name}` already starts in {shared[name]}."
                raise Mistake(zones[zone].entries["piles"].span, message, "Leave it out of one of them.")

    seats, cards = int(settings.values["players"]), list[tuple[str, int]]()
    for name in deck.copies:
        most = max((quantities.get(name, 0) for quantities in decks.values()), default=0)
        cards += [(name, NOBODY)] * (deck.quantity(name) if name in shared or not most else 0)
        cards += [(name, seat) for seat in range(seats) for _ in range(min(most, limits.CARDS + 1))]
        if len(cards) > limits.CARDS:
            message = f"With the decks of {seats} players, there are more than the limit of {limits.CARDS:,} cards."
            raise Mistake(root.keys["decks"].span, message, "Each seat needs its own copy of every card in a deck.")
    copies_of: dict[tuple[str, int], list[int]] = {}
    for card, key in enumerate(cards):
        copies_of.setdefault(key, []).append(1 << card)

    def bits(quantities: Quantities, seat: int) -> int:
        return sum(sum(copies_of[name, seat][:quantity]) for name, quantity in quantities.items())

    lists = CardLists(
        {name: tuple(bits(quantities, seat) for seat in range(seats)) for name, quantities in decks.items()},
        tuple(seat for _, seat in cards),
        sum(sum(copies_of[name, NOBODY]) for name in tokens),
        {zone: {name: sum(copies_of[name, NOBODY]) for name in names} for zone, names in supplies.items()},
    )
    columns = frozenset(node.text for node in root.section("decks").entries.values() if node.text in deck.attributes)
    return replace(_with_cards(deck, [name for name, _ in cards]), unlisted=columns) if decks else deck, lists


def _with_cards(deck: Deck, names: list[str]) -> Deck:
    firsts = [deck.copies[name][0] for name in names]
    attributes = {
        name: replace(attribute, values=tuple(attribute.values[card] for card in firsts))
        for name, attribute in deck.attributes.items()
    }
    kept = set(names)
    effects = {
        key: {name: rules for name, rules in written.items() if name in kept} for key, written in deck.effects.items()
    }
    return replace(deck, names=tuple(names), attributes=attributes, effects=effects, left_out=frozenset())


def _picked(node: Node, deck: Deck, settings: Settings) -> Quantities:
    """Names with quantities, names alone, `all`, or a formula: a test, or a number for each card."""
    if node.kind == "map":
        found = {_name(key, deck): settings.number(value.text or "1", value.span) for key, value in node.pairs()}
    elif node.kind == "list" or node.text in deck.copies:
        found = {_name(item, deck): deck.quantity(item.text) for item in node.one_or_many()}
    elif node.text == "all":
        found = {name: deck.quantity(name) for name in deck.copies}
    else:
        formula, found = parse_expression(node.text, node.span_of(0, 1), Problems()), {}
        for name, copies in deck.copies.items():
            value = _value_for(formula, copies[0], deck, settings)
            if isinstance(value, str):
                hint = "Write a test, such as `kind == spell`, or a list of names."
                raise Mistake(node.span, f"`{node.text}` does not say which cards are meant.", hint)
            found[name] = deck.quantity(name) * value if isinstance(value, bool) else value
    if negative := [name for name, quantity in found.items() if quantity < 0]:
        raise Mistake(node.span, f"`{negative[0]}` cannot have {found[negative[0]]} copies.", "Write 0 for none.")
    if not any(found.values()):
        hint = "Write a test that some card passes, or a list of names. A card whose quantity is 0 adds none."
        raise Mistake(node.span, "This picks no card.", hint)
    return {name: quantity for name, quantity in found.items() if quantity}


def _name(node: Node, deck: Deck) -> str:
    if node.text not in deck.copies:
        hint = suggest(node.text, deck.copies)
        raise Mistake(node.span, f"There is no card `{node.text}`.", hint, node.text)
    return node.text


def _value_for(formula: tree.Expression, card: int, deck: Deck, settings: Settings) -> ParamValue:
    def worked_out(node: tree.Expression) -> ParamValue:
        value = evaluate(node, known, strict=True)
        assert value is not None
        return value

    def known(node: tree.Expression) -> ParamValue | None:
        match node:
            case tree.Name(name=name) if attribute := deck.attributes.get(name):
                value = attribute.values[card]
                return "" if value is None else value
            case tree.Name(name=name) if name in settings.values:
                return settings.values[name]
            case tree.Name(name=name) if name in _CONSTANTS:
                return _CONSTANTS[name]
            case tree.Name(name=word) | tree.Text(value=word):
                if word not in deck.words:
                    hint = suggest(
                        word, [*deck.attributes, *sorted(deck.words)], f"They have {listing(deck.attributes)}."
                    )
                    hint = "A column whose heading starts with `_` is not read." if word.startswith("_") else hint
                    raise Mistake(node.span, f"No card has `{word}`.", hint, word)
                return word
            case tree.Attribute(name=tree.Name(name=name)):
                raise Mistake(node.span, "Here an attribute stands alone.", f"Write `{name}`.")
            case tree.Comparison(operators=["in" | "not in" as sign], operands=[member, tree.ListOf(items=items)]):
                return (str(worked_out(member)) in [str(worked_out(item)) for item in items]) == (sign == "in")
            case tree.Comparison(operators=["==" | "!=" as sign], operands=[left, right]):
                return (str(worked_out(left)) == str(worked_out(right))) == (sign == "==")  # the rank 7 is a word
        return None

    return worked_out(formula)
