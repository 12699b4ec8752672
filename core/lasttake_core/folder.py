"""The folder that holds all stored state, and the names of what is in it."""

from contextlib import suppress
from pathlib import Path
from typing import Self

import platformdirs
from msgspec import Struct

from lasttake_core.errors import StorageError
from lasttake_core.files import real

DATA_FILE = "progress.db"
# While a database is open, and after a crash, SQLite keeps these two files beside it.
SIDE_FILES = ("-wal", "-shm")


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

    def refuse_own_file(self, path: Path) -> None:
        """Guards the data file, under any name, against being given as some other file."""
        for own in (*(Path(f"{self.database}{end}") for end in ("", *SIDE_FILES)), self.lock):
            same = real(path) == real(own)
            with suppress(OSError):
                same = same or path.samefile(own)
            if same:
                raise StorageError(f"{path} is Last Take's own {own.name}. Choose another file.")
