"""What to study on a day: the check, what is due, a few new skills, and work on what is slow."""

from collections import defaultdict
from collections.abc import Container, Iterable
from datetime import date, timedelta
from itertools import chain, filterfalse, starmap, zip_longest
from math import inf
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from lasttake_core.cards.skill import Kind, Skill
from lasttake_core.decks import curriculum, my_positions
from lasttake_core.decks.courses import COURSES, LONG_RACE, Course, course_of
from lasttake_core.store.records import Mode
from lasttake_core.study import dealing, goal, scheduler
from lasttake_core.study.bookmark import basis_of, read_bookmark
from lasttake_core.study.check import check_skills, check_ticket
from lasttake_core.study.learner import Learner
from lasttake_core.study.pace import LESSON_SECONDS, Paces, seconds_spent
from lasttake_core.study.tickets import Ticket, review_length, woven

NEW_PER_TEN_MINUTES = 5
EXTRA_MINUTES = 5
SHORTEST_SITTING_SECONDS = 75
OVERRUN_SECONDS = 45
# After this many days without a card, the first day back teaches nothing new.
LONG_BREAK = 14
# The check is cut to one card a method where it would take more of the day than this.
_CHECK_SHARE = 0.5
# While the long race has skills to teach, it leaves this share of the day to other courses.
_OTHER_COURSES_SHARE = 0.3
# Of the time that is left after reviews, slow skills get this share before any other course.
_SLOW_SHARE = 0.5
# From a course's last lesson until it is passed, the tasks of its final get this share first.
_FINAL_SHARE = 0.7
# A lesson that runs over must begin before this share of the day is used.
_LATEST_START = 0.75
# However much is due or slow, a course waits no longer than this for its next lesson, and a
# review no longer than this for the tasks of a final.
_LESSON_WAIT, _REVIEW_WAIT = timedelta(days=3), timedelta(days=21)
_FEWEST_MIXED = 3

_Review = list[Ticket]


class Plan(Struct, frozen=True):
    day: date
    tickets: tuple[Ticket, ...]
    # What they should take, and the most that the sitting allows itself.
    seconds: float
    allowed: float
    outlook: goal.Outlook | None
    # Due skills that do not fit the day's minutes. They come in the next days' portions.
    postponed: int = 0
    # The cards already answered, of a sitting that is taken up again.
    done: int = 0

    @property
    def minutes(self) -> int:
        return max(1, round(self.seconds / 60))

    def skills(self, mode: Mode) -> tuple[Skill, ...]:
        """Those of the courses that are asked for this reason."""
        asked = dict.fromkeys(ticket.skill for ticket in self.tickets if ticket.mode is mode)
        return tuple(filterfalse(_is_saved, asked))

    @property
    def check(self) -> tuple[Ticket, ...]:
        return tuple(ticket for ticket in self.tickets if ticket.mode is Mode.CHECK)

    @property
    def due(self) -> tuple[Skill, ...]:
        return self.skills(Mode.REVIEW)

    @property
    def new(self) -> tuple[Skill, ...]:
        return self.skills(Mode.NEW)

    @property
    def speed(self) -> tuple[Skill, ...]:
        return self.skills(Mode.SPEED)

    @property
    def saved(self) -> tuple[Skill, ...]:
        return tuple({t.skill.id: t.skill for t in self.tickets if _is_saved(t.skill)}.values())


def _is_saved(skill: Skill) -> bool:
    return skill.deck == my_positions.ID


def days_away(learner: Learner, day: date) -> int:
    """The length of the break before this day, if it was a long one."""
    last = learner.store.tallies.last_day_before(day)
    is_long = last and (day - last).days >= LONG_BREAK and learner.skills_met()
    return (day - last).days if last and is_long else 0


def plan_for(learner: Learner, rng: Random, day: date, *, extra: bool = False) -> Plan:
    """What is left of the day's study; with `extra`, a few minutes more."""
    return _Planner(learner, rng, day, extra).plan()


class _Planner:
    """It takes reviews in order of importance, which is their rank, and then deals them."""

    def __init__(self, learner: Learner, rng: Random, day: date, extra: bool) -> None:
        self._learner, self._rng, self._day, self._extra = learner, rng, day, extra
        self._syllabus = learner.syllabus()
        self._own = list(filter(learner.is_active, learner.catalogue.decks[my_positions.ID].skills))
        active = (*self._syllabus, *self._own)
        self._taught = {skill.lesson for skill in active if learner.has_passed(skill.id)}
        self._paces = Paces(learner)
        self._answers = learner.store.log.studied_for(day)
        self._outlook = goal.outlook(learner, day)
        self._is_done = learner.store.tallies.is_done(day)
        allowed = 0 if self._is_done else 60 * learner.settings.minutes - self._spent()
        self._budget = 60 * EXTRA_MINUTES if extra else allowed
        self._is_first_day_back = bool(days_away(learner, day)) and not extra
        self._taken: list[_Review] = []
        self._seconds = 0.0

    def plan(self) -> Plan:
        if not self._extra and (resumed := self._resumed()):
            return resumed
        check = self._check()
        due = self._most_urgent_first(self._due(self._syllabus))
        heart, others = self._unbegun()
        if self._outlook and self._outlook.is_enough and not (self._extra or self._is_done):
            for skill in self._outlook.for_today:
                self._take(skill, Mode.NEW, is_firm=True)
        if heart:
            # The check and each new skill work the earlier ones, so their reviews can wait.
            failed = [skill for skill in due if any(skill in each.requires for each in heart)]
            self._take_fitting(filter(self._holds_up, failed), Mode.REVIEW, self._budget)
            until = self._after(1 - _OTHER_COURSES_SHARE * bool(others))
            self._take_new(heart, until, most=max(self._allowance() - bool(others), 1))
            self._take_new(others, self._budget, most=1)
        else:
            self._take_new(self._kept_waiting(others), self._budget, most=1, must_begin=True)
            self._take_fitting(self._long_overdue(due), Mode.REVIEW, self._after(1 - _FINAL_SHARE))
            self._take_fitting(self._long_left_slow(), Mode.SPEED, self._after(1 - _FINAL_SHARE))
            self._take_in_turn(self._for_a_final(), self._after(_FINAL_SHARE), due)
        self._take_fitting(due, Mode.REVIEW, self._budget)
        postponed = len(self._not_taken(due))
        self._take_fitting(self._fading_by_the_goal(), Mode.REVIEW, self._budget)
        self._take_fitting(self._slow(), Mode.SPEED, self._after(_SLOW_SHARE))
        # Nothing of another course is new while there is a backlog: it would only add to that.
        if not postponed:
            self._take_new(others, self._budget, must_begin=not heart)
        self._take_saved()
        self._fill()
        allowed = max(self._budget, self._seconds)
        tickets = (*check, *self._dealt())
        return Plan(self._day, tickets, self._seconds, allowed, self._outlook, postponed)

    def _resumed(self) -> Plan | None:
        basis = basis_of(self._learner, self._day, len(self._answers))
        mark = None if self._is_done else read_bookmark(self._learner, self._rng, basis)
        if mark is None:
            return None
        seconds = self._paces.of_tickets(mark.tickets)
        return Plan(
            self._day, mark.tickets, seconds, mark.seconds_left, self._outlook, done=mark.done
        )

    def _dealt(self) -> list[Ticket]:
        """What has a lesson comes first, while the mind is fresh, and speed work last."""
        lessons = [r for r in self._taken if r[0].lesson_first or r[0].mode is Mode.NEW]
        lessons.sort(key=lambda review: (_is_saved(review[0].skill), review[0].mode is Mode.NEW))
        others = [review for review in self._taken if review not in lessons]
        self._rng.shuffle(others)
        others.sort(key=lambda review: review[0].mode is Mode.SPEED)
        return woven(lessons, others)

    def _spent(self) -> float:
        """The day's time on the courses so far."""
        skills = {skill.id: skill for skill in self._syllabus}
        own = [(skills[each.skill], each) for each in self._answers if each.skill in skills]
        lessons = {skill.lesson for skill, answer in own if answer.mode is Mode.NEW}
        return LESSON_SECONDS * len(lessons) + sum(starmap(seconds_spent, own))

    def _asked_today(self, mode: Mode) -> list[str]:
        return [answer.skill for answer in self._answers if answer.mode is mode]

    def _check(self) -> list[Ticket]:
        """What is left of it. The methods take turns."""
        if self._extra or self._is_done:
            return []
        asked = len(self._asked_today(Mode.CHECK))
        methods = check_skills(self._learner, self._day)
        whole = sum(map(self._paces.of_card, chain(*methods)))
        if whole > _CHECK_SHARE * 60 * self._learner.settings.minutes:
            methods = [self._rng.sample(skills, min(len(skills), 1)) for skills in methods]
        skills = [skill for turn in zip_longest(*methods) for skill in turn if skill]
        tickets = [check_ticket(self._rng, skill) for skill in skills[asked:]]
        self._seconds += self._paces.of_tickets(tickets)
        return tickets

    def _after(self, share: float) -> float:
        """The time by which this share of what is left will have been used."""
        return self._seconds + share * (self._budget - self._seconds)

    def _cost(self, skill: Skill) -> float:
        lesson = LESSON_SECONDS * (skill.lesson not in self._taught)
        return review_length(skill) * self._paces.of_card(skill) + lesson

    def _fits(self, skill: Skill, until: float) -> bool:
        """The first review always fits, so that a long one is never shut out for good."""
        if not self._taken:
            # On a fresh day that holds even where the check takes most of the minutes.
            return self._budget - self._seconds * bool(self._answers) >= SHORTEST_SITTING_SECONDS
        cost = self._cost(skill)
        return self._seconds + cost - min(cost / 2, OVERRUN_SECONDS) <= until

    def _take(self, skill: Skill, mode: Mode, *, is_firm: bool = False) -> None:
        self._seconds += self._cost(skill)
        lesson_first = skill.lesson not in self._taught
        self._taught.add(skill.lesson)
        review = dealing.own_review(
            self._learner, self._rng, skill, mode, lesson_first=lesson_first
        )
        rank = 0 if is_firm else len(self._taken)
        self._taken.append([replace(ticket, rank=rank) for ticket in review])

    def _taken_as(self, mode: Mode) -> list[Skill]:
        return [review[0].skill for review in self._taken if review[0].mode is mode]

    def _not_taken(self, skills: Iterable[Skill]) -> list[Skill]:
        taken = {review[0].skill for review in self._taken}
        return [skill for skill in skills if skill not in taken]

    def _take_fitting(self, skills: Iterable[Skill], mode: Mode, until: float) -> None:
        for skill in self._not_taken(skills):
            if self._fits(skill, until):
                self._take(skill, mode)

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

    def _unbegun(self) -> tuple[list[Skill], list[Skill]]:
        """Those of the long race, and those of the other courses, which take turns."""
        schedules, outlook = self._learner.schedules, self._outlook
        if self._is_first_day_back or (outlook and outlook.is_final_review):
            return [], []
        waiting: dict[Course | None, list[Skill]] = defaultdict(list)
        for skill in self._syllabus:
            if skill.id not in schedules:
                waiting[course_of(skill.deck)].append(skill)
        heart = waiting.pop(LONG_RACE, [])
        turns = zip_longest(*(waiting[each] for each in sorted(waiting, key=self._last_lesson)))
        return heart, [skill for turn in turns for skill in turn if skill]

    def _last_lesson(self, course: Course | None) -> date:
        begun = (
            self._learner.schedules.get(skill.id) for skill in (course.skills if course else ())
        )
        return max((each.first_day for each in begun if each), default=date.min)

    def _kept_waiting(self, skills: list[Skill]) -> list[Skill]:
        """Those of a course that has just been started, or has had no lesson for some days."""
        courses = (c for c in COURSES if self._day - self._last_lesson(c) >= _LESSON_WAIT)
        waiting = {skill for course in courses for skill in course.skills}
        return [skill for skill in skills if skill in waiting]

    def _long_overdue(self, due: list[Skill]) -> list[Skill]:
        schedules = self._learner.schedules
        return [skill for skill in due if self._day - schedules[skill.id].due_day >= _REVIEW_WAIT]

    def _long_left_slow(self) -> list[Skill]:
        """However many courses are under way, they do not crowd out the long race."""
        heart = (skill for skill in self._slow() if course_of(skill.deck) is LONG_RACE)
        return [s for s in heart if self._day - self._learner.form(s).last_day >= _REVIEW_WAIT]

    def _new_so_far(self) -> list[Skill]:
        """In this plan, and earlier in the day."""
        earlier = [] if self._extra else goal.begun_on(self._learner, self._answers)
        return earlier + self._taken_as(Mode.NEW)

    def _allowance(self) -> float:
        minutes = EXTRA_MINUTES if self._extra else self._learner.settings.minutes
        whole = max(1, round(NEW_PER_TEN_MINUTES * minutes / 10))
        return whole - sum(map(_size, self._new_so_far()))

    def _take_new(
        self, skills: list[Skill], until: float, *, most: float = inf, must_begin: bool = False
    ) -> None:
        """With `must_begin`, a long first lesson may run over, or it might never come."""
        allowance, new = min(self._allowance(), most), self._new_so_far()
        # What the learner has switched off or suspended blocks nothing.
        pending = set(filter(self._holds_up, self._syllabus)).difference(self._taken_as(Mode.NEW))
        may_run_over = must_begin and not new and self._seconds < _LATEST_START * self._budget
        for skill in self._not_taken(skills):
            is_ready = allowance > 0 and pending.isdisjoint(skill.requires)
            if is_ready and (may_run_over or self._fits(skill, until)):
                self._take(skill, Mode.NEW, is_firm=may_run_over)
                allowance, may_run_over = allowance - _size(skill), False
                pending.discard(skill)

    def _fading_by_the_goal(self) -> list[Skill]:
        """In the last days before a goal: what would be due by then, or soon after."""
        outlook, schedules = self._outlook, self._learner.schedules
        if not (outlook and outlook.is_final_review):
            return []
        chances = {
            skill: scheduler.recall_chance(schedules[skill.id], outlook.day)
            for skill in self._syllabus
            if curriculum.is_needed(skill, outlook.stakes)
            and schedules[skill.id].last_day < self._day
        }
        fading = (skill for skill in chances if chances[skill] < goal.RECALL_ON_THE_DAY)
        return sorted(fading, key=chances.__getitem__)

    def _known(self) -> list[Skill]:
        return [skill for skill in self._syllabus if self._learner.has_passed(skill.id)]

    def _slow(self) -> list[Skill]:
        """FSRS guards memory but builds no speed. The one that has waited longest comes first."""
        slow = filterfalse(self._learner.is_fluent, self._known())
        return sorted(slow, key=lambda skill: self._learner.form(skill).last_day)

    def _fill(self) -> None:
        """The time left goes to the slowest whole tasks, and to steps while there are few."""
        just_taught = self._taken_as(Mode.NEW)
        drills = [s for s in (*self._known(), *just_taught) if s.kind is not Kind.FACT]
        whole = [skill for skill in drills if skill.whole_task and not _is_saved(skill)]
        drills = whole if len(whole) >= _FEWEST_MIXED else list(filterfalse(_is_saved, drills))
        self._take_in_turn(drills, self._budget)

    def _for_a_final(self) -> list[Skill]:
        """The tasks that are not yet fluent, of each course that is all begun and not passed."""
        learner = self._learner
        unbegun = {course_of(s.deck) for s in self._syllabus if s.id not in learner.schedules}
        tasks = {
            skill
            for course in learner.courses()
            if course not in unbegun
            and not any(each.passed for each in learner.store.tallies.finals(course.id))
            for skill in course.final
        }
        return [] if self._is_first_day_back else [s for s in self._slow() if s in tasks]

    def _take_in_turn(self, skills: list[Skill], until: float, due: Container[Skill] = ()) -> None:
        """The slowest first, and round again while there is time."""
        skills = sorted(skills, key=lambda skill: skill.seconds / self._paces.of(skill))
        while skill := next((each for each in skills if self._fits(each, until)), None):
            is_review = skill in due and self._not_taken([skill])
            self._take(skill, Mode.REVIEW if is_review else Mode.SPEED)
            skills.append(skills.pop(skills.index(skill)))

    def _take_saved(self) -> None:
        """An allowance of their own: they may displace speed work, but no review or new skill.

        The deck is in order of cost.
        """
        schedules = self._learner.schedules
        asked = {*self._asked_today(Mode.NEW), *self._asked_today(Mode.REVIEW)}
        done = sum(skill.id in asked for skill in self._own)
        allowance = max(0, self._learner.settings.saved_per_day - done)
        unseen = [skill for skill in self._own if skill.id not in schedules]
        for skill in (*self._due(self._own), *unseen)[:allowance]:
            self._take(skill, Mode.REVIEW if skill.id in schedules else Mode.NEW, is_firm=True)


def _size(skill: Skill) -> float:
    """What it uses of a day's allowance of new skills."""
    return 0.25 if skill.kind is Kind.FACT else 1
