"""The analyser's counts, pips and scores."""

from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from lasttake_core.analyser.edges import Edges, edges_by_score, window_in_words
from lasttake_core.analyser.grid import Grid
from lasttake_core.analyser.pasting import read_counts
from lasttake_core.analyser.pip_steps import with_counts
from lasttake_core.analyser.what_if import by_pip, by_score
from lasttake_core.analyser.workbench import Workbench
from lasttake_core.backgammon.setup import TOP
from lasttake_core.notation import read_position
from lasttake_core.notation.gnubg_id import gnubg_id_of
from lasttake_core.position import IllegalPositionError, Owner, Score, Situation
from lasttake_core.sampling import game_race
from lasttake_core.solver import effective_pips, solve

STAND_IN = read_position("XGID=---BCED-A------a-abddba---:0:0:1:00:0:0:0:0:10")


@pytest.mark.parametrize("seed", range(6))
def test_each_cell_of_the_grid_is_a_single_solve(seed):
    cube = ((1, Owner.CENTRE), (2, Owner.ROLLER), (2, Owner.OPPONENT))[seed % 3]
    situation = Situation(game_race(Random(seed)), *cube)
    grid = by_score(situation, 5)
    assert len(grid) == 16
    for away, cell in grid.items():
        alone = solve(replace(situation, score=Score(away)))
        assert (cell.no_double, cell.double_take) == pytest.approx(
            (alone.no_double, alone.double_take), abs=0.003
        )


def edges_in(counts):
    """Straight from the equities, as a reader of `--by-pip` would find them."""
    pips = [each.pips[1] for each in counts]
    live = [(each.pips[1], each.truth) for each in counts if each.truth.double_take is not None]
    holds = [n for n, t in live if t.double_take <= 1 and t.double_take <= t.no_double]
    takes = [n for n, t in live if t.double_take <= 1]
    return (
        max(holds) + 1 if holds and max(holds) < pips[-1] else None,
        max(takes) if takes and max(takes) < pips[-1] else None,
    )


UNEVEN = read_position("XGID=-CCC------------------bda-:1:1:1:00:0:0:0:0:10")


@pytest.mark.parametrize("seed", range(6))
def test_the_edges_at_a_score_are_those_of_the_chart_there(seed):
    cube = ((1, Owner.CENTRE), (2, Owner.ROLLER))[seed % 2]
    situation = Situation(game_race(Random(seed), (8, 55)), *cube) if seed else UNEVEN
    found = edges_by_score(situation, [(2, 2), (3, 2), (7, 4), (4, 8), (11, 3)])
    for away, edges in found.items():
        counts = by_pip(replace(situation, score=Score(away)))
        assert (edges.double_from, edges.take_until) == edges_in(counts), away


def test_the_published_pass_is_just_past_the_last_take_at_its_score():
    """Benjamin's 75 v 87 is a pass at 2-away 4-away, by 0.06: less than a pip."""
    assert edges_by_score(STAND_IN, [(2, 4)])[2, 4].take_until == 86


def test_a_dead_cube_and_a_rout_have_no_edges():
    owned = replace(STAND_IN, cube=2, owner=Owner.ROLLER)
    rout = Situation(with_counts(STAND_IN.position, (75, 50)))
    assert edges_by_score(owned, [(2, 5)])[2, 5] == edges_by_score(rout, [(5, 5)])[5, 5] == Edges()


def test_the_grid_begins_with_the_score_in_play_and_keeps_what_still_holds():
    bench = Workbench.of_text("30 33 at 4-3 to 7")
    first = Grid(bench, 4).with_more()
    assert (list(first.edges), first.truths) == ([(3, 4)], {})
    whole = first.completed()
    assert whole.moved_to(bench.with_stakes(bench.setup.at_score((2, 2)))).is_complete
    stepped = whole.moved_to(bench.with_pips((30, 34)))
    assert (stepped.truths, stepped.edges[3, 4]) == ({}, whole.edges[3, 4])
    assert stepped.completed() == Grid(stepped.bench, 4).completed()
    assert whole.moved_to(bench.with_pips((31, 33))).edges == {}


@pytest.mark.parametrize(
    "text",
    [
        "XGID=--ABCDC-A-A----a-a-dcbbb--:0:0:-1:D:2:4:0:7:10",
        gnubg_id_of(STAND_IN, None, True),
        "jjkkmn:112566:N0O::B:D:0:0:5:17",
    ],
)
def test_a_pending_double_seats_the_taker_at_the_bottom(text):
    setup = Workbench.of_text(text).setup
    assert (setup.doubled, setup.on_roll) == (True, TOP)
    assert setup.situation() == read_position(text)


def test_a_double_that_the_rules_forbid_is_not_pending():
    assert not Workbench.of_text(
        "XGID=---BCED-A------a-abddba---:1:-1:1:D:0:0:0:0:10"
    ).setup.doubled


def test_the_published_case_by_its_counts_is_a_pass_with_about_18():
    bench = Workbench.of_text("75 v 87 at 5–3 to 7")
    report = bench.report()
    assert (bench.is_typical, report.pips, report.situation.score.away) == (True, (75, 87), (2, 4))
    assert 100 * (1 - report.truth.win) == pytest.approx(18, abs=0.6)
    assert report.take_point == pytest.approx(18.5, abs=0.2)


@pytest.mark.parametrize("text", ["75 87 5-3 to 7", "75 v 87, at 5:3 of 7", "75/87 AT 5–3/7"])
def test_a_score_is_read_as_it_is_typed(text):
    counts = read_counts(text)
    assert (counts.pips, counts.score.points, counts.score.length) == ((75, 87), (5, 3), 7)


def test_a_finished_match_and_counts_without_a_smooth_race():
    with pytest.raises(IllegalPositionError, match="match is over"):
        read_counts("75 87 at 7-3 to 7")
    assert Workbench.of_text("167 167").report().truth is None


def test_the_window_for_money_is_the_trice_rules():
    """At 75 the rule doubles from 81, optionally at 80, and takes until 84."""
    words = window_in_words(by_pip(STAND_IN), STAND_IN)
    assert words in (f"A double from {first}, a take until 84" for first in (80, 81))


def test_every_pip_of_the_chart_helps_the_roller():
    counts = by_pip(STAND_IN)
    assert all(
        b.pips[1] == a.pips[1] + 1 and 0.008 < b.truth.win - a.truth.win < 0.025
        for a, b in pairwise(counts)
    )


@pytest.mark.parametrize("seed", range(30))
def test_a_step_keeps_the_race_its_checkers_and_its_wastage(seed):
    rng = Random(seed)
    race = game_race(rng, (40, 110))
    counts = race.pips[0] + rng.choice((-3, -1, 1, 3)), race.pips[1]
    stepped = with_counts(race, counts)
    assert (stepped.pips, stepped.opponent, stepped.has_contact) == (counts, race.opponent, False)
    assert sum(stepped.roller) == sum(race.roller)
    gained = effective_pips(stepped.roller) - effective_pips(race.roller)
    assert gained == pytest.approx(counts[0] - race.pips[0], rel=0.5)


def test_pips_added_and_taken_off_leave_the_same_board():
    bench = start = Workbench.of_text("75 87")
    for counts in ((75, 92), (70, 92), (70, 81), (70, 87), (75, 87)):
        bench = bench.with_pips(counts)
    assert bench.setup == start.setup
    with pytest.raises(IllegalPositionError, match="no room for a count of 5"):
        bench.with_pips((75, 5))
