"""Gathers the moves that a seat is offered, and has one chosen. Lowering stores the arguments before each offer."""

from ...language.limits import GAME_STEPS, LISTED_MOVES, LISTED_NUMBERS, MOVES, STEPS_A_MOVE
from .codes import Argument, Status, Tail
from .machine import Machine
from .offers import Offers
from .primitives import Cards, count, each, fail, has
from .progress import finish
from .subsets import count_subsets, distinct, look_alike, nth_subset
from .table import Table


def begin(offers: Offers, seat: int) -> None:
    offers.table.driver.before_offers(seat)
    offers.rows.value = 0
    offers.total.value = 0


def offer(offers: Offers, option: int, moves: int, tail: int, site: int) -> None:
    row = offers.rows.value
    if moves:
        if row == LISTED_MOVES or offers.total.value + moves > MOVES:
            fail(site, row)
        offers.option[row] = option
        offers.moves[row] = moves
        offers.tail[row] = tail
        offers.rows.value = row + 1
        offers.total.value += moves


def offer_cards(offers: Offers, option: int, pool: Cards, site: int) -> None:
    if offers.table.has_copies and not pool:
        return
    row = offers.rows.value
    if offers.table.has_copies:
        offers.with_copies[row] = pool
        is_as_before = row and offers.option[row - 1] == option and offers.with_copies[row - 1] == pool
        pool = offers.pool[row - 1] if is_as_before else distinct(offers.table, pool)
    offers.pool[row] = pool
    offer(offers, option, count(pool), Tail.CARD, site)


def offer_subsets(offers: Offers, option: int, pool: Cards, least: int, most: int, site: int) -> None:
    offers.pool[offers.rows.value] = pool
    offers.least[offers.rows.value] = least
    offers.most[offers.rows.value] = most
    offer(offers, option, count_subsets(offers, pool, least, most, site, True), Tail.SUBSET, site)


def offer_numbers(offers: Offers, option: int, last: int, least: int, most: int, site: int) -> None:
    """`last` is the position of the argument. A short range is listed."""
    first_row = offers.rows.value
    if most - least >= LISTED_NUMBERS:
        offers.numbers[offers.at(first_row, last)] = least
        offers.least[first_row] = least
        offers.most[first_row] = most
        offer(offers, option, most - least + 1, Tail.NONE, site)
        return
    for number in range(least, most + 1):
        row = offers.rows.value
        for position in range(last):
            offers.numbers[offers.at(row, position)] = offers.numbers[offers.at(first_row, position)]
            offers.sets[offers.at(row, position)] = offers.sets[offers.at(first_row, position)]
        offers.numbers[offers.at(row, last)] = number
        offer(offers, option, 1, Tail.NONE, site)


def _are_alike(table: Table, a: int, b: int) -> int:
    return table.card_state.name[a] == table.card_state.name[b] and has(table.group(a), b)


def _same_arguments(offers: Offers, option: int, row: int, other: int) -> int:
    for position in range(offers.listed[option]):
        kind = offers.kind[offers.at(option, position)]
        a = offers.numbers[offers.at(row, position)]
        b = offers.numbers[offers.at(other, position)]
        if kind == Argument.CARDS:
            cards = offers.sets[offers.at(row, position)]
            if not look_alike(offers.table, cards, offers.sets[offers.at(other, position)]):
                return 0
        elif a != b and not (kind == Argument.CARD and min(a, b) >= 0 and _are_alike(offers.table, a, b)):
            return 0
    return 1


def withdraw_if_repeated(offers: Offers, option: int, row: int) -> None:
    """If an offer was made in this row, and an earlier one cannot be told from it."""
    earlier = row - 1
    while row < offers.rows.value and earlier >= 0 and offers.option[earlier] == option:
        if _same_arguments(offers, option, row, earlier):
            _withdraw_from(offers, row)
        earlier -= 1


def _withdraw_from(offers: Offers, row: int) -> None:
    while offers.rows.value > row:
        offers.rows.value -= 1
        offers.total.value -= offers.moves[offers.rows.value]


def leave_to_twins(offers: Offers, option: int, row: int, site: int) -> None:
    """Takes out of the offer in this row the moves that an earlier option of the same name has made."""
    for earlier in range(row):
        other = offers.option[earlier]
        is_a_twin = other != option and offers.twin[other] == offers.twin[option]
        if row < offers.rows.value and is_a_twin and _same_arguments(offers, option, row, earlier):
            _withdraw_from(offers, row)
            if offers.tail[row] == Tail.CARD:
                pool = offers.with_copies[row]
                for card in each(offers.pool[earlier]):
                    pool &= ~offers.table.group(card)
                offer_cards(offers, option, pool, site)


def take(offers: Offers, index: int, has_subsets: bool) -> None:
    """Takes the move of this number, counted through all the offers."""
    row = 0
    if offers.rows.value > 1 and offers.rows.value == offers.total.value:
        row = index
        index = 0
    while offers.rows.value > 1 and index >= offers.moves[row]:
        index -= offers.moves[row]
        row += 1
    offers.taken.value = row
    pool = offers.pool[row]
    if offers.tail[row] == Tail.CARD:
        offers.taken_card.value = offers.table.card_state.nth(pool, index)
    elif has_subsets and offers.tail[row] == Tail.SUBSET:
        offers.taken_subset.value = nth_subset(offers, pool, offers.least[row], offers.most[row], index, True)
    elif offers.is_a_range(row):
        offers.set_number(row, offers.least[row] + index)


def choose(m: Machine, seat: int, ask: int, site: int, too_slow: int, has_subsets: bool) -> None:
    moves = _allow_a_move(m, seat, site, too_slow)
    m.table.driver.choose(seat, ask, has_subsets)
    _note_a_move(m, moves)


def pick(m: Machine, seat: int, site: int, too_slow: int) -> int:
    """Gives the number of the move, where moves were counted and not offered."""
    moves = _allow_a_move(m, seat, site, too_slow)
    move = m.table.driver.pick(moves)
    _note_a_move(m, moves)
    return move


def _allow_a_move(m: Machine, seat: int, site: int, too_slow: int) -> int:
    """Gives how many there are to choose from."""
    moves = m.offers.total.value
    if moves == 0:
        fail(site, seat)
    m.step_debt.value = max(m.step_debt.value + m.steps.value + 5 * m.offers.rows.value - STEPS_A_MOVE, 0)
    if m.step_debt.value > GAME_STEPS:
        fail(too_slow, 0)
    if m.moves.value == m.max_moves:
        finish(m, Status.UNFINISHED, 0)
    return moves


def _note_a_move(m: Machine, moves: int) -> None:
    m.moves.value += 1
    m.decisions.value += moves > 1
    m.steps.value = 0
