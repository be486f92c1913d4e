"""What all parts of the checker share: the game's names, the library, and what has been inferred so far."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from ..definition import Definition
from ..diagnostics import Problems, Source, Span
from ..files.holders import Counter
from ..nodes import Node
from ..syntax import tree
from ..syntax.parser import parse_terms
from . import typed
from .conversions import Conversions
from .scope import Inferred, Scope, Setting
from .types import Type
from .vocabulary import Vocabulary

# Checks a routine for the types that a call gives it. An expression needs this, and the checker supplies it.
Instantiate = Callable[[tree.Routine, list[Type], Span, Scope, Setting], typed.Routine]


class Environment:
    def __init__(self, definition: Definition, instantiate: Instantiate, problems: Problems) -> None:
        self.definition = definition
        self.instantiate = instantiate
        self.convert = Conversions(definition, Vocabulary(definition))
        self.library = _library()
        self.routines: dict[str, tree.Routine] = {}
        for routine in definition.document.routines:
            self.routines.setdefault(routine.name.name, routine)
        self.declared = _declared(definition, problems)
        self.unparsed_names = {routine.name.name for routine in definition.document.routines if routine.body is None}
        self.inferred = Inferred()
        self.deciding_counters: list[tuple[Counter, bool]] = []  # of each `end with highest`; true for `lowest`
        triggers = definition.document.triggers
        self.moments: dict[str, list[tree.Routine]] = {}
        for trigger in (each for each in triggers if each.kind == "moment"):
            self.moments.setdefault(trigger.routine.name.name, []).append(trigger.routine)
        self.links = {*definition.effects.values(), *(each for some in self.moments.values() for each in some)}
        zones = definition.all_zones.values()
        self.has_pauses = any(each.kind != "moment" for each in triggers) or any(zone.tokens_vanish for zone in zones)
        self.trigger_calls: list[typed.Invoke] = []
        self.previews: dict[tree.Routine, tree.Routine] = {}
        self.card_starts: dict[Counter, tuple[int, ...]] = {}
        self.variable_names: set[str] = set()  # these two serve only hints
        self.unknown_names: set[str] = set()


@cache
def _library() -> dict[str, tree.Routine]:
    source = Source("library.rules", (Path(__file__).parents[1] / "library.rules").read_text(encoding="utf-8"))
    problems = Problems()
    terms = parse_terms(Node("text", Span(source), source.text, "|"), problems)
    problems.stop_on_errors()
    return {term.name.name: term for term in terms}


def _declared(definition: Definition, problems: Problems) -> dict[str, str]:
    """What each of the game's names is: "a zone"."""
    first: dict[str, tuple[Span, str]] = {}
    for kind, name, span in definition.declarations():
        if name in first:
            message = f"`{name}` is already the name of a {first[name][1]}, on line {first[name][0].line}."
            problems.error(span, message, "Rename one of them.")
        first.setdefault(name, (span, kind))
    return {name: f"a {kind}" for name, (_, kind) in first.items()} | {"players": "the list of players"}
