"""Decks: the courses and their decks, each skill's state, and all that can be done with them."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtWidgets import QStackedWidget

from lasttake_core import wording
from lasttake_core.cards.skill import Deck, Skill
from lasttake_core.collection import SkillState
from lasttake_core.decks import my_positions
from lasttake_core.decks.courses import COURSES, Course
from lasttake_core.study.standing import DeckStatus, SkillStatus
from lasttake_desktop.screens.course import course_view
from lasttake_desktop.screens.lesson import open_lesson
from lasttake_desktop.shell import data_actions
from lasttake_desktop.shell.context import Context
from lasttake_desktop.shell.page import Page
from lasttake_desktop.widgets.button import Button
from lasttake_desktop.widgets.controls import Switch
from lasttake_desktop.widgets.layout import (
    PAGE_MARGIN,
    STRETCH,
    Item,
    Scroller,
    column,
    framed,
    row,
    shared,
)
from lasttake_desktop.widgets.listing import Listing
from lasttake_desktop.widgets.text import label, paragraph

_STATES = {
    SkillState.NEW: "○  New",
    SkillState.LEARNING: "●  Learning",
    SkillState.MASTERED: "✓  Mastered",
    SkillState.SUSPENDED: "–  Suspended",
    SkillState.OFF: "–  Off",
}


class DecksScreen(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.decks = Listing("Courses and decks", ("Course and deck", "Begun"))
        self._title, self._summary = label(role="title"), paragraph(role="muted")
        self._in_sittings = Switch("Study this deck", True, self._switch_deck)
        self._deck_actions, self._tracks = row(), row(gap=16)
        self.skills = Listing(
            "Skills", ("Skill", "State", "Review due", "Right lately", "Time lately", "Target")
        )
        self._learn = Button("Learn now", self._learn_skill)
        self._suspend = Button("Suspend", self._suspend_skill)
        self._reset = Button("Reset skill…", lambda: self._reset_skills([self._skill]))
        self._skill_buttons = (
            Button("Lesson", self._open_lesson),
            Button("Practise", lambda: self.context.practise([self._skill])),
            self._learn,
            self._suspend,
            self._reset,
        )
        detail = column(
            row(self._title, STRETCH, self._in_sittings),
            self._summary,
            self._deck_actions,
            self._tracks,
            self.skills,
            row(*self._skill_buttons[:3], STRETCH, *self._skill_buttons[3:]),
        )
        self._course = column(gap=18)
        self._views = QStackedWidget()
        self._views.addWidget(framed(detail))
        self._views.addWidget(Scroller(self._course, "Course"))
        left = column(label("Decks", "title"), self.decks)
        self.setLayout(shared((left, 32), (self._views, 68), margin=PAGE_MARGIN))
        self.decks.currentItemChanged.connect(lambda: self._show_deck(keep_place=False))
        self.decks.opened.connect(self._open)
        self.skills.currentItemChanged.connect(self._show_skill)
        self.skills.opened.connect(self._open_lesson)

    def enter(self) -> None:
        self._refresh()
        (self.skills if self.focusWidget() is self.skills else self.decks).setFocus()

    @property
    def _deck(self) -> Deck:
        return self.collection.catalogue.decks[self.decks.value]

    def _open(self, value: object) -> None:
        (self._course_button if isinstance(value, Course) else self.skills).setFocus()

    @property
    def _skill(self) -> Skill:
        status: SkillStatus = self.skills.value
        return status.skill

    def _refresh(self) -> None:
        self._list_decks()
        self._show_deck(keep_place=True)

    def _list_decks(self) -> None:
        self.decks.blockSignals(True)
        self.decks.refill(self._rows())
        self.decks.embolden(COURSES)
        self.decks.blockSignals(False)

    def _rows(self) -> Iterator[tuple[object, tuple[str, str]]]:
        collection = self.collection
        for course in COURSES:
            status = collection.course_status(course)
            state = "Passed" if status.passed_on else "" if status.is_under_way else "Off"
            yield course, (course.title, state)
            for deck in course.decks:
                yield deck.id, (f"    {deck.title}", self._begun(deck) * status.is_under_way)
        own = collection.catalogue.decks[my_positions.ID]
        yield own.id, (own.title, self._begun(own))

    def _begun(self, deck: Deck) -> str:
        mastery = self.collection.mastery(deck)
        return f"{mastery.begun} of {mastery.total}" if self.collection.is_on(deck) else "Off"

    def _show_course(self, course: Course) -> None:
        status = self.collection.course_status(course)
        switch = partial(self._switch_course, course, not status.is_under_way)
        take_final = partial(self.context.take_final, course)
        if status.is_under_way:
            again = "Take the final again" if status.finals else "Take the final"
            self._course_button = Button(again, take_final, "primary" * status.is_ready)
            other = Button("Stop this course", switch)
        else:
            self._course_button = Button("Start this course", switch, "primary")
            other = Button("Take the final", take_final)
        self._course.refill(
            *course_view(self.collection, status, "title"),
            *([paragraph(str(status.standard))] if status.passed_on else []),
            row(self._course_button, STRETCH, other),
            *map(paragraph, status.latest_finals),
            *(
                column(label(deck.title, "strong"), paragraph(deck.summary, "muted"), gap=0)
                for deck in course.decks
            ),
            STRETCH,
        )
        self.order_tabs()

    def _switch_course(self, course: Course, on: bool) -> None:
        self.collection.switch_course(course, on)
        self._refresh()
        self.decks.setFocus()
        self.context.notify.emit(
            f"“{course.title}” is now part of your daily study."
            if on
            else f"“{course.title}” has left your daily study. Your progress in it is kept."
        )

    def _show_deck(self, *, keep_place: bool) -> None:
        self._views.setCurrentIndex(isinstance(self.decks.value, Course))
        if isinstance(self.decks.value, Course):
            self._show_course(self.decks.value)
            return
        deck, is_on = self._deck, self.collection.is_on
        self._title.setText(deck.title)
        why = next(filter(None, (skill.why_unavailable for skill in deck.skills)), "")
        self._summary.setText(f"{deck.summary} {why}".strip())
        self._in_sittings.setChecked(is_on(deck))
        switches = [
            Switch(track.title, is_on(track), partial(self._switch, track.id))
            for track in deck.tracks
        ]
        self._tracks.refill(*switches, *([STRETCH] if switches else []))
        self._show_status(keep_place=keep_place)

    def _show_status(self, *, keep_place: bool = True) -> None:
        status = self.collection.deck_status(self._deck)
        self._deck_actions.refill(*self._actions_for(self._deck, status))
        self.skills.refill(((each, _cells(each)) for each in status.skills), keep_place=keep_place)
        self._show_skill()
        self.order_tabs()

    def _actions_for(self, deck: Deck, status: DeckStatus) -> list[Item]:
        practise = Button(
            "Practise deck", lambda: self.context.practise(status.to_practise), "primary"
        )
        practise.setEnabled(bool(status.to_practise))
        extras = []
        if deck.id == my_positions.ID:
            extras.append(
                Button("Import or edit…", lambda: self.context.open_section.emit("positions"))
            )
        reset = Button("Reset deck…", lambda: self._reset_skills(deck.skills))
        reset.setEnabled(status.is_begun)
        return [practise, *extras, STRETCH, reset]

    def _show_skill(self) -> None:
        status: SkillStatus | None = self.skills.value
        for button in self._skill_buttons:
            button.setEnabled(status is not None)
        if status:
            self._learn.setEnabled(status.state is SkillState.NEW)
            self._reset.setEnabled(status.is_begun)
            self._suspend.setText("Resume" if status.is_suspended else "Suspend")

    def _switch_deck(self, on: bool) -> None:
        self._switch(self._deck.id, on)

    def _switch(self, deck_or_track: str, on: bool) -> None:
        self.collection.switch(deck_or_track, on)
        self._list_decks()
        self._show_status()

    def _suspend_skill(self) -> None:
        self.collection.suspend(self._skill, not self.skills.value.is_suspended)
        self._list_decks()
        self._show_status()

    def _reset_skills(self, skills: Sequence[Skill]) -> None:
        name = skills[0].title if len(skills) == 1 else self._deck.title
        data_actions.reset(self, self.context, name, skills, self._refresh)

    def _open_lesson(self) -> None:
        open_lesson(self.context, self._skill)

    def _learn_skill(self) -> None:
        self.context.start_sitting.emit(self.collection.learn(self._skill))


def _cells(status: SkillStatus) -> tuple[str, ...]:
    return (
        status.skill.title,
        _STATES[status.state],
        "—" if status.days_until_due is None else wording.due_in(status.days_until_due),
        f"{status.form.right} of {status.form.cards}" if status.form.cards else "—",
        wording.seconds(status.form.seconds) + "  ✓" * status.form.is_within(status.skill.seconds),
        f"{status.skill.seconds:g} s",
    )
