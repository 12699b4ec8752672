"""Today: one button, with what is due and how long it should take."""

from concurrent.futures import Future
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from lasttake_core.decks.catalogue import Catalogue
from lasttake_core.decks.courses import Course
from lasttake_core.position import Stakes
from lasttake_core.study.agenda import Agenda
from lasttake_core.study.exam import ExamOffer
from lasttake_core.study.plan import EXTRA_MINUTES, Plan
from lasttake_core.study.summary import lesson_titles
from lasttake_core.wording import counted
from lasttake_desktop.drawing.charts.progress import MasteryChart
from lasttake_desktop.screens.course import course_view
from lasttake_desktop.shell import commands
from lasttake_desktop.shell.background import Latest
from lasttake_desktop.shell.context import Context
from lasttake_desktop.shell.page import Page
from lasttake_desktop.widgets.button import Button, EnterButton
from lasttake_desktop.widgets.layout import (
    STRETCH,
    Item,
    Scroller,
    centred,
    column,
    panel,
    row,
    shared,
)
from lasttake_desktop.widgets.text import figure, label, paragraph

if TYPE_CHECKING:
    from lasttake_core.matches.finding import Arrivals

WELCOME = (
    "Learn to judge a race in seconds. You begin with the Trice rule, the Rules of 20 and 10 and "
    "the RB table. Each skill has a short lesson, and every card is a new position."
)
_BACK = (
    "It has been {} days, and all your progress is here. You will go over what you are likeliest "
    "to have forgotten. Expect to be a little rusty: it soon comes back."
)
_MOST_LISTED = 5
# Today is painted first, and nobody presses Start sooner.
_PREPARE_AFTER_MS = 150
_EXAM_OFFERS = {
    ExamOffer.BASELINE: "Try what you know on eight races from real play, in a short exam.",
    ExamOffer.AGAIN: "It is time for another short exam, to see how far you have come.",
}


class TodayScreen(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._body = column(gap=20)
        self.setLayout(column(Scroller(centred(self._body, 1040), "Today")))
        self._preparing = QTimer(self, singleShot=True, interval=_PREPARE_AFTER_MS)
        self._preparing.timeout.connect(self._prepare_start)
        self._arrivals: Arrivals | None = None
        self._looking = Latest(context.files)
        if self.collection.settings.match_folder:
            self._looking.run(self.collection.positions.new_matches(), self._found_matches)

    def _found_matches(self, found: "Future[Arrivals]") -> None:
        if found.result().paths:
            self._arrivals = found.result()
            if self.isVisible():
                self.enter()

    def _answer_arrivals(self, *, imports: bool) -> None:
        offered, self._arrivals = self._arrivals, None
        assert offered
        self.collection.positions.mark_seen(offered)
        self.enter()
        if imports:
            self.context.import_paths.emit(list(offered.paths))

    def enter(self) -> None:
        agenda = self.collection.agenda()
        plan = self._plan = agenda.plan
        today, streak = plan.day, agenda.streak
        main = self._to_do(agenda) if plan.tickets else self._done(agenda)
        self._body.refill(
            STRETCH,
            row(
                column(
                    label(f"{today:%A}, {today.day} {today:%B}", "muted"),
                    label("Today", "hero"),
                    gap=0,
                ),
                STRETCH,
                *([figure(counted(streak, "day"), "in a row")] if streak else []),
            ),
            *([paragraph(str(agenda.redating), "caveat")] if agenda.redating else []),
            shared((panel(*main, gap=16, margin=28), 57), (self._courses(agenda), 43), gap=20),
            *self._offer(agenda),
            STRETCH,
            STRETCH,
        )
        self.start.setFocus()
        self._preparing.start()

    def leave(self) -> None:
        self._preparing.stop()

    def _prepare_start(self) -> None:
        self.context.supply.stock(self._plan.tickets)

    def _to_do(self, agenda: Agenda) -> list[Item]:
        plan, crib = agenda.plan, []
        cards = counted(len(plan.tickets), "card")
        if plan.done:
            heading, action = "Carry on where you left off", "Carry on"
            about, size = f"You have answered {counted(plan.done, 'card')}.", f"{cards} left"
        elif agenda.is_first_day:
            heading, action, about, size = "Welcome to Last Take", "Start", WELCOME, cards
        elif agenda.days_away:
            heading, action, size = "Welcome back", "Start", cards
            about = _BACK.format(agenda.days_away)
            crib = [row(self._command("Look over the rules first", commands.CRIB), STRETCH)]
        else:
            heading, action, about, size = "Today's study is ready", "Start", "", cards
        self.start: Button = EnterButton(action, self._begin, role="hero")
        lines = _contents(plan, self.collection.catalogue)
        return [
            label(heading, "title"),
            *([paragraph(about, "muted")] if about else []),
            *crib,
            column(*lines, gap=9),
            STRETCH,
            row(
                self.start,
                STRETCH,
                label(f"{size}, about {counted(plan.minutes, 'minute')}", "muted"),
            ),
        ]

    def _done(self, agenda: Agenda) -> list[Item]:
        if not agenda.has_active_skills:
            self.start = Button("Choose a course", self._open_decks, "hero")
            return [label("No course is under way", "title"), STRETCH, row(self.start, STRETCH)]
        lines = [
            f"You have answered {counted(agenda.answers_today, 'card')} today.",
            "Come back tomorrow for more.",
        ]
        self.start = Button(
            f"Study {EXTRA_MINUTES} minutes more", lambda: self._begin(extra=True), "hero"
        )
        buttons = row(self.start)
        if kind := agenda.sprint:
            sprint = partial(self.collection.practice.sprint, kind)
            buttons.add(
                Button(f"Sprint: {kind.title}", lambda: self.context.start_sitting.emit(sprint()))
            )
        return [
            label("✓  Done for today", "title"),
            column(*map(paragraph, lines), gap=5),
            STRETCH,
            buttons.add(STRETCH),
        ]

    def _courses(self, agenda: Agenda) -> QWidget:
        """One course is shown deck by deck, and several in a line each."""
        has_goal = self.collection.settings.goal is not Stakes.ANY
        if len(agenda.courses) == 1:
            (status,) = agenda.courses
            shown = course_view(self.collection, status, "heading")
            if not status.passed_on:
                shown += (paragraph(line, "small") for line in status.latest_finals[:1])
        else:
            bars = {
                each.course.title + ("  ✓" if each.passed_on else ""): self.collection.mastery(
                    each.course
                )
                for each in agenda.courses
            }
            shown = [label("Your courses", "heading"), MasteryChart(bars)]
        return panel(
            *shown,
            STRETCH,
            *self._goal(agenda),
            row(
                Button("All courses", self._open_decks, "quiet"),
                STRETCH,
                *self._early_final(agenda),
                self._command(
                    "Change your goal" if has_goal else "Set a goal", commands.GOAL, "quiet"
                ),
                gap=0,
            ),
            margin=22,
        )

    def _early_final(self, agenda: Agenda) -> list[Item]:
        """It can be tried as soon as a course is all begun, before it is put on offer."""
        unpassed = (each.course for each in agenda.courses if not each.passed_on)
        course = next((each for each in unpassed if not self.collection.mastery(each).new), None)
        if course is None or agenda.final:
            return []
        return [Button("Try the final", partial(self.context.take_final, course), "quiet"), STRETCH]

    def _goal(self, agenda: Agenda) -> list[Item]:
        outlook = agenda.plan.outlook
        if outlook is None:
            return []
        advice = paragraph(outlook.advice, "small" if outlook.is_enough else "caveat")
        return [column(paragraph(outlook.heading, "strong"), advice, gap=2)]

    def _offer(self, agenda: Agenda) -> list[Item]:
        """One at most, so that Today stays simple."""
        if self._arrivals:
            text = f"Your folder of matches has {counted(len(self._arrivals.paths), 'new file')}."
            buttons = [
                Button("Import", partial(self._answer_arrivals, imports=True)),
                Button("No, thanks", partial(self._answer_arrivals, imports=False), "quiet"),
            ]
        elif agenda.placement_cards:
            cards = counted(agenda.placement_cards, "card")
            text = f"Do you know some of this already? A test of up to {cards} lets you skip it."
            buttons = [self._command("Take the placement test", commands.PLACEMENT)]
        elif agenda.final:
            text = f"You have been through all of “{agenda.final.title}”, and can try its final."
            buttons = [Button("Take the final", partial(self.context.take_final, agenda.final))]
        elif course := agenda.next_course:
            text = f"Your next course could be “{course.title}”. {course.purpose}"
            buttons = [
                Button("Start this course", partial(self._choose_course, course, True)),
                Button("No, thanks", partial(self._choose_course, course, False), "quiet"),
            ]
        elif agenda.exam_offer and not agenda.days_away:
            text = _EXAM_OFFERS[agenda.exam_offer]
            buttons = [Button("Begin the exam", self.context.take_exam)]
        else:
            return []
        return [panel(row().add(paragraph(text), stretch=1).add(*buttons), margin=14)]

    def _command(self, text: str, command: commands.Command, role: str = "") -> Button:
        return Button(text, partial(self.context.command.emit, command), role)

    def _choose_course(self, course: Course, on: bool) -> None:
        self.collection.switch_course(course, on)
        self.context.open_section.emit("today")

    def _begin(self, *, extra: bool = False) -> None:
        sitting = self.collection.study(self._plan, extra=extra)
        if sitting.waiting:
            self.context.start_sitting.emit(sitting)
        else:
            self.context.notify.emit("Nothing more is due. Drills and sprints are under Practise.")

    def _open_decks(self) -> None:
        self.context.open_section.emit("decks")


def _contents(plan: Plan, catalogue: Catalogue) -> list[Item]:
    """What the sitting holds, in its order."""
    lines: list[Item] = []
    if plan.check:
        lines.append(
            paragraph(f"You will begin with a daily check of {counted(len(plan.check), 'card')}.")
        )
    untaught = (t.skill for t in plan.tickets if t.lesson_first and t.skill in plan.new)
    if titles := lesson_titles(untaught, catalogue):
        more = [counted(len(titles) - _MOST_LISTED, "more skill")] * (len(titles) > _MOST_LISTED)
        items = (paragraph(f"    •  {each}", "strong") for each in titles[:_MOST_LISTED] + more)
        lines.append(column(paragraph("You will learn:"), *items, gap=3))
    sentences = (
        ("You will review {}.", plan.due, "skill"),
        ("You will practise {} for speed.", [s for s in plan.speed if s not in plan.new], "skill"),
        ("You will see {} from My positions.", plan.saved, "position"),
    )
    lines += (paragraph(s.format(counted(len(some), noun))) for s, some, noun in sentences if some)
    if plan.postponed and not plan.new:
        waiting = counted(plan.postponed, "more review")
        lines.append(paragraph(f"{waiting} will follow in the next days.", "muted"))
    return lines
