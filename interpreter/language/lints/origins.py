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
    of: "Seat"


Seat = Variable | int | OtherThan | None  # None if it could be anybody


@dataclass(frozen=True)
class Piles:
    zone: Zone
    owner: Seat = None
    whole: bool = False  # every owner's part


@dataclass(frozen=True)
class Origins:
    cards: frozenset[Piles] = frozenset()  # the value is made of cards from there
    facts: frozenset[Piles] = frozenset()  # the value depends on the faces of cards there
    seat: Seat = None
    exempt: bool = False  # from warnings: the formula asks which cards are face up, or is too long to follow

    def __or__(self, other: "Origins") -> "Origins":
        return Origins(self.cards | other.cards, self.facts | other.facts, None, self.exempt or other.exempt)

    def as_facts(self) -> "Origins":
        return Origins(facts=self.cards | self.facts, exempt=self.exempt)


Known = dict[Variable, Origins]


class Tracer:
    """A phase's own variables count as seen unless they are `known`, since their cards may have moved."""

    def __init__(self) -> None:
        self.steps = 0
        self.aliases: dict[typed.Routine, set[frozenset[Seat]]] = {}

    def of(self, value: typed.Value, known: Known | None = None) -> Origins:
        origins = self._value(value, known or {})
        return Origins() if origins.exempt else origins

    def seat(self, value: typed.Value) -> Seat:
        return self._value(value, {}).seat

    def surely_hides(self, piles: Piles, seat: Seat, routine: typed.Routine) -> bool:
        zone = piles.zone
        if zone.seen_by in ("nobody", "everyone"):
            return zone.seen_by == "nobody"
        if piles.whole:
            return zone.owners > 1
        if zone.per != "player" or zone.seen_by == "team":
            return False
        if zone.seen_by == "others":
            return seat is not None and piles.owner == seat
        return self.differ(piles.owner, seat, routine)

    def differ(self, a: Seat, b: Seat, routine: typed.Routine) -> bool:
        if a is None or b is None:
            return False
        if routine not in self.aliases:
            self.aliases[routine] = self._aliases(routine)
        if a == OtherThan(b) or b == OtherThan(a):
            return True
        alike = type(a) is type(b) and not isinstance(a, OtherThan)
        return alike and a != b and frozenset([a, b]) not in self.aliases[routine]

    def _aliases(self, routine: typed.Routine) -> set[frozenset[Seat]]:
        """Two names may be one player if one is set from the other, or the rules ask whether they are."""
        nodes = list(typed.walk(routine.body))
        denied = {node.operands[0] for node in nodes if is_operation(node, Operator.NOT)}
        pairs = [[node.target, node.value] for node in nodes if isinstance(node, typed.Assign)]
        pairs += [n.operands for n in nodes if is_operation(n, Operator.EQUAL) and n not in denied]
        return {frozenset(map(self.seat, pair)) for pair in pairs if pair[0].type.kind == "player"}

    def _value(self, node: typed.Value, known: Known) -> Origins:
        self.steps += 1
        if self.steps > _MOST_STEPS:
            return Origins(exempt=True)
        match node:
            case typed.Constant():
                return Origins(seat=node.value if node.type.kind == "player" else None)
            case typed.Local():
                return known.get(node.variable, Origins(seat=node.variable))
            case typed.WholeZone():
                return Origins(frozenset([Piles(node.zone, whole=True)]))
            case typed.Lookup():
                return self._value(node.key, known).as_facts()
            case typed.Let():
                return self._value(node.body, known | {node.variable: self._value(node.value, known)})
            case typed.Conditional():
                return self._value(node.test, known).as_facts() | self._all([node.then, node.otherwise], known)
            case typed.Items():
                return self._all(node.items, known)
            case typed.Comprehension():
                return self._comprehension(node, known)
            case typed.Invoke() if not node.routine.cycle:
                given = (self._value(argument, known) for argument in node.arguments)
                return self._answer(node.routine.body, dict(zip(node.routine.parameters, given, strict=True)))
            case typed.Operation():
                return self._operation(node, known)
        return Origins()

    def _all(self, nodes: list[typed.Value], known: Known) -> Origins:
        return reduce(or_, (self._value(node, known) for node in nodes), Origins())

    def _operation(self, node: typed.Operation, known: Known) -> Origins:
        match node.operator, node.operands:
            case Operator.ADD, [whole, part] if node.type.kind == "zone":
                origins = self._value(whole, known)
                if whole.type.reach != "all" or not isinstance(part, typed.Operation):
                    return origins
                owner = self._value(part.operands[0], known).seat
                return Origins(frozenset(Piles(piles.zone, owner) for piles in origins.cards), origins.facts)
            case Operator.CAST | Operator.NOT_NOTHING, [inner]:
                return self._value(inner, known)
            case Operator.SEAT_AFTER, [player, typed.Constant(value=1), _]:
                return Origins(seat=OtherThan(self._value(player, known).seat))
            case Operator.FACE_UP, _:
                return Origins(exempt=True)
        origins = self._all(node.operands, known)
        if node.operator in _PUBLIC:
            return Origins(facts=origins.facts, exempt=origins.exempt)
        holds_cards = node.type.kind in ("card", "cards", "zone", "list")
        return origins if holds_cards else origins.as_facts()

    def _bind(self, variable: Variable, source: typed.Value, known: Known) -> Origins:
        """A member of a group. A player from a list could be the very one who is asked, unless it is `others`."""
        origins = self._value(source, known)
        seat = None
        if isinstance(source, typed.Invoke) and source.routine.in_library and source.routine.name == "others":
            seat = OtherThan(self._value(source.arguments[0], known).seat)
        known[variable] = Origins(origins.cards, seat=seat)
        return Origins(facts=origins.facts, exempt=origins.exempt)

    def _comprehension(self, node: typed.Comprehension, known: Known) -> Origins:
        known, origins = dict(known), Origins()
        for clause in node.clauses:
            origins |= self._bind(clause.variable, clause.source, known)
            origins |= self._value(clause.test, known).as_facts() if clause.test else Origins()
        origins |= self._value(node.item, known)
        return origins | (self._value(node.key, known).as_facts() if node.key else Origins())

    def _answer(self, body: typed.Block, known: Known) -> Origins:
        """What a term's answer may depend on."""
        origins = Origins()
        for node in body:
            match node:
                case typed.Assign(target=typed.Local(variable=variable)):
                    known[variable] = known.get(variable, Origins()) | self._value(node.value, known)
                case typed.Return() if node.value:
                    origins |= self._value(node.value, known)
                case typed.For():
                    origins |= self._bind(node.variable, node.source, known) | self._answer(node.body, known)
                case typed.If() | typed.While():
                    for test, block in node.branches if isinstance(node, typed.If) else [(node.test, node.body)]:
                        origins |= self._value(test, known).as_facts() | self._answer(block, known)
        return origins
