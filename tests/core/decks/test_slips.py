"""A slip is named only where the mistake can really be made, and by its likeliest name."""

from lasttake_core.feedback.first_view import first_view
from support.cards import cards_of, mark_typed


def ids(card):
    return {slip.id for slip in card.slips}


def test_a_division_that_comes_out_even_cannot_be_rounded_up():
    short = [card for card in cards_of("trice.short-race") if card.pips[0] in (40, 47, 54)]
    keith = [
        card
        for card in cards_of("adjusted-counts.keith-seventh")
        if int(card.givens[0].value) % 7 == 0
    ]
    assert short
    assert keith
    assert not any("common.rounded-up" in ids(card) for card in short + keith)


def test_thorps_tenth_is_rounded_only_where_there_is_one():
    cards = cards_of("adjusted-counts.thorp-tenth")
    short = [card for card in cards if int(card.givens[0].value) <= 30]
    assert short
    assert all(ids(card) == {"adjusted-counts.tenth-in-short-race"} for card in short)


def test_forgetting_the_2_at_79_is_corrected_with_the_9_rule():
    card = next(card for card in cards_of("trice.nine-rule") if card.pips[0] == 79)
    view = first_view(card, mark_typed(card, "87"), ())
    assert "You forgot to add 2" in view.sentences[-1]
    assert [step.value for step in view.working] == [7, 88, 89]


def test_without_the_4_for_the_roll_any_deficit_looks_like_an_underdogs():
    cards = [card for card in cards_of("rb-table.underdog") if card.pips[0] - card.pips[1] <= 3]
    forgot = [
        slip for card in cards for slip in card.slips if slip.id == "common.forgot-four-for-roll"
    ]
    assert forgot
    assert all(slip.answer < 50 for slip in forgot)


def test_a_sound_estimate_of_the_epc_is_accepted():
    assert all(mark_typed(card, card.steps[-2].result).right for card in cards_of("epc.estimate"))
