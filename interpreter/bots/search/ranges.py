"""How a search picks from a long range of numbers. It is kernel code, and Python calls `start_of` too."""

from ...compiler.kernel.choices import take
from ...compiler.kernel.offers import Offers
from ...compiler.kernel.primitives import highest
from ...engine.sampling.trace import Generator

PARTS = 8  # the two ends, and the rest in equal parts
FIRST_PART = -3  # as an action; the others count down from it


def start_of(part: int, least: int, most: int) -> int:
    """A part may be empty. The one after the last starts past the range."""
    if part == 0 or part == PARTS:
        return least if part == 0 else most + 1
    return least + 1 + (most - least - 1) * (part - 1) // (PARTS - 2)


def take_any(offers: Offers, generator: Generator, has_subsets: bool) -> None:
    """A range counts as one move, or a playout would hardly make any other. Its low numbers come more often."""
    if not offers.has_ranges:
        take(offers, generator.below(offers.total.value), has_subsets)
        return
    weight = 0
    for row in range(offers.rows.value):
        weight += 1 if offers.is_a_range(row) else offers.moves[row]
    rest = generator.below(weight)
    index = 0
    for row in range(offers.rows.value):
        weight = 1 if offers.is_a_range(row) else offers.moves[row]
        if rest < weight and offers.is_a_range(row):
            rest = generator.below(min(1 << generator.below(highest(offers.moves[row]) + 2), offers.moves[row]))
            break
        if rest < weight:
            break
        rest -= weight
        index += offers.moves[row]
    take(offers, index + rest, has_subsets)
