"""The solver against itself, in races of every length: it should win as often as it predicts."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.self_play import wins_against_prediction

BANDS = {(4, 30): 2000, (31, 60): 600, (61, 110): 200}


def main():
    missed = False
    for length, races in BANDS.items():
        won, predicted, deviation, worst = wins_against_prediction(range(races), length)
        print(
            f"{length} pips, {races} races: won {won}, predicted {predicted:.0f} ± {deviation:.0f}"
        )
        missed |= worst > 0 or abs(won - predicted) > 3 * deviation
    return "The prediction fails." if missed else 0


if __name__ == "__main__":
    sys.exit(main())
