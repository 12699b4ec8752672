"""One race, with the opponent on any count near the present one. It needs numpy."""

from itertools import islice

import numpy as np

from lasttake_core.analyser.pip_steps import opponents
from lasttake_core.backgammon.cube import NEGLIGIBLE
from lasttake_core.backgammon.truth import Truth
from lasttake_core.position import Position, Situation, pip_count
from lasttake_core.solver.race import Race, Runner


class NearbyRaces:
    """Each count is followed once, however many scores are asked of it."""

    def __init__(self, race: Position, start: Position, reach: int) -> None:
        """`start` is the board that `race` was stepped from, so that all its steps agree."""
        present = race.pips[1]
        steps = abs(present - start.pips[1]) + reach
        stepped = (side for step in (-1, 1) for side in islice(opponents(start, step), steps))
        sides = (*stepped, start.opponent, race.opponent)
        self._sides = {pip_count(side): side for side in sides}
        self._roller = Runner(race.roller)
        self._races: dict[int, Race] = {}
        self.counts = range(
            max(min(self._sides), present - reach), min(max(self._sides), present + reach) + 1
        )

    def truth(self, count: int, stakes: Situation) -> Truth:
        return self._race(count).truth(stakes)

    def rough_truth(self, count: int, stakes: Situation) -> Truth:
        """In half the time, and with the same best action."""
        found = self._race(count).truth(stakes, np.float32)
        is_close = min(abs(found.doubling_gain), abs(found.taking_gain)) < NEGLIGIBLE / 2
        return self.truth(count, stakes) if is_close else found

    def _race(self, count: int) -> Race:
        if count not in self._races:
            self._races[count] = Race(self._roller, Runner(self._sides[count]))
        return self._races[count]
