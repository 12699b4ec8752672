"""A position's note. It is stored at a pause in the typing, and on any way out of the field."""

from textwrap import shorten

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from lasttake_core.collection import Collection, PositionRecord
from lasttake_desktop.widgets.controls import Field
from lasttake_desktop.widgets.layout import column
from lasttake_desktop.widgets.text import breakable, paragraph

_TYPING_PAUSE_MS = 1500
# In characters.
_ONE_LINE, _LONGEST_SHOWN = 45, 500


class NoteEditor(QWidget):
    # The id of the position, and its note.
    edited = Signal(str, str)

    def __init__(self, collection: Collection) -> None:
        super().__init__()
        self._collection = collection
        self._position: PositionRecord | None = None
        self._is_unsaved = False
        self.field, self._whole = Field("Note", "Your note"), paragraph()
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._pause.timeout.connect(self.save)
        self.field.textChanged.connect(self._show_whole)
        self.field.textEdited.connect(self._edit)
        self.field.editingFinished.connect(self.save)
        self._whole.hide()
        self.setLayout(column(self._whole, self.field, gap=6))
        self.setFocusProxy(self.field)

    def show_for(self, position: PositionRecord, note: str) -> None:
        self.save()
        self._position = position
        self.field.setText(note)

    def save(self) -> None:
        if self._position and self._is_unsaved:
            self._collection.positions.annotate(self._position, self.field.text())
            self._is_unsaved = False

    def _edit(self, note: str) -> None:
        assert self._position
        self._is_unsaved = True
        self._pause.start()
        self.edited.emit(self._position.id, note)

    def _show_whole(self, note: str) -> None:
        """Above its field, where it is too long for that."""
        self._whole.setText(shorten(breakable(note), _LONGEST_SHOWN, placeholder=" …"))
        self._whole.setVisible(len(note) > _ONE_LINE)
