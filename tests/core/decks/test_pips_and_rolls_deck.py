"""The cards of our own count and of the chart of methods, against the lessons' wording."""

import math

import pytest

from lasttake_core.cards.prepare import prepare
from lasttake_core.decks.curriculum import SKILLS
from lasttake_core.feedback.own_method import methods_met
from lasttake_core.position import points_of
from support.cards import cards_of


def stacks(points):
    return max(points.count(1) - 1, 0) + max(points.count(2) - 2, 0)


def gaps(points):
    return len(set(range(2, max(points))) - set(points))


def by_pips(points):
    return sum(points) + 2 * len(points) + stacks(points) + gaps(points)


def count(points):
    return max(by_pips(points), 8 * math.ceil(len(points) / 2))


def sides(card):
    race = card.situation.position
    return list(points_of(race.roller)), list(points_of(race.opponent))


def chance(card):
    roller, opponent = map(count, sides(card))
    return 86 + 2 * (opponent - roller - math.floor(roller / 5))


@pytest.mark.parametrize("rule", [stacks, gaps, by_pips, count])
def test_a_count_and_its_parts(rule):
    for card in cards_of(f"pips-and-rolls.{rule.__name__.replace('_', '-')}"):
        assert card.answer.value == rule(sides(card)[0])
        assert max(map(len, sides(card))) <= 10


def test_the_chance():
    assert all(card.answer.value == chance(card) for card in cards_of("pips-and-rolls.chance"))


def test_a_cube_card_has_a_board_on_which_its_chance_is_right():
    for seed in range(20):
        card = prepare(SKILLS["pips-and-rolls.action"], seed)
        assert chance(card) == pytest.approx(100 * card.truth.win, abs=2.5)


def test_the_cube_action():
    for card in cards_of("pips-and-rolls.action"):
        waits = chance(card) < (70 if card.situation.cube > 1 else 68)
        doubled = "double-take" if chance(card) <= 76 else "double-pass"
        assert card.answer.right == ("no-double-take" if waits else doubled,)


def test_the_marks_on_the_board_add_up_to_the_stacks_and_gaps():
    for card in cards_of("pips-and-rolls.by-pips"):
        points = sides(card)[0]
        marked = sum(int(mark.label) * getattr(mark, "count", 1) for mark in card.marks)
        assert marked == stacks(points) + gaps(points)


def test_the_chart_goes_by_the_checkers_left():
    for card in cards_of("adjusted-counts.which-method"):
        most, (chosen,) = max(map(len, sides(card))), card.answer.right
        roller, opponent = sides(card)
        assert (chosen == "throws") == (
            len(roller) <= 4 and sum(roller) <= 10 and len(opponent) <= 2
        )
        assert (chosen in ("adjusted", "trice")) == (most > 10)


@pytest.mark.parametrize(
    ("skill_id", "first"), [("pips-and-rolls.action", "pips_and_rolls"), ("trice.take", "trice")]
)
def test_feedback_reaches_for_it_first_but_only_in_a_short_race(skill_id, first):
    met = {"trice.take", "pips-and-rolls.action"}
    methods = [result.method.id for result in methods_met(prepare(SKILLS[skill_id], 0), met)]
    assert methods[0] == first
    assert set(methods) <= {first, "trice"}
