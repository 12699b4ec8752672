"""Fit the two networks to exact values of random sides."""

from itertools import pairwise

import numpy as np
from one_sided import OUTFIELD, POINTS, STRAGGLERS, effective_pips

from lasttake_core.backgammon.moves import HOME
from lasttake_core.position import CHECKERS
from lasttake_core.solver.network import (
    FEATURES,
    HIDDEN,
    PIPS_TO_BEAR_OFF,
    PIPS_TO_COME_HOME,
    features,
)
from lasttake_core.solver.plays import WIDTH

SAMPLES = 2_000_000
BATCH = 512
RATE = 3e-3
# Errors are squared up to this many pips and count linearly beyond, so freaks do not dominate.
HUBER = 0.03


def bearing_off_network(steps=300_000):
    rng = np.random.default_rng(1)
    checkers = np.where(rng.random(SAMPLES) < 0.75, CHECKERS, rng.integers(1, CHECKERS, SAMPLES))
    boards = random_boards(rng, checkers, fewest_outside=1)
    return fit(rng, boards, wastage(boards, PIPS_TO_BEAR_OFF, 0), PIPS_TO_BEAR_OFF, steps)


def saving_gammon_network(steps=100_000):
    rng = np.random.default_rng(2)
    boards = random_boards(rng, np.full(SAMPLES, CHECKERS), fewest_outside=0)
    targets = wastage(boards, PIPS_TO_COME_HOME, CHECKERS - 1)
    return fit(rng, boards, targets, PIPS_TO_COME_HOME, steps)


def random_boards(rng, checkers, fewest_outside):
    """Home boards from smooth to stacked and from high to crunched, with checkers to come in."""
    size = len(checkers)
    outside = np.minimum(rng.geometric(0.27, size) - 1 + fewest_outside, checkers)
    crunched = rng.random((size, 1)) < np.where(checkers < CHECKERS, 0.6, 0.12)[:, None]
    tilt = rng.normal(np.where(crunched, -0.8, 0.2), np.where(crunched, 0.5, 0.35))
    evenness = rng.choice([1.0, 4.0, 30.0], (size, 1), p=[0.15, 0.35, 0.5])
    home = rng.gamma(evenness, size=(size, HOME)) * np.exp(tilt * np.arange(HOME))
    reach = np.exp(rng.uniform(0.3, 2.8, (size, 1)))
    field = rng.gamma(evenness, size=(size, POINTS - HOME - 1))
    field *= np.exp(-np.arange(POINTS - HOME - 1) / reach)
    boards = np.zeros((size, WIDTH), np.uint8)
    boards[:, 0] = CHECKERS - checkers
    boards[:, 1 : HOME + 1] = rng.multinomial(checkers - outside, home / home.sum(1)[:, None])
    boards[:, HOME + 1 : POINTS] = rng.multinomial(outside, field / field.sum(1)[:, None])
    return boards


def wastage(boards, pips, checkers_left):
    """Effective pips beyond the plain count.

    A side too far back for either exact table is moved up until it fits, six points at a time:
    with so many checkers still to come in, that hardly changes what it will waste.
    """
    near = boards[:, :POINTS].astype(np.int8)
    straggling = (behind(near) <= STRAGGLERS).all(axis=1)
    for point in range(POINTS - 1, HOME, -1):
        excess = np.maximum(near[:, point:].sum(axis=1) - OUTFIELD[point], 0) * ~straggling
        near[:, point] -= excess
        near[:, max(point - 6, HOME)] += excess
    exact = np.empty(len(near))
    for rows, limits in ((straggling, STRAGGLERS), (~straggling, OUTFIELD)):
        exact[rows] = effective_pips(behind(near[rows]), limits, checkers_left)
    return (exact - near @ pips[:POINTS]).astype(np.float32)


def behind(counts):
    return np.cumsum(counts[:, ::-1], axis=1, dtype=np.int8)[:, ::-1]


def fit(rng, boards, targets, pips, steps):
    """Train by Adam (Kingma and Ba), and return the arrays to ship."""
    inputs = features(boards)
    centre, scale = inputs.mean(axis=0), inputs.std(axis=0) + 0.3
    inputs = (inputs - centre) / scale
    shapes = list(pairwise((FEATURES, *HIDDEN, 1)))
    weights = [rng.normal(0, rows**-0.5, (rows, out)).astype(np.float32) for rows, out in shapes]
    biases = [np.zeros(out, np.float32) for _, out in shapes]
    biases[-1] += targets.mean()
    parameters = weights + biases
    moments = [(np.zeros_like(array), np.zeros_like(array)) for array in parameters]
    for step in range(steps):
        rows = rng.integers(len(inputs), size=BATCH)
        slopes = gradients(weights, biases, inputs.take(rows, axis=0), targets[rows])
        rate = RATE * min(step / 1000, 1) * (1 - step / steps)
        for array, slope, (mean, square) in zip(parameters, slopes, moments, strict=True):
            # The tiny terms keep an idle unit's moments from going subnormal, which is slow.
            mean += 0.1 * (slope - mean + 1e-20)
            square += 0.002 * (slope * slope - square + 1e-20)
            array -= rate * mean / (np.sqrt(square) + 1e-6)
    # The solver feeds in raw counts.
    weights[0] /= scale[:, None]
    biases[0] -= centre @ weights[0]
    arrays = {"pips": pips}
    for layer, (weight, bias) in enumerate(zip(weights, biases, strict=True)):
        arrays |= {f"weights{layer}": weight, f"biases{layer}": bias}
    return arrays


def gradients(weights, biases, inputs, targets):
    """The slopes of the loss: one for each array of weights, then one for each of biases."""
    layers = [inputs]
    for weight, bias in zip(weights[:-1], biases[:-1], strict=True):
        layers.append(np.maximum(layers[-1] @ weight + bias, 0))
    error = np.clip(layers[-1] @ weights[-1] + biases[-1] - targets[:, None], -HUBER, HUBER)
    of_weights, of_biases = [], []
    for depth in reversed(range(len(weights))):
        of_weights.insert(0, layers[depth].T @ error)
        of_biases.insert(0, error.sum(axis=0))
        if depth:
            error = np.dot(error, weights[depth].T) * (layers[depth] > 0)
    return of_weights + of_biases
