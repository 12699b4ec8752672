"""Wastage by the engine's plays, against the exact tables where those reach."""

from random import Random
from statistics import fmean

import pytest
from msgspec.structs import astuple

from lasttake_core.decks.contact_wastage.boards import ON_THE_SEVEN, PAIR, two_checker_ending
from lasttake_core.engine import EngineError
from lasttake_core.position import AVERAGE_ROLL, OPENING, IllegalPositionError, Position, side_on
from lasttake_core.solver import effective_pips
from lasttake_core.wastage import wastage
from lasttake_core.wastage.estimates import PlayOut, estimated, immediate_hit
from support.engine import needs_engine

pytestmark = needs_engine


def endings(count):
    rng = Random(8)
    return [each for _ in range(count) if (each := two_checker_ending(rng)).has_contact]


def played_out(position, games=1296):
    play_out = PlayOut(position, games)
    while not play_out.is_complete:
        play_out = play_out.with_more()
    return play_out.added_to(wastage(position))


def test_keiths_pair():
    assert immediate_hit(PAIR) == pytest.approx(10 / 36 * 11 / 36 * 23)


def test_the_immediate_hit_is_near_the_exact_one():
    errors = [abs(immediate_hit(each) - wastage(each).immediate_hit) for each in endings(40)]
    assert fmean(errors) < 0.1


@pytest.mark.parametrize("count", [0, pytest.param(12, marks=pytest.mark.slow)])
def test_totals_played_out_hold_the_exact_ones_within_their_margins(count):
    misses = []
    for position in endings(count) or [PAIR, ON_THE_SEVEN]:
        found, exact = played_out(position), wastage(position).total
        for pips, margin, right in zip(
            *map(astuple, (found.total, found.margin, exact)), strict=True
        ):
            # A margin leaves out the engine's mistakes, which can add a few percent.
            assert abs(pips - right) <= 2 * margin + 0.05 * right + 0.02
            misses.append(abs(pips - right) > margin + 0.02)
    assert fmean(misses) <= 0.1


def test_hypergammon_outside_the_table_gets_no_figure_from_another_game():
    """Played as backgammon, the start has a hit wastage of about 27, where Keith has about 35."""
    position = Position(side_on(24, 24, 24), side_on(24, 24, 24))
    figures = estimated(position)
    assert (figures.immediate_hit, figures.total) == (None, None)
    assert "hypergammon" in figures.why_unknown
    with pytest.raises(EngineError, match="hypergammon"):
        PlayOut(position).with_more()


def test_a_full_board_has_an_immediate_figure_and_totals():
    position = OPENING
    figures = estimated(position)
    assert figures.by_engine
    assert 0 < figures.immediate_hit < 3
    found = played_out(position, 72)
    assert found.games == 72
    # No side bears off 15 checkers with less waste than the ideal 7, 5 and 3.
    assert 7 < found.total.bearoff < 16
    assert found.total.hit > figures.immediate_hit > 0 < found.margin.hit


def test_a_race_needs_no_engine():
    race = Position(side_on(8, 6, 5, 4), side_on(6, 5, 4, 3))
    assert (estimated(race).immediate_hit, estimated(race).by_engine) == (0, False)
    total = played_out(race, 36).total
    assert (total.block, total.hit) == (0, 0)
    assert 23 + total.bearoff == pytest.approx(effective_pips(race.roller), abs=AVERAGE_ROLL / 50)


def test_a_game_that_cannot_end_is_refused():
    closed_out = side_on(25, *range(1, 7), *range(1, 7))
    with pytest.raises(IllegalPositionError, match="neither player can move"):
        PlayOut(Position(closed_out, closed_out)).with_more()
