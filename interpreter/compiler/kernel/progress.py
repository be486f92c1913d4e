"""How a game starts and ends."""

from typing import NoReturn

from .arranging import set_out
from .codes import KEYS, EventKind, Status
from .machine import Machine
from .primitives import NO_CARDS, halt, random_below


def prepare(m: Machine, seed: int) -> None:
    """Deals and random players draw from separate streams, so neither changes the other."""
    m.table.chance_key.value = random_below(seed, 1, KEYS)
    m.choice_key.value = random_below(seed, 2, KEYS)
    m.status.value = Status.PLAYING
    m.winners.value = 0
    m.table.draws.value = 0
    m.moves.value = 0
    m.decisions.value = 0
    m.steps.value = 0
    m.step_debt.value = 0
    set_out(m.table)


def finish(m: Machine, status: int, winners: int) -> NoReturn:
    m.status.value = status
    m.winners.value = winners
    m.table.driver.event(EventKind.ENDED, m.table.everyone, status, winners, 0, NO_CARDS)
    halt()


def finish_with(m: Machine, winners: int) -> NoReturn:
    """All sides level is a draw, and a win for nobody."""
    if winners == m.table.every_seat and m.table.sides > 1:
        finish(m, Status.DRAWN, 0)
    finish(m, Status.WON if winners else Status.LOST, winners)
