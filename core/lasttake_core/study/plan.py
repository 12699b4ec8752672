"""What to study on a day: what is due, a few new skills, and speed work to fill the time."""

from datetime import date
from itertools import cycle
from random import Random

from msgspec import Struct

from lasttake_core.cards.skill import Kind, Skill
from lasttake_core.decks import curriculum, my_positions
from lasttake_core.store.records import Mode
from lasttake_core.study import dealing, goal, scheduler
from lasttake_core.study.learner import Learner
from lasttake_core.study.pace import FEEDBACK_SECONDS, LESSON_SECONDS, UNPRACTISED_PACE, Paces
from lasttake_core.study.tickets import Ticket, mixed

NEW_PER_TEN_MINUTES = 4
# On the main line this share of the day is kept for new skills, even from reviews that are due.
MAIN_LINE_SHARE = 0.5
EXTRA_MINUTES = 5
SHORTEST_SITTING_SECONDS = 90
OVERRUN_SECONDS = 45


class Plan(Struct, frozen=True):
    day: date
    tickets: tuple[Ticket, ...]
    due: tuple[Skill, ...]
    new: tuple[Skill, ...]
    saved: tuple[Skill, ...]
    speed: tuple[Skill, ...]
    # Due skills that do not fit the day's minutes. They come in the next days' portions.
    postponed: int
    seconds: float
    outlook: goal.Outlook | None

    @property
    def minutes(self) -> int:
        return max(1, round(self.seconds / 60))


def plan_for(learner: Learner, rng: Random, day: date, *, extra: bool = False) -> Plan:
    """What is left of the day's minutes; with `extra`, a few minutes more."""
    return _Planner(learner, rng, day, extra).plan()


class _Planner:
    def __init__(self, learner: Learner, rng: Random, day: date, extra: bool) -> None:
        self._learner, self._rng, self._day, self._extra = learner, rng, day, extra
        self._course = learner.course()
        self._own = list(filter(learner.is_active, learner.catalogue.decks[my_positions.ID].skills))
        active = (*self._course, *self._own)
        self._taught = {skill.lesson for skill in active if learner.has_passed(skill.id)}
        self._paces = Paces(learner)
        self._outlook = goal.outlook(learner, day, self._paces)
        self._seconds = 0.0
        self._efforts = {each.skill: each for each in learner.store.tallies.efforts(day)}
        finished = learner.store.tallies.is_done(day)
        allowed = 0 if finished else 60 * learner.settings.minutes - self._spent()
        self._budget = 60 * EXTRA_MINUTES if extra else allowed

    def plan(self) -> Plan:
        due = self._most_urgent_first(self._due(self._course))
        reviews = self._fitting(due, self._budget * (1 - self._share_kept_for_new(due)))
        # Otherwise nothing is new while there is a backlog: it would only add to that.
        new = self._new() if len(reviews) == len(due) or self._share_kept_for_new(due) else []
        taken = set(_skills(reviews))
        reviews += self._fitting([skill for skill in due if skill not in taken], self._budget)
        postponed = len(due) - len(reviews)
        reviews += self._fitting(self._fading_by_the_goal(due), self._budget)
        saved = self._saved()
        speed = self._speed_work([tickets[0].skill for tickets in new])

        lessons = [tickets for tickets in reviews if tickets[0].lesson_first]
        plain = [tickets for tickets in reviews if not tickets[0].lesson_first]
        self._rng.shuffle(plain)
        tickets = (
            *mixed(plain),
            *(ticket for tickets in (*lessons, *new) for ticket in tickets),
            *mixed(saved),
            *mixed(speed),
        )
        return Plan(
            self._day,
            tickets,
            due=_skills(reviews),
            new=_skills(new),
            saved=_skills(saved),
            speed=_skills(speed),
            postponed=postponed,
            seconds=self._seconds,
            outlook=self._outlook,
        )

    def _spent(self) -> float:
        """The day's time on the course so far, reckoned as a plan reckons it."""
        seconds = float(LESSON_SECONDS * len({skill.lesson for skill in self._begun_today()}))
        for skill in self._course:
            if effort := self._efforts.get(skill.id):
                untimed = (effort.answers - effort.timed) * UNPRACTISED_PACE * skill.seconds
                seconds += effort.ms / 1000 + untimed + FEEDBACK_SECONDS * effort.answers
        return seconds

    def _begun_today(self) -> list[Skill]:
        begun = {skill for skill, effort in self._efforts.items() if effort.as_new}
        return [s for s in self._course if s.id in begun and s.id in self._learner.schedules]

    def _needs_lesson(self, skill: Skill) -> bool:
        return skill.lesson not in self._taught

    def _cost(self, skill: Skill, mode: Mode) -> float:
        return self._paces.of_review(skill, mode) + LESSON_SECONDS * self._needs_lesson(skill)

    def _fits(self, skill: Skill, mode: Mode, budget: float) -> bool:
        """The first review always fits, so that a long one is never shut out for good."""
        if not self._seconds and self._budget >= SHORTEST_SITTING_SECONDS:
            return True
        cost = self._cost(skill, mode)
        return self._seconds + cost - min(cost / 2, OVERRUN_SECONDS) <= budget

    def _take(self, skill: Skill, mode: Mode) -> list[Ticket]:
        self._seconds += self._cost(skill, mode)
        lesson_first = self._needs_lesson(skill)
        self._taught.add(skill.lesson)
        return dealing.own_review(self._learner, self._rng, skill, mode, lesson_first=lesson_first)

    def _due(self, skills: list[Skill]) -> list[Skill]:
        schedules = self._learner.schedules
        return [s for s in skills if s.id in schedules and schedules[s.id].due_day <= self._day]

    def _most_urgent_first(self, skills: list[Skill]) -> list[Skill]:
        """What holds other skills up, and then the likeliest to be forgotten."""
        schedules = self._learner.schedules
        return sorted(
            skills,
            key=lambda skill: (
                not self._holds_up(skill),
                scheduler.recall_chance(schedules[skill.id], self._day),
            ),
        )

    def _holds_up(self, skill: Skill) -> bool:
        if skill in curriculum.EXCEPTIONS:
            return skill.id not in self._learner.schedules
        return not self._learner.has_passed(skill.id)

    def _fitting(self, skills: list[Skill], budget: float) -> list[list[Ticket]]:
        return [self._take(s, Mode.REVIEW) for s in skills if self._fits(s, Mode.REVIEW, budget)]

    def _share_kept_for_new(self, due: list[Skill]) -> float:
        """Nothing once more than two days' work is due, as after time away."""
        schedules = self._learner.schedules
        on_main_line = any(
            s in curriculum.MAIN_LINE and s.id not in schedules for s in self._course
        )
        is_swamped = sum(self._paces.of_review(s, Mode.REVIEW) for s in due) > 2 * self._budget
        return MAIN_LINE_SHARE if on_main_line and not is_swamped else 0

    def _new(self) -> list[list[Ticket]]:
        learner, outlook = self._learner, self._outlook
        if outlook and outlook.is_final_review:
            return []
        minutes = EXTRA_MINUTES if self._extra else learner.settings.minutes
        usual = max(1, round(NEW_PER_TEN_MINUTES * minutes / 10))
        allowance: float = max(usual, outlook.skills_a_day if outlook and not self._extra else 0)
        allowance -= 0 if self._extra else sum(map(goal.size, self._begun_today()))
        # What the learner has switched off or suspended blocks nothing.
        pending = set(filter(self._holds_up, self._course))
        reviews = []
        for skill in self._course:
            if skill.id in learner.schedules or pending.intersection(skill.requires):
                continue
            if allowance <= 0 or not self._fits(skill, Mode.NEW, self._budget):
                break
            allowance -= goal.size(skill)
            pending.discard(skill)
            reviews.append(self._take(skill, Mode.NEW))
        return reviews

    def _fading_by_the_goal(self, due: list[Skill]) -> list[Skill]:
        """In the last days before a goal: what would be due by then, or soon after."""
        settings, schedules = self._learner.settings, self._learner.schedules
        if not (self._outlook and self._outlook.is_final_review and settings.goal_day):
            return []
        goal_day, waiting = settings.goal_day, set(due)
        chances = {
            skill: scheduler.recall_chance(schedules[skill.id], goal_day)
            for skill in self._course
            if curriculum.is_needed(skill, settings.goal)
            and skill not in waiting
            and schedules[skill.id].last_day < self._day
        }
        fading = (skill for skill in chances if chances[skill] < goal.RECALL_ON_THE_DAY)
        return sorted(fading, key=chances.__getitem__)

    def _speed_work(self, just_taught: list[Skill]) -> list[list[Ticket]]:
        """FSRS guards memory but builds no speed, so the time left goes to the slowest tasks."""
        if not self._seconds and self._budget < SHORTEST_SITTING_SECONDS:
            return []
        known = [skill for skill in self._course if self._learner.has_passed(skill.id)]
        drills = [skill for skill in (*known, *just_taught) if skill.kind is not Kind.FACT]
        whole = [skill for skill in drills if skill.whole_task]
        slowest = sorted(whole or drills, key=lambda skill: skill.seconds / self._paces.of(skill))
        reviews = []
        for skill in cycle(slowest):
            if not self._fits(skill, Mode.SPEED, self._budget):
                break
            reviews.append(self._take(skill, Mode.SPEED))
        return reviews

    def _saved(self) -> list[list[Ticket]]:
        """An allowance of their own: they may displace speed work, but no review or new skill.

        The deck is in order of cost.
        """
        schedules = self._learner.schedules
        efforts = (self._efforts[s.id] for s in self._own if s.id in self._efforts)
        done = sum(effort.as_new or effort.as_review for effort in efforts)
        allowance = max(0, self._learner.settings.saved_per_day - done)
        unseen = [skill for skill in self._own if skill.id not in schedules]
        return [
            self._take(skill, Mode.REVIEW if skill.id in schedules else Mode.NEW)
            for skill in (*self._due(self._own), *unseen)[:allowance]
        ]


def _skills(reviews: list[list[Ticket]]) -> tuple[Skill, ...]:
    return tuple({tickets[0].skill.id: tickets[0].skill for tickets in reviews}.values())
