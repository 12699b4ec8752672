"""OpenGammon's position ID."""

import re

from lasttake_core.notation.errors import MalformedIdError
from lasttake_core.notation.fields import Posed, cube_from, roll_from, score_from
from lasttake_core.position import BAR, Owner, Position, Side, Situation, side_on

_LOCATIONS = "0123456789abcdefghijklmnop"
_OWNERS = {"W": Owner.ROLLER, "B": Owner.OPPONENT}

# The cube field is what marks an OGID; the rest is loose so that a fault can be named.
_CANDIDATE = re.compile(
    r"(?<![0-9A-Za-z])(?P<white>[0-9A-Za-z]{0,40}+):(?P<black>[0-9A-Za-z]{0,40}+)"
    r":(?P<owner>[NWBD?])(?P<exponent>[0-9]{1,2})(?P<action>[NOTP])(?![0-9A-Za-z])"
    r"(?P<rest>(?>(?::[0-9A-Z]{0,9}+){0,9}))"
)
_LABELLED = re.compile(r"(?i:ogid)[=:]\s{0,8}[0-9a-p]{1,40}:")
_START_BEFORE_GAP = re.compile(r"(?i:ogid)[=:][0-9a-p]{1,15}[\s>]{1,16}\Z")
_REST_AFTER_GAP = re.compile(r"[\s>]{1,16}[0-9A-Z]{0,3}:[0-9A-Z:]")
_USUAL_FIELDS = 10
_LENGTH = re.compile(r"([0-9]*)(C|L|G[0-9]*)?")


def find_ogid(text: str) -> Posed | None:
    if found := _CANDIDATE.search(text):
        if _is_wrapped(text, found):
            raise MalformedIdError("The OGID is broken across lines.")
        return _decode(found)
    if _LABELLED.search(text):
        raise MalformedIdError("The OGID is cut off or garbled: its cube field is missing.")
    return None


def _is_wrapped(text: str, found: re.Match[str]) -> bool:
    """Either part of a wrapped OGID can be well-formed, and mean something else."""
    if _START_BEFORE_GAP.search(text, max(found.start() - 40, 0), found.start()):
        return True
    is_short = found[0].count(":") + 1 < _USUAL_FIELDS
    return is_short and bool(_REST_AFTER_GAP.match(text, found.end()))


def _decode(found: re.Match[str]) -> Posed:
    fields: list[str] = found["rest"].split(":")[1:]
    if len(fields) < 2 or fields[1] not in ("W", "B"):
        raise MalformedIdError("The OGID is cut off or garbled: it does not say whose turn it is.")
    dice, _, _, white_points, black_points, length_field = [*fields, "", "", "", ""][:6]
    roll = None if dice in ("", "00") else roll_from(dice)
    length = _LENGTH.fullmatch(length_field)
    if not (length and f"0{white_points}{black_points}".isdigit()):
        raise MalformedIdError("The OGID's score or match length is not a number.")
    points = int(white_points or 0), int(black_points or 0)
    for_white = Situation(
        Position(*read_board(found["white"], found["black"])),
        cube_from(int(found["exponent"])),
        _OWNERS.get(found["owner"], Owner.CENTRE),
        score_from(int(length[1] or 0), points, crawford=length[2] == "C"),
    )
    is_whites = _white_is_on_roll(found["action"], fields)
    return Posed(for_white if is_whites else for_white.swapped(), roll)


def _white_is_on_roll(cube_action: str, fields: list[str]) -> bool:
    """The colour field names whoever acted last, which is not always the roller's opponent."""
    dice, colour, state = [*fields, "IW"][:3]
    # AnkiGammon names the roller. Its IDs are known by an empty state and move counter.
    from_ankigammon = state == "" and fields[6:7] == [""]
    if from_ankigammon or (cube_action == "O" and state in ("D", "")):
        return colour == "W"
    return (state == "IW" and not dice) or colour == "B"


def read_board(white: str, black: str) -> tuple[Side, Side]:
    """White's checkers and Black's. Locations are Black's point numbers."""
    if stray := re.search(f"[^{_LOCATIONS}]", white + black):
        raise MalformedIdError(f"The OGID's checkers cannot include “{stray[0]}”.")
    if _LOCATIONS[BAR] in white or _LOCATIONS[0] in black:
        raise MalformedIdError("The OGID has checkers on the other player's bar.")
    return (
        side_on(*(BAR - _LOCATIONS.index(checker) for checker in white)),
        side_on(*map(_LOCATIONS.index, black)),
    )
