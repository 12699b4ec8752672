"""Snowie's position text: forty values, each closed by a semicolon."""

import re

from lasttake_core.notation.errors import MalformedIdError
from lasttake_core.notation.fields import Posed, check_cube, roll_from, score_from, sides_from
from lasttake_core.position import Owner, Position, Situation

_NUMBER = r"\s{0,4}-?[0-9]{1,5}\s{0,4}"
SNOWIE_TEXT = re.compile(
    rf"(?<![0-9;])(?P<rules>(?:{_NUMBER};){{5}})(?:[^;\n]{{0,100}};){{2}}"
    rf"(?P<state>(?:{_NUMBER};){{32}}{_NUMBER})"
)
_OWNERS = {0: Owner.CENTRE, 1: Owner.ROLLER, -1: Owner.OPPONENT}


def find_snowie(text: str) -> Posed | None:
    """All of it is from the roller's side, with the roller's checkers positive."""
    if not (found := SNOWIE_TEXT.search(text)):
        return None
    length, jacoby, *_ = map(int, found["rules"].split(";")[:-1])
    crawford, own_points, other_points, cube, owner, *board, first, second = map(
        int, found["state"].split(";")
    )
    if owner not in _OWNERS:
        raise MalformedIdError(f"The Snowie position's cube owner is {owner}, not 0, 1 or -1.")
    other_bar, *points, own_bar = board
    position = Position(*sides_from(points, abs(own_bar), abs(other_bar)))
    is_crawford = bool(crawford) and length - 1 in (own_points, other_points)
    score = score_from(length, (own_points, other_points), crawford=is_crawford)
    situation = Situation(
        position, check_cube(cube), _OWNERS[owner], score, bool(jacoby) and not score
    )
    return Posed(situation, roll_from(f"{first}{second}") if first or second else None)
