"""Builds a trigger from the parts of its heading. What it tests and what it does each become a routine."""

from ..diagnostics import Mistake, Span
from . import tree


def on_condition(span: Span, test: tree.Expression, body: tree.Block) -> tree.Trigger:
    holds = tree.Unary(test.span, "not", tree.Unary(test.span, "not", test))
    return tree.Trigger("condition", _routine(span, [], None, body), _term(holds))


def on_condition_of_each(span: Span, members: tree.Expression, test: tree.Expression, body: tree.Block) -> tree.Trigger:
    match members:
        case tree.Comparison(operators=["in"], operands=[tree.Name() as name, group]):
            those = tree.Comprehension(group.span, name, [tree.Clause(name, group, test)], None)
            return tree.Trigger("condition", _routine(span, [name], None, body), _term(those))
    hint = "It reads like `when c in board has c.damage >= c.health:`."
    raise Mistake(members.span, "A name and a group are needed before `has`.", hint)


def on_move(
    span: Span,
    card: tree.Expression,
    source: tree.Expression | None,
    target: tree.Expression | None,
    test: tree.Expression | None,
    body: tree.Block,
) -> tree.Trigger:
    if not isinstance(card, tree.Name):
        hint = "It reads like `when c enters board if c.kind == creature:`."
        raise Mistake(card.span, "A name for the card that moves is needed here.", hint)
    names = {card.name: card}
    for zone in filter(None, (source, target)):
        match zone:
            case tree.Attribute(owner=tree.Name() as owner) if owner.name != card.name:
                names.setdefault(owner.name, owner)
            case tree.Name():
                pass
            case _:
                hint = "Write `board` for any of its piles, or `p.board` to call its owner `p`. Test more with `if`."
                raise Mistake(zone.span, "A trigger watches a whole zone.", hint)
    return tree.Trigger("move", _routine(span, list(names.values()), test, body), None, source, target)


def at_moment(
    span: Span, moment: tree.Name, parameters: list[tree.Name], test: tree.Expression | None, body: tree.Block
) -> tree.Trigger:
    routine = _routine(span, parameters, test, body)
    routine.name = moment
    return tree.Trigger("moment", routine)


def _routine(span: Span, parameters: list[tree.Name], test: tree.Expression | None, body: tree.Block) -> tree.Routine:
    body = [tree.If(span, [(test, body)])] if test else body
    return tree.Routine(tree.Name(span.part(0, len("when")), "when"), "trigger", parameters, body, pure=False)


def _term(value: tree.Expression) -> tree.Routine:
    return tree.Routine(tree.Name(value.span, "when"), "trigger", [], [tree.Return(value.span, value)], pure=True)
