"""Setting a goal, and seeing at once what it takes."""

from datetime import date, timedelta

from PySide6.QtCore import QDate
from PySide6.QtWidgets import QCalendarWidget

from lasttake_core.decks.path import Stakes
from lasttake_core.study import settings as limits
from lasttake_desktop.shell.context import Context
from lasttake_desktop.shell.page import Page
from lasttake_desktop.widgets.button import Button
from lasttake_desktop.widgets.controls import Picker, Switch
from lasttake_desktop.widgets.layout import STRETCH, Scroller, centred, column, panel, row, shared
from lasttake_desktop.widgets.text import label, paragraph

_CHOICES = {None: "No goal", Stakes.MONEY: "Money play", Stakes.MATCH: "Match play"}
_MEANINGS = {
    None: "Without a goal you are taught everything, in the usual order.",
    Stakes.MONEY: "Races over the board come first, and match scores last.",
    Stakes.MATCH: "Match scores come as soon as you can judge a race over the board.",
}
_SUGGESTED_WAIT = timedelta(weeks=8)


class GoalPage(Page):
    """Each change is stored as it is made."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.stakes = Picker("Preparing for", _CHOICES, lambda goal: self._change(goal=goal))
        self.dated = Switch("By a date", False, self._switch_date)
        self.calendar = QCalendarWidget()
        self.calendar.setAccessibleName("The date of the goal")
        self.calendar.setVerticalHeaderFormat(QCalendarWidget.VerticalHeaderFormat.NoVerticalHeader)
        self.calendar.setMinimumDate(_qt_date(self.collection.today))
        self.calendar.selectionChanged.connect(self._pick_date)
        self._meaning, self._outlook = paragraph(role="muted"), paragraph()
        self._raise = Button("", self._raise_minutes, "primary")
        choices = column(
            row(label("I am preparing for"), self.stakes, STRETCH),
            self._meaning,
            self.dated,
            self._outlook,
            row(self._raise, STRETCH),
            STRETCH,
            gap=14,
        )
        body = panel(shared((choices, 1), (column(self.calendar, STRETCH), 1)), margin=24)
        page = column(self.title_bar("Your goal"), body, STRETCH, gap=16)
        self.setLayout(column(Scroller(centred(page, 900), "Your goal")))

    def enter(self) -> None:
        self._show()
        self.stakes.setFocus()

    def _switch_date(self, on: bool) -> None:
        self._change(goal_day=self.collection.today + _SUGGESTED_WAIT if on else None)

    def _pick_date(self) -> None:
        picked = self.calendar.selectedDate()
        self._change(goal_day=date(picked.year(), picked.month(), picked.day()))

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
        self.dated.setEnabled(goal is not None)
        self.dated.pick(outlook is not None)
        self.calendar.setVisible(outlook is not None)
        self._outlook.setText(f"{outlook.heading}. {outlook.advice}" if outlook else "")
        self._raise.hide()
        if outlook:
            self.calendar.blockSignals(True)
            self.calendar.setSelectedDate(_qt_date(outlook.day))
            self.calendar.blockSignals(False)
            self._raise.setText(f"Study {outlook.minutes_needed} minutes a day")
            self._raise.setVisible(
                outlook.minutes_set < outlook.minutes_needed <= limits.MINUTES[1]
            )


def _qt_date(day: date) -> QDate:
    return QDate(day.year, day.month, day.day)
