"""Taking a position out of the analyser: as an ID, a picture, a race or a card."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu, QWidget

from lasttake_core.analyser.report import Report
from lasttake_core.backgammon.moves import Roll
from lasttake_core.backgammon.setup import Setup
from lasttake_core.notation.fields import Posed
from lasttake_core.notation.gnubg_id import gnubg_id_of
from lasttake_core.notation.xgid import xgid_of
from lasttake_core.position import Situation, near_limit
from lasttake_desktop.drawing.board.painter import board_image, board_png, board_svg
from lasttake_desktop.drawing.board.scene import Scene
from lasttake_desktop.drawing.board.widget import Board
from lasttake_desktop.shell.context import Context
from lasttake_desktop.widgets import dialogs
from lasttake_desktop.widgets.button import Button
from lasttake_desktop.widgets.layout import STRETCH, Box, row

_PLAYING = ("Only a race can be played out.", "Play this race out against the solver")


class Sharing:
    def __init__(
        self, parent: QWidget, context: Context, board: Board, setup: Callable[[], Setup]
    ) -> None:
        self._parent, self._context, self._board, self._setup = parent, context, board, setup
        self.play = Button("Play it", lambda: context.start_race.emit(setup()))
        self.keep = Button("Add to My positions…", self._keep, "primary")
        self.share = Button("Export  ▼", None)
        self.menu = QMenu(self.share)
        self.menu.addAction("Copy XGID", partial(self._copy_id, xgid_of))
        self.menu.addAction("Copy GNU BG ID", partial(self._copy_id, gnubg_id_of))
        self.menu.addSeparator()
        self.menu.addAction("Copy board as PNG", self._copy_png)
        self.menu.addAction("Copy board as SVG", self._copy_svg)
        self.menu.addAction("Save board as PNG…", partial(self._save, "png", board_png))
        self.menu.addAction("Save board as SVG…", partial(self._save, "svg", board_svg))
        self.share.setMenu(self.menu)

    def buttons(self) -> Box:
        return row(self.share, self.play, STRETCH, self.keep, gap=6)

    def enable(self, report: Report | None) -> None:
        self.share.setEnabled(bool(report and report.situation))
        self.keep.setEnabled(bool(report and report.truth))
        self.keep.setToolTip("" if self.keep.isEnabled() else "A card needs a verdict.")
        self.play.setEnabled(bool(report and report.truth and not report.has_contact))
        self.play.setToolTip(_PLAYING[self.play.isEnabled()])

    @property
    def _scene(self) -> Scene:
        assert self._board.scene
        return self._board.scene

    @property
    def _posed(self) -> Posed:
        setup = self._setup()
        return Posed(setup.situation(), setup.roll, setup.doubled)

    def _copy_id(self, write: Callable[[Situation, Roll | None, bool], str]) -> None:
        situation, text = self._posed.situation, write(*self._posed)
        QGuiApplication.clipboard().setText(text)
        has_rules = situation.beavers or near_limit(situation.cube, situation.cube_limit)
        lost = "\nA GNU BG ID has no room for beavers or a cube limit. An XGID keeps them."
        self._context.notify.emit(
            f"Copied {text}" + lost * bool(has_rules and write is gnubg_id_of)
        )

    def _copy_png(self) -> None:
        QGuiApplication.clipboard().setImage(board_image(self._scene))
        self._context.notify.emit("Copied the board as a picture.")

    def _copy_svg(self) -> None:
        drawing, content = board_svg(self._scene), QMimeData()
        content.setData("image/svg+xml", drawing)
        content.setText(drawing.decode())
        QGuiApplication.clipboard().setMimeData(content)
        self._context.notify.emit("Copied the board as SVG.")

    def _save(self, ending: str, draw: Callable[[Scene], bytes]) -> None:
        name = f"position.{ending}"
        if path := dialogs.file_to_save(self._parent, "Save the board", name, ending.upper()):
            with self._context.collection.exporting(path) as draft:
                draft.write_bytes(draw(self._scene))
            self._context.notify.emit(f"Saved {path.name}.")

    def _keep(self) -> None:
        collection = self._context.collection
        situation, roll, doubled = self._posed
        known = collection.positions.note_on(situation, roll, doubled)
        prompt = "A note for this position, if you want one:"
        if known:
            prompt = "You have saved this position before. Its note is:"
        note = dialogs.ask_text(self._parent, prompt, known)
        if note is not None:
            collection.positions.add(situation, note, roll, doubled=doubled)
            self._context.notify.emit("Added to My positions.")
