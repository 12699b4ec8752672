"""How a sitting moves schedules, and the one that teaches a skill ahead of its turn."""

from collections.abc import Iterable, Iterator, Sequence

from fsrs import Rating
from msgspec.structs import replace

from lasttake_core.cards.card import Card
from lasttake_core.cards.marking import Verdict
from lasttake_core.cards.skill import Kind, Skill
from lasttake_core.decks.curriculum import SKILLS
from lasttake_core.store.records import AnswerRecord, EventKind, Mode, Purpose
from lasttake_core.study.form import median_seconds
from lasttake_core.study.learner import Effect, Learner
from lasttake_core.study.scheduler import can_take_credit
from lasttake_core.study.sitting import Training
from lasttake_core.study.summary import Summary, summarise
from lasttake_core.study.tickets import Ticket

SLOW = 2.0
QUICK = 0.6
_RATED = (Mode.NEW, Mode.REVIEW)


def rate(skill: Skill, answers: Sequence[AnswerRecord]) -> Rating:
    """A review's rating follows from its answers. The learner never rates."""
    misses = sum(not answer.correct for answer in answers)
    if misses > (0 if skill.kind is Kind.FACT else 1):
        return Rating.Again
    seconds = median_seconds(answer.ms for answer in answers)
    pace = 1.0 if seconds is None else seconds / skill.seconds
    if misses or pace > SLOW or any(answer.hinted for answer in answers):
        return Rating.Hard
    return Rating.Easy if pace < QUICK else Rating.Good


def _credits(learner: Learner, cards: Iterable[Card]) -> Iterator[Effect]:
    """For a whole task done well: each step that its cards worked through is postponed, if it
    has shown itself fluent on cards of its own."""
    ids = {step.skill for card in cards for step in card.steps if step.skill != card.skill}
    today = learner.today
    for step in map(SKILLS.__getitem__, sorted(ids & learner.schedules.keys())):
        is_sure = learner.is_fluent(step) and learner.form(step).has_lasted
        if is_sure and can_take_credit(learner.schedules[step.id], today):
            yield Effect(EventKind.CREDIT, step.id)


def _recalls(learner: Learner, card: Card, skill_id: str) -> list[Effect]:
    """For a miss that is traced to this skill, even one that is first met later in the day."""
    step = learner.catalogue.skills.get(skill_id)
    is_step = step is not None and skill_id != card.skill and learner.is_active(step)
    return [Effect(EventKind.RECALL, skill_id)] if is_step else []


class Scheduled(Training):
    # The answers of the same reviews, from before it was left and taken up again.
    _earlier: Sequence[AnswerRecord] = ()

    def trace_miss(self, skill_id: str) -> None:
        last = self.answered[-1]
        for recall in _recalls(self._learner, last.card, skill_id):
            if recall not in last.effects:
                self._learner.add_effect(last.record, recall)
                self.answered[-1] = replace(last, effects=(*last.effects, recall))
        super().trace_miss(skill_id)

    def _effects(
        self, ticket: Ticket, card: Card, verdict: Verdict, record: AnswerRecord
    ) -> Iterator[Effect]:
        skill = ticket.skill
        if verdict.slip:
            yield from _recalls(self._learner, card, verdict.slip.skill)
        if any(other.review == ticket.review for other in self.waiting[1:]):
            # A miss fails its review there and then, until the last card gives the real rating.
            # So leaving in the middle of a review, or a crash, cannot avoid that rating.
            if ticket.mode in _RATED and not verdict.right:
                yield Effect(EventKind.RATING, skill.id, Rating.Again)
            return
        earlier = [done for done in self.answered if done.ticket.review == ticket.review]
        before = (each for each in self._earlier if each.review == ticket.review)
        rating = rate(skill, (*before, *(done.record for done in earlier), record))
        if ticket.mode in _RATED:
            yield Effect(EventKind.RATING, skill.id, rating)
        if skill.whole_task and rating >= Rating.Good and ticket.mode is not Mode.RETRY:
            yield from _credits(self._learner, (*(done.card for done in earlier), card))


class Learn(Scheduled):
    purpose = Purpose.LEARN

    def result(self) -> Summary:
        title = "New skill complete" if self.is_complete else "New skill ended early"
        return summarise(self._learner, self.answered, title)
