"""How a sitting went."""

from collections import Counter

from msgspec import Struct

from lasttake_core.cards.skill import Skill
from lasttake_core.decks.slips import slip_title
from lasttake_core.store.tallies import ExamRecord
from lasttake_core.study.learner import Learner
from lasttake_core.study.rating import median_seconds
from lasttake_core.study.scheduler import days_until_due
from lasttake_core.study.sitting import Answered, Sitting


class SkillResult(Struct, frozen=True):
    skill: Skill
    answers: int
    correct: int
    seconds: float | None
    # Its title.
    commonest_slip: str
    # Set where this sitting moved the skill's schedule.
    days_until_due: int | None


class Summary(Struct, frozen=True):
    answers: int
    correct: int
    # Right in the last part, whatever happened on the way.
    decisions_right: int
    seconds_per_answer: float | None
    equity_lost_per_decision: float | None
    skills: tuple[SkillResult, ...]
    # For a completed exam: its own result, and those of the others.
    exam: ExamRecord | None
    other_exams: tuple[ExamRecord, ...]


def summarise(learner: Learner, sitting: Sitting) -> Summary:
    answered = sitting.answered
    by_skill: dict[str, list[Answered]] = {}
    for each in answered:
        by_skill.setdefault(each.record.skill, []).append(each)
    losses = [each.record.equity_lost for each in answered if each.record.equity_lost is not None]
    exams = learner.store.tallies.exams() if sitting.is_exam else {}
    return Summary(
        answers=len(answered),
        correct=sum(each.record.correct for each in answered),
        decisions_right=sum(each.verdict.main.right for each in answered),
        seconds_per_answer=median_seconds(each.record.ms for each in answered),
        equity_lost_per_decision=sum(losses) / len(losses) if losses else None,
        skills=tuple(_result(learner, answers) for answers in by_skill.values()),
        exam=exams.pop(sitting.id, None),
        other_exams=tuple(exams.values()),
    )


def _result(learner: Learner, answers: list[Answered]) -> SkillResult:
    skill = answers[0].ticket.skill
    slips = Counter(each.record.slip for each in answers if each.record.slip)
    schedule = learner.schedules.get(skill.id)
    rated = any(each.rating for each in answers)
    return SkillResult(
        skill,
        answers=len(answers),
        correct=sum(each.record.correct for each in answers),
        seconds=median_seconds(each.record.ms for each in answers),
        commonest_slip=slip_title(slips.most_common(1)[0][0]) if slips else "",
        days_until_due=days_until_due(schedule, learner.today) if schedule and rated else None,
    )
