"""A holding game with more or fewer pips, and its chart."""

from contextlib import suppress
from itertools import pairwise

import pytest

from lasttake_core.analyser.what_if import by_pip
from lasttake_core.analyser.workbench import Workbench
from lasttake_core.backgammon.contact import anchor_of, home_points, is_holding_game
from lasttake_core.notation import read_position
from lasttake_core.position import IllegalPositionError
from support.engine import CLOSE_TAKE, needs_engine
from support.reference import reference_lines


def test_a_step_changes_the_counts_and_keeps_the_game():
    stepped = 0
    for line in reference_lines("contact.jsonl")[:60]:
        bench = Workbench.of_text(line["xgid"])
        before = bench.start
        for more in ((0, 3), (0, -2), (2, 2), (-3, 1)):
            counts = before.pips[0] + more[0], before.pips[1] + more[1]
            with suppress(IllegalPositionError):
                after = bench.with_pips(counts).setup.situation().position
                stepped += 1
                assert after.pips == counts
                assert is_holding_game(after)
                assert anchor_of(after.opponent) == line["anchor"]
                assert home_points(after.opponent) >= home_points(before.opponent)
    assert stepped > 180


def test_any_other_contact_cannot_be_stepped():
    bench = Workbench.of_text("4HPwATDgc/ABMA")
    assert not bench.can_step
    with pytest.raises(IllegalPositionError, match="a race or a holding game"):
        bench.with_pips((166, 167))


@needs_engine
def test_the_chart_goes_pip_by_pip_and_more_lead_wins_more():
    situation = read_position(CLOSE_TAKE)
    counts = by_pip(situation)
    assert situation.position.pips in [each.pips for each in counts]
    assert all(after.pips[1] == before.pips[1] + 1 for before, after in pairwise(counts))
    assert counts[0].truth.win < counts[-1].truth.win
