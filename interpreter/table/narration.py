"""Tells a history in sentences."""

import itertools
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

from ..engine.histories import Entry
from ..language.checking.typed import CheckedGame
from ..language.diagnostics import counted
from ..language.files.built_in import DECK_NAME, RESERVE, ROUND_NUMBER
from ..language.files.holders import Holder
from ..language.syntax import tree
from .faces import is_duel_or_builder, spoken
from .news import news_in

_PARTICIPLE = re.compile(r"\w*[aeiouy]\w*(ing|[^e\W]ed)\b")  # `blocking` and `tied to`, but not `king` or `speed`


@dataclass(frozen=True)
class Card:
    name: str


Words = list[str | Card]


@dataclass(frozen=True)
class Sentence:
    kind: Literal["choice", "cards", "reason", "saying", "count", "turn", "end"]
    words: Words


def together(names: list[str]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else "".join(names)


def between(names: Iterable[str]) -> str:
    """What parts the names of cards: `7H 10S`, but `Fig, Hot Pot`."""
    return ", " if any(re.search(r" |[^\W\d]{3}", name) for name in names) else " "


class Narrator:
    def __init__(self, game: CheckedGame, names: list[str], sees_all: bool, with_bookkeeping: bool = False) -> None:
        self.game = game
        self.definition = game.definition
        self.names = names
        self.teams = game.definition.seating.teams
        self.counter_kinds = {counter.name: kind.kind for counter, kind in game.counter_types.items()}
        self.sees_all = sees_all
        self.with_bookkeeping = with_bookkeeping
        lists = game.definition.lists
        self.tokens = {name for card, name in enumerate(game.definition.deck.names) if lists.tokens >> card & 1}
        self.counts_copies = is_duel_or_builder(game)

    def sentences(self, history: list[Entry]) -> Iterator[Sentence]:
        for _, entries in itertools.groupby(news_in(history, self.game, self.with_bookkeeping), _kind_of_run):
            run = list(entries)
            if run[0]["event"] == "move":
                yield from (Sentence("cards", words) for words in self._moves(run))
            elif "card" in run[0]:
                yield Sentence("count", self._change_of_cards(run))
            else:
                yield from map(self._sentence, run)

    def tells_of(self, holder: Holder) -> bool:
        return self.with_bookkeeping or not holder.bookkeeping

    def team(self, team: int) -> str:
        """A team of one goes by its player's name."""
        return self.names[team] if self.teams == len(self.names) else f"Team {team + 1}"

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

    def _owner(self, cell: Entry) -> str:
        if "seat" in cell:
            return f"{self.names[cell['seat']]}'s "
        return f"{self.team(cell['team'])}'s " if "team" in cell else ""

    def _cell(self, cell: Entry, noun: str = "zone") -> str:
        has_slot = "slot" in cell and cell[noun] not in self.definition.lists.supplies
        return (self._owner(cell) or "the ") + spoken(cell[noun]) + (f" {cell['slot']}" if has_slot else "")

    def _pile(self, pile: Entry) -> Words:
        return [self._cell(pile), *([" on ", *self._copy(pile["on"])] if "on" in pile else [])]

    def _is_told_of(self, pile: Entry) -> bool:
        return self.tells_of(self.definition.all_zones[pile["zone"]])

    def _copy(self, which: Entry, with_owner: bool = True) -> Words:
        """`Ann's Wolf #2` is the second Wolf that came to its pile."""
        owner, number = self._owner(which["at"]) * with_owner, f" #{which['copy'] + 1}" * bool(which["copy"])
        return [word for word in (owner, Card(which["card"]), number) if word]

    def _cards(self, names: list[str], count: int, which: list[Entry] | None = None, seat: int | None = None) -> Words:
        """It uses up the entries of `which` that it tells. The cards of `seat` need no owner."""
        hidden, gap = count - len(names), between(names)
        cards: list[tuple[str | Card, ...]] = []
        for name in names:
            if which and (copy := next((each for each in which if each["card"] == name), None)):
                which.remove(copy)
                cards.append(tuple(self._copy(copy, copy["at"].get("seat") != seat)))
            else:
                cards.append((Card(name),))
        if self.counts_copies:
            cards = [(*card, f" x{copies}") if copies > 1 else card for card, copies in Counter(cards).items()]
        return [
            *[word for card in cards for word in (gap, *card)][1:],
            *([" and "] if names and hidden else []),
            *([counted(hidden, "card")] if hidden or not names else []),
        ]

    def _moves(self, moves: list[Entry]) -> Iterator[Words]:
        while moves:
            first = moves[0]
            told = list(itertools.takewhile(partial(_are_one_deal, first), moves))
            seats = {move["to"].get("seat") for move in told}
            if (
                len(seats) == len(self.names) > 1
                and len(told) % len(seats) == 0
                and not all(move["cards"] for move in told)
                and self._is_told_of(first["to"])
                and not any("top" in move for move in told)
            ):
                cards = counted(first["count"] * len(told) // len(seats), "card")
                yield [cards, *self._source([first]), f" to each {spoken(first['to']['zone'])}"]
            else:
                told = list(itertools.takewhile(partial(_are_one_sweep, first), moves))
                yield self._sweep(told)
            moves = moves[len(told) :]

    def _source(self, moves: list[Entry]) -> Words:
        is_one_pile = all(move["from"] == moves[0]["from"] for move in moves)
        source = moves[0]["from"]
        if not (is_one_pile and self._is_told_of(source)):
            return []
        # The bearer may have just left play, where its number would mean nothing.
        return [" from ", *self._pile(source | ({"on": source["on"] | {"copy": 0}} if "on" in source else {}))]

    def _sweep(self, moves: list[Entry]) -> Words:
        source, target, count = moves[0]["from"], moves[0]["to"], sum(move["count"] for move in moves)
        names = [name for move in moves for name in move["cards"]]
        which = [copy for move in moves for copy in move.get("which", [])]
        cards = self._cards(names, count, which, source.get("seat"))
        are_tokens = bool(names) and self.tokens.issuperset(names)
        if not self._is_told_of(target):
            verbs = (" vanishes", " vanish") if target["zone"] == RESERVE else (" is taken", " are taken")
            return [*cards, verbs[count > 1], *(self._source(moves) or [" away"])]
        if are_tokens and source["zone"] == RESERVE and not self.with_bookkeeping:
            return [*cards, f" {'are' if count > 1 else 'is'} created in ", *self._pile(target)]
        top: Words = [", with ", Card(moves[-1]["top"]), " on top"] if "top" in moves[-1] else []
        return [*cards, *self._source(moves), " to ", *self._pile(target), *top]

    def _change_of_cards(self, counts: list[Entry]) -> Words:
        """The same change to each of some cards."""
        words: Words = []
        runs = [list(run) for _, run in itertools.groupby(counts, lambda count: (count["card"], count["at"]))]
        for index, (count, *copies) in enumerate(runs):
            words += [" and " if index == len(runs) - 1 else ", "] * bool(index)
            with_owner = not index or self._owner(count["at"]) != self._owner(runs[index - 1][0]["at"])
            others = {copy["copy"] for copy in copies} - {count["copy"]}
            words += self._copy(count | {"copy": 0} if others else count, with_owner)
            words += [f" x{len(others) + 1}"] * bool(others)
        first, many = counts[0], len(runs) > 1 or len({count["copy"] for count in counts}) > 1
        name, value, by = spoken(first["counter"]), first["value"], first.get("by")
        if self.counter_kinds[first["counter"]] == "flag":
            state = f'marked "{name}"' if " " in name and name.endswith("ed") else name  # `ally used` is no adjective
            return [*words, f" {'are' if many else 'is'} {'no longer ' * (not value)}{state}"]
        if by:
            verb = ("get" if by > 0 else "lose") + "s" * (not many)
            return [*words, f" {verb} {abs(by)} {name}" + f" (now {value})" * bool(first["was"])]
        told = self.value(first["counter"], value)
        if self.counter_kinds[first["counter"]] not in ("card", "player", "team", "target"):
            return [*words, f" now {'have' if many else 'has'} {name} ", *told]
        if _PARTICIPLE.match(name):
            verb = "are" if many else "is"
            if value is None:
                return [*words, f" {verb} no longer {name} ", *self.value(first["counter"], first["was"])]
            return [*words, f" {verb} {name} ", *told]
        if value is None:
            return [*words, f" now {'have' if many else 'has'} no {name}"]
        return [*words, f" now {'have' if many else 'has'} ", *told, f" as {'their' if many else 'its'} {name}"]

    def _turn(self, turn: Entry) -> str:
        whose = f"{self.names[turn['seat']]}'s turn" if "seat" in turn and len(self.names) > 1 else ""
        if "round" in turn:
            return f"Round {turn['round']}" + f": {whose}" * bool(whose)
        if whose and ROUND_NUMBER in self.definition.counters:
            return whose
        return f"Turn {turn['number']}" + (f": {self.names[turn['seat']]}" if whose else "")

    def _parts(self, parts: list[Any], choice: Entry | None = None) -> Words:
        words: Words = []
        which, seat = (list(choice.get("which", [])), choice["seat"]) if choice else ([], None)
        for part in parts:
            if isinstance(part, str):
                words.append(part)
            elif "cards" in part:
                words += self._cards(part["cards"], len(part["cards"]) + part["hidden"], which, seat)
            else:
                words.append(self.names[part["player"]] if "player" in part else self.team(part["team"]))
        return words

    def _sentence(self, entry: Entry) -> Sentence:
        match entry["event"]:
            case "choice":
                choice = (
                    [spoken(entry["option"]), *self._parts(entry["parts"][1:], entry)]
                    if entry["option"]
                    else ["a secret choice"]
                )
                return Sentence("choice", [f"{self.names[entry['seat']]}: ", *choice])
            case "say" if entry.get("to") == []:
                return Sentence("reason", self._parts(entry["parts"]))
            case "say":
                whisper = (
                    f"(to {together([self.names[seat] for seat in entry['to']])}) "
                    if self.sees_all and "to" in entry
                    else ""
                )
                return Sentence("saying", [whisper, *self._parts(entry["parts"])])
            case "row":
                return Sentence("reason", [f"{spoken(entry['table'])}: {entry['row']}"])
            case "turn":
                return Sentence("turn", [self._turn(entry)])
            case "count" if entry["counter"] == DECK_NAME and self.definition.counters[DECK_NAME].is_built_in:
                return Sentence("count", [f"{self.names[entry['seat']]} takes the deck {spoken(entry['value'])}"])
            case "count":
                name = self._cell(entry, "counter")
                change = f" ({entry['by']:+})" if "by" in entry else ""
                return Sentence(
                    "count", [f"{name[0].upper()}{name[1:]}: ", *self.value(entry["counter"], entry["value"]), change]
                )
            case "reveal" if "top" in entry:
                return Sentence("cards", [Card(entry["top"]), f" is on top of {self._cell(entry['at'])}"])
            case "reveal":
                seers = (
                    ""
                    if len(entry["to"]) == len(self.names)
                    else f" to {together([self.names[seat] for seat in entry['to']])}"
                )
                return Sentence(
                    "cards",
                    [f"shown{seers} in {self._cell(entry['at'])}: ", *self._cards(entry["cards"], entry["count"])],
                )
            case "gather":
                return Sentence("cards", [f"all cards to {self._cell(entry['to'])}"])
            case "shuffle":
                return Sentence("cards", [f"shuffling {self._cell(entry['at'])}"])
        return Sentence("end", [self.result(entry["outcome"], entry["winners"])])


def _kind_of_run(entry: Entry) -> object:
    """A key that is equal for the entries that are told together."""
    if entry["event"] == "count" and "card" in entry:
        return [entry.get(key) for key in ("counter", "value", "was", "by")]
    return entry["event"] == "move"


def _are_one_deal(first: Entry, move: Entry) -> bool:
    return all(first[key] == move[key] for key in ("from", "count")) and first["to"]["zone"] == move["to"]["zone"]


def _are_one_sweep(first: Entry, move: Entry) -> bool:
    return bool(first["to"] == move["to"] and first["from"]["zone"] == move["from"]["zone"])
