"""The author's own words, in which the hearer becomes `you` wherever the grammar is sure to stay right."""

import itertools
import re
from typing import Any

from ...engine.histories import Entry
from .english import second_person, together
from .naming import Naming
from .sentences import YOU, Clause, Kind

_OPENS_A_CLAUSE = re.compile(r"(^|[.!?:,;] | and | but | so )$")
_BEFORE_AN_OBJECT = re.compile(r"\b(against|by|for|from|of|on|than|to|with) $")
_PRONOUN = re.compile(r"\b(they|them|their)\b")
_NEXT_VERB = re.compile(r"(?:(?<=, )|(?<= and )|(?<= but )|(?<= then )|(?<= or ))[a-z]+\b")
_KNOWN_VERB = re.compile(
    r"attacks|becomes|draws|gains|gets|goes|has|is|keeps|leads|loses|pays|plays|scores|takes|turns|was|wins"
)


def is_a_saying(entry: Entry) -> bool:
    """One that is told."""
    return entry["event"] == "say" and bool(entry["text"]) and not entry["is_explained"]


def tells_a_choice(entry: Entry) -> bool:
    """Whether it is among the author's own words for one."""
    while entry.get("is_aside") and entry["cause"]:
        entry = entry["cause"]
    return bool(entry["event"] == "choice" and entry["is_explained"])


def saying(naming: Naming, entry: Entry, sees_all: bool) -> Clause:
    parts = _joined([_as_a_player(naming, part) for part in entry["parts"]])
    whisper = f"(to {together([naming.names[seat] for seat in entry['to']])}) " if sees_all and "to" in entry else ""
    kind: Kind = "choice" if tells_a_choice(entry) else "saying"
    return Clause(kind, [*[whisper] * bool(whisper), *naming.parts(_to_the_hearer(parts, naming.you) or parts)])


def seats_named(naming: Naming, entry: Entry) -> set[int]:
    """With all of a team that is named."""
    seating, parts = naming.definition.seating, [part for part in entry["parts"] if isinstance(part, dict)]
    teams = (seat for part in parts if "team" in part for seat in seating.members(part["team"]))
    return {part["player"] for part in parts if "player" in part}.union(teams)


def cards_named(entry: Entry) -> set[str]:
    return {name for part in entry.get("parts", ()) if isinstance(part, dict) for name in part.get("cards", ())}


def _as_a_player(naming: Naming, part: Any) -> Any:
    is_alone = isinstance(part, dict) and "team" in part and naming.teams == len(naming.names)
    return {"player": part["team"]} if is_alone else part


def _joined(parts: list[Any]) -> list[Any]:
    runs = itertools.groupby(parts, lambda part: isinstance(part, str))
    return [part for is_text, run in runs for part in (["".join(run)] if is_text else run)]


def _to_the_hearer(parts: list[Any], you: int | None) -> list[Any] | None:
    """None where the name must stay, as in another language."""
    told = ["", *parts, ""]
    players = [part for part in parts if isinstance(part, dict) and "cards" not in part]
    if any(isinstance(part, str) and _PRONOUN.search(part) for part in parts):
        if players != [{"player": you}]:
            return None
        told = [_PRONOUN.sub(_in_the_second_person, part) if isinstance(part, str) else part for part in told]
    for at in (at for at, part in enumerate(told) if part == {"player": you}):
        before, after = told[at - 1], told[at + 1]
        if not (isinstance(before, str) and isinstance(after, str)):
            return None
        opens_a_sentence = at == 1 or before.endswith((". ", "! ", "? "))
        if after.startswith("'s"):
            told[at], told[at + 1] = "Your" if opens_a_sentence else "your", after[2:]
        elif _BEFORE_AN_OBJECT.search(before) or _follows_a_verb(told, at):
            told[at] = YOU
        elif _OPENS_A_CLAUSE.search(before) and _conjugate(told, at + 1):
            told[at] = "You" if opens_a_sentence else YOU
        else:
            return None
    return told


def _follows_a_verb(told: list[Any], at: int) -> bool:
    """As in `Ann robs Bob`."""
    verb = re.fullmatch(r" ([a-z]+) ", told[at - 1])
    return bool(verb and isinstance(told[at - 2], dict) and second_person(verb[1]))


def _in_the_second_person(pronoun: re.Match[str]) -> str:
    return "your" if pronoun[0] == "their" else YOU


def _conjugate(told: list[Any], start: int) -> bool:
    """Puts the verbs of a clause, which begins there, in the second person."""
    first = re.match(r" ([a-z]+)\b(?!')", told[start])
    if not (first and (verb := second_person(first[1]))):
        return False
    told[start] = f" {verb}{told[start][first.end() :]}"
    for at, part in enumerate(told[start:], start):
        if isinstance(part, dict) and "cards" not in part:
            break
        if isinstance(part, str):
            clause, *rest = re.split(r"([.!?])", part, maxsplit=1)
            others = (word for word in _NEXT_VERB.findall(clause) if not _KNOWN_VERB.fullmatch(word))
            if verb != first[1] and any(second_person(word) not in (None, word) for word in others):
                return False  # a verb cannot be told from a plural
            clause = _NEXT_VERB.sub(_conjugated_if_known, clause)
            told[at] = "".join([clause, *rest])
            if rest:
                break
    return True


def _conjugated_if_known(word: re.Match[str]) -> str:
    return (second_person(word[0]) if _KNOWN_VERB.fullmatch(word[0]) else None) or word[0]
