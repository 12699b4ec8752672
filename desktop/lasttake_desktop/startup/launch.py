"""From the command line to the window. Each device here saves a tenth of the start or more."""

import ctypes
import gc
import os
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from threading import Thread

from lasttake_core.folder import DataFolder
from lasttake_desktop.startup.preflight import ensure_qt_can_start, qt_folder

_LIBRARIES = ("plugins/platforms/libqxcb.so", "lib/libQt6Widgets.so.6", "lib/libQt6Svg.so.6")


def launch(folder: DataFolder) -> int:
    """Returns the exit code."""
    # What is made at the start lives as long as the app, so collecting would only slow it.
    gc.disable()
    loader = Thread(target=_load_libraries, args=(qt_folder(),))
    loader.start()
    import_core()
    loader.join()
    ensure_qt_can_start()
    # Only now is it safe to import Qt.
    from lasttake_desktop.startup import app

    return app.run(folder, _collect_from_now_on)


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


def _load_libraries(qt: Path) -> None:
    """On a second core. Whatever fails here fails again in the preflight, which explains it."""
    if sys.platform == "linux":
        with suppress(OSError, AttributeError):
            # A foreign call lets go of the interpreter's lock, which ctypes.CDLL itself does not.
            dlopen = ctypes.CDLL(None).dlopen
            for library in _LIBRARIES:
                dlopen(os.fsencode(qt / library), os.RTLD_NOW)
            ctypes.CDLL("libfontconfig.so.1").FcInit()


def _collect_from_now_on(_window: object) -> None:
    gc.freeze()
    gc.enable()
