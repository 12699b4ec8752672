"""Prints the tables of docs/holding-rule.md, and keeps the test positions for the tests.

python report.py FOLDER
"""

import sys
from functools import partial
from pathlib import Path

import numpy as np
from judged import Judged

from lasttake_core.backgammon.contact import ANCHORS, anchor_of
from lasttake_core.formulas import holding, trice

KEPT = Path(__file__).parents[3] / "tests" / "data" / "holding-games.npz"
DRAWS = 4000


def by_trice(position, *, redouble=False):
    return trice.verdict(*position.pips, redouble=redouble)


def compare(name, games, *, redouble=False, **judge):
    """The interval comes from drawing whole games again."""
    ours, theirs = (
        games.losses(partial(rule, redouble=redouble), redouble=redouble, **judge)
        for rule in (holding.verdict, by_trice)
    )
    _, game = np.unique(games.games, return_inverse=True)
    sums = np.array([np.bincount(game, each) for each in (ours, theirs)])
    drawn = sums[:, np.random.default_rng(0).integers(sums.shape[1], size=(DRAWS, sums.shape[1]))]
    low, high = np.percentile(np.divide(*drawn.sum(2)), (2.5, 97.5))
    print(
        f"| {name} | {len(games):,} | {ours.mean():.3f} | {theirs.mean():.3f} | "
        f"{ours.sum() / theirs.sum():.2f} | {low:.2f}–{high:.2f} | {(ours >= 0.08).mean():.0%} |"
    )


def anchors_of(games):
    return np.array([anchor_of(each.opponent) for each in games.positions])


def published_advice(games):
    past = np.array([holding.past_last_take(each) for each in games.positions])
    doubling, taking = games.gains()
    has_midpoint, alike = games.roller[:, 12] > 1, (past >= 0) & (past < 16)
    for anchor in ANCHORS:
        own = anchors_of(games) == anchor
        passes = [(taking[chosen] < 0).mean() for chosen in (own, own & has_midpoint)]
        win = games.win[own & alike].mean()
        print(f"| {anchor} | {win:.1%} | {passes[0]:.0%} | {passes[1]:.0%} |")
    cash = (past >= 1) & (past <= 4)
    print(f"Just past the last take: {(doubling[cash] > 0).mean():.0%} are doubles,", end=" ")
    print(f"and {(taking[cash] < 0).mean():.0%} passes.")
    outside = games.holder[:, 6:13].sum(1)
    shortfall = [holding.terms(each).shortfall for each in games.positions]
    unexplained = games.win - np.polyval(np.polyfit(shortfall, games.win, 1), shortfall)
    timing = unexplained[outside == 0].mean() - unexplained[outside >= 4].mean()
    print(f"No checker outside, against four or more, costs the holder {100 * timing:.1f} points.")


if __name__ == "__main__":
    fit, test = (Judged.load(Path(sys.argv[1], f"{name}.npy")) for name in ("fit", "test"))
    print(f"{len(set(fit.games)):,} games to fit on, and {len(set(test.games)):,} to test on")
    compare("The test, by GNU Backgammon", test, by_gnubg=True)
    compare("The test, by Open Sage", test)
    compare("The test with the cube owned, by Open Sage", test, redouble=True)
    compare("Those that it was fitted to", fit)
    for point in ANCHORS:
        compare(f"The {point} point", test[anchors_of(test) == point], by_gnubg=True)
    published_advice(fit)
    np.savez_compressed(KEPT, rows=test.rows)
