"""Browse, annotate and delete saved positions, and undo an import."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMenu, QStackedWidget

from lasttake_core import wording
from lasttake_core.backgammon.setup import Setup
from lasttake_core.collection import ImportRecord, PositionRecord
from lasttake_core.collection.saved_positions import SortKey, browsed
from lasttake_core.decks import my_positions
from lasttake_desktop.drawing.board.scene import setup_scene
from lasttake_desktop.drawing.board.widget import Board
from lasttake_desktop.screens.analyse.screen import AnalyseScreen
from lasttake_desktop.shell import commands
from lasttake_desktop.shell.context import Context
from lasttake_desktop.shell.page import Page
from lasttake_desktop.widgets import dialogs
from lasttake_desktop.widgets.button import Button
from lasttake_desktop.widgets.controls import Field, Picker
from lasttake_desktop.widgets.layout import (
    PAGE_MARGIN,
    STRETCH,
    centred,
    column,
    framed,
    panel,
    row,
    shared,
)
from lasttake_desktop.widgets.listing import Listing
from lasttake_desktop.widgets.text import label, paragraph

INVITATION = (
    "Drop match files or a folder anywhere in this window: from eXtreme Gammon, GNU Backgammon, "
    "BGBlitz, Backgammon Galaxy, Backgammon Studio or OpenGammon. Files of single positions and "
    "zip archives are read too."
    "\n\nYour errors in races, with the cube or the checkers, become cards, and come back in "
    "variations until you have them. You can also add a position from the analyser."
)
_TYPING_PAUSE_MS = 1500


def _cells(position: PositionRecord) -> tuple[str, ...]:
    cost = wording.equity(position.cost if position.played_label else None)
    played, best = position.played_label or "—", position.best_label or "—"
    return position.title, played, best, cost, position.note


def _contents(record: ImportRecord) -> str:
    return wording.itemised({"position": record.positions, "match": record.matches})


_ORDERS = {
    SortKey.COST: "Costliest first",
    SortKey.LENGTH: "Shortest race first",
    SortKey.PLAYED: "By what you played",
    SortKey.SOURCE: "By match",
}


class PositionsScreen(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.listing = Listing(
            "Saved positions", ("Race", "You played", "Best", "Cost", "Note"), widest=4
        )
        self.search = Field("Search", "Search races, matches and notes")
        self.order = Picker("Order", _ORDERS, lambda _: self._list())
        self._saved: list[PositionRecord] = []
        self._board, self._source = Board(), paragraph(role="small")
        self.note = Field("Note", "Your note")
        self._notes: dict[str, str] = {}
        self._unsaved: PositionRecord | None = None
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self.undo_import = Button("Undo an import  ▼", None)
        self._imports = QMenu(self.undo_import)
        self.undo_import.setMenu(self._imports)
        self._import = Button(
            "Import matches…", partial(context.command.emit, commands.IMPORT), "primary"
        )
        folder = Button("Import a folder…", partial(context.command.emit, commands.IMPORT_FOLDER))
        self.delete = Button("Delete…", self._delete)
        actions = row(
            Button("Analyse", self._analyse),
            Button("Practise", self._practise),
            STRETCH,
            self.delete,
        )
        detail = column(gap=8).add(self._board, stretch=1).add(self._source, self.note, actions)
        self._detail = framed(detail)
        browser = column(row().add(self.search, stretch=1).add(self.order), self.listing, gap=8)
        invitation = panel(
            label("Bring your own races", "heading"), paragraph(INVITATION, "muted"), margin=28
        )
        self._views = QStackedWidget()
        self._views.addWidget(framed(centred(column(STRETCH, invitation, STRETCH, STRETCH), 640)))
        self._views.addWidget(framed(shared((browser, 60), (self._detail, 40), gap=18)))
        header = row(
            label("My positions", "title"), STRETCH, self.undo_import, folder, self._import
        )
        self.setLayout(column(header, self._views, gap=14, margin=PAGE_MARGIN))
        self.listing.currentItemChanged.connect(self._show_position)
        self.search.textChanged.connect(lambda: self._list())
        self.listing.opened.connect(self._analyse)
        self.listing.delete_pressed.connect(self._delete)
        self.note.textEdited.connect(self._edit_note)
        self.note.editingFinished.connect(self._save_note)
        self._pause.timeout.connect(self._save_note)

    def enter(self) -> None:
        positions = self.collection.positions
        saved, imports = positions.all(), positions.imports()
        self._notes = {each.id: each.note for each in saved}
        self._saved = saved
        self._list(keep_place=True)
        self._views.setCurrentIndex(int(bool(saved)))
        self._imports.clear()
        for each in imports:
            text = f"{wording.day_name(each.at)}: {each.label} ({_contents(each)})"
            self._imports.addAction(text.replace("&", "&&"), partial(self._undo_import, each))
        self.undo_import.setEnabled(bool(imports))
        (self.listing if saved else self._import).setFocus()

    def _list(self, *, keep_place: bool = False) -> None:
        noted = [replace(each, note=self._notes[each.id]) for each in self._saved]
        shown = browsed(noted, self.search.text(), self.order.value)
        self.listing.refill(((each, _cells(each)) for each in shown), keep_place=keep_place)
        self._detail.setEnabled(bool(shown))
        self._board.setVisible(bool(shown))
        if not shown:
            self._source.setText("No position matches that search.")

    @property
    def _setup(self) -> Setup:
        return self.collection.positions.setup_of(self.listing.value)

    def leave(self) -> None:
        self._save_note()

    def _show_position(self) -> None:
        self._save_note()
        if position := self.listing.value:
            self._board.show_scene(setup_scene(self._setup, self.collection.settings))
            self._source.setText(position.source or "Added from the analyser")
            self.note.setText(self._notes[position.id])

    def _edit_note(self, note: str) -> None:
        """It is stored at a pause in the typing, and on any way out of the field."""
        self._unsaved = self.listing.value
        self._notes[self.listing.value.id] = note
        self._pause.start()
        if item := self.listing.currentItem():
            item.setText(4, note)

    def _save_note(self) -> None:
        if position := self._unsaved:
            self.collection.positions.annotate(position, self._notes[position.id])
            self._unsaved = None

    def _analyse(self) -> None:
        self.context.open_page.emit(AnalyseScreen(self.context, self._setup))

    def _practise(self) -> None:
        self._save_note()
        skill = self.collection.catalogue.skills[my_positions.skill_id(self.listing.value.id)]
        self.context.practise([skill])

    def _delete(self) -> None:
        position = self.listing.value
        question = f"Delete {position.title}?\n\nYour past answers to it stay in the statistics."
        if dialogs.confirm(self, question, "Delete"):
            self.collection.positions.delete(position)
            self.context.open_section.emit("positions")

    def _undo_import(self, record: ImportRecord) -> None:
        rated = (
            " Its matches no longer count for your race PR, and your name is forgotten unless "
            "another import uses it."
        )
        question = (
            f"Undo the import of {record.label}?\n\nThis removes {_contents(record)}."
            f"{rated if record.matches else ''} Importing again brings everything back."
        )
        if dialogs.confirm(self, question, "Undo the import"):
            self.collection.positions.undo_import(record)
            self.context.open_section.emit("positions")
