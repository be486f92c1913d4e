"""Finds where the order of hidden cards shows.

A group of cards runs in deck order. If they lie in several piles, and players are told each one's pile in turn, they
learn how the cards compare. This follows play once from `game`, and traces each value to its piles and its orders.
"""

from collections.abc import Iterator, Sequence
from functools import reduce
from typing import NamedTuple

from ..checking import typed
from ..checking.typed import Operator, is_operation
from ..checking.types import CARDS, cells_in
from ..diagnostics import Finding, Span
from ..files.holders import Zone

_MOST_STEPS = 50_000
_IGNORE_ORDER = (Operator.COUNT, Operator.SUM, Operator.ANY, Operator.MAX, Operator.MIN, Operator.UNION_OF_ALL)
Orders = frozenset[tuple[Span, Zone]]  # each a group that is taken in order, and a zone with hidden cards of it


class _Trace(NamedTuple):
    piles: frozenset[tuple[Zone, str]] = frozenset()  # where its cards lie, each pile under a label
    orders: Orders = frozenset()

    def union(self, other: "_Trace") -> "_Trace":
        return _Trace(self.piles | other.piles, self.orders | other.orders)


Variables = dict[typed.Variable | None, _Trace]  # under None is what the routine returns


def orders_given_away(game: typed.CheckedGame) -> Iterator[Finding]:
    play = _Play(game.definition.zones["deck"])
    play.block(game.game.body, {})
    for span, zone in sorted(play.told, key=lambda order: order[1].name) if play.steps < _MOST_STEPS else ():
        pile, loops = zone.name, []
        if zone.per != "table":
            pile, loops = f"{zone.per[0]}.{pile}", [f"`for {zone.per[0]} in {zone.per}s:`"]
        if slots := zone.slots:
            labels = f"{slots[0]}..{slots[-1]}" if isinstance(slots[0], int) else list(slots)
            pile, loops = f"{pile}[i]", [*loops, f"`for i in {labels}:`"]
        example = f", such as `{pile}` under {' and '.join(loops)}" if loops else ""
        message = f"This takes cards from several piles in order, which shows how those of `{zone.name}` compare."
        yield span, message, f"Take one pile at a time{example}. Or `reveal` the cards first."


class _Play:
    def __init__(self, deck: Zone) -> None:
        self.secret = {deck} if deck.seen_by != "everyone" else set()  # the zones with cards that not all have seen
        self.told: Orders = frozenset()
        self.harmless: Orders = frozenset()  # their cards are laid open in any case, or singled out
        self.steps = 0
        self.running: set[typed.Routine] = set()

    def block(self, block: typed.Block, variables: Variables) -> None:
        before = self.told
        for node in block:
            self.steps += 1 + len(variables) // 10
            if self.steps < _MOST_STEPS:
                self._statement(node, variables)
        self.told -= self.harmless - before

    def _statement(self, node: typed.Statement, variables: Variables) -> None:
        match node:
            case typed.Assign(target=typed.Local(variable=variable)):
                variables[variable] = self._trace(node.value, variables)
            case typed.Assign(target=typed.Cells(counter=counter)) if counter.seen_by != "nobody":
                self._tell([node.target, node.value], variables)
            case typed.Say():
                self._tell([*node.parts, node.audience], variables)
            case typed.Return() | typed.Do():
                variables[None] = self._trace(node.value, variables)
            case typed.If() | typed.While():
                self._branches(node.branches if isinstance(node, typed.If) else [(node.test, node.body)], variables)
            case typed.Ask():
                self._tell([node.who], variables)
                for binding in (binding for option in node.options for binding in option.bindings):
                    variables[binding.variable] = _Trace(self._trace(binding.source, variables).piles)
                self._branches([(None, option.body) for option in node.options], variables)
            case typed.For():
                variables[node.variable] = self._member(node.source, variables)
                self.block(node.body, variables)
                # A single value that outlives the loop is the result of a search, such as the best card.
                for name, (piles, orders) in variables.items():
                    if not name or name.type.kind != "list":
                        variables[name] = _Trace(piles, frozenset(o for o in orders if o[0] != node.source.span))
            case typed.Move(cards=cards) | typed.Deal(source=cards):
                hidden = {zone for zone in node.target.type.zones if zone.seen_by != "everyone"}
                self._move(self._trace(cards, variables), self._trace(node.target, variables), hidden, variables)
            case typed.Reveal(audience=None):
                shown = self._trace(node.cards, variables)
                self._move(shown, _Trace(), set(), variables)
                self.secret -= {zone for zone, _ in shown.piles if not is_operation(node.cards, Operator.SINGLETON)}
            case typed.Reveal():
                self.told |= self._trace([node.cards, node.audience], variables).orders

    def _tell(self, parts: Sequence[object], variables: Variables) -> None:
        """To tell a card itself is another kind of leak."""
        values = [part for part in parts if isinstance(part, typed.Value)]
        self.told |= self._trace([v for v in values if (v.type.item or v.type).kind != "card"], variables).orders

    def _branches(self, branches: Sequence[tuple[typed.Value | None, typed.Block]], variables: Variables) -> None:
        # A test that leaves the loop's turn also guards the lines after it.
        may_be_skipped = all(test and not isinstance(test, typed.Constant) for test, _ in branches)
        jumps = any(isinstance(node, typed.Jump) for _, body in branches for node in body)
        before, after = self.harmless, [self.harmless] if may_be_skipped and not jumps else []
        for test, body in branches:
            self._trace(typed.phase_calls(test), variables)
            tested = [part for part in typed.walk(test) if isinstance(part, typed.Local)]
            self.harmless = before | self._trace(tested, variables).orders if self._singles_out(test) else before
            self.block(body, variables)
            after.append(self.harmless)
        self.harmless = frozenset.intersection(*after)

    def _singles_out(self, test: typed.Value | None) -> bool:
        """Whether the cards that pass may be only one, lie in one pile, or be seen."""
        nodes = list(typed.walk(test))
        self.steps += len(nodes)
        compared = [side.type for node in nodes if is_operation(node, Operator.EQUAL) for side in node.operands]
        by_place = any(is_operation(node, Operator.OWNER, Operator.FACE_UP, Operator.HOLDS) for node in nodes)
        return by_place or any(kind.kind == "card" or kind.attribute == "name" for kind in compared)

    def _move(self, cards: _Trace, target: _Trace, hidden: set[Zone], variables: Variables) -> None:
        self.told |= cards.orders | target.orders
        self.harmless |= frozenset() if hidden else cards.orders
        self.secret |= hidden if any(zone in self.secret for zone, _ in cards.piles) else set()
        for name, (piles, orders) in variables.items():
            variables[name] = _Trace(piles - cards.piles | target.piles if piles & cards.piles else piles, orders)

    def _member(self, group: typed.Value, variables: Variables) -> _Trace:
        piles, orders = self._trace(group, variables)
        is_ordered = group.type == CARDS and len(piles) > 1
        return _Trace(piles, orders | {(group.span, zone) for zone, _ in piles if is_ordered and zone in self.secret})

    def _trace(self, node: object, variables: Variables) -> _Trace:
        self.steps += 1
        match node:
            case list():
                return reduce(_Trace.union, (self._trace(part, variables) for part in node), _Trace())
            case typed.Invoke(routine=routine) if not routine.in_library and routine not in self.running:
                given = [self._trace(argument, variables) for argument in node.arguments]
                inner: Variables = dict(zip(routine.parameters, given, strict=True))
                self.running.add(routine)
                self.block(routine.body, inner)
                self.running.remove(routine)
                return inner.get(None, _Trace())
            case typed.Value(type=kind) if kind.kind == "zone":
                labels = [node.span.text] if cells_in(kind.zone, kind.reach) == 1 else ["one", "another"]
                owner = self._trace(node.operands if isinstance(node, typed.Operation) else None, variables)
                return _Trace(frozenset((kind.zone, label) for label in labels), owner.orders)
            case typed.Local():
                return variables.get(node.variable, _Trace())
            case typed.Let():
                return self._trace(node.body, variables | {node.variable: self._trace(node.value, variables)})
            case typed.Comprehension():
                inner = dict(variables)
                for clause in node.clauses:
                    member = self._member(clause.source, inner)
                    inner[clause.variable] = _Trace() if self._singles_out(clause.test) else member
                piles, orders = self._trace(node.item, inner)
                others = {(zone, "another") for zone, _ in piles if len(node.clauses) > 1}
                return _Trace(piles | others, frozenset() if node.type == CARDS else orders)
            case typed.Operation(operator=Operator.FIRST, operands=[typed.Operation() | typed.Local() as group]):
                return self._member(group, variables)
            case typed.Operation() if node.operator in (*_IGNORE_ORDER, Operator.FIRST, Operator.RANDOM):
                return _Trace(self._trace(node.operands, variables).piles)
            case typed.Operation(operator=Operator.WITHOUT | Operator.COMMON | Operator.EITHER, operands=[part, _]):
                return self._trace(part, variables)
            case typed.Conditional(then=part) | typed.Invoke(arguments=[part, *_]) | typed.Cells(offset=part):
                return self._trace(part, variables)
            case typed.Operation(operands=parts) | typed.Items(items=parts):
                return self._trace(parts, variables)
        return _Trace()
