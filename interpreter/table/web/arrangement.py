"""How a game is laid out on the page. A file does not say, so a few trial games show how each zone is used.

The trials have fixed seeds, and so tell nothing of any table.
"""

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from ...engine.game import Game
from ...engine.kernel.codes import Event, Tail
from ...engine.moves import Moves
from ...engine.stepping import Position, bits_of
from ...language.diagnostics import GameError, Span
from ...language.files.holders import Holder, Zone
from ...language.syntax import tree
from ..faces import faces_of, order_in_hand, spoken

_TRIAL_GAMES, _TRIAL_MOVES, _TRIAL_STEPS = 10, 300, 300_000  # whichever is reached first
_MOST_SPREAD = 10
_SHARE_TO_BE_LASTING = 0.4  # a zone that holds cards this often is drawn even while it is empty
_SHARE_OF_A_DRAW = 0.8  # not all, as now and then the pile is refilled first
_MOST_IN_A_TRICK = 3  # cards of one player, on average


@dataclass
class _Use:
    most: int = 0  # in one pile
    looks: int = 0  # at one of its piles, while someone is asked
    looks_with_cards: int = 0
    arrivals: int = 0
    size_on_arrival: int = 0  # summed
    arrived: int = 0
    left: int = 0
    is_chosen_from: bool = False


class Arrangement:
    def __init__(self, game: Game) -> None:
        self.game = game
        definition, positions = game._checked.definition, list(_tried(game))
        uses = _uses(positions)
        self.zones = [self._zone(zone, uses[zone.name]) for zone in definition.zones.values()]
        self.draws = _draws(positions)
        self.counters = [
            _holder(counter) | {"kind": game._checked.counter_types[counter].kind}
            for counter in definition.counters.values()
        ]
        self.slot_arguments = dict(_slot_arguments(game))
        order = order_in_hand(definition.deck)
        self.faces = sorted(faces_of(definition.deck).values(), key=lambda face: order[face.name])

    def _zone(self, zone: Zone, use: _Use) -> dict[str, Any]:
        is_stack, is_open = zone in self.game._checked.stacks, zone.seen_by == "everyone"
        is_swept = use.left >= 0.8 * use.arrived > 0 and use.size_on_arrival <= _MOST_IN_A_TRICK * use.arrivals
        zones = self.game._checked.definition.zones.values()
        holds_cards_in_secret = any(other.per == "player" and other.seen_by in ("owner", "team") for other in zones)
        if zone.slots:
            style = "layout"
        elif zone.seen_by == "nobody":
            style = "heap"
        elif zone.per == "player" and (not is_open or (use.is_chosen_from and not holds_cards_in_secret)):
            style = "hand"
        elif zone.per == "player" and is_swept and not use.is_chosen_from:
            style = "trick"
        elif use.most > _MOST_SPREAD and (is_stack or not use.is_chosen_from):
            style = "heap"
        else:
            style = "spread"
        return _holder(zone) | {
            "style": style,
            "columns": zone.columns,
            "ordered": is_stack,
            "lasting": use.looks_with_cards > _SHARE_TO_BE_LASTING * use.looks
            or (style == "trick" and use.arrivals > _TRIAL_MOVES // 10),
        }


def _holder(holder: Holder) -> dict[str, Any]:
    return {
        "name": holder.name,
        "label": spoken(holder.name),
        "per": holder.per,
        "seen_by": holder.seen_by,
        "slots": [str(slot) for slot in holder.slots],
    }


def _tried(game: Game) -> Iterator[Position]:
    stepper, moves, steps = game._stepper, 0, 0
    for seed in range(_TRIAL_GAMES):
        with suppress(GameError):
            state = game.start(seed)
            while True:
                yield state._position
                moves, steps = moves + 1, steps + stepper.engine.get(stepper.machine.steps)[0]
                if moves > _TRIAL_MOVES or steps > _TRIAL_STEPS:
                    return
                if state.over:
                    break
                state.play(Moves(state._position).at_random())


def _draws(positions: list[Position]) -> dict[int, Zone]:
    """The options that begin by giving the chooser a card from one face-down pile, which can then be tapped."""
    sources: dict[int, Counter[Zone | None]] = defaultdict(Counter)
    for position in positions:
        machine = position.stepper.machine
        events = [event for event in position.turn.events if event[1] >> machine.seats + 1 & 1]
        for (kind, _, seat, option, _, _), after in itertools.zip_longest(events, events[1:]):
            if kind != Event.CHOSE or option < 0:
                continue
            source = None
            if after and after[0] == Event.MOVED and after[4] == 1:
                (zone, owner, _), (target, receiver, _) = machine.place_names[after[2]], machine.place_names[after[3]]
                is_within_reach = zone.seen_by == "nobody" and not zone.slots and owner in (None, seat)
                source = zone if is_within_reach and target.per == "player" and receiver == seat else None
            sources[option][source] += 1
    return {
        option: zone
        for option, times in sources.items()
        for zone in times
        if zone and times[zone] > _SHARE_OF_A_DRAW * times.total()
    }


def _uses(positions: list[Position]) -> dict[str, _Use]:
    uses: dict[str, _Use] = defaultdict(_Use)
    sizes: Counter[int] = Counter()
    for position in positions:
        if position.turn.number == 0:
            sizes = Counter({0: position.stepper.machine.cards})
        _note(position, sizes, uses)
    return uses


def _note(position: Position, sizes: Counter[int], uses: dict[str, _Use]) -> None:
    """`sizes` follows the piles through the turn, as a trick may be laid and swept between two moves."""
    machine, referee = position.stepper.machine, position.stepper.machine.seats + 1

    def use_of(place: int) -> _Use:
        return uses[machine.place_names[place][0].name]

    for kind, audience, source, target, count, _ in position.turn.events:
        if kind == Event.GATHERED:
            for place in sizes:
                use_of(place).left += sizes[place]
            sizes.clear()
            sizes[source] = machine.cards
        elif kind == Event.MOVED and audience >> referee & 1:
            sizes[source] -= count
            sizes[target] += count
            use_of(source).left += count
            use = use_of(target)
            use.most, use.arrived = max(use.most, sizes[target]), use.arrived + count
            use.arrivals, use.size_on_arrival = use.arrivals + 1, use.size_on_arrival + sizes[target]
    for place in range(len(machine.place_names)):
        sizes[place] = position.read(machine.held, place).bit_count()
        use_of(place).looks += 1
        use_of(place).looks_with_cards += sizes[place] > 0
    offered = 0
    for offer in position.offers:
        option = position.stepper.lowered.options[offer.option]
        offered |= offer.pool if option.tail != Tail.NONE else 0
        for argument, number in zip(option.types, offer.arguments, strict=False):
            offered |= (
                number if argument.kind == "cards" else 1 << number if argument.kind == "card" and number >= 0 else 0
            )
    for card in bits_of(offered):
        use_of(position.read(machine.place_of, card)).is_chosen_from = True


def _slot_arguments(game: Game) -> Iterator[tuple[tuple[Span, int], Zone]]:
    """The arguments that pick a slot of the table's layout or the chooser's own, which can then be tapped.

    In `replace n in 1..6: move p.grid[n] to discard`, that is `n`.
    """
    definition = game._checked.definition
    bodies = [routine.body for routine in (*definition.document.routines, *definition.effects.values())]
    for ask in (node for node in tree.walk(bodies) if isinstance(node, tree.Ask)):
        chooser = ask.each or ask.who
        for option in ask.options:
            names = [binding.name.name for binding in option.bindings]
            for node in tree.walk(option.body):
                if isinstance(node, tree.Index) and isinstance(node.index, tree.Name) and node.index.name in names:
                    zone = definition.zones.get(_own_zone(node.group, chooser))
                    if zone and zone.slots and (zone.per == "table") == isinstance(node.group, tree.Name):
                        yield (option.name.span, names.index(node.index.name)), zone


def _own_zone(group: tree.Expression, chooser: tree.Expression) -> str:
    match group, chooser:
        case tree.Name(name=name), _:
            return name
        case tree.Attribute(owner=tree.Name(name=owner), name=zone), tree.Name(name=asked) if owner == asked:
            return zone.name
    return ""
