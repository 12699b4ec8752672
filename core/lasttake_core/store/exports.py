"""Writing a file that is no backup, without ever replacing progress."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lasttake_core.errors import StorageError
from lasttake_core.files import real
from lasttake_core.folder import DATA_FILE, DataFolder
from lasttake_core.store import backups, drafts

_SQLITE_HEADER = b"SQLite format 3\0"
# A data file or a backup goes by its name too, since it may be damaged but worth mending.
_OUR_NAMES = re.compile(rf"{re.escape(DATA_FILE)}|damaged-[-\d]+\.db|{backups.NAME.pattern}")
_SIDE_FILE = re.compile(r"-(wal|shm|journal)$")


@contextmanager
def exporting(folder: DataFolder, path: Path) -> Iterator[Path]:
    """Gives a draft to write, which takes the place of `path` only if all goes well."""
    with drafts.replacing(folder, path) as draft:
        target = real(path)
        main = target.with_name(_SIDE_FILE.sub("", target.name) or target.name)
        if _OUR_NAMES.fullmatch(main.name) or _is_database(main) or _is_database(target):
            raise StorageError(
                f"{path} is a data file or a backup, which an export never replaces. "
                "Choose another name."
            )
        yield draft


def _is_database(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER
