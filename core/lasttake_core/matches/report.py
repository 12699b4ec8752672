"""How some players did in the races of their matches."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from lasttake_core.backgammon.cube import CubeAction
from lasttake_core.matches.judging import Decision
from lasttake_core.solver.decisions import DecisionKind, Rating, rating
from lasttake_core.wording import counted

# By what was played. A checker play has no cube action.
_ERRORS = {
    CubeAction.NO_DOUBLE: "missed double",
    CubeAction.DOUBLE: "wrong double",
    CubeAction.TAKE: "wrong take",
    CubeAction.PASS: "wrong pass",
    None: "misplayed roll",
}


class RaceReport(Struct, frozen=True):
    cube: Rating
    plays: Rating
    # How many there were of each kind, the commonest first.
    errors: dict[str, int]

    @property
    def overall(self) -> Rating:
        return Rating(self.cube.decisions + self.plays.decisions, self.cube.lost + self.plays.lost)

    @property
    def ratings_in_words(self) -> str:
        if not self.overall.decisions:
            return "There was no race decision to rate."
        return (
            f"Race PR {self.overall}, in {counted(self.overall.decisions, 'unforced decision')}: "
            f"{self.cube} with the cube ({self.cube.decisions:,}), "
            f"and {self.plays} with the checkers ({self.plays.decisions:,})."
        )

    @property
    def errors_in_words(self) -> str:
        kinds = (counted(times, kind) for kind, times in self.errors.items())
        return f"Errors: {', '.join(kinds) or 'none'}."


def report_on(decisions: Sequence[Decision]) -> RaceReport:
    marks = [each.marked for each in decisions]
    errors = Counter(_ERRORS[each.action] for each in marks if each.is_error)
    return RaceReport(
        rating(marks, DecisionKind.CUBE),
        rating(marks, DecisionKind.PLAY),
        dict(errors.most_common()),
    )
