"""Words, clauses and sentences."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from .english import third_person

_MOST_JOINED = 3
YOU = "you"


@dataclass(frozen=True)
class Card:
    name: str


Words = list[str | Card]
Kind = Literal["choice", "cards", "reason", "saying", "count", "turn", "end"]


@dataclass(frozen=True)
class Sentence:
    kind: Kind
    words: Words


@dataclass(frozen=True)
class Subject:
    """It is not a name alone, since a player may be called anything."""

    name: str
    is_you: bool = False


@dataclass
class Clause:
    """Without a subject, its words are a whole sentence."""

    kind: Kind
    words: Words
    subject: Subject | None = None
    verb: str = ""
    taken: list[tuple[int, list[str]]] = field(default_factory=list)  # the cards that it takes from each seat


def statement(kind: Kind, *words: str | Card) -> Clause:
    first, *rest = (word for word in words if word)
    is_lower = isinstance(first, str) and first.partition(" ")[0] in ("a", "all", "the", "your")
    return Clause(kind, [first[0].upper() + first[1:] if is_lower and isinstance(first, str) else first, *rest, "."])


def sentences_of(clauses: list[Clause]) -> Iterator[Sentence]:
    """What one player does in a row is one sentence."""
    for subject, group in itertools.groupby(clauses, lambda clause: clause.subject):
        run = list(group)
        if subject is None:
            yield from (Sentence(clause.kind, clause.words) for clause in run)
            continue
        for start in range(0, len(run), _MOST_JOINED):
            joined = run[start : start + _MOST_JOINED]
            words: Words = ["You" if subject.is_you else subject.name]
            for at, clause in enumerate(joined):
                gap = " " if not at else " and " if at == len(joined) - 1 else ", "
                words += [gap + (clause.verb if subject.is_you else third_person(clause.verb)), *clause.words]
            yield Sentence(joined[0].kind, [*words, "."])


def one_line(sentences: list[Sentence]) -> Sentence:
    return Sentence(sentences[0].kind, [word for sentence in sentences for word in (" ", *sentence.words)][1:])
