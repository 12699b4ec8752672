"""Exams sat on real cards. Expected losses come straight from the equities."""

from collections import Counter
from functools import cache
from random import Random

import pytest
from msgspec.structs import replace

from lasttake_core.cards.answers import NumberResponse, OptionResponse
from lasttake_core.cards.prepare import generate
from lasttake_core.decks.courses import COURSES
from lasttake_core.decks.curriculum import SKILLS
from lasttake_core.decks.over_the_board.cards import chance_card
from lasttake_core.feedback.details import as_answered
from lasttake_core.feedback.failing_rule import failure_of
from lasttake_core.feedback.first_view import first_view
from lasttake_core.position import Position, Situation, Stakes, side_on
from lasttake_core.solver import solve
from lasttake_core.store.records import Mode, Purpose, SittingRecord
from lasttake_core.study import exam
from support.cards import mark_typed, right_responses
from support.study import answer_all, know, start_courses

MIX = exam.Mix(Stakes.ANY).requests
WHOLE = SKILLS["over-the-board.whole"]


@pytest.fixture(autouse=True)
def _every_course(collection):
    start_courses(collection)


@cache
def card_for(request):
    return generate(WHOLE, 8 + MIX.index(request), request)


def sit(sitting, choose=None, *, count_off=0, estimate_off=0, cards=8):
    for _ in range(cards):
        card = card_for(sitting.waiting[0].request)
        yours, theirs, chance, action = right_responses(card)
        responses = [
            NumberResponse(yours.value + count_off),
            theirs,
            NumberResponse(chance.value + estimate_off),
            OptionResponse(choose(card.answer.ids)) if choose else action,
        ]
        sitting.answer(card, responses, 30_000)
    return sitting


def always_take(options):
    return "take" if "take" in options else "no-double-take"


def always_pass(options):
    return "pass" if "pass" in options else "double-pass"


def test_every_exam_has_the_same_mix_in_its_own_order(learner):
    one, other = ([t.request for t in exam.Exam(learner, Random(seed)).waiting] for seed in (1, 2))
    assert one != other
    assert Counter(one) == Counter(other)
    cards = list(map(card_for, one))
    assert Counter(card.view.you for card in cards) == {"roller": 4, "opponent": 4}
    assert sum(card.situation.score is not None for card in cards) == 2
    assert [sum(card.pips[0] <= most for card in cards) for most in (50, 80, 120)] == [2, 5, 8]


@pytest.mark.parametrize("choose", [always_take, always_pass])
def test_the_loss_is_split_by_kind_of_error(collection, learner, choose):
    sitting = sit(collection.exam(), choose)
    expected = Counter()
    for each in sitting.answered:
        hold, taken = each.card.truth.no_double, each.card.truth.double_take
        gain = (min(taken, 1) - hold) * (each.card.view.you == "roller")
        if choose is always_take:
            expected.update(
                {"cube.missed-double": max(gain, 0), "cube.took-pass": max(taken - 1, 0)}
            )
        else:
            expected.update(
                {"cube.doubled-too-early": max(-gain, 0), "cube.passed-take": max(1 - taken, 0)}
            )
    assert all(expected.values())
    score = sitting.result().score
    for error, share in score.by_error.items():
        assert share.lost == pytest.approx(expected[error] / 8, abs=1e-4)
    assert score.exam.equity_lost_per_decision == pytest.approx(expected.total() / 8)
    assert (score.exam.decisions, score.exam.seconds, learner.schedules) == (8, 240, {})


@pytest.mark.parametrize(
    ("count_off", "estimate_off", "stage"),
    [(9, 9, "counting"), (0, 9, "estimating"), (0, 0, "deciding"), (1, 0, "deciding")],
)
def test_the_loss_is_laid_where_it_began(collection, count_off, estimate_off, stage):
    sitting = sit(collection.exam(), always_take, count_off=count_off, estimate_off=estimate_off)
    score = sitting.result().score
    lost = {id: share.lost for id, share in score.by_part.items() if share.lost}
    assert lost == {stage: pytest.approx(score.exam.equity_lost_per_decision)}
    assert score.by_part["counting"].tally == ("0 of 8 right" if count_off else "8 of 8 right")


def test_the_first_exam_by_these_rules_is_the_baseline(collection):
    old = collection.exam()
    old._record = SittingRecord(Purpose.EXAM, collection.today, rules=1)
    sit(old, always_take)
    first = sit(collection.exam()).result()
    assert first.notes[0].startswith("Progress will compare your later exams")
    assert first.notes[-1].endswith("so they are not compared.")
    assert not first.drill_misses
    second = sit(collection.exam(), always_pass).result()
    assert second.notes[0].startswith("You lost 0.000 per decision in your first exam, and ")
    assert [each.comparable for each in collection.progress().exams] == [False, True, True]


def test_an_exam_that_was_left_has_its_problems_but_no_result(collection):
    sitting = sit(collection.exam(), count_off=1, cards=3)
    sitting.leave()
    result = sitting.result()
    assert (result.score, len(result.problems), bool(result.drill_misses)) == (None, 3, True)


def test_a_guessed_baseline_is_not_a_weak_skill(collection):
    sit(collection.exam(), always_take)
    assert collection.progress().costliest == []


def test_the_drill_asks_for_fresh_races_like_those_missed(collection):
    sitting = sit(sit(collection.exam(), estimate_off=9, cards=2), cards=6)
    missed = [each.ticket for each in sitting.answered[:2]]
    drill = sitting.result().drill_misses().waiting
    assert Counter((t.skill.id, t.mode, replace(t.request, case="")) for t in drill) == {
        (WHOLE.id, Mode.PRACTICE, ticket.request): 2 for ticket in missed
    }
    assert len({ticket.seed for ticket in (*drill, *missed)}) == 6


@pytest.mark.parametrize(
    ("mistake", "skills"),
    [
        ({"count_off": 1}, {"count"}),
        ({"estimate_off": 9}, {"chance"}),
        ({"choose": always_take}, {"take", "cube-action"}),
    ],
)
def test_the_drill_is_on_the_stage_at_fault_once_that_is_taught(
    collection, learner, mistake, skills
):
    know(learner, *(f"over-the-board.{name}" for name in skills))
    drill = sit(collection.exam(), **mistake).result().drill_misses().waiting
    assert {ticket.skill.name for ticket in drill} == skills
    shortest = min(drill, key=lambda ticket: ticket.request.pips)
    assert shortest.request.allows(shortest.prepare())


def test_the_goal_sets_the_exams_scores_and_only_one_mix_compares(collection):
    at_a_score = []
    for goal in ("money", "any", "match"):
        collection.change_settings(goal=goal)
        sitting = answer_all(collection.exam())
        at_a_score.append(sum(bool(each.card.situation.score) for each in sitting.answered))
    assert at_a_score == [0, 2, 6]
    assert [each.comparable for each in collection.exams()] == [False, False, True]


def by_the_rule(card):
    """The Trice rule on the plain counts, written out afresh."""
    x, y = card.pips
    limit = x + x // 10 + 2 + (x in (69, 79, 89, 99))
    if "take" in card.answer.ids:
        return "take" if y <= limit else "pass"
    doubles = y >= limit - (2 if card.situation.cube > 1 else 3)
    return "double-pass" if y > limit else "double-take" if doubles else "no-double-take"


@pytest.mark.slow
def test_a_learner_who_follows_the_rule_is_told_whenever_it_fails_and_shown_why(
    collection, learner
):
    for course in COURSES[1:]:
        collection.switch_course(course, False)
    know(learner, "trice.take")
    failed = []
    for _ in range(10):
        sitting = collection.exam()
        while sitting.waiting:
            card = sitting.waiting[0].prepare()
            sitting.answer(
                card, [right_responses(card)[0], OptionResponse(by_the_rule(card))], 9000
            )
        result = sitting.result()
        missed = [each for each in result.problems if not each.answered.verdict.right]
        assert [each for each in result.problems if each.failure] == missed
        assert any("the rule itself was wrong" in note for note in result.notes) == bool(missed)
        assert result.score.by_part["deciding"].lost < 0.02
        failed += (each.answered for each in missed)
    met = learner.skills_met()
    for each in failed:
        assert "You followed the Trice rule correctly" in " ".join(
            first_view(each.card, each.verdict, met).sentences
        )
    marked = [each for each in failed if as_answered(each.card, each.verdict, met).marks]
    assert len(marked) >= 0.7 * len(failed) > 1


def test_an_estimate_by_the_rules_on_a_board_that_defies_them_is_explained():
    # 63 against 64 is 62% by the rule for close races, but ten of these checkers are on the ace.
    situation = Situation(
        Position(side_on(*[1] * 10, 9, 11, 11, 11, 11), side_on(*[6] * 4, *[5] * 8))
    )
    card = chance_card(Random(1), situation, solve(situation))
    verdict = mark_typed(card, "62")
    failure = failure_of(card, verdict, {"trice.take"})
    assert (card.pips, verdict.right, failure.is_of_decision) == ((63, 64), False, False)
    assert "Your stacked low points waste pips." in failure.sentences
    assert {(mark.player, mark.point) for mark in failure.marks} >= {("roller", 1)}
    assert failure_of(card, mark_typed(card, "80"), {"trice.take"}) is None
