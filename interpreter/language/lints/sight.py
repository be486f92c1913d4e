"""Works out whose cards a formula looks at. How many cards lie where is public, so counting them is not looking."""

from dataclasses import dataclass
from functools import reduce
from operator import or_

from ..checking import typed
from ..checking.typed import Operator, Variable, is_operation
from ..files.holders import Zone

_MOST_STEPS = 20_000
_PUBLIC = (Operator.COUNT, Operator.NONEMPTY, Operator.OWNER)


@dataclass(frozen=True)
class OtherThan:
    of: "Who"


Who = Variable | int | OtherThan | None  # None if it could be anybody


@dataclass(frozen=True)
class Look:
    zone: Zone
    owner: Who = None
    whole: bool = False  # every owner's part


@dataclass(frozen=True)
class Seen:
    cards: frozenset[Look] = frozenset()  # the value is made of cards from there
    facts: frozenset[Look] = frozenset()  # the value depends on the faces of cards there
    who: Who = None
    careful: bool = False  # the formula itself asks which cards are face up

    def __or__(self, other: "Seen") -> "Seen":
        return Seen(self.cards | other.cards, self.facts | other.facts, None, self.careful or other.careful)

    def as_facts(self) -> "Seen":
        return Seen(facts=self.cards | self.facts, careful=self.careful)


Known = dict[Variable, Seen]


class Sight:
    """A phase's own variables count as seen unless they are `known`, since their cards may have moved."""

    def __init__(self) -> None:
        self.steps = 0
        self.aliases: dict[typed.Routine, set[frozenset[Who]]] = {}

    def of(self, value: typed.Value, known: Known | None = None) -> Seen:
        seen = self._value(value, known or {})
        return Seen() if seen.careful else seen

    def who(self, value: typed.Value) -> Who:
        return self._value(value, {}).who

    def surely_hides(self, look: Look, seat: Who, routine: typed.Routine) -> bool:
        zone = look.zone
        if zone.seen_by in ("nobody", "everyone"):
            return zone.seen_by == "nobody"
        if look.whole:
            return zone.owners > 1
        if zone.per != "player" or zone.seen_by == "team" or look.owner is None or seat is None:
            return False
        return look.owner == seat if zone.seen_by == "others" else self._differ(look.owner, seat, routine)

    def _differ(self, a: Who, b: Who, routine: typed.Routine) -> bool:
        if routine not in self.aliases:
            self.aliases[routine] = self._aliases(routine)
        if a == OtherThan(b) or b == OtherThan(a):
            return True
        alike = type(a) is type(b) and not isinstance(a, OtherThan)
        return alike and a != b and frozenset([a, b]) not in self.aliases[routine]

    def _aliases(self, routine: typed.Routine) -> set[frozenset[Who]]:
        """Two names may be one player if one is set from the other, or the rules ask whether they are."""
        nodes = list(typed.walk(routine.body))
        denied = {node.operands[0] for node in nodes if is_operation(node, Operator.NOT)}
        pairs = [[node.target, node.value] for node in nodes if isinstance(node, typed.Assign)]
        pairs += [n.operands for n in nodes if is_operation(n, Operator.EQUAL) and n not in denied]
        return {frozenset(map(self.who, pair)) for pair in pairs if pair[0].type.kind == "player"}

    def _value(self, node: typed.Value, known: Known) -> Seen:
        self.steps += 1
        if self.steps > _MOST_STEPS:
            return Seen(careful=True)
        match node:
            case typed.Constant():
                return Seen(who=node.value if node.type.kind == "player" else None)
            case typed.Local():
                return known.get(node.variable, Seen(who=node.variable))
            case typed.WholeZone():
                return Seen(frozenset([Look(node.zone, whole=True)]))
            case typed.Lookup():
                return self._value(node.key, known).as_facts()
            case typed.Let():
                return self._value(node.body, known | {node.variable: self._value(node.value, known)})
            case typed.Conditional():
                return self._value(node.test, known).as_facts() | self._all([node.then, node.otherwise], known)
            case typed.Items():
                return self._all(node.items, known)
            case typed.Comprehension():
                return self._each(node, known)
            case typed.Invoke():
                given = (self._value(argument, known) for argument in node.arguments)
                return self._answer(node.routine.body, dict(zip(node.routine.parameters, given, strict=True)))
            case typed.Operation():
                return self._operation(node, known)
        return Seen()

    def _all(self, nodes: list[typed.Value], known: Known) -> Seen:
        return reduce(or_, (self._value(node, known) for node in nodes), Seen())

    def _operation(self, node: typed.Operation, known: Known) -> Seen:
        match node.operator, node.operands:
            case Operator.ADD, [whole, part] if node.type.kind == "zone":
                seen = self._value(whole, known)
                if whole.type.reach != "all" or not isinstance(part, typed.Operation):
                    return seen
                owner = self._value(part.operands[0], known).who
                return Seen(frozenset(Look(look.zone, owner) for look in seen.cards), seen.facts)
            case Operator.CAST | Operator.NOT_NOTHING, [inner]:
                return self._value(inner, known)
            case Operator.SEAT_AFTER, [player, typed.Constant(value=1), _]:
                return Seen(who=OtherThan(self._value(player, known).who))
            case Operator.FACE_UP, _:
                return Seen(careful=True)
        seen = self._all(node.operands, known)
        if node.operator in _PUBLIC:
            return Seen(facts=seen.facts, careful=seen.careful)
        holds_cards = node.type.kind in ("card", "cards", "zone", "list")
        return seen if holds_cards else seen.as_facts()

    def _bind(self, variable: Variable, source: typed.Value, known: Known) -> Seen:
        """A member of a group. A player from a list could be the very one who is asked, unless it is `others`."""
        seen = self._value(source, known)
        who = None
        if isinstance(source, typed.Invoke) and source.routine.in_library and source.routine.name == "others":
            who = OtherThan(self._value(source.arguments[0], known).who)
        known[variable] = Seen(seen.cards, who=who)
        return Seen(facts=seen.facts, careful=seen.careful)

    def _each(self, node: typed.Comprehension, known: Known) -> Seen:
        known, seen = dict(known), Seen()
        for clause in node.clauses:
            seen |= self._bind(clause.variable, clause.source, known)
            seen |= self._value(clause.test, known).as_facts() if clause.test else Seen()
        return seen | self._value(node.item, known) | (self._value(node.key, known).as_facts() if node.key else Seen())

    def _answer(self, body: typed.Block, known: Known) -> Seen:
        """What a term's answer may depend on."""
        seen = Seen()
        for node in body:
            match node:
                case typed.Assign(target=typed.Local(variable=variable)):
                    known[variable] = known.get(variable, Seen()) | self._value(node.value, known)
                case typed.Return() if node.value:
                    seen |= self._value(node.value, known)
                case typed.For():
                    seen |= self._bind(node.variable, node.source, known) | self._answer(node.body, known)
                case typed.If() | typed.While():
                    for test, block in node.branches if isinstance(node, typed.If) else [(node.test, node.body)]:
                        seen |= self._value(test, known).as_facts() | self._answer(block, known)
        return seen
