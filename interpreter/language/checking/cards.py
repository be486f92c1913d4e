"""Checks what the nouns say about the state of cards: where their counters start, and what they show."""

from collections.abc import Iterator

from .. import limits
from ..definition import Definition
from ..diagnostics import Mistake, Problems, suggest
from ..files.formulas import ParamValue, evaluate
from ..files.holders import Counter, Zone
from ..nodes import Node
from ..syntax import tree
from . import typed
from .assignments import Assignments
from .conversions import Conversions
from .environment import Environment
from .typed import Constant, Operator
from .types import FLAG, NOTHING, NUMBER, UNKNOWN, Type


def starts_of(counter: Counter, assignments: Assignments) -> tuple[int, ...]:
    """The value with which a counter starts on each card. It may use params, and what is printed on `card`."""
    env = assignments.env
    deck, formula = env.definition.deck, env.definition.starts.get(counter)
    if formula is None:
        starts = [-1 if env.inferred.types.get(counter, NUMBER).can_be_nothing else 0] * len(deck.names)
    else:
        by_name = {name: _start(formula, copies[0], env) for name, copies in deck.copies.items()}
        held = {name: assignments.hold(counter, counter.name, value) for name, value in by_name.items()}
        starts = [_constant(held[name]) for name in deck.names]
    least = -limits.NUMBER if counter.least is None else counter.least
    most = limits.NUMBER if counter.most is None else counter.most
    return tuple(min(max(start, least), most) for start in starts)


def _constant(value: typed.Value) -> int:
    while typed.is_operation(value, Operator.CAST):
        value = value.operands[0]
    assert isinstance(value, Constant)
    return value.value


def _start(formula: tree.Expression, card: int, env: Environment) -> typed.Value:
    definition, span = env.definition, formula.span
    if isinstance(formula, tree.Name) and formula.name == "nothing":
        return Constant(span, NOTHING, -1)

    def known(node: tree.Expression) -> ParamValue | None:
        match node:
            case tree.Attribute(owner=tree.Name(name="card"), name=tree.Name(name=name)):
                if name not in definition.deck.attributes:
                    raise Mistake(node.name.span, f"Cards have no `{name}`.", suggest(name, definition.deck.attributes))
                value = definition.deck.attributes[name].values[card]
                return "" if value is None else value
            case tree.Name(name=name) if name in definition.settings.values:
                return definition.settings.values[name]
            case tree.Name(name="true" | "false" | "yes" | "no" as name):
                return name in ("true", "yes")
            case tree.Name(name=name) if env.convert.vocabulary.attribute_of(name):
                return name
        return None

    value = evaluate(formula, known)
    if value is None:
        hint = "Use numbers, params, and what is printed on the card, as in `card.health`."
        raise Mistake(span, "A card's counter needs a start that is known before play.", hint)
    return _typed(value, env.convert, formula)


def _typed(value: ParamValue, convert: Conversions, formula: tree.Expression) -> typed.Value:
    if isinstance(value, str):
        return convert.word(value, formula.span) if value else Constant(formula.span, NOTHING, -1)
    return Constant(formula.span, FLAG if isinstance(value, bool) else NUMBER, int(value))


def shown_by(
    definition: Definition, routines: dict[str, tree.Routine], problems: Problems
) -> Iterator[tuple[Zone, str | None, tree.Routine]]:
    """For each value that a zone's cards show, a term of one card."""
    for zone in definition.all_zones.values():
        named: list[tuple[str | None, Node]] = [*zone.shows.items(), *([(None, zone.turned)] if zone.turned else [])]
        for label, node in named:
            span, name = node.span, node.text
            known = [*definition.card_counters, *(own for own, each in routines.items() if len(each.parameters) == 1)]
            if name not in routines and name not in known and name not in definition.deck.attributes:
                hint = suggest(name, known, "Write the formula under `terms`, as `power(c) = ...`, and its name here.")
                problems.error(span, f"There is no term or counter of cards named `{name}`.", hint)
                continue
            card = tree.Name(span, "card")
            value: tree.Expression = tree.Attribute(span, card, tree.Name(span, name))
            if name in routines:
                value = tree.Call(span, tree.Name(span, name), [card])
            body: tree.Block = [tree.Return(span, value)]
            yield zone, label, tree.Routine(tree.Name(span, name), "term", [card], body, pure=True)


def check_shown(shown: typed.Shown, game: typed.CheckedGame) -> None:
    span, kind = shown.routine.span, shown.routine.result
    wanted: tuple[Type, ...] = (FLAG,) if shown.label is None else (NUMBER, FLAG)
    if kind not in (*wanted, UNKNOWN):
        what = "is turned by true or false" if shown.label is None else "shows numbers and flags"
        raise Mistake(span, f"A card {what}, but `{shown.routine.name}` is {kind}.")
    rules = typed.walk([routine.body for routine in game.routines])
    shuffled = {zone for node in rules if isinstance(node, typed.Shuffle) for zone in node.zone.type.zones}
    for node in typed.walk([routine.body for routine in typed.reached_from(shown.routine)]):
        reads_order = typed.is_operation(node, Operator.TOP, Operator.BOTTOM, Operator.TOP_CARDS)
        if reads_order and isinstance(node, typed.Operation) and node.operands[0].type.zones & shuffled:
            message = f"`{shown.routine.name}` looks into a shuffled pile, on line {node.span.line}."
            raise Mistake(span, message, "A card cannot show that. Keep the value in a counter, and show that.")
