"""Sets the table out, and keeps it as the nouns say: supply piles, the reserve, top cards, and what lies on cards."""

from .card_changes import follow_the_card, start_afresh
from .card_state import CardPiles
from .codes import EventKind
from .piles import collect, move_card, move_cards, move_pile, next_card
from .primitives import NO_CARDS, Cards, count, each, has, singleton
from .sight import reveal
from .table import Table


def set_out(table: Table) -> None:
    """Nobody is told, since every game starts so."""
    state = table.card_state
    collect(table, table.deck)
    if table.has_places:
        for place in range(table.place_pile.size):
            _put(table, table.place_cards[place], table.deck, table.place_pile[place])
    if state.has_piles:
        for pile in range(table.piles):
            table.audience[pile] = table.first_audience[pile]
            table.owner[pile] = table.first_owner[pile]
    if state.exists:
        state.clock.value = table.cards
        state.marked.value = NO_CARDS
        for card in range(table.cards):
            state.arrival[card] = card
            for cells in state.counters:
                cells.array[card] = cells.start[card]
        _clear_cards(table)
    table.triggers.begin()


def _put(table: Table, cards: Cards, source: int, target: int) -> None:
    """Just after `collect`."""
    table.held[source] &= ~cards
    table.held[target] |= cards
    table.loose.value = table.loose.value | cards if target < table.ordered else table.loose.value & ~cards
    for card in each(cards):
        table.pile_of[card] = target


def _clear_cards(table: Table) -> None:
    state = table.card_state
    state.touch_all()
    state.laden.value = NO_CARDS
    state.carried.value = NO_CARDS
    state.departed.value = NO_CARDS
    if state.has_piles:
        for card in range(table.cards):
            follow_the_card(table, card, 1)


def gather(table: Table, target: int) -> None:
    """The reserve keeps its cards, and takes the tokens back."""
    state = table.card_state
    reserved = table.held[table.reserve] | table.tokens if table.reserve >= 0 else NO_CARDS
    collect(table, target)
    if table.reserve >= 0:
        _put(table, reserved, target, table.reserve)
    if state.exists:
        for card in each(state.marked.value):
            start_afresh(table, card, has(reserved, card))
        _clear_cards(table)
    if table.triggers.exist:
        table.triggers.forget_cards()
    table.driver.event(EventKind.GATHERED, table.everyone, target, 0, 0, NO_CARDS)


def swap_piles(table: Table, one: int, other: int) -> None:
    """Each keeps its order."""
    if one == other:
        return
    cards = table.held[one]
    if one < table.ordered and other < table.ordered:
        move_pile(table, other, one, True)
        for _ in range(count(cards)):
            move_card(table, next_card(table, one, table.head(one), True, False), other, True, True)
    else:
        move_pile(table, other, one, False)
        move_cards(table, cards, other, False)


def tidy(table: Table) -> None:
    """After each statement that moves cards."""
    if table.card_state.has_piles:
        while table.card_state.carried.value:
            _carry_or_drop(table, table.card_state.first(table.card_state.carried.value))
    if table.has_top_piles:
        for index in range(table.top_piles.size):
            _show_top(table, table.top_piles[index])


def _carry_or_drop(table: Table, card: int) -> None:
    state = table.card_state
    has_departed = has(state.departed.value, card)
    state.carried.value &= ~singleton(card)
    state.departed.value &= ~singleton(card)
    for piles in state.piles:
        if has_departed and (not piles.outlasts_moves or table.pile_of[card] == table.reserve):
            _drop(table, piles, card)
    follow_the_card(table, card, 1)
    load = NO_CARDS
    for piles in state.piles:
        load |= table.held[piles.first + card]
    if not load:
        state.laden.value &= ~singleton(card)
        state.touch(card)
    state.carried.value |= load


def _drop(table: Table, piles: CardPiles, host: int) -> None:
    state = table.card_state
    pile = piles.first + host
    while table.held[pile]:
        card = state.first(table.held[pile])
        target = table.pile_of[host] if piles.goes_to < 0 else piles.goes_to
        if piles.goes_to_a_player:
            seat = state.whose[card] if state.tells_whose and state.whose[card] >= 0 else table.owner[pile]
            target = target + seat if seat >= 0 else table.pile_of[host]
        move_card(table, card, target, False, False)


def _show_top(table: Table, pile: int) -> None:
    if not table.held[pile]:
        return
    card = next_card(table, pile, table.head(pile), True, True)
    if table.first_viewer <= table.spectator and table.shown[table.spectator] & table.held[pile] != singleton(card):
        for viewer in range(table.first_viewer, table.spectator + 1):
            table.shown[viewer] &= ~table.held[pile]
        reveal(table, singleton(card), table.everyone)
