"""Backups, restores, merges, resets and exports, as the window offers them."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QWidget

from lasttake_core.cards.skill import Deck, Skill
from lasttake_core.collection import Collection, Shortfall
from lasttake_core.errors import CancelledError
from lasttake_core.study.drill_order import NamedDrill
from lasttake_core.wording import counted
from lasttake_core.work import Cancelled, OnProgress
from lasttake_desktop.shell.context import Context
from lasttake_desktop.widgets import dialogs
from lasttake_desktop.widgets.waiting import Waiting

if TYPE_CHECKING:
    from lasttake_core.collection.problem_sets import ProblemSet

T = TypeVar("T")

MERGE, LEAVE_OUT = "Merge them", "Leave them out"
_DATA_FILES = "Last Take backup or data file (*.db)"


def back_up(parent: QWidget, context: Context) -> None:
    name = f"lasttake-{context.collection.today}.db"
    if path := dialogs.file_to_save(parent, "Back up", name, "Last Take backup"):
        _work(
            parent,
            context,
            "Backing up…",
            lambda own, _, stop: own.back_up(path, stop),
            lambda made: f"Backed up to {made.name}.",
            can_cancel=True,
        )


def restore(parent: QWidget, context: Context) -> None:
    path = dialogs.file_to_open(parent, "Restore", context.collection.folder.backups, _DATA_FILES)
    if not path:
        return

    def restored(_kept: object) -> str:
        _start_over(context)
        return f"Restored from {path.name}."

    question = (
        f"Replace your progress with that in {path.name}?\n\nThe present data is backed up "
        "first. To keep both, use File → Advanced → Merge."
    )
    if dialogs.confirm(parent, question, "Restore"):
        _work(parent, context, "Restoring…", lambda c, shown, _: c.restore(path, shown), restored)


def merge(parent: QWidget, context: Context) -> None:
    title = "Merge progress from another computer"
    if not (path := dialogs.file_to_open(parent, title, dialogs.documents(), _DATA_FILES)):
        return

    def merged(answers: int) -> str:
        _start_over(context)
        return f"Merged {path.name}: {counted(answers, 'new answer')}."

    _work(parent, context, "Merging…", lambda c, shown, _: c.merge(path, shown), merged)


def offer_merge(parent: QWidget, context: Context, shortfall: Shortfall) -> None:
    def merged(answers: int) -> str:
        _start_over(context)
        return "The backup is merged." + f" {counted(answers, 'answer')} came back." * bool(answers)

    question = (
        f"{shortfall}\n\nMerging brings them back, and keeps the answers and positions that you "
        "have now."
    )
    choice = dialogs.choose(parent, question, (MERGE, LEAVE_OUT), cancel="Ask me next time")
    if choice == MERGE:
        _work(
            parent,
            context,
            "Merging…",
            lambda c, shown, _: c.merge_missing(shortfall, shown),
            merged,
        )
    elif choice == LEAVE_OUT:
        context.collection.accept_shortfall()


def _start_over(context: Context) -> None:
    context.restyle.emit()
    context.open_section.emit("today")


def reset(
    parent: QWidget, context: Context, name: str, skills: Sequence[Skill], then: Callable[[], None]
) -> None:
    question = (
        f"Reset “{name}”?\n\nIt will be taught again as new. Your past answers stay in the "
        "statistics, and a backup is made first."
    )

    def done(_: None) -> str:
        then()
        return f"“{name}” is new again."

    if dialogs.confirm(parent, question, "Reset"):
        _work(parent, context, "Backing up…", lambda c, _, stop: c.reset(skills, stop), done)


def export_csv(parent: QWidget, context: Context) -> None:
    if path := dialogs.file_to_save(parent, "Export answers", "lasttake-answers.csv", "CSV"):
        comma = QLocale.system().decimalPoint() == ","
        _work(
            parent,
            context,
            "Exporting…",
            lambda own, _, stop: own.export_csv(path, decimal_comma=comma, cancelled=stop),
            lambda count: f"Exported {counted(count, 'answer')}.",
            can_cancel=True,
        )


def export_anki(parent: QWidget, context: Context) -> None:
    # Deferred, as only this export needs it.
    from lasttake_desktop.shell.anki_dialog import AnkiDialog

    dialog = AnkiDialog(parent, context.collection)
    is_accepted, source, count = dialog.exec(), dialog.source, dialog.count.value()
    dialog.deleteLater()
    if is_accepted:
        write_anki(parent, context, source, count)


def write_anki(
    parent: QWidget, context: Context, source: "Deck | NamedDrill | ProblemSet", count: int = 0
) -> None:
    # Deferred, with genanki behind it.
    from lasttake_desktop.export import anki

    kind = (
        source.id
        if isinstance(source, Deck)
        else "drill"
        if isinstance(source, NamedDrill)
        else "set"
    )
    path = dialogs.file_to_save(parent, "Export for Anki", f"lasttake-{kind}.apkg", "Anki package")
    if not path:
        return

    def export(own: Collection, shown: OnProgress, stop: Cancelled) -> int:
        if isinstance(source, Deck):
            batch = anki.from_deck(source, count, call=context.worker.call)
        elif isinstance(source, NamedDrill):
            batch = anki.from_drill(own, *source, count, stop, context.worker.call)
        else:
            batch = anki.from_set(own, source, stop, context.worker.call)
        return anki.export_anki(own, [batch], path, shown, stop)

    def exported(cards: int) -> str:
        left_out = "" if isinstance(source, Deck | NamedDrill) else source.left_out(cards)
        return f"Exported {counted(cards, 'card')}. {left_out}".strip()

    _work(parent, context, "Making cards…", export, exported, can_cancel=True)


def _work(
    parent: QWidget,
    context: Context,
    text: str,
    action: Callable[[Collection, OnProgress, Cancelled], T],
    notice: Callable[[T], str],
    *,
    can_cancel: bool = False,
) -> None:
    waiting = Waiting(parent.window(), text, can_cancel=can_cancel)
    cancelled, lane = waiting.cancelled, context.files

    def stop() -> bool:
        return cancelled.is_set() or lane.is_closing()

    job = context.collection.job(lambda own: action(own, waiting.progressed.emit, stop))

    def finish(future: Future[T]) -> None:
        waiting.accept()
        waiting.deleteLater()
        context.collection.refresh()
        if isinstance(future.exception(), CancelledError):
            context.notify.emit("Cancelled. No file was written.")
        else:
            context.notify.emit(notice(future.result()))
            context.work_ended.emit()

    waiting.open()
    lane.run(job, finish)
