"""What makes two files the same match, and two decisions the same position."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import replace

from lasttake_core.backgammon.moves import Roll, legal_plays
from lasttake_core.decks.my_positions import position_id
from lasttake_core.notation import Match, RaceTurn
from lasttake_core.position import Situation

# What automatic doubles can have made of a cube.
_TIMES = (2, 4, 8)


def match_ids(match: Match) -> tuple[str, ...]:
    """For each player, from the choices that they faced in its races. They are stored.

    Only what every format records goes in: no house rule, limit or automatic double.
    """
    faced = [choice for turn in match.races for choice in _choices(turn)]
    boards = [position_id(turn.situation) for turn in match.races]
    return tuple(
        id_from([each for who, each in faced if who == player] or [name, *boards])
        for player, name in enumerate(match.players)
    )


def id_from(parts: Iterable[str]) -> str:
    return hashlib.sha256("".join(parts).encode()).hexdigest()[:16]


def _choices(turn: RaceTurn) -> Iterator[tuple[int, str]]:
    before, after = (
        replace(each, cube=max(each.cube // turn.opening_cube, 1))
        for each in (turn.situation, turn.after_double or turn.situation)
    )
    if before.may_double:
        yield turn.player, position_id(before)
        if turn.taken is not None:
            yield 1 - turn.player, position_id(before)
    if turn.dice:
        plays = legal_plays(after.position, roll := Roll(*turn.dice))
        if len(plays) > 1 and any(play.mover == turn.after for play in plays):
            yield turn.player, position_id(after, roll)


def ids_at_other_stakes(situation: Situation, roll: Roll | None) -> set[str]:
    """For money, the same decision with a higher or a lower cube."""
    cubes = {cube for n in _TIMES for cube in (situation.cube * n, situation.cube // n) if cube}
    return {position_id(replace(situation, cube=c), roll) for c in cubes if not situation.score}
