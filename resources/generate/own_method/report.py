"""Tests every method on races that ours was not fitted to, and prints the manual's figures.

    python resources/generate/own_method/report.py FOLDER [MATCH FILE...]

It also writes tables/method_losses.json, for the lesson "Which method when?", and the tests' copy
of the races. GNU Backgammon is the second judge.
"""

import json
import sys
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[3] / "tests"))

from effort import STEPS
from races import rows_of
from solved import Races

from lasttake_core.decks.adjusted_counts.which_method import Tool, tool_for
from lasttake_core.formulas import eight_nine_twelve, isight, keith, pips_and_rolls, thorp, trice
from lasttake_core.formulas.trice import with_penalty
from lasttake_core.notation import read_match_file, write_xgid
from lasttake_core.position import Owner, Situation, points_of
from lasttake_resources import resource
from support.three_ply import three_ply

TESTS_COPY = Path(__file__).resolve().parents[3] / "tests" / "data" / "close-races.npz"
VERDICTS = {
    "pips_and_rolls": pips_and_rolls.verdict,
    "isight": isight.verdict,
    "keith": keith.verdict,
    "thorp": thorp.verdict,
    "trice": lambda race, **cube: trice.verdict(
        with_penalty(race.roller), with_penalty(race.opponent), **cube
    ),
    "eight_nine_twelve": lambda race, **cube: eight_nine_twelve.verdict(*race.pips, **cube),
}
BANDS = {"over 60": (61, 999), "31-60": (31, 60), "16-30": (16, 30), "up to 15": (1, 15)}
RESAMPLES = 4000
# GNU Backgammon is slow, so it judges the races of one game in this many.
GAMES_APART = 3


def compare(title, races):
    """Races of one game are alike, so the interval comes from drawing whole games again."""
    ours, theirs = races.losses(pips_and_rolls.verdict), races.losses(isight.verdict)
    games = np.unique(races.games, return_inverse=True)[1]
    by_game = np.array([np.bincount(games, ours), np.bincount(games, theirs)])
    drawn = np.random.default_rng(0).integers(games.max() + 1, size=(RESAMPLES, games.max() + 1))
    low, high = np.percentile(np.divide(*by_game[:, drawn].sum(2)), (2.5, 97.5))
    print(
        f"{title}: {len(races):,} races of {games.max() + 1:,} games, ours {ours.mean():.4f},",
        f"Isight {theirs.mean():.4f}, ratio {ours.sum() / theirs.sum():.2f} ({low:.2f}-{high:.2f})",
    )


def by_length(races, losses):
    pips = np.array([race.pips[0] for race in races.positions])
    bands = [(low <= pips) & (pips <= high) for low, high in BANDS.values()]
    print("Method | steps | all |", " | ".join(BANDS), [int(band.sum()) for band in bands])
    for method, lost in losses.items():
        steps = np.mean([*map(STEPS[method], races.positions)])
        means = (f"{lost[band].mean():.4f}" for band in (slice(None), *bands))
        print(method, f"{steps:.0f}", *means, sep=" | ")


def by_checkers(races, losses):
    checkers = races.sides.sum(2).max(0)
    errors = {
        method.__name__: abs(
            np.clip([*map(method.roller_chance, races.positions)], 0, 100) - 100 * races.win
        )
        for method in (pips_and_rolls, isight)
    }
    print("Checkers | races | loss, ours and Isight's | blunders | error of the chance")
    for low, high in ((1, 2), (3, 4), (5, 6), (7, 8), (9, 10), (11, 15), (1, 10), (1, 15)):
        chosen = (low <= checkers) & (checkers <= high)
        pair = [losses[method][chosen] for method in ("pips_and_rolls", "isight")]
        print(
            f"{low}-{high}",
            chosen.sum(),
            *(f"{lost.mean():.3f}" for lost in pair),
            *(f"{(lost >= 0.08).mean():.1%}" for lost in pair),
            *(f"{error[chosen].mean():.2f}" for error in errors.values()),
            sep=" | ",
        )


def costliest(races, lost):
    totals = {}
    for race, loss in zip(races.positions, lost, strict=True):
        totals[race] = totals.get(race, 0) + loss
    for race in sorted(totals, key=totals.get)[:-9:-1]:
        place = races.positions.index(race)
        said = pips_and_rolls.verdict(race), pips_and_rolls.roller_chance(race)
        print(
            points_of(race.roller),
            points_of(race.opponent),
            *said,
            f"{races.win[place]:.1%} {lost[place]:.3f}",
        )


def write_lesson_table(races, losses):
    tools = np.array([*map(tool_for, races.positions)])
    kinds = {**{tool: tools == tool for tool in Tool}, "all": np.full(len(races), True)}
    table = {
        kind: {
            "races": int(chosen.sum()),
            "losses": {method: round(lost[chosen].mean(), 4) for method, lost in losses.items()},
        }
        for kind, chosen in kinds.items()
    }
    text = json.dumps(table, indent=1) + "\n"
    resource("tables", "method_losses.json").write_text(text, encoding="utf-8")


def judged_by_gnubg(races):
    centred, owned = (
        three_ply([write_xgid(Situation(race, *cube)) for race in races.positions], chances=False)
        for cube in ((), (2, Owner.ROLLER))
    )
    rows = races.rows.copy()
    rows[:, -3:] = [
        (first["no_double"], second["no_double"], first["double_take"])
        for first, second in zip(centred, owned, strict=True)
    ]
    return Races(rows)


def of_matches(paths):
    """A match that is there in two formats counts once."""
    games = {}
    for path in paths:
        for turn in read_match_file(path).races:
            games.setdefault((path, turn.game), []).append(turn.situation.position)
    distinct = dict.fromkeys(map(tuple, games.values()))
    return Races(np.array([row for game in enumerate(distinct) for row in rows_of(game)]))


def main(folder, *matches):
    races = Races.load(folder / "test.npy")
    losses = {method: races.losses(verdict) for method, verdict in VERDICTS.items()}
    write_lesson_table(races, losses)
    np.savez_compressed(TESTS_COPY, races.rows.astype("f4"))
    by_length(races, losses)
    by_checkers(races, losses)
    costliest(races, losses["pips_and_rolls"])
    compare("Fitted to", Races.load(folder / "fit.npy"))
    compare("Other games", races)
    if matches:
        compare("Real matches", of_matches(matches))
    compare("By GNU Backgammon", judged_by_gnubg(races[races.games % GAMES_APART == 0]))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
