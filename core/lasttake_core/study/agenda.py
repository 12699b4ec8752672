"""Where the learner stands: today, with each deck, and which cribs they need."""

from collections import Counter
from random import Random

from msgspec import Struct

from lasttake_core.cards.lesson import Lesson
from lasttake_core.cards.skill import Deck, Skill, deck_id_of
from lasttake_core.decks import curriculum
from lasttake_core.decks.curriculum import DECKS
from lasttake_core.store.records import Scope
from lasttake_core.study import days, placement, scheduler
from lasttake_core.study.exam import ExamOffer, exam_offer
from lasttake_core.study.learner import Learner, SkillState
from lasttake_core.study.pace import pace
from lasttake_core.study.plan import Plan, plan_for
from lasttake_core.study.scheduler import days_until_due

FORECAST_DAYS = 30


class Mastery(Struct, frozen=True):
    new: int
    learning: int
    mastered: int

    @property
    def total(self) -> int:
        return self.new + self.learning + self.mastered


def mastery(learner: Learner, deck: Deck) -> Mastery:
    counts = Counter(map(learner.state, deck.skills))
    return Mastery(counts[SkillState.NEW], counts[SkillState.LEARNING], counts[SkillState.MASTERED])


def forecast(learner: Learner, scope: Scope) -> list[int]:
    """Skills due on each day from `scope.since`."""
    waits: Counter[int] = Counter()
    for skill_id, schedule in learner.schedules.items():
        skill = learner.catalogue.skills.get(skill_id)
        wanted = skill and scope.deck in ("", skill.deck) and scope.skill in ("", skill_id)
        if skill and wanted and learner.is_active(skill):
            waits[scheduler.days_until_due(schedule, scope.since)] += 1
    return [waits[day] for day in range(FORECAST_DAYS)]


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


def own_crib(learner: Learner) -> list[Lesson]:
    """The main decks and each deck that is begun or that the goal needs, less what is off."""
    met = {deck_id_of(skill_id) for skill_id in learner.skills_met()}
    wanted = met | {deck.id for deck in curriculum.crib_decks(learner.settings.goal)}
    decks = [deck for deck in DECKS if deck.id in wanted and learner.is_on(deck)]
    return [_crib(learner, deck) for deck in decks or DECKS[:1]]


def _crib(learner: Learner, deck: Deck) -> Lesson:
    return deck.crib({track.id for track in deck.tracks if not learner.is_on(track)})
