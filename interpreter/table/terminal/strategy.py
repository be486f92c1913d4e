"""A strategy in the game's own words: "with a jack, after their check: bet 33%"."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ...engine.game import Game, State, rules_of
from ...engine.histories import Entry
from ...engine.moves import Move
from ...language.checking import typed
from ...language.diagnostics import counted
from ...language.files.holders import Holder
from ..faces import faces_of, spoken
from ..narration.choices import with_chosen_cards
from ..narration.english import together
from ..narration.naming import between
from ..narration.news import is_bookkeeping

_RANKS = {"A": "an ace", "J": "a jack", "Q": "a queen", "K": "a king", "8": "an 8"}
_SAME_ODDS = 0.02
_MOST_MOVES = 8


@dataclass
class Advice:
    """What to do in the information states that read alike."""

    seat: int
    situation: str
    reach: float  # how often a game comes to them
    odds: dict[str, float]  # by move, the likeliest first

    def __str__(self) -> str:
        likely = [(move, odds) for move, odds in self.odds.items() if odds >= 0.005][:_MOST_MOVES]
        others = 1 - sum(odds for _, odds in likely)
        if not likely:
            return f"{self.situation}: any of many moves, each less than 1%"
        if len(likely) == 1 and others < 0.01:
            return f"{self.situation}: {likely[0][0]}"
        moves = [f"{move} ({odds:.0%})" if move[-1].isdigit() else f"{move} {odds:.0%}" for move, odds in likely]
        return f"{self.situation}: {', '.join(moves + [f'others {others:.0%}'] * (others >= 0.01))}"


def advice_for(game: Game, situations: Iterable[tuple[State, float, Sequence[float]]]) -> list[Advice]:
    """Most often reached first. States that are played differently are told in enough detail to set them apart."""
    brief, full = _Describer(game, in_full=False), _Describer(game, in_full=True)
    groups: dict[tuple[int, str], list[tuple[Advice, Advice]]] = defaultdict(list)
    for state, reach, odds in situations:
        seat = state.player or 0
        view, moves = state.view(seat), state.moves()
        history = [entry for entry in state.history(seat) if not is_bookkeeping(entry, rules_of(game).definition)]
        news = list(with_chosen_cards(history, rules_of(game).checked))
        short, long = (each.advice(view, news, moves, reach, odds) for each in (brief, full))
        groups[seat, short.situation].append((short, long))
    found = []
    for group in groups.values():
        joined = _joined([short for short, _ in group])
        found += joined if len(joined) == 1 else _joined([long for _, long in group])
    return sorted(found, key=lambda advice: -round(advice.reach, 6))


def _joined(all_advice: list[Advice]) -> list[Advice]:
    kept: dict[str, list[Advice]] = defaultdict(list)
    for advice in all_advice:
        if same := next((other for other in kept[advice.situation] if _agree(advice, other)), None):
            same.reach += advice.reach
        else:
            kept[advice.situation].append(advice)
    return [advice for group in kept.values() for advice in group]


def _agree(one: Advice, other: Advice) -> bool:
    return one.odds.keys() == other.odds.keys() and all(
        abs(odds - other.odds[move]) < _SAME_ODDS for move, odds in one.odds.items()
    )


def _by_rank(game: typed.CheckedGame) -> dict[str, str]:
    """Names such as "a jack" for the ordinary playing cards, if the rules never tell two of a rank apart."""
    deck = game.definition.deck
    faces = faces_of(game.definition)
    ranks = [faces[name].rank or name for name in deck.names]
    for node in typed.walk([routine.body for routine in game.routines]):
        facts: Sequence[int] = ()
        if isinstance(node, typed.Lookup) and node.key.type.kind == "card":
            facts = node.table
        elif isinstance(node, typed.Constant) and node.type.kind in ("card", "cards") and node.value >= 0:
            cards = node.value if node.type.kind == "cards" else 1 << node.value
            facts = [cards >> card & 1 for card in range(len(ranks))]
        if len(set(zip(ranks, facts, strict=False))) > len(set(ranks)):
            return {}
    return {name: _RANKS.get(face.rank, f"a {face.rank}") for name, face in faces.items() if face.rank}


class _Describer:
    def __init__(self, game: Game, in_full: bool) -> None:
        checked = rules_of(game).checked
        self.definition, self.seats, self.in_full = checked.definition, game.players, in_full
        self.names = {} if in_full else _by_rank(checked)
        self.kinds = {counter.name: kind.kind for counter, kind in checked.counter_types.items()}
        rules = typed.walk([routine.body for routine in checked.routines])
        # Without dice, counters and sayings mostly repeat what the cards and choices have told.
        self.tells_numbers = in_full or any(
            typed.is_operation(node, typed.Operator.RANDOM) and node.type.kind != "card" for node in rules
        )
        self.seat = 0

    def advice(
        self, view: dict[str, Any], news: list[Entry], moves: Sequence[Move], reach: float, odds: Sequence[float]
    ) -> Advice:
        self.seat = view["seat"]
        held, story = list(self._held(view)), list(self._story(news))
        parts = [f"with {together(held)}"] * bool(held) + [f"after {', '.join(story)}"] * bool(story)
        by_move: dict[str, float] = defaultdict(float)
        for move, share in zip(moves, odds, strict=True):
            by_move[self._move(move)] += share
        likeliest = dict(sorted(by_move.items(), key=lambda pair: -round(pair[1], 3)))
        return Advice(self.seat, ", ".join(parts) or "at the start", reach, likeliest)

    def _cards(self, names: Sequence[str], count: int = 0) -> str:
        hidden = [counted(count - len(names), "card")] * (count > len(names))
        if any(name in self.names for name in names):
            return together([self.names.get(name, name) for name in names] + hidden)
        copies = [name + f" x{copies}" * (copies > 1) for name, copies in Counter(names).items()]
        return together([between(copies).join(copies)] * bool(names) + hidden) or "no cards"

    def _move(self, move: Move) -> str:
        words = str(move).removeprefix(move.name).split(" ")
        return spoken(move.name) + " ".join(self.names.get(word, word) for word in words)

    def _whose(self, seat: int) -> str:
        return "your" if seat == self.seat else "their" if self.seats == 2 else f"player {seat + 1}'s"

    def _place(self, cell: Entry, noun: str) -> str:
        owner = (
            self._whose(cell["seat"]) if "seat" in cell else f"team {cell['team'] + 1}'s" if "team" in cell else "the"
        )
        return f"{owner} {spoken(cell[noun])}" + (f" {cell['slot']}" if "slot" in cell else "")

    def _held(self, view: dict[str, Any]) -> Iterator[str]:
        """The seat's own cards."""
        zones = [zone for zone in self.definition.zones.values() if zone.per == "player" and not zone.bookkeeping]
        for zone in zones:
            own = view["zones"][zone.name][self.seat]
            for slot, pile in own.items() if zone.slots else [("", own)]:
                if pile["cards"]:
                    where = f" in your {spoken(zone.name)} {slot}".rstrip()
                    yield self._cards(pile["cards"]) + where * (zone.name != "hand" or bool(slot))

    def _is_open(self, holder: Holder, cell: Entry) -> bool:
        return holder.seen_by == "everyone" or (holder.seen_by in ("owner", "team") and cell.get("seat") == self.seat)

    def _story(self, news: list[Entry]) -> Iterator[str]:
        is_dealt = has_chosen = False  # until then, cards come from an unshuffled deck, or are still in the hand
        for entry in news:
            match entry["event"]:
                case "shuffle":
                    is_dealt = True
                case "choice":
                    is_dealt = has_chosen = True
                    words = [spoken(entry["option"]), *entry["parts"][1:]] if entry["option"] else ["secret choice"]
                    yield f"{self._whose(entry['seat'])} {self._parts(words)}"
                case "move":
                    is_new = not self._is_open(self.definition.all_zones[entry["from"]["zone"]], entry["from"])
                    is_held = entry["to"].get("seat") == self.seat and not has_chosen
                    if self.in_full or (entry["cards"] and is_new and is_dealt and not is_held):
                        yield f"{self._cards(entry['cards'], entry['count'])} to {self._place(entry['to'], 'zone')}"
                case "reveal" if entry["cards"]:
                    yield f"{self._cards(entry['cards'])} shown in {self._place(entry['at'], 'zone')}"
                case "say" if self.tells_numbers or "to" in entry:
                    yield f'"{self._parts(entry["parts"]).rstrip(".")}"'
                case "count" if (
                    self.tells_numbers or self.definition.all_counters[entry["counter"]].seen_by != "everyone"
                ):
                    owner = f" of {entry['card']}" if "card" in entry else ""
                    yield f"{self._place(entry, 'counter')}{owner} at {self._value(entry['counter'], entry['value'])}"
                case "row" if self.in_full:
                    yield f"{spoken(entry['table'])}: {entry['row']}"

    def _value(self, counter: str, value: Any) -> str:
        kind = self.kinds[counter]
        if value is None or kind == "flag":
            return "none" if value is None else "yes" if value else "no"
        if isinstance(value, int) and kind in ("player", "target", "team"):
            return f"{'team' if kind == 'team' else 'player'} {value + 1}"
        return str(value)

    def _parts(self, parts: list[Any]) -> str:
        words = []
        for part in parts:
            if isinstance(part, str):
                words.append(part)
            elif "cards" in part:
                words.append(self._cards(part["cards"], len(part["cards"]) + part["hidden"]))
            else:
                [(kind, number)] = part.items()
                words.append(f"{kind} {number + 1}")
        return "".join(words)
