"""A network in floating point, which learns from batches of examples.

It computes what `crapette.ai.network.network` does.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from crapette.ai.network.features import FEATURES
from crapette.ai.network.network import PLAIN_SHARE
from crapette.ai.network.weights import SCALE, StoredNetwork

Array = NDArray[Any]

NO_ROW = 2**16 - 1
"""Pads an example's rows, since tables differ in how many houses they have."""
BATCH = 256
_NEW_WEIGHTS = 0.02
"""A new hidden weight is random up to this size, as sums that start alike would stay alike."""
_MOMENTUM, _MEMORY_OF_SIZES, _LEAST_SIZE = 0.9, 0.999, 1e-6
"""The constants of the Adam method."""


class Examples(NamedTuple):
    """Tables to learn from. Each array has one entry for each table."""

    rows: Array
    """The numbers of the rows of weights that the table adds up."""
    players: Array
    chances: Array
    """Each place's chance to win, as it should be predicted."""

    @staticmethod
    def joined(parts: Sequence["Examples"]) -> "Examples":
        width = max(part.rows.shape[1] for part in parts)
        rows, first = np.full((sum(len(part.rows) for part in parts), width), NO_ROW, np.uint16), 0
        for part in parts:
            rows[first : (first := first + len(part.rows)), : part.rows.shape[1]] = part.rows
        others = zip(*(part[1:] for part in parts), strict=True)
        return Examples(rows, *map(np.concatenate, others))

    def pick(self, which: Array | slice) -> "Examples":
        return Examples(*(column[which] for column in self))


class _Pass(NamedTuple):
    """What the network makes of a batch. The arrays go by example, and then by place."""

    counts: Array
    """How often each row is added."""
    sums: Array
    chances: Array


@dataclass
class Learner:
    weights: Array
    """By row and place: the plain weight, and then the hidden ones."""
    moments: Array
    """The running means of the gradient and of its square."""
    steps: Array

    @staticmethod
    def new(shape: StoredNetwork, start: StoredNetwork | None = None) -> "Learner":
        """A network of this shape, with whatever weights `start` has for the same things."""
        seats, hidden, firsts = shape.seats, shape.hidden, shape.first_rows()
        size = max(rows.stop for rows in firsts.values()), seats, 1 + hidden
        weights = np.random.default_rng(0).uniform(-_NEW_WEIGHTS, _NEW_WEIGHTS, size)
        weights[:, :, 0] = 0
        if start:
            old = np.frombuffer(start.weights, "<i2").reshape(-1, start.seats, 1 + start.hidden)
            shared = np.s_[: min(seats, start.seats), : 1 + min(hidden, start.hidden)]
            weights[:, *shared] = 0
            for name, old_firsts in start.first_rows().items():
                rows = start.features[name]
                for first, source in zip(firsts.get(name, ()), old_firsts, strict=False):
                    weights[first : first + rows, *shared] = old[source:][:rows, *shared] / SCALE
        return Learner(weights.astype(np.float32), np.zeros((2, *size), np.float32), np.array(0))

    def arrays(self) -> dict[str, Any]:
        """All of its state, as the arguments that make it again."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def stored(self, shape: StoredNetwork) -> StoredNetwork:
        """The network in whole numbers, as the game reads it."""
        weights = np.rint(self.weights * SCALE).clip(-(2**15), 2**15 - 1).astype("<i2")
        return shape._replace(weights=weights.tobytes())

    def error(self, examples: Examples) -> float:
        """The root mean square of its errors in the chances."""
        squares = 0.0
        for first in range(0, len(examples.rows), BATCH):
            batch = examples.pick(slice(first, first + BATCH))
            squares += float(np.square(self._forward(batch).chances - batch.chances).sum())
        return math.sqrt(squares / int(examples.players.sum()))

    def learn(self, batch: Examples, rate: float) -> None:
        """Takes one step of the Adam method."""
        self.steps = self.steps + 1
        (mean, square), gradient = self.moments, self.gradient(batch)
        mean += (1 - _MOMENTUM) * (gradient - mean)
        square += (1 - _MEMORY_OF_SIZES) * (np.square(gradient) - square)
        size = np.sqrt(square / (1 - _MEMORY_OF_SIZES ** int(self.steps))) + _LEAST_SIZE
        self.weights -= rate / (1 - _MOMENTUM ** int(self.steps)) * mean / size

    def loss(self, batch: Examples) -> float:
        """What learning lowers: the cross-entropy of the chances."""
        entropy = -np.sum(batch.chances * np.log(self._forward(batch).chances + 1e-12))
        return float(entropy) / len(batch.rows)

    def gradient(self, batch: Examples) -> Array:
        """The slope of `loss` by each of the weights."""
        found, size = self._forward(batch), len(batch.rows)
        by_standing = (found.chances - batch.chances)[:, :, None] / size
        by_hidden = by_standing / PLAIN_SHARE * np.sign(found.sums[:, :, 1:])
        by_sum = np.concatenate([by_standing, by_hidden], axis=2)
        by_weight: Array = found.counts.T @ by_sum.reshape(size, -1)
        return by_weight.reshape(self.weights.shape)

    def _forward(self, batch: Examples) -> _Pass:
        size, (rows, seats, each) = len(batch.rows), self.weights.shape
        counts = np.zeros((size, rows), self.weights.dtype)
        examples, columns = np.nonzero(batch.rows != NO_ROW)
        np.add.at(counts, (examples, batch.rows[examples, columns]), 1)
        # A table of two leaves the third place of a network for three empty.
        seated = np.arange(seats) < batch.players[:, None]
        sums = (counts @ self.weights.reshape(rows, -1)).reshape(size, seats, each)
        sums *= seated[:, :, None]
        hidden = np.abs(sums[:, :, 1:])
        standings = np.where(seated, sums[:, :, 0] + hidden.sum(axis=2) / PLAIN_SHARE, -np.inf)
        odds = np.exp(standings - standings.max(axis=1, keepdims=True))
        return _Pass(counts, sums, odds / odds.sum(axis=1, keepdims=True))


def empty_network(level: str, seats: int) -> StoredNetwork:
    """The shape of a new network for this level, with no weights yet.

    Hard must decide sooner than Master, so it has fewer hidden sums and does without the outlook.
    """
    features = {
        name: feature.rows
        for name, (subject, feature) in FEATURES.items()
        if level == "master" or not subject.name.endswith("outlook")
    }
    return StoredNetwork("", "", seats, 32 if level == "master" else 16, features, None, b"")
