"""How a sitting went."""

from collections import Counter
from dataclasses import dataclass
from datetime import date

from lasttake_core.cards.skill import Skill
from lasttake_core.store.tallies import ExamRecord
from lasttake_core.study.rating import median_seconds
from lasttake_core.study.sitting import Answered, Sitting


@dataclass(frozen=True, slots=True)
class SkillResult:
    skill: Skill
    answers: int
    correct: int
    seconds: float | None
    commonest_slip: str
    # Set where this sitting moved the skill's schedule.
    next_due: date | None


@dataclass(frozen=True, slots=True)
class Summary:
    answers: int
    correct: int
    # Right in the last part, whatever happened on the way.
    decisions_right: int
    seconds_per_answer: float | None
    equity_lost_per_decision: float | None
    skills: tuple[SkillResult, ...]
    # After a completed exam: every exam so far, this one last.
    exams: tuple[ExamRecord, ...]


def summarise(sitting: Sitting) -> Summary:
    answered = sitting.answered
    by_skill: dict[str, list[Answered]] = {}
    for each in answered:
        by_skill.setdefault(each.record.skill, []).append(each)
    losses = [each.record.equity_lost for each in answered if each.record.equity_lost is not None]
    completed_exam = sitting.is_exam and not sitting.waiting
    return Summary(
        answers=len(answered),
        correct=sum(each.record.correct for each in answered),
        decisions_right=sum(each.verdict.main.right for each in answered),
        seconds_per_answer=median_seconds(each.record.ms for each in answered),
        equity_lost_per_decision=sum(losses) / len(losses) if losses else None,
        skills=tuple(_result(sitting, answers) for answers in by_skill.values()),
        exams=tuple(sitting.learner.store.tallies.exams()) if completed_exam else (),
    )


def _result(sitting: Sitting, answers: list[Answered]) -> SkillResult:
    skill = answers[0].ticket.skill
    slips = Counter(each.record.slip for each in answers if each.record.slip)
    schedule = sitting.learner.schedules.get(skill.id)
    rated = any(each.rating for each in answers)
    return SkillResult(
        skill,
        answers=len(answers),
        correct=sum(each.record.correct for each in answers),
        seconds=median_seconds(each.record.ms for each in answers),
        commonest_slip=slips.most_common(1)[0][0] if slips else "",
        next_due=schedule.due_day if schedule and rated else None,
    )
