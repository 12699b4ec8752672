"""Our positions in Open Sage's terms, and its answers in ours. For the engine's process only.

It calls the compiled module, and not `BgBotAnalyzer`, which always starts threads, holds three
copies of the networks, and searches every play of a roll to full depth.
"""

import dataclasses
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from heapq import nlargest
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from lasttake_core.backgammon.cube import ERROR
from lasttake_core.backgammon.moves import Play, Roll, legal_plays, win_size
from lasttake_core.backgammon.payoffs import PRESENT, payoffs_of
from lasttake_core.backgammon.truth import PricedPlay, Truth
from lasttake_core.position import BAR, Owner, Position, Side, Situation

# In Sage's plies, of which the first is the network's own opinion.
QUICK, DEEP = 2, 3
# A play is searched deeply while it is among the first few, or this near to the best.
_FIRST_FEW, _NEAR, _MOST_DEEP = 4, 0.05, 20
_WORTH_A_LOOK = 8
# Equities this close are level, as when the game is won whatever is played.
_LEVEL = 1e-4
_PLACES = 5
_OF_A_CUBE = ("cube_value", "owner", "away1", "away2", "is_crawford", "jacoby")

T = TypeVar("T")
Board = list[int]
# Win, gammon, backgammon, lose a gammon, and lose a backgammon.
Chances = tuple[float, float, float, float, float]

# Sage keeps a cache for each thread, and a cube decision loads its own copy of the networks. So
# one lasting thread is both quicker and smaller than a thread for each job.
_thread = ThreadPoolExecutor(1)


class LoadingError(Exception):
    """The message is the system's."""


class Glance(Struct, frozen=True):
    """The roller's chance, from 0 to 1, and equities by Rick Janowski's model of the cube."""

    win: float
    no_double: float
    double_take: float


class _Sage(Struct, frozen=True):
    module: Any
    # Their kind, files and sizes.
    weights: tuple[str, list[str], list[int]]
    networks: Any
    bear_offs: Any


@cache
def _sage() -> _Sage:
    try:
        import bgbot_cpp
        from bgsage.weights import bearoff_db_path, default_weights

        model, bear_offs = default_weights(), bgbot_cpp.BearoffDB()
        bear_offs.load(bearoff_db_path())
        weights = model.strategy_type, model.weight_paths_list, model.hidden_sizes_list
        networks = bgbot_cpp.BearoffStrategy(bgbot_cpp.create_strategy(*weights), bear_offs)
    except Exception as error:
        raise LoadingError(str(error).rstrip(".")) from error
    return _Sage(bgbot_cpp, weights, networks, bear_offs)


def in_turn(job: Callable[[], T]) -> T:
    return _thread.submit(job).result()


def evaluate(situation: Situation, *, turned: bool = False) -> Truth:
    found = _cube_decision(situation)
    chances, held = _chances(found["probs"]), round(found["equity_nd"], _PLACES)
    truth = Truth(*chances, epc=None, exact=False, no_double=held, double_take=None)
    if not (situation.may_double or (turned and situation.may_turn_cube)):
        return truth
    taken = round(found["equity_dt"], _PLACES)
    if not situation.may_beaver:
        return dataclasses.replace(truth, double_take=taken)
    beavered = 2 * taken
    if not situation.has_room_for(8):
        at_limit = dataclasses.replace(situation, cube=4 * situation.cube, owner=Owner.OPPONENT)
        beavered = 4 * round(_cube_decision(at_limit)["equity_nd"], _PLACES)
    return dataclasses.replace(
        truth, double_take=min(taken, beavered), plain_take=taken, beavered=beavered
    )


def _cube_decision(situation: Situation, plies: int = DEEP) -> Any:
    sage = _sage()
    kind, files, sizes = sage.weights
    return sage.module.cube_decision_nply_unified(
        _board(situation.position.roller, situation.position.opponent),
        n_plies=plies,
        strategy_type=kind,
        weight_paths=files,
        hidden_sizes=sizes,
        max_cube_value=situation.cube_limit or 0,
        **_stakes(situation) | {"beaver": False},
    )


def glance(situation: Situation) -> Glance:
    chances, _ = _on_roll(situation, QUICK)
    stakes = _stakes(situation)
    found = _sage().module.cube_decision_1ply(
        chances, **{name: stakes[name] for name in _OF_A_CUBE}
    )
    return Glance(chances[0], found.equity_nd, found.equity_dt)


def best_play(position: Position, roll: Roll, *, carefully: bool = False) -> tuple[Side, Side]:
    """The mover and the opponent after the best play with no cube, by the networks alone.

    `carefully` looks a roll further at those that are close. Between level plays it takes checkers
    off, and does not hit.
    """
    sage, board = _sage(), _board(position.roller, position.opponent)
    results = sage.module.possible_moves(board, roll.high, roll.low) or [board]
    if results[1:]:
        equities = [sage.networks.evaluate_board(each, board)["equity"] for each in results]
        close = _best_of(results, equities, _NEAR)[:_FIRST_FEW]
        if carefully and close[1:]:
            results, equities = close, list(map(_cubeless_after, close))
        results = _best_of(results, equities, _LEVEL)
    return min(map(_sides, results), key=lambda sides: (sum(sides[0]), sides[1][-1]))


def _best_of(boards: Sequence[Board], equities: Sequence[float], within: float) -> list[Board]:
    ranked = sorted(zip(equities, boards, strict=True), key=lambda each: -each[0])
    return [board for equity, board in ranked if ranked[0][0] - equity <= within]


def _cubeless_after(board: Board) -> float:
    mover, opponent = _sides(board)
    if not any(mover):
        return win_size(opponent)
    return -_on_roll(Situation(Position(opponent, mover), cube_limit=1), QUICK)[1]


def ranked_plays(situation: Situation, roll: Roll) -> tuple[PricedPlay, ...]:
    """A play that is far from the best keeps its quick figure."""
    return _ranked(situation, legal_plays(situation.position, roll), _FIRST_FEW, _NEAR)


def best_few(
    situation: Situation, plays: Sequence[Play], *, deeply: bool
) -> tuple[PricedPlay, ...]:
    """A double can have a hundred plays, so the networks alone pick those worth a look."""
    networks, board = (
        _sage().networks,
        _board(situation.position.roller, situation.position.opponent),
    )

    def opinion(play: Play) -> float:
        return float(networks.evaluate_board(_board(play.mover, play.opponent), board)["equity"])

    likeliest = nlargest(_WORTH_A_LOOK, plays, key=opinion)
    return _ranked(situation, likeliest, deeply, ERROR * deeply, most=2)[:_FIRST_FEW]


def _ranked(
    situation: Situation, plays: Sequence[Play], first: int, near: float, most: int = _MOST_DEEP
) -> tuple[PricedPlay, ...]:
    """It searches the `first` few deeply, and up to `most` that are `near` the best."""
    ranked = sorted((_priced(situation, play, QUICK) for play in plays), key=_order)
    deep: set[Play] = set()

    def is_due(place: int, each: PricedPlay) -> bool:
        is_near = ranked[0].equity - each.equity < near and len(deep) < most
        return each.play not in deep and (place < first or is_near)

    while play := next((e.play for place, e in enumerate(ranked) if is_due(place, e)), None):
        deep.add(play)
        others = (each for each in ranked if each.play != play)
        ranked = sorted((_priced(situation, play, DEEP), *others), key=_order)
    best = ranked[0].equity
    return tuple(replace(each, loss=max(round(best - each.equity, _PLACES), 0)) for each in ranked)


def _order(each: PricedPlay) -> tuple[float, ...]:
    """Level plays, as when the opponent cashes whatever is played, go by their chances."""
    cubeless = 2 * each.win + each.gammon - each.lose_gammon - each.lose_backgammon
    return -each.equity, -cubeless, sum(each.play.mover)


def _priced(situation: Situation, play: Play, plies: int) -> PricedPlay:
    if play.position is None:
        size = win_size(play.opponent)
        equity = payoffs_of(situation).wins[0][PRESENT][size - 1]
        return PricedPlay(play, 1.0, float(size > 1), 0.0, 0.0, None, equity)
    theirs = dataclasses.replace(situation.swapped(), position=play.position)
    (loses, lose_gammon, lose_backgammon, gammon, _), equity = _on_roll(theirs, plies)
    return PricedPlay(play, 1 - loses, gammon, lose_gammon, lose_backgammon, None, -equity)


def _on_roll(situation: Situation, plies: int) -> tuple[Chances, float]:
    """The roller's chances, and equity with the best use of the cube."""
    sage, position = _sage(), situation.position
    is_cubeless = not (situation.has_room_for(2) or situation.score)
    # Only the slower call knows of a limit.
    if not (is_cubeless or situation.has_room_for(8)):
        found = _cube_decision(situation, plies)
        doubled = [min(found["equity_dt"], 1)] * situation.may_double
        return _chances(found["probs"]), round(max([found["equity_nd"], *doubled]), _PLACES)
    found = sage.module.cubeful_probs_and_equity_nply(
        _board(position.roller, position.opponent),
        strategy=sage.networks,
        n_plies=plies,
        **_stakes(situation),
    )
    chances = _chances(found["probs"])
    equity = sage.module.cubeless_equity(chances) if is_cubeless else found["equity"]
    return chances, round(equity, _PLACES)


def _stakes(situation: Situation) -> dict[str, Any]:
    sage, score = _sage(), situation.score
    owners = sage.module.CubeOwner
    owner = {Owner.ROLLER: owners.PLAYER, Owner.OPPONENT: owners.OPPONENT}
    away = score.away if score else (0, 0)
    return {
        "cube_value": situation.cube,
        "owner": owner.get(situation.owner, owners.CENTERED),
        "away1": away[0],
        "away2": away[1],
        "is_crawford": bool(score and score.crawford),
        "jacoby": situation.jacoby and not score,
        "beaver": situation.beavers and not score,
        "n_threads": 1,
        "bearoff_db": sage.bear_offs,
    }


def _chances(found: Sequence[float]) -> Chances:
    """The networks can put a gammon a shade above the win that includes it."""
    win, gammon, backgammon, lose_gammon, lose_backgammon = (
        round(min(max(each, 0.0), 1.0), _PLACES) for each in found
    )
    gammon, lose_gammon = min(gammon, win), min(lose_gammon, 1 - win)
    return win, gammon, min(backgammon, gammon), lose_gammon, min(lose_backgammon, lose_gammon)


def _board(roller: Side, opponent: Side) -> Board:
    """The opponent's bar, the roller's points with the opponent's below zero, and the roller's."""
    points = (ours - theirs for ours, theirs in zip(roller, opponent[-2::-1], strict=False))
    return [opponent[-1], *points, roller[-1]]


def _sides(board: Board) -> tuple[Side, Side]:
    points = board[1:BAR]
    roller = (*(max(count, 0) for count in points), board[BAR])
    return roller, (*(max(-count, 0) for count in reversed(points)), board[0])
