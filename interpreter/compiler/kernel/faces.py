"""The values that cards show as they are now."""

from .machine import Machine
from .primitives import attempt

BLANK = 2**40  # stands for a value whose term fails


def shown_value(m: Machine, index: int, card: int) -> int:
    """It leaves the game as it was, even if the term fails."""
    steps = m.steps.value
    m.steps.value = 0
    m.shown_index.value = index
    m.shown_card.value = card
    m.shown_value.value = BLANK
    attempt(m.show)
    m.fault[0] = 0
    m.steps.value = steps
    return m.shown_value.value
