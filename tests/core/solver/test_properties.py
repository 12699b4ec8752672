import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lasttake_core.position import (
    OPENING,
    Owner,
    Position,
    Score,
    Situation,
    pip_count,
    side_of,
    side_on,
)
from lasttake_core.sampling import game_race
from lasttake_core.solver import ContactError, MatchTooLongError, effective_pips, solve
from lasttake_core.solver.race import runner_of

DUST = 1e-6
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=40)


@st.composite
def scattered_races(draw):
    """Any race at all, however unlike a game's."""
    border = draw(st.integers(1, 23))
    sides = []
    for rear in (border, 24 - border):
        checkers = draw(st.just(15) | st.integers(1, 15))
        points = st.integers(1, min(rear, 6)) | st.integers(1, rear)
        sides.append(side_on(*draw(st.lists(points, min_size=checkers, max_size=checkers))))
    return Position(*sides)


races = scattered_races() | st.integers().map(lambda seed: game_race(Random(seed)))
scores = st.none() | st.builds(Score, st.tuples(st.integers(1, 25), st.integers(1, 25)))


@seeded
@given(races)
@pytest.mark.slow
def test_chances_are_in_range_and_make_up_the_equity_without_a_cube(position):
    truth = solve(Situation(position, 2, Owner.ROLLER))
    assert 0 <= truth.backgammon <= truth.gammon <= truth.win + DUST
    assert 0 <= truth.lose_backgammon <= truth.lose_gammon <= 1 - truth.win + DUST
    assert 0 <= truth.win <= 1
    assert truth.epc == (effective_pips(position.roller), effective_pips(position.opponent))
    assert truth.epc[0] > pip_count(position.roller)
    won = truth.win + truth.gammon + truth.backgammon
    lost = 1 - truth.win + truth.lose_gammon + truth.lose_backgammon
    assert truth.double_take / 2 - DUST <= won - lost <= truth.no_double + DUST


@seeded
@given(races, scores)
@pytest.mark.slow
def test_owning_the_cube_never_hurts(position, score):
    own, centred, theirs = (
        solve(Situation(position, 2, owner, score)).no_double
        for owner in (Owner.ROLLER, Owner.CENTRE, Owner.OPPONENT)
    )
    assert own + DUST >= centred >= theirs - DUST


@pytest.mark.parametrize(
    ("winner", "loser"),
    [
        (side_on(2), side_on(6, 6, 6, 6, 6)),
        (side_of(4), side_of(13)),
        (side_on(7, 1), side_on(*[12] * 14)),
    ],
)
def test_a_certain_result_is_exactly_that(winner, loser):
    ahead, behind = (
        solve(Situation(Position(*sides))) for sides in ((winner, loser), (loser, winner))
    )
    assert (ahead.win, ahead.gammon, ahead.no_double, ahead.double_take) == (1, 0, 1, 2)
    assert (behind.win, behind.lose_gammon, behind.no_double, behind.double_take) == (0, 0, -1, -2)


def test_a_certain_backgammon_is_too_good_to_double_except_under_the_jacoby_rule():
    situation = Situation(Position(side_of(4), side_on(*[23] * 15)))
    truth = solve(situation)
    assert (truth.win, truth.gammon, truth.backgammon) == (1, 1, 1)
    assert (truth.no_double, truth.double_take) == (3, 6)
    truth = solve(replace(situation, jacoby=True))
    assert truth.no_double < 3
    assert truth.double_take == 6


def test_a_last_roll_is_worth_the_same_at_every_score():
    # One checker on the 6 point comes off with 27 rolls of the 36.
    position = Position(side_on(6), side_on(1))
    for away in product(range(1, 26), repeat=2):
        assert solve(Situation(position, score=Score(away))).no_double == pytest.approx(0.5)


def test_contact_is_refused():
    with pytest.raises(ContactError, match="not a race"):
        solve(Situation(OPENING))
    with pytest.raises(ContactError, match="bar"):
        effective_pips(side_on(25, 3))


def test_a_score_beyond_the_match_equity_table_is_refused():
    with pytest.raises(MatchTooLongError, match="needs 30 points"):
        solve(Situation(Position(side_on(6), side_on(1)), score=Score((30, 4))))


def test_threads_get_the_same_answers():
    rng = Random(1)
    situations = [Situation(game_race(rng)) for _ in range(12)]
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(solve, situations)) == list(map(solve, situations))


def test_threads_that_share_a_side_get_the_same_answers():
    race = game_race(Random(2))
    situations = [Situation(race, score=Score((away, 5))) for away in range(2, 8)]
    alone = list(map(solve, situations))
    runner_of.cache_clear()
    runner_of(race.roller), runner_of(race.opponent)
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(solve, situations)) == alone


def test_importing_the_solver_does_not_load_numpy():
    code = "import sys, lasttake_core.solver; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
