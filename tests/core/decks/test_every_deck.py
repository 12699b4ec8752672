"""Properties that hold for every card of every deck.

Set LASTTAKE_SEEDS to try more seeds a skill than the quick default.
"""

import re
from collections import Counter

import msgspec
import pytest

from lasttake_core.cards.answers import ChoiceAnswer, NumberResponse
from lasttake_core.cards.board_view import CheckerMark
from lasttake_core.cards.card import Card
from lasttake_core.cards.marking import mark, step_answer
from lasttake_core.cards.prepare import generate, prepare
from lasttake_core.decks.catalogue import sample_cards, slip_title
from lasttake_core.decks.curriculum import DECKS, SKILLS
from lasttake_core.position import Player
from support.cards import card_of, cards_of, mark_typed, quick_for, usual_cards, wrong_responses

every_skill = pytest.mark.parametrize("skill_id", SKILLS)
every_deck = pytest.mark.parametrize("deck", DECKS, ids=lambda deck: deck.id)


def answered(card, text):
    return mark_typed(card, str(text), [str(part.answer) for part in card.lead_in])


def check_answer_and_steps(card):
    """The working is made apart from the answer, and must lead to it. A wrong answer must not."""
    assert answered(card, card.steps[-1].result).right
    assert not mark(card, wrong_responses(card)).right
    for step in card.steps:
        if not isinstance(step.value, str):
            assert step_answer(step).accepts(step_answer(step).read(step.result)), step


def check_slips(card):
    is_choice = isinstance(card.answer, ChoiceAnswer)
    for slip in card.slips:
        verdict = answered(card, card.answer.label(slip.answer) if is_choice else slip.answer)
        assert not verdict.right, slip
        assert verdict.slip == slip


def check_ids(card):
    assert all(step.id and step.skill in ("", *SKILLS) for step in card.steps), card.steps
    assert all(slip_title(slip.id) != slip.id and slip.skill in SKILLS for slip in card.slips)
    if isinstance(card.answer, ChoiceAnswer):
        assert len(set(card.answer.ids)) == len(card.answer.options)
        assert all(re.fullmatch(r"[a-z0-9/() -]+", option) for option in card.answer.ids)


def check_board(card):
    position = card.situation.position
    sides = {Player.ROLLER: position.roller, Player.OPPONENT: position.opponent}
    assert max(map(sum, sides.values())) <= card.view.checkers
    for marks in (card.marks, card.view.marks):
        ringed = Counter()
        for ring in marks:
            if isinstance(ring, CheckerMark):
                ringed[ring.player, ring.point] += ring.count
        assert all(count <= sides[player][point - 1] for (player, point), count in ringed.items())


def check_guessing_does_not_pay(cards):
    choices = [card.answer for card in cards if isinstance(card.answer, ChoiceAnswer)]
    if len(choices) >= 40:
        wins = Counter(choice.ids.index(right) for choice in choices for right in choice.right)
        assert max(wins.values()) <= 0.7 * len(choices), wins
    numbers = [card.answer for card in cards if not isinstance(card.answer, ChoiceAnswer)]
    if len(numbers) >= 40:
        for guess in {number.value for number in numbers}:
            assert sum(number.accepts(NumberResponse(guess)) for number in numbers) <= 0.6 * len(
                numbers
            )


@every_skill
@pytest.mark.parametrize("many", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_cards_are_sound(skill_id, many):
    cards = usual_cards(skill_id) if many else cards_of(skill_id, 4)
    for card in cards:
        check_answer_and_steps(card)
        check_slips(card)
        check_ids(card)
        assert card.case in (SKILLS[skill_id].cases.ids or [""])
        if card.situation:
            check_board(card)
    if many:
        assert any(card.slips for card in cards)
        check_guessing_does_not_pay(cards)


@pytest.mark.parametrize("skill_id", quick_for([deck.skills[0].id for deck in DECKS], SKILLS))
def test_a_seed_gives_one_card_and_it_survives_storage(skill_id):
    card = prepare(SKILLS[skill_id], 7)
    assert card == prepare(SKILLS[skill_id], 7)
    stored = msgspec.json.decode(msgspec.json.encode(card), type=Card)
    assert stored == card
    assert [(s.id, s.skill) for s in stored.steps] == [(s.id, s.skill) for s in card.steps]
    is_race = card.situation and not card.situation.position.has_contact
    if is_race and card.view.checkers == 15:
        assert stored.truth


@every_deck
@pytest.mark.slow
def test_positions_are_fresh(deck):
    skills = [skill for skill in deck.skills if generate(skill, 0).situation]
    cards = [card_of(skills[turn % len(skills)].id, turn // len(skills)) for turn in range(200)]
    if deck.id == "endings":
        # There are only 160 last rolls, so independent draws must repeat. A sample does not.
        cards = sample_cards(deck, 200, seed=0)
    positions = [card.situation.position for card in cards if card.situation]
    assert len(set(positions)) >= 0.95 * len(positions) > 0


def test_the_ladder_can_be_climbed():
    assert len(SKILLS) == sum(len(deck.skills) for deck in DECKS)
    assert all(skill.deck == deck.id for deck in DECKS for skill in deck.skills)
    reached = set()
    while (
        more := {
            id for id, skill in SKILLS.items() if {each.id for each in skill.requires} <= reached
        }
        - reached
    ):
        reached |= more
    assert reached == set(SKILLS)
