"""Who learns what when cards move or are shown. A viewer is a seat or the spectator."""

from .card_changes import tell_counters, tell_which_each, tell_which_move
from .codes import EventKind
from .primitives import NO_CARDS, Cards, count, each, has, lowest, singleton
from .table import Table


def tell_moved(table: Table, cards: Cards, source: int, target: int, traceable: bool) -> None:
    if table.card_state.exists:
        tell_which_move(table, cards, source, target)
    told = table.audience[source] | table.audience[target]
    left = table.card_state.public(source)
    entered = table.card_state.public(target)
    table.driver.event(EventKind.MOVED, told, left, entered, count(cards), cards)
    if cards & table.shown_at_all.value and (traceable or cards == table.held[source]):
        for viewer in range(table.spectator + 1):
            if cards & table.shown[viewer] and not has(told, viewer):
                table.driver.event(
                    EventKind.MOVED, 1 << viewer, left, entered, count(cards), cards & table.shown[viewer]
                )
                told |= 1 << viewer
    if told != table.everyone:
        table.driver.event(EventKind.MOVED, table.everyone & ~told, left, entered, count(cards), NO_CARDS)


def forget(table: Table, cards: Cards, source: int, target: int, traceable: bool) -> None:
    """A card is shown until it moves. If an unseen card leaves a hand, any of the shown ones may be the one."""
    table.shown_at_all.value &= ~cards
    for viewer in range(table.first_viewer, table.spectator + 1):
        shown = table.shown[viewer]
        if shown & table.held[source]:
            if not traceable and not has(table.audience[source], viewer):
                if not has(table.audience[target], viewer):
                    shown &= ~table.held[source]
                elif table.has_copies:
                    shown = _as_if_shown_copies_left(table, shown, cards, source)
            table.shown[viewer] = shown & ~cards


def _as_if_shown_copies_left(table: Table, shown: Cards, cards: Cards, source: int) -> Cards:
    """If a shown copy stayed behind, the viewer would learn that there were two."""
    for card in each(cards & ~shown):
        copies = table.copies[card] & table.held[source] & shown & ~cards
        if copies:
            shown &= ~singleton(lowest(copies))
    return shown


def reveal(table: Table, cards: Cards, audience: int) -> None:
    table.shown_at_all.value |= cards
    for viewer in range(table.first_viewer, table.spectator + 1):
        if has(audience, viewer):
            table.shown[viewer] |= cards
    if table.driver.is_listening():
        for pile in range(table.piles):
            part = cards & table.held[pile]
            if part:
                told = audience | table.audience[pile]
                at = table.card_state.public(pile)
                table.driver.event(EventKind.REVEALED, told, at, audience, count(part), part)
                table.driver.event(EventKind.REVEALED, table.everyone & ~told, at, audience, count(part), NO_CARDS)
                while table.card_state.exists and part & table.card_state.marked.value:
                    card = table.card_state.first(part & table.card_state.marked.value)
                    part &= ~singleton(card)
                    tell_counters(table, card, audience & ~table.audience[pile])


def _seen_by(table: Table, cards: Cards, viewer: int) -> Cards:
    """Those of the cards that lie where the viewer sees them."""
    for card in each(cards):
        if not has(table.audience[table.pile_of[card]], viewer):
            cards &= ~singleton(card)
    return cards


def face_up(table: Table, cards: Cards) -> int:
    return cards == _seen_by(table, cards, table.spectator) | cards & table.shown[table.spectator]


def tell_chosen_cards(table: Table, part: int, cards: Cards, seat: int, audience: int) -> None:
    if table.card_state.exists:
        tell_which_each(table, cards, audience)
    if cards and not cards & ~table.held[table.pile_of[lowest(cards)]]:
        told = audience & (table.audience[table.pile_of[lowest(cards)]] | 1 << seat)
        if table.has_top_piles and table.shows_top[table.pile_of[lowest(cards)]] and face_up(table, cards):
            told = audience
        table.driver.event(EventKind.VALUE, told, part, count(cards), 0, cards)
        table.driver.event(EventKind.VALUE, audience & ~told, part, count(cards), 0, NO_CARDS)
        return
    for viewer in range(table.referee + 1):
        if has(audience, viewer):
            known = cards if viewer == seat else _seen_by(table, cards, viewer)
            table.driver.event(EventKind.VALUE, 1 << viewer, part, count(cards), 0, known)
