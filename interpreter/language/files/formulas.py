"""Works out a formula before play, where only params are known: `teams: 3 if players == 3 else 2`."""

import operator
from collections.abc import Callable, Mapping
from typing import Any

from .. import limits
from ..diagnostics import Mistake, Problems, Span, suggest
from ..nodes import Node
from ..syntax import tree
from ..syntax.parser import parse_expression

ParamValue = int | bool | str
_NOT_A_PARAM = 'Write a whole number, or the name of a param. A word needs "quotes".'
Sign = Callable[[Any, Any], int]
COMPARISONS: dict[str, Sign] = {"==": operator.eq, "!=": operator.ne}
COMPARISONS |= {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_SIGNS = COMPARISONS | {"+": operator.add, "-": operator.sub, "*": operator.mul}
_SIGNS |= {"//": operator.floordiv, "%": operator.mod}


def evaluate(
    formula: tree.Expression, known: Callable[[tree.Expression], ParamValue | None], strict: bool = False
) -> ParamValue | None:
    """`known` is asked first about each part. What cannot be worked out gives None, or with `strict` is an error."""

    def refuse(span: Span, message: str) -> ParamValue | None:
        if strict:
            raise Mistake(span, message)
        return None

    def combined(sign: str, left: Any, right: Any, span: Span) -> ParamValue | None:
        if None in (left, right):
            return None
        if sign not in (("==", "!=") if str in (type(left), type(right)) else _SIGNS):
            return refuse(span, f"`{sign}` cannot be used on these values here.")
        if sign in ("//", "%") and not right:
            return refuse(span, "This divides by zero.")
        result = _SIGNS[sign](left, right)
        return result if abs(result) <= limits.NUMBER else refuse(span, f"Numbers are limited to {limits.NUMBER:,}.")

    def value(node: tree.Expression) -> ParamValue | None:
        if (given := known(node)) is not None:
            return given
        match node:
            case tree.Number() | tree.Text():
                return node.value
            case tree.Conditional() if (test := value(node.test)) is not None:
                return value(node.then if test else node.otherwise)
            case tree.Unary() if (operand := value(node.operand)) is not None:
                return not operand if node.operator == "not" else combined("-", 0, operand, node.span)
            case tree.Binary(operator="and" | "or"):
                left, decisive = value(node.left), node.operator == "or"
                if left is None:
                    return decisive if value(node.right) is decisive else None
                return left if bool(left) == decisive else value(node.right)
            case tree.Binary():
                return combined(node.operator, value(node.left), value(node.right), node.span)
            case tree.Comparison():
                values = list(map(value, node.operands))
                links = (combined(*link, node.span) for link in zip(node.operators, values, values[1:], strict=False))
                return next((holds for holds in links if not holds), True)
        return refuse(node.span, "Before play starts, a formula can use only numbers and params.")

    return value(formula)


def work_out(text: str, start: Span, params: Mapping[str, ParamValue]) -> ParamValue:
    def param(node: tree.Expression) -> ParamValue | None:
        match node:
            case tree.Name() if node.name not in params:
                hint = suggest(node.name, params, _NOT_A_PARAM)
                raise Mistake(node.span, f"There is no param `{node.name}`.", hint, node.name)
            case tree.Call(callee=tree.Name(name="count"), arguments=[tree.Name(name="players")]):
                return params["players"]
        return params[node.name] if isinstance(node, tree.Name) else None

    value = evaluate(parse_expression(text, start, Problems()), param, strict=True)
    assert value is not None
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
