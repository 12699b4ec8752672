"""Which positions the solver takes."""

from lasttake_core.errors import LastTakeError
from lasttake_core.position import Situation
from lasttake_core.solver.match_equity import check_within_table


class ContactError(LastTakeError, ValueError):
    """The position is not a race."""


def check_solvable(situation: Situation) -> None:
    if situation.position.has_contact:
        raise ContactError("The players can still hit each other, so this is not a race.")
    if situation.score:
        check_within_table(*situation.score.away)
