"""Writes tables/match_windows.json: the doubling window of a race at each score up to 7-away.

For low-wastage races with the roller on 70 pips, our solver gives the opponent's chance, in
percent, at which the roller should double and at which the opponent has a last take, and how many
pips that last take lies beyond the one for money. Each is interpolated between neighbouring counts.
"""

import json
from dataclasses import replace
from itertools import pairwise, product

from lasttake_core.analyser.pasting import typical_race
from lasttake_core.analyser.pip_steps import with_counts
from lasttake_core.decks.shared.races import with_cube
from lasttake_core.position import Score, Situation
from lasttake_core.solver.race import follow
from lasttake_resources import resource

ROLLER, MIDDLE, OPPONENTS = 70, 78, range(62, 104)
AWAY, CUBES = range(2, 8), (1, 2)


def crossing(truths, margin):
    """The opponent's count and chance where `margin` turns positive for good."""
    for (count, before), (_, after) in reversed(list(pairwise(truths.items()))):
        if margin(before) < 0 <= margin(after):
            share = margin(before) / (margin(before) - margin(after))
            return count + share, 100 * (1 - before.win - share * (after.win - before.win))
    return OPPONENTS[0], 100 * (1 - truths[OPPONENTS[0]].win)


def main() -> None:
    start = typical_race(ROLLER, MIDDLE)
    races = {n: follow(Situation(with_counts(start, (ROLLER, n)))) for n in OPPONENTS}

    def edges(cube, score):
        situation = replace(with_cube(start, cube), score=score)
        truths = {count: race.truth(situation) for count, race in races.items()}
        return (
            crossing(truths, lambda truth: truth.double_take - truth.no_double + 1e-4),
            crossing(truths, lambda truth: truth.double_take - 1),
        )

    _, (for_money, _) = edges(1, None)
    windows = []
    for cube, doubler, taker in product(CUBES, AWAY, AWAY):
        if doubler > cube:
            (_, double), (count, last_take) = edges(cube, Score((doubler, taker)))
            windows.append(
                {"doubler": doubler, "taker": taker, "cube": cube}
                | {"double": round(double, 1), "last_take": round(last_take, 1)}
                | {"pips": round(count - for_money, 1)}
            )
    text = "[\n" + ",\n".join(map(json.dumps, windows)) + "\n]\n"
    resource("tables", "match_windows.json").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
