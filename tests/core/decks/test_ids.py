"""Slips and steps are known by ids, and traced to the skills that they belong to."""

import re

import pytest
from lasttake_core.decks.shared.tracing import STEPS_BY_SKILL
from lasttake_core.decks.slips import SLIP_IDS

from lasttake_core.cards.skill import Kind
from lasttake_core.decks.catalogue import slip_title
from lasttake_core.decks.curriculum import DECKS
from support.cards import SKILLS, cards_of


def every_card():
    for skill in SKILLS.values():
        yield from cards_of(skill.id, 4 if skill.kind is Kind.FACT else 60)


def ladder_below(skill_id):
    return {skill_id}.union(*map(ladder_below, SKILLS[skill_id].requires))


def test_each_mistake_has_one_id_and_one_title():
    assert len(set(SLIP_IDS)) == len(set(map(slip_title, SLIP_IDS))) == len(SLIP_IDS)
    assert all(re.fullmatch(r"[a-z0-9-]+\.[a-z0-9-]+", slip) for slip in SLIP_IDS)
    assert not any(len(type(slip).__members__) > len(type(slip)) for slip in SLIP_IDS)
    assert slip_title("trice.forgot-nine-rule") == "Forgot the 9 Rule"
    assert slip_title("trice.from-a-later-version") == "trice.from-a-later-version"


def test_every_step_that_is_traced_is_made():
    made = {step.id for card in every_card() for step in card.steps}
    assert {step for steps in STEPS_BY_SKILL.values() for step in steps} <= made


def test_a_card_draws_on_skills_below_its_own_with_few_exceptions():
    ladders = {skill_id: ladder_below(skill_id) for skill_id in SKILLS}
    beside = {
        (SKILLS[card.skill].deck, each.skill)
        for card in every_card()
        for each in (*card.steps, *card.slips)
        if each.skill and each.skill not in ladders[card.skill]
    }
    assert beside == {
        ("over-the-board", "over-the-board.count"),
        ("over-the-board", "over-the-board.chance"),
        ("over-the-board", "adjusted-counts.too-much-wastage"),
    }


@pytest.mark.parametrize(
    ("skill_id", "skills"),
    [
        ("rb-table.estimate", "rb-table.d rb-table.r rb-table.r rb-table.r rb-table.read"),
        (
            "adjusted-counts.keith-action",
            "adjusted-counts.keith-count adjusted-counts.keith-seventh "
            "adjusted-counts.keith-count "
            "adjusted-counts.keith-action adjusted-counts.keith-action",
        ),
    ],
)
def test_the_steps_of_a_whole_task_name_its_parts(skill_id, skills):
    for card in cards_of(skill_id):
        assert [step.skill for step in card.steps] == skills.split()


@pytest.mark.parametrize(
    ("skill_id", "slip_id", "skill", "step"),
    [
        ("trice.cube-action", "trice.forgot-nine-rule", "trice.nine-rule", "trice.nine-rule"),
        ("trice.take", "common.rounded-up", "trice.last-take", "trice.last-take"),
        ("rb-table.estimate", "common.forgot-four-for-roll", "rb-table.d", "rb.d"),
        (
            "adjusted-counts.keith-count",
            "adjusted-counts.missed-ace-point",
            "adjusted-counts.keith-ace-point",
            "penalty.ace-point",
        ),
        ("trice.double", "cube.missed-double", "trice.double", "cube.action"),
    ],
)
def test_a_slip_is_traced_to_its_skill_and_step(skill_id, slip_id, skill, step):
    found = {
        (slip.skill, [each.id for each in card.steps if each.skill == slip.skill][-1])
        for card in cards_of(skill_id, 150)
        for slip in card.slips
        if slip.id == slip_id
    }
    assert found == {(skill, step)}


def test_a_count_over_the_board_is_traced_to_the_way_that_it_was_made():
    skills = [[step.skill for step in card.steps] for card in cards_of("over-the-board.whole")]
    assert list(map(set, zip(*skills, strict=True))) == [
        {"high-fives.count", "over-the-board.count"},
        {"high-fives.either-side", "over-the-board.count"},
        {"over-the-board.chance"},
        {"over-the-board.whole"},
    ]


def test_one_deck_has_the_exam():
    assert [deck.exam_skill for deck in DECKS if deck.exam_skill] == ["over-the-board.whole"]
