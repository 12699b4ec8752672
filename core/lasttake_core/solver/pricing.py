"""Ranks every legal play of a roll in one pass.

The boards that the plays leave are the states of one first turn. So they share the opponent and
all of their common future, and what error there is falls on them alike.
"""

import math
from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from lasttake_core.backgammon.moves import Play, Roll, legal_plays, win_size
from lasttake_core.backgammon.payoffs import CUBELESS, PRESENT, Payoffs, Wins, payoffs_of
from lasttake_core.backgammon.truth import PricedPlay
from lasttake_core.position import Situation, pip_count
from lasttake_core.solver.limits import check_solvable
from lasttake_core.solver.plays import Floats
from lasttake_core.solver.race import Race, Runner, in_order, runner_of, tidy

# States of the cube in which an "equity" is the chance of one kind of ending.
_NOTHING, _GAMMON, _BACKGAMMON = (0, 0, 0), (0, 1, 1), (0, 0, 1)
_COUNTERS: tuple[tuple[Wins, Wins], ...] = (
    (_GAMMON, _NOTHING),
    (_BACKGAMMON, _NOTHING),
    (_NOTHING, _GAMMON),
)
# A gammon less likely than this is not counted play by play.
_NO_GAMMON = 1e-6
# Equities nearer than this are level, as when the opponent cashes whatever is played.
_PLACES = 6
_WIDEST_LEAD = 4
_LEVEL, _STEEPEST = 1e-8, 2.5


def ranked_plays(situation: Situation, roll: Roll) -> tuple[PricedPlay, ...]:
    """Best first. Level plays go by their chances, and then by the fewest rolls."""
    check_solvable(situation)
    plays = legal_plays(situation.position, roll)
    going_on = [play for play in plays if any(play.mover)]
    priced = [_won(situation, play) for play in plays if not any(play.mover)]
    priced += _priced(situation.swapped(), going_on) if going_on else []
    priced.sort(key=_order)
    return tuple(
        replace(each, loss=max(tidy(priced[0].equity - each.equity), 0)) for each in priced
    )


def _order(each: PricedPlay) -> tuple[float, ...]:
    cubeless = 2 * each.win + each.gammon - each.lose_gammon - each.lose_backgammon
    return -round(each.equity, _PLACES), -round(cubeless, _PLACES), each.effective_pips or 0


def _won(situation: Situation, play: Play) -> PricedPlay:
    size = win_size(play.opponent)
    equity = payoffs_of(situation).wins[0][PRESENT][size - 1]
    return PricedPlay(play, 1.0, float(size > 1), 0.0, 0.0, 0.0, tidy(equity))


def _priced(theirs: Situation, plays: Sequence[Play]) -> list[PricedPlay]:
    """`theirs` has the cube and score as the opponent, who is next on roll, sees them."""
    by_side = {play.mover: play for play in plays}
    mover = Runner(*in_order(list(by_side)), finely=len(plays) > 1 and _is_open(theirs, plays[0]))
    race, payoffs = Race(runner_of(theirs.position.roller), mover), payoffs_of(theirs)
    held, (lost, backgammon, won) = _held(race, payoffs, len(plays))
    # Lumps blur the small differences between the plays, so each play's own chances are put back.
    if not race.is_two_sided:
        own_win = mover.way_in.chance_in_time(race.rolls_allowed())
        held += np.outer(_slopes(held, payoffs), 1 - 2 * own_win - held[CUBELESS])
    if race.perils[1].is_grave:
        own_lost, own_backgammon = race.perils[1].by_start()
        prices = np.diff(payoffs.wins[0])
        held += prices @ np.array([own_lost - lost, own_backgammon - backgammon])
        lost, backgammon = own_lost, own_backgammon
    chances = np.clip([(1 - held[CUBELESS]) / 2, -won, lost, backgammon], 0, 1)
    figures = np.vstack([chances, mover.effective_pips, -_with_the_cube(held, payoffs)])
    return [
        PricedPlay(by_side[side], *map(tidy, own))
        for side, own in zip(mover.sides, figures.T, strict=True)
    ]


def _is_open(theirs: Situation, play: Play) -> bool:
    """Whether either side has more than about one chance in a thousand."""
    mover, opponent = pip_count(play.mover), theirs.position.pips[0]
    return abs(mover - opponent) < _WIDEST_LEAD * math.sqrt(mover + opponent)


def _slopes(held: Floats, payoffs: Payoffs) -> Floats:
    """How the equity in each state of the cube moves with the cubeless one, over these plays."""
    spread = held - held.mean(axis=1, keepdims=True)
    dead = np.array(payoffs.wins)[:, :, 0].mean(axis=0)
    # Plays that hardly differ say nothing, and the slope is then that of a dead cube.
    fitted = (spread @ spread[CUBELESS] + _LEVEL * dead) / (
        spread[CUBELESS] @ spread[CUBELESS] + _LEVEL
    )
    slopes: Floats = np.clip(fitted, 0, _STEEPEST * dead)
    return slopes


def _held(race: Race, payoffs: Payoffs, plays: int) -> tuple[Floats, Floats]:
    """For each play: the equities with the cube unturned, and the chances of the counters."""
    if race.any_gammon < _NO_GAMMON:
        # With no cube either, each play's own winning chance is all that there is to put back.
        is_plain = not (race.is_two_sided or any(payoffs.doubles))
        held = np.zeros((len(payoffs.wins[0]), plays)) if is_plain else race.holding(payoffs)
        return held, np.zeros((len(_COUNTERS), plays))
    roller, opponent = zip(*_COUNTERS, strict=True)
    wins = [*payoffs.wins[0], *roller], [*payoffs.wins[1], *opponent]
    held = race.holding(replace(payoffs, wins=wins))
    return held[: -len(_COUNTERS)], held[-len(_COUNTERS) :]


def _with_the_cube(held: Floats, payoffs: Payoffs) -> Floats:
    double = payoffs.present_double
    doubled = np.minimum(double.accepted(held), 1) if double else held[PRESENT]
    equities: Floats = np.maximum(held[PRESENT], doubled)
    return equities
