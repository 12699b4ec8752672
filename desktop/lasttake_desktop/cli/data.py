"""`stats`, `backup`, `restore`, `merge`, `export csv` and `export set`."""

import sys
from argparse import Namespace

import msgspec

from lasttake_core import wording
from lasttake_core.collection import Collection, exclusive_use, restore_closed
from lasttake_core.decks.catalogue import Catalogue
from lasttake_core.folder import DataFolder
from lasttake_core.progress.figures import Figures, Progress
from lasttake_core.study.exam_history import in_words
from lasttake_core.wording import counted
from lasttake_desktop import clock
from lasttake_desktop.cli.opening import collection_in, keep_backup_current, show_migration
from lasttake_desktop.cli.output import done, print_json, print_table


def print_stats(arguments: Namespace, folder: DataFolder) -> int:
    with collection_in(folder) as collection:
        deck = collection.catalogue.deck(arguments.deck).id if arguments.deck else ""
        figures = collection.progress(deck=deck, days=arguments.days)
        _mention_clock(collection)
    if arguments.json:
        print_json(msgspec.to_builtins(figures, str_keys=True))
    else:
        _print_progress(figures, collection.catalogue)
    return 0


def back_up(arguments: Namespace, folder: DataFolder) -> int:
    with collection_in(folder) as collection:
        path = collection.back_up(arguments.path)
    return done(arguments, f"Backed up to {path}.", path=str(path))


def restore(arguments: Namespace, folder: DataFolder) -> int:
    with exclusive_use(folder):
        kept = restore_closed(folder, arguments.path, clock.now(), show_migration)
    earlier = f" The earlier data is kept as {kept}." if kept else ""
    message = f"Restored from {arguments.path}.{earlier}"
    return done(arguments, message, path=str(arguments.path), kept=kept and str(kept))


def merge(arguments: Namespace, folder: DataFolder) -> int:
    with collection_in(folder) as collection:
        count = collection.merge(arguments.path, show_migration)
        keep_backup_current(collection)
        _mention_clock(collection)
    message = f"Merged {arguments.path}: {counted(count, 'new answer')}."
    return done(arguments, message, path=str(arguments.path), answers=count)


def export_csv(arguments: Namespace, folder: DataFolder) -> int:
    with collection_in(folder) as collection:
        count = collection.export_csv(arguments.path, decimal_comma=arguments.decimal_comma)
    message = f"Exported {counted(count, 'answer')} to {arguments.path}."
    return done(arguments, message, path=str(arguments.path), answers=count)


def export_set(arguments: Namespace, folder: DataFolder) -> int:
    with collection_in(folder) as collection:
        chosen = collection.sets.named(arguments.name).noted(not arguments.no_notes)
        collection.sets.save_as_text(chosen, arguments.path)
    count = len(chosen.positions)
    message = f"Saved “{chosen.name}”, with {counted(count, 'position')}, to {arguments.path}."
    return done(arguments, message, path=str(arguments.path), positions=count)


def _mention_clock(collection: Collection) -> None:
    if redating := collection.redating():
        print(f"lasttake: {redating}", file=sys.stderr)


def _print_progress(figures: Progress, catalogue: Catalogue) -> None:
    print(
        f"{counted(figures.reviews, 'answer')} on {counted(len(figures.calendar), 'day')}. "
        f"Streak {figures.streak}, longest {figures.longest_streak}. "
        f"Due today: {figures.forecast[0]}; in 30 days: {sum(figures.forecast)}.\n"
    )
    print(figures.headline, *figures.sentences, sep="\n", end="\n\n")
    rows = [("Deck", "Answers", "Right", "Learning", "Mastered")]
    for deck, mastery in figures.mastery.items():
        own = figures.decks.get(deck, Figures(0, None, None, None))
        rows.append(
            (
                deck,
                str(own.answers),
                wording.percent(own.accuracy),
                str(mastery.learning),
                f"{mastery.mastered} of {mastery.total}",
            )
        )
    print_table(rows, indent="")
    sections = {
        "Bias": list(map(str, figures.bias)),
        "Commonest slips": [
            f"{s.times} × {s.slip} ({catalogue.title(s.skill)})" for s in figures.slips
        ],
        "What costs you most": [
            f"{catalogue.title(each.skill)}. {each.why}" for each in figures.costliest
        ],
        "Exams": [
            f"{exam.at:%Y-%m-%d}, in {wording.duration(exam.seconds)}: {in_words(exam)}"
            for exam in figures.exams
        ],
    }
    for title, lines in sections.items():
        if lines:
            print(f"\n{title}", *lines, sep="\n  ")
