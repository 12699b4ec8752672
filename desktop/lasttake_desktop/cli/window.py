"""The commands that draw. Each imports its work only once Qt is known to be able to start."""

import sys
from argparse import Namespace
from pkgutil import resolve_name

from lasttake_core.folder import DataFolder
from lasttake_desktop.app.launch import launch
from lasttake_desktop.app.preflight import ensure_qt_can_start


def open_window(_arguments: Namespace, folder: DataFolder) -> int:
    return launch(folder)


def self_test(arguments: Namespace, folder: DataFolder) -> int:
    ensure_qt_can_start()
    return int(resolve_name(f"{__package__}.drawing:print_self_test")(arguments, folder))


def export_anki(arguments: Namespace, folder: DataFolder) -> int:
    # Linux may have no display. Elsewhere the usual platform always starts.
    platform = "offscreen" if sys.platform == "linux" else ""
    ensure_qt_can_start(platform)
    return int(resolve_name(f"{__package__}.drawing:write_anki")(arguments, folder, platform))
