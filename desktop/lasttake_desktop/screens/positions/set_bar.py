"""What can be done with the set that is on show."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from lasttake_core.collection.problem_sets import ProblemSet
from lasttake_core.names import BadNameError
from lasttake_desktop.shell import commands, data_actions
from lasttake_desktop.shell.context import Context
from lasttake_desktop.widgets import dialogs
from lasttake_desktop.widgets.button import Button
from lasttake_desktop.widgets.controls import Switch
from lasttake_desktop.widgets.layout import STRETCH, row


def named(parent: QWidget, keep: Callable[[str], object], name: str = "") -> bool:
    """Asks until the name is one that can be kept. Returns whether it was."""
    prompt = "A name for this set:"
    while (typed := dialogs.ask_text(parent, prompt, name)) is not None:
        try:
            keep(typed)
        except BadNameError as error:
            prompt, name = str(error), typed
        else:
            return True
    return False


class SetBar(QWidget):
    changed = Signal()

    def __init__(self, context: Context, shown: Callable[[], ProblemSet]) -> None:
        super().__init__()
        self._context, self._sets, self._shown = context, context.collection.sets, shown
        self.notes = Switch("With its notes", True, lambda _: None)
        self.more = Button("More  ▼", None)
        menu = QMenu(self.more)
        menu.addAction("Save as a text file, for a pupil…", self._save)
        menu.addAction("Export for Anki…", self._export)
        menu.addSeparator()
        menu.addAction("Rename…", self._rename)
        menu.addAction("Delete this set…", self._delete)
        self.more.setMenu(menu)
        to_paper = Button("Print…", partial(context.command.emit, commands.PRINT))
        to_paper.setToolTip(commands.PRINT.key_name)
        drill = Button("Drill", self._drill, "primary")
        self.setLayout(row(drill, to_paper, self.more, self.notes, STRETCH, gap=8))

    @property
    def chosen(self) -> ProblemSet:
        return self._shown().noted(self.notes.isChecked())

    def _drill(self) -> None:
        self._context.start_sitting.emit(self._sets.drill(self.chosen))

    def _save(self) -> None:
        if path := dialogs.file_to_save(self, "Save the set", "problem-set.txt", "Text"):
            self._sets.save_as_text(self.chosen, path)
            self._context.notify.emit(f"Saved {path.name}. Importing it gives the same set.")

    def _export(self) -> None:
        data_actions.write_anki(self, self._context, self.chosen)

    def _rename(self) -> None:
        chosen = self._shown()
        if named(self, partial(self._sets.rename, chosen), chosen.name):
            self.changed.emit()

    def _delete(self) -> None:
        chosen = self._shown()
        question = f"Delete the set “{chosen.name}”?\n\nIts positions and their notes stay."
        if dialogs.confirm(self, question, "Delete"):
            self._sets.delete(chosen)
            self.changed.emit()
