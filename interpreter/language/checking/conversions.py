"""Turns a value into the kind that its place needs, or says why it cannot be."""

from collections.abc import Callable
from dataclasses import replace
from functools import reduce

from ..definition import Definition
from ..diagnostics import KNOCK_ON, Mistake, Span, suggest
from ..files.deck import COURT_NUMBERS
from . import typed, types
from .typed import Cells, Clause, Comprehension, Constant, Items, Local, Lookup, Operation, Operator, Value, Variable
from .types import CARD, CARDS, FLAG, NUMBER, PLAYER, TARGET, Type
from .vocabulary import Vocabulary

_PILE_BY_PILE = "A loop over a zone gives its cards. For its piles, loop over the slots: `pile[i] for i in 1..4`"
_HINTS = {
    **dict.fromkeys(
        [("cards", "number"), ("zone", "number")],
        "`count(...)` gives how many cards there are. To pick one of them, use `first(...)` or `max(...)`.",
    ),
    ("list", "number"): "Pick one, as in `p.points`, or use `sum`, `max` or `min`.",
    ("card", "number"): "Use a number of the card, such as `.number`, or `strength(...)` for its place in the ranking.",
    ("word", "number"): "Write a number in digits, without quotes. For a rank's number, use the card's `.number`.",
    ("nothing", "number"): "A number cannot be `nothing`. Use 0 or -1 for that.",
    ("list", "zone"): "Name a zone. `deal 5 to hand` gives cards to each player.",
    ("card", "zone"): _PILE_BY_PILE,
    ("number", "zone"): "Cards lie in `zones`, and `counters` hold numbers.",
    ("player", "number"): "`.number` gives a player's seat, and `next(p)` the next player.",
    ("number", "player"): "Write `player 1` for the first seat.",
    ("list", "player"): "For several players, use `for p in ...:` or `ask each p in ...:`.",
    ("team", "player"): "For its players, use `members(...)` with `for` or `ask each`.",
    ("list", "word"): "`cards.suit` is a list, with one for each card. Pick a card first, as in `top(pile).suit`.",
    ("card", "player"): "`owner(...)` gives the player who holds a card.",
    ("zone", "card"): "Pick one of its cards, for example with `top(...)`.",
    ("cards", "card"): "Pick one of them with `max`, `min`, `first` or `random`.",
    ("number", "cards"): "To move a number of cards, write `deal 2 from ZONE to ZONE`.",
    ("player", "cards"): "Name one of the player's zones, as in `p.hand`.",
    ("player", "zone"): "Name one of the player's zones, as in `p.hand`.",
    ("cards", "zone"): "Name the zone itself. A variable holds the cards, not the place where they lie.",
    ("void", ""): "A phase gives a value with `return`.",
}


def operation(operator: Operator, result: Type, span: Span, *operands: Value) -> Operation:
    return Operation(span, result, operator, list(operands))


def number(value: int, span: Span) -> Constant:
    return Constant(span, NUMBER, value)


def number_range(first: Value, last: Value, span: Span, kind: Type = NUMBER) -> Value:
    return operation(Operator.RANGE, types.list_of(kind), span, first, last)


def negation(test: Value, span: Span) -> Value:
    return operation(Operator.NOT, FLAG, span, test)


def both(a: Value, b: Value, span: Span) -> Value:
    return typed.Conditional(span, FLAG, a, b, Constant(span, FLAG, 0))


def in_sequence(span: Span, block: typed.Block) -> typed.Statement:
    """Several statements as one."""
    return block[0] if len(block) == 1 else typed.If(span, [(Constant(span, FLAG, 1), block)])


def kept(value: Value, name: str) -> tuple[typed.Assign, Local]:
    """A line that keeps the value in a variable of its own, and that variable."""
    local = Local(value.span, value.type, Variable(name, value.type))
    return typed.Assign(value.span, local, value), local


def once(value: Value, use: Callable[[Value], Value]) -> Value:
    """For a value that is used twice or in a loop, so that a `random` in it is drawn only once."""
    if isinstance(value, Constant | Local) or (not value.type.is_single and typed.is_repeatable(value)):
        return use(value)
    variable = Variable("once", value.type)
    body = use(Local(value.span, value.type, variable))
    return typed.Let(body.span, body.type, variable, value, body)


def misfit(value: Value, sentence: str, hint: str) -> Mistake:
    """In the sentence, `{}` stands for the value and its type: "`x` is a card"."""
    before, _, after = sentence.rpartition("{}")
    return Mistake(value.span, f"{before}`{value.span.text}` is {value.type}{after}", hint).about(value.misfit)


def mismatch(value: Value, wanted: str, kind: str = "") -> Mistake:
    hint = _HINTS.get((value.type.kind, kind)) or _HINTS.get((value.type.kind, ""), "")
    found = f"`{value.span.text}` is {value.type}"
    cause = "" if isinstance(value, Constant) else KNOCK_ON if value.type.kind == "nothing" else found
    message = f"{wanted[0].upper()}{wanted[1:]} is needed here, but {found}."
    return Mistake(value.span, message, hint, cause).about(value.misfit)


class Conversions:
    def __init__(self, definition: Definition, vocabulary: Vocabulary) -> None:
        self.deck = definition.deck
        self.seating = definition.seating
        self.params = definition.settings.params
        self.vocabulary = vocabulary
        self.whose = definition.lists.whose
        self.tells_whose = bool(definition.lists.decks) and any(z.goes_to for z in definition.card_zones.values())
        self.has_card_counters = bool(definition.card_counters)
        self.has_layouts = any(zone.slots for zone in definition.zones.values())

    def word(self, text: str, span: Span) -> Constant:
        """A word as written. The name of a card that has no copies is that card."""
        attribute = self.vocabulary.attribute_of(text)
        if attribute == "name" and len(cards := self.deck.copies[text]) == 1:
            return Constant(span, CARD, cards[0])
        return Constant(span, types.word(attribute), self.vocabulary.id_of(text))

    def spelling(self, value: Value) -> str | None:
        """How a constant is written, if it could be read as a word."""
        if not isinstance(value, Constant) or value.type.maybe:
            return None
        if value.type.kind == "number":
            return str(value.value)
        if value.type.kind == "card":
            return self.deck.names[value.value]
        return self.vocabulary.words[value.value] if value.type.kind == "word" else None

    def to(self, wanted: Type, value: Value) -> Value:
        converted = self.attempt(wanted, value)
        if converted:
            return converted
        text = self.spelling(value)
        if text is not None and wanted.kind == "word" and wanted.attribute:
            known = self.vocabulary.domains[wanted.attribute]
            courts = [court for court, worth in COURT_NUMBERS.items() if str(worth) == text and court in known]
            hint = f"Did you mean `{courts[0]}`? Its `.number` is {text}." if courts else suggest(text, known)
            raise Mistake(value.span, f"There is no {wanted.attribute} `{text}`.", hint, text)
        if text is not None and wanted.kind in ("card", "cards") and value.type == types.word():
            raise Mistake(value.span, f"There is no card `{text}`.", suggest(text, self.deck.copies))
        param = self.params.get(value.span.text) if typed.is_operation(value, Operator.CAST) else None
        if param and wanted == NUMBER and not param.choices:
            how = "Write digits, or `{default: 3, min: 1, max: 5}` for a range."
            hint = f"Line {value.span.line} uses it as one. {how}"
            raise Mistake(param.span, f"`{param.name}` must be a whole number, but is `{param.default}`.", hint)
        raise mismatch(value, str(wanted), wanted.kind)

    def attempt(self, wanted: Type, value: Value) -> Value | None:
        found, span = value.type, value.span
        if found.kind != wanted.kind and "target" in (found.kind, wanted.kind) and found.kind != "nothing":
            return self._to_target(wanted, value) if wanted.kind == "target" else self._from_target(wanted, value)
        if wanted.item == TARGET and found.is_group and found.member in (CARD, PLAYER):
            each = self.mapped(value)
            return each.giving(self.to(TARGET, each.item))
        if found.kind == wanted.kind and types.join(wanted.or_nothing(), found) == wanted.or_nothing():
            return operation(Operator.NOT_NOTHING, wanted, span, value) if found.maybe and not wanted.maybe else value
        if (found.kind == "nothing" and wanted.maybe) or (found.kind, wanted.kind) == ("flag", "number"):
            return operation(Operator.CAST, wanted, span, value)
        if (text := self.spelling(value)) is not None and (constant := self._respelled(text, wanted, span)):
            return constant
        if wanted.kind == "cards":
            return self._as_cards(value)
        if wanted.kind == "team" and found.kind == "player":
            teams = tuple(seat % max(self.seating.teams, 1) for seat in range(self.seating.seats))
            return Lookup(span, types.TEAM, teams, self.to(PLAYER, value))
        if wanted.kind == "list" and wanted.item and isinstance(value, Items):
            items = [converted for item in value.items if (converted := self.attempt(wanted.item, item))]
            return Items(span, wanted, items) if len(items) == len(value.items) else None
        if wanted.kind == "list" and wanted.item and wanted.item.kind == "card" and found.kind in ("cards", "zone"):
            return self.mapped(value)
        return None

    def _to_target(self, wanted: Type, value: Value) -> Value | None:
        span, maybe = value.span, wanted.maybe and value.type.maybe
        if value.type.kind != "player":
            card = self.attempt(CARD.or_nothing(maybe), value)
            return card and operation(Operator.CAST, wanted, span, card)

        def shifted(seat: Value) -> Value:
            target = operation(Operator.ADD, wanted, span, seat, number(len(self.deck.names), span))
            return typed.Conditional(span, wanted, self.truth(seat), target, seat) if maybe else target

        return once(self.to(PLAYER.or_nothing(maybe), value), shifted)

    def _from_target(self, wanted: Type, value: Value) -> Value | None:
        span, wanted_kind = value.span, {"cards": CARD, "team": PLAYER}.get(wanted.kind, wanted.or_nothing(False))
        if wanted_kind not in (CARD, PLAYER):
            return None
        operator = Operator.AS_CARD if wanted_kind == CARD else Operator.AS_PLAYER
        return self.to(wanted, operation(operator, wanted_kind, span, self.to(TARGET, value)))

    def is_a_card(self, target: Value) -> Value:
        return operation(Operator.BELOW, FLAG, target.span, target, number(len(self.deck.names), target.span))

    def as_targets(self, values: list[Value]) -> list[Value] | None:
        """Where cards and players are mixed, each value as a list of targets."""
        kinds = {value.type.member if value.type.is_group else value.type.or_nothing(False) for value in values}
        if kinds - {None} != {CARD, PLAYER} and not (TARGET in kinds and kinds <= {None, CARD, PLAYER, TARGET}):
            return None
        many = types.list_of(TARGET)
        return [self.to(many, v) if v.type.is_group else Items(v.span, many, [self.to(TARGET, v)]) for v in values]

    def _respelled(self, text: str, wanted: Type, span: Span) -> Constant | None:
        copies = self.deck.copies.get(text, [])
        if wanted.kind == "word" and text in self.vocabulary.domains.get(wanted.attribute, ()):
            return Constant(span, types.word(wanted.attribute), self.vocabulary.id_of(text))
        if text.isdigit():
            return None
        if wanted.kind == "card" and len(copies) == 1:
            return Constant(span, CARD, copies[0])
        return Constant(span, CARDS, sum(1 << card for card in copies)) if wanted.kind == "cards" and copies else None

    def _as_cards(self, value: Value) -> Value | None:
        found, span = value.type, value.span
        if found.kind == "zone" and found.reach == "all" and found.zone.per == "card":
            return operation(Operator.ON_CARDS, CARDS, span, value, Constant(span, CARDS, (1 << found.zone.size) - 1))
        if found.kind == "zone":
            return operation(Operator.CONTENTS, CARDS, span, value)
        if found.kind == "card":
            return operation(Operator.SINGLETON, CARDS, span, self.to(CARD, value))
        if isinstance(value, Items):
            parts = [part for item in value.items if (part := self.attempt(CARDS, item))]
            return operation(Operator.UNION, CARDS, span, *parts) if len(parts) == len(value.items) else None
        if found.kind == "list" and (found.item is None or found.item.kind in ("card", "cards", "target")):
            each = self.mapped(value)
            return operation(Operator.UNION_OF_ALL, CARDS, span, each.giving(self.to(CARDS, each.item)))
        return None

    def mapped(self, group: Value) -> Comprehension:
        """Any group as `[x for x in group]`, whose item the caller may then replace."""
        if isinstance(group, Comprehension) and group.type.kind == "list":
            return group
        group = self.group(group)
        member = Variable("member", group.type.member or CARD)
        item = Local(group.span, member.type, member)
        return Comprehension(group.span, types.list_of(member.type), item, [Clause(member, group)])

    def group(self, value: Value) -> Value:
        if value.type.kind in ("list", "cards"):
            return value
        if value.type.kind == "team":
            return self.members(value)
        if value.type.kind not in ("card", "target") and (cards := self.attempt(CARDS, value)):
            return cards
        hint = "For example `players`, `p.hand` or `1..5`."
        if value.type == NUMBER:
            hint = "Write `1..n` to count from 1 to n."
        if isinstance(value, Local) and value.type.kind == "card" and self.has_layouts:
            hint = _PILE_BY_PILE
        raise misfit(value, "A group or a list is needed here, but {}.", hint)

    def everyone(self, span: Span, kind: Type = PLAYER) -> Value:
        last = (self.seating.seats if kind == PLAYER else self.seating.teams) - 1
        return number_range(number(0, span), number(last, span), span, kind)

    def members(self, team: Value) -> Value:
        span = team.span
        which, each = self.mapped(Items(span, types.list_of(team.type), [team])), self.mapped(self.everyone(span))
        each.clauses[0].test = operation(Operator.EQUAL, FLAG, span, self.to(types.TEAM, each.item), which.item)
        return replace(each, clauses=which.clauses + each.clauses)

    def players(self, value: Value) -> Value:
        """A player, a team, or a list of either, as a list of players."""
        found = value.type
        if found.kind in ("player", "target"):
            return Items(value.span, types.list_of(PLAYER), [self.to(PLAYER, value)])
        if found.kind not in ("team", "list") or (found.item and found.item.kind not in ("player", "team")):
            raise mismatch(value, "a player, or a list of players,", "player")
        if found.kind == "team":
            return self.members(value)
        each = self.mapped(value)
        if each.item.type.kind == "team":
            team = self.mapped(self.members(each.item))
            return Comprehension(value.span, team.type, team.item, each.clauses + team.clauses)
        return each.giving(self.to(PLAYER, each.item)) if found.item not in (PLAYER, None) else value

    def truth(self, value: Value) -> Value:
        found, span = value.type, value.span
        if found == FLAG:
            return value
        if found.kind == "list" and (isinstance(value, Cells) or found.item == FLAG):
            hint = f"Pick one, as in `p.{value.counter.name}`, or ask" if isinstance(value, Cells) else "Ask"
            raise misfit(value, "{}, not one test.", f"{hint} with `any(...)` or `all(...)`.")
        if found.is_group:
            return operation(Operator.NONEMPTY, FLAG, span, self.group(value))
        if found.can_be_nothing and isinstance(value, Constant) and not found.maybe:
            part = f"c.{found.attribute}" if found.attribute in self.deck.attributes else "x"
            hint = f"Each side of `or` is a whole test, as in `{part} == {span.text}`. Or write `{part} in [...]`."
            raise Mistake(span, f"`{span.text}` alone is not a test.", hint)
        if not found.is_single:
            raise mismatch(value, "a test")
        return operation(Operator.UNEQUAL, FLAG, span, value, number(-1 if found.can_be_nothing else 0, span))

    def strength(self, value: Value) -> Value:
        """The number by which a value is ordered."""
        found, deck = value.type, self.deck
        if found.kind == "card" and deck.ranked_by:
            strengths = tuple(map(deck.strength, range(len(deck.names))))
            return Lookup(value.span, NUMBER, strengths, self.to(CARD, value))
        if found.kind == "card":
            hint = "Add a `ranking:`, or compare a number that the cards have."
            raise Mistake(value.span, "These cards have no ranking, so none is higher than another.", hint)
        if found.kind == "word" and found.attribute == deck.ranked_by:
            strengths = tuple(deck.strengths.get(word, 0) for word in self.vocabulary.words)
            return Lookup(value.span, NUMBER, strengths, self.to(found.or_nothing(False), value))
        if found.kind == "word" and not found.attribute:
            return self.to(NUMBER, value)
        if found.kind == "word":
            raise misfit(value, "{}, which has no order.", "Test it with `==` or `in`.")
        return self.to(NUMBER, value)

    def alike(self, values: list[Value]) -> tuple[Type, list[Value]]:
        """Values that must be of one kind, such as the items of a list."""
        fixed = [value.type for value in values if self.spelling(value) is None]
        candidates = [fixed, [value.type for value in values if value.type != NUMBER], [value.type for value in values]]
        for seen in [candidates[2], *candidates[:2], *([value.type] for value in values[:8]), [CARDS]]:
            shared = reduce(lambda a, b: types.join(a, b) or a, seen) if seen else None
            converted = [done for value in values if shared and (done := self.attempt(shared, value))]
            if not shared or len(converted) < len(values):
                continue
            if shared.maybe or shared.is_group or not any(value.type.maybe for value in values):
                return shared, converted
        if len({value.type.is_group for value in values}) == 1 and (targets := self.as_targets(values)):
            is_a_group = values[0].type.is_group
            return (targets[0].type, targets) if is_a_group else (TARGET, [self.to(TARGET, v) for v in values])
        first = next((value for value in values if value.type.kind != "nothing"), values[0])
        odd = next((value for value in values if not self.attempt(first.type.or_nothing(), value)), values[-1])
        message = f"`{odd.span.text}` is {odd.type}, but `{first.span.text}` is {first.type}."
        raise Mistake(odd.span, message, "They must be of the same kind.").about(odd.misfit, first.misfit)
