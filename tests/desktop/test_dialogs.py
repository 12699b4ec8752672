"""Every dialog shows all of its text, and all of its buttons."""

from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, QRect, Qt, QTimer
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QToolButton

from lasttake_core.errors import DamagedDataError, StorageError
from lasttake_desktop.app import failures, recovery, upkeep
from lasttake_desktop.app.window import SMALLEST
from lasttake_desktop.shell import data_actions
from lasttake_desktop.widgets import dialogs, theme
from lasttake_desktop.widgets.waiting import Waiting

LONG_NAME = "Wm" * 120
LONG_PATH = Path("/home", LONG_NAME, *["a folder of the usual length"] * 5, "lasttake.db")


def looked_at(show, look):
    """What `look` makes of the dialog that `show` opens."""
    seen = []

    def inspect():
        dialog = QApplication.activeModalWidget()
        try:
            seen.append(look(dialog))
        finally:
            dialog.done(0)

    QTimer.singleShot(0, inspect)
    show()
    QApplication.processEvents()
    return seen[0]


def is_cut(label):
    room = label.contentsRect()
    wrapping = Qt.TextFlag.TextWordWrap if label.wordWrap() else 0
    needed = label.fontMetrics().boundingRect(room, wrapping, label.text().replace("&", ""))
    return needed.width() > room.width() or needed.height() > room.height()


def clipped(dialog):
    labels = [each for each in dialog.findChildren(QLabel) if each.isVisible() and each.text()]
    buttons = [each for each in dialog.findChildren(QAbstractButton) if each.isVisible()]
    assert labels
    faults = [each.text() for each in labels if is_cut(each)]
    faults += [each.text() for each in buttons if each.width() < each.minimumSizeHint().width()]
    for each in (*labels, *buttons):
        if not dialog.rect().contains(QRect(each.mapTo(dialog, QPoint()), each.size())):
            faults.append(each.text())
    if dialog.size() != dialog.size().boundedTo(dialog.screen().availableSize()):
        faults.append("larger than the screen")
    return faults


@pytest.mark.parametrize("size", [(1366, 768), SMALLEST.toTuple()])
def test_no_dialog_is_clipped(launch, folder, tmp_path, monkeypatch, size):
    monkeypatch.setattr(dialogs, "file_to_open", lambda *_: Path(f"{LONG_NAME}.db"))
    with launch(size) as player:
        window, context = player.window, player.context
        player.collection.reset([])
        damage = DamagedDataError(LONG_PATH, "is damaged or cut short")
        shows = {
            "short": lambda: dialogs.tell(window, "Done."),
            "long": lambda: dialogs.confirm(window, "Your past answers are kept. " * 30, "Go on"),
            "reset": lambda: data_actions.reset(window, context, "The Trice rule", [], None),
            "restore": lambda: data_actions.restore(window, context),
            "damage": lambda: recovery.open_collection(folder, damage),
            "retry": lambda: recovery.wants_retry(StorageError(f"Cannot use {LONG_PATH}.")),
            "rescue": lambda: dialogs.tell(window, upkeep.ADVICE.format(folder=LONG_PATH)),
            "fault": lambda: dialogs.tell(window, failures.explain(damage, tmp_path / "log")),
            "note": lambda: dialogs.ask_text(window, "A note for this position:", LONG_NAME),
            "anki": lambda: data_actions.export_anki(window, context),
            "waiting": lambda: Waiting(window, recovery.UPDATING).exec(),
            "file": lambda: dialogs.file_to_save(window, "Back up", f"{LONG_NAME}.db", "Backup"),
        }
        faults = {name: looked_at(show, clipped) for name, show in shows.items()}
        assert faults == {name: [] for name in shows}

        for notice in ("Saved.", "Merged the file. " * 5, f"Backed up to {LONG_NAME}.db."):
            context.notify.emit(notice)
            assert not is_cut(window.toast)
            assert window.rect().contains(window.toast.geometry())


def test_the_arrows_of_the_file_dialog_show_in_the_dark(window):
    def lightest(dialog, name):
        image = dialog.findChild(QToolButton, name).icon().pixmap(16).toImage()
        pixels = (image.pixelColor(x, y) for x in range(16) for y in range(16))
        return max(pixel.lightness() for pixel in pixels if pixel.alpha() > 128)

    theme.apply("dark", 1)
    arrows = looked_at(
        lambda: dialogs.folder_to_open(window, "Import"),
        lambda dialog: [
            lightest(dialog, f"{way}Button") for way in ("back", "forward", "toParent")
        ],
    )
    assert min(arrows) > 100
