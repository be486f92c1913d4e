"""A choice and what carries it out are told as one: "plays Q♠", "draws a card", "buys Fig for 3 coins"."""

import itertools
from collections import Counter
from collections.abc import Iterator
from typing import Any

from ...engine.histories import Entry
from ...language.checking.typed import CheckedGame
from ..faces import spoken
from .chosen_cards import options_that_move_their_cards
from .counts import is_a_score, noun_of
from .english import amount, can_be_counted, is_a_verb, together
from .naming import Naming
from .sentences import Clause, Words

_VERBS_FOR_A_MOVE = ("discard", "draw", "flip", "lay", "pick up", "play", "take", "turn up")


def choice(naming: Naming, entry: Entry, effects: list[Entry]) -> Clause:
    """It takes the entries that it tells out of `effects`."""
    subject = naming.subject(entry)
    if entry["option"] is None:
        return Clause("choice", [" a secret choice"], subject, "make")
    costs = _leading(effects, "count")
    moves = _leading(effects[len(costs) :], "move")
    name, parts = spoken(entry["option"]), _as_shown_by(moves, entry, naming.game)[1:]
    words = naming.parts([" and " if part == " " and at else part for at, part in enumerate(parts)], entry)
    if carried := _carrying_out(moves, entry, parts, naming.game):
        del effects[len(costs) : len(costs) + len(carried)]
        receiver = carried[0]["to"].get("seat", entry["seat"])
        if receiver != entry["seat"] and {"player": receiver} not in parts:
            words += [f" to {naming.player(receiver)}"]
    elif moves and not parts and name in _VERBS_FOR_A_MOVE and _is_own(moves[0], entry):
        words = [" ", *naming.cards(moves[0]["cards"], moves[0]["count"])]
        del effects[len(costs)]
    if any(isinstance(part, dict) and "cards" in part for part in parts):
        words += _price(naming, entry, costs, effects)
    verb, _, rest = name.partition(" ")
    if not is_a_verb(verb):
        return Clause("choice", [f" “{name}”", *words], subject, "choose")
    return Clause("choice", [f" {'the turn' if rest == 'turn' else rest}".rstrip(), *words], subject, verb)


def with_chosen_cards(history: list[Entry], game: CheckedGame) -> Iterator[Entry]:
    """A plain history, in which a choice takes the place of the moves that carry it out."""
    later = list(history)
    while later:
        entry = later.pop(0)
        if entry["event"] == "choice":
            moves = _leading(later, "move")
            entry = entry | {"parts": _as_shown_by(moves, entry, game)}
            del later[: len(_carrying_out(moves, entry, entry["parts"], game))]
        yield entry


def _price(naming: Naming, entry: Entry, counts: list[Entry], effects: list[Entry]) -> Words:
    paid = [
        count
        for count in counts
        if count.get("seat") == entry["seat"] and count.get("by", 0) < 0
        if can_be_counted(noun_of(count)) and not is_a_score(naming, count)
    ]
    effects[:] = [effect for effect in effects if not any(effect is count for count in paid)]
    return [f" for {together([amount(-count['by'], noun_of(count)) for count in paid])}"] if paid else []


def _leading(entries: list[Entry], event: str) -> list[Entry]:
    return list(itertools.takewhile(lambda entry: entry["event"] == event, entries))


def _is_own(move: Entry, choice: Entry) -> bool:
    return {move[end].get("seat") for end in ("from", "to")} - {None} == {choice["seat"]}


def _carrying_out(moves: list[Entry], choice: Entry, parts: list[Any], game: CheckedGame) -> list[Entry]:
    """The first moves, as far as they move only the chosen cards. One that takes another player's says more."""
    groups = [part for part in parts if isinstance(part, dict) and "cards" in part]
    named, hidden = Counter(name for group in groups for name in group["cards"]), sum(g["hidden"] for g in groups)
    hidden *= choice["option"] in options_that_move_their_cards(game)  # or unseen cards that move may be others
    for at, move in enumerate(moves):
        named.subtract(move["cards"])
        hidden -= move["count"] - len(move["cards"])
        if hidden < 0 or -named or move["from"].get("seat", choice["seat"]) != choice["seat"]:
            return moves[:at]
    return moves


def _as_shown_by(moves: list[Entry], choice: Entry, game: CheckedGame) -> list[Any]:
    """The choice's parts, with its hidden cards named if moving them laid them open."""
    parts: list[Any] = choice["parts"]
    is_own = moves and moves[0]["from"].get("seat") == choice["seat"]
    if not (is_own and choice["option"] in options_that_move_their_cards(game)):
        return parts
    move = moves[0]
    groups = [part for part in parts if isinstance(part, dict) and "cards" in part]
    hidden = [group for group in groups if group["hidden"]]
    is_all_new = not any(name in move["cards"] for group in groups for name in group["cards"])
    if is_all_new and hidden == [{"cards": [], "hidden": move["count"]}] and len(move["cards"]) == move["count"]:
        return [{"cards": move["cards"], "hidden": 0} if part is hidden[0] else part for part in parts]
    return parts
