"""The analyser's whole grid, against the verdicts alone at the 64 scores up to 9-away."""

import sys
from dataclasses import replace
from pathlib import Path
from statistics import median
from time import process_time

from lasttake_core.analyser.edges import edges_of
from lasttake_core.analyser.grid import Grid
from lasttake_core.analyser.what_if import at_score, by_pip, by_score
from lasttake_core.analyser.workbench import Workbench
from lasttake_core.backgammon.setup import Setup
from lasttake_core.notation import read_position
from lasttake_core.position import Owner

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.reference import reference_lines

KINDS = ("bearoff", "short", "medium", "long", "straggler", "gammon")
RACES_A_KIND, MOST_TIMES = 8, 25
IN_PLAY, CHECKED = (5, 3), ((2, 2), (2, 4), (3, 7), (5, 3), (9, 2), (11, 11))


def timed(work, *arguments):
    started = process_time()
    return work(*arguments), process_time() - started


def measure(situation):
    """The seconds for the verdicts, the cell in play and the whole grid, and the cells amiss."""
    _, verdicts = timed(by_score, situation, 9)
    first, in_play = timed(Grid(Workbench(Setup.of(at_score(situation, IN_PLAY)))).with_more)
    grid, rest = timed(first.completed)
    amiss = sum(grid.edges[at] != edges_of(by_pip(at_score(situation, at))) for at in CHECKED)
    return verdicts, in_play, in_play + rest, amiss


def main():
    ratios, wrong = {}, 0
    for kind in KINDS:
        lines = [line for line in reference_lines("races.jsonl") if line["kind"] == kind]
        races = [
            replace(read_position(line["xgid"]), cube=1, owner=Owner.CENTRE)
            for line in lines[:RACES_A_KIND]
        ]
        by_score(races[0])
        verdicts, in_play, grids, amiss = zip(*map(measure, races), strict=True)
        ratios[kind] = [grid / base for grid, base in zip(grids, verdicts, strict=True)]
        wrong += sum(amiss)
        print(
            f"{kind:10} verdicts {1000 * median(verdicts):4.0f} ms, "
            f"the cell in play {1000 * median(in_play):4.0f} ms, grid {median(grids):4.1f} s; "
            f"{median(ratios[kind]):4.1f} times (at most {max(ratios[kind]):.1f}); "
            f"{sum(amiss)} of {len(CHECKED) * len(races)} cells differ from the chart"
        )
    missed = max(ratios["long"]) > MOST_TIMES or wrong
    return f"A long race takes over {MOST_TIMES} times as long, or a cell differs." if missed else 0


if __name__ == "__main__":
    sys.exit(main())
