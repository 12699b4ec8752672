"""What happens to an exception that nothing else has handled."""

import logging
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from lasttake_core.errors import LastTakeError

_LARGEST_LOG = 500_000


def log_to(path: Path) -> None:
    """The file is made only when there is something to put in it."""
    handler = RotatingFileHandler(
        path, maxBytes=_LARGEST_LOG, backupCount=1, encoding="utf-8", delay=True
    )
    handler.setFormatter(logging.Formatter("%(asctime)s %(name)s %(message)s"))
    logging.getLogger().handlers[:] = [handler]
    logging.raiseExceptions = False


def explain(error: BaseException, log_file: Path) -> str:
    """What to tell the player."""
    return str(error) if isinstance(error, LastTakeError) else unexpected(error, log_file)


def unexpected(error: BaseException, log_file: Path) -> str:
    """Logs the traceback, and returns a short message."""
    with suppress(OSError):
        log_file.parent.mkdir(parents=True, exist_ok=True)
        logging.getLogger("lasttake").error("Unexpected error", exc_info=error)
    return (
        f"Something went wrong ({type(error).__name__}). Your progress is safe. "
        f"The details are in {log_file}."
    )
