"""eXtreme Gammon's .xg files, from the records that gammonview reads.

Its `convert_xg` is no use here: it takes each play from the analysis, so that in a match
that was never analysed no checker moves.
"""

import struct
from collections.abc import Sequence
from typing import Any

from gvformat.xg import read_xg as read_records

from lasttake_core.notation.builder import CUT_OFF, MatchBuilder
from lasttake_core.notation.fields import check_variant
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
_MONEY = 99999
_DROP, _TAKE, _BEAVER = 0, 1, 2


def read_xg(data: bytes) -> Match:
    with reporting_damage("eXtreme Gammon"):
        start = _HEADER_BYTES + struct.unpack_from("<I", data, _THUMBNAIL_SIZE_AT)[0]
        content, is_whole = unpack(data[start:])
        # Blanking the first record's unused pointers keeps gammonview from unpacking it again.
        records = read_records(data[:start] + bytes(_POINTER_BYTES) + content[_POINTER_BYTES:])
        header = next(record for kind, record in records if kind == "header_match")
        check_variant(_VARIANTS.get(content[_VARIANT_AT], ""))
        length = 0 if header["match_length"] == _MONEY else header["match_length"]
        match = MatchBuilder()
        match.describe((header["player1"], header["player2"]), length)
        starts = [index for index, (kind, _) in enumerate(records) if kind == "header_game"]
        for first, end in zip(starts, [*starts[1:], len(records)], strict=False):
            with match.game() as replay:
                game = records[first][1]
                points = game["score1"], game["score2"]
                replay.set_stakes(
                    length, points, crawford=game["is_crawford"], jacoby=header["jacoby"]
                )
                if not _play(records[first:end], replay) and not is_whole:
                    raise DamagedGameError(CUT_OFF)
        return match.finish()


def _play(records: list[_Record], replay: Replay) -> bool:
    """Whether the game was played to its end."""
    for kind, record in records:
        if kind == "footer_game" or replay.was_dropped:
            return True
        if kind == "cube" and record["doubled"] == 1:
            _double(0 if record["actif"] == 1 else 1, record["take"], replay)
        elif kind == "move" and all(record["dice"]):
            player = 0 if record["actifp"] == 1 else 1
            _show(record["pos_before"], 0, replay)
            replay.roll(player)
            _show(record["pos_after"], player, replay)
            replay.note_play(record["dice"])
    return False


def _double(player: int, reply: int, replay: Replay) -> None:
    replay.double(player)
    if reply == _BEAVER:
        replay.double(1 - player)
    if reply in (_DROP, _TAKE, _BEAVER):
        replay.reply(taken=reply != _DROP)


def _show(board: Sequence[int], viewer: int, replay: Replay) -> None:
    """Set a board of 26 signed counts, in which the viewer's checkers are the positive ones."""
    if any(board):
        own = [max(count, 0) for count in board[1:]]
        other = [max(-count, 0) for count in reversed(board[:BAR])]
        replay.set_board((other, own) if viewer else (own, other))
