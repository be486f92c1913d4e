"""What happens to a card's state when its counters are set, and when it moves."""

from .card_state import CardCells
from .codes import EventKind, Role
from .primitives import NO_CARDS, Cards, has, singleton
from .table import Table


def set_counter(table: Table, cells: CardCells, card: int, value: int, event: int, is_watched: bool) -> None:
    state = table.card_state
    was = cells.array[card]
    if was != value:
        cells.array[card] = value
        state.marked.value |= singleton(card)
        state.touch(card)
        if is_watched:
            table.triggers.is_due.value = 1
        if cells.holds_cards:
            state.touch_all()
        if table.driver.is_listening():
            _tell_counter(table, table.everyone, card, event, cells.cell, value, was)


def _tell_counter(table: Table, audience: int, card: int, event: int, cell: int, value: int, was: int) -> None:
    pile = table.pile_of[card]
    shown = 0
    for viewer in range(table.spectator + 1):
        shown |= has(table.shown[viewer], card) << viewer
    shown &= audience & ~table.audience[pile]
    tell_which(table, card, audience, Role.SUBJECT)
    if shown:  # they see this card, but not how many copies lie beside it
        table.driver.event(EventKind.WHICH, shown, table.card_state.public(pile), 0, Role.SUBJECT, singleton(card))
    table.driver.event(event, audience & table.audience[pile] | shown, cell, value, was, NO_CARDS)


def tell_counters(table: Table, card: int, audience: int) -> None:
    """For those who come to see a card."""
    if audience and has(table.card_state.marked.value, card):
        for cells in table.card_state.counters:
            if cells.array[card] != cells.start[card]:
                _tell_counter(table, audience, card, EventKind.SET, cells.cell, cells.array[card], cells.start[card])


def tell_which(table: Table, card: int, audience: int, role: int) -> None:
    state = table.card_state
    pile = table.pile_of[card]
    table.driver.event(
        EventKind.WHICH, audience & table.audience[pile], state.public(pile), state.place(card), role, singleton(card)
    )


def tell_which_each(table: Table, cards: Cards, audience: int) -> None:
    """Those that have copies, in an order that shows nothing hidden."""
    while cards:
        card = table.card_state.first(cards)
        cards &= ~singleton(card)
        if table.copies[card] != singleton(card):
            tell_which(table, card, audience, Role.SUBJECT)


def tell_which_move(table: Table, cards: Cards, source: int, target: int) -> None:
    state = table.card_state
    rest = NO_CARDS if source == table.reserve else cards  # no chance bears on which those are
    while rest:
        card = state.first(rest)
        rest &= ~singleton(card)
        copies = table.copies[card] & table.held[source]
        if copies & ~cards and copies != table.group(card):
            tell_which(table, card, table.everyone, Role.SUBJECT)
    if state.has_piles and state.host[source] >= 0:
        tell_which(table, state.host[source], table.everyone, Role.SOURCE)
    if state.has_piles and state.host[target] >= 0:
        tell_which(table, state.host[target], table.everyone, Role.TARGET)


def start_afresh(table: Table, card: int, wholly: int) -> None:
    """Nobody is told, since everyone knows the rule."""
    state = table.card_state
    for cells in state.counters:
        if wholly or not cells.outlasts_moves:
            cells.array[card] = cells.start[card]
        if cells.holds_cards:
            state.touch_all()
    if wholly or not state.has_lasting_counters:
        state.marked.value &= ~singleton(card)


def follow_the_card(table: Table, card: int, also_laden: int) -> None:
    """The piles on a card are seen and owned as it is. One that holds cards waits until it is known where they go."""
    pile = table.pile_of[card]
    for piles in table.card_state.piles:
        if also_laden or not table.held[piles.first + card]:
            owner = table.owner[pile]
            allowed = table.everyone if piles.is_open else 1 << table.referee
            if piles.is_for_the_owner and owner >= 0:
                allowed |= 1 << owner
            table.audience[piles.first + card] = table.audience[pile] & allowed
            table.owner[piles.first + card] = owner


def note_arrival(table: Table, card: int, source: int, target: int) -> None:
    state = table.card_state
    state.clock.value += 1
    state.arrival[card] = state.clock.value
    state.touch(card)
    has_departed = table.zone_of[source] != table.zone_of[target]
    if has_departed and has(state.marked.value, card):
        start_afresh(table, card, target == table.reserve)
    if state.has_piles:
        follow_the_card(table, card, 0)
        if has(state.laden.value, card):
            state.carried.value |= singleton(card)
            state.departed.value |= singleton(card) if has_departed else NO_CARDS
        if state.host[source] >= 0:
            state.touch(state.host[source])
        if state.host[target] >= 0:
            state.laden.value |= singleton(state.host[target])
            state.touch(state.host[target])
    if table.driver.is_listening():
        tell_counters(table, card, table.audience[target] & ~table.audience[source])
