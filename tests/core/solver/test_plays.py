from random import Random

import numpy as np
import pytest

from lasttake_core.position import side_on
from lasttake_core.solver.plays import all_plays, best_plays, boards_of
from support import brute_force


def plays_by_roll(side):
    """The solver's plays and the legal ones, as two sets of sides for each roll."""
    boards, throws = all_plays(boards_of([side]))
    for roll, (_, legal) in enumerate(brute_force.results(side)):
        ours = boards[throws == roll, 1:26]
        yield set(map(tuple, ours.tolist())), set(legal)


@pytest.mark.parametrize("seed", range(20))
def test_a_bearoff_gets_every_legal_play(seed):
    rng = Random(seed)
    for ours, legal in plays_by_roll(side_on(*rng.choices(range(1, 7), k=rng.randint(1, 15)))):
        assert ours == legal


@pytest.mark.parametrize("seed", range(20))
def test_a_bear_in_gets_some_play_for_each_roll_and_only_legal_ones(seed):
    rng = Random(seed)
    outside = rng.choices(range(7, rng.randint(9, 24)), k=rng.randint(1, 7))
    side = side_on(*outside, *rng.choices(range(1, 7), k=rng.randint(0, 4)))
    for ours, legal in plays_by_roll(side):
        assert ours
        assert ours <= legal


@pytest.mark.parametrize("seed", range(3))
def test_each_throw_gets_its_cheapest_play_though_plays_transpose(seed):
    rng = np.random.default_rng(seed)
    boards = boards_of([side_on(*rng.integers(4, 14, 8).tolist()) for _ in range(120)])
    prices = rng.random(boards.shape[1])
    results, throws = all_plays(boards)
    cheapest = np.full(21 * len(boards), np.inf)
    np.minimum.at(cheapest, throws, results @ prices)
    best, costs = best_plays(boards, lambda plays: plays @ prices)
    assert costs == pytest.approx(cheapest)
    assert best @ prices == pytest.approx(cheapest)
