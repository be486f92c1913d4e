"""The numbers under which a solution files each move, made from a seat's view, history and moves.

A quick key digests most of the history, and `solving/quick_keys.py` works it out in kernel code. Where it is not enough
to tell two moves of a game apart, they get exact keys, which digest everything. Policy files hold these numbers, so any
change to them needs a new format.
"""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from ...compiler.ir.operations import hash_combine
from ...engine.histories import Entry
from ...engine.moves import Move

KEY_MASK = 2**62 - 1
SMALL = 2**50  # a thousand numbers below this can be added up
SECRET = -1  # the option of a choice that is not told
_PLAIN_WORDS = {"nothing": -1, "nobody": -1, "none": 0, "no": 0, "yes": 1}


def _digest(text: str) -> int:
    return int.from_bytes(hashlib.sha256(text.encode(errors="replace")).digest()[:8]) & KEY_MASK


@lru_cache(maxsize=4096)
def of_name(name: str) -> int:
    return _digest(name) % SMALL


def of_place(name: str, owner: int | None, slot: object) -> int:
    """Of a pile or a cell."""
    return of_name(f"{name} {owner} {slot}")


def of_value(value: Any) -> int:
    """Of a move's argument, a counter's value, or a part of a choice."""
    if isinstance(value, dict):
        if "cards" in value:
            return of_value(value["cards"]) + int(value["hidden"])
        return of_value(value.get("player", value.get("team")))
    if isinstance(value, list | tuple):
        return sum(map(of_value, value))
    if isinstance(value, str):
        return int(value) if re.fullmatch("-?[0-9]{1,12}", value) else _PLAIN_WORDS.get(value, of_name(value))
    return -1 if value is None else int(value)


def _of_place_in(entry: Entry, noun: str) -> int:
    return of_place(entry[noun], entry.get("seat", entry.get("team")), entry.get("slot"))


def _of_choice(option: str, arguments: Sequence[Any]) -> int:
    digest = of_name(option)
    for argument in arguments:
        digest = hash_combine(digest, of_value(argument))
    return digest


def _of_entry(entry: Entry) -> int | None:
    match entry["event"]:
        case "choice":
            option = entry["option"]
            return hash_combine(entry["seat"], SECRET if option is None else _of_choice(option, entry["parts"][2::2]))
        case "count":
            return hash_combine(_of_place_in(entry, "counter"), of_value(entry["value"]))
        case "reveal":
            return hash_combine(_of_place_in(entry["at"], "zone"), of_value(entry["cards"]) + entry["count"])
    return None


def quick_keys(seat: int, history: Sequence[Entry], moves: Sequence[Move]) -> list[int]:
    """Moves of cards are added up, so it does not matter how the history has joined them."""
    digest, arrivals = 0, Counter[int]()
    for entry in history:
        if entry["event"] == "move":
            target = _of_place_in(entry["to"], "zone")
            way = hash_combine(_of_place_in(entry["from"], "zone"), target) % SMALL
            digest += way * entry["count"]
            for name in entry["cards"]:
                digest += hash_combine(way + arrivals[target], of_value(name))
                arrivals[target] += 1
            digest &= KEY_MASK
        elif (told := _of_entry(entry)) is not None:
            digest = hash_combine(digest, told)
    return [hash_combine(hash_combine(digest, seat), _of_choice(move.name, move.arguments)) for move in moves]


def exact_keys(view: Mapping[str, Any], history: Sequence[Entry], moves: Sequence[Move]) -> list[int]:
    """The order of the moves is left out, as it may follow the numbers of copies. So is the text of a row's test."""
    told = [entry | {"when": ""} if entry["event"] == "row" else entry for entry in history]
    texts = list(map(str, moves))
    state = _digest(json.dumps([view, told, sorted(texts)], sort_keys=True))
    return [_digest(f"{state} {text}") for text in texts]
