"""The final that ends a course: a fixed mix of fresh cards, to a stated standard."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil
from random import Random

from msgspec import Struct

from lasttake_core.cards.lesson import Lesson
from lasttake_core.cards.request import Request
from lasttake_core.cards.skill import Skill
from lasttake_core.decks.courses import Course
from lasttake_core.decks.curriculum import lengths_taught
from lasttake_core.store.records import AnswerRecord, EventKind, Mode, Purpose
from lasttake_core.store.tallies import FinalRecord
from lasttake_core.study.drill import free_practice
from lasttake_core.study.learner import Learner
from lasttake_core.study.pace import LONGEST_ANSWER
from lasttake_core.study.sitting import Answered, Sitting
from lasttake_core.study.tickets import Ticket, mixed, new_seed
from lasttake_core.wording import duration, minutes_and_seconds

RIGHT_SHARE = 0.85
# The time allowed, as a multiple of the cards' targets: they come mixed, with no feedback between.
TIME_ALLOWED = 1.5
_ROUND_SECONDS = 15


class Standard(Struct, frozen=True):
    cards: int
    right: int
    # None where timing is off.
    seconds: int | None

    def __str__(self) -> str:
        if self.seconds is None:
            return f"To pass the final, get {self.right} of its {self.cards} cards right."
        return (
            f"To pass the final, get {self.right} of its {self.cards} cards right "
            f"in {minutes_and_seconds(self.seconds)}."
        )

    def is_met_by(self, answers: Sequence[AnswerRecord]) -> bool:
        is_right = len(answers) == self.cards and sum(a.correct for a in answers) >= self.right
        return is_right and (self.seconds is None or _seconds(answers) <= self.seconds)

    def is_nearly_met_by(self, final: FinalRecord) -> bool:
        """Within a card, and a twentieth of the time."""
        is_quick = self.seconds is None or (final.seconds or 0) <= 1.05 * self.seconds
        return final.right >= self.right - 1 and is_quick


def _seconds(answers: Sequence[AnswerRecord]) -> int:
    """As it is printed. An answer with no time was one that the learner walked away from."""
    return int(sum(LONGEST_ANSWER if each.ms is None else each.ms / 1000 for each in answers))


def problems_of(learner: Learner, course: Course) -> list[tuple[Skill, str]]:
    """Each card's skill and case. What is switched off is left out, unless that is most of it."""
    asked = (s for s in course.final if learner.is_on(s.track) and not s.why_unavailable)
    every = [(skill, case) for skill in asked for case in course.final[skill]]
    active = [(skill, case) for skill, case in every if learner.is_active(skill)]
    return active if 2 * len(active) >= len(every) else every


def standard_of(learner: Learner, course: Course) -> Standard:
    return _standard_for(learner, [skill for skill, _ in problems_of(learner, course)])


def _standard_for(learner: Learner, asked: Sequence[Skill]) -> Standard:
    allowed = TIME_ALLOWED * sum(skill.seconds for skill in asked)
    seconds = int(allowed // _ROUND_SECONDS * _ROUND_SECONDS) if learner.settings.timing else None
    return Standard(len(asked), ceil(RIGHT_SHARE * len(asked)), seconds)


class FinalResult(Struct, frozen=True):
    title: str
    passed: bool
    # Each figure that the standard has, with what it asks.
    figures: tuple[tuple[str, str], ...]
    advice: str
    answered: Sequence[Answered]
    again: Callable[[], Sitting]
    # Begins practice on the skills that were missed or slow, if any were.
    practise: Callable[[], Sitting] | None


class Final(Sitting):
    """It moves no schedule, and gives its verdicts at the end."""

    purpose = Purpose.FINAL
    stops_for_feedback = False
    leaving_warning = ("An unfinished final cannot be passed. Your answers are kept.", "End it")

    def __init__(self, learner: Learner, rng: Random, course: Course) -> None:
        self._course, self.standard = course, standard_of(learner, course)
        problems, review = problems_of(learner, course), new_seed(rng)
        tickets = [
            [Ticket(skill, Mode.FINAL, review, new_seed(rng), _request(learner, skill, case))]
            for skill, case in rng.sample(problems, len(problems))
        ]
        super().__init__(learner, rng, mixed(tickets), variant=course.id)
        self.briefing = Lesson(
            f"The final of “{course.title}”",
            (
                f"**{self.standard}**",
                "The cards are fresh, and come mixed from the whole course. There is no help, "
                "and you see the answers at the end.",
                "You can take the final again as often as you like.",
            ),
        )

    def go_on_without_engine(self, why: str) -> None:
        """It becomes the final of a computer that has no engine."""
        rest = (each.skill for each in self.waiting if not each.skill.needs_engine)
        asked = [*(each.ticket.skill for each in self.answered), *rest]
        self.standard = _standard_for(self._learner, asked)
        super().go_on_without_engine(why)

    def _end(self, outcome: EventKind) -> None:
        is_passed = outcome is EventKind.COMPLETED and self.standard.is_met_by(self._records)
        super()._end(EventKind.PASSED if is_passed else outcome)

    def heading(self, ticket: Ticket) -> str:
        return ""

    def progress(self, place: int) -> tuple[str, float]:
        words, share = super().progress(place)
        if self.standard.seconds is None:
            return words, share
        used = duration(_seconds(self._records))
        return f"{words}  ·  {used} of {duration(self.standard.seconds)} used", share

    def result(self) -> FinalResult:
        standard, records = self.standard, self._records
        passed, right = standard.is_met_by(records), sum(each.correct for each in records)
        figures = [(f"{right} of {len(records)}", f"right (you need {standard.right})")]
        if standard.seconds is not None:
            allowed = f"your time (the limit is {duration(standard.seconds)})"
            figures.append((duration(_seconds(records)), allowed))
        weak = [each.ticket.skill for each in self.answered if not self._went_well(each)]
        return FinalResult(
            f"You have passed “{self._course.title}”" if passed else "You have not passed yet",
            passed,
            tuple(figures),
            self._advice(passed=passed, is_accurate=right >= standard.right),
            self.answered,
            partial(Final, self._learner, self._rng, self._course),
            partial(free_practice, self._learner, self._rng, [*dict.fromkeys(weak)])
            if weak
            else None,
        )

    @property
    def _records(self) -> list[AnswerRecord]:
        return [each.record for each in self.answered]

    def _went_well(self, answered: Answered) -> bool:
        return answered.is_in_time if self.is_timed else answered.verdict.right

    def _advice(self, *, passed: bool, is_accurate: bool) -> str:
        if len(self.answered) < self.standard.cards:
            return "The final was not finished, so it has no result."
        if passed:
            return "Its skills will keep coming back in your daily study, so that they stay quick."
        if is_accurate:
            return "You were accurate enough, but too slow. Your daily study will work on that."
        return "You missed too many cards. Open each miss below to see its working."

    def _outcome(self, last: AnswerRecord) -> EventKind:
        passed = self.standard.is_met_by([*self._records, last])
        return EventKind.PASSED if passed else EventKind.COMPLETED


def _request(learner: Learner, skill: Skill, case: str) -> Request:
    return Request(case=case, pips=lengths_taught(skill, learner.has_passed))
