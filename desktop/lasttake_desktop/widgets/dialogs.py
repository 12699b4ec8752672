"""Messages, notices, questions and file dialogs, in the platform's manner."""

from collections.abc import Sequence
from html import escape
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt, QTimer
from PySide6.QtWidgets import QFileDialog, QInputDialog, QLabel, QMessageBox, QWidget

from lasttake_desktop.widgets import theme
from lasttake_desktop.widgets.access import announce
from lasttake_desktop.widgets.text import breakable

TITLE = "Last Take"


def tell(parent: QWidget | None, text: str) -> None:
    choose(parent, text, (), cancel="OK")


def confirm(parent: QWidget | None, text: str, action: str) -> bool:
    return choose(parent, text, (action,)) == action


def choose(
    parent: QWidget | None, text: str, actions: Sequence[str], cancel: str = "Cancel"
) -> str | None:
    """The action chosen. Enter and Esc both cancel, so nothing drastic happens by habit."""
    box = QMessageBox(QMessageBox.Icon.NoIcon, TITLE, "", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(breakable(text))
    # Here and not in the style sheet, whose sizes the box overlooks when it fits its text.
    box.setContentsMargins(0, theme.px(12), theme.px(14), theme.px(6))
    buttons = {box.addButton(each, QMessageBox.ButtonRole.AcceptRole): each for each in actions}
    box.setDefaultButton(box.addButton(cancel, QMessageBox.ButtonRole.RejectRole))
    box.exec()
    chosen = next((each for button, each in buttons.items() if button is box.clickedButton()), None)
    box.deleteLater()
    return chosen


def ask_text(parent: QWidget, prompt: str, text: str = "") -> str | None:
    # The dialog would take a name with a tag in it for markup.
    typed, accepted = QInputDialog.getText(parent, TITLE, f"<p>{escape(prompt)}</p>", text=text)
    return typed.strip() if accepted else None


def documents() -> Path:
    return Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))


def file_to_save(parent: QWidget, title: str, name: str, kind: str) -> Path | None:
    pattern = f"{kind} (*{Path(name).suffix})"
    chosen, _ = QFileDialog.getSaveFileName(parent, title, str(documents() / name), pattern)
    if not chosen:
        return None
    path, completed = Path(chosen), Path(chosen + Path(name).suffix)
    # The dialog has asked about overwriting only the name as it was typed.
    return path if path.suffix or completed.exists() else completed


def files_to_open(parent: QWidget, title: str, kinds: str) -> list[Path]:
    chosen, _ = QFileDialog.getOpenFileNames(parent, title, "", f"{kinds};;All files (*)")
    return [Path(each) for each in chosen]


def file_to_open(parent: QWidget, title: str, folder: Path, kinds: str) -> Path | None:
    chosen, _ = QFileDialog.getOpenFileName(parent, title, str(folder), f"{kinds};;All files (*)")
    return Path(chosen) if chosen else None


def folder_to_open(parent: QWidget, title: str) -> Path | None:
    chosen = QFileDialog.getExistingDirectory(parent, title)
    return Path(chosen) if chosen else None


class Toast(QLabel):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setProperty("role", "toast")
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        self.hide()

    def say(self, text: str) -> None:
        window = self.window()
        self.setText(breakable(text))
        self.setWordWrap(False)
        width = min(self.sizeHint().width(), window.width() * 3 // 4)
        self.setWordWrap(True)
        self.resize(width, self.heightForWidth(width))
        self.move(
            (window.width() - self.width()) // 2, window.height() - self.height() - theme.px(56)
        )
        self.show()
        self.raise_()
        announce(self, text)
        self._timer.start(2200 + 35 * len(text))
