"""Compares the end of a scenario with what it expects."""

import re
from typing import Any

from ..compiler.kernel.codes import Status
from ..language.checking import typed
from ..language.checking.types import FLAG, NUMBER
from ..language.diagnostics import Diagnostic, diagnose, suggest
from ..language.files.holders import Counter, Holder, Zone
from ..language.files.params import written
from ..language.nodes import Node, as_flag, as_number
from ..language.scenarios import cells_of, name_in
from .events import RowRan
from .faults import cell_name
from .histories import history_of
from .move_texts import words_of
from .moves import IllegalMove, moves_of
from .plain import joined, plain_value, spelled
from .stepping import Position
from .views import from_the_top, view_of_pile

_WORDS_OF_MOVES = "player team nobody none nothing yes no"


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


class Outcome:
    """Each public method checks the expectation of its name."""

    def __init__(self, position: Position, title: str, start: typed.Routine) -> None:
        self.start = start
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
        expected = re.sub(r'^card\("?(.*?)"?\)$', r"\1", expected)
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
        rules = typed.walk([routine.body for routine in typed.reached_from(self.start)])
        options = [option for node in rules if isinstance(node, typed.Ask) for option in node.options]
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
