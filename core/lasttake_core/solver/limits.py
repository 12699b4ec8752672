"""What the solver can be asked."""

from lasttake_core.backgammon.match_equity import check_score
from lasttake_core.errors import LastTakeError
from lasttake_core.position import Situation


class ContactError(LastTakeError, ValueError):
    """The position is not a race."""


def check_solvable(situation: Situation) -> None:
    if situation.position.has_contact:
        raise ContactError("The players can still hit each other, so this is not a race.")
    check_score(situation)
