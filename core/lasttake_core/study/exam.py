"""The exam: fresh races in a mix that is fixed by the goal and the courses, so that results
compare."""

from enum import StrEnum
from itertools import cycle, islice
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from lasttake_core.cards.lesson import lesson_text, parse_lesson
from lasttake_core.cards.request import ANY, Request
from lasttake_core.decks import curriculum
from lasttake_core.decks.courses import BEAR_OFF, COUNTING, MATCH_PLAY
from lasttake_core.decks.fitting import Fit
from lasttake_core.position import Player, Score, Stakes
from lasttake_core.store.records import Mode, Purpose
from lasttake_core.study.drill import Practice, like_miss
from lasttake_core.study.exam_result import ExamPart, ExamResult, exam_result, part_at_fault
from lasttake_core.study.learner import Learner, SkillState
from lasttake_core.study.sitting import Answered, Sitting
from lasttake_core.study.tickets import Ticket, new_seed

_SHORT, _MEDIUM, _LONG = (25, 50), (51, 80), (81, 120)
_AS_LONG_RACES = {_SHORT: (61, 70), _MEDIUM: (71, 85), _LONG: (86, 120)}
_CARDS_A_MISS, _LONGEST_DRILL = 2, 10
DAYS_BETWEEN = 10
# How the log names the mix for each goal.
_VARIANTS = {Stakes.ANY: "general", Stakes.MONEY: "money", Stakes.MATCH: "match"}
# Changing a mix ends comparison with earlier exams, so it needs a new `records.RULES`.
# Each problem's length, side and cube, and its score in each mix, with the doubler's first.
_PROBLEMS: tuple[tuple[tuple[int, int], Player, int, dict[Stakes, tuple[int, int]]], ...] = (
    (_SHORT, Player.ROLLER, 1, {}),
    (_SHORT, Player.OPPONENT, 2, {Stakes.MATCH: (5, 4)}),
    (_MEDIUM, Player.ROLLER, 2, {Stakes.MATCH: (4, 6)}),
    (_MEDIUM, Player.ROLLER, 1, {Stakes.ANY: (5, 5), Stakes.MATCH: (2, 4)}),
    (_MEDIUM, Player.OPPONENT, 1, {Stakes.MATCH: (2, 1)}),
    (_LONG, Player.ROLLER, 1, {Stakes.MATCH: (7, 5)}),
    (_LONG, Player.OPPONENT, 1, {}),
    (_LONG, Player.OPPONENT, 1, {Stakes.ANY: (3, 3), Stakes.MATCH: (5, 2)}),
)


class Mix(Struct, frozen=True):
    """It asks nothing that the learner's courses do not teach."""

    stakes: Stakes
    long_only: bool = False
    counts_given: bool = False

    @classmethod
    def of(cls, learner: Learner) -> "Mix":
        courses = learner.courses()
        stakes = learner.settings.goal if MATCH_PLAY in courses else Stakes.MONEY
        return cls(stakes, BEAR_OFF not in courses, COUNTING not in courses)

    @property
    def variant(self) -> str:
        terms = _VARIANTS[self.stakes], "long" * self.long_only, "counts" * self.counts_given
        return "-".join(filter(None, terms))

    @property
    def requests(self) -> list[Request]:
        return [
            Request(
                scores=(Score(away[self.stakes]) if self.stakes in away else None,),
                cube=cube,
                pips=_AS_LONG_RACES[pips] if self.long_only else pips,
                side=side,
                counts_given=self.counts_given,
            )
            for pips, side, cube, away in _PROBLEMS
        ]


class Exam(Sitting):
    """It is always timed, and gives its verdicts at the end."""

    purpose = Purpose.EXAM
    stops_for_feedback = False
    leaving_warning = ("An unfinished exam gives no result. Your answers are kept.", "End the exam")

    def __init__(self, learner: Learner, rng: Random) -> None:
        mix, review = Mix.of(learner), new_seed(rng)
        self.briefing = parse_lesson(lesson_text("exam"), {})
        tickets = [
            Ticket(curriculum.EXAM_TASK, Mode.EXAM, review, new_seed(rng), request)
            for request in rng.sample(mix.requests, len(_PROBLEMS))
        ]
        super().__init__(learner, rng, tickets, variant=mix.variant)

    def heading(self, ticket: Ticket) -> str:
        return ""

    @property
    def is_timed(self) -> bool:
        return True

    @property
    def is_complete(self) -> bool:
        """It needs every one of its cards, or it could not be compared with another."""
        return len(self.answered) == len(_PROBLEMS)

    def result(self) -> ExamResult:
        has_misses = not all(each.verdict.right for each in self.answered)
        return exam_result(self._learner, self, self._drill_misses if has_misses else None)

    def _drill_misses(self) -> Sitting:
        """Fresh cards like those missed, the costliest first."""
        missed = [each for each in self.answered if not each.verdict.right]
        missed.sort(key=lambda each: -(each.record.equity_lost or 0))
        dealt = islice(cycle(missed), min(_CARDS_A_MISS * len(missed), _LONGEST_DRILL))
        rng, review = self._rng, new_seed(self._rng)
        tickets = [
            Ticket(fit.skill, Mode.PRACTICE, review, new_seed(rng), fit.request)
            for fit in map(self._to_practise, dealt)
        ]
        return Practice(self._learner, rng, tickets)

    def _to_practise(self, missed: Answered) -> Fit:
        """The skill at fault if the learner has met it, and otherwise the exam's own."""
        skill = {
            ExamPart.COUNTING: curriculum.EXAM_COUNT,
            ExamPart.ESTIMATING: curriculum.EXAM_CHANCE,
            ExamPart.DECIDING: curriculum.EXAM_DECISIONS[missed.card.view.you],
        }[part_at_fault(missed.verdict)]
        if self._learner.state(skill) is SkillState.NEW:
            skill = missed.ticket.skill
        like = like_miss(Fit(skill, ANY), missed.card).request
        asked = missed.ticket.request
        return Fit(skill, replace(like, pips=asked.pips, counts_given=asked.counts_given))


class ExamOffer(StrEnum):
    BASELINE = "baseline"
    AGAIN = "again"


def exam_offer(learner: Learner) -> ExamOffer | None:
    """Not before the cube action and the estimate have been taught, unless they are off."""
    latest = learner.store.log.latest_exam_day(learner.today, Mix.of(learner).variant)
    if latest is None:
        needed = set(learner.syllabus()).intersection(curriculum.BEFORE_AN_EXAM)
        is_ready = learner.schedules and all(skill.id in learner.schedules for skill in needed)
        return ExamOffer.BASELINE if is_ready else None
    return ExamOffer.AGAIN if (learner.today - latest).days >= DAYS_BETWEEN else None
