"""Browse, annotate and delete saved positions, and arrange them in sets."""

from collections.abc import Iterable
from functools import partial
from itertools import starmap

from msgspec.structs import replace
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QAbstractItemView, QMenu, QSizePolicy, QStackedWidget, QWidget

from lasttake_core import wording
from lasttake_core.collection import PositionRecord
from lasttake_core.collection.problem_sets import ProblemSet
from lasttake_core.collection.saved_positions import SortKey, browsed, title_of
from lasttake_core.decks import my_positions
from lasttake_desktop.screens.analyse.screen import AnalyseScreen
from lasttake_desktop.screens.positions.boards import Boards
from lasttake_desktop.screens.positions.note import NoteEditor
from lasttake_desktop.screens.positions.set_bar import SetBar, named
from lasttake_desktop.screens.positions.undoing import UndoImport
from lasttake_desktop.shell import commands
from lasttake_desktop.shell.context import Context
from lasttake_desktop.shell.page import Page
from lasttake_desktop.widgets import dialogs
from lasttake_desktop.widgets.button import Button
from lasttake_desktop.widgets.controls import Field, Picker
from lasttake_desktop.widgets.layout import (
    PAGE_MARGIN,
    STRETCH,
    Box,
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
    "BGBlitz, Backgammon Galaxy, Backgammon Studio or OpenGammon. Problem sets, files of "
    "single positions and zip archives are read too."
    "\n\nYour errors in races, with the cube or the checkers, and with the cube in holding games, "
    "become cards. They come back in variations until you have them. "
    "You can also add a position from the analyser."
)
NEW_SET_KEY = "Ctrl+G"
_SEVERAL = "Shift or Ctrl selects several, with the mouse or the arrows."
_COLUMNS = ("Position", "You played", "Best", "Cost", "Note")
_NOTE = _COLUMNS.index("Note")
_MOVES = {-1: ("Up", "Alt+Up"), 1: ("Down", "Alt+Down")}


def _cells(position: PositionRecord) -> tuple[str, ...]:
    cost = wording.equity(position.cost if position.played_label else None)
    played, best = position.played_label or "—", position.best_label or "—"
    return title_of(position), played, best, cost, position.note


def _cells_in_a_set(number: int, position: PositionRecord) -> tuple[str, ...]:
    """What was once played leaves its room to the note."""
    return f"{number}.  {title_of(position)}", "", "", "", position.note


_ORDERS = {
    SortKey.COST: "Costliest first",
    SortKey.LENGTH: "Shortest race first",
    SortKey.PLAYED: "By what you played",
    SortKey.SOURCE: "By match",
}


class PositionsScreen(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._saved: list[PositionRecord] = []
        self._sets: dict[str, ProblemSet] = {}
        self._set_id = ""
        # The set on show as it was before its last removal.
        self._before: ProblemSet | None = None
        self._is_revealed = False
        self._notes: dict[str, str] = {}
        invitation = panel(
            label("Bring your own races", "heading"), paragraph(INVITATION, "muted"), margin=28
        )
        self._views = QStackedWidget()
        self._views.addWidget(framed(centred(column(STRETCH, invitation, STRETCH, STRETCH), 640)))
        self._views.addWidget(framed(shared((self._browser(), 58), (self._details(), 42), gap=18)))
        self.setLayout(column(self._header(), self._views, gap=14, margin=PAGE_MARGIN))
        context.show_set.connect(self._show_set)

    def _header(self) -> Box:
        give = self.context.command.emit
        self.showing = Picker("All positions, or a set", {}, self._show_set)
        self.showing.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.undo_import = UndoImport(self.context)
        self._import = Button("Import…", partial(give, commands.IMPORT), "primary")
        folder = Button("Import a folder…", partial(give, commands.IMPORT_FOLDER))
        header = row(label("My positions", "title")).add(self.showing, stretch=3)
        return header.add(STRETCH, self.undo_import, folder, self._import)

    def _browser(self) -> Box:
        self.search = Field("Search", "Search races, matches and notes")
        self.search.textChanged.connect(lambda: self._list())
        self.order = Picker("Order", _ORDERS, lambda _: self._list())
        self._finding = framed(row().add(self.search, stretch=1).add(self.order))
        self.set_bar = SetBar(self.context, self._set_as_noted)
        self.set_bar.changed.connect(self.enter)
        self.listing = Listing("Saved positions", _COLUMNS, widest=_NOTE)
        self.listing.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.listing.currentItemChanged.connect(self._show_selection)
        self.listing.itemSelectionChanged.connect(self._show_selection)
        self.listing.opened.connect(self._analyse)
        self.listing.delete_pressed.connect(
            lambda: self._remove() if self.shown_set else self._delete()
        )

        self.to_set = Button("Add to a set  ▼", None)
        self._set_menu = QMenu(self.to_set)
        self.to_set.setMenu(self._set_menu)
        QShortcut(QKeySequence(NEW_SET_KEY), self, self._new_set)
        moves = []
        for step, (text, key) in _MOVES.items():
            moves.append(Button(text, partial(self._move, step), "quiet", commands.native(key)))
            QShortcut(QKeySequence(key), self, partial(self._move, step))
        self._arranging = framed(
            row(*moves, Button("Take out of the set", self._remove, "quiet"), gap=2)
        )
        self._hint = paragraph(_SEVERAL, "small")
        under = row(self.to_set, self._arranging).add(self._hint, stretch=1000).add(STRETCH)
        return column(self._finding, self.set_bar, self.listing, under, gap=8)

    def _details(self) -> QWidget:
        self.boards, self._source = Boards(self.collection), paragraph(role="small")
        self.note = NoteEditor(self.collection)
        self.note.edited.connect(self._note_edited)
        self._cover = Button(
            "Show the notes, which may give the answers away", self._reveal, "quiet"
        )
        self._to_analyser = Button("Analyse", self._analyse)
        self.delete = Button("Delete…", self._delete)
        actions = row(self._to_analyser, Button("Practise", self._practise), STRETCH, self.delete)
        detail = (
            column(gap=8)
            .add(self.boards, stretch=1)
            .add(self._source, self.note, self._cover, actions)
        )
        self._detail = framed(detail)
        return self._detail

    @property
    def shown_set(self) -> ProblemSet | None:
        return self._sets.get(self._set_id)

    @property
    def to_print(self) -> ProblemSet | None:
        return self.set_bar.chosen if self.shown_set else None

    @property
    def _covers_notes(self) -> bool:
        """A pupil should meet them after the answer."""
        chosen = self.shown_set
        return bool(chosen and chosen.is_imported and chosen.has_notes and not self._is_revealed)

    def _reveal(self) -> None:
        self._is_revealed = True
        self.enter()

    def _set_as_noted(self) -> ProblemSet:
        self.note.save()
        chosen = self._sets[self._set_id]
        return replace(chosen, positions=self._noted(chosen.positions))

    def _noted(self, positions: Iterable[PositionRecord]) -> tuple[PositionRecord, ...]:
        return tuple(replace(each, note=self._notes[each.id]) for each in positions)

    def enter(self) -> None:
        self.note.save()
        was_selected = {each.id for each in self.listing.selected}
        self._saved = self.collection.positions.all()
        self._notes = {each.id: each.note for each in self._saved}
        self._sets = {each.id: each for each in self.collection.sets.all()}
        self._offer_sets()
        self._list(keep_place=True)
        self.listing.select(lambda each: each.id in was_selected)
        self._views.setCurrentIndex(int(bool(self._saved)))
        self.undo_import.refresh()
        (self.listing if self._saved else self._import).setFocus()

    def _offer_sets(self) -> None:
        names = {id: f"Set: {each.name} ({len(each.positions)})" for id, each in self._sets.items()}
        self.showing.offer({"": f"All positions ({len(self._saved):,})", **names})
        self.showing.pick(self._set_id)
        self.showing.setVisible(bool(names))
        self._set_id = self.showing.value
        self._set_menu.clear()
        self._set_menu.addAction(f"A new set…\t{commands.native(NEW_SET_KEY)}", self._new_set)
        for each in self._sets.values():
            if each is not self.shown_set:
                self._set_menu.addAction(each.name.replace("&", "&&"), partial(self._add_to, each))

    def _show_set(self, set_id: str) -> None:
        """An empty id is all positions. The focus stays in the picker, if it is there."""
        self._before, self._is_revealed = None, False
        self._set_id, had_focus = set_id, self.showing.hasFocus()
        self.note.save()
        self.listing.refill(())
        self.enter()
        if had_focus:
            self.showing.setFocus()

    def _list(self, *, keep_place: bool = False) -> None:
        chosen = self.shown_set
        if chosen:
            shown = list(self._noted(chosen.positions))
            listed = (replace(each, note="") if self._covers_notes else each for each in shown)
            cells = list(starmap(_cells_in_a_set, enumerate(listed, 1)))
        else:
            shown = browsed(self._noted(self._saved), self.search.text(), self.order.value)
            cells = list(map(_cells, shown))
        self.listing.refill(zip(shown, cells, strict=True), keep_place=keep_place)
        self.listing.hide_blank_columns()
        for of_all, of_a_set in ((self._finding, self.set_bar), (self._hint, self._arranging)):
            of_all.setVisible(not chosen)
            of_a_set.setVisible(bool(chosen))
        self._detail.setEnabled(bool(shown))
        self.to_set.setEnabled(bool(shown))
        self._show_selection()

    def leave(self) -> None:
        self.note.save()

    @property
    def _on_show(self) -> list[PositionRecord]:
        """Those selected, unless the cursor is on another row."""
        position, selected = self.listing.value, self.listing.selected
        return selected if position is None or position in selected else [position]

    def _show_selection(self) -> None:
        self.note.save()
        shown = self._on_show
        self.boards.show_for(shown)
        is_one = len(shown) == 1
        self.note.setVisible(is_one and not self._covers_notes)
        self._cover.setVisible(is_one and self._covers_notes)
        self._to_analyser.setVisible(is_one)
        if is_one:
            self._source.setText(shown[0].source or "Added from the analyser")
            self.note.show_for(shown[0], self._notes[shown[0].id])
        else:
            several = f"{len(shown):,} positions are selected."
            self._source.setText(several if shown else "No position matches that search.")

    def _note_edited(self, position_id: str, note: str) -> None:
        self._notes[position_id] = note
        self.listing.set_cell(_NOTE, note)

    def _analyse(self) -> None:
        setup = self.collection.positions.setup_of(self.listing.value)
        self.context.open_page.emit(AnalyseScreen(self.context, setup))

    def _practise(self) -> None:
        self.note.save()
        skills = self.collection.catalogue.skills
        self.context.practise([skills[my_positions.skill_id(p.id)] for p in self._on_show])

    def _new_set(self) -> None:
        positions, sets = self.listing.selected, self.collection.sets
        if positions:
            named(self, lambda name: self._show_set(sets.create(name, positions).id))

    def _add_to(self, chosen: ProblemSet) -> None:
        added = self.collection.sets.add(chosen, self.listing.selected)
        self.enter()
        said = f"Added {wording.counted(added, 'position')} to “{chosen.name}”."
        self.context.notify.emit(said if added else f"“{chosen.name}” has all of that already.")

    def _move(self, step: int) -> None:
        if self.shown_set:
            self.collection.sets.move(self.shown_set, self.listing.selected, step)
            self._before = None
            self.enter()

    def _remove(self) -> None:
        chosen, selected = self._sets[self._set_id], self.listing.selected
        question = f"Take every position out of “{chosen.name}”?\n\nThat deletes the set."
        if len(selected) < len(chosen.positions) or dialogs.confirm(
            self, question, "Delete the set"
        ):
            self.collection.sets.remove(chosen, selected)
            self.enter()
            self._before = chosen if self.shown_set else None
            self.context.notify.emit("Taken out of the set, and still under All positions.")

    def undo(self) -> None:
        if self._before and self.shown_set:
            self.collection.sets.put_back(self._before)
            self._before = None
            self.enter()
        else:
            super().undo()

    def _delete(self) -> None:
        selected = self._on_show
        what = title_of(selected[0]) if len(selected) == 1 else f"{len(selected):,} positions"
        question = f"Delete {what}?\n\nYour past answers stay in the statistics."
        ids = {each.id for each in selected}
        if losing := [
            f"“{s.name}”" for s in self._sets.values() if ids & {p.id for p in s.positions}
        ]:
            question += f" This also shortens {wording.listed(losing)}."
        if dialogs.confirm(self, question, "Delete"):
            self.collection.positions.delete(*selected)
            self.context.open_section.emit("positions")
