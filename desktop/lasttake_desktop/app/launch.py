"""From the command line to the window."""

import gc
import sys
from importlib import import_module

from lasttake_core.folder import DataFolder
from lasttake_desktop.app.preflight import ensure_qt_can_start


def launch(folder: DataFolder) -> int:
    """Returns the exit code."""
    # What is made at the start lives as long as the app, so collecting would only slow it.
    gc.disable()
    import_core()
    ensure_qt_can_start()
    # Only now is it safe to import Qt.
    from lasttake_desktop.app.application import run

    return run(folder, _collect_from_now_on)


def import_core() -> None:
    """sqlite-utils would import numpy and pandas, only to learn their number types."""
    hidden = [name for name in ("numpy", "pandas") if name not in sys.modules]
    # None in `sys.modules` makes an import fail. No other thread is importing yet.
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        import_module("lasttake_core.collection")
    finally:
        for name in hidden:
            del sys.modules[name]


def _collect_from_now_on(_window: object) -> None:
    gc.freeze()
    gc.enable()
