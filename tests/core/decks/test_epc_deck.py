import math

import pytest

from lasttake_core.position import Owner, points_of
from lasttake_core.solver import effective_pips
from support.cards import cards_of, mark_typed


def test_roll_positions_are_7n_plus_1_and_an_odd_checker_is_a_roll():
    for card in cards_of("epc.rolls"):
        checkers = card.pips[0]
        assert card.situation.position.roller[0] == checkers
        assert card.answer.value == 7 * math.ceil(checkers / 2) + 1
        if checkers % 2:
            assert mark_typed(card, str(card.answer.value - 7)).slip.id == "epc.rounded-rolls-down"


def test_a_straggler_is_one_of_the_checkers():
    for card in cards_of("epc.straggler"):
        *stack, straggler = points_of(card.situation.position.roller)
        assert set(stack) == {1}
        assert card.answer.value == 3.5 * (len(stack) + 1) + straggler


@pytest.mark.parametrize("name", ["smooth", "flat", "rolls", "straggler"])
def test_each_shape_suits_its_estimate(name):
    for card in cards_of(f"epc.{name}"):
        assert not card.situation.position.has_contact
        exact = effective_pips(card.situation.position.roller)
        assert card.answer.value == pytest.approx(exact, abs=1.5)


def test_any_bear_off_is_marked_against_the_solver_within_a_pip():
    for card in cards_of("epc.estimate"):
        exact = effective_pips(card.situation.position.roller)
        assert mark_typed(card, f"{exact + 0.9:.2f}").right
        assert not mark_typed(card, f"{exact - 1.1:.2f}").right


def test_pips_against_rolls_has_the_stack_on_either_side():
    stack_on_roll = set()
    for card in cards_of("epc.pips-against-rolls"):
        race = card.situation.position
        (stack,) = (side for side in (race.roller, race.opponent) if side[0] == sum(side))
        stack_on_roll.add(stack is race.roller)
        past = card.steps[1].value - card.steps[0].value - (math.ceil(sum(stack) / 2) - 3)
        margin = 1 if card.situation.owner is Owner.ROLLER else 2
        assert card.answer.right[0] == card.answer.ids[(past >= -margin) + (past > 0)]
    assert stack_on_roll == {True, False}
