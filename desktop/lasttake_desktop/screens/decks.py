"""Decks: each skill's state, and everything that can be done with a deck or a skill."""

from collections.abc import Sequence
from functools import partial

from lasttake_core.cards.skill import Deck, Skill
from lasttake_core.decks import my_positions
from lasttake_core.decks.lessons import Lesson, reading
from lasttake_core.stats import progress
from lasttake_core.study import sittings
from lasttake_core.study.learner import Standing
from lasttake_core.study.plan import pace
from lasttake_core.text import wording
from lasttake_desktop.screens.lesson import LessonPage, open_lesson
from lasttake_desktop.shell import data_actions
from lasttake_desktop.shell.context import Context
from lasttake_desktop.shell.page import Page
from lasttake_desktop.widgets.button import Button
from lasttake_desktop.widgets.controls import Switch
from lasttake_desktop.widgets.layout import PAGE_MARGIN, STRETCH, Item, column, row, shared
from lasttake_desktop.widgets.listing import Listing
from lasttake_desktop.widgets.text import label, paragraph

_SIGNS = {Standing.NEW: "○", Standing.LEARNING: "●", Standing.MASTERED: "✓"}


class DecksScreen(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.decks = Listing("Decks", ("In the recommended order", "Begun"))
        self._title, self._summary = label(role="title"), paragraph(role="muted")
        self._in_sittings = Switch("In my sittings", True, self._switch_deck)
        self._deck_actions, self._tracks = row(), row(gap=16)
        self.skills = Listing("Skills", ("Skill", "State", "Next review", "Your pace", "Target"))
        self._learn = Button("Learn now", self._learn_skill)
        self._suspend = Button("Suspend", self._suspend_skill)
        self._reset = Button("Reset skill…", lambda: self._reset_skills([self.skills.value]))
        self._skill_buttons = (
            Button("Lesson", self._open_lesson),
            Button("Practise", lambda: self.context.practise([self.skills.value])),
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
        left = column(label("Decks", "title"), self.decks)
        self.setLayout(shared((left, 29), (detail, 71), margin=PAGE_MARGIN))
        self.decks.currentItemChanged.connect(lambda: self._show_deck(keep_place=False))
        self.decks.opened.connect(lambda: self.skills.setFocus())
        self.skills.currentItemChanged.connect(self._show_skill)
        self.skills.opened.connect(self._open_lesson)

    def enter(self) -> None:
        self._refresh()
        (self.skills if self.focusWidget() is self.skills else self.decks).setFocus()

    @property
    def _deck(self) -> Deck:
        return self.learner.catalogue.decks[self.decks.value]

    def _refresh(self) -> None:
        self._list_decks()
        self._show_deck(keep_place=True)

    def _list_decks(self) -> None:
        self.decks.blockSignals(True)
        self.decks.refill(
            (deck.id, (deck.title, self._begun(deck)))
            for deck in self.learner.catalogue.decks.values()
        )
        self.decks.blockSignals(False)

    def _begun(self, deck: Deck) -> str:
        mastery = progress.mastery(self.learner, deck)
        on = self.learner.deck_is_on(deck.id)
        return f"{mastery.total - mastery.new} / {mastery.total}" if on else "Off"

    def _show_deck(self, *, keep_place: bool) -> None:
        deck, learner = self._deck, self.learner
        self._title.setText(deck.title)
        self._summary.setText(deck.summary)
        self._in_sittings.setChecked(learner.deck_is_on(deck.id))
        self._deck_actions.refill(*self._actions_for(deck))
        switches = [
            Switch(track.title, learner.track_is_on(track), partial(self._switch, track.id))
            for track in deck.tracks
        ]
        self._tracks.refill(*switches, *([STRETCH] if switches else []))
        self._list_skills(keep_place=keep_place)
        self.order_tabs()

    def _actions_for(self, deck: Deck) -> list[Item]:
        active = [skill for skill in deck.skills if self.learner.track_is_on(skill.track)]
        practise = Button("Practise deck", lambda: self.context.practise(active), "primary")
        practise.setEnabled(bool(active))
        test_out = Button("Test out", self._test_out)
        test_out.setToolTip("A card or two of each new skill. What you miss is scheduled.")
        test_out.setEnabled(bool(sittings.untested(self.learner, deck)))
        if deck.id == my_positions.ID:
            test_out = Button(
                "Import or edit…", lambda: self.context.open_section.emit("positions")
            )
        extras = (
            [Button("Exam", self.context.take_exam)]
            if sittings.EXAM_SKILL.startswith(deck.id)
            else []
        )
        for name in deck.readings:
            lesson = reading(deck, name)
            extras.append(Button(lesson.title, partial(self._read, lesson)))
        reset = Button("Reset deck…", lambda: self._reset_skills(deck.skills))
        reset.setEnabled(any(skill.id in self.learner.schedules for skill in deck.skills))
        return [practise, test_out, *extras, STRETCH, reset]

    def _list_skills(self, *, keep_place: bool = True) -> None:
        today = self.learner.today

        def cells(skill: Skill) -> tuple[str, ...]:
            standing, schedule = self.learner.standing(skill), self.learner.schedules.get(skill.id)
            planned = schedule and self.learner.is_active(skill)
            return (
                skill.title,
                f"{_SIGNS.get(standing, '–')}  {standing}",
                wording.due_in((schedule.due_day - today).days) if schedule and planned else "—",
                wording.seconds(pace(self.learner, skill)),
                f"{skill.seconds:g} s",
            )

        self.skills.refill(((s, cells(s)) for s in self._deck.skills), keep_place=keep_place)
        self._show_skill()

    def _show_skill(self) -> None:
        skill: Skill | None = self.skills.value
        for button in self._skill_buttons:
            button.setEnabled(skill is not None)
        if skill:
            self._learn.setEnabled(self.learner.standing(skill) is Standing.NEW)
            self._reset.setEnabled(skill.id in self.learner.schedules)
            self._suspend.setText("Resume" if skill.id in self.learner.suspended else "Suspend")

    def _switch_deck(self, on: bool) -> None:
        self._switch(self._deck.id, on)

    def _switch(self, deck_or_track: str, on: bool) -> None:
        self.learner.switch(deck_or_track, on)
        self._deck_actions.refill(*self._actions_for(self._deck))
        self._list_decks()
        self._list_skills()
        self.order_tabs()

    def _suspend_skill(self) -> None:
        skill_id = self.skills.value.id
        self.learner.suspend(skill_id, skill_id not in self.learner.suspended)
        self._list_decks()
        self._list_skills()

    def _reset_skills(self, skills: Sequence[Skill]) -> None:
        name = skills[0].title if len(skills) == 1 else self._deck.title
        data_actions.reset(self, self.context, name, skills, self._refresh)

    def _open_lesson(self) -> None:
        open_lesson(self.context, self.skills.value)

    def _read(self, lesson: Lesson) -> None:
        self.context.open_page.emit(LessonPage(self.context, lesson))

    def _learn_skill(self) -> None:
        sitting = sittings.learn_now(self.learner, self.context.rng, self.skills.value)
        self.context.start_sitting.emit(sitting)

    def _test_out(self) -> None:
        sitting = sittings.testing_out(self.learner, self.context.rng, self._deck)
        self.context.start_sitting.emit(sitting)
