"""Backups, restores, resets and exports, as the window offers them."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QLocale, Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QApplication, QDialog, QInputDialog, QWidget

from lasttake_core.cards.skill import Skill
from lasttake_core.store import backups
from lasttake_core.text.wording import counted
from lasttake_desktop.shell.context import Context
from lasttake_desktop.startup import recovery
from lasttake_desktop.widgets import dialogs
from lasttake_desktop.widgets.controls import Meter
from lasttake_desktop.widgets.layout import column
from lasttake_desktop.widgets.text import label

T = TypeVar("T")


def back_up(parent: QWidget, context: Context) -> None:
    name = f"lasttake-{context.learner.today}.db"
    if path := dialogs.file_to_save(parent, "Back up", name, "Last Take backup"):
        job = partial(backups.back_up, context.learner.store.folder, path, context.files.is_closing)
        _work(parent, context, "Backing up…", job, lambda _: f"Backed up to {path.name}.")


def restore(parent: QWidget, context: Context) -> None:
    learner, folder = context.learner, context.learner.store.folder
    path = dialogs.file_to_open(parent, "Restore", folder.backups, "Last Take backup (*.db)")
    if not path or not dialogs.confirm(
        parent,
        f"Replace your progress with that in {path.name}?\n\nThe present data is backed up first.",
        "Restore",
    ):
        return

    def reopen() -> None:
        reopened = recovery.open_learner(folder)
        if reopened is None:
            QApplication.exit(1)
            return
        learner.store = reopened.store
        learner.reload()
        context.restyle.emit()
        context.open_section.emit("today")

    # Windows cannot set a damaged file aside while it is open.
    learner.store.close()
    job = partial(backups.restore, folder, path, learner.clock())
    _work(parent, context, "Restoring…", job, lambda _: f"Restored from {path.name}.", reopen)


def reset(
    parent: QWidget, context: Context, name: str, skills: Sequence[Skill], then: Callable[[], None]
) -> None:
    learner = context.learner
    question = (
        f"Reset “{name}”?\n\nIt will be taught again as new. Your past answers stay in the "
        "statistics, and a backup is made first."
    )

    def backed_up(_: object) -> str:
        learner.reset(skill.id for skill in skills)
        then()
        return f"“{name}” is new again."

    if dialogs.confirm(parent, question, "Reset"):
        job = partial(backups.back_up_before, learner.store.folder, "reset", learner.clock())
        _work(parent, context, "Backing up…", job, backed_up)


def export_csv(parent: QWidget, context: Context) -> None:
    from lasttake_core.stats.csv_export import export_csv

    if path := dialogs.file_to_save(parent, "Export answers", "lasttake-answers.csv", "CSV"):
        comma = QLocale.system().decimalPoint() == ","
        job = context.reading(lambda learner: export_csv(learner, path, decimal_comma=comma))
        _work(parent, context, "Exporting…", job, lambda n: f"Exported {counted(n, 'answer')}.")


def export_anki(parent: QWidget, context: Context) -> None:
    from lasttake_desktop.export.anki import CARDS_A_DECK, export_anki

    learner = context.learner
    decks = {deck.title: deck for deck in learner.catalogue.decks.values() if deck.skills}
    prompt = f"{CARDS_A_DECK} fresh cards, with boards and working, from:"
    title, chosen = QInputDialog.getItem(parent, "Export for Anki", prompt, list(decks), 0, False)
    if not chosen:
        return
    name = f"lasttake-{decks[title].id}.apkg"
    if path := dialogs.file_to_save(parent, "Export for Anki", name, "Anki package"):
        learner.store.folder.refuse_own_file(path)
        seed = context.rng.getrandbits(32)
        job = partial(export_anki, [decks[title]], path, CARDS_A_DECK, seed, learner.settings)
        _work(parent, context, "Making cards…", job, lambda n: f"Exported {counted(n, 'card')}.")


class _Waiting(QDialog):
    """Keeps the player from changing the data meanwhile, while the window goes on painting."""

    def __init__(self, parent: QWidget, text: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(dialogs.TITLE)
        self.setWindowFlag(Qt.WindowType.WindowCloseButtonHint, False)
        self.setMinimumWidth(300)
        self.setLayout(column(label(text), Meter(text), margin=24))

    def reject(self) -> None:
        """Esc does not close it: the work goes on."""

    def closeEvent(self, event: QCloseEvent) -> None:
        event.ignore()


def _work(
    parent: QWidget,
    context: Context,
    text: str,
    job: Callable[[], T],
    notice: Callable[[T], str],
    always: Callable[[], None] = lambda: None,
) -> None:
    waiting = _Waiting(parent.window(), text)

    def finish(future: Future[T]) -> None:
        waiting.accept()
        waiting.deleteLater()
        always()
        context.notify.emit(notice(future.result()))

    waiting.open()
    context.files.run(job, finish)
