"""Neil Kazaross's Kazaross-XG2 match equity table. Its notice is in the shipped file."""

from functools import cache
from xml.etree import ElementTree

from lasttake_core.errors import LastTakeError
from lasttake_core.position import Situation
from lasttake_resources import resource

MAX_AWAY = 25


class MatchTooLongError(LastTakeError, ValueError):
    """The score lies beyond the match equity table."""


def match_winning_chance(away: int, opponent_away: int, *, post_crawford: bool) -> float:
    """A player's chance of winning the match from the start of a game, from 0 to 1.

    A player who needs 0 points or fewer has won. With a player one point away, the game is the
    Crawford game unless `post_crawford` is set; at other scores that makes no difference.
    """
    if away <= 0:
        return 1.0
    if opponent_away <= 0:
        return 0.0
    check_within_table(away, opponent_away)
    *before_crawford, trailer = _rows()
    if post_crawford and opponent_away == 1:
        return trailer[away - 1]
    if post_crawford and away == 1:
        return 1 - trailer[opponent_away - 1]
    return before_crawford[away - 1][opponent_away - 1]


def check_within_table(*away: int) -> None:
    if max(away) > MAX_AWAY:
        raise MatchTooLongError(
            f"A player needs {max(away)} points, and the match equity table stops at {MAX_AWAY}."
        )


def check_score(situation: Situation) -> None:
    if situation.score:
        check_within_table(*situation.score.away)


@cache
def _rows() -> list[list[float]]:
    """A row for each number of points needed, then the trailer's post-Crawford row."""
    table = ElementTree.parse(resource("tables", "Kazaross-XG2.xml"))
    return [[float(cell.text or "") for cell in row] for row in table.iter("row")]
