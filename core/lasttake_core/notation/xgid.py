"""eXtreme Gammon's position ID."""

import re
from itertools import product

from lasttake_core.backgammon.moves import Roll
from lasttake_core.notation.errors import MAX_CUBE_EXPONENT, MalformedIdError
from lasttake_core.notation.fields import Posed, cube_from, roll_from, score_from
from lasttake_core.position import BAR, Owner, Position, Situation

_SLOTS = 26
_USUAL_CUBE_LIMIT = 10
# An XGID has no way to say that there is no cube. Other programs read this as 0, or no limit.
_NO_CUBE = "00"
_JACOBY, _BEAVERS = 1, 2
_DICE_FIELD = 3
# A double, a beaver and a raccoon. Each leaves the reply to the double to be judged.
_DOUBLED = ("D", "B", "R")
_NO_ROLL = {"00", "0", *_DOUBLED}
_OWNERS = {0: Owner.CENTRE, 1: Owner.ROLLER, -1: Owner.OPPONENT}

# Looser than a true XGID, so that a damaged one is found and its fault named. Python 3.11.2
# mismatches a possessive group, so here and in the other readers such a group is atomic instead.
_CANDIDATE = re.compile(
    r"(?:(?P<label>(?i:xgid))[\s*_`'\"“”‘’]{0,8}[=:][\s*_`'\"“”‘’]{0,8}|(?<![-–—A-Za-z]))"
    r"(?P<board>(?(label)[^\s:=]{1,80}+|[-–—A-Za-z]{10,80}+))"
    r"(?P<fields>(?>(?::(?:[-–—]?[0-9]{1,9}+|[DBRdbr](?=:))){0,12}))"
)
_LONG_DASH = re.compile("[–—]")
_REST_ON_NEXT_LINE = re.compile(r"[ \t]{0,8}[\r\n][\s>]{0,16}[0-9]{1,2}:[0-9]{1,2}(?![0-9:])")
_REST_OF_TEN = re.compile(r"[\s>]{1,16}0(?![0-9A-Za-z:]|[.,][0-9])")


def find_xgid(text: str) -> Posed | None:
    for found in _CANDIDATE.finditer(text):
        board, fields = found["board"], _LONG_DASH.sub("-", found["fields"]).split(":")[1:]
        dashes = sum(map(board.count, "-–—"))
        if len(fields) >= 7 or (dashes >= 3 and (found["label"] or len(fields) >= 2)):
            if (len(fields) == 8 and _REST_ON_NEXT_LINE.match(text, found.end())) or (
                fields[8:] == ["1"] and _REST_OF_TEN.match(text, found.end())
            ):
                raise MalformedIdError("The XGID is broken across lines.")
            return _decode(_restore_dashes(board), fields)
    return None


def write_xgid(situation: Situation) -> str:
    """The XGID, prefix included, with the roller at the bottom and the dice not yet rolled."""
    return xgid_of(situation, None)


def xgid_of(situation: Situation, roll: Roll | None, doubled: bool = False) -> str:
    slots = ["-"] * _SLOTS
    for point in range(1, BAR + 1):
        if count := situation.position.roller[point - 1]:
            slots[point] = chr(ord("A") + count - 1)
        if count := situation.position.opponent[point - 1]:
            slots[BAR - point] = chr(ord("a") + count - 1)
    exponent = situation.cube.bit_length() - 1
    owner = next(code for code, owner in _OWNERS.items() if owner is situation.owner)
    score = situation.score
    points = score.points if score else (0, 0)
    flags = (
        int(score.crawford) if score else _JACOBY * situation.jacoby + _BEAVERS * situation.beavers
    )
    length = score.length if score else 0
    limit: int | str = _USUAL_CUBE_LIMIT if exponent < _USUAL_CUBE_LIMIT else 0
    if situation.cube_limit:
        limit = situation.cube_limit.bit_length() - 1 or _NO_CUBE
    dice = f"{roll.high}{roll.low}" if roll else "D" if doubled else "00"
    fields = ("".join(slots), exponent, owner, 1, dice, *points, flags, length, limit)
    return "XGID=" + ":".join(map(str, fields))


def _restore_dashes(board: str) -> str:
    """Undo a forum's typography, in which a long dash stands for one to three hyphens."""
    if not _LONG_DASH.search(board):
        return board
    readings = {
        board.replace("–", "-" * en).replace("—", "-" * em)
        for en, em in product((1, 2, 3), repeat=2)
        if en <= em or (en, em) == (3, 2)
    }
    fitting = [reading for reading in readings if len(reading) == _SLOTS]
    if len(fitting) != 1:
        raise MalformedIdError(
            "The XGID's hyphens were turned into long dashes, and there is no telling how many "
            "each stands for. Copy it again from the program that made it."
        )
    return fitting[0]


def _decode(board: str, fields: list[str]) -> Posed:
    position = read_board(board)
    if not 8 <= len(fields) <= 9:
        fault = "is cut off or garbled" if len(fields) < 8 else "is too long"
        raise MalformedIdError(f"The XGID {fault}: it has {len(fields) + 1} fields, not 10.")
    dice = fields.pop(_DICE_FIELD).upper()
    roll = None if dice in _NO_ROLL else roll_from(dice)
    if any(field.isalpha() for field in fields):
        raise MalformedIdError("The XGID has a letter where a number belongs.")
    exponent, owner, turn, bottom_points, top_points, flags, length = map(int, fields[:7])
    if owner not in _OWNERS:
        raise MalformedIdError(f"The XGID's cube owner is {owner}, not 0, 1 or -1.")
    if turn not in (1, -1):
        raise MalformedIdError(f"The XGID's player on roll is {turn}, not 1 or -1.")
    if not 0 <= flags <= (1 if length else 3):
        raise MalformedIdError(f"The XGID's Crawford and Jacoby field cannot be {flags}.")
    score = score_from(length, (bottom_points, top_points), crawford=flags == 1)
    jacoby, beavers = (score is None and bool(flags & rule) for rule in (_JACOBY, _BEAVERS))
    limit = _limit_from(fields[7] if fields[7:] else "0", exponent)
    cube = cube_from(exponent)
    for_bottom = Situation(position, cube, _OWNERS[owner], score, jacoby, beavers, limit)
    return Posed(for_bottom if turn == 1 else for_bottom.swapped(), roll).with_double(
        dice in _DOUBLED
    )


def _limit_from(field: str, exponent: int) -> int | None:
    """Both are exponents. Writers with no limit put 0, or else the usual one."""
    if field == _NO_CUBE and not exponent:
        return 1
    limit = int(field)
    is_none = not 0 < limit <= MAX_CUBE_EXPONENT or exponent < limit == _USUAL_CUBE_LIMIT
    return None if is_none else 1 << limit


def read_board(board: str) -> Position:
    """The checkers, with the bottom player as the roller."""
    if stray := re.search("[^-A-Pa-p]", board):
        raise MalformedIdError(f"The XGID's board cannot contain “{stray[0]}”.")
    if len(board) != _SLOTS:
        raise MalformedIdError(f"The XGID's board has {len(board)} characters, not {_SLOTS}.")
    if board[0].isupper() or board[BAR].islower():
        raise MalformedIdError("The XGID's board has checkers on the other player's bar.")
    bottom = (ord(slot) - ord("A") + 1 if slot.isupper() else 0 for slot in board[1:])
    top = (ord(slot) - ord("a") + 1 if slot.islower() else 0 for slot in reversed(board[:BAR]))
    return Position(tuple(bottom), tuple(top))
