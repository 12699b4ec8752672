"""The cards on endings, against a solution by brute force."""

import pytest

from lasttake_core.backgammon.cube import CubeAction
from lasttake_core.cards.prepare import prepare
from lasttake_core.decks.curriculum import SKILLS
from lasttake_core.decks.endings.n_rolls import level_table
from lasttake_core.decks.endings.working import EndingSlip
from support import brute_force
from support.cards import cards_of, mark_typed

ENDINGS = [skill_id for skill_id in SKILLS if skill_id.startswith("endings.")]


def best_actions(situation):
    held, taken = brute_force.equities(situation)
    doubles, takes = min(taken, 1) > held - 1e-9, taken < 1
    whole = CubeAction.DOUBLE_TAKE if takes else CubeAction.DOUBLE_PASS
    return {
        CubeAction.DOUBLE if doubles else CubeAction.NO_DOUBLE,
        CubeAction.TAKE if takes else CubeAction.PASS,
        whole if doubles else CubeAction.NO_DOUBLE_TAKE,
    }


@pytest.mark.parametrize(
    "name",
    ["last-roll", "recube", "two-roll-action", "n-rolls", "take-at-a-score", "double-at-a-score"],
)
def test_the_answer_is_the_best_action(name):
    for seed in range(20):
        card = prepare(SKILLS[f"endings.{name}"], seed)
        assert card.answer.right[0] in best_actions(card.situation), card.situation


def test_the_chance_in_two_rolls_is_the_true_one():
    for card in cards_of("endings.two-rolls"):
        race = card.situation.position
        chance = 100 * brute_force.winning_chance(race.roller, race.opponent)
        assert card.answer.value == pytest.approx(chance, abs=0.81)


def test_the_published_chances_with_as_many_rolls_each():
    assert level_table().rows[0][1:] == ("86%", "79%", "75%", "72%", "70%", "68%", "67%")


@pytest.mark.parametrize("skill_id", ENDINGS)
def test_feedback_shows_a_grid_or_a_table(skill_id):
    assert all(card.pictures for card in cards_of(skill_id))


def test_a_pass_that_forgets_the_recube_is_named():
    cards = cards_of("endings.recube")
    card = next(c for c in cards if any(s.id == EndingSlip.FORGOT_RECUBE for s in c.slips))
    assert mark_typed(card, "Pass").slip.skill == "endings.recube"
    assert card.answer.right == (CubeAction.TAKE,)
