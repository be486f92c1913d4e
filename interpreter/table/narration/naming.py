"""What players, cards, piles and values are called at one table."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from ...engine.histories import Entry
from ...language.checking.typed import CheckedGame
from ...language.diagnostics import counted
from ...language.files.holders import Holder, Zone
from ...language.syntax import tree
from ..faces import is_duel_or_builder, spoken, supply_zones
from .english import together
from .sentences import YOU, Card, Subject, Words

_MOST_REPEATED = 2


def between(names: Iterable[str]) -> str:
    """What parts the names of cards: `7H 10S`, but `Fig, Hot Pot`."""
    return ", " if any(re.search(r" |[^\W\d]{3}", name) for name in names) else " "


class Naming:
    def __init__(
        self, game: CheckedGame, names: list[str], you: int | None = None, with_bookkeeping: bool = False
    ) -> None:
        self.game = game
        self.definition = game.definition
        self.names, self.you = names, you
        self.teams = game.definition.seating.teams
        self.counter_kinds = {counter.name: kind.kind for counter, kind in game.counter_types.items()}
        self.with_bookkeeping = with_bookkeeping
        self.supplies = supply_zones(game.definition)
        self.counts_copies = is_duel_or_builder(game)

    def tells_of(self, holder: Holder) -> bool:
        return self.with_bookkeeping or not holder.bookkeeping

    # Players

    def player(self, seat: int) -> str:
        """As an object."""
        return YOU if seat == self.you else self.names[seat]

    def team(self, team: int) -> str:
        """A team of one goes by its player's name."""
        return self.names[team] if self.teams == len(self.names) else f"Team {team + 1}"

    def seat_of(self, cell: Entry) -> int | None:
        """Whose pile or counter it is, if it is one player's."""
        seat: int | None = cell.get("seat", cell.get("team") if self.teams == len(self.names) else None)
        return seat

    def subject(self, cell: Entry) -> Subject | None:
        if (seat := self.seat_of(cell)) is not None:
            return Subject(self.names[seat], seat == self.you)
        if "team" not in cell:
            return None
        is_own = self.you is not None and self.you % self.teams == cell["team"]
        return Subject("Your team" if is_own else self.team(cell["team"]))

    def owner(self, cell: Entry) -> str:
        """As in `Ann's `, or nothing."""
        subject = self.subject(cell)
        if subject is None:
            return ""
        return "your " if subject.is_you else f"{subject.name}'s ".replace("Your team's", "your team's")

    # Piles, cards and values

    def zone(self, pile: Entry) -> Zone:
        return self.definition.all_zones[pile["zone"]]

    def cell(self, cell: Entry, noun: str = "zone") -> str:
        has_slot = "slot" in cell and cell[noun] not in self.supplies
        return (self.owner(cell) or "the ") + spoken(cell[noun]) + (f" {cell['slot']}" if has_slot else "")

    def copy(self, which: Entry, with_owner: bool = True) -> Words:
        """`Ann's Wolf #2` is the second Wolf that came to its pile."""
        owner, number = self.owner(which["at"]) * with_owner, f" #{which['copy'] + 1}" * bool(which["copy"])
        return [word for word in (owner, Card(which["card"]), number) if word]

    def cards(self, names: list[str], count: int, which: list[Entry] | None = None, seat: int | None = None) -> Words:
        """It uses up the entries of `which` that it tells. The cards of `seat` need no owner."""
        hidden, gap = count - len(names), between(names)
        cards: list[tuple[str | Card, ...]] = []
        for name in names:
            if which and (copy := next((each for each in which if each["card"] == name), None)):
                which.remove(copy)
                cards.append(tuple(self.copy(copy, copy["at"].get("seat") != seat)))
            else:
                cards.append((Card(name),))
        if self.counts_copies or max(Counter(names).values(), default=0) > _MOST_REPEATED:
            cards = [(*card, f" x{copies}") if copies > 1 else card for card, copies in Counter(cards).items()]
        unseen = "a card" if hidden == 1 else counted(hidden, "card") if hidden else "no cards"
        return [
            *[word for card in cards for word in (gap, *card)][1:],
            *([" and "] if names and hidden else []),
            *([unseen] if hidden or not names else []),
        ]

    def parts(self, parts: list[Any], choice: Entry | None = None) -> Words:
        """Of a choice or a saying. Only a choice calls its hearer `you`."""
        words: Words = []
        which, seat = (list(choice.get("which", [])), choice["seat"]) if choice else ([], None)
        for part in parts:
            if isinstance(part, str):
                words.append(part)
            elif "cards" in part:
                words += self.cards(part["cards"], len(part["cards"]) + part["hidden"], which, seat)
            elif "team" in part:
                words.append(self.team(part["team"]))
            else:
                words.append(self.player(part["player"]) if choice else self.names[part["player"]])
        return words

    def value(self, counter: str, value: Any) -> Words:
        kind = self.counter_kinds[counter]
        if value is None:
            return ["nobody" if kind in ("player", "team") else "none"]
        if kind == "target":
            kind = "card" if isinstance(value, str) else "player"
        if kind == "card":
            return [Card(value)]
        if kind in ("player", "team"):
            return [self.names[value] if kind == "player" else self.team(value)]
        return [("yes" if value else "no") if kind == "flag" else str(value)]

    # The result

    def result(self, outcome: str, winners: list[int], scores: Sequence[int] = ()) -> str:
        if outcome == "scored":
            return f"The game is over, with a score of {scores[0]}." if len(set(scores)) == 1 else "The game is over."
        if outcome != "won":
            return {"drawn": "The game is a draw.", "lost": "The game is lost."}.get(
                outcome, "The game stops, unfinished."
            )
        return f"{together([self.names[seat] for seat in winners])} {'wins' if len(winners) == 1 else 'win'}!"

    def tie_break(self, winners: list[int], scores: Sequence[int]) -> str:
        """Why a seat with a winner's score did not win, if the rules have only one way to decide that."""
        best = {scores[seat] for seat in winners}
        is_tied = any(score in best for seat, score in enumerate(scores) if seat not in winners)
        nodes = tree.walk([routine.body for routine in self.definition.routines]) if is_tied else ()
        ways = {
            ", then ".join(f"{word.name} {spoken(key.span.text)}" for word, key in node.tie_breaks)
            for node in nodes
            if isinstance(node, tree.End) and node.value
        }
        return f"The tie is broken by {ways.pop()}." if len(ways) == 1 and all(ways) else ""
