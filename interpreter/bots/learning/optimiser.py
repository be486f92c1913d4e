"""Adam, with a running average of the weights.

It learns as if each input had its mean taken off. Else the many inputs that are nearly always there all push a unit the
same way at once, and most units die.
"""

import itertools
from collections.abc import Iterator

import numpy as np

from .network import CONSTANT, UNITS, Network
from .shards import Shards, Weights
from .traits import Block, blocks_of

_FIRST_DECAY, _SECOND_DECAY, _EPSILON = 0.9, 0.99, 1e-3
_NEVER_ZERO = 1e-12  # else the sums of a row that is seldom used shrink to numbers that the processor is slow with
_TRAIT_RATE = 0.5
_STEPS_BETWEEN_AVERAGES = 8
_MEAN_DECAY = 0.9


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


class _Part:
    """Some rows of one layer, which one thread steps."""

    def __init__(self, rows: slice, block: Block | None) -> None:
        self.rows, size = rows, rows.stop - rows.start
        self._own = _Moments(size, UNITS)
        self._shared = block and (block.traits, _Moments(size // len(block.traits), block.traits.shape[1], UNITS))
        self.shift = np.zeros(UNITS, np.float32)  # what its last step did to its layer, on average

    def change(self, gradient: Weights, size: float) -> Weights:
        if not self._shared:
            return self._own.change(gradient, size)
        traits, moments = self._shared
        of_traits = moments.change(traits.T @ gradient.reshape(-1, len(traits), UNITS), size * _TRAIT_RATE)
        change = self._own.change(gradient, size)
        change += (traits @ of_traits).reshape(-1, UNITS)
        return change


def _parts_of(network: Network) -> Iterator[_Part]:
    blocks = {block.rows.start: block for block in blocks_of(network)}
    layers = 0, network.layer_row, network.score_row, network.rows
    edges = sorted({*layers, *blocks, *(block.rows.stop for block in blocks.values())})
    for start, stop in itertools.pairwise(edges):
        yield _Part(slice(start, stop), blocks.get(start))


class Optimiser:
    def __init__(self, shards: Shards, weights: Weights) -> None:
        self._shards, self._network, self._weights = shards, shards.network, shards.weights[0]
        self._weights[:] = weights
        self.average, self._steps = weights.copy(), 0
        self._input_sums = np.zeros(len(weights) + UNITS, np.float32)
        self._parts = list(_parts_of(shards.network))

    def step(self, rate: float, averaging: float) -> None:
        """`averaging` is the share of the average that one step replaces."""
        self._steps += 1
        size = rate * (1 - _SECOND_DECAY**self._steps) ** 0.5 / (1 - _FIRST_DECAY**self._steps)
        size *= (1 - _FIRST_DECAY) / (1 - _SECOND_DECAY) ** 0.5  # the moments leave these factors out
        means, hidden = self._mean_inputs(), [part for part in self._parts if self._bias_row(part)]
        biases = {row: self._shards.gradients[:, row].sum(axis=0) for row in set(map(self._bias_row, hidden))}
        self._shards.share_out(lambda part: self._step(part, means, biases, size), self._parts)
        for part in hidden:
            self._weights[self._bias_row(part)] -= part.shift
        if self._steps % _STEPS_BETWEEN_AVERAGES == 0:
            self.average += min(averaging * _STEPS_BETWEEN_AVERAGES, 1) * (self._weights - self.average)

    def _bias_row(self, part: _Part) -> int:
        """It is 0 for the outputs, which each have their bias in their own row."""
        network = self._network
        if part.rows.start >= network.score_row:
            return 0
        return network.bias_row if part.rows.start < network.layer_row else network.layer_row + UNITS

    def _mean_inputs(self) -> Weights:
        """Laid out as the network's `input_sums`, with 0 for the biases."""
        network = self._network
        self._input_sums = _MEAN_DECAY * self._input_sums + self._shards.input_sums.sum(axis=0)
        self._input_sums[np.abs(self._input_sums) < _EPSILON] = 0
        self._shards.input_sums.fill(0)
        means: Weights = self._input_sums / max(self._input_sums[network.bias_row], 1)
        means[[network.bias_row, network.rows + CONSTANT]] = 0
        return means

    def _step(self, part: _Part, means: Weights, biases: dict[int, Weights], size: float) -> None:
        """The sums are by `einsum`, since BLAS might share them out, and round by its number of threads."""
        gradients = self._shards.gradients[:, part.rows]
        gradient = gradients.sum(axis=0)
        gradients.fill(0)
        if row := self._bias_row(part):
            gradient -= np.outer(means[part.rows], biases[row])
            change = part.change(gradient, size)
            part.shift = np.einsum("r,ru", means[part.rows], change)
        else:
            gradient -= np.outer(gradient[:, CONSTANT], means[-UNITS:])
            change = part.change(gradient, size)
            change[:, CONSTANT] -= np.einsum("ru,u", change, means[-UNITS:])
        self._weights[part.rows] += change
