"""eXtreme Gammon's .xg and .xgp files, from the records that gammonview reads.

Its `convert_xg` is no use here: it takes each play from the analysis, so that in a match
that was never analysed no checker moves.
"""

import struct
from collections.abc import Sequence
from datetime import date, timedelta
from typing import Any

from gvformat.xg import read_xg as read_records

from lasttake_core.notation.builder import CUT_OFF, MatchBuilder
from lasttake_core.notation.fields import check_variant, cube_from
from lasttake_core.notation.limits import MAX_CUBE_EXPONENT
from lasttake_core.notation.match import Match
from lasttake_core.notation.replay import DamagedGameError, Replay
from lasttake_core.notation.unpack import reporting_damage, unpack
from lasttake_core.position import BAR

_Record = tuple[str, dict[str, Any]]

_HEADER_BYTES = 8232
_THUMBNAIL_SIZE_AT = 20
_POINTER_BYTES = 8
_VARIANT_AT = 96
_VARIANTS = {1: "Nackgammon", 2: "Hypergammon", 3: "LongGammon"}
_RECORD_BYTES, _KIND_AT, _CUBE_KIND, _CUBE_BOARD_AT = 2560, 8, 2, 36
_DAY_ZERO, _LAST_DAY = date(1899, 12, 30), 100_000
_MONEY = 99999
_NOT_IN_QUESTION, _DOUBLED = -2, 1
_DROP, _TAKE, _BEAVER = 0, 1, 2


def read_xg(data: bytes, match: MatchBuilder) -> Match:
    with reporting_damage("eXtreme Gammon"):
        start = _HEADER_BYTES + struct.unpack_from("<I", data, _THUMBNAIL_SIZE_AT)[0]
        content, is_whole = unpack(data[start:])
        # Blanking the first record's unused pointers keeps gammonview from unpacking it again.
        records = read_records(data[:start] + bytes(_POINTER_BYTES) + content[_POINTER_BYTES:])
        _add_cube_boards(records, content)
        header = next(record for kind, record in records if kind == "header_match")
        check_variant(_VARIANTS.get(content[_VARIANT_AT], ""))
        length = 0 if header["match_length"] == _MONEY else header["match_length"]
        match.describe((header["player1"], header["player2"]), length)
        if 1 < header["date"] < _LAST_DAY:
            match.date = _DAY_ZERO + timedelta(days=header["date"])
        starts = [index for index, (kind, _) in enumerate(records) if kind == "header_game"]
        for first, end in zip(starts, [*starts[1:], len(records)], strict=False):
            with match.game() as replay:
                game = records[first][1]
                points = game["score1"], game["score2"]
                replay.set_stakes(
                    length, points, crawford=game["is_crawford"], jacoby=header["jacoby"]
                )
                if 0 <= header["cube_limit_code"] <= MAX_CUBE_EXPONENT:
                    replay.cube_limit = cube_from(header["cube_limit_code"])
                if is_whole and len(starts) == 1:
                    _pose_if_alone(records[first + 1 :], replay)
                if not _play(records[first:end], replay) and not is_whole:
                    raise DamagedGameError(CUT_OFF)
        return match.finish()


def _add_cube_boards(records: list[_Record], content: bytes) -> None:
    """gammonview leaves out the board of a cube record."""
    starts = range(0, len(content) - _RECORD_BYTES + 1, _RECORD_BYTES)
    cubes = (start for start in starts if content[start + _KIND_AT] == _CUBE_KIND)
    for record, start in zip((r for kind, r in records if kind == "cube"), cubes, strict=False):
        record["board"] = struct.unpack_from("26b", content, start + _CUBE_BOARD_AT)


def _pose_if_alone(records: list[_Record], replay: Replay) -> None:
    """An .xgp file has one turn, and no end to its game."""
    if [kind for kind, _ in records] not in (["cube"], ["cube", "move"], ["move"]):
        return
    kind, record = records[-1]
    if kind == "move" and all(record["dice"]):
        _set_cube(record["cube_a"], replay)
        _set_board(record["pos_before"], 0, replay)
        replay.pose(_player(record["actifp"]), record["dice"])
    elif (cube := records[0])[0] == "cube":
        _set_cube(cube[1]["cube_b"], replay)
        _set_board(cube[1]["board"], 0, replay)
        replay.pose(_player(cube[1]["actif"]))


def _play(records: list[_Record], replay: Replay) -> bool:
    """Whether the game was played to its end."""
    doubled = None
    for kind, record in records:
        if kind == "footer_game" or replay.was_dropped:
            return True
        if kind == "cube" and (doubled := record["doubled"]) == _DOUBLED:
            _set_cube(record["cube_b"], replay)
            _set_board(record["board"], 0, replay)
            _double(_player(record["actif"]), record["take"], replay)
        elif kind == "move" and all(record["dice"]):
            player = _player(record["actifp"])
            if doubled != _DOUBLED:
                _set_cube(record["cube_a"], replay)
            _set_board(record["pos_before"], 0, replay)
            replay.roll(player)
            if doubled == _NOT_IN_QUESTION:
                replay.rule_out_double()
            _set_board(record["pos_after"], player, replay)
            replay.note_play(record["dice"])
            doubled = None
    return False


def _player(sign: int) -> int:
    return 0 if sign > 0 else 1


def _set_cube(code: int, replay: Replay) -> None:
    """Its size is the times that the cube has been turned, and its sign the owner."""
    if code:
        replay.cube, replay.cube_owner = cube_from(abs(code)), _player(code)


def _double(player: int, reply: int, replay: Replay) -> None:
    replay.double(player)
    if reply == _BEAVER:
        replay.double(1 - player)
    if reply in (_DROP, _TAKE, _BEAVER):
        replay.reply(taken=reply != _DROP)


def _set_board(board: Sequence[int], viewer: int, replay: Replay) -> None:
    """Set a board of 26 signed counts, in which the viewer's checkers are the positive ones."""
    if any(board):
        own = [max(count, 0) for count in board[1:]]
        other = [max(-count, 0) for count in reversed(board[:BAR])]
        replay.set_board((other, own) if viewer else (own, other))
