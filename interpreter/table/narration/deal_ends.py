"""Finds where a deal has been decided, and its cards are still on the table."""

from collections.abc import Iterator

from ...engine.histories import Entry
from ..faces import is_a_hand
from .counts import is_a_score
from .naming import Naming
from .sayings import is_a_saying, tells_a_choice


def reckonings(naming: Naming, story: list[Entry]) -> Iterator[range]:
    """The entries that tell how a deal or the game came out. The table is cleared after each, but for the last."""
    start: int | None = None
    last, is_settled = 0, False
    for at, entry in enumerate(story):
        is_a_count = entry["event"] == "count"
        if is_a_score(naming, entry) or (_reports(naming, entry) and not is_settled):
            start, last = at if start is None else start, at
        elif is_a_count and naming.subject(entry) and "by" in entry and at == last + 1:
            last = at
        elif is_a_count and naming.subject(entry) is None:  # such as the next dealer
            is_settled |= start is not None and any(is_a_score(naming, each) for each in story[start:at])
        elif start is not None and (entry["event"] in ("gather", "end") or _clears_all_hands(naming, story, at)):
            yield range(start, last + 1)
            start, is_settled = None, False


def _reports(naming: Naming, entry: Entry) -> bool:
    if entry["event"] == "reveal":
        return len(entry["to"]) == len(naming.names) and not naming.zone(entry["at"]).shows_top
    return is_a_saying(entry) and "to" not in entry and not tells_a_choice(entry)


def _clears_all_hands(naming: Naming, story: list[Entry], start: int) -> bool:
    later = story[start : start + len(naming.names)]
    moves = [entry for entry in later if entry["event"] == "move" and "seat" not in entry["to"]]
    hands = {move["from"].get("seat") for move in moves if is_a_hand(naming.zone(move["from"]))}
    return len(hands) == len(naming.names) > 1 and all(naming.zone(move["to"]).seen_by == "nobody" for move in moves)
