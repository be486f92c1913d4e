"""Tells a turn in passages. Each is one cause, such as a choice or a saying, with all that follows from it."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, field

from ...engine.game import State, Viewer, position_of, viewer_number
from ...engine.histories import Entry
from ...engine.stepping import Turn
from ...engine.stories import story_of
from . import counts, moves
from .choices import choice
from .deal_ends import reckonings
from .naming import Naming
from .news import news_in
from .sayings import cards_named, is_a_saying, saying, tells_a_choice
from .sentences import Card, Clause, Sentence, one_line, sentences_of

_NO_LEAD: Entry = {}


@dataclass
class Passage:
    entries: list[Entry]  # also those that go untold
    lead: Entry  # the cause that they share, if any
    clauses: list[Clause] = field(default_factory=list)
    is_a_reckoning: bool = False  # it reports a score, or how a deal came out
    pause: int | None = None  # if it ends a deal, the number of the turn's events up to there

    @property
    def sentences(self) -> list[Sentence]:
        """One for each line."""
        told = list(sentences_of([clause for clause in self.clauses if clause.words or clause.verb]))
        is_one_line = self.lead and self.lead["event"] != "trigger" and all(each.kind != "turn" for each in told)
        return [one_line(told)] if told and is_one_line else told

    @property
    def goes_on_from_a_saying(self) -> bool:
        """As the count of a hand does, from the saying that shows it."""
        cause = self.lead.get("cause")
        while cause and not is_a_saying(cause):
            cause = cause["cause"]
        return cause is not None and not tells_a_choice(cause)

    @property
    def taken(self) -> list[tuple[int, list[str]]]:
        """The cards of a trick that it takes, by seat."""
        return next((clause.taken for clause in self.clauses if clause.taken), [])


class Narrator:
    """For one viewer of a game that is `narrated`."""

    def __init__(self, naming: Naming, viewer: Viewer) -> None:
        self.naming, self.viewer = naming, viewer
        rows = naming.definition.document.rows
        self.awards = {(row.table, row.name) for row in rows if row.is_one_of_many}

    def since(self, state: State, move: int) -> list[Passage]:
        return [passage for turn in position_of(state).turn.since(move) for passage in self.passages(state, turn)]

    def passages(self, state: State, turn: Turn) -> list[Passage]:
        story = story_of(position_of(state).stepper, turn, viewer_number(state, self.viewer))
        reckoned = list(reckonings(self.naming, story)) if turn.number else []
        ends = [each.stop for each in reckoned if story[-1]["event"] != "end" or each is not reckoned[-1]]
        played = {(id(entry["cause"]), name) for entry in story if entry["event"] == "move" for name in entry["cards"]}
        stops, passages = {each.stop for each in reckoned}, list[Passage]()
        for at, entry in enumerate(story):
            lead, is_a_score = self._lead(entry, played), counts.is_a_score(self.naming, entry)
            if at in ends:
                passages[-1].pause = entry["mark"]
            is_a_reckoning = bool(turn.number) and (is_a_score or any(at in each for each in reckoned))
            last = passages[-1] if passages and at not in stops else None
            if not last or lead is not last.lead or (not lead and is_a_reckoning != last.is_a_reckoning):
                passages.append(Passage([], lead))
            passages[-1].entries.append(entry)
            passages[-1].is_a_reckoning |= is_a_reckoning
        sayings = list(filter(is_a_saying, story))
        for passage in passages:
            passage.clauses = list(self._clauses(passage, sayings))
        return _joined(passages)

    def _lead(self, entry: Entry | None, played: set[tuple[int, str]]) -> Entry:
        """The nearest cause that is told, which may be the entry itself. `played` has each cause's moved cards."""
        while entry:
            cause = entry["cause"]
            match entry["event"]:
                case "choice" | "trigger":
                    return entry
                case "say" if is_a_saying(entry):
                    return entry
                case "effect" if not cause or not (
                    entry["card"] in cards_named(cause) or (id(cause), entry["card"]) in played
                ):
                    return entry
                case "row" if (entry["table"], entry["row"]) in self.awards:
                    return entry
            entry = cause
        return _NO_LEAD

    def _clauses(self, passage: Passage, sayings: list[Entry]) -> Iterator[Clause]:
        naming, lead = self.naming, passage.lead
        news = news_in(passage.entries, naming.definition)
        opens = passage.entries[0] is lead
        if opens and news and news[0] is lead:
            del news[0]
            yield (
                choice(naming, lead, news) if lead["event"] == "choice" else saying(naming, lead, self.viewer == "all")
            )
        effects = list(self._effects([entry for entry in news if entry["event"] != "say"], lead, opens, sayings))
        if effects and lead.get("event") == "effect" and lead["card"]:
            yield Clause("reason", [Card(lead["card"]), ":"])
        elif opens and lead.get("event") == "row" and any(clause.kind == "count" for clause in effects):
            yield Clause("reason", [f"{lead['row'][0].upper()}{lead['row'][1:]}:"])
        for clause, alike in itertools.groupby(effects):  # two shuffles in a row read the same
            yield from alike if clause.subject or clause.kind != "cards" else [clause]

    def _effects(self, news: list[Entry], lead: Entry, opens: bool, sayings: list[Entry]) -> Iterator[Clause]:
        naming = self.naming
        for kind, group in itertools.groupby(news, _kind_of_run):
            run = list(group)
            match kind:
                case "move":
                    yield from moves.moves(naming, run, lead)
                case "reveal":
                    moved = {name for entry in news if entry["event"] == "move" for name in entry["cards"]}
                    yield from moves.reveals(naming, run, moved.union(*map(cards_named, sayings)))
                case "shuffle":
                    yield from moves.shuffles(naming, run)
                case "turn":
                    yield from (counts.turn(naming, entry) for entry in run)
                case "count":
                    yield from counts.counts(naming, run, lead if opens else _NO_LEAD, sayings)
                case "count on a card":
                    yield from counts.counts_on_cards(naming, run)


def _kind_of_run(entry: Entry) -> str:
    if entry["event"] == "count" and "card" in entry:
        return "count on a card"
    return "shuffle" if entry["event"] == "gather" else str(entry["event"])


def _joined(passages: list[Passage]) -> list[Passage]:
    """Choices made together are told together, and with the taking of their cards. What is wordless joins the next."""
    joined: list[Passage] = []
    for passage in passages:
        last = joined[-1] if joined and joined[-1].pause is None else None
        goes_on = passage.lead.get("event") == "choice" or (not passage.lead and passage.taken)
        if last and not last.clauses:
            passage.entries[:0] = joined.pop().entries
        elif last and last.lead.get("event") == "choice" and goes_on and not passage.is_a_reckoning:
            last.entries += passage.entries
            last.clauses += passage.clauses
            last.pause = passage.pause
            continue
        joined.append(passage)
    return joined
