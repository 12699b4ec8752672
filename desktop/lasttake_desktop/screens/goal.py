"""Setting a goal, and seeing at once what it takes."""

from datetime import date, timedelta

from lasttake_core.decks.courses import MATCH_PLAY
from lasttake_core.position import Stakes
from lasttake_core.study import settings as limits
from lasttake_desktop.shell.context import Context
from lasttake_desktop.shell.page import Page
from lasttake_desktop.widgets.button import Button
from lasttake_desktop.widgets.controls import Picker, Switch
from lasttake_desktop.widgets.layout import STRETCH, Scroller, centred, column, panel, row
from lasttake_desktop.widgets.text import label, paragraph

_CHOICES = {Stakes.ANY: "Nothing special", Stakes.MONEY: "Money play", Stakes.MATCH: "Match play"}
_MEANINGS = {
    Stakes.ANY: "Without a goal, you go through your courses at your own pace.",
    Stakes.MONEY: "Your practice races are for money, and match scores can wait.",
    Stakes.MATCH: "Most of your practice races are at a match score.",
}
_NO_SCORES = "A goal keeps to your courses, and none of them teaches match scores yet."
_SUGGESTED_WAIT = timedelta(weeks=8)
_FURTHEST_DAYS = 730


class GoalPage(Page):
    """Each change is stored as it is made."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.stakes = Picker("Preparing for", _CHOICES, lambda goal: self._change(goal=goal))
        self.dated = Switch("By a date", False, self._switch_date)
        self.month = Picker("Month of the goal", {}, self._pick_month)
        self.day = Picker("Day of the goal", {}, lambda day: self._change(goal_day=day))
        self._meaning, self._outlook = paragraph(role="muted"), paragraph()
        self._raise = Button("", self._raise_minutes, "primary")
        self._start_match_play = Button(f"Start the course “{MATCH_PLAY.title}”", self._add_course)
        body = panel(
            row(label("I am preparing for"), self.stakes, STRETCH),
            self._meaning,
            row(self._start_match_play, STRETCH),
            row(self.dated, self.day, self.month, STRETCH),
            self._outlook,
            row(self._raise, STRETCH),
            gap=14,
            margin=24,
        )
        page = column(self.title_bar("Your goal"), body, STRETCH, gap=16)
        self.setLayout(column(Scroller(centred(page, 640), "Your goal")))

    def enter(self) -> None:
        self._show()
        self.stakes.setFocus()

    def _switch_date(self, on: bool) -> None:
        self._change(goal_day=self.collection.today + _SUGGESTED_WAIT if on else None)

    def _pick_month(self, month: date) -> None:
        wanted = self.day.value.day
        self._change(goal_day=min(self._days_of(month), key=lambda day: abs(day.day - wanted)))

    def _days_ahead(self) -> list[date]:
        return [self.collection.today + timedelta(days=wait) for wait in range(_FURTHEST_DAYS)]

    def _days_of(self, month: date) -> list[date]:
        return [day for day in self._days_ahead() if day.replace(day=1) == month]

    def _add_course(self) -> None:
        self.collection.switch_course(MATCH_PLAY, True)
        self._show()
        self.stakes.setFocus()

    def _raise_minutes(self) -> None:
        if outlook := self.collection.outlook():
            self._change(minutes=outlook.minutes_needed)
            self.stakes.setFocus()

    def _change(self, **changes: object) -> None:
        try:
            self.collection.change_settings(**changes)
        finally:
            self._show()

    def _show(self) -> None:
        goal, outlook = self.collection.settings.goal, self.collection.outlook()
        self.stakes.pick(goal)
        lacks_scores = goal is Stakes.MATCH and MATCH_PLAY not in self.collection.courses
        self._meaning.setText(_NO_SCORES if lacks_scores else _MEANINGS[goal])
        self._start_match_play.setVisible(lacks_scores)
        self.dated.setEnabled(goal is not Stakes.ANY)
        self.dated.pick(outlook is not None)
        for picker in (self.day, self.month):
            picker.setVisible(outlook is not None)
        self._outlook.setText(f"{outlook.heading}. {outlook.advice}" if outlook else "")
        self._raise.hide()
        if outlook:
            month = outlook.day.replace(day=1)
            self.month.offer({day.replace(day=1): f"{day:%B %Y}" for day in self._days_ahead()})
            self.month.pick(month)
            self.day.offer({day: f"{day:%a} {day.day}" for day in self._days_of(month)})
            self.day.pick(outlook.day)
            self._raise.setText(f"Study {outlook.minutes_needed} minutes a day")
            self._raise.setVisible(
                outlook.minutes_set < outlook.minutes_needed <= limits.MINUTES[1]
            )
