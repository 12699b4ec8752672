"""The first three decks, against the rules written out afresh."""

import pytest

from lasttake_core.feedback.first_view import first_view
from support.cards import cards_of, mark_typed


def last_take(x):
    return x + x // 10 + 2 + (x in (69, 79, 89, 99)) if x > 60 else x + (x - 5) // 7


@pytest.mark.parametrize(
    ("skill_id", "short_by"),
    [
        ("trice.last-take", 0),
        ("trice.nine-rule", 0),
        ("trice.short-race", 0),
        ("trice.doubling-point", 3),
        ("trice.redoubling-point", 2),
    ],
)
def test_points_follow_from_the_board(skill_id, short_by):
    for card in cards_of(skill_id, 150):
        assert not card.situation.position.has_contact
        assert tuple(int(given.value) for given in card.givens) == card.pips
        assert card.answer.value == last_take(card.pips[0]) - short_by


def test_take_or_pass_follows_from_the_board_and_is_often_at_the_edge():
    excesses = []
    for card in cards_of("trice.take", 150):
        excesses.append(card.pips[1] - last_take(card.pips[0]))
        assert card.answer.right == ("take" if excesses[-1] <= 0 else "pass",)
    assert min(excesses.count(0), excesses.count(1)) > 20


def test_the_whole_action_follows_from_the_board():
    for card in cards_of("trice.cube-action", 300):
        x, y = card.pips
        short = last_take(x) - y
        margin = 2 if card.situation.cube > 1 else 3
        places = {2} if short < 0 else {1} if short <= margin else {0}
        if x > 60 and short == margin + 1:
            places = {0, 1}
        assert {card.answer.ids.index(right) for right in card.answer.right} == places


def test_sixty_meets_sixty_one():
    assert {60, 61} <= {card.pips[0] for card in cards_of("trice.short-race", 60)}


def test_no_low_point_card_turns_on_a_half():
    for card in cards_of("trice.low-points", 60):
        ace, two, three = (max(count - 2, 0) for count in card.situation.position.roller[:3])
        assert three % 2 == 0
        assert card.answer.value == card.pips[0] + 2 * ace + two + three / 2 > card.pips[0]


def test_forgetting_the_9_rule_is_named():
    card = next(card for card in cards_of("trice.nine-rule", 30) if card.pips[0] == 79)
    assert mark_typed(card, "88").slip.id == "trice.forgot-nine-rule"


def test_r_is_right_within_3_percent():
    for card in cards_of("rb-table.r", 40):
        x, y = card.pips
        exact = ((y - x + 4) ** 2 + (y - x + 4) / 7) / (x + y - 25)
        assert mark_typed(card, f"{exact * 1.025:.4f}").right
        assert not mark_typed(card, f"{exact * 1.04 + 0.01:.4f}").right


def test_the_whole_estimate_covers_the_range_and_its_edges():
    made = cards_of("rules-20-10.estimate", 500)
    chances = [card.answer.value for card in made]
    assert (min(chances), max(chances)) == (4, 96)
    remarks = " ".join(remark for card in made for remark in card.remarks)
    for edge in (
        "Two rules apply",
        "between two rules",
        "even race",
        "Swapping",
        "under 4",
        "drift",
    ):
        assert edge in remarks


def test_the_even_race_asks_only_for_the_two_chances_that_its_lesson_gives():
    cards = cards_of("rules-20-10.even-race")
    assert {card.answer.value for card in cards if card.answer.unit == "%"} == {50, 60}


def test_a_row_from_memory_is_right_within_a_point():
    (card,) = cards_of("rb-table.chance-78", 1)
    assert [mark_typed(card, text).right for text in ("77", "79", "80")] == [True, True, False]


def test_the_low_point_count_is_explained_by_its_sum_and_not_by_a_cube_action():
    for card in cards_of("trice.low-points", 10):
        ace, two, three = (max(count - 2, 0) for count in card.situation.position.roller[:3])
        view = first_view(card, mark_typed(card, "1000"), ())
        assert view.working[-1].value == card.pips[0] + 2 * ace + two + three / 2
        assert not any("opponent" in sentence for sentence in view.sentences)


def test_a_swap_that_ends_in_a_close_race_is_the_close_case():
    made = cards_of("rules-20-10.swap", 60)
    # After a roll of 8 the counts are within 3 of each other, or more than 5 apart.
    assert {card.case for card in made if card.pips[0] - card.pips[1] <= 10} == {"close"}
    assert {card.case for card in made if card.pips[0] - card.pips[1] > 13} == {"far-behind"}
