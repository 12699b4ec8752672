from collections import Counter

import pytest

from lasttake_core.cards.board_view import CheckerMark, LinkMark, QuadrantMark, Tone
from lasttake_core.position import Player, points_of
from support.cards import cards_of, mark_typed


def counted_side(card):
    position = card.situation.position
    return position.roller if card.quantity == "pip_count" else position.opponent


def test_the_full_count_is_the_plain_sum_for_either_side_and_any_view():
    cards = cards_of("high-fives.either-side", 300)
    for card in cards:
        assert card.answer.value == sum(points_of(counted_side(card)))
    assert len({(card.quantity, card.view.mirrored, card.view.swap_colours) for card in cards}) == 8


def test_the_offsets_on_the_board_turn_the_rough_count_into_the_answer():
    for card in cards_of("high-fives.count", 200):
        rings = [ring for ring in card.marks if isinstance(ring, CheckerMark)]
        offsets = Counter()
        for ring in rings:
            offsets[ring.tone] += ring.count * int(ring.label.replace("−", "-"))
        assert offsets[Tone.CANCELLED] == 0
        assert card.steps[1].value + offsets[Tone.PLAIN] == card.answer.value
        labels = [each.label for each in card.marks if isinstance(each, QuadrantMark)]
        assert labels[:4] == ["×1", "×2", "×3", "×4"]


def test_positions_have_contact_checkers_on_the_bar_and_checkers_off():
    positions = [card.situation.position for card in cards_of("high-fives.count", 200)]
    assert sum(position.has_contact for position in positions) > 100
    assert sum(position.roller[24] > 0 for position in positions) > 30
    assert sum(sum(position.roller) < 15 for position in positions) > 10


def test_the_named_slips_are_recognised():
    for card in cards_of("high-fives.count", 200):
        position, right = card.situation.position, card.answer.value
        if on_bar := position.roller[24]:
            assert mark_typed(card, str(right - 25 * on_bar)).slip.id == "high-fives.forgot-bar"
        elif position.pips[1] != right:
            assert mark_typed(card, str(position.pips[1])).slip.id == "high-fives.wrong-side"
    ids = {slip.id for card in cards_of("high-fives.count", 200) for slip in card.slips}
    assert {"high-fives.wrong-sign", "high-fives.wrong-weight"} <= ids


def test_cancelling_across_always_joins_the_two_outfields():
    for card in cards_of("high-fives.cancel-across"):
        links = [link for link in card.marks if isinstance(link, LinkMark)]
        assert any(7 <= link.first <= 12 < link.second <= 18 for link in links)
        outside = [point for point in points_of(card.situation.position.roller) if 7 <= point <= 18]
        assert card.answer.value == sum(point - (10 if point <= 12 else 15) for point in outside)


def test_the_lead_needs_both_counts_right():
    for card in cards_of("high-fives.lead", 20):
        yours, theirs = card.pips
        assert mark_typed(card, str(theirs - yours), [str(yours), str(theirs)]).right
        assert not mark_typed(card, str(theirs - yours), [str(yours + 5), str(theirs + 5)]).right


@pytest.mark.parametrize("name", ["weighted-sum", "quadrant", "count", "either-side", "lead"])
def test_no_card_shows_its_own_answer(name):
    for card in cards_of(f"high-fives.{name}", 20):
        assert not card.view.may_show_pips
        assert not card.givens
        assert card.view.you is Player.ROLLER


def test_nothing_cancels_before_cancelling_is_taught():
    assert not any("cancel" in str(card.steps[-1]) for card in cards_of("high-fives.quadrant"))
