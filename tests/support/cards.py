"""Cards of a skill, and answers to them, for tests."""

import os
from functools import cache

import pytest

from lasttake_core.cards.answers import ChoiceAnswer, NumberResponse
from lasttake_core.cards.lesson import lesson_text, parse_lesson
from lasttake_core.cards.marking import mark
from lasttake_core.cards.prepare import generate
from lasttake_core.cards.request import Reach, Request
from lasttake_core.cards.skill import Cases, Kind, NoCardError, Skill
from lasttake_core.decks.curriculum import SKILLS
from lasttake_core.decks.shared.slips import SlipId

# Set to try more seeds a skill than each property's quick default.
DEEP_SEEDS = int(os.environ.get("LASTTAKE_SEEDS", "0"))
_FEWER = {"checker-play": 24, "holding-games": 16}


@cache
def card_of(skill_id, seed):
    """One card in four is at a boundary, as in a review."""
    return generate(SKILLS[skill_id], seed, Request(boundary=seed % 4 == 0))


def cards_of(skill_id, count=60):
    """Unless more seeds are asked for, the skills that search by solving give fewer."""
    most = count if DEEP_SEEDS else _FEWER.get(skill_id.partition(".")[0], count)
    return [card_of(skill_id, seed) for seed in range(min(count, most))]


def right_answer(card):
    """A text for each part."""
    return [str(answer) for _, answer in card.parts]


def wrong_answer(card):
    """Wrong in its last part, and where it can be, not a known slip."""
    answer = card.answer
    if isinstance(answer, ChoiceAnswer):
        wrong = next(option.label for option in answer.options if option.id not in answer.right)
    else:
        near = [answer.value, *answer.also, *(slip.answer for slip in card.slips)]
        wrong = next(
            str(number)
            for number in range(37, 100)
            if not answer.accepts(NumberResponse(number))
            and not any(answer.is_near(number, other) for other in near)
        )
    return [*right_answer(card)[:-1], wrong]


def responses_to(card, texts):
    return [answer.read(text) for (_, answer), text in zip(card.parts, texts, strict=True)]


def right_responses(card):
    return responses_to(card, right_answer(card))


def wrong_responses(card):
    return responses_to(card, wrong_answer(card))


def mark_typed(card, text, lead_in=()):
    return mark(card, responses_to(card, [*lead_in, text]))


SLIP_IDS = [slip for kind in SlipId.__subclasses__() for slip in kind]


def lesson_of(deck, name):
    return parse_lesson(lesson_text(f"{deck.id}/{name}"), deck.figures)


def usual_cards(skill_id):
    """Those that the properties of every deck share."""
    return cards_of(skill_id, 4 if SKILLS[skill_id].kind is Kind.FACT else DEEP_SEEDS or 40)


class MadeUpSkill(Skill, frozen=True):
    """It is in no deck, so it goes to the worker whole, and its maker must be importable there."""

    def __reduce__(self):
        return made_up_skill, (self.id, self.make)


def made_up_skill(skill_id, make):
    return MadeUpSkill(
        make, skill_id, 5, Reach((61, 125)), Cases(), shared_lesson="take", made_title="Made up"
    )


def no_card(_rng, _request):
    raise NoCardError("no")


def this_card(card, _rng, _request):
    return card


def quick_for(chosen, every):
    """Parameters for a sweep: these few run in the quick tier, and the rest in the slow one."""
    return [
        each if each in chosen else pytest.param(each, marks=pytest.mark.slow) for each in every
    ]
