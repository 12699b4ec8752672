"""Every deck and skill, the player's saved positions among them."""

import copyreg
import operator
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from random import Random

from msgspec.structs import replace

from lasttake_core.cards.card import Card
from lasttake_core.cards.lesson import Lesson, LessonFigures, lesson_text, parse_lesson
from lasttake_core.cards.prepare import prepare
from lasttake_core.cards.request import ANY, Request
from lasttake_core.cards.skill import Deck, Kind, NoCardError, Skill
from lasttake_core.decks import my_positions
from lasttake_core.decks.curriculum import DECKS, SKILLS, USUAL_MATCH_SHARE
from lasttake_core.decks.evenly import spread
from lasttake_core.decks.fitting import Fit, fits
from lasttake_core.decks.shared.examples import any_card
from lasttake_core.decks.shared.slips import SlipId
from lasttake_core.engine import EngineError
from lasttake_core.errors import LastTakeError
from lasttake_core.position import Position
from lasttake_core.work import Call

# In a sample of a deck, a procedure comes up this often for each time that a fact does.
_CARDS_PER_FACT = 4
# Some kinds of ending have only a few dozen boards.
_DRAWS_FOR_A_NEW_BOARD = 5
_TITLE_COUNTS = Counter(skill.title for skill in SKILLS.values())
_SLIP_TITLES = {slip.value: slip.words for kind in SlipId.__subclasses__() for slip in kind}


def _skill_by_id(skill_id: str) -> Skill:
    return SKILLS[skill_id]


# A skill is made of functions that cannot be pickled, so it goes to the worker as its id.
copyreg.pickle(Skill, lambda skill: (_skill_by_id, (skill.id,)))


class UnknownDeckError(LastTakeError, LookupError):
    """No deck has this id, or the deck has no cards to give."""


class Catalogue:
    def __init__(self, saved: Iterable[my_positions.Saved] = ()) -> None:
        own = my_positions.deck_of(saved)
        self.decks = {deck.id: deck for deck in (*DECKS, own)}
        self.skills = {skill.id: skill for deck in self.decks.values() for skill in deck.skills}

    def deck(self, deck_id: str) -> Deck:
        deck_id = deck_id.strip().lower()
        if deck_id not in self.decks:
            known = ", ".join(self.decks)
            raise UnknownDeckError(f"There is no deck “{deck_id}”. The decks are: {known}.")
        return self.decks[deck_id]

    def title(self, skill_id: str) -> str:
        """For use away from its deck. A skill may be only in the log, as a deleted position is."""
        if skill := self.skills.get(skill_id):
            shared = _TITLE_COUNTS[skill.title] > 1
            return f"{skill.title} ({self.decks[skill.deck].title})" if shared else skill.title
        return "A position that is not saved" if skill_id.startswith(my_positions.ID) else skill_id


def slip_title(slip_id: str) -> str:
    """An id that this version does not know stands for itself."""
    return _SLIP_TITLES.get(slip_id, slip_id)


def lesson_for(skill: Skill) -> Lesson:
    """With its worked example, which may need the solver."""
    figures: LessonFigures = next((deck.figures for deck in DECKS if deck.id == skill.deck), {})
    try:
        example = (skill.example or any_card)(skill)
    except EngineError as error:
        lesson = parse_lesson(lesson_text(skill.lesson), figures)
        return replace(lesson, blocks=(*lesson.blocks, f"There is no example to show. {error}"))
    met = {each.id for each in skill.with_required}
    # Drawn from the example, so that the two cannot disagree.
    if picture := skill.picture and skill.picture(example, met):
        figures = {**figures, "picture": lambda: picture}
    return replace(parse_lesson(lesson_text(skill.lesson), figures), example=example)


def sample_cards(
    deck: Deck,
    count: int,
    seed: int | None,
    request: Request = ANY,
    skill_id: str = "",
    call: Call = operator.call,
) -> Iterator[Card]:
    """Fresh cards: one of each skill that fits in turn, then more of those that are not mere facts.

    Without a seed they differ each time.
    """
    if not deck.skills:
        raise UnknownDeckError(f"“{deck.title}” has no cards yet.")
    rng = Random(seed)
    skills = [_skill_of(deck, skill_id)] if skill_id else deck.skills
    usable = fits(skills, [replace(request, match_share=USUAL_MATCH_SHARE)])
    requests = {fit: spread(rng, fit.skill, fit.request) for fit in usable}
    waiting: list[Fit] = []
    seen: set[Position] = set()
    while count:
        waiting = waiting or _round(rng, usable)
        fit = waiting.pop()
        boundary = rng.random() < 0.3 and request.is_open
        wanted = replace(fit.request, boundary=boundary) if request.is_open else next(requests[fit])
        try:
            yield _unseen_card(rng, fit.skill, wanted, seen, call)
            count -= 1
        except NoCardError:
            # Within its reach a skill may still have no card of a narrow kind.
            usable, waiting = ([e for e in some if e is not fit] for some in (usable, waiting))
            if not usable:
                raise


def _unseen_card(
    rng: Random, skill: Skill, request: Request, seen: set[Position], call: Call
) -> Card:
    for _ in range(_DRAWS_FOR_A_NEW_BOARD):
        card = call(partial(prepare, skill, rng.getrandbits(48), request))
        if card.situation is None:
            break
        if card.situation.position not in seen:
            seen.add(card.situation.position)
            break
    return card


def _round(rng: Random, usable: list[Fit]) -> list[Fit]:
    procedures = [each for each in usable if each.skill.kind is not Kind.FACT]
    facts = [each for each in usable if each.skill.kind is Kind.FACT]
    rest = facts + procedures * (_CARDS_PER_FACT - 1)
    return rng.sample(rest, len(rest)) + rng.sample(procedures, len(procedures))


def _skill_of(deck: Deck, skill_id: str) -> Skill:
    """By its whole id, or by the part after the deck's."""
    wanted = skill_id.strip().lower()
    for skill in deck.skills:
        if wanted in (skill.id, skill.name):
            return skill
    raise UnknownDeckError(
        f"The deck {deck.id} has no skill “{wanted}”. `lasttake decks` lists its skills."
    )
