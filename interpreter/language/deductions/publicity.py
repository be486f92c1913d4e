"""Tells whether the spectator can work a value out. Doing so never draws chance, and never reads a hidden card."""

from enum import Enum, IntEnum

from ..checking import typed
from ..checking.typed import Operator, Variable, is_operation
from ..checking.types import CARDS, Type
from ..files.holders import Counter, Holder, Zone


class Piles(Enum):
    PILES = "what the open piles hold, and how many cards each pile has"


PILES = Piles.PILES
Known = frozenset[Variable | Counter | Piles]  # those whose values follow from the spectator's history


class Level(IntEnum):
    OPEN = 0  # public, and any cards in it lie in open piles
    PUBLIC = 1
    SECRET = 2


_Bound = dict[Variable, Level]
_NEVER_PUBLIC = (Operator.RANDOM, Operator.FACE_UP, Operator.MARKED, Operator.ON_CARDS)


def is_open(holder: Holder) -> bool:
    return holder.seen_by == "everyone" and holder.per != "card"


def holds_cards(kind: Type | None) -> bool:
    return kind is not None and (kind.kind in ("card", "cards", "target") or holds_cards(kind.item))


class Publicity:
    def __init__(self, game: typed.CheckedGame) -> None:
        deck = game.definition.deck
        self.copies = [sum(1 << card for card in cards) for cards in deck.copies.values() if len(cards) > 1]
        self._in_open_order = set() if self.copies else _zones_in_open_order(game)
        self._answers: dict[tuple[typed.Routine, tuple[Level, ...], Known], Level] = {}

    def is_public(self, value: typed.Value, known: Known) -> bool:
        """Of cards, it is their names that are public, and not which copies they are."""
        return self._level(value, known, {}) < Level.SECRET

    def is_exactly_public(self, value: typed.Value, known: Known) -> bool:
        return self.is_public(value, known) and not (self.copies and self._tells_copies_apart(value))

    def _tells_copies_apart(self, value: typed.Value) -> bool:
        if isinstance(value, typed.Constant) and value.type == CARDS:
            return any(value.value & copies not in (0, copies) for copies in self.copies)
        return holds_cards(value.type)

    def _level(self, node: typed.Value, known: Known, bound: _Bound) -> Level:
        level = self._level_of_parts(node, known, bound)
        return level if level is Level.SECRET or holds_cards(node.type) else Level.OPEN

    def _highest(self, nodes: list[typed.Value], known: Known, bound: _Bound) -> Level:
        return max((self._level(node, known, bound) for node in nodes), default=Level.OPEN)

    def _level_of_parts(self, node: typed.Value, known: Known, bound: _Bound) -> Level:
        match node:
            case typed.Constant() | typed.WholeZone():
                return Level.PUBLIC
            case typed.Local():
                return bound.get(node.variable, Level.PUBLIC if node.variable in known else Level.SECRET)
            case typed.Cells() if node.counter in known:
                return max(Level.PUBLIC, self._level(node.offset, known, bound))
            case typed.Lookup():
                return max(Level.PUBLIC, self._level(node.key, known, bound))
            case typed.Conditional():
                return self._highest([node.test, node.then, node.otherwise], known, bound)
            case typed.Items():
                return self._highest(node.items, known, bound)
            case typed.Let() if (level := self._level(node.value, known, bound)) < Level.SECRET:
                return self._level(node.body, known, bound | {node.variable: level})
            case typed.Comprehension():
                return self._comprehension(node, known, dict(bound))
            case typed.Invoke() if node.routine.pure and not node.routine.cycle:
                return self._answer(node.routine, tuple(self._level(a, known, bound) for a in node.arguments), known)
            case typed.Operation() if node.operator not in _NEVER_PUBLIC and not self._compares_copies(node):
                return self._operation(node, known, bound)
        return Level.SECRET

    def _compares_copies(self, node: typed.Operation) -> bool:
        """Nobody can tell whether two cards of one name are the same card."""
        if not self.copies or node.operator is Operator.EITHER:
            return False
        is_about_one = is_operation(node, Operator.OWNER, Operator.PILE_OF, Operator.UNION_OF_ALL)
        return is_about_one or sum(map(self._tells_copies_apart, node.operands)) > 1

    def _operation(self, node: typed.Operation, known: Known, bound: _Bound) -> Level:
        is_seen = True
        match node.operator, node.operands:
            case Operator.COUNT | Operator.NONEMPTY, [typed.Operation(operator=Operator.CONTENTS, operands=[pile])]:
                is_seen = PILES in known and all(zone.per != "card" for zone in pile.type.zones)
                return self._level(pile, known, bound) if is_seen else Level.SECRET
            case Operator.CONTENTS, [pile]:
                is_seen = PILES in known and all(map(is_open, pile.type.zones))
            case Operator.TOP | Operator.BOTTOM | Operator.TOP_CARDS, [pile, *_]:
                is_seen = PILES in known and pile.type.zones <= self._in_open_order
            case Operator.OWNER | Operator.PILE_OF, [card]:
                is_seen = PILES in known and self._level(card, known, bound) is Level.OPEN
        return self._highest(node.operands, known, bound) if is_seen else Level.SECRET

    def _comprehension(self, node: typed.Comprehension, known: Known, bound: _Bound) -> Level:
        is_a_filter = len(node.clauses) == 1 and node.clauses[0].source.type == CARDS
        if self.copies and node.type == CARDS and not is_a_filter:
            return Level.SECRET
        for clause in node.clauses:
            bound[clause.variable] = self._level(clause.source, known, bound)
            if Level.SECRET in (bound[clause.variable], clause.test and self._level(clause.test, known, bound)):
                return Level.SECRET
        if node.key and self._level(node.key, known, bound) is Level.SECRET:
            return Level.SECRET
        return self._level(node.item, known, bound)

    def _answer(self, term: typed.Routine, given: tuple[Level, ...], known: Known) -> Level:
        """It is public only if all that the term reads is."""
        if Level.SECRET in given:
            return Level.SECRET
        key = term, given, frozenset(each for each in known if not isinstance(each, Variable))
        if key not in self._answers:
            statements = [node for node in typed.walk(term.body) if isinstance(node, typed.Statement)]
            bound = dict(zip(term.parameters, given, strict=True))
            bound |= dict.fromkeys(variables_set_in(term.body), Level.PUBLIC)
            is_secret = any(self._highest(values_in(each), known, bound) is Level.SECRET for each in statements)
            results = [each.value for each in statements if isinstance(each, typed.Return) and each.value]
            self._answers[key] = Level.SECRET if is_secret else self._highest(results, known, bound)
        return self._answers[key]


def values_in(statement: typed.Statement) -> list[typed.Value]:
    """Its own, without those of the blocks inside it."""
    if isinstance(statement, typed.If):
        return [test for test, _ in statement.branches]
    parts = statement.parts if isinstance(statement, typed.Say) else []
    return [part for part in (*vars(statement).values(), *parts) if isinstance(part, typed.Value)]


def variables_set_in(rules: object) -> set[Variable]:
    found = set()
    for node in typed.walk(rules):
        match node:
            case typed.For(variable=variable):
                found.add(variable)
            case typed.Assign(target=typed.Local() as target) | typed.SetItem(target=target):
                found.add(target.variable)
    return found


def _zones_in_open_order(game: typed.CheckedGame) -> set[Zone]:
    """The history tells neither how a shuffle came out, nor that a card went under a pile."""
    zones = {zone for zone in game.definition.zones.values() if is_open(zone) and zone.name != "deck"}
    for node in typed.walk([routine.body for routine in game.routines]):
        match node:
            case typed.Shuffle(zone=pile) | typed.Gather(zone=pile) | typed.Move(target=pile, under=True):
                zones -= pile.type.zones
            case typed.SwapPiles():
                zones -= node.one.type.zones | node.other.type.zones
    return zones
