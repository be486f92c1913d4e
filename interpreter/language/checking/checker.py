"""Checks a whole game. A routine is checked once for each mix of argument types that it is given."""

from collections.abc import Hashable, Sequence
from functools import cache
from pathlib import Path

from .. import limits
from ..definition import Definition
from ..diagnostics import KNOCK_ON, Diagnostic, Mistake, Problems, Source, Span, closest, listing, suggest
from ..files.holders import Counter
from ..nodes import Node
from ..syntax import tree
from ..syntax.parser import parse_terms
from . import typed
from .conversions import Conversions
from .expressions import Expressions
from .nesting import check_nesting
from .order import ordered_zones
from .scope import Inferred, Run, Scope, Undetermined
from .statements import Statements
from .types import NOTHING, NUMBER, UNKNOWN, Type
from .vocabulary import Vocabulary

_MOST_PASSES = 40


def check_types(
    definition: Definition, problems: Problems, entries: Sequence[tree.Routine]
) -> tuple[typed.CheckedGame | None, "Checker"]:
    checker = Checker(definition, problems)
    starts = [*definition.document.routines, *definition.effects.values(), *entries]
    check_nesting(starts, checker.library | definition.effects | checker.routines)
    for _ in range(_MOST_PASSES):
        game = checker.one_pass(entries)
        if not checker.inferred.changed and not checker.settle():
            break
    else:
        problems.error(
            definition.settings.span, f"Values depend on each other in a chain longer than the limit of {_MOST_PASSES}."
        )
    if game and not checker.has_errors:
        game.stacks, game.ordered = ordered_zones(game.routines)
    return game, checker


@cache
def _library() -> dict[str, tree.Routine]:
    source = Source("library.rules", (Path(__file__).parents[1] / "library.rules").read_text(encoding="utf-8"))
    problems = Problems()
    terms = parse_terms(Node("text", Span(source), source.text, "|"), problems)
    problems.stop_on_errors()
    return {term.name.name: term for term in terms}


def _settings(definition: Definition) -> dict[str, list[tree.Assign]]:
    """The lines that set each name."""
    found: dict[str, list[tree.Assign]] = {}
    for node in tree.walk([routine.body for routine in (*definition.document.routines, *definition.effects.values())]):
        if isinstance(node, tree.Assign):
            target = node.target
            while isinstance(target, tree.Index):
                target = target.group
            target = target.name if isinstance(target, tree.Attribute) else target
            found.setdefault(target.name if isinstance(target, tree.Name) else "", []).append(node)
    return found


def _misused(routine: tree.Routine, given: list[Type], site: Span, inside: Diagnostic) -> Mistake:
    """The library's own lines mean nothing to the author, so only what it was given is told."""
    name = "next" if routine.name.name == "_next_among" else routine.name.name
    if inside.cause.startswith("card."):
        part = inside.cause.removeprefix("card.")
        hint = "Compare what they do have, as in `[c for c in p.hand if c.name == ...]`."
        return Mistake(site, f"`{name}` needs cards with a `{part}`, and these have none.", hint, inside.cause)
    parameters = [parameter.name for parameter in routine.parameters]
    hint = f"It reads like `{name}({', '.join(parameters)})`."
    if any(wanted == "list" and kind.kind in ("zone", "cards") for wanted, kind in zip(parameters, given, strict=True)):
        hint += " `in_order(ZONE)` and `sorted(CARDS)` give lists, and `bottom(ZONE)` gives a pile's last card."
    message = f"`{name}` cannot work with {' and '.join(map(str, given))}."
    return Mistake(site, message, hint, KNOCK_ON if NOTHING in given else "")


class Checker:
    def __init__(self, definition: Definition, problems: Problems) -> None:
        self.definition = definition
        self.convert = Conversions(definition, Vocabulary(definition))
        self.library = _library()
        self.routines: dict[str, tree.Routine] = {}
        self.declared = self._declare(problems)
        self.lost_names = {routine.name.name for routine in definition.document.routines if routine.body is None}
        self.inferred = Inferred()
        self.variable_names: set[str] = set()
        self.settings = _settings(definition)
        self.never_set: list[Counter] = []
        self.unknown_names: set[str] = set()
        self._start_pass()

    @property
    def has_errors(self) -> bool:
        return bool(self.problems.errors) or any(run.problems.errors for run in self.runs)

    def _start_pass(self) -> None:
        self.problems = Problems()
        self.instances: dict[Hashable, typed.Routine] = {}
        self.runs: list[Run] = []
        self.calling: list[tree.Routine] = []
        self.reached: set[tree.Routine] = set()
        self.deciders: list[tuple[Counter, bool]] = []
        self.inferred.changed = False

    def _declare(self, problems: Problems) -> dict[str, str]:
        definition = self.definition
        named = [
            *((param.name, param.span, "a param") for param in definition.settings.params.values()),
            *((zone.name, zone.span, "a zone") for zone in definition.zones.values()),
            *((counter.name, counter.span, "a counter") for counter in definition.counters.values()),
            *((routine.name.name, routine.name.span, f"a {routine.kind}") for routine in definition.document.routines),
        ]
        first: dict[str, tuple[Span, str]] = {}
        for name, span, kind in named:
            if name in first:
                problems.error(
                    span,
                    f"`{name}` is already the name of {first[name][1]}, on line {first[name][0].line}.",
                    "Rename one of them.",
                )
            first.setdefault(name, (span, kind))
        for routine in definition.document.routines:
            self.routines.setdefault(routine.name.name, routine)
        return {name: kind for name, (_, kind) in first.items()} | {"players": "the list of players"}

    def settle(self) -> bool:
        """Once no type widens, gives a type to counters that still have none. True if that needs another pass."""
        untyped = [counter for counter in self.definition.counters.values() if counter not in self.inferred.types]
        if self.has_errors or self.lost_names or not untyped:
            return False
        # A counter may be set only where its own value leads, so look at what is written there.
        written = [(counter, node) for counter in untyped for node in self.settings.get(counter.name, [])]
        for counter, node in written:
            with Problems().catching():
                guess = (
                    NUMBER
                    if node.operator
                    else Expressions(self, Scope(None, Problems(), "a guess")).value(node.value).type
                )
                if guess.is_single and guess != NOTHING:
                    self.inferred.widen(counter, guess.or_nothing(), node.span)
        never_set = [counter for counter in untyped if counter.name not in self.settings]
        self.never_set += never_set
        for counter in never_set or ([] if self.inferred.changed else untyped[:1]):
            self.inferred.widen(counter, NUMBER, counter.span)
        return True

    def one_pass(self, entries: Sequence[tree.Routine]) -> typed.CheckedGame | None:
        self._start_pass()
        definition, game = self.definition, None
        setup = self._start(self._setup())
        with self.problems.catching():
            game = self._start(self._game())
        started = [self._start(entry) for entry in entries]
        instances = dict(self.instances)
        for routine in [*self.routines.values(), *definition.effects.values()]:
            if routine not in self.reached and routine.body is not None:
                with self.problems.catching():
                    self._check(routine, [UNKNOWN] * len(routine.parameters), None, (routine, "unused"))
        with self.problems.catching():
            score, lowest_wins = self._score()
            types = {counter: self.inferred.types.get(counter, NUMBER) for counter in definition.counters.values()}
            if game:
                return typed.CheckedGame(
                    definition,
                    self.convert.vocabulary,
                    types,
                    setup,
                    game,
                    score,
                    lowest_wins,
                    list(instances.values()),
                    started,
                )
        return None

    def _start(self, routine: tree.Routine) -> typed.Routine:
        key = routine.name.span, routine.name.name
        self.instances[key] = self._check(routine, [], None, key)
        return self.instances[key]

    def _game(self) -> tree.Routine:
        game, phases = self.routines.get("game"), self.definition.document.root.keys["phases"].span
        if game is None or game.kind != "phase":
            names = [name for name, routine in self.routines.items() if routine.kind == "phase"]
            near = closest("game", names) or next(iter(names), None)
            hint = f"Play starts in `game`. If it should start in `{near}`, rename that." if near else ""
            if any(name.startswith("game") for name in self.lost_names):
                raise Undetermined
            raise Mistake(phases, "There is no phase named `game`.", hint or "Play starts there, so add one.")
        if game.parameters:
            raise Mistake(
                game.parameters[0].span, "`game` takes no values.", "Use `params` for what a table may change."
            )
        if game.body is None:
            raise Undetermined
        return game

    def _setup(self) -> tree.Routine:
        """Gives each counter its starting value."""
        body: tree.Block = []
        for counter in self.definition.counters.values():
            if counter.least is not None or counter.most is not None:
                self.inferred.widen(counter, NUMBER, counter.span)
            if start := self.definition.starts.get(counter):
                body.append(tree.Assign(start.span, tree.Name(counter.span, counter.name), "", start))
        return tree.Routine(tree.Name(self.definition.settings.span, "setup"), "phase", [], body, pure=False)

    def _score(self) -> tuple[Counter | None, bool]:
        node, counters = self.definition.document.root.get("score"), self.definition.counters
        if node is None:
            return self.deciders[0] if self.deciders else (None, False)
        counter = counters.get(node.text)
        if counter is None:
            raise Mistake(node.span, f"There is no counter `{node.text}`.", suggest(node.text, counters))
        if counter.slots or self.inferred.types.get(counter, NUMBER) != NUMBER:
            raise Mistake(
                node.span,
                f"`{node.text}` cannot be the score.",
                "The score is a counter that holds a number, without slots.",
            )
        return counter, (counter, True) in self.deciders

    def instance(self, routine: tree.Routine, given: list[Type], site: Span, caller: Scope) -> typed.Routine:
        # Faults in the library are shown where the game uses it, so each such place gets its own copy.
        library_site = (caller.library_site or site) if self.library.get(routine.name.name) is routine else None
        key = routine, tuple(given), library_site
        if routine in self.calling:
            circle = [other.name.name for other in self.calling[self.calling.index(routine) + 1 :]]
            message = f"`{routine.name.name}` runs itself{', through ' + listing(circle) if circle else ''}."
            raise Mistake(site, message, "Use a loop, such as `while` or `repeat`, to do something again.")
        if key not in self.instances:
            if len(self.calling) >= limits.CALL_DEPTH:
                raise Mistake(site, f"Phases and terms run each other deeper than the limit of {limits.CALL_DEPTH}.")
            if len(self.instances) >= limits.ROUTINES:
                raise Mistake(site, f"The game passes the limit of {limits.ROUTINES:,} uses of phases and terms.")
            self.instances[key] = self._check(routine, given, library_site, key, (site, caller.problems))
        return self.instances[key]

    def _check(
        self,
        routine: tree.Routine,
        given: list[Type],
        library_site: Span | None,
        key: Hashable,
        caller: tuple[Span, Problems] | None = None,
    ) -> typed.Routine:
        only_reads = f"a {routine.kind}{' of values' * (routine.kind == 'table')}" if routine.pure else ""
        scope = Scope(key, Problems(), only_reads, library_site)
        for parameter, kind in zip(routine.parameters, given, strict=True):
            if parameter.name in scope.variables:
                self.problems.error(parameter.span, f"Two values are named `{parameter.name}`.", "Rename one of them.")
            kind = self.inferred.types.setdefault((key, parameter.name), kind) if kind != UNKNOWN else kind
            self.inferred.origins.setdefault((key, parameter.name), parameter.span)
            scope.variables[parameter.name] = typed.Variable(parameter.name, kind)
        scope.given, parameters = set(scope.variables), [scope.variables[name.name] for name in routine.parameters]
        statements = Statements(self, scope)
        self.reached.add(routine)
        self.calling.append(routine)
        try:
            body, result = statements.body(routine.body or [], routine.name)
        finally:
            self.calling.pop()
        if library_site and scope.problems.errors:
            raise _misused(routine, given, library_site, scope.problems.in_order()[0])
        if not library_site:
            self.variable_names.update(scope.variables)
            origins = {name: self.inferred.origins.get((key, name)) for name in scope.variables}
            set_here = {
                scope.variables[name]: origin
                for name, origin in origins.items()
                if origin and scope.variables[name] not in parameters
            }
            self.runs.append(Run(routine, given, set_here, scope.problems, caller))
        span = library_site or routine.name.span
        return typed.Routine(
            routine.name.name, span, parameters, result, body, routine.pure, bool(library_site), statements.comes_back
        )
