"""House rules for the cube, from an ID to a verdict, a card and a race."""

import pytest

from lasttake_core.backgammon.cube import CubeAction, best_action_label, cost
from lasttake_core.backgammon.setup import TOP, Setup
from lasttake_core.cards.prepare import prepare
from lasttake_core.cards.reasons import comparison, why_no_double
from lasttake_core.cards.request import Request
from lasttake_core.decks import my_positions
from lasttake_core.notation import read_position
from lasttake_core.play import referee, review
from lasttake_core.play.rules import RulesError
from lasttake_core.position import Player
from lasttake_core.solver import solve

BEAVER = "XGID=--ABCDC---A-A--a-a-dcbbb--:0:0:1:D:0:0:3:0:10"
PLAIN = BEAVER.replace(":3:0:10", ":1:0:10")


def card_on(xgid, played):
    (skill,) = my_positions.deck_of([my_positions.Saved("a", xgid, "", "", played)]).skills
    return prepare(skill, 0, Request(boundary=True))


def test_the_published_beaver():
    truth, plain = solve(read_position(BEAVER)), solve(read_position(PLAIN))
    assert (truth.no_double, truth.double_take) == pytest.approx((-0.046, -0.85), abs=0.01)
    assert best_action_label(truth, redouble=False) == "No double, beaver"
    costs = [cost(CubeAction.DOUBLE, each) for each in (truth, plain)]
    assert costs == pytest.approx([0.80, 0.38], abs=0.01)
    assert cost(CubeAction.TAKE, truth) == pytest.approx(0.424, abs=0.01)
    assert cost(CubeAction.BEAVER, truth) == cost(CubeAction.NO_DOUBLE_TAKE, truth) == 0


def test_a_cube_at_its_limit_cannot_be_turned():
    situation = read_position("XGID=---BCED-A------b-abdcba---:3:1:1:00:0:0:0:0:3")
    truth = solve(situation)
    assert (truth.double_take, truth.no_double) == (
        None,
        pytest.approx(2 * truth.win - 1, abs=1e-4),
    )
    assert why_no_double(situation) == "The cube is at its limit of 8."


def test_the_taker_of_a_saved_position_may_beaver_only_where_that_is_allowed():
    answers = [card_on(xgid, CubeAction.TAKE).answer for xgid in (BEAVER, PLAIN)]
    assert [(each.labels, str(each)) for each in answers] == [
        (("Beaver", "Take", "Pass"), "Beaver"),
        (("Take", "Pass"), "Take"),
    ]


@pytest.mark.parametrize(("xgid", "cube"), [(BEAVER, 4), (PLAIN, 2)])
def test_the_solver_beavers_a_bad_double_in_a_race(xgid, cube):
    race = referee.begin(Setup.of(read_position(xgid)), 1, cube_only=True)
    doubled = referee.advance(race, CubeAction.DOUBLE)
    answered = referee.advance(doubled)
    assert (answered.game.setup.cube, answered.game.setup.cube_seat) == (cube, TOP)
    if cube == 4:
        assert review.told(answered.entries[-1]) == "Your opponent beavered to 4."
    else:
        with pytest.raises(RulesError):
            referee.advance(doubled, CubeAction.BEAVER)


def test_a_dead_cube_that_was_turned_is_asked_as_a_cube_decision():
    xgid = "XGID=--A-ABDCD---a-bd-e-c------:1:1:1:00:3:0:0:5:10"
    card = card_on(xgid, CubeAction.DOUBLE)
    assert (str(card.answer), "dead" in card.reason) == ("No redouble", True)


def test_where_every_loss_is_a_gammon_the_take_point_says_so():
    situation = read_position("XGID=-B----------o-------------:0:0:1:00:0:0:0:0:10")
    # A take risks 4 − 1 points, to gain 2 + 1.
    assert "needs 50% to take" in comparison(situation, solve(situation), Player.ROLLER)
