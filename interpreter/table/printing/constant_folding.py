"""Works out those parts of a rule that the params alone settle."""

from collections.abc import Container
from dataclasses import replace

from ...language.files.formulas import ParamValue, evaluate
from ...language.files.params import Settings
from ...language.syntax import tree


class ConstantFolder:
    def __init__(self, settings: Settings, variables: Container[str]) -> None:
        self.settings = settings
        self.variables = variables

    def constant(self, node: tree.Expression) -> ParamValue | None:
        return evaluate(node, self._known)

    def _known(self, node: tree.Expression) -> ParamValue | None:
        match node:
            case tree.Name(name="true" | "false"):
                return node.name == "true"
            case tree.Name() if node.name not in self.variables and node.name != "players":  # in rules, the group
                return self.settings.values.get(node.name)
            case tree.Comparison(operands=[tree.Name() as first, tree.Name() as second]):
                operands = [self._compared(first, second), self._compared(second, first)]
                return self.constant(replace(node, operands=operands)) if operands != node.operands else None
        return None

    def _compared(self, node: tree.Name, other: tree.Name) -> tree.Expression:
        """A bare word is a constant where a param is set against it."""
        param = self.settings.params.get(other.name)
        is_a_choice = param and node.name in param.choices and node.name not in self.variables
        return tree.Text(node.span, node.name) if is_a_choice else node

    def decide(self, test: tree.Expression | None) -> bool | None:
        """Whether a test holds, if the params alone tell."""
        value = True if test is None else self.constant(test)
        return None if value is None else bool(value)
