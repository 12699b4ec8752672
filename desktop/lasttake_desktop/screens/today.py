"""Today: one button, with what is due and how long it should take."""

from concurrent.futures import Future
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from lasttake_core.cards.skill import Deck
from lasttake_core.position import Stakes
from lasttake_core.study.agenda import Agenda
from lasttake_core.study.exam import ExamOffer
from lasttake_core.study.placement import MOST_CARDS
from lasttake_core.study.plan import EXTRA_MINUTES, Plan
from lasttake_core.wording import counted, due_in
from lasttake_desktop.drawing.charts.progress import MasteryChart
from lasttake_desktop.shell import commands
from lasttake_desktop.shell.background import Latest
from lasttake_desktop.shell.context import Context
from lasttake_desktop.shell.page import Page
from lasttake_desktop.widgets.button import Button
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
    "Learn to judge a race in seconds: count the pips, know your chances, and get the cube right. "
    "Every card is a new position, and each skill begins with a short lesson."
)
_MOST_LISTED = 5
# Today is painted first, and nobody presses Start sooner.
_PREPARE_AFTER_MS = 150
_EXAM_OFFERS = {
    ExamOffer.BASELINE: (
        "Take a short exam now, guessing where you must, and you will see later how far you "
        "have come."
    ),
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
        main = (
            self._to_do(plan, first_time=agenda.is_first_day)
            if plan.tickets
            else self._done(agenda)
        )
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
            shared((panel(*main, gap=16, margin=28), 57), (self._path(agenda), 43), gap=20),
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

    def _to_do(self, plan: Plan, *, first_time: bool) -> list[Item]:
        heading = "Welcome to Last Take" if first_time else "Your sitting is ready"
        self.start = Button(f"Start  ·  about {plan.minutes} min", self._begin, "hero")
        counts = (
            (plan.due, "due"),
            (plan.new, "new"),
            (plan.speed, "for speed"),
            (plan.saved, "of your own"),
        )
        figures = [figure(str(len(skills)), caption) for skills, caption in counts if skills]
        listed, caption = (
            (plan.new, "New today") if plan.new else (plan.due + plan.speed, "Coming up")
        )
        titles = dict.fromkeys(self.collection.catalogue.title(skill.id) for skill in listed)
        lines = [paragraph(f"○   {title}") for title in list(titles)[:_MOST_LISTED]]
        return [
            label(heading, "title"),
            paragraph(WELCOME, "muted") if first_time else row(*figures, STRETCH, gap=44),
            *([column(label(caption, "small"), *lines, gap=5)] if lines else []),
            *(paragraph(line, "muted") for line in _backlog(plan)),
            STRETCH,
            row(self.start, STRETCH, label(counted(len(plan.tickets), "card"), "muted")),
        ]

    def _done(self, agenda: Agenda) -> list[Item]:
        if not agenda.has_active_skills:
            self.start = Button("Choose decks", self._open_decks, "hero")
            return [label("Every deck is switched off", "title"), STRETCH, row(self.start, STRETCH)]
        lines = _backlog(agenda.plan)
        if soon := agenda.upcoming:
            lines.insert(0, f"{due_in(soon.in_days)}: {counted(soon.skills, 'skill')} to review.")
        self.start = Button(
            f"{EXTRA_MINUTES} minutes more", lambda: self._begin(extra=True), "hero"
        )
        return [
            label("✓  Done for today", "title"),
            row(figure(str(agenda.answers_today), "answers today"), STRETCH),
            *(paragraph(line, "muted") for line in lines),
            STRETCH,
            row(self.start, STRETCH),
        ]

    def _path(self, agenda: Agenda) -> QWidget:
        decks = self.collection.catalogue.decks
        has_goal = self.collection.settings.goal is not Stakes.ANY
        chart = MasteryChart({decks[id].title: mastery for id, mastery in agenda.path.items()})
        return panel(
            label("Your path", "heading"),
            chart,
            STRETCH,
            *self._goal(agenda),
            row(
                self._command("Change goal" if has_goal else "Set a goal", commands.GOAL, "quiet"),
                STRETCH,
                Button("Take the exam", self.context.take_exam, "quiet"),
                gap=0,
            ),
            margin=22,
        )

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
        elif agenda.offers_placement:
            text = f"Know some of this already? Skip it, with a test of up to {MOST_CARDS} cards."
            buttons = [self._command("Placement test", commands.PLACEMENT)]
        elif agenda.exam_offer:
            text = _EXAM_OFFERS[agenda.exam_offer]
            buttons = [Button("Begin the exam", self.context.take_exam)]
        elif deck := agenda.elective:
            text = f"You have met the whole path. There is an elective too: {deck.title}."
            buttons = [
                Button("Add it", partial(self._choose_elective, deck, True)),
                Button("No, thanks", partial(self._choose_elective, deck, False), "quiet"),
            ]
        else:
            return []
        return [panel(row().add(paragraph(text), stretch=1).add(*buttons), margin=14)]

    def _command(self, text: str, command: commands.Command, role: str = "") -> Button:
        return Button(text, partial(self.context.command.emit, command), role)

    def _choose_elective(self, deck: Deck, on: bool) -> None:
        self.collection.switch(deck.id, on)
        self.context.open_section.emit("today")

    def _begin(self, *, extra: bool = False) -> None:
        sitting = self.collection.study(self._plan, extra=extra)
        if sitting.waiting:
            self.context.start_sitting.emit(sitting)
        else:
            self.context.notify.emit("Nothing more is due. Drills and sprints are under Practise.")

    def _open_decks(self) -> None:
        self.context.open_section.emit("decks")


def _backlog(plan: Plan) -> list[str]:
    if not plan.postponed:
        return []
    return [f"{counted(plan.postponed, 'more review')} will wait for the next days."]
