"""Decks: each skill's state, and everything that can be done with a deck or a skill."""

from collections.abc import Sequence
from functools import partial

from lasttake_core import wording
from lasttake_core.cards.skill import Deck, Skill
from lasttake_core.collection import SkillState
from lasttake_core.decks import my_positions
from lasttake_core.study.agenda import DeckStatus, SkillStatus
from lasttake_desktop.screens.lesson import open_lesson
from lasttake_desktop.shell import data_actions
from lasttake_desktop.shell.context import Context
from lasttake_desktop.shell.page import Page
from lasttake_desktop.widgets.button import Button
from lasttake_desktop.widgets.controls import Switch
from lasttake_desktop.widgets.layout import PAGE_MARGIN, STRETCH, Item, column, row, shared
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
        self.decks = Listing("Decks", ("Deck", "Begun"))
        self._title, self._summary = label(role="title"), paragraph(role="muted")
        self._in_sittings = Switch("In my sittings", True, self._switch_deck)
        self._deck_actions, self._tracks = row(), row(gap=16)
        self.skills = Listing("Skills", ("Skill", "State", "Next review", "Your pace", "Target"))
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
        return self.collection.catalogue.decks[self.decks.value]

    @property
    def _skill(self) -> Skill:
        status: SkillStatus = self.skills.value
        return status.skill

    def _refresh(self) -> None:
        self._list_decks()
        self._show_deck(keep_place=True)

    def _list_decks(self) -> None:
        self.decks.blockSignals(True)
        self.decks.refill(
            (deck.id, (deck.title, self._begun(deck)))
            for deck in self.collection.catalogue.decks.values()
        )
        self.decks.blockSignals(False)

    def _begun(self, deck: Deck) -> str:
        mastery = self.collection.mastery(deck)
        on = self.collection.is_on(deck)
        return f"{mastery.total - mastery.new} / {mastery.total}" if on else "Off"

    def _show_deck(self, *, keep_place: bool) -> None:
        deck, is_on = self._deck, self.collection.is_on
        self._title.setText(deck.title)
        self._summary.setText(deck.summary)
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
        wording.seconds(status.pace),
        f"{status.skill.seconds:g} s",
    )
