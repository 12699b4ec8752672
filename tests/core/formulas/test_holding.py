"""The holding rule: its sums by hand, and its loss on games that it was not fitted to."""

from random import Random

import numpy as np
import pytest

from lasttake_core.backgammon.contact import is_holding_game
from lasttake_core.formulas import holding, trice
from lasttake_core.formulas.methods import analyse
from lasttake_core.formulas.verdict import Doubling
from lasttake_core.notation import read_position
from lasttake_core.position import Owner, Position, Score, Situation, side_on
from support.engine import CLOSE_TAKE
from support.reference import reference_lines, reference_path


def test_the_close_take_by_hand():
    # 92 against 124: the last take is 103, and 21 past it count as 5 + 4. The midpoint adds 8, and
    # two checkers on the 2 point add 4.
    verdict = holding.verdict(read_position(CLOSE_TAKE).position)
    assert [step.value for step in verdict.steps] == [103, 21, 9, 8, 4, 3, "Double, take"]
    assert str(verdict.steps[-2]) == "Your shortfall: 8 + 4 − 9 = 3"


def test_a_broken_board_and_the_22_point_by_hand():
    leader = side_on(13, 13, 10, 10, 9, 8, 8, 6, 6, 6, 5, 5, 4, 4, 1)
    holder = side_on(22, 22, 8, 6, 6, 5, 5, 4, 4, 2, 2, 2, 1, 1, 1)
    # 108 against 91 is 29 short of the last take of 120.
    assert holding.terms(Position(leader, holder)) == holding.Terms(16, 2, 10, 3, -29)
    assert str(holding.verdict(Position(leader, holder))) == "No double"


@pytest.mark.parametrize(("past", "counts"), [(-9, -9), (0, 0), (5, 5), (8, 5), (9, 6), (17, 8)])
def test_the_lead_that_counts(past, counts):
    assert holding.lead_that_counts(past) == counts


@pytest.mark.parametrize(
    ("shortfall", "centred", "owned"),
    [
        (12, "No double", "No redouble"),
        (11, "Double, take", "No redouble"),
        (8, "Double, take", "No redouble"),
        (7, "Double, take", "Redouble, take"),
        (2, "Double, take", "Redouble, take"),
        (1, "Double, pass", "Redouble, pass"),
    ],
)
def test_the_limits_of_the_lesson(shortfall, centred, owned):
    actions = (str(holding.WINDOW.action(shortfall, redouble=each)) for each in (False, True))
    assert tuple(actions) == (centred, owned)


def test_every_holding_game_has_a_verdict():
    rng, seen = Random(12), 0
    for _ in range(500):
        anchor = rng.choice((18, 20, 21, 22))
        rest = rng.choices(range(1, 12), k=rng.randint(0, 12))
        free = [point for point in range(1, rng.randint(6, 14)) if point != 25 - anchor]
        position = Position(side_on(*rng.choices(free, k=15)), side_on(anchor, anchor, *rest))
        results = {each.method.id: each for each in analyse(Situation(position))}
        assert ("holding" in results) == is_holding_game(position) == position.has_contact
        if position.has_contact:
            seen += 1
            assert results["holding"].cube
            assert not results["holding"].caveats
    assert seen > 400


def test_it_says_where_it_does_not_apply():
    position = read_position(CLOSE_TAKE).position
    assert "for money" in analyse(Situation(position, score=Score((3, 5))))[-1].caveats[0]
    assert analyse(Situation(position, 2, Owner.OPPONENT))[-1].summary == "No double possible"


def from_the_table():
    for row in np.load(reference_path("holding-games.npz"))["rows"].tolist():
        sides = tuple(map(int, row[1:51]))
        yield Position(sides[:25], sides[25:]), *row[-2:]


def from_the_reference_file():
    for line in reference_lines("contact.jsonl"):
        if line["kind"] == "holding":
            judge = line["gnubg"]
            yield read_position(line["xgid"]).position, judge["no_double"], judge["double_take"]


def loss(verdict, held, taken):
    """An optional double is made whenever that is right."""
    doubling, taking = min(taken, 1) - held, 1 - taken
    doubles = {Doubling.YES: True, Doubling.NO: False}.get(verdict.doubling, doubling > 0)
    return max(0, -doubling if doubles else doubling) + max(0, -taking if verdict.take else taking)


@pytest.mark.parametrize("positions", [from_the_table, from_the_reference_file])
def test_by_gnu_backgammon_it_loses_far_less_than_the_trice_rule(positions):
    judged = list(positions())
    ours = sum(loss(holding.verdict(each), *equities) for each, *equities in judged)
    theirs = sum(loss(trice.verdict(*each.pips), *equities) for each, *equities in judged)
    assert ours <= 0.55 * theirs
