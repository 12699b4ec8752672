"""Slips and steps are known by ids, and traced to the skills that they belong to."""

import pickle
import re
from pathlib import Path

import pytest

from lasttake_core.cards.request import Reach, Request
from lasttake_core.cards.skill import Cases, Skill
from lasttake_core.decks.catalogue import slip_title
from lasttake_core.decks.curriculum import DECKS, SKILLS
from lasttake_core.store.records import Mode
from lasttake_core.study.tickets import Ticket
from lasttake_resources import resource
from support.cards import SLIP_IDS, cards_of, usual_cards


def test_each_mistake_has_one_id_and_one_title():
    assert len(set(SLIP_IDS)) == len(set(map(slip_title, SLIP_IDS))) == len(SLIP_IDS)
    assert all(re.fullmatch(r"[a-z0-9-]+\.[a-z0-9-]+", slip) for slip in SLIP_IDS)
    assert not any(len(type(slip).__members__) > len(type(slip)) for slip in SLIP_IDS)
    assert slip_title("trice.forgot-nine-rule") == "You forgot the 9 Rule"
    assert slip_title("trice.from-a-later-version") == "trice.from-a-later-version"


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


def test_every_released_id_is_still_known():
    released = (Path(__file__).parents[2] / "data" / "stored-ids.txt").read_text().split()
    assert set(released) <= {*SKILLS, *SLIP_IDS}


@pytest.mark.parametrize("deck", DECKS, ids=lambda deck: deck.id)
@pytest.mark.slow
def test_steps_are_traced_to_the_skills_that_declare_them(deck):
    """A skill that left out `requires` or `uses` would take another's step for its own."""
    cards = [card for skill in deck.skills for card in usual_cards(skill.id)]
    for card in cards:
        for step in card.steps:
            owners = [skill.id for skill in SKILLS.values() if step.id in skill.steps]
            assert not owners or step.skill in owners or step.skill != card.skill, (
                card.skill,
                step.id,
            )
    made = {step.id for card in cards for step in card.steps}
    assert {step for skill in deck.skills for step in skill.steps} <= made


def test_only_races_over_the_board_draw_on_skills_that_are_not_taught_first():
    assert {skill.deck for skill in SKILLS.values() if skill.uses} == {"over-the-board"}


def test_a_skill_is_its_id_when_it_is_pickled():
    ticket = Ticket(SKILLS["trice.take"], Mode.NEW, 1, 2, Request(pips=(70, 80)))
    assert pickle.loads(pickle.dumps(ticket)).skill is ticket.skill


def test_every_lesson_file_belongs_to_a_skill_and_a_skill_needs_its_lesson():
    files = {f"{each.parent.name}/{each.stem}" for each in resource("lessons").glob("*/*.md")}
    taught = {skill.lesson for skill in SKILLS.values()} | {"my-positions/own"}
    assert {each for each in files if not each.endswith("/crib")} == taught
    with pytest.raises(FileNotFoundError, match="no-lesson"):
        Skill(SKILLS["trice.take"].make, "trice.no-lesson", 5, Reach(), Cases())
