"""What happens to cards, in words."""

import itertools
import re
from collections.abc import Iterator

from ...engine.histories import Entry
from ...language.diagnostics import counted
from ...language.files.built_in import RESERVE
from ..faces import is_a_hand, is_in_play, spoken
from .english import together
from .naming import Naming
from .sayings import seats_named
from .sentences import Clause, Words, statement

_DISCARDS = re.compile(r"discard|grave|muck|scrap|trash|waste")
_MOST_NAMED, _MOST_NAMED_AGAIN = 6, 4  # the table shows more cards better than a sentence does


def moves(naming: Naming, entries: list[Entry], lead: Entry) -> Iterator[Clause]:
    """`lead` is the choice or saying that they follow from, or else empty."""
    for is_dealt, group in itertools.groupby(entries, lambda move: _is_dealt(naming, move)):
        run = list(group)
        deal = _deal(naming, run) if is_dealt else None
        yield from [deal] if deal else _sweeps(naming, run, lead)


def _sweeps(naming: Naming, entries: list[Entry], lead: Entry) -> Iterator[Clause]:
    sweeps: list[list[Entry]] = []
    for move in entries:
        same = (sweep for sweep in sweeps[-len(naming.names) :] if _are_one_sweep(naming, sweep[0], move))
        if sweep := next(same, None):
            sweep.append(move)
        else:
            sweeps.append([move])
    for sweep in sweeps:
        if not _is_foretold(naming, sweep, lead):
            yield from _sweep(naming, sweep, lead)
        elif taken := _taken(naming, sweep):
            yield Clause("cards", [], taken=taken)


def _are_one_sweep(naming: Naming, first: Entry, move: Entry) -> bool:
    """A player's layout is one place, and so are all the places from which they discard."""
    ends = [{key: value for key, value in each["to"].items() if key != "slot"} for each in (first, move)]
    is_tidied_up = first["from"].get("seat", -1) == move["from"].get("seat") == move["to"].get("seat")
    return ends[0] == ends[1] and (first["from"]["zone"] == move["from"]["zone"] or is_tidied_up)


def _is_dealt(naming: Naming, move: Entry) -> bool:
    """From a face-down pile, and face down to a player."""
    left, entered = naming.zone(move["from"]), naming.zone(move["to"])
    is_hidden = left.seen_by == "nobody" and entered.seen_by != "everyone"
    return is_hidden and "seat" in move["to"] and naming.tells_of(entered)


def _deal(naming: Naming, dealt: list[Entry]) -> Clause | None:
    """If it gives about as many to each."""
    counts = [sum(move["count"] for move in dealt if move["to"]["seat"] == seat) for seat in range(len(naming.names))]
    if len(counts) == 1 or not min(counts) or max(counts) - min(counts) > 1:
        return None
    cards = counted(max(counts), "card") if max(counts) == min(counts) else f"{min(counts)} or {max(counts)} cards"
    return statement("cards", f"Each player gets {cards}")


def _is_foretold(naming: Naming, sweep: list[Entry], lead: Entry) -> bool:
    """A saying about a player, such as who takes the trick, stands for a move that shows nothing new."""
    if lead.get("event") != "say" or not seats_named(naming, lead):
        return False
    is_turned_up = naming.zone(sweep[0]["to"]).seen_by == "everyone"
    return all(
        zone.seen_by == "everyone" or (zone.per == "table" and zone.name != "deck" and not is_turned_up)
        for zone in (naming.zone(move["from"]) for move in sweep)
    )


def _taken(naming: Naming, sweep: list[Entry]) -> list[tuple[int, list[str]]]:
    """A trick, card by card."""
    cards: dict[int, list[str]] = {}
    for move in sweep:
        zone = naming.zone(move["from"])
        if "seat" in move["from"] and zone.seen_by == "everyone" and not zone.slots and not is_in_play(zone):
            cards.setdefault(move["from"]["seat"], []).extend(move["cards"])
    return list(cards.items()) if len(cards) > 1 else []


def _sweep(naming: Naming, sweep: list[Entry], lead: Entry) -> Iterator[Clause]:
    source, target, count = sweep[0]["from"], sweep[0]["to"], sum(move["count"] for move in sweep)
    left, entered = naming.zone(source), naming.zone(target)
    names = [name for move in sweep for name in move["cards"]]
    is_seen_already = left.seen_by == "everyone" or naming.seat_of(source) == naming.you is not None
    names = [] if count > (_MOST_NAMED_AGAIN if is_seen_already else _MOST_NAMED) else names
    which = [copy for move in sweep for copy in move.get("which", [])]
    cards, verb = naming.cards(names, count, which, source.get("seat")), "is" if count == 1 else "are"
    giver = naming.subject(source) if len({move["from"].get("seat") for move in sweep}) == 1 else None
    taker, taken = naming.subject(target), _taken(naming, sweep)
    if not naming.tells_of(entered):
        are_tokens = target["zone"] == RESERVE
        yield statement(
            "cards", *cards, (" vanishes" if count == 1 else " vanish") if are_tokens else f" {verb} put away"
        )
    elif "on" in target:
        yield statement("cards", *cards, f" {verb} put on ", *naming.copy(target["on"]))
    elif "on" in source or (is_in_play(left) and giver == taker):
        goes = "goes" if count == 1 else "go"
        yield statement("cards", naming.owner(source), *cards, f" {goes} to {naming.cell(target)}")
    elif taker and taken:
        yield Clause("cards", [" both" if count == 2 else f" all {count} cards"], taker, "take", taken)
    elif giver and taker and giver != taker:
        if lead.get("event") == "choice" and lead["seat"] == target.get("seat"):
            is_unnamed = source.get("seat") not in seats_named(naming, lead)
            yield Clause("cards", [" ", *cards, f" from {_called(naming, source)}" * is_unnamed], taker, "get")
        else:
            yield Clause("cards", [" ", *cards, f" to {_called(naming, target)}"], giver, "give")
    elif giver:
        yield from _own_move(naming, sweep[0], [" ", *cards])
    elif taker:
        is_drawn = left.seen_by == "nobody" and left.name != RESERVE and is_a_hand(entered)
        place = f" from {naming.cell(source)}" if left.seen_by != "nobody" and left.per == "table" else ""
        yield Clause("cards", [" ", *cards, place], taker, "draw" if is_drawn else "take" if place else "get")
    elif left.seen_by == "nobody" and entered.seen_by == "everyone":
        yield statement("cards", *cards, f" {verb} turned up")
    elif taken:
        yield Clause("cards", [], taken=taken)
    elif left.seen_by == "everyone" and lead.get("event") != "say":
        yield statement("cards", *(cards if count == 1 else ["the cards"]), f" {verb} put away")


def _called(naming: Naming, pile: Entry) -> str:
    seat = naming.seat_of(pile)
    return naming.team(pile["team"]) if seat is None else naming.player(seat)


def _own_move(naming: Naming, move: Entry, cards: Words) -> Iterator[Clause]:
    """Of a player's cards, to another of their piles or to the table."""
    left, entered, subject = naming.zone(move["from"]), naming.zone(move["to"]), naming.subject(move["from"])
    is_own = "seat" in move["to"]
    if _DISCARDS.search(entered.name):
        yield Clause("cards", cards, subject, "discard")
    elif is_own and is_a_hand(entered):
        verb, back = ("draw", "") if left.seen_by == "nobody" else ("take", " into the hand")
        yield Clause("cards", [*cards, back], subject, verb)
    elif left.seen_by == "nobody" and entered.seen_by == "everyone":
        yield Clause("cards", [" up", *cards], subject, "turn")
    elif is_a_hand(left) and entered.seen_by == "everyone":
        yield Clause("cards", [" down", *cards], subject, "lay")
    else:
        place = spoken(entered.name) if is_own else naming.cell(move["to"]).removeprefix("the ")
        yield Clause("cards", [*cards, f" in the {place}"], subject, "put")


def reveals(naming: Naming, entries: list[Entry], told: set[str]) -> Iterator[Clause]:
    """`told` are the cards that other words name."""
    for _, group in itertools.groupby(entries, lambda entry: (naming.subject(entry["at"]), entry["to"])):
        run = list(group)
        names, count = [name for entry in run for name in entry["cards"]], sum(entry["count"] for entry in run)
        at, seers, cards = run[0]["at"], run[0]["to"], naming.cards(names, count)
        to = "" if len(seers) == len(naming.names) else f" to {together([naming.player(seat) for seat in seers])}"
        if names and told.issuperset(names):
            continue
        if subject := naming.subject(at):
            yield Clause("cards", [" ", *cards, to], subject, "show")
        else:
            yield statement("cards", *cards, f" {'is' if count == 1 else 'are'} shown{to}")


def shuffles(naming: Naming, entries: list[Entry]) -> Iterator[Clause]:
    """A gathering is told only if the cards are not shuffled."""
    piles = [entry["at"] for entry in entries if entry["event"] == "shuffle"]
    if len(entries) == 1 and piles and (subject := naming.subject(piles[0])):
        yield Clause("cards", [f" the {spoken(piles[0]['zone'])}"], subject, "shuffle")
    else:
        yield statement("cards", f"the cards are {'shuffled' if piles else 'gathered'}")
