"""The named parts of a tensor."""

import math
from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


def named_parts(tensor: Floats, shapes: Mapping[str, tuple[int, ...]]) -> dict[str, Floats]:
    """Views of its last axis."""
    size = sum(map(math.prod, shapes.values()))
    if tensor.shape[-1:] != (size,):
        raise ValueError(f"An observation has {size} entries, but the shape of this is {tensor.shape}.")
    parts, start = {}, 0
    for name, shape in shapes.items():
        parts[name] = tensor[..., start : start + math.prod(shape)].reshape(*tensor.shape[:-1], *shape)
        start += math.prod(shape)
    return parts
