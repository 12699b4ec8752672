from contextlib import suppress
from random import Random

import pytest

from lasttake_core.cards.prepare import prepare
from lasttake_core.cards.request import Request
from lasttake_core.cards.skill import NoCardError
from lasttake_core.decks.curriculum import SKILLS
from lasttake_core.decks.over_the_board.cards import card_about
from lasttake_core.position import Owner, Player, Position, Score, Situation, rearmost, side_of
from lasttake_core.solver import solve
from support.cards import cards_of, mark_typed


@pytest.mark.parametrize("name", ["count", "chance", "take", "double", "cube-action", "whole"])
def test_a_card_gives_no_counts_and_names_no_method(name):
    for card in cards_of(f"over-the-board.{name}", 8):
        assert not card.view.may_show_pips
        assert not card.givens
        assert "By " not in card.question
        assert card.view.doubled == (card.view.you is Player.OPPONENT) == (name == "take")


def test_decisions_are_marked_by_the_equity_that_they_lose():
    for card in cards_of("over-the-board.take", 40):
        taking = card.truth.double_take
        for option, lost in (("Take", max(taking - 1, 0)), ("Pass", max(1 - taking, 0))):
            verdict = mark_typed(card, option)
            assert verdict.equity_lost == pytest.approx(lost)
            assert verdict.right == (lost < 0.02)


def test_the_races_cover_the_whole_range_and_most_decisions_are_close():
    cards = cards_of("over-the-board.whole", 100)
    races = [card.situation.position for card in cards]
    assert min(race.pips[0] for race in races) < 20 < 80 < max(race.pips[0] for race in races)
    assert any(race.roller[0] > 3 for race in races)
    assert any(rearmost(race.opponent) > 12 for race in races)
    assert {card.situation.owner for card in cards} == {Owner.CENTRE, Owner.ROLLER}
    margins = [min(abs(card.truth.doubling_gain), abs(card.truth.taking_gain)) for card in cards]
    assert sum(margin < 0.15 for margin in margins) > 55


def test_the_whole_judgement_asks_for_both_counts_and_the_chance():
    for card in cards_of("over-the-board.whole", 8):
        counts, chance = [str(pips) for pips in card.pips], 100 * card.truth.win
        assert mark_typed(card, str(card.answer), [*counts, f"{chance - 2.8:.1f}"]).right
        assert not mark_typed(card, str(card.answer), [*counts, f"{chance - 3.2:.1f}"]).right


def test_the_working_is_the_counts_the_chance_and_the_decision():
    for card in cards_of("over-the-board.cube-action", 8):
        assert (len(card.steps), card.pictures, card.marks) == (4, (), ())


@pytest.mark.parametrize("side", Player)
@pytest.mark.parametrize("pips", [(8, 30), (31, 60), (80, 120)])
@pytest.mark.parametrize(
    ("cube", "score"), [(2, None), (1, Score((2, 2))), (1, Score((2, 4))), (2, Score((5, 3)))]
)
def test_the_whole_judgement_is_made_to_order(side, pips, cube, score):
    wanted = Request(scores=(score,), cube=cube, pips=pips, side=side)
    card = prepare(SKILLS["over-the-board.whole"], 0, wanted)
    assert wanted.allows(card)
    counts, chance = card.pips, 100 * card.truth.win
    if side is Player.OPPONENT:
        counts, chance = counts[::-1], 100 - chance
    assert [part.answer.value for part in card.lead_in] == [*counts, round(chance, 1)]
    assert card.claim.cube is None


@pytest.mark.slow
def test_some_races_are_too_good_to_double():
    too_good = [
        card for card in cards_of("over-the-board.double", 200) if card.truth.no_double > 1.05
    ]
    assert too_good
    for card in too_good:
        assert card.answer.right == card.answer.ids[:1]
        assert mark_typed(card, "2").slip.id == "cube.doubled-when-too-good"


@pytest.mark.slow
def test_too_good_is_always_on_offer_and_is_the_answer_when_it_is_so():
    for card in cards_of("over-the-board.whole", 100):
        assert card.answer.labels[-1] == "Too good"
        assert (str(card.answer) == "Too good") == (round(card.truth.no_double, 3) > 1)


THREE_ROLLS_EACH = Position(side_of(6), side_of(6))


@pytest.mark.parametrize(
    ("situation", "answer"),
    [
        (Situation(THREE_ROLLS_EACH), "Double, pass"),
        (Situation(THREE_ROLLS_EACH, 2, Owner.OPPONENT), "78.8%"),
        (Situation(THREE_ROLLS_EACH, score=Score((3, 1), crawford=True)), "78.8%"),
        (Situation(Position(side_of(1), side_of(1)), 2, Owner.OPPONENT), "100%"),
    ],
)
def test_any_race_makes_a_card(situation, answer):
    card = card_about(Random(0), situation, solve(situation))
    assert card.situation == situation
    assert str(card.answer) == answer
    assert mark_typed(card, answer).right


def test_a_close_take_turns_up_in_a_few_draws():
    rng, found = Random(0), 0
    for _ in range(40):
        with suppress(NoCardError):
            SKILLS["over-the-board.take"].make(rng, Request(boundary=True))
            found += 1
    assert found >= 8
