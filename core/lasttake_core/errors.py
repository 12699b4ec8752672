"""Failures that have a cause worth telling the player."""

from pathlib import Path


class LastTakeError(Exception):
    """Its message is a plain sentence, fit to show as it is."""


class StorageError(LastTakeError):
    """Nothing was changed, and the same action may work once the cause is mended."""


class DamagedDataError(LastTakeError):
    """The file is garbage, cut short, or another program's."""

    def __init__(self, path: Path, fault: str) -> None:
        super().__init__(f"{path} {fault}.")
        self.path = path
        self.fault = fault


class MissingDataError(DamagedDataError):
    """The data file is gone, though its backups show that there was one."""

    def __init__(self, path: Path) -> None:
        super().__init__(path, "is missing, though there are backups of it")


class NewerDataError(LastTakeError):
    """The file was written by a later version of the app."""


class ReplacedByNewerError(NewerDataError):
    """Such a file has taken the place of the open one, which cannot go on."""

    def __init__(self, backup: Path) -> None:
        super().__init__(
            "A data file from a newer version of Last Take has taken the place of yours, so this "
            f"version has to stop. Your progress here is saved in {backup}. Update the app, and it "
            "will offer to merge whatever the newer file lacks."
        )


class InUseError(LastTakeError):
    """Another process has the data folder to itself."""


class CancelledError(LastTakeError):
    """Long work was given up, and has changed nothing."""

    def __init__(self) -> None:
        super().__init__("The work was cancelled.")
