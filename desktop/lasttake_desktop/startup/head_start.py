"""Loads Qt's libraries on a second core while Python imports our own code."""

import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Thread

from lasttake_desktop.startup.preflight import qt_folder

_LIBRARIES = ("plugins/platforms/libqxcb.so", "lib/libQt6Widgets.so.6", "lib/libQt6Svg.so.6")


@contextmanager
def loading_qt() -> Iterator[None]:
    """On Linux only. Whatever fails here fails again in the preflight check, which explains it."""
    if sys.platform != "linux":
        yield
        return
    loader = Thread(target=_load, args=(qt_folder(),))
    loader.start()
    try:
        yield
    finally:
        loader.join()


def _load(folder: Path) -> None:
    with suppress(OSError, AttributeError):
        # A foreign call lets go of the interpreter's lock, which ctypes.CDLL itself does not.
        dlopen = ctypes.CDLL(None).dlopen
        for library in _LIBRARIES:
            dlopen(os.fsencode(folder / library), os.RTLD_NOW)
        ctypes.CDLL("libfontconfig.so.1").FcInit()
