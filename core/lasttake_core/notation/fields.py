"""The fields that the ID formats and the match formats have in common."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from lasttake_core.backgammon.moves import Roll
from lasttake_core.notation.errors import (
    MAX_CUBE_EXPONENT,
    MAX_MATCH_LENGTH,
    MalformedIdError,
    UnsupportedVariantError,
)
from lasttake_core.position import IllegalPositionError, Score, Side, Situation

_DATE = re.compile(r"([0-9]{4})[-./]([0-9]{1,2})[-./]([0-9]{1,2})")
_STANDARD_GAME = ("", "backgammon", "standard", "standard backgammon")


class Posed(NamedTuple):
    """What an ID holds."""

    situation: Situation
    # None before the roll.
    roll: Roll | None = None
    # The roller has doubled, so the problem is the taker's.
    doubled: bool = False

    def with_double(self, is_pending: bool) -> "Posed":
        """Unless the dice or the rules contradict it."""
        return self._replace(doubled=is_pending and not self.roll and self.situation.may_turn_cube)


def sides_from(points: Sequence[int], own_bar: int, other_bar: int) -> tuple[Side, Side]:
    """From a count for each point, in the numbering of the side whose checkers are positive."""
    return (
        (*(max(count, 0) for count in points), own_bar),
        (*(max(-count, 0) for count in reversed(points)), other_bar),
    )


def cube_from(exponent: int) -> int:
    if not 0 <= exponent <= MAX_CUBE_EXPONENT:
        raise IllegalPositionError(f"A cube cannot have been turned {exponent} times.")
    return 1 << exponent


def check_cube(cube: int) -> int:
    if cube.bit_count() != 1 or not 0 < cube <= 1 << MAX_CUBE_EXPONENT:
        raise IllegalPositionError(f"A cube cannot show {cube}.")
    return cube


def score_from(length: int, points: tuple[int, int], *, crawford: bool) -> Score | None:
    """The score from the points won, the roller's first. Length 0 is money play."""
    if length == 0:
        return None
    if not 0 < length <= MAX_MATCH_LENGTH:
        raise IllegalPositionError(f"A match cannot be {length} points long.")
    if min(points) < 0:
        raise IllegalPositionError("A score cannot be negative.")
    return Score((length - points[0], length - points[1]), crawford, length)


def date_from(text: str) -> date | None:
    """Year, month and day, in that order. The other orders cannot be told apart."""
    if found := _DATE.match(text.strip()):
        with suppress(ValueError):
            return date(*map(int, found.groups()))
    return None


def variant_name(code: int) -> str:
    """eXtreme Gammon and OpenGammon number them alike."""
    names = {0: "", 1: "Nackgammon", 2: "Hypergammon", 3: "LongGammon"}
    return names.get(code, "some variant")


def is_roll(dice: str) -> bool:
    return len(dice) == 2 and all(die in "123456" for die in dice)


def roll_from(dice: str) -> Roll:
    if not is_roll(dice):
        raise MalformedIdError(f"The dice read “{dice}”: a roll is two dice from 1 to 6.")
    return Roll.of(*map(int, dice))


def check_variant(name: str) -> None:
    if name.lower() not in _STANDARD_GAME:
        raise UnsupportedVariantError(
            f"This is a match of {name[:40]}. Only standard backgammon can be imported."
        )
