"""Tells a history entry by entry, under the names that its file gives, for the author."""

from collections.abc import Iterator

from ...engine.histories import Entry
from ..faces import spoken
from .english import together
from .naming import Naming
from .sentences import Sentence, Words


def trace_of(naming: Naming, history: list[Entry]) -> Iterator[Sentence]:
    for entry, before in zip(history, [{}, *history], strict=False):
        if entry != before or entry.get("to") != []:  # a line with several statements is traced once
            yield _sentence(naming, entry)


def _pile(naming: Naming, pile: Entry) -> Words:
    return [naming.cell(pile), *([" on ", *naming.copy(pile["on"])] if "on" in pile else [])]


def _sentence(naming: Naming, entry: Entry) -> Sentence:
    match entry["event"]:
        case "choice":
            told = naming.parts(entry["parts"][1:], entry)
            return Sentence("choice", [f"{naming.names[entry['seat']]}: {spoken(entry['option'])}", *told])
        case "say" if entry.get("to") == []:
            return Sentence("reason", naming.parts(entry["parts"]))
        case "say":
            whisper = f"(to {together([naming.names[seat] for seat in entry['to']])}) " if "to" in entry else ""
            return Sentence("saying", [whisper, *naming.parts(entry["parts"])])
        case "row":
            return Sentence("reason", [f"{spoken(entry['table'])}: {entry['row']}"])
        case "count":
            name = naming.cell(entry, "counter")
            cell: Words = [name[0].upper() + name[1:]]
            cell = [*naming.copy(entry), f"'s {spoken(entry['counter'])}"] if "card" in entry else cell
            change = f" ({entry['by']:+})" if "by" in entry else ""
            return Sentence("count", [*cell, ": ", *naming.value(entry["counter"], entry["value"]), change])
        case "move":
            cards = naming.cards(
                entry["cards"], entry["count"], list(entry.get("which", [])), entry["from"].get("seat")
            )
            return Sentence(
                "cards", [*cards, " from ", *_pile(naming, entry["from"]), " to ", *_pile(naming, entry["to"])]
            )
        case "reveal":
            seers = together([naming.names[seat] for seat in entry["to"]])
            shown = f"shown{f' to {seers}' * (len(entry['to']) < len(naming.names))} in {naming.cell(entry['at'])}: "
            return Sentence("cards", [shown, *naming.cards(entry["cards"], entry["count"])])
        case "gather":
            return Sentence("cards", [f"all cards to {naming.cell(entry['to'])}"])
        case "shuffle":
            return Sentence("cards", [f"shuffling {naming.cell(entry['at'])}"])
    return Sentence("end", [naming.result(entry["outcome"], entry["winners"])])
