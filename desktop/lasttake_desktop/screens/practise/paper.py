"""The crib, a drill, a set or the analyser's grid, to be saved as a PDF."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from threading import Event

from msgspec.structs import replace
from PySide6.QtCore import QRectF, QSizeF, QUrl
from PySide6.QtGui import QDesktopServices, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from lasttake_core.analyser.grid import Grid
from lasttake_core.cards.card import Card
from lasttake_core.collection.problem_sets import ProblemSet
from lasttake_core.decks.curriculum import DECKS
from lasttake_core.decks.my_positions import AS_IT_WAS
from lasttake_core.errors import LastTakeError
from lasttake_core.study.drill_order import DrillOrder, NamedDrill
from lasttake_core.wording import counted
from lasttake_desktop.drawing.charts import by_score
from lasttake_desktop.export import paper
from lasttake_desktop.export.paper import Sheet
from lasttake_desktop.export.sheets import crib_sheet, grid_sheet, worksheet
from lasttake_desktop.shell.background import Latest
from lasttake_desktop.shell.context import Context
from lasttake_desktop.shell.page import Page
from lasttake_desktop.widgets import dialogs, theme
from lasttake_desktop.widgets.access import Role
from lasttake_desktop.widgets.brush import painting
from lasttake_desktop.widgets.button import Button
from lasttake_desktop.widgets.controls import Picker, Stepper, Switch, captioned
from lasttake_desktop.widgets.layout import PAGE_MARGIN, STRETCH, column, framed, panel, row, shared
from lasttake_desktop.widgets.listing import Ticks
from lasttake_desktop.widgets.text import paragraph

PROBLEMS = (1, 60)
_PAPERS = {"a4": "A4", "letter": "Letter"}
_FILE_NAMES = {NamedDrill: "worksheet", ProblemSet: "problem-set", Grid: "last-takes"}

# None is the crib.
Subject = NamedDrill | ProblemSet | Grid | None


class PaperPage(Page):
    """It opens on what the page beneath has `to_print`, or else on the crib."""

    def __init__(self, context: Context, wanted: object) -> None:
        super().__init__(context)
        self._subjects, first = self._on_offer(wanted)
        names = {place: name for place, (name, _) in enumerate(self._subjects)}
        self.what = Picker("What to print", names, lambda _: self._make())
        self.what.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.what.pick(first)
        self.problems = Stepper("Problems", PROBLEMS, lambda _: self._make())
        self.problems.pick(12)
        with_notes = not isinstance(wanted, ProblemSet) or wanted.has_notes
        self.notes = Switch("Notes, with the answers", with_notes, lambda _: self._show())
        self._decks = {deck.title: deck.id for deck in DECKS}
        on_show = [deck.id for deck in DECKS if deck is wanted]
        chosen = on_show or self.collection.cribs_in_use()
        ticked = [title for title, deck_id in self._decks.items() if deck_id in chosen]
        self.pages = Ticks("Pages of the crib", list(self._decks), ticked, self._show)
        self.on_one = Switch("Squeeze onto one sheet", False, lambda _: self._show())
        self.paper = Picker("Paper", _PAPERS, self._pick_paper)
        self.paper.pick(self.collection.settings.paper or paper.usual_paper())
        self.save = Button("Save as PDF…", self._save, "primary")
        self._open = Button("Open it, to print", self._open_saved)
        self._open.hide()
        self._note, self.preview = paragraph(role="muted"), _Preview()
        # The subject's cards or its whole grid, or else why they are not there.
        self._made: list[Card] | Grid | str = ""
        self._saved = Path()
        self._making, self._unwanted = Latest(context.queries), Event()

        self._problems = framed(row(captioned(self.problems)))
        form = column(captioned(self.what), row(captioned(self.paper), self._problems, STRETCH))
        form.add(self.notes).add(self.pages, stretch=1000).add(self.on_one, self._note, STRETCH)
        options = panel(form, row(self.save, self._open, STRETCH))
        left = column(self.title_bar("On paper"), options, gap=16)
        self.setLayout(shared((left, 32), (self.preview, 68), margin=PAGE_MARGIN))
        self._make()

    def _on_offer(self, wanted: object) -> tuple[list[tuple[str, Subject]], int]:
        """Each with its name, and the place of the one that is wanted."""
        practice = self.collection.practice
        order = wanted if isinstance(wanted, DrillOrder) else practice.last_order
        latest = f"Worksheet: {'this' if order is wanted else 'your last'} drill"
        offered: list[tuple[str, Subject]] = [
            ("Crib sheet", None),
            (latest, NamedDrill("Race problems", order)),
            *((f"Worksheet: {each[0]}", NamedDrill(*each)) for each in practice.kept().items()),
        ]
        first = int(order is wanted)
        for each in self.collection.sets.all():
            first = (
                len(offered) if isinstance(wanted, ProblemSet) and each.id == wanted.id else first
            )
            offered.append((f"Set: {each.name}", each))
        if isinstance(wanted, Grid):
            first = len(offered)
            offered.append((by_score.TITLE, wanted))
        return offered, first

    @property
    def subject(self) -> Subject:
        subject: Subject = self._subjects[self.what.value][1]
        return subject

    def enter(self) -> None:
        self.save.setFocus()

    def dispose(self) -> None:
        self._unwanted.set()
        self._making.drop()

    def _make(self) -> None:
        self.dispose()
        subject, self._unwanted = self.subject, Event()
        self._problems.setVisible(isinstance(subject, NamedDrill))
        self.notes.setVisible(isinstance(subject, ProblemSet) and subject.has_notes)
        self.pages.setVisible(subject is None)
        self.on_one.setVisible(subject is None)
        self._made = "Solving…" if isinstance(subject, Grid) else "Making the problems…"
        try:
            if subject:
                self._making.run(self._job(subject), self._arrived)
        except LastTakeError as error:
            self._made = str(error)
        self._show()

    def _job(self, subject: NamedDrill | ProblemSet | Grid) -> Callable[[], list[Card] | Grid]:
        stop, call = self._unwanted.is_set, self.context.worker.call
        if isinstance(subject, Grid):
            return partial(subject.completed, stop, call)
        if isinstance(subject, ProblemSet):
            return self.collection.sets.cards(subject, stop, call)
        return self.collection.practice.worksheet(subject.order, self.problems.value(), stop, call)

    def _arrived(self, done: Future[list[Card] | Grid]) -> None:
        try:
            self._made = done.result()
        except LastTakeError as error:
            self._made = str(error)
        self._show()

    def _pick_paper(self, size: str) -> None:
        self.collection.change_settings(paper=size)
        self._show()

    def _show(self) -> None:
        sheets, note = self._sheets(self.paper.value)
        self._note.setText(note)
        self._open.hide()
        self.preview.show_sheets(sheets, self.paper.value)

    def _sheets(self, size: str) -> tuple[list[Sheet], str]:
        """With what there is to say of them."""
        subject, made, collection = self.subject, self._made, self.collection
        if subject is None:
            pages = collection.crib_sheet([self._decks[title] for title in self.pages.value])
            if not pages:
                return [], "Tick at least one page."
            sheets = crib_sheet(pages, size, squeezed=self.on_one.isChecked())
            fit, points = counted(len(sheets), "sheet"), paper.TEXT * sheets[0].scale
            return sheets, f"These pages fit on {fit}, in {points:.0f}-point type."
        if isinstance(made, str):
            return [], made
        if isinstance(made, Grid):
            return grid_sheet(made, collection.settings, size), "One sheet, with the board."
        assert not isinstance(subject, Grid)
        is_set = isinstance(subject, ProblemSet)
        cards = made if is_set and self.notes.isChecked() else [replace(c, note="") for c in made]
        terms = subject.order.terms if isinstance(subject, NamedDrill) else ""
        title = ": ".join(filter(None, (subject.name, terms)))
        sheets = worksheet(title, cards, collection.settings, collection.skills_in_use, size)
        note = (
            f"{counted(len(cards), 'problem')} on {counted(len(sheets), 'sheet')}, "
            "with the answers last."
        )
        if isinstance(subject, ProblemSet):
            note = f"{note} {subject.left_out(len(cards))}".strip()
        elif any(card.case == AS_IT_WAS for card in cards):
            note += " Your own positions are as you saved them, each once."
        return sheets, note

    def _save(self) -> None:
        if not self.preview.sheets:
            self.context.notify.emit(self._note.text())
            return
        name = _FILE_NAMES[type(self.subject)] if self.subject else "crib-sheet"
        if path := dialogs.file_to_save(self, "Save as PDF", f"{name}.pdf", "PDF"):
            with self.collection.exporting(path) as draft:
                draft.write_bytes(paper.as_pdf(self.preview.sheets, self.paper.value))
            self._saved = path
            self._open.show()
            self._open.setFocus()
            self.context.notify.emit(f"Saved {path.name}.")

    def _open_saved(self) -> None:
        if not QDesktopServices.openUrl(QUrl.fromLocalFile(self._saved)):
            self.context.notify.emit(f"No program here opens a PDF. It is at {self._saved}.")


class _Preview(QWidget):
    """The first sheet, and beside it the last."""

    accessible_role = Role.Graphic

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Preview")
        self.sheets: list[Sheet] = []
        self._paper = "a4"

    def show_sheets(self, sheets: list[Sheet], size: str) -> None:
        self.sheets, self._paper = sheets, size
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = sorted({0, len(self.sheets) - 1}) if self.sheets else []
        size, gap = paper.size_of(self._paper), 16
        whole = QSizeF(len(shown) * (size.width() + gap) - gap, size.height())
        scale = min(self.width() / whole.width(), (self.height() - 2) / whole.height())
        with painting(self) as brush:
            brush.painter.translate((self.width() - scale * whole.width()) / 2, 1)
            brush.painter.scale(scale, scale)
            for place in shown:
                brush.box(
                    QRectF(0, 0, size.width(), size.height()), "#ffffff", 0, theme.colours().line
                )
                paper.paint_sheet(brush, self.sheets, place, self._paper)
                brush.painter.translate(size.width() + gap, 0)
