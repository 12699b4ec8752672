"""Asks which cards to export for Anki, and how many."""

from PySide6.QtWidgets import QDialog, QWidget

from lasttake_core.cards.skill import Deck
from lasttake_core.collection import Collection
from lasttake_core.collection.problem_sets import ProblemSet
from lasttake_core.decks import my_positions
from lasttake_core.study.drill_order import NamedDrill
from lasttake_desktop.widgets.button import Button
from lasttake_desktop.widgets.controls import Picker, Stepper, Switch, captioned
from lasttake_desktop.widgets.layout import STRETCH, column, row
from lasttake_desktop.widgets.text import paragraph

_USUAL_COUNT, _COUNTS = 100, (1, 1000)
_FRESH = "The cards are fresh, each with its board, working and XGID."
_SET = "Each position goes once, as you saved it, in the order of the set."
_SAVED = "Each position goes once, as you saved it. Your notes on the positions are included."


class AnkiDialog(QDialog):
    def __init__(self, parent: QWidget, collection: Collection) -> None:
        super().__init__(parent)
        self.setWindowTitle("Export for Anki")
        self._decks, practice = collection.catalogue.decks, collection.practice
        self._practice = practice
        sources: dict[str | NamedDrill | ProblemSet, str] = {
            **{deck.id: deck.title for deck in self._decks.values() if deck.skills},
            **{NamedDrill(*kept): f"Drill: {kept[0]}" for kept in practice.kept().items()},
            NamedDrill("Drill", practice.last_order): "Your last drill",
            **{each: f"Set: {each.name}" for each in collection.sets.all()},
        }
        self.picker = Picker("Cards from", sources, lambda _: self._explain())
        self.count = Stepper("How many", _COUNTS, lambda _: None)
        self.count.pick(_USUAL_COUNT)
        self._note = paragraph(_FRESH, "small")
        self.notes = Switch("With its notes", True, lambda _: None)
        self.notes.hide()
        export = Button("Export…", self.accept, "primary")
        export.setDefault(True)
        fields = row().add(captioned(self.picker), stretch=1).add(captioned(self.count))
        buttons = row(STRETCH, Button("Cancel", self.reject), export)
        self.setLayout(column(fields, self.notes, self._note, buttons, gap=14, margin=22))

    @property
    def source(self) -> Deck | NamedDrill | ProblemSet:
        picked = self.picker.value
        if isinstance(picked, ProblemSet):
            return picked.noted(self.notes.isChecked())
        return picked if isinstance(picked, NamedDrill) else self._decks[picked]

    def _explain(self) -> None:
        source = self.picker.value
        is_saved = source == my_positions.ID
        is_set = isinstance(source, ProblemSet)
        self.count.setEnabled(not (is_saved or is_set))
        self.notes.setVisible(is_set)
        if isinstance(source, NamedDrill):
            is_saved = self._practice.has_saved_positions(source.order)
        self._note.setText(_SET if is_set else _SAVED if is_saved else _FRESH)
