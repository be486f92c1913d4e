"""Makes the term behind `can`: whether the `ask` with which a phase or an effect begins would offer a move."""

from functools import reduce

from ..diagnostics import Span
from ..syntax import tree

DEEPEST = 2  # uses of `can` inside one another


def preview_of(routine: tree.Routine, is_an_effect: bool) -> tree.Routine:
    span, body = routine.name.span, routine.body
    if body and is_an_effect:
        [by_card] = body
        assert isinstance(by_card, tree.If)
        branches = [(test, _answer(rules)) for test, rules in by_card.branches]
        body = [tree.If(span, [(test, answer) for test, answer in branches if answer])]
    elif body:
        body = _answer(body)
    body = None if body is None else [*body, tree.Return(span, _truth(tree.Number(span, 1)))]
    return tree.Routine(routine.name, "term", routine.parameters, body, pure=True)


def _answer(rules: tree.Block) -> tree.Block:
    """No lines, if the rules begin with anything else."""
    match rules:
        case [tree.Ask(each=None, span=span, options=options), *_]:
            tests = [_is_offered(option, span) for option in options]
            return [tree.Return(span, reduce(lambda a, b: tree.Binary(span, "or", a, b), tests))]
        case [tree.Do(call=call), *_] if not any(getattr(part, "name", "") == "random" for part in tree.walk(call)):
            return [tree.Return(call.span, tree.WouldOffer(call.span, call))]
    return []


def _is_offered(option: tree.Option, span: Span) -> tree.Expression:
    if not option.bindings:
        return _truth(option.guard or tree.Number(span, 1))
    *first, last = option.bindings
    clauses = [*first, tree.Clause(last.name, last.source, option.guard)]
    return _truth(tree.Comprehension(span, tree.Number(span, 1), clauses, None))


def _truth(value: tree.Expression) -> tree.Expression:
    return tree.Unary(value.span, "not", tree.Unary(value.span, "not", value))
