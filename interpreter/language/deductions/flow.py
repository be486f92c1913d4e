"""Follows play as the spectator can, to find what is public when each option is chosen.

Rules that run or not by a secret are not followed: whatever they may set becomes secret. The history names an option,
and not its `ask`, so a name that may be chosen in there no longer tells where play is. Any other choice does, and so
makes the open piles and counters public again. The same goes for gathers and shuffles.
"""

from collections import Counter
from dataclasses import dataclass, field

from ..checking import typed
from ..checking.typed import Operator, Variable, is_operation
from ..checking.types import CARD
from .publicity import PILES, Known, Publicity, is_open, values_in, variables_set_in

Reached = Known | None  # None where play never gets
_MOST_STEPS = 20_000
_SPELLED_OUT = ("number", "flag", "player", "team", "word")
_MOVES = (typed.Move, typed.Deal, typed.Gather, typed.SwapPiles)


def known_at_choices(game: typed.CheckedGame, publicity: Publicity) -> dict[typed.Option, Known]:
    """For each option that the spectator can tell from all others: what is public as its body starts."""
    flow = _Flow(game, publicity)
    try:
        flow.settle()
    except (_TooLong, RecursionError):
        return {}
    asks = asks_in(game)
    uses = Counter(option.name for ask in asks for option in ask.options)
    for ask in asks:
        for option in ask.options:
            if option.name in flow.unplaced and uses[option.name] == 1 and not (ask.secret or ask.each):
                flow.known_at[option] = flow.told_by(ask, option)
    return flow.known_at


def asks_in(game: typed.CheckedGame) -> list[typed.Ask]:
    return [node for node in typed.walk([routine.body for routine in game.routines]) if isinstance(node, typed.Ask)]


def plain(value: typed.Value) -> typed.Value:
    while is_operation(value, Operator.CAST, Operator.NOT_NOTHING):
        value = value.operands[0]
    return value


def _is(value: typed.Value, variable: Variable) -> bool:
    return isinstance(inner := plain(value), typed.Local) and inner.variable is variable


def _shows_at_once(block: typed.Block, card: Variable) -> bool:
    """Whether the next cards that everyone sees move, or sees revealed, are just this one."""
    first = next((node for node in block if not isinstance(node, typed.Say) or typed.phase_calls(node)), None)
    match first:
        case typed.Move():
            return (
                _is(first.cards, card) and all(map(is_open, first.target.type.zones)) and not typed.phase_calls(first)
            )
        case typed.Reveal(cards=typed.Operation(operator=Operator.SINGLETON, operands=[shown]), audience=None):
            return _is(shown, card)
        case typed.Do(value=typed.Invoke() as call) if not call.routine.cycle and not typed.phase_calls(call.arguments):
            given = zip(call.routine.parameters, call.arguments, strict=True)
            return any(_is(argument, card) and _shows_at_once(call.routine.body, name) for name, argument in given)
    return False


def _either(*paths: Reached) -> Reached:
    reached = [known for known in paths if known is not None]
    return frozenset.intersection(*reached) if reached else None


def _setting(known: Known, name: Variable, is_public: bool) -> Known:
    return known | {name} if is_public else known - {name}


def _run_by(rules: object) -> list[typed.Value | typed.Statement]:
    """All of these rules, and of the phases that they may run."""
    phases = {phase for call in typed.phase_calls(rules) for phase in typed.reached_from(call.routine)}
    return list(typed.walk([rules, *(phase.body for phase in phases if not phase.pure)]))


def _only_ends(block: typed.Block) -> bool:
    goes_on = any(isinstance(node, typed.Ask) for node in _run_by(block))
    goes_on |= any(isinstance(node, typed.Return | typed.Jump) for node in typed.walk(block))
    return bool(block) and isinstance(block[-1], typed.End) and not goes_on


def _jumps_out(rules: object) -> bool:
    nodes = list(typed.walk(rules))
    inner = {part for loop in nodes if isinstance(loop, typed.While | typed.For) for part in typed.walk(loop.body)}
    return any(isinstance(node, typed.Jump) and node not in inner for node in nodes)


class _TooLong(Exception):
    pass


@dataclass
class _Exits:
    """What is known at each way out of a routine, or of one turn of a loop."""

    owner: typed.Routine | typed.Statement
    left: Reached = None  # by `return` or `break`
    continued: Reached = None
    gives_a_secret: bool = False


@dataclass
class _Place:
    routine: _Exits
    loop: _Exits | None = None


@dataclass
class _Flow:
    game: typed.CheckedGame
    publicity: Publicity
    unplaced: set[str | type] = field(default_factory=set)  # the options, by name, and verbs that a secret may run
    unfollowed: set[object] = field(default_factory=set)  # the routines and loops that a secret may end early
    known_at: dict[typed.Option, Known] = field(default_factory=dict)
    followed: dict[tuple[typed.Routine, Known], _Exits] = field(default_factory=dict)
    steps: int = 0

    def __post_init__(self) -> None:
        """No event tells what a counter starts at."""
        self.table: Known = frozenset([PILES, *filter(is_open, self.game.definition.counters.values())])
        for node in typed.walk(self.game.setup.body):
            if isinstance(node, typed.Assign) and isinstance(node.target, typed.Cells):
                self.table -= set() if self.publicity.is_public(node.value, self.table) else {node.target.counter}

    def settle(self) -> None:
        doubts = -1
        while doubts < (doubts := len(self.unplaced) + len(self.unfollowed)):
            self.known_at, self.followed = {}, {}
            game = self.game.game
            self._call(typed.Invoke(game.span, game.result, game, []), self.table)

    def told_by(self, ask: typed.Ask, option: typed.Option) -> Known:
        told = [
            variable
            for variable in (clause.variable for clause in option.bindings)
            if variable.type.kind in _SPELLED_OUT or (variable.type == CARD and _shows_at_once(option.body, variable))
        ]
        who = plain(ask.who)
        return self.table.union(told, [who.variable] if isinstance(who, typed.Local) else [])

    def _unseen(self, rules: object, known: Known, place: _Place | None = None) -> Known:
        """What is still known after rules that the spectator cannot follow."""
        for node in _run_by(rules):
            self.steps += 1
            match node:
                case typed.Ask():
                    self.unplaced.update(option.name for option in node.options)
                case typed.Assign(target=typed.Cells(counter=counter)):
                    known -= {counter}
                case typed.Gather() | typed.Shuffle():
                    self.unplaced.add(type(node))
            if isinstance(node, _MOVES):
                known -= {PILES}
        if place and any(isinstance(node, typed.Return) for node in typed.walk(rules)):
            self.unfollowed.add(place.routine.owner)
        if place and place.loop and _jumps_out(rules):
            self.unfollowed.add(place.loop.owner)
        return known - variables_set_in(rules)

    # Values, which may call phases. Each method gives whether the value is public, and what is known afterwards.

    def _value(self, node: typed.Value, known: Known) -> tuple[bool, Reached]:
        if not typed.phase_calls(node):
            return self.publicity.is_public(node, known), known
        match node:
            case typed.Invoke() if not typed.phase_calls(node.arguments):
                return self._call(node, known)
            case typed.Operation(operator=Operator.NOT | Operator.CAST | Operator.NOT_NOTHING):
                return self._value(node.operands[0], known)
            case typed.Conditional():
                is_public, after = self._value(node.test, known)
                if after is None:
                    return True, None
                if not is_public:
                    return False, self._unseen([node.then, node.otherwise], after)
                then, otherwise = self._value(node.then, after), self._value(node.otherwise, after)
                return then[0] and otherwise[0], _either(then[1], otherwise[1])
        return False, self._unseen(node, known)

    def _call(self, node: typed.Invoke, known: Known) -> tuple[bool, Reached]:
        routine = node.routine
        if routine.cycle or routine in self.unfollowed:
            return False, self._unseen(node, known)
        given = zip(routine.parameters, node.arguments, strict=True)
        start = (known & self.table).union(name for name, value in given if self.publicity.is_public(value, known))
        if (routine, start) not in self.followed:
            self.followed[routine, start] = exits = _Exits(routine)
            at_the_end = self._block(routine.body, start, _Place(exits))
            exits.left = _either(exits.left, at_the_end)
        exits = self.followed[routine, start]
        after = None if exits.left is None else known - self.table | exits.left & self.table
        return not exits.gives_a_secret, after

    # Statements. Each method takes what is known before, and gives what is known after.

    def _block(self, block: typed.Block, known: Reached, place: _Place) -> Reached:
        for index, node in enumerate(block):
            self.steps += 1
            if self.steps > _MOST_STEPS:
                raise _TooLong
            if known is None:
                break
            if isinstance(node, typed.While | typed.For):
                known = self._loop(node, known, place, _only_ends(block[index + 1 :]))
            else:
                known = self._statement(node, known, place)
        return known

    def _statement(self, node: typed.Statement, known: Known, place: _Place) -> Reached:
        match node:
            case typed.If():
                return self._if(node.branches, known, place)
            case typed.Assign(target=typed.Local(variable=variable)):
                is_public, after = self._value(node.value, known)
                return None if after is None else _setting(after, variable, is_public)
            case typed.Do():
                return self._value(node.value, known)[1]
            case typed.Return():
                is_public, after = self._value(node.value, known) if node.value else (True, known)
                place.routine.left = _either(place.routine.left, after)
                place.routine.gives_a_secret |= not is_public
                return None
            case typed.Jump(word="break") if place.loop:
                place.loop.left = _either(place.loop.left, known)
                return None
            case typed.Jump() if place.loop:
                place.loop.continued = _either(place.loop.continued, known)
                return None
            case _ if typed.phase_calls(values_in(node)) or isinstance(node, typed.RunTriggers):
                return self._unseen(node, known, place)
            case typed.Ask():
                return self._ask(node, known, place)
            case typed.End() | typed.Fault():
                return None
            case typed.Move() if node.cards.type == CARD:
                return self._move_card(node, known)
        is_public = all(self.publicity.is_exactly_public(value, known) for value in values_in(node))
        if is_public and isinstance(node, typed.Gather | typed.Shuffle) and type(node) not in self.unplaced:
            return known | self.table
        is_foreseen = is_public and not (isinstance(node, _MOVES) and self.game.definition.card_zones)
        return known if is_foreseen else self._unseen(node, known)

    def _move_card(self, node: typed.Move, known: Known) -> Known:
        """While every move is accounted for, the next one in the history is this one, even if its card was secret."""
        if PILES not in known or self.game.definition.card_zones or not self.publicity.is_public(node.target, known):
            return known - {PILES}
        card = plain(node.cards)
        is_shown = all(map(is_open, node.target.type.zones))
        return known | {card.variable} if is_shown and isinstance(card, typed.Local) else known

    def _if(self, branches: list[tuple[typed.Value, typed.Block]], known: Reached, place: _Place) -> Reached:
        after: Reached = None
        for index, (test, body) in enumerate(branches):
            if known is None or (isinstance(test, typed.Constant) and not test.value):
                continue
            is_public, known = self._value(test, known)
            if known is not None and not is_public:
                return _either(after, self._unseen([body, branches[index + 1 :]], known, place))
            after = _either(after, self._block(body, known, place))
            known = None if isinstance(test, typed.Constant) else known
        return _either(after, known)

    def _loop(self, node: typed.While | typed.For, known: Known, place: _Place, is_the_last: bool) -> Reached:
        """If the game ends with the loop, the next move shows that it went on, whatever its test was."""
        if node in self.unfollowed or (
            isinstance(node, typed.For) and not self.publicity.is_public(node.source, known)
        ):
            return self._unseen(node, known, place)
        exits = _Exits(node)
        while True:
            before: Reached = known | {node.variable} if isinstance(node, typed.For) else known
            if isinstance(node, typed.While):
                is_public, before = self._value(node.test, known)
                if not is_public and not is_the_last:
                    self.unfollowed.add(node)
            at_the_end = self._block(node.body, before, _Place(place.routine, exits))
            again = _either(known, at_the_end, exits.continued)
            if again is None or again == known:
                break
            known = again
        if isinstance(node, typed.For):
            return _either(at_the_end, exits.continued, exits.left, None if self._has_items(node.source) else known)
        is_endless = isinstance(node.test, typed.Constant) and node.test.value
        return _either(None if is_endless else before, exits.left)

    def _has_items(self, source: typed.Value) -> bool:
        match source:
            case typed.Operation(
                operator=Operator.RANGE, operands=[typed.Constant() as first, typed.Constant() as last]
            ):
                return first.value <= last.value
            case typed.Invoke(routine=typed.Routine(in_library=True, name=name)):
                return name == "around" or (name == "others" and self.game.definition.seating.seats > 1)
        return False

    def _ask(self, node: typed.Ask, known: Known, place: _Place) -> Reached:
        names = {option.name for option in node.options}
        if node.secret or node.each or len(names) < len(node.options) or names & self.unplaced:
            return self._unseen(node, known, place)
        after: Reached = None
        for option in node.options:
            start = known - {clause.variable for clause in option.bindings} | self.told_by(node, option)
            self.known_at[option] = start & self.known_at.get(option, start)
            after = _either(after, self._block(option.body, start, place))
        return after
