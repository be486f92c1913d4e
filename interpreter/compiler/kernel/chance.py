"""All chance. The driver may replace any outcome: to stack a deck, or to replay a record."""

from .primitives import Cards, count, lowest, nth, random_below
from .table import Table


def number_below(table: Table, limit: int) -> int:
    if limit == 1:
        return 0
    table.draws.value += 1
    return table.driver.draw_number(limit, random_below(table.chance_key.value, table.draws.value, limit))


def card_among(table: Table, pool: Cards) -> int:
    return card_among_counted(table, pool, count(pool))


def picked_at_random(table: Table, pool: Cards) -> int:
    """Of copies that look alike, it is the first that is taken."""
    card = card_among(table, pool)
    return table.card_state.first(pool & table.group(card)) if table.card_state.orders_copies else card


def card_among_counted(table: Table, pool: Cards, cards: int) -> int:
    """A caller that knows the count lets the processor work out each draw of a deal before the last has landed."""
    if cards == 1:
        card = lowest(pool)
    else:
        table.draws.value += 1
        card = nth(pool, random_below(table.chance_key.value, table.draws.value, cards))
    return table.driver.draw_card(pool, card)
