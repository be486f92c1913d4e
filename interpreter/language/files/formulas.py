"""Works out a formula among the nouns, where only params are known: `teams: 3 if players == 3 else 2`."""

from collections.abc import Mapping
from typing import Any

from .. import limits
from ..diagnostics import Mistake, Problems, Span, suggest
from ..nodes import Node
from ..signs import SIGNS
from ..syntax import tree
from ..syntax.parser import parse_expression

ParamValue = int | bool | str


def work_out(text: str, start: Span, params: Mapping[str, ParamValue]) -> ParamValue:
    value: ParamValue = _value(parse_expression(text, start, Problems()), params)
    return value


def parse_start(node: Node, seats: int, problems: Problems) -> tree.Expression:
    """A counter's first value is a rule, in which `players` is the list of them. Where only a number would do, it is
    the number of seats, as it is among the other nouns."""
    whole = tree.ListOf(node.span, [parse_expression(node.text, node.span_of(0, 1), problems)])
    parts, numbers = list(tree.walk(whole)), set[tree.Expression]()
    if any(each.name.name == "players" for part in parts for each in getattr(part, "clauses", ())):
        return whole.items[0]

    def counted(part: object) -> object:
        if isinstance(part, list):
            return list(map(counted, part))
        if isinstance(part, tree.Name) and part.name == "players" and part in numbers:
            return tree.Number(part.span, seats)
        return part

    for part in parts:
        numbers.update(_numbers_in(part, part in numbers))
        vars(part).update({name: counted(child) for name, child in vars(part).items()})
    return whole.items[0]


def _numbers_in(node: object, is_a_number: bool) -> list[tree.Expression]:
    """The operands that cannot be lists."""
    match node:
        case tree.Binary(operator="+" | "-") if not (is_a_number or tree.Number in (type(node.left), type(node.right))):
            return []
        case tree.Binary() if node.operator not in ("and", "or"):
            return [node.left, node.right]
        case tree.Comparison():
            return node.operands[: -1 if "in" in node.operators[-1] else None]
        case tree.Conditional() if is_a_number:
            return [node.then, node.otherwise]
        case tree.ListOf(items=items) | tree.Call(callee=tree.Name(name="max" | "min"), arguments=[_, _, *_] as items):
            return items
        case tree.Unary(operator="-", operand=operand) | tree.Index(index=operand):
            return [operand]
    return []


def _value(node: tree.Expression, params: Mapping[str, ParamValue]) -> Any:
    match node:
        case tree.Number() | tree.Text():
            return node.value
        case tree.Name() if node.name in params:
            return params[node.name]
        case tree.Name():
            hint = suggest(node.name, params, 'Write a whole number, or the name of a param. A word needs "quotes".')
            raise Mistake(node.span, f"There is no param `{node.name}`.", hint, node.name)
        case tree.Call(callee=tree.Name(name="count"), arguments=[tree.Name(name="players")]):
            return params["players"]
        case tree.Conditional():
            return _value(node.then if _value(node.test, params) else node.otherwise, params)
        case tree.Unary(operator="not"):
            return not _value(node.operand, params)
        case tree.Unary():
            return _combined("-", 0, _value(node.operand, params), node.span)
        case tree.Binary(operator="and" | "or"):
            left = _value(node.left, params)
            return left if bool(left) == (node.operator == "or") else _value(node.right, params)
        case tree.Binary():
            return _combined(node.operator, _value(node.left, params), _value(node.right, params), node.span)
        case tree.Comparison():
            values = [_value(operand, params) for operand in node.operands]
            return all(_combined(*each, node.span) for each in zip(node.operators, values, values[1:], strict=False))
    raise Mistake(node.span, "Before play starts, a formula can use only numbers and params.")


def _combined(name: str, left: ParamValue, right: ParamValue, span: Span) -> ParamValue:
    if name in ("==", "!="):
        return (left == right) == (name == "==")
    if name not in SIGNS or isinstance(left, str) or isinstance(right, str):
        raise Mistake(span, f"`{name}` cannot be used on these values here.")
    if name in ("//", "%") and not right:
        raise Mistake(span, "This divides by zero.")
    if abs(result := SIGNS[name](left, right)) > limits.NUMBER:
        raise Mistake(span, f"Numbers are limited to {limits.NUMBER:,}.")
    return result
