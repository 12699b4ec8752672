"""Automatic backups: making them, finding them, and keeping them few."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path

from msgspec import Struct
from sqlite_utils import Database

from lasttake_core.errors import DamagedDataError, LastTakeError, NewerDataError
from lasttake_core.folder import DataFolder
from lasttake_core.store import comparing, copies, database, drafts
from lasttake_core.store.causes import explained
from lasttake_core.store.database import Depth
from lasttake_core.wording import itemised
from lasttake_core.work import Cancelled, never

DAILY = "daily"
BEFORE_MIGRATION = "before-migration"
BEFORE_MERGE = "before-merge"
BEFORE_RESTORE = "before-restore"
# With the last one before a migration, which an older version can open, that is eight in all.
DAYS_KEPT = 3
MONTHS_KEPT = 2
PRECAUTIONS_KEPT = 2

# Holds the number of the last backup that need not be compared with the data file again.
_ACCOUNTED = "accounted-for"

NAME = re.compile(r"(\d+)-(\d{4}-\d\d-\d\d)-(\d\d)(\d\d)-(daily|rescue|before-[a-z]+)\.db")


class Backup(Struct, frozen=True):
    """Its number orders it, because a clock can be wrong."""

    path: Path
    number: int
    # By the local clock, as "2027-03-01" and "19:05".
    day: str
    time: str
    reason: str


class Shortfall(Struct, frozen=True):
    """What backups hold that the data file lacks, with no restore to explain it."""

    # Newest first.
    backups: tuple[Backup, ...]
    answers: int
    positions: int
    races: int

    def __str__(self) -> str:
        counts = {"answer": self.answers, "saved position": self.positions, "race": self.races}
        lacked = itemised(counts) or "changes"
        latest = self.backups[0]
        return (
            f"The backup of {latest.day}, at {latest.time}, holds {lacked} that your data file "
            "lacks. An older copy of the file may have taken its place."
        )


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


def last_before(folder: DataFolder, *reasons: str) -> int:
    """The number of the last backup that was made for one of these reasons."""
    return next((each.number for each in automatic(folder) if each.reason in reasons), 0)


def account_for_all(folder: DataFolder, *, but: Path | None = None) -> None:
    """What they hold is in a later backup, or is missing from the data by the player's wish."""
    if numbers := [each.number for each in automatic(folder) if each.path != but]:
        with drafts.replacing(folder, folder.backups / _ACCOUNTED) as draft:
            draft.write_text(str(numbers[0]), encoding="ascii")


def _accounted(folder: DataFolder) -> int:
    with suppress(OSError, ValueError):
        return int((folder.backups / _ACCOUNTED).read_text(encoding="ascii"))
    return 0


def _to_compare(folder: DataFolder) -> list[Backup]:
    since = max(_accounted(folder), last_before(folder, BEFORE_RESTORE))
    return [backup for backup in automatic(folder) if backup.number > since]


def shortfall(folder: DataFolder, db: Database, cancelled: Cancelled = never) -> Shortfall | None:
    holders: list[Backup] = []
    records: set[tuple[str, int | str]] = set()
    for backup in _to_compare(folder):
        with suppress(DamagedDataError, NewerDataError):
            if lacked := set(comparing.lacking(db, backup.path, cancelled)) - records:
                holders.append(backup)
                records |= lacked
    tables = Counter(table for table, _ in records)
    if not holders:
        return None
    return Shortfall(tuple(holders), tables["answers"], tables["positions"], tables["races"])


def renew(folder: DataFolder, db: Database, now: datetime, cancelled: Cancelled = never) -> None:
    """Makes a backup, unless one of today has just what the data has."""
    for latest in _to_compare(folder)[:1]:
        with suppress(DamagedDataError, NewerDataError):
            if latest.day == now.date().isoformat() and comparing.is_copy_of(db, latest.path):
                return
    made = add(folder, db, DAILY, now, cancelled)
    with closing(database.read_only(made, at_rest=True)) as copy:
        if not shortfall(folder, copy, cancelled):
            account_for_all(folder, but=made)
    prune(folder, cancelled)


def add(
    folder: DataFolder, source: Database, reason: str, now: datetime, cancelled: Cancelled = never
) -> Path:
    with explained(folder.backups):
        folder.backups.mkdir(exist_ok=True)
    number = 1 + max([_accounted(folder), *(backup.number for backup in automatic(folder))])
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
    last_of_day = {backup.day: backup for backup in reversed(backups) if backup.reason == DAILY}
    daily = [backup for backup in backups if backup in last_of_day.values()]
    first_of_month = {backup.day[:7]: backup for backup in daily}
    wanted = {
        *daily[:DAYS_KEPT],
        *list(first_of_month.values())[:MONTHS_KEPT],
        *[b for b in backups if b.reason not in (DAILY, BEFORE_MIGRATION)][:PRECAUTIONS_KEPT],
        *[backup for backup in backups if backup.reason == BEFORE_MIGRATION][:1],
    }
    return [backup for backup in backups if backup in wanted]


def _holds(holder: Backup, backup: Backup, cancelled: Cancelled) -> bool:
    """False if either cannot be read: a damaged backup may hold answers that no other does."""
    with suppress(LastTakeError):
        with closing(database.read_only(holder.path, at_rest=True)) as db, explained(holder.path):
            if not comparing.holds_all_of(db, backup.path, cancelled):
                return False
        database.check(holder.path, Depth.PAGES, at_rest=True, cancelled=cancelled)
        return True
    return False
