"""Works out those parts of a rule that the params alone settle."""

from collections.abc import Container
from contextlib import suppress

from ...language.files.formulas import ParamValue
from ...language.files.params import Settings
from ...language.signs import SIGNS
from ...language.syntax import tree


class Settler:
    def __init__(self, settings: Settings, variables: Container[str]) -> None:
        self.settings = settings
        self.variables = variables

    def constant(self, node: tree.Expression) -> ParamValue | None:
        match node:
            case tree.Number() | tree.Text():
                return node.value
            case tree.Name(name="true" | "false"):
                return node.name == "true"
            case tree.Name() if node.name not in self.variables and node.name != "players":  # in rules, the group
                return self.settings.values.get(node.name)
            case tree.Unary() if (value := self.constant(node.operand)) is not None:
                return not value if node.operator == "not" else -int(value)
            case tree.Binary(operator="and" | "or"):
                left, right, decisive = self.constant(node.left), self.constant(node.right), node.operator == "or"
                if left is not None:
                    return left if bool(left) == decisive else right
                return decisive if right is decisive else None
            case tree.Binary():
                return _worked_out(node.operator, self.constant(node.left), self.constant(node.right))
            case tree.Comparison(operators=[sign], operands=[first, second]):
                return _worked_out(sign, self._compared(first, second), self._compared(second, first))
        return None

    def _compared(self, node: tree.Expression, other: tree.Expression) -> ParamValue | None:
        """A bare word is a constant where a param is set against it."""
        if isinstance(node, tree.Name) and isinstance(other, tree.Name) and node.name not in self.variables:
            param = self.settings.params.get(other.name)
            if param and node.name in param.choices:
                return node.name
        return self.constant(node)

    def settled(self, test: tree.Expression | None) -> bool | None:
        """Whether a test holds, if the params alone tell."""
        value = True if test is None else self.constant(test)
        return None if value is None else bool(value)


def _worked_out(sign: str, left: ParamValue | None, right: ParamValue | None) -> ParamValue | None:
    are_words = isinstance(left, str) or isinstance(right, str)
    if left is not None and right is not None and sign in (("==", "!=") if are_words else SIGNS):
        with suppress(ZeroDivisionError):
            return SIGNS[sign](left, right)
    return None
