"""Counts the subsets of a set of cards, and finds one by its number, without listing them.

They are ordered by size, then by deck order. With `alike`, copies in one pile cannot be told apart, so they form
a group from which a subset takes the first few.
"""

from ...language.limits import MOVES
from .offers import Offers
from .primitives import NO_CARDS, Cards, count, each, fail, has, highest, lowest, singleton, subtract
from .table import Table


def _group(table: Table, pool: Cards, card: int, alike: bool) -> Cards:
    if alike and table.has_copies:
        return pool & table.group(card)
    return singleton(card)


def distinct(table: Table, pool: Cards) -> Cards:
    """One card of each group."""
    # Copies are neighbours, so one subtraction takes the lowest card out of each run of them.
    repeated = pool & subtract(pool | table.last_copies, table.first_copies)
    while repeated:
        copies = pool & table.copies[lowest(repeated)]
        repeated &= ~copies
        pool &= ~copies
        while copies:
            card = table.card_state.first(copies)
            pool |= singleton(card)
            copies &= ~table.group(card)
    return pool


def look_alike(table: Table, some: Cards, others: Cards) -> int:
    if not table.has_copies:
        return some == others
    for card in each(some | others):
        if count(_group(table, some, card, True)) != count(_group(table, others, card, True)):
            return 0
    return 1


def _is_plain(offers: Offers, pool: Cards, alike: bool) -> int:
    return count(pool) < offers.subset_width and not (
        alike and offers.table.has_copies and distinct(offers.table, pool) != pool
    )


def _tabulate(offers: Offers, pool: Cards, most: int, alike: bool) -> int:
    """Fills `ways[g, k]`: the ways to take k cards from the last g groups. Gives the number of groups."""
    firsts = distinct(offers.table, pool) if alike and offers.table.has_copies else pool
    for size in range(most + 1):
        offers.ways[size] = size == 0
    groups = 0
    while firsts:
        card = offers.table.card_state.last(firsts)
        firsts &= ~singleton(card)
        copies = count(_group(offers.table, pool, card, alike))
        for size in range(most + 1):
            ways = 0
            for taken in range(min(copies, size) + 1):
                ways = min(ways + offers.ways[groups * offers.subset_width + size - taken], MOVES + 1)
            offers.ways[(groups + 1) * offers.subset_width + size] = ways
        groups += 1
    return groups


def _ways(offers: Offers, plain: int, groups: int, size: int) -> int:
    return (
        offers.pascal[groups * offers.subset_width + size]
        if plain
        else offers.ways[groups * offers.subset_width + size]
    )


def count_subsets(offers: Offers, pool: Cards, least: int, most: int, site: int, alike: bool) -> int:
    most = min(most, count(pool))
    if most >= offers.subset_width:
        fail(site, most)
    plain = _is_plain(offers, pool, alike)
    groups = count(pool) if plain else _tabulate(offers, pool, most, alike)
    total = 0
    for size in range(max(least, 0), most + 1):
        total += _ways(offers, plain, groups, size)
        if total > MOVES:
            fail(site, most)
    return total


def nth_subset(offers: Offers, pool: Cards, least: int, most: int, index: int, alike: bool) -> Cards:
    plain = _is_plain(offers, pool, alike)
    groups = count(pool) if plain else _tabulate(offers, pool, min(most, count(pool)), alike)
    size = max(least, 0)
    while index >= _ways(offers, plain, groups, size):
        index -= _ways(offers, plain, groups, size)
        size += 1
    subset = NO_CARDS
    while size:
        group = _group(offers.table, pool, offers.table.card_state.first(pool), alike)
        pool &= ~group
        groups -= 1
        taken = min(count(group), size)
        while index >= _ways(offers, plain, groups, size - taken):
            index -= _ways(offers, plain, groups, size - taken)
            taken -= 1
        size -= taken
        for _ in range(taken):
            subset |= singleton(offers.table.card_state.first(group & ~subset))
    return subset


def _with_lowest(subset: Cards, pool: Cards, size: int) -> Cards:
    while count(subset) < size:
        subset |= singleton(lowest(pool & ~subset))
    return subset


def subset_after(pool: Cards, least: int, index: int, previous: Cards) -> Cards:
    """The same as `nth_subset` where no cards look alike, and much quicker for going through them all."""
    if index == 0:
        return _with_lowest(NO_CARDS, pool, least)
    kept = previous
    later = NO_CARDS
    while kept:
        card = highest(pool & ~later)
        if has(kept, card):
            kept &= ~singleton(card)
            if later & ~previous:
                return _with_lowest(kept, later, count(previous))
        later |= singleton(card)
    return _with_lowest(NO_CARDS, pool, count(previous) + 1)
