from random import Random

import pytest

from lasttake_core.analysis import offer_at
from lasttake_core.decks.match_score import actions, scores
from lasttake_core.formulas import take_point
from lasttake_core.notation import read_position
from lasttake_core.position import Score, Situation
from lasttake_core.solver import solve
from support.cards import cards_of, mark_typed

STAND_IN = read_position("XGID=---BCED-A------a-abddba---:0:0:1:00:0:0:0:0:10").position
# 75 against 87, with the roller leading 5–3 to 7.
PUBLISHED = Situation(STAND_IN, score=Score((2, 4), length=7))


def test_the_published_case_is_a_pass_by_the_rules():
    card = actions.take_card(PUBLISHED, (2, 4))
    assert card.steps[-2].value == 18
    assert card.answer.right == ("pass",)


def test_the_published_case_is_double_and_pass_by_the_solver():
    card = actions.action_card(PUBLISHED, (2, 4))
    assert card.situation.score.points == (5, 3)
    assert card.answer.right == ("double-pass",)
    assert mark_typed(card, "Double, take").equity_lost == pytest.approx(0.059, abs=0.015)


@pytest.mark.parametrize(
    ("skill", "answer"), [("2-v-2", "32"), ("4-v-2", "19"), ("3-v-2", "25"), ("2-v-4", "20")]
)
def test_well_known_take_points(skill, answer):
    (card,) = cards_of(f"match-score.take-{skill}", 1)
    assert mark_typed(card, answer).right


@pytest.mark.parametrize("away", scores.COMMON_SCORES)
def test_the_rule_of_thumb_is_as_near_the_solver_as_its_lesson_says(away):
    by_rule = take_point.in_a_race(offer_at(Score(away)))
    limit = 2.5 if away == (3, 4) else 1
    assert by_rule == pytest.approx(scores.windows()[away].last_take, abs=limit)


@pytest.mark.parametrize("away", [(2, 5), (3, 4), (5, 3)])
def test_the_shipped_windows_hold_on_other_races(away):
    rng, window = Random(1), scores.windows()[away]
    hold, take, drop = (
        solve(scores.race_at(rng, away, chance))
        for chance in (window.double + 4, window.last_take + 2.5, window.last_take - 3)
    )
    assert hold.doubling_gain < 0 < drop.doubling_gain
    assert drop.taking_gain < 0 < take.taking_gain


@pytest.mark.parametrize("name", ["take-point", "automatic-recube"])
def test_the_table_on_show_holds_every_figure_that_the_working_needs(name):
    for card in cards_of(f"match-score.{name}"):
        shown = {float(cell) for row in card.aids[0].rows for cell in row[1:]} | {0, 100}
        assert {round(step.value, 1) for step in card.steps[:3]} <= shown
        assert not card.aids[0].highlights
        assert card.situation.score
        assert card.situation.may_double
