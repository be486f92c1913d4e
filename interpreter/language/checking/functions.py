"""The built-in functions that the language cannot say itself. The rest are in library.rules."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from ..diagnostics import Misfit, Mistake, Span
from . import types
from .conversions import Conversions, misfit, mismatch, negation, number, number_range, once, operation
from .typed import Comprehension, Conditional, Constant, Items, Local, Lookup, Operation, Operator, Value
from .types import CARD, CARDS, FLAG, NUMBER, PLAYER


@dataclass(frozen=True)
class Function:
    usage: str
    least: int
    most: int
    check: Callable[..., Value]


FUNCTIONS: dict[str, Function] = {}
TAKE_A_KEY = ("max", "min", "sorted")


def _function(usage: str, least: int = 1, most: int = 1) -> Callable[[Callable[..., Value]], Callable[..., Value]]:
    def register(check: Callable[..., Value]) -> Callable[..., Value]:
        FUNCTIONS[usage.partition("(")[0]] = Function(usage, least, most, check)
        return check

    return register


def one_pile(value: Value) -> Value:
    if value.type.kind != "zone":
        raise mismatch(value, "a zone", "zone")
    if value.type.reach != "one":
        zone = value.type.zone
        example = (
            f"{'c' if zone.per == 'card' else 'p'}.{zone.name}"
            if value.type.reach == "all"
            else f"{value.span.text}[{zone.slots[0]}]"
        )
        message = f"One pile is needed here, but this is {value.type}."
        raise Mistake(value.span, message, f"Say which, as in `{example}`.").about(Misfit(str(value.type)))
    return value


def _with_items(convert: Conversions, group: Value, change: Callable[[Value], Value]) -> Comprehension:
    each = convert.mapped(group)
    return each.giving(change(each.item) if group.type.member else number(0, group.span))


def _keyed(convert: Conversions, group: Value, may_be_a_list: bool = False) -> Comprehension:
    each = convert.mapped(group)
    if each.key is None and not isinstance(each.item, Local):
        each = convert.mapped(operation(Operator.CAST, each.type, each.span, each))
    if each.key and each.key.type.kind == "list" and may_be_a_list:
        return replace(each, key=_with_items(convert, each.key, convert.strength))
    return replace(each, key=convert.strength(each.key or each.item))


@_function("count(GROUP)")
def _count(convert: Conversions, span: Span, group: Value) -> Value:
    if group.type.item == FLAG:
        return _sum(convert, span, group)
    return operation(Operator.COUNT, NUMBER, span, convert.group(group))


@_function("empty(GROUP)")
def _empty(convert: Conversions, span: Span, group: Value) -> Value:
    return negation(operation(Operator.NONEMPTY, FLAG, group.span, convert.group(group)), span)


@_function("sum(c.points for c in CARDS)")
def _sum(convert: Conversions, span: Span, group: Value) -> Value:
    if group.type.member == CARD:
        hint = f"Say which number of each card: `sum(c.number for c in {group.span.text})`"
        raise Mistake(group.span, "Cards cannot be added up, only their numbers.", hint)
    return operation(Operator.SUM, NUMBER, span, _with_items(convert, group, lambda item: convert.to(NUMBER, item)))


@_function("any(TEST for c in CARDS)")
def _any(convert: Conversions, span: Span, group: Value) -> Value:
    return operation(Operator.ANY, FLAG, span, _with_items(convert, group, convert.truth))


@_function("all(TEST for c in CARDS)")
def _all(convert: Conversions, span: Span, group: Value) -> Value:
    failures = _with_items(convert, group, lambda item: negation(convert.truth(item), span))
    return negation(operation(Operator.ANY, FLAG, span, failures), span)


def _extreme(name: str, convert: Conversions, span: Span, *values: Value) -> Value:
    if len(values) > 1 and all(value.type in (NUMBER, FLAG) for value in values):
        return operation(Operator.GREATEST if name == "max" else Operator.LEAST, NUMBER, span, *values)
    if len(values) == 1 and values[0].type == NUMBER:
        hint = f"Give it a number for each, as in `{name}(count(p.hand) for p in players)`, or two: `{name}(a, b)`."
        raise Mistake(values[0].span, f"`{values[0].span.text}` is one number, so `{name}` has no choice.", hint)
    if len(values) > 1:
        shared, items = convert.alike(list(values))
        values = (Items(span, types.list_of(shared), items),)
    each = _keyed(convert, values[0], may_be_a_list=True)
    return operation(Operator(name), each.item.type, span, each)


@_function("max(GROUP), max(a, b) or max(c for c in CARDS by KEY)", most=20)
def _max(convert: Conversions, span: Span, *values: Value) -> Value:
    return _extreme("max", convert, span, *values)


@_function("min(GROUP), min(a, b) or min(c for c in CARDS by KEY)", most=20)
def _min(convert: Conversions, span: Span, *values: Value) -> Value:
    return _extreme("min", convert, span, *values)


@_function("sorted(GROUP) or sorted(c for c in CARDS by KEY)")
def _sorted(convert: Conversions, span: Span, group: Value) -> Value:
    each = _keyed(convert, group)
    return operation(Operator.SORTED, each.type, span, each)


@_function("first(GROUP)")
def _first(convert: Conversions, span: Span, group: Value) -> Value:
    group = convert.group(group)
    return operation(Operator.FIRST, group.type.member or CARD, span, group)


@_function("random(GROUP) or random(1..6)")
def _random(convert: Conversions, span: Span, group: Value) -> Value:
    group = convert.group(group)
    return operation(Operator.RANDOM, group.type.member or CARD, span, group)


@_function("top(ZONE) or top(ZONE, 3)", most=2)
def _top(convert: Conversions, span: Span, zone: Value, count: Value | None = None) -> Value:
    if count:
        return operation(Operator.TOP_CARDS, types.list_of(CARD), span, one_pile(zone), convert.to(NUMBER, count))
    return operation(Operator.TOP, CARD, span, one_pile(zone))


@_function("bottom(ZONE)")
def _bottom(convert: Conversions, span: Span, zone: Value) -> Value:
    return operation(Operator.BOTTOM, CARD, span, one_pile(zone))


@_function("in_order(ZONE)")
def _in_order(convert: Conversions, span: Span, zone: Value) -> Value:
    return _top(convert, span, zone, number(len(convert.deck.names), span))


@_function("slots(ZONE)")
def _slots(convert: Conversions, span: Span, zone: Value) -> Value:
    if zone.type.kind != "zone" or zone.type.reach == "one" or not zone.type.zone.slots:
        raise misfit(zone, "`slots` needs a zone that has some, but {}.", "Give the zone `slots` or `piles`.")
    slots = zone.type.zone.slots
    if isinstance(slots[0], int):
        return number_range(number(slots[0], span), number(int(slots[-1]), span), span)
    attributes = {convert.vocabulary.attribute_of(str(slot)) for slot in slots}
    kind = types.word(attributes.pop() if len(attributes) == 1 else "")
    return Items(span, types.list_of(kind), [Constant(span, kind, convert.vocabulary.id_of(str(s))) for s in slots])


@_function("owner(CARD)")
def _owner(convert: Conversions, span: Span, card: Value) -> Value:
    def of_a_card(card: Value) -> Value:
        return operation(Operator.OWNER, PLAYER.or_nothing(), span, convert.to(CARD, card))

    def of_a_target(target: Value) -> Value:
        return Conditional(
            span, PLAYER.or_nothing(), convert.is_a_card(target), of_a_card(target), convert.to(PLAYER, target)
        )

    return once(card, of_a_target) if card.type.kind == "target" else of_a_card(card)


@_function("whose(CARD)")
def _whose(convert: Conversions, span: Span, card: Value) -> Value:
    if max(convert.whose) < 0:
        hint = "List them under `decks`. For the player in whose zone a card lies, write `owner(...)`."
        raise Mistake(span, "`whose` gives the player from whose deck a card came, and this game has no decks.", hint)
    convert.tells_whose, kind = True, PLAYER.or_nothing()

    def of(card: Value) -> Value:
        return operation(
            Operator.EITHER, kind, span, Lookup(span, kind, convert.whose, card), _owner(convert, span, card)
        )

    return once(convert.to(CARD, card), of)


@_function("face_up(CARD)")
def _face_up(convert: Conversions, span: Span, cards: Value) -> Value:
    return operation(Operator.FACE_UP, FLAG, span, convert.to(CARDS, cards))


@_function("strength(CARD)")
def _strength(convert: Conversions, span: Span, value: Value) -> Value:
    return convert.strength(value)


@_function("card(NAME)")
def _card(convert: Conversions, span: Span, name: Value) -> Value:
    copies = convert.deck.copies.get(convert.spelling(name) or "")
    return Constant(span, CARD, copies[0]) if copies else convert.to(CARD, name)


@_function("subsets(CARDS, 3) or subsets(CARDS, 1, 4)", least=2, most=3)
def _subsets(convert: Conversions, span: Span, cards: Value, least: Value, most: Value | None = None) -> Operation:
    sizes = [convert.to(NUMBER, size) for size in (least, most) if size]
    return operation(Operator.SUBSETS, types.list_of(CARDS), span, convert.to(CARDS, cards), *sizes)


@_function("next(PLAYER), next(PLAYER, 2) or next(PLAYER, PLAYERS)", most=2)
def _next(convert: Conversions, span: Span, who: Value, steps: Value | None = None) -> Value:
    kind = types.TEAM if who.type.kind == "team" else PLAYER
    around = convert.seating.teams if kind == types.TEAM else convert.seating.seats
    steps = convert.to(NUMBER, steps) if steps else number(1, span)
    return operation(Operator.SEAT_AFTER, kind, span, convert.to(kind, who), steps, number(around, span))


def attribute_of_card(convert: Conversions, card: Value, name: str, span: Span) -> Value:
    attribute, card = convert.deck.attributes[name], convert.to(CARD, card)
    if attribute.kind != "word":
        return Lookup(span, types.Type(attribute.kind), tuple(int(value or 0) for value in attribute.values), card)
    ids = tuple(-1 if value is None else convert.vocabulary.id_of(str(value)) for value in attribute.values)
    return Lookup(span, types.word(name).or_nothing(-1 in ids), ids, card)


def conditional(convert: Conversions, span: Span, test: Value, then: Value, otherwise: Value) -> Value:
    shared, (then, otherwise) = convert.alike([then, otherwise])
    return Conditional(span, shared, convert.truth(test), then, otherwise)
