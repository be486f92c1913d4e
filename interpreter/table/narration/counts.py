"""The changes of counters, in words."""

import itertools
import re
from collections.abc import Iterator

from ...engine.histories import Entry
from ...language.files.built_in import DECK_NAME, ROUND_NUMBER
from ..faces import spoken
from .english import amount, can_be_counted, together
from .naming import Naming
from .sayings import seats_named
from .sentences import Clause, Words, statement

_PARTICIPLE = re.compile(r"\w*[aeiouy]\w*(ing|[^e\W]ed)\b")  # `blocking` and `tied to`, but not `king` or `speed`
_GAINS_OR_LOSES = r"(collect|earn|gain|get|lose|pay|score|win)s?|worth"


def noun_of(count: Entry) -> str:
    """Slots with names, such as `resources[gold]`, say what is counted."""
    return spoken(count["slot"] if "slot" in count and not _place_of(count) else count["counter"])


def is_a_score(naming: Naming, entry: Entry) -> bool:
    return entry["event"] == "count" and naming.definition.all_counters[entry["counter"]] is naming.game.score


def counts(naming: Naming, entries: list[Entry], lead: Entry, sayings: list[Entry]) -> Iterator[Clause]:
    """`lead` is the choice or saying that they follow from, or else empty. `sayings` are all those of the turn."""
    changes = [
        entry
        for entry in _netted(entries)
        if not _goes_without_saying(naming, entry, lead) and not any(_says(naming, each, entry) for each in sayings)
    ]
    is_of_one_counter = len({each["counter"] for each in changes}) == 1
    if lead.get("event") == "say" and is_of_one_counter and all(_is_foretold(naming, each, lead) for each in changes):
        yield from _totals(naming, changes, lead)
        return
    for count in changes:
        subject = naming.subject(count)
        yield _of_a_side(naming, count, lead) if subject else _of_the_table(naming, count)


def _netted(entries: list[Entry]) -> Iterator[Entry]:
    """Changes of one cell in a row are one."""
    for _, group in itertools.groupby(entries, lambda e: [e.get(key) for key in ("counter", "seat", "team", "slot")]):
        run = list(group)
        net = {"by": run[-1]["value"] - run[0]["was"]} if all("by" in each for each in run) else {}
        if run[-1]["value"] != run[0]["was"]:
            yield {key: value for key, value in run[-1].items() if key != "by"} | {"was": run[0]["was"]} | net


def _goes_without_saying(naming: Naming, count: Entry, lead: Entry) -> bool:
    """The table shows a counter that starts afresh, and a line for each seat would bury the news."""
    value, kind = count["value"], naming.counter_kinds[count["counter"]]
    is_shared, is_chosen = naming.subject(count) is None, lead.get("event") == "choice"
    if kind in ("player", "team", "target"):
        return value is None or (is_chosen and (value == lead["seat"] or {kind: value} in lead["parts"]))
    if "by" in count:
        return False
    if not value:
        return True
    if kind == "number" and (
        naming.definition.counters[count["counter"]].lasts or (is_shared and _is_countable(count))
    ):
        return True
    return is_chosen and str(value) in lead["parts"] and (kind == "number" or not is_shared)


def _says(naming: Naming, said: Entry, count: Entry) -> bool:
    """Whether the saying gives the counter's new value."""
    kind, is_named = naming.counter_kinds[count["counter"]], re.search(rf"\b{re.escape(noun_of(count))}", said["text"])
    if kind in ("player", "flag"):
        return bool(is_named) and count.get("seat", count["value"]) in seats_named(naming, said)
    return (
        naming.subject(count) is None
        and str(count["value"]) in said["parts"]
        and (kind != "number" or ("by" in count and not _is_countable(count)))
    )


def _is_countable(count: Entry) -> bool:
    return can_be_counted(noun_of(count)) and not _place_of(count)


def _place_of(count: Entry) -> str:
    return count["slot"] if count.get("slot", "").lstrip("-").isdigit() else ""


def _is_foretold(naming: Naming, count: Entry, said: Entry) -> bool:
    """Whether the saying has told who gets how much."""
    seating, by = naming.definition.seating, count.get("by", 0)
    seats = seating.members(count["team"]) if "team" in count else [count.get("seat")]
    if not (by and _is_countable(count) and seats_named(naming, said).intersection(seats)):
        return False
    text, noun = said["text"], re.escape(amount(1, noun_of(count)).split()[1])
    is_one = abs(by) == 1 and re.search(rf"\b(the|an?) {noun}\b", text)  # `takes the trick`
    return bool(is_one or re.search(rf"\b({_GAINS_OR_LOSES}) -?{abs(by)}\b|\b{abs(by)} {noun}", text))


def _totals(naming: Naming, changes: list[Entry], said: Entry) -> Iterator[Clause]:
    strings = [part for part in said["parts"] if isinstance(part, str)]
    if all(not each["was"] and {str(each["by"]), str(-each["by"])}.intersection(strings) for each in changes):
        return
    is_clear = len(seats_named(naming, said)) == 1 and naming.seat_of(changes[0]) is not None
    totals = [
        amount(each["value"], noun_of(each)) + f" for {_as_an_object(naming, each)}" * (not is_clear)
        for each in changes
    ]
    verb = "leaves" if all(each["by"] < 0 <= each["value"] for each in changes) else "makes"
    yield statement("count", f"That {verb} {together(totals)}")


def _as_an_object(naming: Naming, count: Entry) -> str:
    seat = naming.seat_of(count)
    return naming.owner(count).removesuffix("'s ") if seat is None else naming.player(seat)


def _of_a_side(naming: Naming, count: Entry, lead: Entry) -> Clause:
    subject, noun, value, by = naming.subject(count), noun_of(count), count["value"], count.get("by")
    kind = naming.counter_kinds[count["counter"]]
    if count["counter"] == DECK_NAME and naming.definition.counters[DECK_NAME].is_built_in:
        return Clause("count", [f" the deck {spoken(value)}"], subject, "take")
    place = _place_of(count)
    if kind == "flag":
        is_theirs = Clause("count", [f" {noun}"], subject, "are")
        return statement("count", f"{naming.owner(count)}place {place} is {noun}") if place else is_theirs
    if kind != "number" or not _is_countable(count):
        name = noun + f" in place {place}" * bool(place)
        return statement("count", f"{naming.owner(count)}{name} is now ", *naming.value(count["counter"], value))
    if not by:
        return Clause("count", [f" {amount(value, noun)}"], subject, "have")
    is_a_gain, is_own_choice = by > 0, lead.get("event") == "choice" and lead["seat"] == count.get("seat")
    if is_a_gain:
        verb = "score" if noun.endswith("points") else "gain"
    else:
        verb = "pay" if is_own_choice and not is_a_score(naming, count) else "lose"
    standing = f"now {value}" if min(value, count["was"]) < 0 else f"{value} {'in all' if is_a_gain else 'left'}"
    total = f" ({standing})" * bool(count["was"])
    return Clause("count", [f" {amount(abs(by), noun)}{total}"], subject, verb)


def _of_the_table(naming: Naming, count: Entry) -> Clause:
    noun, value, kind = noun_of(count), count["value"], naming.counter_kinds[count["counter"]]
    if kind in ("player", "team"):
        role = noun if _PARTICIPLE.match(noun) else f"the {noun}"
        return Clause("count", [f" {role}"], naming.subject({"seat" if kind == "player" else "team": value}), "are")
    if kind == "flag":
        return statement("count", f"“{noun.capitalize()}” holds from now on")
    if kind == "number" and _is_countable(count):
        verb = "leaves" if value < count["was"] else "makes"
        return statement("count", f"That {verb} {amount(value, noun.removesuffix(' left'))}")
    return statement(
        "count", f"the {f'{noun} {_place_of(count)}'.strip()} is now ", *naming.value(count["counter"], value)
    )


def turn(naming: Naming, entry: Entry) -> Clause:
    whose = f"{naming.owner(entry)}turn" if "seat" in entry and len(naming.names) > 1 else ""
    if "round" in entry:
        return Clause("turn", [f"Round {entry['round']}" + f": {whose}" * bool(whose)])
    if whose and ROUND_NUMBER in naming.definition.counters:
        return Clause("turn", ["Your turn" if entry["seat"] == naming.you else whose])
    return Clause("turn", [f"Turn {entry['number']}" + (f": {naming.player(entry['seat'])}" if whose else "")])


def counts_on_cards(naming: Naming, entries: list[Entry]) -> Iterator[Clause]:
    for _, alike in itertools.groupby(entries, lambda e: [e.get(key) for key in ("counter", "value", "was", "by")]):
        yield statement("count", *_change_of_cards(naming, list(alike)))


def _change_of_cards(naming: Naming, counts: list[Entry]) -> Words:
    """The same change to each of some cards."""
    words: Words = []
    runs = [list(run) for _, run in itertools.groupby(counts, lambda count: (count["card"], count["at"]))]
    for index, (count, *copies) in enumerate(runs):
        words += [" and " if index == len(runs) - 1 else ", "] * bool(index)
        with_owner = not index or naming.owner(count["at"]) != naming.owner(runs[index - 1][0]["at"])
        others = {copy["copy"] for copy in copies} - {count["copy"]}
        words += naming.copy(count | {"copy": 0} if others else count, with_owner)
        words += [f" x{len(others) + 1}"] * bool(others)
    first, many = counts[0], len(runs) > 1 or len({count["copy"] for count in counts}) > 1
    name, value, by = spoken(first["counter"]), first["value"], first.get("by")
    if naming.counter_kinds[first["counter"]] == "flag":
        state = f'marked "{name}"' if " " in name and name.endswith("ed") else name  # `ally used` is no adjective
        return [*words, f" {'are' if many else 'is'} {'no longer ' * (not value)}{state}"]
    if by:
        verb = ("get" if by > 0 else "lose") + "s" * (not many)
        return [*words, f" {verb} {abs(by)} {name}" + f" (now {value})" * bool(first["was"])]
    told = naming.value(first["counter"], value)
    if naming.counter_kinds[first["counter"]] not in ("card", "player", "team", "target"):
        return [*words, f" now {'have' if many else 'has'} {name} ", *told]
    if _PARTICIPLE.match(name):
        verb = "are" if many else "is"
        if value is None:
            return [*words, f" {verb} no longer {name} ", *naming.value(first["counter"], first["was"])]
        return [*words, f" {verb} {name} ", *told]
    if value is None:
        return [*words, f" now {'have' if many else 'has'} no {name}"]
    return [*words, f" now {'have' if many else 'has'} ", *told, f" as {'their' if many else 'its'} {name}"]
