"""What Today shows, the days ahead, and which cribs the learner needs."""

from collections import Counter
from datetime import date
from random import Random

from msgspec import Struct

from lasttake_core.cards.lesson import Lesson
from lasttake_core.cards.skill import Deck, deck_id_of
from lasttake_core.decks import curriculum
from lasttake_core.decks.courses import LONG_RACE, MATCH_PLAY, Course
from lasttake_core.decks.curriculum import DECKS, SprintKind
from lasttake_core.position import Stakes
from lasttake_core.store.records import Scope
from lasttake_core.study import days, scheduler
from lasttake_core.study.exam import ExamOffer, exam_offer
from lasttake_core.study.learner import Learner
from lasttake_core.study.placement import cards_for, skills_to_place
from lasttake_core.study.plan import Plan, days_away, plan_for
from lasttake_core.study.sprint import sprint_for
from lasttake_core.study.standing import CourseStatus, course_status

FORECAST_DAYS = 30


def forecast(learner: Learner, scope: Scope) -> list[int]:
    """Skills due on each day from `scope.since`."""
    waits: Counter[int] = Counter()
    for skill_id, schedule in learner.schedules.items():
        skill = learner.catalogue.skills.get(skill_id)
        wanted = skill and scope.deck in ("", skill.deck) and scope.skill in ("", skill_id)
        if skill and wanted and learner.is_active(skill):
            waits[scheduler.days_until_due(schedule, scope.since)] += 1
    return [waits[day] for day in range(FORECAST_DAYS)]


class Agenda(Struct, frozen=True):
    plan: Plan
    streak: int
    is_first_day: bool
    # The length of a long break, until the first card after it.
    days_away: int
    has_active_skills: bool
    answers_today: int
    # Those under way.
    courses: list[CourseStatus]
    redating: days.Redating | None
    # What Today may offer, the most pressing first. The placement test is given by its cards.
    placement_cards: int
    final: Course | None
    next_course: Course | None
    exam_offer: ExamOffer | None
    sprint: SprintKind | None


def agenda(learner: Learner, rng: Random) -> Agenda:
    plan = plan_for(learner, rng, learner.today)
    streak, longest = learner.streaks()
    answers = sum(tally.answers for tally in learner.store.tallies.by_day(Scope(plan.day)))
    courses = [course_status(learner, course) for course in learner.courses()]
    return Agenda(
        plan,
        streak,
        is_first_day=not longest,
        days_away=0 if answers else days_away(learner, plan.day),
        has_active_skills=any(map(learner.is_active, learner.catalogue.skills.values())),
        answers_today=answers,
        courses=courses,
        redating=days.redating(learner.store, plan.day),
        placement_cards=0 if learner.schedules else sum(map(cards_for, skills_to_place(learner))),
        final=next((each.course for each in courses if _is_final_due(each, plan.day)), None),
        next_course=_next_course(learner, courses),
        exam_offer=exam_offer(learner),
        sprint=sprint_for(learner),
    )


def _is_final_due(status: CourseStatus, today: date) -> bool:
    """A narrow miss is offered again the next day, and a wider one after a day of practice."""
    has_rested = all(
        (today - each.day).days >= (1 if status.standard.is_nearly_met_by(each) else 2)
        for each in status.finals
    )
    return status.is_ready and not status.passed_on and has_rested


def _next_course(learner: Learner, under_way: list[CourseStatus]) -> Course | None:
    """Once those under way are passed: the first that has been neither started nor declined."""
    if not under_way or not all(each.passed_on for each in under_way):
        return None
    switched = learner.settings.switches.keys()
    undecided = (
        course
        for course in curriculum.courses_for(learner.settings.goal)
        if course not in learner.courses() and switched.isdisjoint(d.id for d in course.decks)
    )
    return next(undecided, None)


def cribs_in_use(learner: Learner) -> list[str]:
    """The long race's decks, each other that is begun, and a goal's scores; less what is off."""
    met = {deck_id_of(skill_id) for skill_id in learner.skills_met()}
    always = (LONG_RACE, MATCH_PLAY) if learner.settings.goal is Stakes.MATCH else (LONG_RACE,)
    wanted = met | {deck.id for course in always for deck in course.decks}
    decks = [deck for deck in DECKS if deck.id in wanted and learner.is_on(deck)]
    return [deck.id for deck in decks or DECKS[:1]]


def own_crib(learner: Learner, deck: Deck) -> Lesson:
    """Without the methods that are switched off."""
    return deck.crib({track.id for track in deck.tracks if not learner.is_on(track)})
