"""Takes a definition through the stages that judge it: the type checker, the blame for its errors, and the lints."""

from collections.abc import Sequence

from .checking import typed
from .checking.checker import Checker
from .checking.explanations import explanations_with_chance, set_explanations_apart
from .definition import Definition
from .diagnostics import Problems
from .explaining.blame import blamed
from .lints.peeking import peeking_strategies
from .lints.warnings import warnings_for
from .syntax import tree


def check(definition: Definition, problems: Problems, entries: Sequence[tree.Routine] = ()) -> typed.CheckedGame:
    """Raises GameError if this or an earlier stage found an error. `entries` are other places to start."""
    checker = Checker(definition, problems)
    game = checker.check(entries, problems)
    problems.add(blamed(checker.problems, checker.checks, checker.never_set))
    problems.stop_on_errors()
    assert game
    for finding in (*peeking_strategies(game), *explanations_with_chance(game)):
        problems.error(*finding)
    problems.stop_on_errors()
    if not entries:
        problems.add(warnings_for(game))
    set_explanations_apart(game)
    return game
