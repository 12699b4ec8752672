"""No mark contradicts the truth. Set LASTTAKE_SEEDS to try more cards a skill."""

from collections import Counter
from random import Random

import pytest

from lasttake_core.backgammon.cube import AS_TAKER, WHOLE_ACTION
from lasttake_core.cards.answers import ChoiceAnswer, NumberAnswer, OptionResponse
from lasttake_core.cards.card import Card, Claim
from lasttake_core.cards.marking import mark
from lasttake_core.cards.prepare import prepare
from lasttake_core.cards.request import Request
from lasttake_core.cards.skill import Kind, NoCardError
from lasttake_core.cards.soundness import is_sound
from lasttake_core.decks.catalogue import lesson_for
from lasttake_core.decks.curriculum import SKILLS
from lasttake_core.decks.over_the_board.cards import card_about
from lasttake_core.decks.shared.cube_cards import by_method, decision_card
from lasttake_core.formulas.verdict import CubeVerdict, Doubling
from lasttake_core.notation import read_position
from lasttake_core.position import Player
from lasttake_core.solver import Truth, solve
from support.cards import DEEP_SEEDS, mark_typed, right_responses

WITH_RACES = [
    skill.id
    for skill in SKILLS.values()
    if skill.kind is not Kind.FACT and skill.deck not in ("high-fives", "contact-wastage")
    if not skill.needs_engine
]


def losses(truth):
    """Of each option, from the three equities alone."""
    held, taken = truth.no_double, truth.double_take
    doubled = min(taken, 1)
    hold, double = max(held, doubled) - held, max(held, doubled) - doubled
    take, drop = taken - doubled, 1 - doubled
    if truth.plain_take is not None:
        # A beaver doubles the stake once more.
        best = min(truth.plain_take, 2 * truth.plain_take)
        return {"take": truth.plain_take - best, "beaver": 2 * truth.plain_take - best}
    return {
        "no-double": hold,
        "double": double,
        "take": take,
        "pass": drop,
        "no-double-take": hold + take,
        "double-take": double + take,
        "double-pass": double + drop,
        "too-good": hold + drop,
    }


def check_cube_marks(card, truth):
    answer, lost = card.answer, losses(truth)
    assert "no-double" not in answer.ids or answer.ids == ("no-double", "double")
    for option in answer.ids:
        verdict = mark(card, [*right_responses(card)[:-1], OptionResponse(option)])
        assert lost[option] < 0.02 if verdict.right else lost[option] >= 0.0005, (option, card)
        if card.truth:
            assert verdict.equity_lost == pytest.approx(lost[option], abs=1e-7)
        if card.quantity == "cube_decision":
            assert verdict.right == (lost[option] < 0.02)
            assert lost[option] < 0.0005 or not verdict.main.is_answer_shown


def check_marks(card, truth):
    if isinstance(card.answer, ChoiceAnswer) and card.answer.is_cube_decision:
        check_cube_marks(card, truth)
    for _, answer in card.parts:
        if isinstance(answer, NumberAnswer) and answer.chance_of and not answer.bound:
            share = truth.win if answer.chance_of is Player.ROLLER else 1 - truth.win
            assert answer.value == pytest.approx(100 * share, abs=2.5)
    if card.claim.roller_chance is not None and not card.claim.may_fail:
        assert card.claim.roller_chance == pytest.approx(100 * truth.win, abs=2.5)


@pytest.mark.parametrize("skill_id", WITH_RACES)
@pytest.mark.slow
def test_marks_agree_with_the_truth(skill_id):
    skill = SKILLS[skill_id]
    for seed in range(DEEP_SEEDS or (4 if skill.kind is Kind.CHOICE else 1)):
        card = prepare(skill, seed, Request(boundary=seed % 3 == 1))
        assert bool(card.truth) == bool(card.situation)
        check_marks(card, card.truth)


@pytest.mark.parametrize("skill_id", [id for id in WITH_RACES if SKILLS[id].whole_task])
def test_the_rule_is_right_in_a_lesson(skill_id):
    skill = SKILLS[skill_id]
    card = lesson_for(skill).example
    check_marks(card, solve(card.situation))


def test_drawing_again_leaves_the_answers_balanced():
    cards = [prepare(SKILLS["trice.low-point-action"], seed) for seed in range(30)]
    answers = Counter(card.answer.right[0] for card in cards)
    assert min(answers[action] for action in WHOLE_ACTION) >= 5


CLEAR_PASS = read_position("XGID=-AA-CACAB--Cca---a-ecaa---:0:0:1:00:0:0:0:0:10")


def test_no_double_pays_for_the_take_that_it_implies():
    card = card_about(Random(0), CLEAR_PASS, solve(CLEAR_PASS))
    hold, take = (mark_typed(card, text) for text in ("No double", "Double, take"))
    assert not hold.right
    assert hold.equity_lost >= take.equity_lost == pytest.approx(0.301, abs=0.005)


def truth_of(no_double, double_take):
    return Truth(0.8, 0, 0, 0, 0, (20, 21), False, no_double, double_take)


def test_a_card_without_too_good_is_not_set_on_a_board_that_is():
    with pytest.raises(NoCardError, match="too good"):
        decision_card(CLEAR_PASS, truth_of(1.2, 2.4), WHOLE_ACTION, ())


@pytest.mark.parametrize(
    ("double_take", "claimed", "sound"),
    [(0.99, 80, True), (1.0, 80, False), (1.01, 80, False), (1.03, 80, False), (0.9, 77, False)],
)
def test_a_rule_that_says_take_is_checked(double_take, claimed, sound):
    answer = by_method(AS_TAKER, CubeVerdict(Doubling.YES, take=True))
    card = Card(question="?", quantity="q", answer=answer, steps=(), claim=Claim(claimed))
    assert is_sound(card, truth_of(0.8, double_take)) == sound
