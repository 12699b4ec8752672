"""Workings and corrections lead to the answer that the card shows."""

import math
import re
from random import Random

import pytest

from lasttake_core.cards.answers import NumberAnswer
from lasttake_core.cards.skill import Kind
from lasttake_core.decks.curriculum import SKILLS
from lasttake_core.decks.high_fives.counts import lead_card
from lasttake_core.decks.rules_20_10.cards import roller_chance_card
from lasttake_core.position import Position, side_of
from support.cards import DEEP_SEEDS, cards_of, mark_typed

TERM = r"[−+]?\d+(?:\.\d+)?"
SUM = rf"{TERM}(?: [+−×÷] {TERM})+"


def read(text):
    return float(text.replace("−", "-"))


def worked_out(text):
    total = 0
    for term in text.replace(" − ", " + −1 × ").split(" + "):
        factors = (factor.split(" ÷ ") for factor in term.split(" × "))
        total += math.prod(read(top) / math.prod(map(read, under)) for top, *under in factors)
    return total


def sample(skill_id):
    return cards_of(skill_id, 4 if SKILLS[skill_id].kind is Kind.FACT else DEEP_SEEDS or 60)


@pytest.mark.parametrize("skill_id", SKILLS)
@pytest.mark.parametrize("many", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_sums_are_right_and_end_in_the_answer_shown(skill_id, many):
    for card in sample(skill_id) if many else cards_of(skill_id, 4):
        last = card.steps[-1]
        if isinstance(card.answer, NumberAnswer) and not card.answer.bound:
            assert last.value == pytest.approx(card.answer.value, abs=0.51 / 10**card.answer.places)
        for step in card.steps:
            if re.fullmatch(SUM, step.working) and not isinstance(step.value, str):
                found = worked_out(step.working)
                is_rounded = step.value == math.floor(found) or abs(step.value - found) <= 0.5
                is_exact = step.value == pytest.approx(found, rel=0.01, abs=0.06)
                assert is_exact or (is_rounded and step.link != "="), step
        assert not re.search("[Tt]aker|[Dd]oubler|[Rr]oller", card.statement)


@pytest.mark.slow
def test_a_sum_in_a_correction_gives_a_figure_of_the_working():
    sums, decks = 0, ("trice", "rules-20-10", "rb-table")
    for card in (card for id in SKILLS if SKILLS[id].deck in decks for card in sample(id)):
        figures = [step.value for step in card.steps if not isinstance(step.value, str)]
        for slip in card.slips:
            for result in re.findall(rf"\d = ({TERM})", slip.explanation):
                sums += 1
                assert min(abs(read(result) - each) for each in figures) < 0.06, slip
    assert sums


def test_the_even_race_is_corrected_to_50():
    card = roller_chance_card(Random(0), 128, 124)
    assert str(card.answer) == "50%"
    assert "50% each" in mark_typed(card, "42").slip.explanation
    assert not any("60" in slip.explanation for slip in card.slips)


def test_a_late_bear_off_is_counted_point_by_point():
    card = lead_card(Position(side_of(4, 2, 2), side_of(0, 0, 0, 5, 5, 5)))
    assert str(card.steps[0]) == "Your count: 2 × 3 + 2 × 2 + 4 × 1 = 14"
    assert card.steps[1].id == "high-fives.weighted-sum"
    assert {mark.player for mark in card.marks} == {"opponent"}
