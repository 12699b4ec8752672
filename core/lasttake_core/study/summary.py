"""How a sitting went: what was learnt, what got quicker, and what comes tomorrow."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from statistics import fmean

from fsrs import Rating
from msgspec import Struct
from msgspec.structs import replace

from lasttake_core.cards.skill import Skill
from lasttake_core.decks.catalogue import Catalogue, slip_title
from lasttake_core.store.records import AnswerRecord
from lasttake_core.study.changes import TOLD, Aspect, Change, compare
from lasttake_core.study.form import is_in_time
from lasttake_core.study.learner import Learner
from lasttake_core.study.scheduler import days_until_due
from lasttake_core.study.sitting import Answered, Sitting
from lasttake_core.wording import counted, listed

_MOSTLY = 0.75
_MOST_LINES = 4


class SkillResult(Struct, frozen=True):
    skill: Skill
    answers: int
    correct: int
    # On its recent cards, this sitting's among them.
    seconds: float | None
    # Its title.
    commonest_slip: str
    # None for a skill that is not begun.
    days_until_due: int | None


class Tomorrow(Struct, frozen=True):
    reviews: int
    new: tuple[Skill, ...]


class SprintOffer(Struct, frozen=True):
    title: str
    begin: Callable[[], Sitting]


class Section(Struct, frozen=True):
    heading: str
    lines: tuple[str, ...]


class Summary(Struct, frozen=True):
    title: str
    answers: int
    correct: int
    # Right and within the target. None where nothing was timed.
    in_time: int | None
    equity_lost_per_decision: float | None
    skills: tuple[SkillResult, ...]
    # Passed for the first time, or new and mostly right, in the order of teaching.
    learnt: tuple[Skill, ...]
    # Since their first day.
    quicker: tuple[Change, ...]
    # Only once the day's own sitting is complete.
    tomorrow: Tomorrow | None
    # Those three in words.
    sections: tuple[Section, ...] = ()
    # Those of practice.
    misses: tuple[Answered, ...] = ()
    # Begins more of the same practice.
    again: Callable[[], Sitting] | None = None
    # At the end of a day.
    milestones: tuple[str, ...] = ()
    sprint: SprintOffer | None = None


def summarise(
    learner: Learner,
    answered: Sequence[Answered],
    title: str,
    tomorrow: Tomorrow | None = None,
    earlier: Sequence[AnswerRecord] = (),
) -> Summary:
    """`earlier` holds the answers from before a pause."""
    # A drill may ask positions that were never saved, and a saved one may have been deleted.
    skills = learner.catalogue.skills | {e.record.skill: e.ticket.skill for e in answered}
    earlier = [each for each in earlier if each.skill in skills]
    records = [*earlier, *(each.record for each in answered)]
    by_skill: dict[str, list[AnswerRecord]] = {}
    for each in records:
        by_skill.setdefault(each.skill, []).append(each)
    losses = [each.equity_lost for each in records if each.equity_lost is not None]
    is_timed = any(each.ms is not None for each in records)
    gains = (each for each in compare(learner).changes if each.measure is Aspect.SECONDS)
    summary = Summary(
        title,
        answers=len(records),
        correct=sum(each.correct for each in records),
        in_time=sum(is_in_time(each, skills[each.skill]) for each in records) if is_timed else None,
        equity_lost_per_decision=sum(losses) / len(losses) if losses else None,
        skills=tuple(_result(learner, skills[id], answers) for id, answers in by_skill.items()),
        learnt=_learnt(learner, _last_ratings(learner, earlier, answered), by_skill),
        quicker=tuple(each for each in gains if each.better and each.skill in by_skill),
        tomorrow=tomorrow,
    )
    return replace(summary, sections=_sections(summary, learner.catalogue))


def _last_ratings(
    learner: Learner, earlier: Sequence[AnswerRecord], answered: Sequence[Answered]
) -> dict[str, Rating]:
    events = learner.store.log.ratings_from(earlier) if earlier else ()
    before = {each.skill: Rating(int(each.value)) for each in events if each.skill and each.value}
    effects = (effect for done in answered for effect in done.effects)
    return before | {effect.skill: effect.rating for effect in effects if effect.rating}


def _learnt(
    learner: Learner, last_ratings: dict[str, Rating], by_skill: dict[str, list[AnswerRecord]]
) -> tuple[Skill, ...]:
    def is_learnt(skill_id: str) -> bool:
        if last_ratings[skill_id] is not Rating.Again:
            # It may have been reset during a pause.
            return skill_id in learner.schedules and learner.schedules[skill_id].passes == 1
        # A first review may go badly, and the rest of the sitting well.
        right = [each.correct for each in by_skill[skill_id]]
        return not learner.has_passed(skill_id) and fmean(right) >= _MOSTLY

    return tuple(s for s in learner.syllabus() if s.id in last_ratings and is_learnt(s.id))


def _result(learner: Learner, skill: Skill, answers: list[AnswerRecord]) -> SkillResult:
    slips = Counter(each.slip for each in answers if each.slip)
    schedule = learner.schedules.get(skill.id)
    return SkillResult(
        skill,
        answers=len(answers),
        correct=sum(each.correct for each in answers),
        seconds=learner.form(skill).seconds,
        commonest_slip=slip_title(slips.most_common(1)[0][0]) if slips else "",
        days_until_due=days_until_due(schedule, learner.today) if schedule else None,
    )


def _sections(summary: Summary, catalogue: Catalogue) -> tuple[Section, ...]:
    learnt = dict.fromkeys(skill.rule or skill.lesson_title for skill in summary.learnt)
    quicker = (each.in_words(catalogue.title(each.skill)) for each in summary.quicker)
    found = (
        Section("You learnt", tuple(learnt)),
        Section("Quicker than on your first day", tuple(quicker)[:TOLD]),
        Section("Tomorrow", _tomorrow_lines(summary.tomorrow, catalogue)),
    )
    return tuple(section for section in found if section.lines)


def _tomorrow_lines(tomorrow: Tomorrow | None, catalogue: Catalogue) -> tuple[str, ...]:
    if tomorrow is None:
        return ()
    lines = []
    if new := [f"“{title}”" for title in lesson_titles(tomorrow.new, catalogue)[:_MOST_LINES]]:
        lines.append(f"You will learn {listed(new)}.")
    elif tomorrow.reviews:
        lines.append(f"You will review {counted(tomorrow.reviews, 'skill')}.")
    return tuple(lines) or ("Nothing is due, so there is time to work on your speed.",)


def lesson_titles(skills: Iterable[Skill], catalogue: Catalogue) -> list[str]:
    """The facts of one table are named once, by their lesson."""
    titles = (s.lesson_title if s.place else catalogue.title(s.id) for s in skills)
    return list(dict.fromkeys(titles))
