"""Checks a whole game. A routine is checked once for each mix of argument types that it is given."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import partial

from .. import limits
from ..definition import Definition
from ..diagnostics import KNOCK_ON, Code, Diagnostic, Misfit, Mistake, Problems, Span, closest, listing, suggest
from ..files.built_in import DECK_NAME, ROUND_NUMBER, TURN_NUMBER, TURN_PLAYER
from ..files.holders import Counter
from ..syntax import tree
from . import typed
from .assignments import Assignments
from .cards import check_shown, shown_by, starts_of
from .cycles import mark_cycles
from .decks import DECK, taking_decks
from .environment import Environment
from .expressions import Expressions
from .live_endings import live_endings
from .nesting import check_nesting
from .order import ordered_zones
from .scope import During, RoutineCheck, Scope, Setting, Undetermined
from .statements import Statements
from .strategies import Strategies, check_reading
from .triggers import check_moments, checked_trigger, vanishing
from .types import CARD, NOTHING, NUMBER, PLAYER, UNKNOWN, VOID, Type

_MOST_PASSES = 40
_ONLY_READS = {"term": "a term", "table": "a table of values", "trigger": "the test of a trigger"}
_ONLY_READS["strategy"] = "a strategy"
_BUILT_IN = {DECK_NAME: DECK.or_nothing(), TURN_PLAYER: PLAYER.or_nothing(), TURN_NUMBER: NUMBER, ROUND_NUMBER: NUMBER}


class Checker:
    """The errors of the last pass are left in `problems` and `checks`, from where they can be traced to a cause."""

    def __init__(self, definition: Definition, problems: Problems) -> None:
        self.definition = definition
        self.env = Environment(definition, self._instantiate, problems)
        self.inferred = self.env.inferred
        self.assignments = _assignments(definition)
        self.never_set: list[Counter] = []
        self.shown = list(shown_by(definition, self.env.routines, problems))
        for name, counter in definition.counters.items():
            if counter.is_built_in:
                self.inferred.widen(counter, _BUILT_IN[name], counter.span)
        check_moments(definition, problems)

    def check(self, entries: Sequence[tree.Routine], problems: Problems) -> typed.CheckedGame | None:
        """Makes passes until no type widens."""
        definition = self.definition
        moments = {
            name: replace(triggers[0], body=[line for trigger in triggers for line in trigger.body or []])
            for name, triggers in self.env.moments.items()
        }
        check_nesting(
            [*definition.routines, *entries], moments | self.env.library | definition.effects | self.env.routines
        )
        for _ in range(_MOST_PASSES):
            game = self._one_pass(entries)
            if not self.inferred.changed and not self._guess_counter_types():
                break
        else:
            message = f"Values depend on each other in a chain longer than the limit of {_MOST_PASSES}."
            problems.error(definition.settings.span, message)
        if game and not self._has_errors():
            game.stacks, game.ordered = ordered_zones(game.routines, definition.all_zones.values())
            self._score_by_what_can_happen(game)
            for formula in game.strategies.formulas:
                with self.problems.catching():
                    check_reading(formula, game)
            if self.is_recursive:
                mark_cycles(game.routines)
        return game

    def _score_by_what_can_happen(self, game: typed.CheckedGame) -> None:
        """A variant may end in its own way, and by another counter."""
        if self.definition.document.root.get("score") is None and len(set(self.env.deciding_counters)) > 1:
            live = {end.decided_by for end in live_endings(game)}
            usual = game.score, game.lowest_wins
            game.score, game.lowest_wins = next((each for each in self.env.deciding_counters if each in live), usual)

    def _has_errors(self) -> bool:
        return bool(self.problems.errors) or any(check.problems.errors for check in self.checks)

    def _guess_counter_types(self) -> bool:
        """Once no type widens, gives a type to counters that still have none. True if that needs another pass."""
        untyped = [counter for counter in self.definition.all_counters.values() if counter not in self.inferred.types]
        if self._has_errors() or any(routine.body is None for routine in self.definition.routines) or not untyped:
            return False
        # A counter may be set only where its own value leads, so look at what is written there.
        expressions = Expressions(self.env, Scope(None, Problems(), "a guess"))
        for counter in untyped:
            for node in self.assignments.get(counter.name, []):
                with Problems().catching():
                    guess = NUMBER if node.operator else expressions.value(node.value).type
                    if guess.is_single and guess != NOTHING:
                        self.inferred.widen(counter, guess.or_nothing(), node.span)
        never_set = [counter for counter in untyped if counter.name not in self.assignments]
        self.never_set += never_set
        for counter in never_set or ([] if self.inferred.changed else untyped[:1]):
            self.inferred.widen(counter, NUMBER, counter.span)
        return True

    def _one_pass(self, entries: Sequence[tree.Routine]) -> typed.CheckedGame | None:
        self.problems = Problems()
        self.checks: list[RoutineCheck] = []
        self.instances: dict[Hashable, typed.Routine] = {}
        self.calling: list[tuple[tree.Routine, int]] = []  # each with how many uses of `can` it is inside
        self.unfinished: dict[Hashable, typed.Routine] = {}
        self.is_recursive = False
        self.reached: set[tree.Routine] = set()
        self.env.deciding_counters, self.inferred.changed = [], False
        definition, vocabulary, game = self.definition, self.env.convert.vocabulary, None
        triggers, tokens = self._triggers(), vanishing(self.env.convert, definition)
        self.env.trigger_calls[:] = [_any_call(each) for each in (*(t.routine for t in triggers), tokens) if each]
        setup = self._start(self._setup())
        self._start_card_counters()
        with self.problems.catching():
            game = self._start(self._game())
        started = [self._start(entry) for entry in entries]
        shown = [typed.Shown(zone, label, self._start(term, [CARD])) for zone, label, term in self.shown]
        in_play = [*self.instances.values(), *filter(None, [tokens])]
        for routine in [
            *self.env.routines.values(),
            *definition.effects.values(),
            *definition.document.rules_of_triggers,
        ]:
            if routine not in self.reached and routine.body is not None:
                with self.problems.catching():
                    self._check(routine, [UNKNOWN] * len(routine.parameters), None, (routine, "unused"), Setting())
        with self.problems.catching():
            score = self._score()
            types = {counter: self.inferred.types.get(counter, NUMBER) for counter in definition.all_counters.values()}
            if game:
                checked = typed.CheckedGame(
                    *(definition, vocabulary, types, setup, game, *score, in_play, started),
                    *(triggers, tokens, shown, self.env.card_starts, self.env.convert.tells_whose),
                )
                for each in shown:
                    with self.problems.catching():
                        check_shown(each, checked)
                Strategies(self.env, checked, self._start, self.problems).check()
                return checked
        return None

    def _start(self, routine: tree.Routine, given: Sequence[Type] = (), during: During = During.PLAY) -> typed.Routine:
        key = routine.name.span, routine.name.name, routine.pure, *given
        if key not in self.instances:
            self.instances[key] = self._check(routine, list(given), None, key, Setting(during))
        return self.instances[key]

    def _triggers(self) -> list[typed.Trigger]:
        triggers = []
        for trigger in (each for each in self.definition.document.triggers if each.kind != "moment"):
            with self.problems.catching():
                triggers.append(checked_trigger(trigger, self.definition, partial(self._start, during=During.TRIGGER)))
        return triggers

    def _start_card_counters(self) -> None:
        assignments = Assignments(Expressions(self.env, Scope(None, self.problems, "a start")))
        for counter in self.definition.card_counters.values():
            with self.problems.catching():
                self.env.card_starts[counter] = starts_of(counter, assignments)

    def _game(self) -> tree.Routine:
        game, phases = self.env.routines.get("game"), self.definition.document.root.keys["phases"].span
        if game is None or game.kind != "phase":
            names = [name for name, routine in self.env.routines.items() if routine.kind == "phase"]
            near = closest("game", names) or next(iter(names), None)
            hint = f"Play starts in `game`. If it should start in `{near}`, rename that." if near else ""
            if any(name.startswith("game") for name in self.env.unparsed_names):
                raise Undetermined
            raise Mistake(phases, "There is no phase named `game`.", hint or "Play starts there, so add one.")
        if game.parameters:
            hint = "Use `params` for what a table may change."
            raise Mistake(game.parameters[0].span, "`game` takes no values.", hint)
        if game.body is None:
            raise Undetermined
        return game

    def _setup(self) -> tree.Routine:
        """Gives each counter its starting value."""
        body: tree.Block = []
        for counter in self.definition.all_counters.values():
            if counter.least is not None or counter.most is not None:
                self.inferred.widen(counter, NUMBER, counter.span)
            if counter.per != "card" and (start := self.definition.starts.get(counter)):
                body.append(tree.Assign(start.span, tree.Name(counter.span, counter.name), "", start))
        return tree.Routine(tree.Name(self.definition.settings.span, "setup"), "phase", [], body, pure=False)

    def _score(self) -> tuple[Counter | None, bool]:
        """The counter that is the score, and whether the lowest wins."""
        node, counters = self.definition.document.root.get("score"), self.definition.counters
        if node is None:
            return next(iter(self.env.deciding_counters), (None, False))
        counter = counters.get(node.text)
        if counter is None:
            raise Mistake(node.span, f"There is no counter `{node.text}`.", suggest(node.text, counters))
        if counter.slots or self.inferred.types.get(counter, NUMBER) != NUMBER:
            hint = "The score is a counter that holds a number, without slots."
            raise Mistake(node.span, f"`{node.text}` cannot be the score.", hint)
        return counter, (counter, True) in self.env.deciding_counters

    def _instantiate(
        self, routine: tree.Routine, given: list[Type], site: Span, caller: Scope, setting: Setting
    ) -> typed.Routine:
        # Faults in the library are shown where the game uses it, so each such place gets its own copy.
        library_site = (caller.library_site or site) if self.env.library.get(routine.name.name) is routine else None
        during = During.ACTION if routine in self.env.links and setting.during is During.PLAY else setting.during
        setting = Setting(during if self.env.has_pauses and not routine.pure else During.PLAY, setting.previews)
        key = routine, tuple(given), library_site, setting
        self._refuse_a_circle(routine, setting, site)
        if key in self.unfinished:
            self.is_recursive = True
            return self.unfinished[key]
        if key not in self.instances:
            if len(self.calling) >= limits.CALL_DEPTH:
                raise Mistake(site, f"Phases and terms run each other deeper than the limit of {limits.CALL_DEPTH}.")
            if len(self.instances) >= limits.ROUTINES:
                raise Mistake(site, f"The game passes the limit of {limits.ROUTINES:,} uses of phases and terms.")
            self.instances[key] = self._check(routine, given, library_site, key, setting, (site, caller.problems))
        return self.instances[key]

    def _refuse_a_circle(self, routine: tree.Routine, setting: Setting, site: Span) -> None:
        """Unless it goes through an effect or a moment."""
        if (routine, setting.previews) not in self.calling:
            return
        inner = self.calling[::-1]
        circle = [other for other, _ in reversed(inner[: inner.index((routine, setting.previews))])]
        if self.env.links.isdisjoint([routine, *circle]):
            names = [other.name.name for other in circle]
            message = f"`{routine.name.name}` runs itself{', through ' + listing(names) if names else ''}."
            raise Mistake(site, message, "Use a loop, such as `while` or `repeat`, to do something again.")

    def _check(
        self,
        routine: tree.Routine,
        given: list[Type],
        library_site: Span | None,
        key: Hashable,
        setting: Setting,
        caller: tuple[Span, Problems] | None = None,
    ) -> typed.Routine:
        only_reads = _ONLY_READS[routine.kind] if routine.pure else ""
        scope, origins = Scope(key, Problems(), only_reads, library_site, setting), self.inferred.origins
        for parameter, kind in zip(routine.parameters, given, strict=True):
            if parameter.name in scope.variables:
                self.problems.error(parameter.span, f"Two values are named `{parameter.name}`.", "Rename one of them.")
            kind = self.inferred.types.setdefault((key, parameter.name), kind) if kind != UNKNOWN else kind
            origins.setdefault((key, parameter.name), parameter.span)
            scope.variables[parameter.name] = typed.Variable(parameter.name, kind)
        scope.assigned, parameters = set(scope.variables), [scope.variables[each.name] for each in routine.parameters]
        scope.parameters = parameters
        statements = Statements(self.env, scope)
        name, span, so_far = (
            routine.name.name,
            library_site or routine.name.span,
            self.inferred.types.get((key, "return"), VOID),
        )
        checked = self.unfinished[key] = typed.Routine(
            name, span, parameters, so_far, [], routine.pure, bool(library_site)
        )
        self.reached.add(routine)
        self.calling.append((routine, setting.previews))
        try:
            checked.body, checked.result = statements.body(routine.body or [], routine.name)
        finally:
            self.calling.pop()
            del self.unfinished[key]
        if routine is self.env.routines.get("game"):
            checked.body[:0] = taking_decks(self.env.convert, self.definition)
        if library_site and scope.problems.errors:
            raise _misused(routine, given, library_site, scope.problems.in_order()[0])
        if not library_site:
            self.env.variable_names.update(scope.variables)
            own = [each for each in scope.variables.values() if each not in parameters and (key, each.name) in origins]
            set_here = {variable: origins[key, variable.name] for variable in own}
            self.checks.append(RoutineCheck(routine, given, set_here, scope.problems, caller))
        checked.comes_back, checked.is_a_link = statements.comes_back, routine in self.env.links
        return checked


def _any_call(routine: typed.Routine) -> typed.Invoke:
    arguments = [typed.Value(routine.span, parameter.type) for parameter in routine.parameters]
    return typed.Invoke(routine.span, routine.result, routine, arguments)


def _assignments(definition: Definition) -> dict[str, list[tree.Assign]]:
    """The lines that set each name."""
    found: dict[str, list[tree.Assign]] = {}
    for node in tree.walk([routine.body for routine in definition.routines]):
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
    if inside.code is Code.UNKNOWN_ATTRIBUTE:
        message = f"`{name}` needs cards with a `{inside.subject}`, and these have none."
        hint = "Compare what they do have, as in `[c for c in p.hand if c.name == ...]`."
        return Mistake(site, message, hint, inside.cause, inside.code, inside.subject)
    parameters = [parameter.name for parameter in routine.parameters]
    hint = f"It reads like `{name}({', '.join(parameters)})`."
    if any(wanted == "list" and kind.kind in ("zone", "cards") for wanted, kind in zip(parameters, given, strict=True)):
        hint += " `in_order(ZONE)` and `sorted(CARDS)` give lists, and `bottom(ZONE)` gives a pile's last card."
    message = f"`{name}` cannot work with {' and '.join(map(str, given))}."
    misfits = [Misfit(str(kind), site.text) for kind in given]
    return Mistake(site, message, hint, KNOCK_ON if NOTHING in given else "").about(*misfits)
