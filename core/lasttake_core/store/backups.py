"""Automatic backups: making them, finding them, and keeping them few."""

import re
from collections.abc import Sequence
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path

from msgspec import Struct
from sqlite_utils import Database

from lasttake_core.errors import LastTakeError
from lasttake_core.folder import DataFolder
from lasttake_core.store import copies, database
from lasttake_core.store.causes import explained
from lasttake_core.store.database import Depth
from lasttake_core.work import Cancelled, never

DAILY = "daily"
BEFORE_MIGRATION = "before-migration"
# With the last one before a migration, which an older version can open, that is eight in all.
DAYS_KEPT = 3
MONTHS_KEPT = 2
PRECAUTIONS_KEPT = 2

NAME = re.compile(r"(\d+)-(\d{4}-\d\d-\d\d)-(\d\d)(\d\d)-(daily|rescue|before-[a-z]+)\.db")


class Backup(Struct, frozen=True):
    """Its number orders it, because a clock can be wrong."""

    path: Path
    number: int
    # By the local clock, as "2027-03-01" and "19:05".
    day: str
    time: str
    reason: str


def automatic(folder: DataFolder) -> list[Backup]:
    """Newest first. Anything else that the player keeps in the folder is left alone."""
    with explained(folder.backups):
        found = [
            Backup(path, int(name[1]), name[2], f"{name[3]}:{name[4]}", name[5])
            for path in folder.backups.glob("*.db")
            if (name := NAME.fullmatch(path.name))
        ]
    return sorted(found, key=lambda backup: backup.number, reverse=True)


def latest_good(folder: DataFolder) -> Backup | None:
    for backup in automatic(folder):
        with suppress(LastTakeError):
            database.check(backup.path, Depth.INDEXES, at_rest=True)
            return backup
    return None


def has_daily(folder: DataFolder, now: datetime) -> bool:
    today = now.date().isoformat()
    return any((each.day, each.reason) == (today, DAILY) for each in automatic(folder))


def add(
    folder: DataFolder, source: Database, reason: str, now: datetime, cancelled: Cancelled = never
) -> Path:
    with explained(folder.backups):
        folder.backups.mkdir(exist_ok=True)
    number = 1 + max((backup.number for backup in automatic(folder)), default=0)
    target = folder.backups / f"{number:04}-{now.date()}-{now:%H%M}-{reason}.db"
    copies.write_copy(folder, source, target, cancelled)
    return target


def prune(folder: DataFolder, cancelled: Cancelled = never, only: str = "") -> None:
    """A backup that is too old to keep goes only if one that stays holds all that it does."""
    backups = [backup for backup in automatic(folder) if only in ("", backup.reason)]
    kept = _kept_by_age(backups)
    for backup in backups:
        if backup in kept:
            continue
        if any(_holds(holder, backup, cancelled) for holder in kept):
            with suppress(OSError):
                backup.path.unlink()
        else:
            kept.append(backup)


def _kept_by_age(backups: Sequence[Backup]) -> list[Backup]:
    daily = [backup for backup in backups if backup.reason == DAILY]
    first_of_month = {backup.day[:7]: backup for backup in daily}
    wanted = {
        *daily[:DAYS_KEPT],
        *list(first_of_month.values())[:MONTHS_KEPT],
        *[b for b in backups if b.reason not in (DAILY, BEFORE_MIGRATION)][:PRECAUTIONS_KEPT],
        *[backup for backup in backups if backup.reason == BEFORE_MIGRATION][:1],
    }
    return [backup for backup in backups if backup in wanted]


def _holds(holder: Backup, backup: Backup, cancelled: Cancelled) -> bool:
    """A file that cannot be read through proves nothing, and nothing is proved about it."""
    with suppress(LastTakeError):
        with closing(database.read_only(holder.path, at_rest=True)) as db, explained(holder.path):
            if not copies.holds_all_of(db, backup.path, cancelled):
                return False
        database.check(holder.path, Depth.PAGES, at_rest=True, cancelled=cancelled)
        return True
    return False
