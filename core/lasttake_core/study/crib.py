"""The crib of the methods that one learner uses."""

from lasttake_core.cards.skill import Deck
from lasttake_core.decks import DECKS, path
from lasttake_core.decks.lessons import CRIB, Lesson, read_lesson
from lasttake_core.study.learner import Learner

_MAIN_DECKS = ("trice", "rules-20-10", "rb-table")


def own_crib(learner: Learner) -> list[Lesson]:
    """The main decks and each deck that is begun or that the goal needs, less what is off."""
    met = {skill_id.partition(".")[0] for skill_id in learner.skills_met()}
    wanted = {*_MAIN_DECKS, *met, *(["match-score"] * (learner.settings.goal is path.Stakes.MATCH))}
    decks = [deck for deck in DECKS if deck.id in wanted and learner.is_on(deck)]
    return [_crib(learner, deck) for deck in decks or DECKS[:1]]


def _crib(learner: Learner, deck: Deck) -> Lesson:
    return read_lesson(deck, CRIB, {track.id for track in deck.tracks if not learner.is_on(track)})
