"""Today: one button, with what is due and how long it should take."""

from PySide6.QtWidgets import QWidget

from lasttake_core.stats import progress
from lasttake_core.store.tallies import Scope
from lasttake_core.study import sittings
from lasttake_core.study.plan import EXTRA_MINUTES, Plan, plan_today
from lasttake_core.text.wording import counted, due_in
from lasttake_desktop.charts.mastery import MasteryChart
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

WELCOME = (
    "Learn to judge a race in seconds: count the pips, know your chances, and get the cube right. "
    "Every card is a new position, and each skill begins with a short lesson."
)
_MOST_LISTED = 5


class TodayScreen(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._body = column(gap=20)
        self.setLayout(column(Scroller(centred(self._body, 1040), "Today")))

    def enter(self) -> None:
        learner, today = self.learner, self.learner.today
        streak, longest = learner.streaks()
        plan = plan_today(learner, self.context.rng)
        self._planned_for, self._plan = today, plan
        main = self._to_do(plan, first_time=not longest) if plan.tickets else self._done(plan)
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
            shared((panel(*main, gap=16, margin=28), 57), (self._path(), 43), gap=20),
            STRETCH,
            STRETCH,
        )
        self.start.setFocus()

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
        titles = list(dict.fromkeys(self.learner.catalogue.title(skill.id) for skill in listed))[
            :_MOST_LISTED
        ]
        lines = [paragraph(f"○   {title}") for title in titles]
        return [
            label(heading, "title"),
            paragraph(WELCOME, "muted") if first_time else row(*figures, STRETCH, gap=44),
            *([column(label(caption, "small"), *lines, gap=5)] if lines else []),
            *(paragraph(line, "muted") for line in _backlog(plan)),
            STRETCH,
            row(self.start, STRETCH, label(counted(len(plan.tickets), "card"), "muted")),
        ]

    def _done(self, plan: Plan) -> list[Item]:
        learner = self.learner
        if not any(map(learner.is_active, learner.catalogue.skills.values())):
            self.start = Button("Choose decks", self._open_decks, "hero")
            return [label("Every deck is switched off", "title"), STRETCH, row(self.start, STRETCH)]
        forecast = progress.forecast(learner, Scope(learner.today))
        wait = next((days for days, count in enumerate(forecast) if count and days), None)
        coming = [f"{due_in(wait)}: {counted(forecast[wait], 'skill')} to review."] if wait else []
        answers = sum(tally.answers for tally in learner.store.tallies.of_day(learner.today))
        self.start = Button(f"{EXTRA_MINUTES} minutes more", self._begin_extra, "hero")
        return [
            label("✓  Done for today", "title"),
            row(figure(str(answers), "answers today"), STRETCH),
            *(paragraph(line, "muted") for line in (*coming, *_backlog(plan))),
            STRETCH,
            row(self.start, STRETCH),
        ]

    def _path(self) -> QWidget:
        learner = self.learner
        decks = [
            d for d in learner.catalogue.decks.values() if learner.deck_is_on(d.id) and d.skills
        ]
        chart = MasteryChart({deck.title: progress.mastery(learner, deck) for deck in decks})
        return panel(
            label("Your path", "heading"),
            chart,
            STRETCH,
            row(
                Button("Know a deck? Test out", self._open_decks, "quiet"),
                STRETCH,
                Button("Take the exam", self.context.take_exam, "quiet"),
                gap=0,
            ),
            margin=22,
        )

    def _begin(self) -> None:
        # The window may have stood open overnight.
        stale = self.learner.today != self._planned_for
        self._sit(plan_today(self.learner, self.context.rng) if stale else self._plan)

    def _begin_extra(self) -> None:
        stale = self.learner.today != self._planned_for
        self._sit(plan_today(self.learner, self.context.rng, extra=not stale))

    def _sit(self, plan: Plan) -> None:
        if plan.tickets:
            self.context.start_sitting.emit(sittings.planned(self.learner, self.context.rng, plan))
        else:
            self.context.notify.emit("Nothing more is due. Free practice is under Decks.")

    def _open_decks(self) -> None:
        self.context.open_section.emit("decks")


def _backlog(plan: Plan) -> list[str]:
    if not plan.postponed:
        return []
    return [f"{counted(plan.postponed, 'more skill')} will come in the next days' portions."]
