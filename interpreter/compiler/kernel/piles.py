"""Moves cards between piles.

A pile is a set of cards. An ordered pile is also a ring of links, from its head down through its cards and
back. A shuffle does not order them: it makes them loose, and one marker in the ring stands for them all.
A loose card gets its position when it is first needed, so a shuffle costs nothing for cards never drawn.
"""

from .card_changes import note_arrival
from .chance import card_among, card_among_counted
from .codes import EventKind
from .primitives import NO_CARDS, Cards, count, each, fail, fill, has, highest, lowest, singleton
from .sight import forget, tell_moved
from .table import Table


def _link_below(table: Table, card: int, upper: int) -> None:
    lower = table.below[upper]
    table.below[upper] = card
    table.above[card] = upper
    table.below[card] = lower
    table.above[lower] = card


def _unlink(table: Table, card: int) -> None:
    table.below[table.above[card]] = table.below[card]
    table.above[table.below[card]] = table.above[card]


def _empty_ring(table: Table, pile: int) -> None:
    head = table.head(pile)
    table.below[head] = table.marker(pile)
    table.above[head] = table.marker(pile)
    table.below[table.marker(pile)] = head
    table.above[table.marker(pile)] = head


def _arrive(table: Table, card: int, target: int, under: bool) -> None:
    source = table.pile_of[card] if table.card_state.exists or table.triggers.exist else 0
    table.pile_of[card] = target
    if table.card_state.exists:
        note_arrival(table, card, source, target)
    if table.triggers.exist:
        table.triggers.note_move(card, source, target)
    if target < table.ordered:
        _link_below(table, card, table.above[table.head(target)] if under else table.head(target))


def collect(table: Table, target: int) -> None:
    """Puts every card in one pile, in deck order."""
    fill(table.held, NO_CARDS)
    fill(table.pile_of, target)
    if table.first_viewer <= table.spectator:
        fill(table.shown, NO_CARDS)
        table.shown_at_all.value = NO_CARDS
    table.held[target] = table.all_cards
    table.loose.value = table.all_cards if target < table.ordered else NO_CARDS
    for pile in range(table.ordered):
        _empty_ring(table, pile)
        table.shuffled[pile] = 0


def shuffle(table: Table, pile: int) -> None:
    table.loose.value |= table.held[pile]
    table.shuffled[pile] = 1
    _empty_ring(table, pile)
    for viewer in range(table.first_viewer, table.spectator + 1):
        table.shown[viewer] &= ~table.held[pile]
    table.driver.event(EventKind.SHUFFLED, table.everyone, table.card_state.public(pile), 0, 0, NO_CARDS)


def next_card(table: Table, pile: int, node: int, downwards: bool, settles: bool) -> int:
    """The card after `node` in a ring that has one. Unless it `settles`, a loose card stays so, to be moved at once."""
    marker = table.marker(pile)
    card = table.below[node] if downwards else table.above[node]
    if card != marker:
        return card
    pool = table.held[pile] & table.loose.value
    if not pool:
        return table.below[marker] if downwards else table.above[marker]
    card = card_among(table, pool) if table.shuffled[pile] else lowest(pool) if downwards else highest(pool)
    if settles:
        table.loose.value &= ~singleton(card)
        _link_below(table, card, table.above[marker] if downwards else marker)
    return card


def end_card(table: Table, pile: int, site: int, top: bool, settles: bool) -> int:
    if not table.held[pile]:
        fail(site, pile)
    return next_card(table, pile, table.head(pile), top, settles)


def move_card(table: Table, card: int, target: int, under: bool, traceable: bool) -> None:
    """`traceable` says that onlookers can tell which position the card came from."""
    move_card_from(table, card, table.pile_of[card], target, under, traceable)


def move_chosen_card(table: Table, card: int, likely_source: int, target: int, under: bool) -> None:
    """With the source guessed, the processor need not wait for the card before it goes on to the next move."""
    source = likely_source if has(table.held[likely_source], card) else table.pile_of[card]
    move_card_from(table, card, source, target, under, False)


def move_card_from(table: Table, card: int, source: int, target: int, under: bool, traceable: bool) -> None:
    cards = singleton(card)
    if table.driver.is_listening():
        if table.has_top_piles and table.shows_top[source]:
            tell_moved(table, cards, source, target, True)
        else:
            tell_moved(table, cards, source, target, traceable)
    if table.first_viewer <= table.spectator and table.shown_at_all.value & table.held[source]:
        forget(table, cards, source, target, traceable)
    if source < table.ordered:
        if has(table.loose.value, card):
            table.loose.value &= ~cards
        else:
            _unlink(table, card)
    table.held[source] &= ~cards
    table.held[target] |= cards
    _arrive(table, card, target, under)


def move_from(table: Table, cards: Cards, source: int, target: int, under: bool) -> None:
    """There are some cards, and all lie in the source."""
    if table.driver.is_listening():
        tell_moved(table, cards, source, target, False)
    if table.first_viewer <= table.spectator and table.shown_at_all.value & table.held[source]:
        forget(table, cards, source, target, False)
    if source < table.ordered:
        if cards == table.held[source]:
            _empty_ring(table, source)
        else:
            for card in each(cards & ~table.loose.value):
                _unlink(table, card)
        table.loose.value &= ~cards
    table.held[source] &= ~cards
    table.held[target] |= cards
    if table.card_state.orders_copies:
        while cards:
            first = table.card_state.first(cards)
            cards &= ~singleton(first)
            _arrive(table, first, target, under)
    else:
        for card in each(cards):
            _arrive(table, card, target, under)


def move_cards(table: Table, cards: Cards, target: int, under: bool) -> None:
    while cards:
        source = table.pile_of[lowest(cards)]
        if cards & ~table.held[source]:
            # Go pile by pile: an order that followed the cards would give hidden ones away.
            source = 0
            while not cards & table.held[source]:
                source += 1
            if table.card_state.has_piles and table.card_state.host[source] >= 0:
                source = table.pile_of[table.card_state.first(cards)]
        part = cards & table.held[source]
        cards &= ~part
        move_from(table, part, source, target, under)


def move_pile_at_once(table: Table, source: int, target: int, under: bool) -> None:
    """One of the two has no order."""
    if source != target and table.held[source]:
        move_from(table, table.held[source], source, target, under)


def move_pile(table: Table, source: int, target: int, under: bool) -> None:
    if source == target or not table.held[source]:
        return
    if source >= table.ordered or target >= table.ordered:
        move_from(table, table.held[source], source, target, under)
    while table.held[source]:
        move_card(table, next_card(table, source, table.head(source), under, False), target, under, True)


def _deal_a_card(table: Table, source: int, target: int) -> None:
    move_card_from(table, next_card(table, source, table.head(source), True, False), source, target, False, True)


def deal_one(table: Table, source: int, target: int, site: int) -> None:
    if not table.held[source]:
        fail(site, source)
    pool = table.held[source]
    if table.first_viewer > table.spectator and table.shuffled[source] and not pool & ~table.loose.value:
        card = card_among(table, pool)
        table.loose.value &= ~singleton(card)
        table.held[source] = pool & ~singleton(card)
        table.held[target] |= singleton(card)
        _arrive(table, card, target, False)
    else:
        deal(table, 1, source, target, 1, 0, site)


def deal(table: Table, cards: int, source: int, first_target: int, targets: int, start: int, site: int) -> None:
    """One card at a time to each target in turn, from the one numbered `start`."""
    if cards > count(table.held[source]):
        fail(site, source)
    turn = start
    pool = table.held[source]
    is_apart = source < first_target or source >= first_target + targets
    if table.first_viewer > table.spectator and table.shuffled[source] and not pool & ~table.loose.value and is_apart:
        # With nobody looking and no card settled, the pile need only be put right at the end.
        size = count(pool)
        for dealt in range(cards):
            card = card_among_counted(table, pool, size - dealt)
            pool &= ~singleton(card)
            table.held[first_target + turn] |= singleton(card)
            _arrive(table, card, first_target + turn, False)
            turn = turn + 1 if turn + 1 < targets else 0
        table.loose.value = table.loose.value & ~table.held[source] | pool
        table.held[source] = pool
        return
    for _ in range(cards):
        _deal_a_card(table, source, first_target + turn)
        turn = turn + 1 if turn + 1 < targets else 0
