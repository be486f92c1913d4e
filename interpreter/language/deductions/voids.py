"""What each choice shows that hidden piles lack: by being offered, and by what its body begins with."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from weakref import WeakKeyDictionary

from ..checking import typed
from ..checking.typed import Value, Variable
from ..checking.types import CARD, CARDS, FLAG
from ..files.holders import Zone
from .flow import asks_in, known_at_choices
from .inference import Inference, piles_read
from .inlining import TooLarge, check_size, inlined
from .publicity import Known, Publicity, is_open


@dataclass(eq=False)
class Void:
    """Both formulas are public, and are worked out as the body of an option starts."""

    pile: Value
    cards: Value


@dataclass(eq=False)
class Lacks(typed.Statement):
    """Marks the point from which a void is true."""

    void: Void


@dataclass
class Deduced:
    body: typed.Block  # the option's, with its marks
    voids: list[Void] = field(default_factory=list)


_found: WeakKeyDictionary[typed.CheckedGame, dict[typed.Option, Deduced]] = WeakKeyDictionary()


def deductions_in(game: typed.CheckedGame) -> dict[typed.Option, Deduced]:
    """Worked out once, for all of a game's drivers."""
    if game not in _found:
        _found[game] = _worked_out(game)
    return _found[game]


def _worked_out(game: typed.CheckedGame) -> dict[typed.Option, Deduced]:
    publicity, found = Publicity(game), {}
    known_at = known_at_choices(game, publicity)
    for ask in asks_in(game):
        for index, option in enumerate(ask.options):
            if option in known_at:
                with suppress(TooLarge, RecursionError):
                    found[option] = _Choice(game, publicity, known_at[option], option).deduce(ask.options[:index])
    return {option: deduced for option, deduced in found.items() if deduced.voids}


def deduced_zones(game: typed.CheckedGame) -> set[Zone]:
    """Those for whose piles `Driver.lacks` may be called."""
    voids = (void for deduced in deductions_in(game).values() for void in deduced.voids)
    return {zone for void in voids for zone in void.pile.type.zones}


def _offers_of(option: typed.Option) -> typed.Option:
    bindings = [replace(clause, source=inlined(clause.source)) for clause in option.bindings]
    return replace(option, bindings=bindings, guard=option.guard and inlined(option.guard), body=[])


def _leaves(block: typed.Block) -> bool:
    return bool(block) and isinstance(block[-1], typed.Return | typed.Jump | typed.End)


class _Choice:
    def __init__(self, game: typed.CheckedGame, publicity: Publicity, known: Known, option: typed.Option) -> None:
        self.cards, self.publicity, self.option = len(game.definition.deck.names), publicity, option
        # The formulas are worked out apart from the phase, where its lists are out of reach.
        self.known = frozenset(each for each in known if not (isinstance(each, Variable) and each.type.kind == "list"))
        self.deduced = Deduced(option.body)

    def deduce(self, earlier: list[typed.Option]) -> Deduced:
        for inference in self._inferences([inlined(cards) for cards in _moved_first(self.option.body)]):
            mark = Lacks(self.option.span, Void(inference.pile, inference.none))
            mark.void.cards, body = _after_taking(inference, self.deduced.body, mark)
            self._keep(inference, mark.void, body)
        own = _offers_of(self.option)
        passed_over = [_offers_of(option) for option in earlier if self.option.is_last_resort]
        for inference in self._inferences([own, passed_over]):
            lacked = inference.both(_if_chosen(inference, own), *(_if_not_offered(inference, o) for o in passed_over))
            void = Void(inference.pile, lacked)
            self._keep(inference, void, [Lacks(self.option.span, void), *self.deduced.body])
        return self.deduced

    def _inferences(self, rules: object) -> Iterator[Inference]:
        for pile in piles_read(rules):
            zones = pile.type.zones
            is_hidden = not any(is_open(zone) or zone.per == "card" for zone in zones)
            if is_hidden and self.publicity.is_public(pile, self.known) and not typed.counts_rows(pile):
                yield Inference(pile, self.cards, self.publicity, self.known)

    def _keep(self, inference: Inference, void: Void, body: typed.Block) -> None:
        check_size(void.cards)
        if inference.is_telling(void.cards):
            self.deduced = Deduced(body, [*self.deduced.voids, void])


def _if_chosen(inference: Inference, option: typed.Option) -> Value:
    cards = [clause for clause in option.bindings if clause.variable.type == CARD]
    facts = [inference.if_among(typed.Local(option.span, CARD, clause.variable), clause.source) for clause in cards]
    return inference.both(*facts, inference.if_test(option.guard, True) if option.guard else inference.none)


def _if_not_offered(inference: Inference, option: typed.Option) -> Value:
    guard = option.guard or typed.Constant(option.span, FLAG, 1)
    match option.bindings:
        case []:
            return inference.if_test(guard, False)
        case [clause] if any(isinstance(n, typed.Local) and n.variable is clause.variable for n in typed.walk(guard)):
            return inference.if_none_pass(clause, guard)
        case [clause] if clause.source.type == CARDS:
            return inference.branching(guard, inference.if_empty(clause.source), inference.none)
    return inference.none


def _moved_first(block: typed.Block) -> Iterator[Value]:
    """The sets of cards that `_after_taking` may come to."""
    for node in block:
        if isinstance(node, typed.If):
            yield from (cards for _, body in node.branches for cards in _moved_first(body))
        elif not isinstance(node, typed.Say):
            yield from [node.cards] if isinstance(node, typed.Move) and node.cards.type == CARDS else []
            return


def _after_taking(inference: Inference, block: typed.Block, mark: Lacks) -> tuple[Value, typed.Block]:
    """What the pile lacks on every way through the first tests and the first move, and the block with that marked."""
    first, rest = block[0] if block else None, block[1:]
    if isinstance(first, typed.Say) and not typed.phase_calls(first):
        lacked, rest = _after_taking(inference, rest, mark)
        return lacked, [first, *rest]
    if isinstance(first, typed.Move) and not typed.phase_calls(first):
        lacked = inference.if_moved(inlined(first.cards), inlined(first.target))
        return lacked, [mark, *block] if lacked is inference.none else [first, mark, *rest]
    if not isinstance(first, typed.If) or typed.phase_calls([test for test, _ in first.branches]):
        return inference.none, [mark, *block]
    branches = first.branches
    if all(_leaves(body) for _, body in branches):
        lacked, rest = _after_taking(inference, rest, mark)
    else:
        lacked, branches = inference.none, [*branches, (typed.Constant(first.span, FLAG, 1), [])]
    marked: list[tuple[Value, typed.Block]] = []
    for test, body in reversed(branches):
        taken, body = _after_taking(inference, body, mark)
        lacked = inference.branching(inlined(test), taken, lacked)
        marked.insert(0, (test, body))
    return lacked, [replace(first, branches=marked), *rest]
