"""The day's study. It keeps to its minutes, and can be left and taken up again."""

from collections.abc import Sequence
from datetime import timedelta
from random import Random

from msgspec.structs import replace

from lasttake_core.cards.card import Card
from lasttake_core.cards.marking import Verdict
from lasttake_core.cards.skill import Skill
from lasttake_core.store.records import AnswerRecord, Mode, Purpose, SettingRecord
from lasttake_core.study.bookmark import Bookmark, as_setting, basis_of
from lasttake_core.study.learner import Learner
from lasttake_core.study.milestones import milestones
from lasttake_core.study.pace import LESSON_SECONDS, Paces, seconds_spent
from lasttake_core.study.plan import Plan, plan_for
from lasttake_core.study.scheduled import Scheduled
from lasttake_core.study.sprint import Sprint, sprint_for
from lasttake_core.study.summary import SprintOffer, Summary, Tomorrow, summarise
from lasttake_core.study.tickets import Ticket

# A sitting that is less late than this is left to run. It runs later for a lesson or a second try.
_GRACE_SECONDS, _GRACE_FOR_LEARNING = 20, 60
_LONGEST_RUN = 4


class Study(Scheduled):
    purpose = Purpose.STUDY

    def __init__(self, learner: Learner, rng: Random, plan: Plan) -> None:
        super().__init__(learner, rng, plan.tickets, plan.day)
        self._plan, self._paces = plan, Paces(learner)
        self._earlier = learner.store.log.studied_for(plan.day)

    def progress(self, place: int) -> tuple[str, float]:
        done, length = self._plan.done, self._plan.done + self.length
        return f"{done + place} of {length}", (done + len(self.answered)) / max(length, 1)

    def result(self) -> Summary:
        learner, done = self._learner, self._plan.done
        # The same cards as its counter includes.
        earlier = self._earlier[-done:] if done else ()
        if not learner.store.tallies.is_done(self._plan.day):
            title = "Paused. You can carry on from Today."
            return summarise(learner, self.answered, title, earlier=earlier)
        plan = plan_for(learner, self._rng, self._plan.day + timedelta(days=1))
        tomorrow = Tomorrow(len(plan.due), plan.new)
        kind = sprint_for(learner)
        return replace(
            summarise(learner, self.answered, "That is all for today", tomorrow, earlier),
            milestones=milestones(learner),
            sprint=kind and SprintOffer(kind.title, lambda: Sprint(learner, self._rng, kind)),
        )

    def leave(self) -> None:
        """An undo may have moved its place since the last answer."""
        if self.id and self.waiting:
            self._learner.refresh()
            self._learner.store.put_notes(self._bookmark(self.waiting))
        super().leave()

    def _notes(self, rest: Sequence[Ticket], record: AnswerRecord) -> Sequence[SettingRecord]:
        return self._bookmark(rest, record)

    def _bookmark(self, rest: Sequence[Ticket], *latest: AnswerRecord) -> list[SettingRecord]:
        answers = len(self.answered) + len(latest)
        bookmark = Bookmark(tuple(rest), self._plan.done + answers, self._seconds_left(*latest))
        basis = basis_of(self._learner, self._plan.day, len(self._earlier) + answers)
        return [as_setting(bookmark, basis)]

    def _seconds_left(self, *latest: AnswerRecord) -> float:
        """`latest` is the answer to the first waiting ticket, if it has just been given."""
        done = [(each.ticket, each.record) for each in self.answered]
        return self._plan.allowed - sum(
            seconds_spent(ticket.skill, record) + LESSON_SECONDS * ticket.lesson_first
            for ticket, record in (*done, *zip(self.waiting, latest, strict=False))
        )

    def _still_to_ask(
        self, ticket: Ticket, card: Card, verdict: Verdict, record: AnswerRecord
    ) -> list[Ticket]:
        """Misses and slow answers take their time from what matters least."""
        rest = super()._still_to_ask(ticket, card, verdict, record)
        paces, left = self._paces, self._seconds_left(record)
        begun = {each.review for each in (*self._earlier, record)}
        begun.update(each.ticket.review for each in self.answered)
        new = set(self._plan.new)
        while spare := _least_needed(rest, begun, new):
            is_learning = spare[0].mode in (Mode.NEW, Mode.RETRY)
            grace = _GRACE_FOR_LEARNING if is_learning else _GRACE_SECONDS
            if paces.of_tickets(rest) <= left + grace:
                break
            rest = [each for each in rest if each not in spare]
        if self._ends_in_a_long_run(ticket, rest):
            return [each for each in rest if each.mode is not Mode.RETRY]
        return rest

    def _ends_in_a_long_run(self, ticket: Ticket, rest: Sequence[Ticket]) -> bool:
        """With no other skill left to mix in, second tries would only repeat this one."""
        day = [*(each.ticket for each in self.answered), ticket, *rest]
        ending = day[-max(_LONGEST_RUN, len(rest)) - 1 :]
        return len(ending) > _LONGEST_RUN and all(each.skill is ticket.skill for each in ending)


def _least_needed(tickets: Sequence[Ticket], begun: set[int], new: set[Skill]) -> list[Ticket]:
    """A card of speed work or a review that has not begun; then a second try at an old skill;
    then a lesson; and last a second try at a `new` one."""
    spare = [t for t in tickets if t.rank and (t.mode is Mode.SPEED or t.review not in begun)]
    last = max(reversed(spare), key=lambda ticket: ticket.rank, default=None)
    retries = [ticket for ticket in tickets if ticket.mode is Mode.RETRY]
    if last is None or last.mode is Mode.NEW:
        old = [ticket for ticket in retries if ticket.skill not in new]
        if old or last is None:
            return (old or retries)[-1:]
    return [last] if last.mode is Mode.SPEED else [t for t in spare if t.review == last.review]
