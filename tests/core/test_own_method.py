"""The methods that feedback and keys show, and what a key says."""

from random import Random

import pytest

from lasttake_core.backgammon.cube import AS_TAKER, WHOLE_ACTION
from lasttake_core.cards.pictures import Table
from lasttake_core.decks.curriculum import SKILLS
from lasttake_core.decks.my_positions import posed_card
from lasttake_core.feedback.answer_key import answer_key
from lasttake_core.feedback.details import in_full
from lasttake_core.feedback.own_method import own_method
from lasttake_core.notation.paste import read_posed
from lasttake_core.position import Score, Situation
from lasttake_core.sampling import game_race

LONG_RACE = {id for id in SKILLS if id.startswith(("trice.", "rules-20-10."))}


def card_of(xgid, actions=WHOLE_ACTION):
    situation, roll, _ = read_posed(xgid)
    return posed_card(situation, roll, actions, turned=False)


@pytest.mark.parametrize("met", [set(), LONG_RACE, SKILLS], ids=["none", "long race", "all"])
@pytest.mark.parametrize("length", [(1, 10), (11, 40), (41, 90)])
def test_at_a_score_there_is_always_a_way_to_the_chance(met, length):
    rng = Random(length[0])
    for actions in (AS_TAKER, WHOLE_ACTION) * 4:
        situation = Situation(game_race(rng, length), score=Score((5, 3)))
        own = own_method(posed_card(situation, None, actions, turned=False), met)
        assert "your chance is" in own.sentence
        assert "%" in own.steps[-1].result


def test_the_published_case_is_worked_for_the_taker():
    own = own_method(
        card_of("XGID=---BCED-A------a-abddba---:0:0:1:00:5:3:0:7:10", AS_TAKER), LONG_RACE
    )
    assert [step.value for step in own.steps] == [7, 84, 3, 18]
    assert own.steps[-1].label == "Your chance"


def test_only_methods_that_are_used_and_that_apply_are_listed():
    def methods(xgid, met):
        tables = (each for each in in_full(card_of(xgid), met).pictures if isinstance(each, Table))
        return [row[0] for each in tables if "methods" in each.title for row in each.rows]

    smooth = "XGID=---BCED-A------a-abddba---:0:0:1:00:0:0:0:0:10"
    stacked = "XGID=-GDB-A-------------a-bbdf-:0:0:1:00:0:0:0:0:10"
    assert methods(smooth, LONG_RACE) == ["Trice rule", "Rules of 20 and 10"]
    assert methods(stacked, LONG_RACE) == []
    assert "Trice rule" not in methods(stacked, SKILLS) != []
    assert in_full(card_of(stacked), LONG_RACE).truth.startswith("None of the methods")


def test_a_key_prices_each_wrong_cube_action():
    """One checker on the 6 point, against one that is off next turn: 27 throws of 36 win."""
    key = answer_key(card_of("XGID=------A-----------------a-:0:0:1:00:0:0:0:0:10"), LONG_RACE)
    assert key.costs == "“No double” loses 0.500. “Too good” loses 0.500."
    assert key.reason.startswith("You have 75%")


def test_a_key_prices_each_wrong_play_and_gives_one_reason():
    card = card_of("XGID=-ABCCCC------------cccbba-:0:0:1:21:0:0:0:0:10")
    key = answer_key(card, LONG_RACE)
    wrong = set(card.answer.ids) - set(card.answer.right)
    priced = {play for play in wrong if f" {play} (0." in " ".join(key.costs.split())}
    assert len(priced) == min(len(wrong), 24)
    assert ("Any other loses at least" in key.costs) == (priced != wrong)
    assert key.reason.startswith("The best play takes more checkers off than")


def test_at_a_score_a_key_says_why_not_to_double():
    """A leader who is 2-away gains little by doubling a near even race."""
    key = answer_key(card_of("XGID=--ABCDC-A-A----a-a-dcbbb--:0:0:1:00:5:3:0:7:10"), LONG_RACE)
    assert "is too little to double: waiting is worth" in key.reason
