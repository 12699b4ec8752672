"""GNU Backgammon's Position ID and Match ID."""

import re
from base64 import b64decode, b64encode
from contextlib import suppress

from msgspec import Struct

from lasttake_core.backgammon.moves import Roll
from lasttake_core.notation.errors import MalformedIdError, NotationError
from lasttake_core.notation.fields import Posed, cube_from, roll_from, score_from
from lasttake_core.position import BAR, IllegalPositionError, Owner, Position, Situation

_POSITION_LENGTH, _POSITION_BYTES = 14, 10
_MATCH_LENGTH, _MATCH_BYTES = 12, 9
_CENTRED = 3
_PLAYING = 1


class _Bits(Struct, frozen=True):
    """Where one field lies in a Match ID."""

    start: int
    width: int

    def read(self, key: int) -> int:
        return key >> self.start & (1 << self.width) - 1

    def write(self, value: int) -> int:
        if value >> self.width:
            raise NotationError("A GNU BG ID has no room for a cube or a match this large.")
        return value << self.start


_CUBE, _OWNER, _ROLLER, _CRAWFORD = _Bits(0, 4), _Bits(4, 2), _Bits(6, 1), _Bits(7, 1)
_STATE, _DECIDER, _LENGTH, _NO_JACOBY = _Bits(8, 3), _Bits(11, 1), _Bits(21, 15), _Bits(66, 1)
_DOUBLED = _Bits(12, 1)
_DICE = _Bits(15, 3), _Bits(18, 3)
_POINTS = _Bits(36, 15), _Bits(51, 15)

_B64 = "[A-Za-z0-9+/]"
# A slash may border an ID, since it also separates the parts of a URL.
_START, _END = "(?<![A-Za-z0-9+])", "(?![A-Za-z0-9+])"
# The unused bits of both IDs are zero, which leaves few choices for the last character.
_POSITION_ID = re.compile(f"{_START}(?=({_B64}{{13}}[AQgw]){_END})")
_MATCH_ID = f"{_START}({_B64}{{11}}[A-H]){_END}"
_MARKUP = r"(?>(?:[\s*_`'\"“”‘’]|\[/?[a-z]{1,6}\]|</?[a-z]{1,6}>){0,24})"
_POSITION_LABEL = (
    rf"(?i:(?:pos(?:itions?)?|gnu ?(?:bg|backgammon)?)[-_ ]?id{_MARKUP}(?:[:=]|is\b)?)"
)
_MATCH_LABEL = rf"(?i:match[-_ ]?id){_MARKUP}[:=]{_MARKUP}({_B64}{{0,40}})"

# What may stand beside a Position ID as its Match ID, the surest sign first.
_PARTNERS = (
    ("after", re.compile(rf"\A=*:({_B64}{{12}}{_END}|{_B64}+|(?=\s*\Z))")),
    ("before", re.compile(rf"{_MATCH_ID}\s*:\s*\Z")),
    ("before", re.compile(_MATCH_LABEL)),
    ("after", re.compile(_MATCH_LABEL)),
    ("after", re.compile(_MATCH_ID)),
    ("before", re.compile(_MATCH_ID)),
)
_NEARBY = 120
_LABEL_BEFORE = re.compile(rf"{_POSITION_LABEL}{_MARKUP}\Z")
_LABELLED = re.compile(rf"{_POSITION_LABEL}{_MARKUP}({_B64}{{8,40}})(?:[^:]|\Z)")
_PAIR = re.compile(rf"(?<!{_B64})({_B64}{{4,20}}+):({_B64}{{4,20}}+)(?!{_B64})")
_WHOLE_PAIR = re.compile(f"{_START}(?:{_B64}{{14}}:{_B64}{{12}}|{_B64}{{12}}:{_B64}{{14}}){_END}")
_LONE_MATCH_ID = re.compile(_MATCH_ID)
_WHOLE_PASTE = re.compile(
    rf"{_MARKUP}[(\[<]?{_MARKUP}({_B64}{{14}})[=.,;:!?)\]>]{{0,4}}{_MARKUP}\.?"
)


def find_gnubg_id(text: str) -> Posed | None:
    is_alone = bool(_WHOLE_PASTE.fullmatch(text.strip()))
    unmarked: Posed | None = None
    for found in _POSITION_ID.finditer(text):
        position_id, (start, end) = found[1], found.span(1)
        if _is_a_word(position_id):
            continue
        beside = {
            "before": text[max(start - _NEARBY, 0) : start],
            "after": text[end : end + _NEARBY],
        }
        partners = (pattern.search(beside[side]) for side, pattern in _PARTNERS)
        match_id = next((partner[1] for partner in partners if partner), None)
        pairs = f"{position_id}:{match_id}", f"{match_id}:{position_id}"
        is_paired = len(match_id or "") == _MATCH_LENGTH and any(
            pair in position_id.join(beside.values()) for pair in pairs
        )
        if is_alone or is_paired or _LABEL_BEFORE.search(beside["before"]):
            return _decode_ids(position_id, match_id)
        if match_id and not unmarked:
            # Merely near a Match ID, it may as well be somebody's nickname.
            with suppress(MalformedIdError, IllegalPositionError):
                unmarked = _decode_ids(position_id, match_id)
    if not unmarked:
        _refuse_fragments(text)
    return unmarked


def find_gnubg_pair(text: str) -> Posed | None:
    """As `find_gnubg_id`, but only for the two IDs with a colon between them."""
    pair = _WHOLE_PAIR.search(text)
    return find_gnubg_id(pair[0]) if pair else None


def is_likely_match_id(token: str) -> bool:
    """A Position ID that has lost two characters has the same form, but an unheard-of score."""
    if not _LONE_MATCH_ID.fullmatch(token):
        return False
    key = _decode(token)
    return _CUBE.read(key) <= 8 and all(bits.read(key) < 500 for bits in (_LENGTH, *_POINTS))


def write_gnubg_id(situation: Situation) -> str:
    """`PositionID:MatchID`, with the roller at the bottom and the dice not yet rolled."""
    return gnubg_id_of(situation, None)


def gnubg_id_of(situation: Situation, roll: Roll | None, doubled: bool = False) -> str:
    position, score = situation.position, situation.score
    runs = "".join("1" * count + "0" for count in (*position.opponent, *position.roller))
    owner = {Owner.OPPONENT: 0, Owner.ROLLER: 1, Owner.CENTRE: _CENTRED}[situation.owner]
    key = _CUBE.write(situation.cube.bit_length() - 1) | _OWNER.write(owner)
    key |= _ROLLER.write(1) | _STATE.write(_PLAYING)
    key |= _DECIDER.write(not doubled) | _DOUBLED.write(doubled)
    key |= _NO_JACOBY.write(score is not None or not situation.jacoby)
    if roll:
        key |= _DICE[0].write(roll.high) | _DICE[1].write(roll.low)
    if score:
        key |= _LENGTH.write(score.length) | _CRAWFORD.write(score.crawford)
        key |= _POINTS[1].write(score.points[0]) | _POINTS[0].write(score.points[1])
    return f"{_encode(int(runs[::-1], 2), _POSITION_BYTES)}:{_encode(key, _MATCH_BYTES)}"


def _is_a_word(token: str) -> bool:
    return token.isalpha() and token[1:].islower()


def _refuse_fragments(text: str) -> None:
    """Name the fault, if the text has part of an ID."""
    for labelled in _LABELLED.finditer(text):
        if not _is_a_word(labelled[1]):
            _check_length("Position ID", labelled[1], _POSITION_LENGTH)
            raise MalformedIdError(f"“{labelled[1]}” is not a valid Position ID.")
    for pair in _PAIR.finditer(text):
        if "AA" in pair[0]:
            match_id, position_id = sorted(pair.groups(), key=len)
            if _LONE_MATCH_ID.fullmatch(position_id):
                match_id, position_id = position_id, match_id
            _check_length("Position ID", position_id, _POSITION_LENGTH)
            _check_length("Match ID", match_id, _MATCH_LENGTH)
            raise MalformedIdError(f"“{position_id}” is not a valid Position ID.")
    if any("AA" in match_id for match_id in _LONE_MATCH_ID.findall(text)):
        raise MalformedIdError("A Match ID holds no checkers: paste the Position ID with it.")


def _check_length(name: str, token: str, length: int) -> None:
    if len(token) != length:
        raise MalformedIdError(f"The {name} “{token}” has {len(token)} characters, not {length}.")


def _encode(key: int, size: int) -> str:
    return b64encode(key.to_bytes(size, "little")).decode("ascii").rstrip("=")


def _decode(token: str) -> int:
    return int.from_bytes(b64decode(token + "=" * (-len(token) % 4)), "little")


def _decode_position(position_id: str) -> Position:
    runs = f"{_decode(position_id):b}"[::-1].split("0")
    if len(runs) > 2 * BAR:
        raise IllegalPositionError("The Position ID has checkers beyond the end of the board.")
    counts = [*map(len, runs), *[0] * (2 * BAR - len(runs))]
    return Position(roller=tuple(counts[BAR:]), opponent=tuple(counts[:BAR]))


def _decode_ids(position_id: str, match_id: str | None) -> Posed:
    position = _decode_position(position_id)
    if match_id is None:
        return Posed(Situation(position))
    _check_length("Match ID", match_id, _MATCH_LENGTH)
    key = _decode(match_id)
    roller = _ROLLER.read(key)
    owners = {roller: Owner.ROLLER, 1 - roller: Owner.OPPONENT, _CENTRED: Owner.CENTRE}
    if _OWNER.read(key) not in owners or key >> _NO_JACOBY.start + 1:
        raise MalformedIdError(f"“{match_id}” is not a valid Match ID.")
    dice = "".join(str(die.read(key)) for die in _DICE)
    roll = None if dice == "00" else roll_from(dice)
    points = _POINTS[roller].read(key), _POINTS[1 - roller].read(key)
    score = score_from(_LENGTH.read(key), points, crawford=bool(_CRAWFORD.read(key)))
    jacoby = score is None and not _NO_JACOBY.read(key)
    cube, owner = cube_from(_CUBE.read(key)), owners[_OWNER.read(key)]
    situation = Situation(position, cube, owner, score, jacoby)
    return Posed(situation, roll).with_double(bool(_DOUBLED.read(key)))
