"""When Today offers the exam."""

from enum import StrEnum

from lasttake_core.study.exam import mix_for
from lasttake_core.study.learner import Learner

DAYS_BETWEEN = 10


class ExamOffer(StrEnum):
    BASELINE = "baseline"
    AGAIN = "again"


def exam_offer(learner: Learner) -> ExamOffer | None:
    """Not before the first sitting, which teaches what a take is."""
    latest = learner.store.log.latest_exam_day(learner.today, mix_for(learner))
    if latest is None:
        return ExamOffer.BASELINE if learner.schedules else None
    return ExamOffer.AGAIN if (learner.today - latest).days >= DAYS_BETWEEN else None
