"""Orders a drill, and keeps it by name."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QSizePolicy, QTreeWidget, QTreeWidgetItem

from lasttake_core.cards.skill import Deck, Skill
from lasttake_core.errors import LastTakeError
from lasttake_core.study.drill_order import DrillOrder
from lasttake_core.wording import counted, listed
from lasttake_desktop.screens.practise.drill_form import DrillForm
from lasttake_desktop.shell import commands
from lasttake_desktop.shell.context import Context
from lasttake_desktop.shell.page import Page
from lasttake_desktop.widgets import dialogs
from lasttake_desktop.widgets.button import Button, EnterButton, is_enter
from lasttake_desktop.widgets.controls import Picker, Switch
from lasttake_desktop.widgets.layout import STRETCH, Scroller, column, panel, row, shared
from lasttake_desktop.widgets.listing import TICK_STATES
from lasttake_desktop.widgets.text import label, paragraph

_MOST_NAMED = 4
_ID = Qt.ItemDataRole.UserRole


class SkillTree(QTreeWidget):
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Decks and skills")
        self.setHeaderHidden(True)
        self.setUniformRowHeights(True)
        self.itemChanged.connect(self._report)

    def _report(self, item: QTreeWidgetItem) -> None:
        # Any tick changes its deck too, and a deck's changes all of its skills.
        if not item.parent():
            self.edited.emit()

    def offer(self, decks: Iterable[tuple[Deck, Sequence[Skill]]]) -> None:
        self.blockSignals(True)
        self.clear()
        for deck, skills in decks:
            parent = QTreeWidgetItem(self, [deck.title])
            parent.setFlags(parent.flags() | Qt.ItemFlag.ItemIsAutoTristate)
            for skill in skills:
                child = QTreeWidgetItem(parent, [skill.title])
                child.setData(0, _ID, skill.id)
                child.setCheckState(0, TICK_STATES[False])
        self.blockSignals(False)

    @property
    def ticked(self) -> tuple[str, ...]:
        return tuple(
            each.data(0, _ID) for each in self._skills() if each.checkState(0) == TICK_STATES[True]
        )

    def tick(self, skill_ids: Collection[str]) -> None:
        self.blockSignals(True)
        for item in self._skills():
            item.setCheckState(0, TICK_STATES[item.data(0, _ID) in skill_ids])
        for deck in self._decks():
            deck.setExpanded(deck.checkState(0) == Qt.CheckState.PartiallyChecked)
        self.blockSignals(False)

    def _decks(self) -> Iterator[QTreeWidgetItem]:
        return filter(None, map(self.topLevelItem, range(self.topLevelItemCount())))

    def _skills(self) -> Iterator[QTreeWidgetItem]:
        for deck in self._decks():
            yield from filter(None, map(deck.child, range(deck.childCount())))


class DrillTab(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.misses = Switch("My recent misses", False, lambda _: self._check())
        self.tree, self.form = SkillTree(), DrillForm()
        self.kept = Picker("Kept drills", {}, self._pick_kept)
        self.kept.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._forget = Button("Delete", self._forget_kept, "quiet")
        self.outlook, self.problem = paragraph(role="muted"), paragraph(role="problem")
        self.start = EnterButton("Start", self._start, form=self)
        self._keep = Button("Keep…", self._keep_order)
        self._print = Button("Worksheet…", partial(context.command.emit, commands.PRINT))
        self._print.setToolTip(commands.PRINT.key_name)
        self.tree.edited.connect(self._check)
        self.form.edited.connect(self._check)

        clear = Button("Clear", self._clear, "quiet")
        skills = column(
            row(label("Decks and skills", "strong"), clear, STRETCH, self.misses), self.tree
        )
        kept = row(label("Kept drills", "strong")).add(self.kept, stretch=1).add(self._forget)
        terms = Scroller(column(self.form, STRETCH), "Terms of the drill")
        buttons = row(self.start, STRETCH, self._keep, self._print)
        self.setLayout(
            shared(
                (skills, 42), (panel(kept, terms, self.outlook, self.problem, buttons, gap=16), 58)
            )
        )
        self._offered: object = None

    @property
    def drill_order(self) -> DrillOrder:
        return self.form.order(self.tree.ticked, misses=self.misses.isChecked())

    to_print = drill_order

    def enter(self) -> None:
        practice = self.collection.practice
        order = self.drill_order if self._offered else practice.last_order
        if (offered := practice.on_offer()) != self._offered:
            self._offered = offered
            self.tree.offer(offered)
            self._show(order)
        self._check()
        self.start.setFocus()

    def restyle(self) -> None:
        self.form.show_order(self.drill_order)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter starts the drill from any field."""
        if is_enter(event):
            self._start()
        else:
            super().keyPressEvent(event)

    def _show(self, order: DrillOrder) -> None:
        self.tree.tick(order.skills)
        self.misses.pick(order.misses)
        self.form.show_order(order)

    def _clear(self) -> None:
        self.tree.tick(())
        self.tree.setFocus()
        self._check()

    def _check(self) -> None:
        """Says at once what the drill would hold, or why it cannot be met."""
        order, practice = self.drill_order, self.collection.practice
        self.tree.setEnabled(not order.misses)
        try:
            titles = [
                self.collection.catalogue.title(skill.id) for skill in practice.skills_for(order)
            ]
            self.problem.setText("")
        except LastTakeError as error:
            titles = []
            self.problem.setText(str(error))
        unnamed = len(titles) - _MOST_NAMED
        named = [f"“{title}”" for title in titles[:_MOST_NAMED]] or [""]
        named += [counted(unnamed, "more skill")] * (unnamed > 0)
        self.outlook.setText(f"The drill lasts {order.extent}. It asks {listed(named)}.")
        self.outlook.setVisible(bool(titles))
        self.problem.setVisible(not titles)
        for button in (self._keep, self._print):
            button.setEnabled(bool(titles))

        kept = practice.kept()
        name = next((name for name in kept if kept[name] == order), None)
        self.kept.offer(
            {None: "Choose one" if kept else "None yet", **{each: each for each in kept}}
        )
        self.kept.pick(name)
        self.kept.setEnabled(bool(kept))
        self._forget.setEnabled(name is not None)

    def _start(self) -> None:
        if self.problem.text():
            self.context.notify.emit(self.problem.text())
        else:
            self.context.start_sitting.emit(self.collection.practice.drill(self.drill_order))

    def _pick_kept(self, name: str | None) -> None:
        if order := self.collection.practice.kept().get(name or ""):
            self._show(order)
            self._check()

    def _keep_order(self) -> None:
        practice, order = self.collection.practice, self.drill_order
        typed = dialogs.ask_text(self, "A name for this drill:", self.kept.value or "")
        if typed is None:
            return
        name = practice.tidy_name(typed)
        replaces = practice.kept().get(name, order) != order
        if not replaces or dialogs.confirm(self, f"Replace the drill “{name}”?", "Replace"):
            practice.keep(name, order)
            self._check()

    def _forget_kept(self) -> None:
        if dialogs.confirm(self, f"Delete the drill “{self.kept.value}”?", "Delete"):
            self.collection.practice.forget(self.kept.value)
            self._check()
