"""The sizes of cards, in millimetres."""

import re
from dataclasses import dataclass

SIZES = {"poker": (63, 88), "bridge": (57, 88), "mini": (44, 63), "tarot": (70, 120), "square": (70, 70)}
LEAST, MOST, MOST_BLEED = 30, 180, 10


@dataclass(frozen=True)
class CardSize:
    width: float = SIZES["poker"][0]
    height: float = SIZES["poker"][1]
    bleed: float = 0  # on each side, beyond the cut

    @property
    def scale(self) -> float:
        """A card is drawn at least as wide and as high as a poker card, and then scaled by this."""
        return min(self.width / SIZES["poker"][0], self.height / SIZES["poker"][1])

    @property
    def with_bleed(self) -> tuple[float, float]:
        return self.width + 2 * self.bleed, self.height + 2 * self.bleed


def size_named(text: str) -> tuple[float, float]:
    """Raises ValueError."""
    if text.lower() in SIZES:
        return SIZES[text.lower()]
    sides = re.fullmatch(r"(\d+(?:\.\d+)?) ?[x×] ?(\d+(?:\.\d+)?) ?(?:mm)?", text.lower())
    if not sides or not all(LEAST <= float(side) <= MOST for side in sides.groups()):
        raise ValueError(f"Write {', '.join(SIZES)}, or millimetres from {LEAST} to {MOST}, as in 59x91.")
    return float(sides[1]), float(sides[2])
