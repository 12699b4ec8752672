"""Feedback hides no working, speaks from the learner's side, and agrees with its own verdict."""

import re
from functools import cache
from random import Random

import pytest
from msgspec.structs import replace

from lasttake_core.analyser.report import report_on, report_on_counts
from lasttake_core.backgammon.cube import AS_TAKER, WHOLE_ACTION, CubeAction
from lasttake_core.cards.answers import NumberResponse, OptionResponse
from lasttake_core.cards.marking import mark
from lasttake_core.cards.pictures import Ruler, Table
from lasttake_core.cards.prepare import checked, prepare
from lasttake_core.cards.reasons import chance_needed
from lasttake_core.cards.request import Request
from lasttake_core.cards.skill import Kind
from lasttake_core.decks.courses import LONG_RACE
from lasttake_core.decks.curriculum import SKILLS
from lasttake_core.decks.over_the_board.cards import card_about, cube_card
from lasttake_core.decks.rules_20_10.cards import opponent_chance_card
from lasttake_core.decks.trice.cards import last_take_card
from lasttake_core.feedback.details import in_full
from lasttake_core.feedback.first_view import Look, first_view
from lasttake_core.notation import read_position
from lasttake_core.position import Owner, Position, Score, Situation, side_of, side_on
from lasttake_core.sampling import game_race
from lasttake_core.solver import solve
from support.cards import cards_of, mark_typed, right_responses, wrong_responses

TAUGHT = [skill.id for skill in LONG_RACE.skills if skill.reach.pips]
# Benjamin's 75 against 87, with the roller leading 5–3 to 7.
PUBLISHED = "XGID=---BCED-A------a-abddba---:0:0:1:00:5:3:0:7:10"


@cache
def prepared(skill_id, count=8):
    return [prepare(SKILLS[skill_id], seed, Request(boundary=seed == 0)) for seed in range(count)]


def every_verdict(card):
    slips = (
        OptionResponse(slip.answer) if isinstance(slip.answer, str) else NumberResponse(slip.answer)
        for slip in card.slips
    )
    answers = [right_responses(card), wrong_responses(card), *([slip] for slip in slips)]
    return [mark(card, responses) for responses in answers]


def text_of(view):
    parts = (view.headline, *view.sentences, *view.working, view.truth)
    return " ".join(map(str, parts))


def ruler_of(card, met=()):
    return next((each for each in in_full(card, met).pictures if isinstance(each, Ruler)), None)


def zones(ruler):
    return {tick.pips: tick.action for tick in ruler.ticks}


def decision(xgid, actions):
    situation = read_position(xgid)
    return cube_card(Random(0), situation, solve(situation), actions)


@pytest.mark.parametrize("skill_id", TAUGHT)
def test_any_verdict_has_every_sum_a_rule_and_a_picture_of_the_race(skill_id):
    for card in prepared(skill_id, 2):
        for verdict in every_verdict(card):
            view = first_view(card, verdict, TAUGHT)
            assert view.working in (card.steps, card.steps[:-1])
            assert any(step.working for step in view.working)
            assert view.rule.rule
            if card.chance_asked or card.quantity == "cube_action":
                assert len(view.pictures) == 1


@pytest.mark.parametrize(
    ("counts", "rule", "place"),
    [
        ((75, 78), "A close race", 0.8),
        ((75, 87), "Around the last take", 2 + 4 / 7),
        ((75, 92), "The Rule of 20", 3.6),
        ((75, 99), "The Rule of 10", 4.5),
    ],
)
def test_a_whole_estimate_names_its_rule_and_is_drawn_on_the_one_scale(counts, rule, place):
    skill = SKILLS["rules-20-10.estimate"]
    card = skill.traced(opponent_chance_card(Random(1), *counts))
    card = replace(card, truth=solve(card.situation))
    view = first_view(card, mark_typed(card, "1"), ())
    (scale,) = view.pictures
    assert [(stop.chance, stop.places[1]) for stop in scale.stops[1:]] == [
        *((30, "79"), (22, "84"), (15, "89"), (10, "94"), (4, "104"))
    ]
    assert (view.rule.title, scale.mark_place) == (rule, pytest.approx(place))


def test_a_slip_shows_the_sum_that_went_wrong_under_its_own_rule():
    card = prepared("rb-table.by-heart", 2)[0]
    x, y = card.pips
    verdict = mark(card, [NumberResponse(card.slips[-1].answer)])
    view = first_view(card, verdict, ())
    assert (verdict.slip.id, view.rule.id) == ("rb-table.forgot-to-square-d", "rb-table.r")
    assert f"{x} + {y} − 25 = {x + y - 25}" in text_of(view)


def test_the_first_card_names_no_other_method_and_no_double():
    card = prepared("trice.last-take")[1]
    assert not re.search("RB|Rules of|ouble", text_of(first_view(card, every_verdict(card)[0], ())))
    ruler = ruler_of(card)
    assert (set(zones(ruler).values()), ruler.chance_label) == (
        {CubeAction.TAKE, CubeAction.PASS},
        "",
    )


@pytest.mark.parametrize("skill_id", [id for id in SKILLS if not id.startswith("contact")])
def test_the_working_speaks_to_the_learner(skill_id):
    example = SKILLS[skill_id].example
    for card in (*cards_of(skill_id, 4), *([example(SKILLS[skill_id])] if example else ())):
        labels = (step.label for step in card.steps)
        assert not re.search("(?i)roller|taker|doubler", " ".join((*labels, card.reason)))


def test_every_skill_but_a_fact_has_its_line():
    assert [id for id in SKILLS if SKILLS[id].kind is not Kind.FACT and not SKILLS[id].rule] == []


@pytest.mark.parametrize(
    ("skill_id", "whose"),
    [("rules-20-10.close-race", "Your"), ("rules-20-10.twenty", "(Your opponent|Opponent)'s")],
)
def test_one_players_chance_is_spoken_of_throughout(skill_id, whose):
    for card in prepared(skill_id):
        view = first_view(card, every_verdict(card)[0], ())
        assert re.search(rf"(?i)checkers, {whose} true chance is [\d.]+%\.", view.truth)
        assert abs(float(view.truth.split()[-1][:-2]) - card.answer.value) <= 2.6
        (scale,) = view.pictures
        assert re.fullmatch(f"{whose} chance", scale.row_labels[0])
        assert scale.mark == card.answer.value


def test_an_answer_inside_the_allowance_says_its_cost_and_looks_apart():
    # Seven rolls against seven is a double, by very little.
    situation = Situation(Position(side_of(14), side_of(14)))
    card = cube_card(Random(0), situation, solve(situation), WHOLE_ACTION)
    best, near, wrong = (first_view(card, mark_typed(card, key), ()) for key in "213")
    assert (best.look, near.look, wrong.look) == (Look.RIGHT, Look.NEAR, Look.WRONG)
    assert (
        f"“Double, take” is a little better, by {card.truth.doubling_gain:.3f}" in near.sentences[0]
    )


def test_over_the_board_lists_only_the_methods_met():
    card = decision("XGID=---BCED-A------a-abddba---:0:0:1:00:0:0:0:0:10", AS_TAKER)

    def listed(*met):
        tables = [each for each in in_full(card, met).pictures if isinstance(each, Table)]
        return [row for table in tables[1:] for row in table.rows]

    assert listed() == []
    assert listed("trice.take", "rules-20-10.estimate") == [
        ("Trice rule", "—", "Pass"),
        ("Rules of 20 and 10", "18%", "—"),
    ]
    assert (
        first_view(card, every_verdict(card)[0], {"trice.take"}).truth
        == "By the Trice rule, the answer is “Pass”."
    )


def test_the_ruler_marks_the_count_that_was_asked():
    card = checked(replace(last_take_card(Random(1), 75), skill="trice.last-take"))
    ruler = ruler_of(card)
    assert (ruler.mark_label, zones(ruler)[84], zones(ruler)[85]) == (
        "Last take: 84",
        CubeAction.TAKE,
        CubeAction.PASS,
    )


@pytest.mark.parametrize(
    ("redouble", "expected"),
    [
        (False, ["No double", "Either", *["Double, take"] * 4, "Pass"]),
        (True, [*["No redouble"] * 2, "Either", *["Redouble, take"] * 3, "Pass"]),
    ],
)
def test_the_ruler_has_the_published_zones_of_its_own_cube(redouble, expected):
    ruler = report_on_counts(95, 104, redouble=redouble).ruler
    assert [ruler.label_of(zones(ruler)[pips]) for pips in range(101, 108)] == expected


def test_a_redouble_card_has_no_doubling_zone():
    for card in prepared("trice.redoubling-point"):
        assert set(zones(ruler_of(card)).values()) == {
            CubeAction.NO_DOUBLE_TAKE,
            CubeAction.DOUBLE_TAKE,
            CubeAction.PASS,
        }


def test_the_published_take_at_a_score_is_set_against_its_take_point():
    chance, needed = map(float, re.findall(r"[\d.]+(?=%)", decision(PUBLISHED, AS_TAKER).reason))
    assert (chance, needed) == pytest.approx((18.0, 18.5), abs=0.15)


def test_the_take_point_of_a_last_roll_is_a_quarter():
    situation = Situation(Position(side_on(5, 2), side_on(1)))
    assert chance_needed(situation, solve(situation)) == pytest.approx(25)


@pytest.mark.parametrize("seed", range(40))
def test_the_take_point_and_the_ruler_agree_with_the_verdict_at_any_score(seed):
    rng = Random(seed)
    score = rng.choice((None, Score((rng.randint(3, 7), rng.randint(2, 7)))))
    cube, owner = rng.choice(((1, Owner.CENTRE), (2, Owner.ROLLER)))
    report = report_on(Situation(game_race(rng), cube, owner, score))
    takes = report.truth.taking_gain >= 0
    assert (100 * (1 - report.truth.win) >= chance_needed(report.situation, report.truth)) == takes
    if ruler := report.ruler:
        assert (zones(ruler)[report.pips[1]] is CubeAction.TAKE) == takes


def test_a_whole_action_says_which_part_of_its_cost_a_player_would_pay_at_the_board():
    situation = read_position("XGID=---BCED-A------b-abdcba---:0:0:1:00:0:0:0:0:10")
    truth = solve(situation)
    card = card_about(Random(0), situation, truth)
    own, implied = 1 - truth.no_double, truth.double_take - 1
    said = first_view(card, mark(card, [OptionResponse("no-double-take")]), ()).sentences
    assert f"loses {own + implied:.3f}" in said[0]
    assert said[1].startswith(f"Of that, {own:.3f} is lost as the doubler.")
    (table,) = (each for each in in_full(card).pictures if "loses" in each.title)
    assert [row[1] for row in table.rows] == [f"{n:.3f}" for n in (own, implied, own + implied)]
