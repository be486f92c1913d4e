"""Cuts a history down to what is worth telling, and joins the entries that are told as one."""

import itertools
from collections.abc import Iterable, Iterator
from typing import Any

from ..engine.histories import Entry
from ..language.checking.typed import CheckedGame
from ..language.definition import Definition
from ..language.files.built_in import ROUND_NUMBER, TURN_NUMBER, TURN_PLAYER
from .chosen_cards import options_that_move_their_cards


def news_in(history: list[Entry], game: CheckedGame, with_bookkeeping: bool) -> list[Entry]:
    """It adds the event `turn`, which may have `round`, `number` and `seat`, and a move may gain `top`."""
    definition = game.definition
    # A line with several statements is traced once.
    entries: Iterable[Entry] = (
        entry
        for entry, before in zip(history, [{}, *history], strict=False)
        if entry != before or entry.get("to") != []
    )
    if not with_bookkeeping:
        entries = (entry for entry in _with_turns(entries, definition) if not _is_bookkeeping(entry, definition))
    entries = _with_chosen_cards(_with_top_cards(entries, definition), game)
    of_seats = {each.name for each, kind in game.counter_types.items() if kind.kind in ("player", "team", "target")}
    return [entry for entry in entries if not _is_a_reset(entry, of_seats)]


def _with_turns(history: Iterable[Entry], definition: Definition) -> list[Entry]:
    built_in = {name for name, counter in definition.counters.items() if counter.is_built_in}
    told: list[Entry] = []
    whose: Entry = {}  # a history does not repeat it when a player goes again
    for entry in history:
        counter = entry["counter"] if entry.get("counter") in built_in else None
        if counter == TURN_PLAYER:
            whose = {} if entry["value"] is None else {"seat": entry["value"]}
        elif counter == ROUND_NUMBER:
            told.append({"event": "turn", "round": entry["value"]})
        elif counter == TURN_NUMBER:
            opens_a_round = told and told[-1]["event"] == "turn" and "number" not in told[-1]
            told.append((told.pop() if opens_a_round else {"event": "turn"}) | {"number": entry["value"]} | whose)
        else:
            told.append(entry)
    return told


def _is_bookkeeping(entry: Entry, definition: Definition) -> bool:
    """A move is news if either of its ends is in sight."""
    if entry["event"] == "count" and definition.all_counters[entry["counter"]].bookkeeping:
        return True
    piles = [entry[end] for end in ("from", "to", "at") if isinstance(entry.get(end), dict)]
    return bool(piles) and all(definition.all_zones[pile["zone"]].bookkeeping for pile in piles)


def _with_top_cards(history: Iterable[Entry], definition: Definition) -> list[Entry]:
    """The turning up of a pile's top card is part of the move that put it there."""

    def shows_top(pile: Entry) -> bool:
        return definition.all_zones[pile["zone"]].shows_top

    told: list[Entry] = []
    for entry in history:
        if entry["event"] == "move" and shows_top(entry["from"]) and len(entry["cards"]) == 1 < entry["count"]:
            told.append(entry | {"cards": []})
        elif entry["event"] == "reveal" and shows_top(entry["at"]) and _is_one_card_for_all(entry, definition):
            [top], last = entry["cards"], told[-1] if told else {}
            if last.get("event") == "move" and last["to"] == entry["at"]:
                told[-1] = last if top in last["cards"] else last | {"top": top}
            else:
                told.append(entry | {"top": top})
        else:
            told.append(entry)
    return told


def _is_one_card_for_all(reveal: Entry, definition: Definition) -> bool:
    return len(reveal["to"]) == definition.seating.seats and len(reveal["cards"]) == reveal["count"] == 1


def _with_chosen_cards(history: list[Entry], game: CheckedGame) -> Iterator[Entry]:
    """A choice and the event that carries it out are told as one: "play QS", "bid 2"."""
    later, telling = list(reversed(history)), options_that_move_their_cards(game)
    while later:
        entry = later.pop()
        if entry["event"] == "gather" and later and later[-1]["event"] in ("shuffle", "gather"):
            continue
        if entry["event"] == "choice":
            is_telling, parts = entry["option"] in telling, entry["parts"]
            # A card is often paid for before it moves.
            costs = len(_leading(reversed(later), "count")) if is_telling else 0
            moves = _leading(itertools.islice(reversed(later), costs, None), "move")
            if moves and moves[0]["from"].get("seat") == entry["seat"] and is_telling:
                parts = _as_shown_by(moves[0], parts)
            entry = entry | {"parts": parts}
            if moves and _moves_just(moves, entry) and (not costs or _is_at_hand(moves[0]["from"], entry, game)):
                del later[-1 - costs]
            elif (
                later
                and later[-1].get("seat") == entry["seat"]
                and "by" not in later[-1]
                and str(later[-1].get("value")) in parts
            ):
                later.pop()
        yield entry


def _is_at_hand(pile: Entry, choice: Entry, game: CheckedGame) -> bool:
    """Whether it goes without saying that the chosen card came from this pile."""
    return pile.get("seat") == choice["seat"] or pile["zone"] in game.definition.lists.supplies


def _leading(entries: Iterable[Entry], event: str) -> list[Entry]:
    return list(itertools.takewhile(lambda entry: entry["event"] == event, entries))


def _moves_just(moves: list[Entry], choice: Entry) -> bool:
    """Whether the first of them tells nothing that the choice does not. A gift, a theft or half of a swap does."""
    move, seat, groups = moves[0], choice["seat"], [part for part in choice["parts"] if isinstance(part, dict)]
    named = sorted(name for group in groups for name in group.get("cards", []))
    hidden = sum(group.get("hidden", 0) for group in groups)
    bearer = [move["to"]["on"]["card"]] if "on" in move["to"] else []
    if not (named or hidden) or named != sorted(move["cards"] + bearer) or move["to"].get("seat", seat) != seat:
        return False
    if "top" in move or ("which" in choice and move["from"].get("seat", seat) != seat):
        return False
    stays_with_the_seat = move["from"].get("seat") == seat == move["to"].get("seat")
    is_half_a_swap = any(later["from"].get("seat") == seat for later in moves[1:2])
    return bool(named) or (stays_with_the_seat and move["count"] == hidden and not is_half_a_swap)


def _as_shown_by(move: Entry, parts: list[Any]) -> list[Any]:
    """With the choice's hidden cards named, if moving them laid them open."""
    groups = [part for part in parts if isinstance(part, dict) and "cards" in part]
    hidden = [group for group in groups if group["hidden"]]
    is_all_new = not any(name in move["cards"] for group in groups for name in group["cards"])
    if is_all_new and hidden == [{"cards": [], "hidden": move["count"]}] and len(move["cards"]) == move["count"]:
        return [{"cards": move["cards"], "hidden": 0} if part is hidden[0] else part for part in parts]
    return parts


def _is_a_reset(entry: Entry, of_seats: set[str]) -> bool:
    """The table shows these, and a line for each seat would bury the news."""
    if entry.get("counter") in of_seats and entry["value"] == 0:  # the first seat
        return False
    return (
        entry["event"] == "count" and "by" not in entry and not entry["value"] and bool({"seat", "team"} & set(entry))
    )
