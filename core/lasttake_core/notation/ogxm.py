"""OpenGammon's .ogxm and .gvab files, from the records that gammonview reads."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from gvformat import read_gvab

from lasttake_core.backgammon.moves import OFF
from lasttake_core.notation.builder import MatchBuilder
from lasttake_core.notation.fields import (
    check_cube,
    check_variant,
    cube_from,
    sides_from,
    variant_name,
)
from lasttake_core.notation.match import Match
from lasttake_core.notation.replay import Replay
from lasttake_core.notation.unpack import reporting_damage
from lasttake_core.position import BAR

_Record = dict[str, Any]

_WHITE, _BLACK = 0, 1
# A ply names its player by colour. A winner and a cube's owner are named by seat, as here.
_BY_COLOUR = {1: _WHITE, 0: _BLACK}
# The actions below the double are the 21 rolls.
_DOUBLE, _TAKE, _DROP = 21, 22, 23
_SET_POSITION, _BEAVER, _RACCOON, _SET_CUBE, _UNRECORDED_TURN = 31, 32, 33, 36, 37


def read_ogxm(data: bytes, match: MatchBuilder) -> Match:
    with reporting_damage("OpenGammon"):
        record = read_gvab(data, derive_ogids=False)
        check_variant(variant_name(record.get("variant") or 0))
        match.expect(len(record["games"]))
        length, points = int(record["match_length"]), list(record.get("score_start") or (0, 0))
        match.describe((record["player_white"] or "", record["player_black"] or ""), length)
        if record.get("timestamp"):
            match.date = datetime.fromtimestamp(record["timestamp"], UTC).date()
        for game in record["games"]:
            with match.game() as replay:
                crawford, jacoby = game["is_crawford"], record["jacoby"]
                replay.set_stakes(length, (points[0], points[1]), crawford=crawford, jacoby=jacoby)
                replay.cube_limit = record.get("cube_limit") or None
                replay.beavers = record["beaver"]
                _play(game, replay)
            if game["winner"] in (_WHITE, _BLACK):
                points[game["winner"]] += game["points_won"]
        return match.finish()


def _play(game: _Record, replay: Replay) -> None:
    opening = (game.get("initial_cube_value") or 1) * cube_from(game.get("auto_doubles") or 0)
    _set_cube(opening, game.get("initial_cube_owner"), replay)
    if board := game.get("initial_board"):
        _set_board(board, replay)
    for ply in game["plies"]:
        _act(ply, replay)
    turns = [ply for ply in game["plies"] if ply["action_id"] <= _DROP or ply.get("d1")]
    if board and not any(ply.get("moves") for ply in turns) and len(turns) < 2:
        (last,) = turns or game["plies"][:1]
        replay.pose(_BY_COLOUR[last["color"]], _dice(last))


def _act(ply: _Record, replay: Replay) -> None:
    player, action, dice = _BY_COLOUR[ply["color"]], ply["action_id"], _dice(ply)
    if action < _DOUBLE:
        starts = ((m["from"] if player else BAR - m["from"], m["pips"]) for m in ply["moves"])
        replay.roll(player, ((start, max(start - pips, OFF)) for start, pips in starts), dice)
        replay.rule_out_opening_double()
    elif action in (_DOUBLE, _BEAVER, _RACCOON):
        replay.double(player)
    elif action in (_TAKE, _DROP):
        replay.reply(taken=action == _TAKE)
    elif action == _SET_POSITION:
        # With dice it stands for an illegal play.
        if all(dice):
            replay.roll(player)
        _set_board(ply["set_position"], replay)
        if all(dice):
            replay.note_play(dice)
    elif action == _SET_CUBE:
        _set_cube(ply.get("cube_value") or 1, ply.get("cube_owner"), replay)
    elif action == _UNRECORDED_TURN:
        replay.skip_turn(player)


def _dice(ply: _Record) -> tuple[int, int]:
    return ply.get("d1") or 0, ply.get("d2") or 0


def _set_cube(value: int, seat: int | None, replay: Replay) -> None:
    replay.cube, replay.cube_owner = check_cube(value), seat if seat in (_WHITE, _BLACK) else None


def _set_board(board: Sequence[int], replay: Replay) -> None:
    """The points are in Black's numbering, with White's checkers positive and its bar first."""
    replay.set_board(sides_from(board[1:BAR][::-1], abs(board[0]), abs(board[BAR])))
