"""Small neural networks that estimate how far a side is from a goal, in effective pips."""

import numpy as np
from msgspec import Struct

from lasttake_core.backgammon.moves import HOME
from lasttake_core.solver.plays import WIDTH, Boards, Floats

# No checker of a race stands on the 24 point or the bar.
_POINTS = 24
FEATURES = 2 * _POINTS
HIDDEN = (64, 32)
# Rows at a time: few enough for every layer to stay in the processor's cache.
_BATCH = 512
# Numpy compares with an array several times as fast as with a number.
_ZEROS = np.zeros(_BATCH * max(HIDDEN), np.float32)

PIPS_TO_BEAR_OFF = np.arange(WIDTH, dtype=np.float32)
PIPS_TO_COME_HOME = np.maximum(PIPS_TO_BEAR_OFF - HOME, 0)


def features(boards: Boards) -> Floats:
    """The count on each point, whether it is occupied, and whether an odd number are off."""
    occupied = (boards > 0).view(np.uint8)
    occupied[:, 0] = boards[:, 0] & 1
    return np.hstack([boards[:, :_POINTS], occupied[:, :_POINTS]]).astype(np.float32)


class Network(Struct, frozen=True):
    """A plain count of pips, plus the wastage that rectified linear layers predict."""

    pips: Floats
    weights: tuple[Floats, ...]
    biases: tuple[Floats, ...]

    def __call__(self, boards: Boards) -> Floats:
        estimates = np.empty(len(boards), np.float32)
        for start in range(0, len(boards), _BATCH):
            batch = slice(start, start + _BATCH)
            estimates[batch] = self._estimate(features(boards[batch]))
        return estimates

    def _estimate(self, inputs: Floats) -> Floats:
        layer = inputs
        for weights, biases in zip(self.weights[:-1], self.biases[:-1], strict=True):
            layer = layer @ weights
            layer += biases
            np.maximum(layer, _ZEROS[: layer.size].reshape(layer.shape), out=layer)
        wastage = layer @ self.weights[-1][:, 0] + self.biases[-1]
        estimates: Floats = inputs[:, :_POINTS] @ self.pips[:_POINTS] + wastage
        return estimates
