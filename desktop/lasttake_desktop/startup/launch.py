"""From the command line to the window, in the order that starts it safely and soonest."""

import sys
from importlib import import_module

from lasttake_core.folder import DataFolder
from lasttake_desktop.startup.preflight import ensure_qt_can_start


def launch(folder: DataFolder) -> int:
    """Returns the exit code."""
    ensure_qt_can_start()
    # Only now: this imports both Qt and the store.
    from lasttake_desktop.startup import app

    return app.run(folder)


def import_sqlite_utils_alone() -> None:
    """It would import numpy and pandas only to learn their number types: an eighth of the start.

    No other thread is running yet, so none can miss them meanwhile.
    """
    hidden = [name for name in ("numpy", "pandas") if name not in sys.modules]
    # None in `sys.modules` makes an import fail.
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        import_module("sqlite_utils")
    finally:
        for name in hidden:
            del sys.modules[name]
