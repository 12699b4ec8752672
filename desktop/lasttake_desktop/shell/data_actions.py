"""Backups, restores, merges, resets and exports, as the window offers them."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import TypeVar

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QInputDialog, QWidget

from lasttake_core.cards.skill import Skill
from lasttake_core.collection import Collection
from lasttake_core.decks import my_positions
from lasttake_core.text.wording import counted
from lasttake_core.work import OnProgress
from lasttake_desktop.shell.context import Context
from lasttake_desktop.widgets import dialogs
from lasttake_desktop.widgets.waiting import Waiting

T = TypeVar("T")

ANKI_CARDS, _MOST_ANKI_CARDS = 100, 1000
_DATA_FILES = "Last Take backup or data file (*.db)"


def back_up(parent: QWidget, context: Context) -> None:
    name = f"lasttake-{context.collection.today}.db"
    if path := dialogs.file_to_save(parent, "Back up", name, "Last Take backup"):
        _work(
            parent,
            context,
            "Backing up…",
            lambda collection, _: collection.back_up(path, context.files.is_closing),
            lambda made: f"Backed up to {made.name}.",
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
        "first. To keep both, use File → Merge."
    )
    if dialogs.confirm(parent, question, "Restore"):
        _work(parent, context, "Restoring…", lambda c, shown: c.restore(path, shown), restored)


def merge(parent: QWidget, context: Context) -> None:
    title = "Merge progress from another computer"
    if not (path := dialogs.file_to_open(parent, title, dialogs.documents(), _DATA_FILES)):
        return

    def merged(answers: int) -> str:
        _start_over(context)
        return f"Merged {path.name}: {counted(answers, 'new answer')}."

    _work(parent, context, "Merging…", lambda c, shown: c.merge(path, shown), merged)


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
        stop = context.files.is_closing
        _work(parent, context, "Backing up…", lambda c, _: c.reset(skills, stop), done)


def export_csv(parent: QWidget, context: Context) -> None:
    if path := dialogs.file_to_save(parent, "Export answers", "lasttake-answers.csv", "CSV"):
        comma, stop = QLocale.system().decimalPoint() == ",", context.files.is_closing
        _work(
            parent,
            context,
            "Exporting…",
            lambda collection, _: collection.export_csv(path, decimal_comma=comma, cancelled=stop),
            lambda count: f"Exported {counted(count, 'answer')}.",
        )


def export_anki(parent: QWidget, context: Context) -> None:
    # Deferred: only this export needs genanki.
    from lasttake_desktop.export import anki

    collection, title = context.collection, "Export for Anki"
    decks = {deck.title: deck for deck in collection.catalogue.decks.values() if deck.skills}
    drills = {f"Drill: {name}": (name, order) for name, order in collection.practice.kept().items()}
    drills["Your last drill"] = "Drill", collection.practice.last_order
    prompt = "Cards with boards and working, from:"
    source, chosen = QInputDialog.getItem(parent, title, prompt, [*decks, *drills], 0, False)
    deck, count = decks.get(source), ANKI_CARDS
    if chosen and not (deck and deck.id == my_positions.ID):
        count, chosen = QInputDialog.getInt(parent, title, "How many?", count, 1, _MOST_ANKI_CARDS)
    name = f"lasttake-{deck.id if deck else 'drill'}.apkg"
    if not (chosen and (path := dialogs.file_to_save(parent, title, name, "Anki package"))):
        return

    def export(own: Collection, _: OnProgress) -> int:
        batch = (
            anki.from_deck(deck, count) if deck else anki.from_drill(own, *drills[source], count)
        )
        return anki.export_anki(own, [batch], path)

    _work(parent, context, "Making cards…", export, lambda n: f"Exported {counted(n, 'card')}.")


def _work(
    parent: QWidget,
    context: Context,
    text: str,
    action: Callable[[Collection, OnProgress], T],
    notice: Callable[[T], str],
) -> None:
    waiting = Waiting(parent.window(), text)
    job = context.collection.job(lambda collection: action(collection, waiting.progressed.emit))

    def finish(future: Future[T]) -> None:
        waiting.accept()
        waiting.deleteLater()
        context.collection.refresh()
        context.notify.emit(notice(future.result()))

    waiting.open()
    context.files.run(job, finish)
