"""BGBlitz's .bgf files: a line of JSON, then the match in Smile, a binary form of JSON."""

from itertools import takewhile
from typing import Any

from gvformat.bgf import _SmileDecoder

from lasttake_core.backgammon.moves import OFF
from lasttake_core.notation.builder import MatchBuilder
from lasttake_core.notation.fields import check_cube, date_from, sides_from
from lasttake_core.notation.match import Match
from lasttake_core.notation.replay import Replay
from lasttake_core.notation.unpack import reporting_damage, unpack
from lasttake_core.position import BAR

_PLAYERS = {-1: 0, 1: 1}  # Green, red.
# A record that is no checker play has this as its green die, and its kind as the red one.
_NOT_A_DIE = 7
_DOUBLE, _TAKE, _DROP, _NO_LEGAL_MOVE = 1, 2, 3, 5
_SMILE_MARK = b":)\n"
_LONGEST_NUMBER = 10


class _Smile(_SmileDecoder):  # type: ignore[misc]
    """gammonview's decoder, taught the strings that it fails on: long ones and accented ones."""

    def _read_value(self) -> object:
        token = self.buf[self.pos]
        if 0x60 <= token < 0xC0:
            self.pos += 1
            size = token - 0x3F if token < 0x80 else token - 0x7E
            return self._read(size).decode("utf-8", errors="replace")
        return super()._read_value()

    def _vint(self) -> object:
        if max(self.buf[self.pos : self.pos + _LONGEST_NUMBER]) < 0x80:
            raise ValueError("a number without end")
        return super()._vint()


def read_bgf(data: bytes, match: MatchBuilder) -> Match:
    with reporting_damage("BGBlitz"):
        content, _ = unpack(data.partition(b"\n")[2])
        if not content.startswith(_SMILE_MARK):
            raise ValueError("the match is not in Smile")
        record = _Smile(content).decode()
        length = int(record["matchlen"])
        match.date = date_from(str(record.get("date")))
        limit = int(record.get("cubeLimit") or 0) if record.get("useCube", True) else 1
        match.describe((record.get("nameGreen") or "", record.get("nameRed") or ""), length)
        match.expect(len(record["games"]))
        for game in record["games"]:
            with match.game() as replay:
                replay.set_stakes(
                    length,
                    (int(game["scoreGreen"]), int(game["scoreRed"])),
                    crawford=bool(game.get("isCrawford")),
                    jacoby=bool(record.get("useJacoby")),
                )
                replay.cube_limit = limit or None
                replay.beavers = bool(record.get("useBeaver"))
                _set_up(game["initial"], replay)
                for action in game["moves"]:
                    _act(action, replay)
        return match.finish()


def _set_up(initial: dict[str, Any], replay: Replay) -> None:
    """The points are in Red's numbering, with Green's checkers positive; then the two bars."""
    *points, green_bar, red_bar = initial["points"][: BAR + 1]
    replay.set_board(sides_from(points[::-1], abs(green_bar), abs(red_bar)))
    replay.cube = check_cube(initial.get("cube", 1))
    replay.cube_owner = _PLAYERS.get(initial.get("cubeOwner", 0))


def _act(action: dict[str, Any], replay: Replay) -> None:
    player = _PLAYERS[action["player"]]
    if action["green"] != _NOT_A_DIE:
        moves = takewhile(lambda move: move[0] > 0, zip(action["from"], action["to"], strict=True))
        dice = action["green"], action["red"]
        replay.roll(player, ((start, max(end, OFF)) for start, end in moves), dice)
        replay.rule_out_opening_double()
    elif action["red"] == _NO_LEGAL_MOVE:
        replay.roll(player)
    elif action["red"] == _DOUBLE:
        replay.double(player)
    elif action["red"] in (_TAKE, _DROP):
        replay.reply(taken=action["red"] == _TAKE)
