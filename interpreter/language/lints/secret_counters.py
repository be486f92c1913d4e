"""Finds the asks that give a hidden counter away."""

from collections.abc import Iterator

from ..checking import typed
from ..diagnostics import Finding


def counters_given_away(game: typed.CheckedGame) -> Iterator[Finding]:
    if all(counter.seen_by == "everyone" for counter in game.counter_types):
        return
    for node in typed.walk([routine.body for routine in game.routines]):
        match node:
            case typed.Ask(secret=False):
                yield from _by_the_move(node)
            case typed.Ask():
                yield from _by_who_is_asked(node.who)
            case typed.If(branches=[(test, [typed.Ask(secret=True), *_])]):
                yield from _by_who_is_asked(test)


def _by_the_move(ask: typed.Ask) -> Iterator[Finding]:
    for option in ask.options:
        heard = [binding.variable for binding in option.bindings if binding.variable.type.kind != "card"]
        for node in option.body:
            match node:
                case typed.Assign(target=typed.Cells(counter=counter), value=typed.Local(variable=variable)):
                    if counter.seen_by != "everyone" and variable in heard:
                        message = f"`{counter.name}` is hidden, but everyone hears the move that sets it."
                        yield node.span, message, "Add `secretly` before the colon of the `ask`."


def _by_who_is_asked(test: typed.Value) -> Iterator[Finding]:
    for node in typed.walk(test):
        if isinstance(node, typed.Cells) and node.counter.seen_by != "everyone":
            message = f"Everyone sees who is asked, even `secretly`. That gives `{node.counter.name}` away."
            yield node.span, message, "Ask every player. Put the test on the option, and add `otherwise wait`."
