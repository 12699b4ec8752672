"""The crib sheet, or a drill as a worksheet, to be saved as a PDF."""

from concurrent.futures import Future
from pathlib import Path
from threading import Event

from PySide6.QtCore import QRectF, QSizeF, QUrl
from PySide6.QtGui import QDesktopServices, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from lasttake_core.cards.card import Card
from lasttake_core.decks.my_positions import AS_IT_WAS
from lasttake_core.errors import LastTakeError
from lasttake_core.study.drill_order import DrillOrder
from lasttake_core.wording import counted
from lasttake_desktop.export import paper
from lasttake_desktop.export.paper import Sheet
from lasttake_desktop.export.sheets import crib_sheet, worksheet
from lasttake_desktop.shell.background import Latest
from lasttake_desktop.shell.context import Context
from lasttake_desktop.shell.page import Page
from lasttake_desktop.widgets import dialogs, theme
from lasttake_desktop.widgets.access import Role
from lasttake_desktop.widgets.brush import painting
from lasttake_desktop.widgets.button import Button
from lasttake_desktop.widgets.controls import Picker, Stepper, captioned
from lasttake_desktop.widgets.layout import PAGE_MARGIN, STRETCH, column, framed, panel, row, shared
from lasttake_desktop.widgets.text import paragraph

PROBLEMS = (1, 60)
_PAPERS = {"a4": "A4", "letter": "Letter"}
_CRIB = "One sheet, with the methods that you use."


class PaperPage(Page):
    """With a drill it opens on that drill's worksheet, and otherwise on the crib."""

    def __init__(self, context: Context, order: DrillOrder | None) -> None:
        super().__init__(context)
        practice = self.collection.practice
        latest = ("Race problems", order or practice.last_order)
        choices = {
            None: "Crib sheet",
            latest: f"Worksheet: {'this' if order else 'your last'} drill",
        }
        choices |= {named: f"Worksheet: {named[0]}" for named in practice.kept().items()}
        self.what = Picker("What to print", choices, lambda _: self._make())
        self.what.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.what.pick(latest if order else None)
        self.problems = Stepper("Problems", PROBLEMS, lambda _: self._make())
        self.problems.pick(12)
        self.paper = Picker("Paper", _PAPERS, self._pick_paper)
        self.paper.pick(self.collection.settings.paper or paper.usual_paper())
        self.save = Button("Save as PDF…", self._save, "primary")
        self._open = Button("Open it, to print", self._open_saved)
        self._open.hide()
        self._note, self.preview = paragraph(role="muted"), _Preview()
        self._cards: list[Card] = []
        self._saved = Path()
        self._making, self._unwanted = Latest(context.queries), Event()

        self._problems = framed(row(captioned(self.problems)))
        options = row(captioned(self.paper), self._problems, STRETCH)
        form = panel(
            captioned(self.what), options, self._note, STRETCH, row(self.save, self._open, STRETCH)
        )
        left = column(self.title_bar("On paper"), form, gap=16)
        self.setLayout(shared((left, 32), (self.preview, 68), margin=PAGE_MARGIN))
        self._make()

    def enter(self) -> None:
        self.save.setFocus()

    def dispose(self) -> None:
        self._unwanted.set()
        self._making.drop()

    def _make(self) -> None:
        self.dispose()
        self._cards, self._unwanted = [], Event()
        self._problems.setVisible(self.what.value is not None)
        self._show("Making the problems…")
        try:
            if self.what.value:
                _, order = self.what.value
                job = self.collection.practice.worksheet(
                    order, self.problems.value(), self._unwanted.is_set, self.context.worker.call
                )
                self._making.run(job, self._made)
        except LastTakeError as error:
            self._show(str(error))

    def _made(self, done: Future[list[Card]]) -> None:
        try:
            self._cards = done.result()
        except LastTakeError as error:
            self._show(str(error))
        else:
            self._show("")

    def _pick_paper(self, size: str) -> None:
        self.collection.change_settings(paper=size)
        self._show(self._note.text())

    def _show(self, otherwise: str) -> None:
        size, sheets, note = self.paper.value, [], otherwise
        if self.what.value is None:
            sheets, note = crib_sheet(self.collection.crib_sheet(), size), _CRIB
        elif self._cards:
            name, order = self.what.value
            title = ": ".join(filter(None, (name, order.terms)))
            sheets = worksheet(title, self._cards, self.collection.settings, size)
            note = (
                f"{counted(len(self._cards), 'problem')} on "
                f"{counted(len(sheets), 'sheet')}, with the answers last."
            )
            if any(card.case == AS_IT_WAS for card in self._cards):
                note += " Your own positions are as you saved them, each once."
        self._note.setText(note)
        self._open.hide()
        self.preview.show_sheets(sheets, size)

    def _save(self) -> None:
        if not self.preview.sheets:
            self.context.notify.emit(self._note.text())
            return
        name = "worksheet.pdf" if self.what.value else "crib-sheet.pdf"
        if path := dialogs.file_to_save(self, "Save as PDF", name, "PDF"):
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
