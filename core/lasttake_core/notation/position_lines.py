"""Two one-line positions: the `board:` line of FIBS, and Snowie's forty values."""

import re

from lasttake_core.notation.errors import MalformedIdError
from lasttake_core.notation.fields import (
    Posed,
    check_cube,
    roll_from,
    score_from,
    sides_from,
)
from lasttake_core.position import Owner, Position, Situation

FIBS_LINE = re.compile(r"board:[^:\n]{0,100}+:[^:\n]{0,100}+((?>(?::[-+]?[0-9]{1,5}+){4,60}))")
_NUMBERS = 50
_UNLIMITED = 9999
_NUMBER = r"\s{0,4}-?[0-9]{1,5}\s{0,4}"
SNOWIE_TEXT = re.compile(
    rf"(?<![0-9;])(?P<rules>(?:{_NUMBER};){{5}})(?:[^;\n]{{0,100}};){{2}}"
    rf"(?P<state>(?:{_NUMBER};){{32}}{_NUMBER})"
)
_OWNERS = {0: Owner.CENTRE, 1: Owner.ROLLER, -1: Owner.OPPONENT}


def find_fibs(text: str) -> Posed | None:
    """The line is from the side of the player to whom it was sent, who may not be on roll."""
    if not (found := FIBS_LINE.search(text)):
        return None
    numbers = list(map(int, found[1].split(":")[1:]))
    if len(numbers) != _NUMBERS:
        raise MalformedIdError(
            f"The FIBS board line has {len(numbers)} numbers after the names, not {_NUMBERS}."
        )
    length, own_points, other_points = numbers[:3]
    turn, *dice, cube, may_double, other_may, was_doubled, colour, direction = numbers[29:40]
    own_bar, other_bar, _, _, after_crawford, redoubles = numbers[44:]
    if {abs(turn), abs(colour), abs(direction)} != {1}:
        raise MalformedIdError("The FIBS board line does not say whose turn it is.")
    points = [colour * count for count in numbers[4:28]][::-direction]
    position = Position(*sides_from(points, own_bar, other_bar))
    owner = Owner.ROLLER if may_double and not was_doubled else Owner.OPPONENT
    if cube == 1 or (may_double and other_may):
        owner = Owner.CENTRE
    length %= _UNLIMITED
    is_one_away = (own_points, other_points).count(length - 1) == 1
    crawford = is_one_away and cube == 1 and not (after_crawford or was_doubled)
    score = score_from(length, (own_points, other_points), crawford=crawford)
    own = Situation(position, check_cube(cube), owner, score, beavers=bool(redoubles) and not score)
    is_on_roll = turn == colour and not was_doubled
    thrown = dice[:2] if is_on_roll else dice[2:]
    roll = roll_from("{}{}".format(*thrown)) if any(thrown) else None
    return Posed(own if is_on_roll else own.swapped(), roll).with_double(bool(was_doubled))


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
