"""The menu of imports that can be undone."""

from functools import partial

from PySide6.QtWidgets import QMenu

from lasttake_core import wording
from lasttake_core.collection import ImportRecord
from lasttake_desktop.shell.context import Context
from lasttake_desktop.widgets import dialogs
from lasttake_desktop.widgets.button import Button

_RATED = (
    "Its matches no longer count for your race PR, and your name is forgotten unless another "
    "import uses it."
)
_IN_SETS = "Its positions also leave any set that they are in."


class UndoImport(Button):
    def __init__(self, context: Context) -> None:
        super().__init__("Undo an import  ▼", None)
        self._context, self._imports = context, QMenu(self)
        self.setMenu(self._imports)

    def refresh(self) -> None:
        imports = self._context.collection.positions.imports()
        self._imports.clear()
        for each in imports:
            text = f"{wording.day_name(each.at)}: {each.label} ({_contents(each)})"
            self._imports.addAction(text.replace("&", "&&"), partial(self._undo, each))
        self.setEnabled(bool(imports))

    def _undo(self, record: ImportRecord) -> None:
        collection = self._context.collection
        sentences = (
            f"This removes {_contents(record)}.",
            _RATED * bool(record.matches),
            _IN_SETS * bool(record.positions and collection.sets.all()),
            "Importing again brings everything back.",
        )
        question = f"Undo the import of {record.label}?\n\n{' '.join(filter(None, sentences))}"
        if dialogs.confirm(self, question, "Undo the import"):
            collection.positions.undo_import(record)
            self._context.open_section.emit("positions")


def _contents(record: ImportRecord) -> str:
    counts = record.positions, record.matches, record.sets, record.notes
    return wording.itemised(dict(zip(("position", "match", "set", "note"), counts, strict=True)))
