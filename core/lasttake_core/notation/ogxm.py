"""OpenGammon's .ogxm and .gvab files, from the positions that gammonview derives."""

from datetime import UTC, datetime
from typing import Any

from gvformat import read_gvab

from lasttake_core.notation.builder import MatchBuilder
from lasttake_core.notation.match import Match
from lasttake_core.notation.ogid import read_board
from lasttake_core.notation.replay import Replay
from lasttake_core.notation.unpack import reporting_damage

_PLAYERS = {1: 0, 0: 1}  # White, black.
# The actions below the double are the 21 rolls.
_DOUBLE, _TAKE, _DROP, _SET_POSITION = 21, 22, 23, 31


def read_ogxm(data: bytes, match: MatchBuilder) -> Match:
    with reporting_damage("OpenGammon"):
        record = read_gvab(data)
        length = int(record["match_length"])
        match.describe((record["player_white"] or "", record["player_black"] or ""), length)
        if record.get("timestamp"):
            match.date = datetime.fromtimestamp(record["timestamp"], UTC).date()
        for game in record["games"]:
            with match.game() as replay:
                replay.cube_limit = record.get("cube_limit") or None
                for ply in game["plies"][:1]:
                    white, black = map(int, ply["ogid_before"].split(":")[6:8])
                    crawford, jacoby = game["is_crawford"], record["jacoby"]
                    replay.set_stakes(length, (white, black), crawford=crawford, jacoby=jacoby)
                for ply in game["plies"]:
                    _act(ply, replay)
        return match.finish()


def _act(ply: dict[str, Any], replay: Replay) -> None:
    player, action = _PLAYERS[ply["color"]], ply["action_id"]
    if action == _DOUBLE:
        replay.double(player)
    elif action in (_TAKE, _DROP):
        replay.reply(taken=action == _TAKE)
    elif action < _DOUBLE or action == _SET_POSITION:
        dice = ply.get("d1") or 0, ply.get("d2") or 0
        if all(dice):
            replay.roll(player)
        if ply.get("moves") or action == _SET_POSITION:
            replay.set_board(read_board(*ply["ogid_after"].split(":")[:2]))
            replay.note_play(dice)
