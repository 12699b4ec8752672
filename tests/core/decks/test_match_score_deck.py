import re
from random import Random
from statistics import linear_regression

import pytest

from lasttake_core.analyser.what_if import by_pip
from lasttake_core.backgammon.cube import AS_TAKER
from lasttake_core.cards.prepare import generate, prepare
from lasttake_core.cards.request import Request
from lasttake_core.decks.curriculum import SKILLS
from lasttake_core.decks.match_score import actions, patterns, scores
from lasttake_core.decks.match_score.takes import take_card
from lasttake_core.decks.over_the_board.cards import cube_card
from lasttake_core.decks.shared.races import with_cube
from lasttake_core.feedback.first_view import first_view
from lasttake_core.formulas import take_point
from lasttake_core.formulas.take_point import offer_at
from lasttake_core.notation import read_position
from lasttake_core.position import Score, Situation
from lasttake_core.sampling import race_with_counts
from lasttake_core.solver import solve
from support.cards import cards_of, mark_typed

STAND_IN = read_position("XGID=---BCED-A------a-abddba---:0:0:1:00:0:0:0:0:10").position
# 75 against 87, with the roller leading 5–3 to 7.
PUBLISHED = Situation(STAND_IN, score=Score((2, 4), length=7))


def test_the_published_case_is_a_pass_by_the_rules():
    card = take_card(PUBLISHED, (2, 4))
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


@pytest.mark.parametrize(("cube", "limit"), [(1, 2.15), (2, 2)])
def test_the_patterns_are_as_near_the_solver_as_their_lessons_say(cube, limit):
    for away, window in scores.windows(cube).items():
        assert patterns.take_point(away, cube).value == pytest.approx(window.last_take, abs=limit)


def test_a_dead_cubes_take_point_is_the_tables_own():
    """3-away against 4-away, redoubled to 4: a pass leaves 3-away against 2-away."""
    assert scores.race_take_point((4, 3), 2) == pytest.approx(40.1, abs=0.1)


def test_the_pips_that_a_score_moves_hold_on_another_race():
    def last_take(away, cube):
        situation = with_cube(STAND_IN, cube, away and Score(away))
        return max(each.pips[1] for each in by_pip(situation) if each.truth.taking_gain >= 0)

    for away, cube in (((2, 2), 1), ((5, 2), 1), ((4, 3), 2), ((3, 6), 2)):
        moved = last_take(away, cube) - last_take(None, 1)
        assert moved == pytest.approx(scores.windows(cube)[away].pips, abs=1.2)


@pytest.mark.slow
def test_after_the_crawford_game_a_pass_needs_an_even_score():
    """From the table's post-Crawford row: the trailer has 48.8%, 32.3% and 31% at 2 to 4-away."""
    needed = [scores.race_take_point((trailer, 1)) for trailer in (2, 3, 4)]
    assert needed == pytest.approx([50, 1.2 / 0.5, 16.5 / 0.488], abs=0.2)
    passes = [card for card in cards_of("match-score.post-crawford") if str(card.answer) == "Pass"]
    assert {card.situation.score.away[0] for card in passes} == {2, 4, 6}


@pytest.mark.parametrize(("said", "mark"), [("Pass", "✓"), ("Take", "✗")])
def test_at_a_score_the_headline_is_the_comparison(said, mark):
    card = cube_card(Random(1), PUBLISHED, solve(PUBLISHED), AS_TAKER)
    view = first_view(card, mark_typed(card, said), SKILLS)
    assert card.question.startswith("You are 4-away, and your opponent is 2-away.")
    assert re.fullmatch(rf"{mark}  You have 1[78](\.\d)?%, and need 18\.[56]%\.", view.headline)
    assert "Pass" in view.sentences[0]


def test_the_takers_own_lead_is_called_theirs_once_the_sides_are_swapped():
    request = Request(scores=(Score((4, 2)),), cube=2)
    made = [generate(SKILLS["match-score.take"], seed, request) for seed in range(40)]
    swapped = [card for card in made if card.pips[0] - card.pips[1] > 5]
    assert swapped
    for card in swapped:
        roller, yours = card.pips
        assert (card.steps[1].label, card.steps[1].value) == ("Your lead then", roller - 8 - yours)


def test_what_is_right_for_money_allows_for_owning_the_cube():
    # The last take for 75 is 84, so 80 is an optional double and no redouble.
    race = race_with_counts(Random(0), 75, 80)
    card = actions.action_card(with_cube(race, 2, Score((5, 7), length=7)), (5, 7))
    for_money = [slip.answer for slip in card.slips if slip.id == "match-score.ignored-score"]
    assert for_money == ["no-double-take"]


def test_a_card_with_two_take_points_says_which_race_each_is_for():
    for card in cards_of("match-score.cube-action", 3):
        (usual,) = (step for step in card.steps if step.id == "match-score.last-take")
        assert ("typical race" in usual.label, "these checkers" in card.reason) == (True, True)


def test_a_trailer_is_told_to_step_down():
    # 7-away against 3-away: 25 for level, less four steps of 5, plus 3 at the extreme.
    figure = patterns.take_point((3, 7), 2)
    assert (figure.value, figure.working) == (8, "trailing, so 25 − 4 × 5 + 3")
    assert "take one off for each that you trail by" in SKILLS["match-score.redouble-pattern"].rule


@pytest.mark.parametrize("seed", range(12))
def test_a_beaver_is_right_just_when_the_doubler_loses_by_a_take(seed):
    card = prepare(SKILLS["match-score.beaver"], seed)
    assert (card.situation.score, card.situation.may_beaver) == (None, True)
    is_two_ahead = card.pips[0] - card.pips[1] >= 2
    assert (card.answer.right == ("beaver",)) == is_two_ahead == (card.truth.plain_take < 0)


@pytest.mark.slow
def test_the_cubes_owner_breaks_even_at_the_lessons_43_percent():
    rng = Random(0)
    races = (
        race_with_counts(rng, pips, pips - lead) for pips in range(66, 100, 3) for lead in (1, 2)
    )
    truths = [solve(Situation(race, beavers=True)) for race in races]
    _, chance = linear_regression(
        [t.plain_take for t in truths], [100 - 100 * t.win for t in truths]
    )
    assert chance == pytest.approx(43, abs=0.5)
