"""Reads a game's scenarios. Each becomes a phase that sets the table and then runs the rules under test."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from . import limits
from .definition import Definition
from .diagnostics import Mistake, Problems, counted, suggest
from .files.built_in import RESERVE
from .files.card_lists import NOBODY
from .files.deck import Deck
from .files.formulas import parse_start
from .files.holders import Holder, Zone
from .nodes import Node, as_number
from .syntax import tree
from .syntax.parser import parse_block

_SUIT_LETTERS = str.maketrans("♣♦♥♠", "CDHS")
_OF_THE_END, _OF_THE_MOVES = ("winners", "scores", "outcome"), ("asked", "offered", "allowed", "refused")
OTHER_EXPECTATIONS = (*_OF_THE_END, *_OF_THE_MOVES, "rows", "said", "value", "error")
_OUTCOMES = ["won", "drawn", "lost", "unfinished", "scored", "playing"]


@dataclass(frozen=True)
class Scenario:
    title: Node
    node: Node
    entry: tree.Routine
    stack: list[str]


def holders_of(definition: Definition) -> dict[str, Holder]:
    return {**definition.zones, **definition.counters}


def read_scenario(title: Node, node: Node, definition: Definition, problems: Problems) -> Scenario:
    holders, unplaced = holders_of(definition), {name: list(cards) for name, cards in definition.deck.copies.items()}
    body: tree.Block = []
    cells: list[tuple[Holder, int, int, Node]] = []
    for key, given in node.section("given").pairs():
        if key.text in definition.card_counters or key.text in definition.card_zones:
            raise _on_a_card(key)
        if key.text not in holders:
            message = f"There is no zone or counter `{key.text}`."
            raise Mistake(key.span, message, _hint_for(key.text, holders), key.text)
        cells += [(holders[key.text], *cell) for cell in cells_of(holders[key.text], given)]
    takes_the_rest = [_is_the_rest(holder, cell, definition.deck) for holder, _, _, cell in cells]
    for _, (holder, owner, slot, cell) in sorted(zip(takes_the_rest, cells, strict=True), key=lambda pair: pair[0]):
        if holder.name == "deck" and cell.kind == "list" and not cell.items and not any(takes_the_rest):
            hint = "To empty it, give them a place of their own, as in `discard: rest`."
            raise Mistake(cell.span, "The cards that `given` does not place stay in `deck`.", hint)
        body += _setting(holder, owner, slot, cell, definition, unplaced, problems)
    _point_at_placed_copies(body, definition.deck)
    body.append(tree.ForgetMoves(title.span))
    expected = node.entries["expect"]
    for key, expectation in expected.pairs():
        if key.text in holders:
            _check_cells(holders[key.text], expectation, definition)
        elif key.text in definition.card_counters or key.text in definition.card_zones:
            raise _on_a_card(key)
        elif key.text == "outcome":
            _check_names(expectation, "outcome", _OUTCOMES)
        elif key.text == "rows":
            _check_names(expectation, "row", [row.name for row in definition.document.rows])
        elif key.text not in OTHER_EXPECTATIONS:
            hint = _hint_for(key.text, [*holders, *OTHER_EXPECTATIONS])
            raise Mistake(key.span, f"A scenario cannot expect `{key.text}`.", hint, key.text)
    rules: tree.Block = [tree.Do(title.span, tree.Name(title.span, "game"))]
    if start := node.get("start"):
        rules = parse_block(start, problems) or []
    if "value" in expected.entries and "value" not in holders and rules:
        rules[-1:] = _telling_its_value(rules[-1])
    elif start:
        rules.append(tree.RunTriggers(title.span))
    stack = [card_named(item, definition.deck) for item in node.section("stack").items]
    entry = tree.Routine(tree.Name(title.span, "scenario"), "phase", [], body + rules, pure=False)
    return Scenario(title, node, entry, stack)


def _point_at_placed_copies(body: tree.Block, deck: Deck) -> None:
    """A counter that is given a card's name holds the first copy that the scenario places."""
    placed = [
        line.cards.card for line in body if isinstance(line, tree.Move) and isinstance(line.cards, tree.ExactCard)
    ]
    for line in body:
        if isinstance(line, tree.Assign) and isinstance(line.value, tree.Text):
            copies = deck.copies.get(line.value.value, [])
            if len(copies) > 1:
                line.value = tree.ExactCard(line.value.span, next((c for c in placed if c in copies), copies[0]))


def _write_out_copies(pile: Node) -> None:
    """`{card: Meadow, copies: 5}` stands for five entries."""
    items: list[Node] = []
    for item in pile.items:
        given = item.entries.get("copies")
        copies = as_number(given.text) if given else 1
        if copies is None or not 1 <= copies <= limits.CARDS or len(items) > limits.CARDS:
            raise Mistake(item.span, f"`copies` is a number from 1 to the limit of {limits.CARDS:,}.")
        keys, entries = (
            {key: node for key, node in part.items() if key != "copies"} for part in (item.keys, item.entries)
        )
        items += [replace(item, keys=keys, entries=entries) if given else item] * copies
    pile.items = items


def _on_a_card(key: Node) -> Mistake:
    hint = f"Write it with its card, in that card's zone: `board: [{{card: Wolf, {key.text}: ...}}]`"
    return Mistake(key.span, f"Each card has its own `{key.text}`.", hint)


def _hint_for(key: str, known: Collection[str]) -> str:
    if (owned := re.fullmatch(r"((?:player|team) ?\d+)(?:'s |[ .])(\w+)", key)) and owned[2] in known:
        return f"Write `{owned[2]}: {{{owned[1]}: ...}}`."
    return suggest(key, known)


def _is_the_rest(holder: Holder, cell: Node, deck: Deck) -> bool:
    return isinstance(holder, Zone) and cell.text == "rest" and "rest" not in deck.copies


def _check_names(node: Node, noun: str, known: list[str]) -> None:
    for item in node.one_or_many():
        if item.text not in known:
            raise Mistake(item.span, f"There is no {noun} `{item.text}`.", suggest(item.text, known), item.text)


def _check_cells(holder: Holder, node: Node, game: Definition) -> None:
    for _, _, cell in list(cells_of(holder, node)):
        if isinstance(holder, Zone):
            _check_pile(holder, cell, game)


def _check_pile(zone: Zone, pile: Node, game: Definition) -> None:
    _write_out_copies(pile)
    for key, card in pile.pairs():
        _check_names(key, "key", ["top"])
        card_named(card, game.deck)
    for item in pile.one_or_many() if pile.kind != "map" and as_number(pile.text) is None else ():
        for name, value in _state_of(item, game, zone.shows).items():
            if name in game.card_zones:
                _check_pile(game.card_zones[name], value, game)


def name_in(item: Node) -> Node:
    """A card is its name, or `{card: NAME, ...}` with its state."""
    return item.entries.get("card", item)


def _state_of(item: Node, game: Definition, shown: Collection[str] = ()) -> dict[str, Node]:
    if item.kind == "map" and "card" not in item.entries:
        raise Mistake(item.span, "This does not say which card it is.", "Write it as in `{card: Wolf, damage: 2}`.")
    card_named(name_in(item), game.deck)
    for key in item.keys.values():
        _check_names(key, "counter or zone of a card named", ["card", *game.card_counters, *game.card_zones, *shown])
    return {name: value for name, value in item.entries.items() if name != "card"}


def card_named(node: Node, deck: Deck) -> str:
    if node.kind != "text":
        raise Mistake(node.span, "A card's name is needed here.", "Are there too many brackets?")
    name = node.text if node.text in deck.copies else node.text.translate(_SUIT_LETTERS)
    if name not in deck.copies:
        raise Mistake(node.span, f"There is no card `{node.text}`.", suggest(node.text, deck.copies), node.text)
    node.text = name  # so that it is compared under the name that the deck gives it
    return name


def cells_of(holder: Holder, node: Node) -> Iterator[tuple[int, int, Node]]:
    """The owner, the slot's index and the entry for each cell that is mentioned."""
    owners = [f"{holder.per} {number}" for number in range(1, holder.owners + 1)]
    for owner, owned in _spread(holder, node, owners, holder.per) if holder.per != "table" else [(0, node)]:
        slots = _spread(holder, owned, list(map(str, holder.slots)), "slot") if holder.slots else [(0, owned)]
        yield from ((owner, slot, cell) for slot, cell in slots)


def _spread(holder: Holder, node: Node, labels: list[str], noun: str) -> list[tuple[int, Node]]:
    """A list has an entry for each, keys name some, and a single number stands for all."""
    if node.kind == "map":
        indexes = {label.removeprefix(f"{noun} "): index for index, label in enumerate(labels)}
        for key, _ in node.pairs():
            if key.text.removeprefix(f"{noun} ") not in indexes:
                raise Mistake(key.span, f"`{holder.name}` has no {noun} `{key.text}`.", suggest(key.text, labels))
        return [(indexes[key.text.removeprefix(f"{noun} ")], entry) for key, entry in node.pairs()]
    if node.kind == "text" and (not isinstance(holder, Zone) or as_number(node.text) is not None):
        return [(index, node) for index in range(len(labels))]
    if len(node.items) != len(labels):
        hint = f"Give {counted(len(labels), 'value')} in a list, or name some: {{{labels[0]}: ...}}"
        if noun == "player" and len(node.items) > 1 and all(item.kind == "list" for item in node.items):
            hint += f"\nFor {len(node.items)} players, add to the scenario: params: {{players: {len(node.items)}}}"
        raise Mistake(node.span, f"`{holder.name}` needs an entry for each {noun}.", hint)
    return list(enumerate(node.items))


def _setting(
    holder: Holder, owner: int, slot: int, cell: Node, game: Definition, unplaced: dict[str, list[int]], found: Problems
) -> tree.Block:
    span, deck = cell.span, game.deck
    target: tree.Expression = tree.Name(span, holder.name)
    if holder.per != "table":
        target = tree.Index(span, target, tree.Numbered(span, tree.Name(span, holder.per), owner + 1))
    if holder.slots:
        target = tree.Index(span, target, tree.Text(span, str(holder.slots[slot])))
    if not isinstance(holder, Zone):
        return [_counter_set(target, cell, game, found)]
    if _is_the_rest(holder, cell, deck):
        left = [card for cards in unplaced.values() for card in cards if not game.lists.has_a_place(card)]
        unplaced.update((name, [card for card in cards if card not in left]) for name, cards in unplaced.items())
        return [tree.Move(span, tree.ListOf(span, [tree.ExactCard(span, card) for card in left]), target, under=False)]
    if holder.name in game.lists.supplies and (size := as_number(cell.text)) is not None:
        stock = game.lists.supplies[holder.name][str(holder.slots[slot])]
        spare = [card for card in unplaced[str(holder.slots[slot])] if stock >> card & 1][max(size, 0) :]
        cards = tree.ListOf(span, [tree.ExactCard(span, card) for card in spare])
        return [tree.Move(span, cards, tree.Name(span, "deck"), under=False)] if spare else []
    # In a pile that starts empty they come in the order written, which is then the order of copies with state.
    starts_empty = holder.name not in ("deck", RESERVE, *game.lists.supplies)
    under = starts_empty and bool(game.card_counters or game.card_zones)
    return _placing(cell, target, owner if holder.per == "player" else NOBODY, under, game, unplaced, found)


def _counter_set(target: tree.Expression, cell: Node, game: Definition, found: Problems) -> tree.Assign:
    is_name = cell.text in game.deck.copies and as_number(cell.text) is None
    value = tree.Text(cell.span, cell.text) if is_name else parse_start(cell, game.seating.seats, found)
    return tree.Assign(cell.span, target, "", value)


def _placing(
    pile: Node,
    target: tree.Expression,
    seat: int,
    under: bool,
    game: Definition,
    unplaced: dict[str, list[int]],
    found: Problems,
) -> tree.Block:
    """A seat gets its own copies, as far as they go."""
    blocks: list[tree.Block] = []
    _write_out_copies(pile)
    for item in pile.one_or_many():
        span, state, name = item.span, _state_of(item, game), name_in(item).text
        if not unplaced[name]:
            raise Mistake(
                span, f"`{name}` is placed too often.", f"The deck has only {len(game.deck.copies[name])} of it."
            )
        card = tree.ExactCard(span, min(unplaced[name], key=lambda copy: game.lists.whose[copy] != seat))
        unplaced[name].remove(card.card)
        blocks.append([tree.Move(span, card, target, under)])
        for key, value in state.items():
            part = tree.Attribute(value.span, card, tree.Name(value.span, key))
            if key in game.card_zones:
                blocks[-1] += _placing(value, part, seat, True, game, unplaced, found)
            else:
                blocks[-1].append(_counter_set(part, value, game, found))
    return [statement for block in (blocks if under else reversed(blocks)) for statement in block]


def _telling_its_value(last: tree.Statement) -> tree.Block:
    if not isinstance(last, tree.Do):
        raise Mistake(last.span, "To expect a `value`, `start` must end in a formula, or a phase that gives one.")
    value = tree.Name(last.span, "the value")
    return [tree.Assign(last.span, value, "", last.call), tree.Say(last.span, [value], None)]
