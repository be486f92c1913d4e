"""Turns a network's weights into a policy's body, and back."""

import hashlib
import itertools
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ..policies.files import BadPolicy, PolicyFile
from ..policies.network import NetworkPolicy, Training, network_bytes
from .network import UNITS, Network
from .rows import parts_of
from .shards import Weights, aligned
from .trainer import Learned

_LARGEST_WEIGHT = 1e6  # so that no sum of them overflows


@lru_cache(maxsize=4)
def _labels(network: Network) -> NDArray[np.int64]:
    meanings = (each for part, axes in parts_of(network) for each in itertools.product([part], *axes))
    digests = (hashlib.blake2b(ascii(meaning).encode(), digest_size=8).digest() for meaning in meanings)
    return np.frombuffer(b"".join(digests), "<i8")


def body_of(network: Network, learned: Learned) -> bytes:
    training = Training(UNITS, learned.entropy_bonus, learned.decisions, learned.lead_unit, learned.stand_in)
    return network_bytes(training, _labels(network).tobytes(), learned.weights.astype("<f4").tobytes())


@lru_cache(maxsize=8)
def _rows_of(name: str, policy: NetworkPolicy, network: Network) -> tuple[Weights, float]:
    saved = np.frombuffer(policy.weights, "<f4").reshape(policy.rows, -1)
    if policy.training.units != UNITS:
        raise BadPolicy(f"`{name}` has a network of another size than this rulesrun trains.")
    if not (np.abs(saved) < _LARGEST_WEIGHT).all():
        raise BadPolicy(f"`{name}` is damaged. Make it again, or copy it again.")
    _, own, theirs = np.intersect1d(_labels(network), np.frombuffer(policy.labels, "<i8"), return_indices=True)
    weights = aligned(network.rows, UNITS)
    weights[own] = saved[theirs]
    return weights, len(own) / network.rows


def weights_of(file: PolicyFile, network: Network) -> tuple[Weights, float]:
    """With the share of the network's rows that the policy has. The others are 0. Do not change them."""
    assert isinstance(file.policy, NetworkPolicy)
    return _rows_of(str(file), file.policy, network)


def whole_weights_of(file: PolicyFile, network: Network) -> Weights:
    weights, shared = weights_of(file, network)
    if shared < 1:
        raise BadPolicy(f"`{file}` does not fit what this rulesrun observes of the game. Renew it with `train --from`.")
    return weights
