"""eXtreme Gammon's .xg and .xgp files, from the records that gammonview reads.

Its `convert_xg` is no use here: it takes each play from the analysis, so that in a match
that was never analysed no checker moves.
"""

import struct
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from typing import Any

from gvformat.xg import read_xg as read_records

from lasttake_core.notation.builder import CUT_OFF, MatchBuilder
from lasttake_core.notation.errors import MAX_CUBE_EXPONENT
from lasttake_core.notation.fields import check_variant, cube_from, sides_from, variant_name
from lasttake_core.notation.match import Match
from lasttake_core.notation.replay import DamagedGameError, Replay
from lasttake_core.notation.unpack import reporting_damage, unpack
from lasttake_core.position import BAR

_Record = tuple[str, dict[str, Any]]

_HEADER_BYTES = 8232
_THUMBNAIL_SIZE_AT = 20
_POINTER_BYTES = 8
_VARIANT_AT = 96
_RECORD_BYTES, _KIND_AT, _GAME_KIND, _CUBE_KIND = 2560, 8, 1, 2
_AUTOMATIC_DOUBLES_AT, _BEAVER_REPLY_AT, _CUBE_BOARD_AT = 64, 24, 36
_DAY_ZERO, _LAST_DAY = date(1899, 12, 30), 100_000
_MOST_AUTOMATIC = 8
_MONEY = 99999
_NOT_IN_QUESTION, _DOUBLED = -2, 1
# In reply to a beaver, the last is a raccoon.
_DROP, _TAKE, _BEAVER = 0, 1, 2


def read_xg(data: bytes, match: MatchBuilder) -> Match:
    with reporting_damage("eXtreme Gammon"):
        start = _HEADER_BYTES + struct.unpack_from("<I", data, _THUMBNAIL_SIZE_AT)[0]
        content, is_whole = unpack(data[start:])
        # Blanking the first record's unused pointers keeps gammonview from unpacking it again.
        records = read_records(data[:start] + bytes(_POINTER_BYTES) + content[_POINTER_BYTES:])
        _add_what_is_left_out(records, content)
        header = next(record for kind, record in records if kind == "header_match")
        check_variant(variant_name(content[_VARIANT_AT]))
        length = 0 if header["match_length"] == _MONEY else header["match_length"]
        match.describe((header["player1"], header["player2"]), length)
        if 1 < header["date"] < _LAST_DAY:
            match.date = _DAY_ZERO + timedelta(days=header["date"])
        starts = [index for index, (kind, _) in enumerate(records) if kind == "header_game"]
        match.expect(len(starts))
        for first, end in zip(starts, [*starts[1:], len(records)], strict=False):
            with match.game() as replay:
                game = records[first][1]
                points = game["score1"], game["score2"]
                replay.set_stakes(
                    length, points, crawford=game["is_crawford"], jacoby=header["jacoby"]
                )
                if 0 <= header["cube_limit_code"] <= MAX_CUBE_EXPONENT:
                    replay.cube_limit = cube_from(header["cube_limit_code"])
                replay.beavers = header["beaver"]
                # The records count the cube from 1, whatever automatic doubles have made of it.
                automatic = 0 if length else game["automatic"]
                replay.cube = cube_from(automatic)
                if is_whole and len(starts) == 1:
                    _pose_if_alone(records[first + 1 :], replay)
                if not _play(records[first:end], replay, automatic) and not is_whole:
                    raise DamagedGameError(CUT_OFF)
        return match.finish()


def _add_what_is_left_out(records: list[_Record], content: bytes) -> None:
    """gammonview reads neither automatic doubles, nor a cube record's board and raccoon."""

    def with_starts(kind: str, code: int) -> Iterator[tuple[dict[str, Any], int]]:
        starts = range(0, len(content) - _RECORD_BYTES + 1, _RECORD_BYTES)
        own = (start for start in starts if content[start + _KIND_AT] == code)
        return zip((record for each, record in records if each == kind), own, strict=False)

    for game, start in with_starts("header_game", _GAME_KIND):
        (count,) = struct.unpack_from("<i", content, start + _AUTOMATIC_DOUBLES_AT)
        # Older files have other bytes there.
        game["automatic"] = count if 0 < count <= _MOST_AUTOMATIC else 0
    for cube, start in with_starts("cube", _CUBE_KIND):
        (cube["to_beaver"],) = struct.unpack_from("<i", content, start + _BEAVER_REPLY_AT)
        cube["board"] = struct.unpack_from("26b", content, start + _CUBE_BOARD_AT)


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


def _play(records: list[_Record], replay: Replay, automatic: int) -> bool:
    """Whether the game was played to its end."""
    doubled = None
    for kind, record in records:
        if kind == "footer_game" or replay.was_dropped:
            return True
        if kind == "cube" and (doubled := record["doubled"]) == _DOUBLED:
            _set_cube(record["cube_b"], replay, automatic)
            _set_board(record["board"], 0, replay)
            _double(_player(record["actif"]), record["take"], record["to_beaver"], replay)
        elif kind == "move" and all(record["dice"]):
            player = _player(record["actifp"])
            if doubled != _DOUBLED:
                _set_cube(record["cube_a"], replay, automatic)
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


def _set_cube(code: int, replay: Replay, automatic: int = 0) -> None:
    """Its size is the times that the cube has been turned, and its sign the owner."""
    if code:
        replay.cube, replay.cube_owner = cube_from(abs(code) + automatic), _player(code)


def _double(player: int, reply: int, to_beaver: int, replay: Replay) -> None:
    replay.double(player)
    if reply == _BEAVER:
        replay.double(1 - player)
        if to_beaver == _BEAVER:
            replay.double(player)
    if reply in (_DROP, _TAKE, _BEAVER):
        replay.reply(taken=reply != _DROP)


def _set_board(board: Sequence[int], viewer: int, replay: Replay) -> None:
    """Set a board of 26 signed counts, in which the viewer's checkers are the positive ones."""
    if any(board):
        own, other = sides_from(board[1:BAR], max(board[BAR], 0), max(-board[0], 0))
        replay.set_board((other, own) if viewer else (own, other))
