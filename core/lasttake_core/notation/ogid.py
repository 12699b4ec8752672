"""OpenGammon's position ID."""

import re
from contextlib import suppress

from lasttake_core.notation.errors import MalformedIdError
from lasttake_core.notation.fields import Posed, cube_from, roll_from, score_from
from lasttake_core.position import (
    BAR,
    CHECKERS,
    IllegalPositionError,
    Owner,
    Position,
    Side,
    Situation,
    side_on,
)

_LOCATIONS = "0123456789abcdefghijklmnop"
_DEAD = "D"
_OWNERS = {"W": Owner.ROLLER, "B": Owner.OPPONENT}

# The cube field is what marks an OGID; the rest is loose so that a fault can be named.
_CANDIDATE = re.compile(
    r"(?<![0-9A-Za-z])(?P<white>[0-9A-Za-z]{0,40}+):(?P<black>[0-9A-Za-z]{0,40}+)"
    r":(?P<owner>[NWBD?])(?P<exponent>[0-9]{1,2})(?P<action>[NOTP])(?![0-9A-Za-z])"
    r"(?P<rest>(?>(?::[0-9A-Z]{0,9}+){0,9}))"
)
_LABELLED = re.compile(r"(?i:ogid)[=:]\s{0,8}[0-9a-p]{1,40}:")
# In two pieces, or in one.
_STARTS_BEFORE_GAP = [
    re.compile(
        r"(?:(?P<label>(?i:ogid)[=:])|(?<![^\s>(\[\"'`“]))"
        rf"(?P<start>(?:[0-9a-p]{{1,15}}[\s>]{{1,16}}){{{pieces}}})\Z"
    )
    for pieces in (2, 1)
]
_REST_AFTER_GAP = re.compile(r"[\s>]{1,16}[0-9A-Z]{0,3}:[0-9A-Z:]")
# These too are checkers in order.
_WORD = re.compile("[0-9]+|a|a[dmn]|be|[dgn]o|hi|in|ace|add|ago|all|be[eg]|hi[mp]|hm+")
_NO_WORD = re.compile(r"(.)\1|[^aeio]{2,}$")
_USUAL_FIELDS = 10
_LENGTH = re.compile(r"([0-9]*)(C|L|G[0-9]*)?")


def find_ogid(text: str) -> Posed | None:
    if found := _CANDIDATE.search(text):
        is_short = found[0].count(":") + 1 < _USUAL_FIELDS
        if is_short and _REST_AFTER_GAP.match(text, found.end()):
            raise MalformedIdError("The OGID is broken across lines.")
        return _decode(found, _start_before_gap(text, found) + found["white"])
    if _LABELLED.search(text):
        raise MalformedIdError("The OGID is cut off or garbled: its cube field is missing.")
    return None


def _start_before_gap(text: str, found: re.Match[str]) -> str:
    """White's first checkers, where the ID is broken among them: the rest is well-formed alone."""
    for pattern in _STARTS_BEFORE_GAP:
        if before := pattern.search(text, max(found.start() - 60, 0), found.start()):
            start = re.sub(r"[\s>]", "", before["start"])
            if before["label"] or _is_sure_start(start, found):
                return start
            if "\n" in before["start"] and _could_be_start(start, found):
                raise MalformedIdError(
                    f"The OGID may be broken across lines, after “{start}”. Paste it by itself."
                )
    return ""


def _with_start(start: str, found: re.Match[str]) -> Position | None:
    """None unless it fits as White's first checkers. Writers put those in order."""
    rest, white = found["white"], start + found["white"]
    if list(white) == sorted(white) or list(rest) != sorted(rest):
        with suppress(IllegalPositionError, MalformedIdError):
            return Position(*_read_board(white, found["black"]))
    return None


def _could_be_start(start: str, found: re.Match[str]) -> bool:
    whole, alone = _with_start(start, found), _with_start("", found)
    is_same_kind = whole and alone and whole.has_contact == alone.has_contact
    return bool(is_same_kind) and not _WORD.fullmatch(start)


def _is_sure_start(start: str, found: re.Match[str]) -> bool:
    rest = found["white"]
    if not rest or (len(start) > 1 and len(start + rest) == CHECKERS):
        return _with_start(start, found) is not None
    return _could_be_start(start, found) and bool(_NO_WORD.match(start) or start == rest[0])


def _decode(found: re.Match[str], white: str) -> Posed:
    fields: list[str] = found["rest"].split(":")[1:]
    if len(fields) < 2 or fields[1] not in ("W", "B"):
        raise MalformedIdError("The OGID is cut off or garbled: it does not say whose turn it is.")
    dice, _, _, white_points, black_points, length_field = [*fields, "", "", "", ""][:6]
    roll = None if dice in ("", "00") else roll_from(dice)
    length = _LENGTH.fullmatch(length_field)
    if not (length and f"0{white_points}{black_points}".isdigit()):
        raise MalformedIdError("The OGID's score or match length is not a number.")
    points = int(white_points or 0), int(black_points or 0)
    cube, crawford = cube_from(int(found["exponent"])), length[2] == "C"
    for_white = Situation(
        Position(*_read_board(white, found["black"])),
        cube,
        _OWNERS.get(found["owner"], Owner.CENTRE),
        score_from(int(length[1] or 0), points, crawford=crawford),
        cube_limit=cube if found["owner"] == _DEAD and not crawford else None,
    )
    is_whites = _white_is_on_roll(found["action"], fields)
    is_offered = found["action"] == "O" and fields[2:3] in ([], [""], ["D"])
    return Posed(for_white if is_whites else for_white.swapped(), roll).with_double(is_offered)


def _white_is_on_roll(cube_action: str, fields: list[str]) -> bool:
    """The colour field names whoever acted last, which is not always the roller's opponent."""
    dice, colour, state = [*fields, "IW"][:3]
    # AnkiGammon names the roller. Its IDs are known by an empty state and move counter.
    from_ankigammon = state == "" and fields[6:7] == [""]
    if from_ankigammon or (cube_action == "O" and state in ("D", "")):
        return colour == "W"
    return (state == "IW" and not dice) or colour == "B"


def _read_board(white: str, black: str) -> tuple[Side, Side]:
    """White's checkers and Black's. Locations are Black's point numbers."""
    if stray := re.search(f"[^{_LOCATIONS}]", white + black):
        raise MalformedIdError(f"The OGID's checkers cannot include “{stray[0]}”.")
    if _LOCATIONS[BAR] in white or _LOCATIONS[0] in black:
        raise MalformedIdError("The OGID has checkers on the other player's bar.")
    return (
        side_on(*(BAR - _LOCATIONS.index(checker) for checker in white)),
        side_on(*map(_LOCATIONS.index, black)),
    )
