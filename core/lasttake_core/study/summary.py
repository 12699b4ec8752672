"""How a sitting went: what was learnt, what got quicker, and what comes tomorrow."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from statistics import fmean, median

from fsrs import Rating
from msgspec import Struct
from msgspec.structs import replace

from lasttake_core.cards.skill import Skill
from lasttake_core.decks.catalogue import Catalogue, slip_title
from lasttake_core.store.records import AnswerRecord, Scope
from lasttake_core.study.learner import Learner
from lasttake_core.study.pace import RECENT_ANSWERS, median_seconds
from lasttake_core.study.scheduler import days_until_due
from lasttake_core.study.sitting import Answered, Sitting
from lasttake_core.wording import counted, seconds

FEWEST_TO_TIME = 3
# Less of a gain than this is only the luck of the cards.
QUICKER = 0.8
_MOSTLY = 0.75
_MOST_LINES = 4


class SkillResult(Struct, frozen=True):
    skill: Skill
    answers: int
    correct: int
    seconds: float | None
    # Its title.
    commonest_slip: str
    # Set where this sitting moved the skill's schedule.
    days_until_due: int | None


class Quicker(Struct, frozen=True):
    """Seconds per right answer, in this sitting and in those just before it."""

    skill: Skill
    before: float
    now: float


class Tomorrow(Struct, frozen=True):
    reviews: int
    new: tuple[Skill, ...]


class Section(Struct, frozen=True):
    heading: str
    lines: tuple[str, ...]


class Summary(Struct, frozen=True):
    title: str
    answers: int
    correct: int
    seconds_per_answer: float | None
    equity_lost_per_decision: float | None
    skills: tuple[SkillResult, ...]
    # Passed for the first time, or new and mostly right, in the order of the path.
    learnt: tuple[Skill, ...]
    quicker: tuple[Quicker, ...]
    # Only once the day's own sitting is complete.
    tomorrow: Tomorrow | None
    # Those three in words.
    sections: tuple[Section, ...] = ()
    # Begins more of the same practice.
    again: Callable[[], Sitting] | None = None


def summarise(
    learner: Learner, answered: Sequence[Answered], title: str, tomorrow: Tomorrow | None = None
) -> Summary:
    by_skill: dict[str, list[Answered]] = {}
    for each in answered:
        by_skill.setdefault(each.record.skill, []).append(each)
    losses = [each.record.equity_lost for each in answered if each.record.equity_lost is not None]
    summary = Summary(
        title,
        answers=len(answered),
        correct=sum(each.record.correct for each in answered),
        seconds_per_answer=median_seconds(each.record.ms for each in answered),
        equity_lost_per_decision=sum(losses) / len(losses) if losses else None,
        skills=tuple(_result(learner, answers) for answers in by_skill.values()),
        learnt=_learnt(learner, answered, by_skill),
        quicker=tuple(sorted(_quicker(learner, by_skill), key=lambda each: each.now / each.before)),
        tomorrow=tomorrow,
    )
    return replace(summary, sections=_sections(summary, learner.catalogue))


def _learnt(
    learner: Learner, answered: Sequence[Answered], by_skill: dict[str, list[Answered]]
) -> tuple[Skill, ...]:
    effects = (effect for done in answered for effect in done.effects)
    last_ratings = {effect.skill: effect.rating for effect in effects if effect.rating}

    def is_learnt(skill_id: str) -> bool:
        if last_ratings[skill_id] is not Rating.Again:
            return learner.schedules[skill_id].passes == 1
        # A first review may go badly, and the rest of the sitting well.
        right = [each.record.correct for each in by_skill[skill_id]]
        return not learner.has_passed(skill_id) and fmean(right) >= _MOSTLY

    return tuple(s for s in learner.course() if s.id in last_ratings and is_learnt(s.id))


def _quicker(learner: Learner, by_skill: dict[str, list[Answered]]) -> Iterator[Quicker]:
    def times(records: Iterable[AnswerRecord]) -> list[int]:
        return [each.ms for each in records if each.correct and each.ms]

    for skill_id, answers in by_skill.items():
        first = answers[0]
        earlier = learner.store.log.latest_answers(
            RECENT_ANSWERS, Scope(skill=skill_id), before=first.record.id
        )
        now, before = times(each.record for each in answers), times(earlier)
        if min(len(now), len(before)) >= FEWEST_TO_TIME and median(now) <= QUICKER * median(before):
            yield Quicker(first.ticket.skill, median(before) / 1000, median(now) / 1000)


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


def _sections(summary: Summary, catalogue: Catalogue) -> tuple[Section, ...]:
    learnt = (skill.rule or catalogue.title(skill.id) for skill in summary.learnt)
    quicker = (
        f"{catalogue.title(each.skill.id)}: {_time_change(each.before, each.now)}"
        for each in summary.quicker
    )
    found = (
        Section("You learnt", tuple(learnt)),
        Section("You got quicker", tuple(quicker)[:_MOST_LINES]),
        Section("Tomorrow", _tomorrow_lines(summary.tomorrow, catalogue)),
    )
    return tuple(section for section in found if section.lines)


def _time_change(before: float, now: float) -> str:
    return f"{seconds(before)} → {seconds(now)}".replace(" ", "\N{NO-BREAK SPACE}")


def _tomorrow_lines(tomorrow: Tomorrow | None, catalogue: Catalogue) -> tuple[str, ...]:
    if tomorrow is None:
        return ()
    new = (f"New: {catalogue.title(skill.id)}" for skill in tomorrow.new[:_MOST_LINES])
    if tomorrow.reviews:
        return f"{counted(tomorrow.reviews, 'skill')} to review", *new
    return tuple(new) or ("Nothing is due, so there is time for speed work.",)
