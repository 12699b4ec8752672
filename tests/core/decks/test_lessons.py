"""Lessons agree with their examples, and with the tables that they describe."""

import re

import pytest

from lasttake_core.cards.pictures import Ruler, Scale
from lasttake_core.cards.skill import NoCardError
from lasttake_core.decks.catalogue import lesson_for
from lasttake_core.decks.curriculum import DECKS, SKILLS
from lasttake_core.decks.match_score.patterns import width
from lasttake_core.decks.match_score.scores import COMMON_SCORES, windows
from lasttake_core.decks.shared.examples import card_where

DECK_OF = {deck.id: deck for deck in DECKS}


@pytest.mark.parametrize("deck", DECKS, ids=lambda deck: deck.id)
def test_every_skill_has_a_lesson_with_a_diagram_and_the_deck_a_crib(deck):
    for skill in deck.skills:
        lesson = lesson_for(skill)
        assert lesson.title
        assert lesson.blocks
        assert lesson.example.skill == skill.id
        assert lesson.example.situation or lesson.example.pictures
    assert deck.crib().blocks


@pytest.mark.parametrize(
    ("skill_id", "answer"),
    [
        ("trice.nine-rule", "89"),
        ("trice.optional-pips", "Optional"),
        ("rules-20-10.even-race", "50%"),
        ("rules-20-10.twenty", "12%"),
        ("rules-20-10.swap", "75%"),
        ("high-fives.count", "167"),
        ("rb-table.r", "1.584"),
        ("rb-table.estimate", "82.3%"),
        ("match-score.automatic-recube", "18.6%"),
        ("match-score.take", "Pass"),
        ("epc.flat", "52 pips"),
        ("contact-wastage.blocked-pips", "9"),
        ("contact-wastage.blocked-throws", "7"),
        ("contact-wastage.block", "1.19 pips"),
        ("contact-wastage.blots", "10"),
        ("contact-wastage.hit", "1.95 pips"),
    ],
)
def test_the_example_is_the_case_that_the_lesson_teaches(skill_id, answer):
    skill = SKILLS[skill_id]
    assert str(lesson_for(skill).example.answer) == answer


def test_an_example_that_no_card_suits_is_refused():
    with pytest.raises(NoCardError, match="suits its lesson"):
        card_where(lambda card: False)(SKILLS["rb-table.read"])


def test_what_the_lessons_say_of_the_common_scores():
    take = {away: round(windows()[away].last_take) for away in COMMON_SCORES}
    assert (take.pop((2, 2)), take.pop((5, 2))) == (32, 17)
    assert {take.pop(away) for away in ((5, 3), (5, 4), (5, 5), (2, 4), (4, 2))} <= {19, 20}
    assert (min(take.values()), max(take.values())) == (22, 26)


@pytest.mark.parametrize("cube", [1, 2])
def test_what_the_lesson_says_of_the_width_of_the_window(cube):
    for away, window in windows(cube).items():
        excess = window.double - window.last_take - width(away, cube).value
        at_once = away == (2, 2) or away[1] <= cube
        assert at_once or -2 <= excess <= (3.6 if away[1] <= 3 else 2), away


@pytest.mark.parametrize("skill_id", [id for id, skill in SKILLS.items() if skill.picture])
def test_a_lessons_picture_marks_the_race_of_its_example(skill_id):
    lesson = lesson_for(SKILLS[skill_id])
    _, opponent = lesson.example.pips
    for block in lesson.blocks:
        if isinstance(block, Ruler) and "low-point" not in skill_id:
            assert block.mark == opponent
        if isinstance(block, Scale) and lesson.example.chance_asked:
            assert lesson.example.answer.value in (block.mark, 100 - block.mark)


def test_no_rule_spells_out_a_figure_of_its_formula():
    spelt = r"\b(twenty|thirty|sixty|eighty|tenths|percent)\b"
    assert [id for id, skill in SKILLS.items() if re.search(spelt, skill.rule)] == []
