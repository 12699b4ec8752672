"""Decks and their skills, to be ticked."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from lasttake_core.cards.skill import Deck, Skill
from lasttake_desktop.widgets.listing import TICK_STATES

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
