"""Adam, with a running average of the weights."""

from collections.abc import Callable
from functools import partial

import numpy as np

from .network import UNITS
from .shards import Shards, Weights
from .traits import Block, blocks_of

_FIRST_DECAY, _SECOND_DECAY, _EPSILON = 0.9, 0.99, 1e-3
_NEVER_ZERO = 1e-12  # else the sums of a row that is seldom used shrink to numbers that the processor is slow with
_TRAIT_RATE = 0.5
_STEPS_BETWEEN_AVERAGES = 8


class _Moments:
    def __init__(self, *shape: int) -> None:
        self._first, self._second = np.zeros(shape, np.float32), np.zeros(shape, np.float32)

    def change(self, gradient: Weights, size: float) -> Weights:
        """It is worked out in the gradient's memory."""
        gradient += _NEVER_ZERO
        self._first *= _FIRST_DECAY
        self._first += gradient
        self._second *= _SECOND_DECAY
        self._second += np.square(gradient, out=gradient)
        np.sqrt(self._second, out=gradient)
        gradient += _EPSILON
        np.divide(self._first, gradient, out=gradient)
        gradient *= size
        return gradient


class Optimiser:
    def __init__(self, shards: Shards, weights: Weights) -> None:
        self._shards, self._weights = shards, shards.weights[0]
        self._weights[:] = weights
        self.average, self._steps = weights.copy(), 0
        self._parts: list[Callable[[float], None]] = []
        row = 0
        for block in blocks_of(shards.network):
            self._add_part(slice(row, block.rows.start))
            self._add_part(block.rows, block)
            row = block.rows.stop
        self._add_part(slice(row, len(weights)))

    def _add_part(self, rows: slice, block: Block | None = None) -> None:
        if size := rows.stop - rows.start:
            shared = block and (block.traits, _Moments(size // len(block.traits), block.traits.shape[1], UNITS))
            self._parts.append(partial(self._step, rows, _Moments(size, UNITS), shared))

    def step(self, rate: float, averaging: float) -> None:
        """`averaging` is the share of the average that one step replaces."""
        self._steps += 1
        size = rate * (1 - _SECOND_DECAY**self._steps) ** 0.5 / (1 - _FIRST_DECAY**self._steps)
        size *= (1 - _FIRST_DECAY) / (1 - _SECOND_DECAY) ** 0.5  # the moments leave these factors out
        self._shards.share_out(lambda part: part(size), self._parts)
        if self._steps % _STEPS_BETWEEN_AVERAGES == 0:
            self.average += min(averaging * _STEPS_BETWEEN_AVERAGES, 1) * (self._weights - self.average)

    def _step(self, rows: slice, own: _Moments, shared: tuple[Weights, _Moments] | None, size: float) -> None:
        gradients = self._shards.gradients[:, rows]
        gradient = gradients.sum(axis=0)
        gradients.fill(0)
        if shared:
            traits, moments = shared
            change = moments.change(traits.T @ gradient.reshape(-1, len(traits), UNITS), size * _TRAIT_RATE)
            self._weights[rows] += (traits @ change).reshape(-1, UNITS)
        self._weights[rows] += own.change(gradient, size)
