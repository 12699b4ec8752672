"""Taking a position out of the analyser: as an ID, as a picture, or into My positions."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu, QWidget

from lasttake_core.analysis.report import Report
from lasttake_core.notation import write_gnubg_id, write_xgid
from lasttake_core.position import Situation
from lasttake_desktop.board import images
from lasttake_desktop.board.scene import Scene
from lasttake_desktop.board.widget import Board
from lasttake_desktop.shell.context import Context
from lasttake_desktop.widgets import dialogs
from lasttake_desktop.widgets.button import Button
from lasttake_desktop.widgets.layout import STRETCH, Box, row


class Sharing:
    def __init__(
        self, parent: QWidget, context: Context, board: Board, situation: Callable[[], Situation]
    ) -> None:
        self._parent, self._context, self._board, self._situation = (
            parent,
            context,
            board,
            situation,
        )
        self.keep = Button("Add to My positions…", self._keep, "primary")
        self.share = Button("Copy or save  ▼", None)
        self.menu = QMenu(self.share)
        self.menu.addAction("Copy XGID", partial(self._copy_id, write_xgid))
        self.menu.addAction("Copy GNU BG ID", partial(self._copy_id, write_gnubg_id))
        self.menu.addSeparator()
        self.menu.addAction("Copy board as PNG", self._copy_png)
        self.menu.addAction("Copy board as SVG", self._copy_svg)
        self.menu.addAction("Save board as PNG…", partial(self._save, "png", images.board_png))
        self.menu.addAction("Save board as SVG…", partial(self._save, "svg", images.board_svg))
        self.share.setMenu(self.menu)

    def buttons(self) -> Box:
        return row(self.share, STRETCH, self.keep)

    def enable(self, report: Report | None) -> None:
        self.share.setEnabled(bool(report and report.situation))
        self.keep.setEnabled(bool(report and report.truth))
        self.keep.setToolTip("" if self.keep.isEnabled() else "Only a race can become a card.")

    @property
    def _scene(self) -> Scene:
        assert self._board.scene
        return self._board.scene

    def _copy_id(self, write: Callable[[Situation], str]) -> None:
        text = write(self._situation())
        QGuiApplication.clipboard().setText(text)
        self._context.notify.emit(f"Copied {text}")

    def _copy_png(self) -> None:
        QGuiApplication.clipboard().setImage(images.board_image(self._scene))
        self._context.notify.emit("Copied the board as a picture.")

    def _copy_svg(self) -> None:
        drawing, content = images.board_svg(self._scene), QMimeData()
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
        collection, situation = self._context.collection, self._situation()
        known = collection.positions.note_on(situation)
        prompt = "A note for this position, if you want one:"
        if known:
            prompt = "You have saved this position before. Its note is:"
        note = dialogs.ask_text(self._parent, prompt, known)
        if note is not None:
            collection.positions.add(situation, note)
            self._context.notify.emit("Added to My positions.")
