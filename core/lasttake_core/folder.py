"""The folder that holds all stored state, and the names of what is in it."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Self

import platformdirs
from msgspec import Struct

from lasttake_core.errors import StorageError
from lasttake_core.files import real

DATA_FILE = "progress.db"
# SQLite keeps the first beside a database during a write. Formats 1 and 2 used the other two.
SIDE_FILES = ("-journal", "-wal", "-shm")
_OWN_NAMES = re.compile(r"progress\.db.*|backups|errors\.log.*|lock|scratch-.*|damaged-.*")


def _is_same(first: Path, second: Path) -> bool:
    with suppress(OSError, ValueError):
        return first.samefile(second)
    return False


class DataFolder(Struct, frozen=True):
    path: Path

    @classmethod
    def at(cls, path: Path | None) -> Self:
        """The folder named, or the platform's usual one."""
        path = path or platformdirs.user_data_path("lasttake", appauthor=False, roaming=True)
        try:
            return cls(real(path.expanduser()))
        except RuntimeError as error:
            raise StorageError(
                f"Cannot use {path} as the data folder: {path.parts[0]} is no user's home folder."
            ) from error

    @property
    def database(self) -> Path:
        return self.path / DATA_FILE

    @property
    def backups(self) -> Path:
        return self.path / "backups"

    @property
    def error_log(self) -> Path:
        return self.path / "errors.log"

    @property
    def lock(self) -> Path:
        return self.path / "lock"

    def create(self) -> None:
        refusal = f"Cannot use {self.path} as the data folder"
        try:
            self.path.mkdir(parents=True, exist_ok=True)
        except FileExistsError as error:
            raise StorageError(f"{refusal}: it is a file.") from error
        except RecursionError as error:
            raise StorageError(f"{refusal}: it lies too many folders deep.") from error
        except OSError as error:
            raise StorageError(f"{refusal}: {error.strerror}.") from error

    def owns(self, path: Path) -> bool:
        """Whether it is this folder, or one of the app's own things in it, under any name."""
        if _is_same(path, self.path):
            return True
        inside = real(path)
        if inside.is_relative_to(self.path) and inside != self.path:
            return bool(_OWN_NAMES.fullmatch(inside.relative_to(self.path).parts[0]))
        return any(_is_same(path, own) for own in (self.database, self.lock))

    def refuse_own_file(self, path: Path) -> None:
        """Guards the data file, under any name, against being given as some other file."""
        for own in (*(Path(f"{self.database}{end}") for end in ("", *SIDE_FILES)), self.lock):
            if real(path) == real(own) or _is_same(path, own):
                raise StorageError(f"{path} is Last Take's own {own.name}. Choose another file.")
