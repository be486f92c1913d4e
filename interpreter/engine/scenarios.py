"""Plays a game file's scenarios, and compares what happens with what they expect."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from ..compiler.kernel.codes import Status
from ..language.analysis import check
from ..language.checking import typed
from ..language.checking.types import FLAG, NUMBER
from ..language.definition import Document
from ..language.diagnostics import Diagnostic, GameError, Mistake, Problems, diagnose, suggest
from ..language.files.holders import Counter, Holder, Zone
from ..language.files.params import read_changes, written
from ..language.nodes import Node, as_flag, as_number
from ..language.scenarios import Scenario, cells_of, holders_of, name_in, read_scenario
from .events import RowRan
from .faults import PlayFault, cell_name
from .histories import history_of
from .move_texts import words_of
from .moves import IllegalMove, choice_of, moves_of
from .plain import joined, plain_value, spelled
from .stepping import Position, Stepper
from .views import from_the_top, view_of_pile

_WORDS_OF_MOVES = "player team nobody none nothing yes no"


@dataclass(frozen=True)
class Result:
    title: str
    failures: list[Diagnostic]


def check_scenarios(
    document: Document, variant: str | None, params: Mapping[str, object], problems: Problems
) -> Iterator[tuple[Scenario, typed.CheckedGame, typed.Routine]]:
    """Scenarios that share their params are checked in one go."""
    groups: dict[tuple[Any, ...], list[tuple[Node, Node]]] = {}
    for title, node in document.scenarios:
        with problems.catching():
            own = node.get("variant")
            if own and own.text not in document.defaults.variants:
                raise Mistake(
                    own.span, f"There is no variant `{own.text}`.", suggest(own.text, document.defaults.variants)
                )
            changes = {**params, **read_changes(node.section("params"), document.defaults.params, problems)}
            groups.setdefault((own.text if own else variant, *changes.items()), []).append((title, node))
    for (chosen, *changed), members in groups.items():
        found, scenarios, game = Problems(), [], None
        with problems.catching():
            definition = document.define(chosen, dict(changed), found)
            for title, node in members:
                with found.catching():
                    scenarios.append(read_scenario(title, node, definition, found))
            game = check(definition, found, [scenario.entry for scenario in scenarios])
        if game:
            yield from ((scenario, game, entry) for scenario, entry in zip(scenarios, game.entries, strict=True))


def run_scenarios(
    document: Document, variant: str | None = None, params: Mapping[str, object] | None = None
) -> list[Result]:
    """Raises GameError if the game or a scenario cannot be read."""
    problems = Problems()
    check(document.define(variant, params or {}, problems), problems)
    checked = list(check_scenarios(document, variant, params or {}, problems))
    problems.stop_on_errors()
    checked.sort(key=lambda each: each[0].title.span.line)
    return [Result(scenario.title.text, _failures(scenario, game, entry)) for scenario, game, entry in checked]


def _failures(scenario: Scenario, game: typed.CheckedGame, entry: typed.Routine) -> list[Diagnostic]:
    expected = scenario.node.entries["expect"]
    error = expected.get("error")
    try:
        position = _played(scenario, Stepper(game, entry))
    except PlayFault as fault:
        found = fault.diagnostics[0]
        if error and error.text.casefold() in found.message.casefold():
            return []
        return [replace(found, message=f"In `{scenario.title.text}`: {found.message}")]
    except GameError as fault:
        return fault.diagnostics
    outcome = _Outcome(position, scenario.title.text)
    for key, node in expected.pairs():
        holder = holders_of(game.definition).get(key.text)
        outcome.holder(holder, node) if holder else getattr(outcome, key.text)(node)
    if position.stack:
        hint = "It serves only shuffles and `random`. To put cards on top of a pile, write `given: {deck: [...]}`."
        unused = diagnose(scenario.node.entries["stack"].span, "Some of this `stack` was never drawn.", hint, "warning")
        return outcome.failures and [*outcome.failures, unused]
    return outcome.failures


def _played(scenario: Scenario, stepper: Stepper) -> Position:
    copies = stepper.game.definition.deck.copies
    position = stepper.begin(0, tuple(sum(1 << card for card in copies[name]) for name in scenario.stack))
    for node in scenario.node.section("moves").items:
        try:
            move = moves_of(position).find(node.text)
        except IllegalMove as refusal:
            hint = str(refusal) if position.offers else "The rules had finished before it."
            raise Mistake(node.span, f"This move cannot be played in `{scenario.title.text}`.", hint) from None
        position = stepper.advance(position, choice_of(move), str(move))
    return position


def _texts(node: Node) -> list[str]:
    return [item.text for item in node.one_or_many()]


def _text_of(node: Node) -> str:
    if node.kind == "map":
        return "{" + ", ".join(f"{key}: {_text_of(value)}" for key, value in node.entries.items()) + "}"
    return f"[{', '.join(map(_text_of, node.items))}]" if node.kind == "list" else node.text


def _as_written(pile: dict[str, Any]) -> str:
    """A pile of a view, in the form that a scenario gives one."""
    cards = []
    for name, state in zip(pile["cards"], pile.get("states") or [{}] * pile["count"], strict=True):
        parts = [
            f"{key}: {written(value)}" for key, value in (state.get("counters", {}) | state.get("shows", {})).items()
        ]
        parts += [f"{key}: {_as_written(load)}" for key, load in state.get("zones", {}).items()]
        cards.append(f"{{card: {name}, {', '.join(parts)}}}" if parts else name)
    return f"[{', '.join(cards)}]"


class _Outcome:
    """Each public method checks the expectation of its name."""

    def __init__(self, position: Position, title: str) -> None:
        self.position = position
        self.title = title
        self.game = position.stepper.game
        self.table = position.stepper.table
        self.history = history_of(position, self.table.referee)
        self.failures: list[Diagnostic] = []

    def _require(self, holds: bool, node: Node, what: str, actual: object) -> None:
        def shown(value: object) -> str:
            return f"[{', '.join(map(str, value))}]" if isinstance(value, list) else str(value)

        if not holds:
            expected = list(map(_text_of, node.items)) if node.kind == "list" else node.text or node.section("top").text
            hint = f"expected {shown(expected)}\nactual   {shown(actual)}"
            self.failures.append(diagnose(node.span, f"In `{self.title}`, {what} is not as expected.", hint))

    def _same(self, node: Node, actual: str) -> bool:
        expected = node.text if node.kind == "text" else joined(_texts(node)) or "none"
        if actual in ("yes", "no"):
            return as_flag(expected) == (actual == "yes")
        return words_of(expected) == words_of(actual) or (expected, actual) == ("nothing", "nobody")

    def holder(self, holder: Holder, node: Node) -> None:
        for owner, slot, cell in cells_of(holder, node):
            index = owner * holder.width + slot
            name = cell_name(holder, *list(holder.cells())[index], quote="`")
            if isinstance(holder, Counter):
                kind = self.game.counter_types[holder]
                actual = spelled(kind, plain_value(self.game, kind, self.position.counter(holder, index)))
                self._require(self._same(cell, actual), cell, name, actual)
                continue
            assert isinstance(holder, Zone)
            pile = self.table.first_pile[holder] + index
            cards = [self.game.definition.deck.names[card] for card in from_the_top(self.position, pile)]
            if cell.kind == "map":
                self._require(cards[:1] == [cell.section("top").text], cell, f"the top of {name}", cards[:1])
            elif (count := as_number(cell.text)) is not None:
                self._require(len(cards) == count, cell, f"the number of cards in {name}", len(cards))
            elif any(item.kind == "map" for item in cell.items):
                seen = view_of_pile(self.position, self.table.referee, pile)
                self._require(self._are_these(cell, seen), cell, name, _as_written(seen))
            else:
                self._require(sorted(cards) == sorted(_texts(cell)), cell, name, cards)

    def _are_these(self, pile: Node, seen: dict[str, Any]) -> bool:
        """Each entry must fit a card of its own."""
        if (count := as_number(pile.text)) is not None:
            return bool(seen["count"] == count)
        cards = list(zip(seen["cards"], seen.get("states") or [{}] * seen["count"], strict=True))
        fitting = [[at for at, card in enumerate(cards) if self._fits(item, *card)] for item in pile.one_or_many()]
        takers: dict[int, int] = {}

        def finds_one(entry: int, tried: set[int]) -> bool:
            for card in fitting[entry]:
                if card not in tried and (card not in takers or finds_one(takers[card], tried | {card})):
                    takers[card] = entry
                    return True
                tried.add(card)
            return False

        return len(fitting) == len(cards) and all(finds_one(entry, set()) for entry in range(len(fitting)))

    def _fits(self, item: Node, name: str, state: dict[str, Any]) -> bool:
        definition = self.game.definition

        def holds(key: str, expected: Node) -> bool:
            if key in definition.card_zones:
                return self._are_these(expected, state.get("zones", {}).get(key, {"count": 0, "cards": []}))
            if key in state.get("shows", {}) or key not in definition.card_counters:
                value = state.get("shows", {}).get(key)
                return self._same(expected, spelled(FLAG if isinstance(value, bool) else NUMBER, value))
            counter = definition.card_counters[key]
            kind, start = (
                self.game.counter_types[counter],
                self.game.card_starts[counter][definition.deck.copies[name][0]],
            )
            return self._same(
                expected, spelled(kind, state.get("counters", {}).get(key, plain_value(self.game, kind, start)))
            )

        return name_in(item).text == name and all(holds(*entry) for entry in item.entries.items() if entry[0] != "card")

    def _seats(self, node: Node, what: str, seats: list[int]) -> None:
        expected = sorted(text.removeprefix("player ") for text in _texts(node) if text != "nothing")
        self._require(
            expected == sorted(str(seat + 1) for seat in seats), node, what, [f"player {seat + 1}" for seat in seats]
        )

    def winners(self, node: Node) -> None:
        self._seats(node, "who won", self.position.winners)

    def asked(self, node: Node) -> None:
        self._seats(node, "who is asked", [self.position.asked] if self.position.offers else [])

    def scores(self, node: Node) -> None:
        scores = self.position.scores
        self._require(list(map(as_number, _texts(node))) == list(scores), node, "the score", scores)

    def outcome(self, node: Node) -> None:
        status = self.position.status
        actual = "playing" if status == Status.STOPPED else status.name.lower()
        self._require(node.text == actual, node, "the outcome", actual)

    def _found(self, text: str) -> str | None:
        try:
            return str(moves_of(self.position).find(text))
        except IllegalMove:
            return None

    def _on_offer(self) -> list[str]:
        return [str(move) for move in moves_of(self.position)[:200]]

    def offered(self, node: Node) -> None:
        actual = self._on_offer()
        self._require(
            sorted(self._found(text) or "" for text in _texts(node)) == sorted(actual), node, "what is offered", actual
        )

    def allowed(self, node: Node) -> None:
        self._require(all(map(self._found, _texts(node))), node, "what is allowed", self._on_offer())

    def refused(self, node: Node) -> None:
        """A misspelt move would be refused too, and prove nothing."""
        options = self.position.stepper.options
        names = [option.name for option in options]
        texts = [*names, *self.game.vocabulary.words, *self.game.definition.deck.copies, _WORDS_OF_MOVES]
        known = set(words_of(" ".join([*texts, *(joiner for option in options for joiner in option.joiners)])))
        for item in node.one_or_many():
            if not any(words_of(item.text)[: len(words_of(name))] == words_of(name) for name in names):
                hint = suggest(item.text.partition(" ")[0], names)
                self.failures.append(
                    diagnose(item.span, f"`{item.text}` starts with no option that is asked here.", hint)
                )
            elif odd := [
                w for w in words_of(re.sub(r"\(.*?\)", "", item.text)) if w not in known and as_number(w) is None
            ]:
                hint = suggest(odd[0], self.game.definition.deck.copies, "Check its spelling.")
                self.failures.append(diagnose(item.span, f"No move of this game could hold `{odd[0]}`.", hint))
        holds = bool(self.position.offers) and not any(map(self._found, _texts(node)))
        self._require(holds, node, "what is refused", f"the moves are {', '.join(self._on_offer()) or 'over'}")

    def rows(self, node: Node) -> None:
        """Only the tables that the expected rows belong to are compared."""
        rows, expected = self.game.definition.document.rows, _texts(node)
        tables = {row.table for row in rows if row.name in expected} or {row.table for row in rows if row.announced}
        ran = [rows[e.row] for turn in self.position.turn.since() for e in turn.events if isinstance(e, RowRan)]
        actual = [row.name for row in ran if row.table in tables]
        self._require(actual == expected, node, "which rows ran", actual)

    def _sayings(self) -> list[str]:
        return [entry["text"] for entry in self.history if entry["event"] == "say"]

    def said(self, node: Node) -> None:
        said = self._sayings()
        self._require(all(any(text in saying for saying in said) for text in _texts(node)), node, "what was said", said)

    def value(self, node: Node) -> None:
        if self.position.status != Status.STOPPED:
            self._require(False, node, "the value", "none yet: the rules are waiting for a move, or the game ended")
            return
        told = next(entry for entry in reversed(self.history) if entry["event"] == "say")
        is_a_set = len(told["parts"]) == 1 and "cards" in told["parts"][0] and isinstance(told["parts"][0], dict)
        holds = self._same(node, told["text"]) or (
            is_a_set and sorted(_texts(node)) == sorted(told["parts"][0]["cards"])
        )
        self._require(holds, node, "the value", told["text"])

    def error(self, node: Node) -> None:
        self._require(False, node, "the error", "no error")
