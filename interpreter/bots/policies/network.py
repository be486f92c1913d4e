"""The policy that `train` writes: the weights of a network.

Its body is a line of JSON, then a 64-bit label for each row, and then the rows as 32-bit floats, all little-endian.
A label says what its row stands for, so that the weights carry over to a game with other cards.
"""

import json
import math
from dataclasses import asdict, dataclass

_LONGEST_HEAD = 1_000
_LEAST_LEAD_UNIT, _MOST_MEASURES = 0.001, 1_000_000


@dataclass(frozen=True)
class Training:
    units: int
    entropy_bonus: float
    decisions: int
    lead_unit: float  # the points of lead that its values are measured in
    stand_in: int  # which measure stands in for a score that the game lacks


def network_bytes(training: Training, labels: bytes, weights: bytes) -> bytes:
    return json.dumps(asdict(training)).encode() + b"\n" + labels + weights


class NetworkPolicy:
    def __init__(self, body: bytes) -> None:
        """Raises ValueError if the body is not a network."""
        line, _, rest = body.partition(b"\n")
        try:
            head = json.loads(line[:_LONGEST_HEAD])
            self.training = Training(
                int(head["units"]),
                float(head["entropy_bonus"]),
                int(head["decisions"]),
                float(head.get("lead_unit", 1)),
                int(head.get("stand_in", 0)),
            )
            self.rows, left = divmod(len(rest), 8 + 4 * self.training.units)
        except (ArithmeticError, AttributeError, KeyError, TypeError, RecursionError):
            raise ValueError from None
        if left or self.rows < 1 or not 0 <= self.training.entropy_bonus < math.inf:
            raise ValueError
        if not _LEAST_LEAD_UNIT <= self.training.lead_unit < math.inf or abs(self.training.stand_in) > _MOST_MEASURES:
            raise ValueError
        self.labels, self.weights = rest[: 8 * self.rows], rest[8 * self.rows :]
