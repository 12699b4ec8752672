"""Setting a goal, and seeing at once what it takes."""

from datetime import date, timedelta

from lasttake_core.position import Stakes
from lasttake_core.study import settings as limits
from lasttake_desktop.shell.context import Context
from lasttake_desktop.shell.page import Page
from lasttake_desktop.widgets.button import Button
from lasttake_desktop.widgets.controls import Picker, Switch
from lasttake_desktop.widgets.layout import STRETCH, Scroller, centred, column, panel, row
from lasttake_desktop.widgets.text import label, paragraph

_CHOICES = {Stakes.ANY: "No goal", Stakes.MONEY: "Money play", Stakes.MATCH: "Match play"}
_MEANINGS = {
    Stakes.ANY: "Without a goal you are taught everything, in the usual order.",
    Stakes.MONEY: "Races over the board come first, and match scores last.",
    Stakes.MATCH: "Match scores come as soon as you can judge a race over the board.",
}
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
        body = panel(
            row(label("I am preparing for"), self.stakes, STRETCH),
            self._meaning,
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
        self._meaning.setText(_MEANINGS[goal])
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
