"""Where the learner stands today, and with each deck."""

from random import Random

from msgspec import Struct

from lasttake_core.cards.skill import Deck, Skill
from lasttake_core.stats.progress import Mastery, forecast, mastery
from lasttake_core.store.scope import Scope
from lasttake_core.study import days, placement
from lasttake_core.study.exam_offer import ExamOffer, exam_offer
from lasttake_core.study.learner import Learner, SkillState
from lasttake_core.study.pace import pace
from lasttake_core.study.plan import Plan, plan_for
from lasttake_core.study.scheduler import days_until_due


class Upcoming(Struct, frozen=True):
    """The next day with reviews, after today."""

    in_days: int
    skills: int


class Agenda(Struct, frozen=True):
    plan: Plan
    streak: int
    is_first_day: bool
    has_active_skills: bool
    answers_today: int
    upcoming: Upcoming | None
    # By the id of each deck that is switched on and has skills.
    path: dict[str, Mastery]
    redating: days.Redating | None
    exam_offer: ExamOffer | None
    # Until a first skill is begun. It stays in the menu.
    offers_placement: bool
    # Offered once the whole path has been begun, unless the player has switched it on or off.
    elective: Deck | None


class SkillStatus(Struct, frozen=True):
    skill: Skill
    state: SkillState
    # None for a skill that no sitting will bring up.
    days_until_due: int | None
    # The learner's recent seconds per answer.
    pace: float | None
    is_begun: bool
    is_suspended: bool


class DeckStatus(Struct, frozen=True):
    skills: tuple[SkillStatus, ...]
    # Those on a track that is switched on.
    to_practise: tuple[Skill, ...]
    is_begun: bool


def agenda(learner: Learner, rng: Random) -> Agenda:
    plan = plan_for(learner, rng, learner.today)
    streak, longest = learner.streaks()
    catalogue, today = learner.catalogue, Scope(plan.day)
    due = enumerate(forecast(learner, today))
    return Agenda(
        plan,
        streak,
        is_first_day=not longest,
        has_active_skills=any(map(learner.is_active, catalogue.skills.values())),
        answers_today=sum(tally.answers for tally in learner.store.tallies.by_day(today)),
        upcoming=next((Upcoming(wait, count) for wait, count in due if wait and count), None),
        path={
            deck.id: mastery(learner, deck)
            for deck in catalogue.decks.values()
            if deck.skills and learner.is_on(deck)
        },
        redating=days.redating(learner.store, plan.day),
        exam_offer=exam_offer(learner),
        offers_placement=not learner.schedules and placement.has_tasks(learner),
        elective=_elective_on_offer(learner),
    )


def _elective_on_offer(learner: Learner) -> Deck | None:
    if any(skill.id not in learner.schedules for skill in learner.course()):
        return None
    undecided = (
        d for d in learner.catalogue.decks.values() if d.id not in learner.settings.switches
    )
    return next((deck for deck in undecided if not learner.is_on(deck)), None)


def deck_status(learner: Learner, deck: Deck) -> DeckStatus:
    today = learner.today

    def status(skill: Skill) -> SkillStatus:
        schedule = learner.schedules.get(skill.id)
        return SkillStatus(
            skill,
            learner.state(skill),
            days_until_due(schedule, today) if schedule and learner.is_active(skill) else None,
            pace(learner, skill),
            is_begun=schedule is not None,
            is_suspended=skill.id in learner.suspended,
        )

    skills = tuple(map(status, deck.skills))
    return DeckStatus(
        skills,
        to_practise=tuple(each.skill for each in skills if each.state is not SkillState.OFF),
        is_begun=any(each.is_begun for each in skills),
    )
