"""How a game is laid out on the page. A file does not say, so a few trial games show how each zone is used.

The trials have fixed seeds, and so tell nothing of any table.
"""

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from ...engine.events import Chose, Gathered, Moved
from ...engine.game import Game, position_of, rules_of
from ...engine.inner import bits_of
from ...engine.moves import moves_of, random_move
from ...engine.stepping import Position
from ...language.diagnostics import GameError, Span
from ...language.files.built_in import DECK_NAME
from ...language.files.holders import Holder, Zone
from ...language.syntax import tree
from ..faces import faces_of, order_in_hand, spoken, supply_zones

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
    has_state: bool = False  # counters or cards have lain on its cards
    is_shared: bool = False  # several of its piles have held cards at once
    lowered: set[str] = field(default_factory=set)  # flags that started true, and were false on its cards


class Arrangement:
    def __init__(self, game: Game) -> None:
        self.game = game
        definition, positions = rules_of(game).definition, list(_tried(game))
        uses = _uses(positions)
        styles = _styles(game, uses)
        self.zones = [self._zone(zone, styles[zone], uses[zone.name]) for zone in definition.zones.values()]
        self.flags = _flags(game, styles, uses)
        self.draws = _draws(positions)
        self.counters = [
            _holder(counter) | {"kind": rules_of(game).checked.counter_types[counter].kind}
            for counter in definition.counters.values()
        ]
        self.slot_arguments = dict(_slot_arguments(game))
        self.seat_arguments = _seat_arguments(game)
        self.stats = list(
            dict.fromkeys(spoken(label) for zone in definition.all_zones.values() for label in zone.shows)
        )
        order = order_in_hand(definition.deck)
        self.faces = sorted(faces_of(definition).values(), key=lambda face: order[face.name])

    def _zone(self, zone: Zone, style: str, use: _Use) -> dict[str, Any]:
        return _holder(zone) | {
            "style": style,
            "columns": zone.columns,
            "ordered": zone in rules_of(self.game).checked.stacks,
            "top": zone.shows_top,
            "front": style == "field" and bool(zone.shows),
            "lasting": use.looks_with_cards > _SHARE_TO_BE_LASTING * use.looks
            or (style == "trick" and use.arrivals > _TRIAL_MOVES // 10)
            or style in ("field", "supply"),
        }


def _flags(game: Game, styles: dict[Zone, str], uses: dict[str, _Use]) -> dict[str, set[str]]:
    """A flag that starts true is so in every hand and heap too. It means something only where it can turn false."""
    definition = rules_of(game).definition
    untried = set(definition.card_counters).difference(*(use.lowered for use in uses.values()))
    return {
        name: uses[name].lowered | (untried if styles.get(zone) == "field" else set())
        for name, zone in definition.all_zones.items()
    }


def _styles(game: Game, uses: dict[str, _Use]) -> dict[Zone, str]:
    styles = {zone: _style(game, zone, uses[zone.name]) for zone in rules_of(game).definition.zones.values()}
    # Beside a field or a supply, the open cards that are merely put aside give way.
    if "supply" in styles.values() or any(style == "field" and zone.per == "player" for zone, style in styles.items()):
        for zone, style in styles.items():
            if style == "spread" and (
                zone.per == "player" or not (uses[zone.name].left or uses[zone.name].is_chosen_from)
            ):
                styles[zone] = "heap"
    return styles


def _style(game: Game, zone: Zone, use: _Use) -> str:
    definition = rules_of(game).definition
    is_stack, is_open = zone in rules_of(game).checked.stacks, zone.seen_by == "everyone"
    is_swept = use.left >= 0.8 * use.arrived > 0 and use.size_on_arrival <= _MOST_IN_A_TRICK * use.arrivals
    zones = definition.zones.values()
    holds_cards_in_secret = any(other.per == "player" and other.seen_by in ("owner", "team") for other in zones)
    if zone.slots:
        return "supply" if zone.name in supply_zones(definition) else "layout"
    if zone.seen_by == "nobody":
        return "heap"
    if is_open and (zone.shows or zone.turned):
        return "field"
    if zone.per == "player" and (not is_open or (use.is_chosen_from and not holds_cards_in_secret)):
        return "hand"
    if zone.per == "player" and is_swept and not use.is_chosen_from:
        if use.is_shared and definition.lists.decks and definition.lists.supplies:
            return "spread"  # in a deck-builder, these are cards that stay out for a turn
        return "trick" if use.is_shared or not definition.lists.decks else "stage"
    if use.most > _MOST_SPREAD and (is_stack or not use.is_chosen_from):
        return "heap"
    return "field" if use.has_state else "spread"


def _holder(holder: Holder) -> dict[str, Any]:
    return {
        "name": holder.name,
        "label": "deck" if holder.name == DECK_NAME else spoken(holder.name),
        "bookkeeping": holder.bookkeeping,
        "per": holder.per,
        "seen_by": holder.seen_by,
        "slots": [str(slot) for slot in holder.slots],
    }


def _tried(game: Game) -> Iterator[Position]:
    moves = steps = 0
    for seed in range(_TRIAL_GAMES):
        with suppress(GameError):
            state = game.start(seed)
            while True:
                yield position_of(state)
                moves, steps = moves + 1, steps + position_of(state).steps
                if moves > _TRIAL_MOVES or steps > _TRIAL_STEPS:
                    return
                if state.over:
                    break
                state.play(random_move(position_of(state)))


def _draws(positions: list[Position]) -> dict[int, Zone]:
    """The options that begin by giving the chooser a card from one face-down pile, which can then be tapped."""
    sources: dict[int, Counter[Zone | None]] = defaultdict(Counter)
    for position in positions:
        table = position.stepper.table
        events = [event for event in position.turn.events if event.audience >> table.referee & 1]
        for event, after in itertools.zip_longest(events, events[1:]):
            if not isinstance(event, Chose) or event.option is None:
                continue
            seat, source = event.seat, None
            if isinstance(after, Moved) and after.count == 1:
                (zone, owner, _), (target, receiver, _) = table.pile_names[after.source], table.pile_names[after.target]
                is_within_reach = zone.seen_by == "nobody" and not zone.slots and owner in (None, seat)
                source = zone if is_within_reach and target.per == "player" and receiver == seat else None
            sources[event.option][source] += 1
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
            sizes = Counter({0: position.stepper.table.cards})
        _note(position, sizes, uses)
    return uses


def _note(position: Position, sizes: Counter[int], uses: dict[str, _Use]) -> None:
    """`sizes` follows the piles through the turn, as a trick may be laid and swept between two moves."""
    table = position.stepper.table

    def use_of(pile: int) -> _Use:
        return uses[table.pile_names[pile][0].name]

    for event in position.turn.events:
        if isinstance(event, Gathered):
            for pile in sizes:
                use_of(pile).left += sizes[pile]
            sizes.clear()
            sizes[event.pile] = table.cards
        elif isinstance(event, Moved) and event.audience >> table.referee & 1:
            source, target, count = event.source, event.target, event.count
            sizes[source] -= count
            sizes[target] += count
            use_of(source).left += count
            use = use_of(target)
            use.most, use.arrived = max(use.most, sizes[target]), use.arrived + count
            use.arrivals, use.size_on_arrival = use.arrivals + 1, use.size_on_arrival + sizes[target]
    with_state = position.read(table.card_state.marked) | position.read(table.card_state.laden)
    filled = set()
    for pile, (zone, _, _) in enumerate(table.pile_names):
        use, sizes[pile] = uses[zone.name], position.held(pile).bit_count()
        use.looks += 1
        if sizes[pile]:
            use.looks_with_cards += 1
            use.has_state |= bool(position.held(pile) & with_state)
            use.is_shared |= zone in filled
            filled.add(zone)
    for cells in table.card_state.counters:
        if position.stepper.game.counter_types[cells.counter].kind == "flag":
            for card in bits_of(with_state):
                if cells.start.values[card] and not position.read(cells.array, card):
                    use_of(position.pile_of(card)).lowered.add(cells.counter.name)
    for card in bits_of(moves_of(position).texts.cards_on_offer):
        use_of(position.pile_of(card)).is_chosen_from = True


def _seat_arguments(game: Game) -> set[tuple[int, int]]:
    """By option and place, the players who are targets: those who may stand where a card does."""
    options = rules_of(game).stepper.options
    kinds = [
        (number, index, (option.ask, option.name, index), kind.kind)
        for number, option in enumerate(options)
        for index, kind in enumerate(option.types)
    ]
    with_cards = {place for _, _, place, kind in kinds if kind == "card"}
    return {(number, index) for number, index, place, kind in kinds if kind == "player" and place in with_cards}


def _slot_arguments(game: Game) -> Iterator[tuple[tuple[Span, int], Zone]]:
    """The arguments that pick a slot of the table's layout or the chooser's own, which can then be tapped.

    In `replace n in 1..6: move p.grid[n] to discard`, that is `n`.
    """
    definition = rules_of(game).definition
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
