"""What PyInstaller would collect, but the app never uses."""

import re
import sys
from collections.abc import Iterable
from pathlib import Path, PurePath

from PyInstaller.depend.bindepend import get_imports

# PyInstaller's record of a file: its place in the bundle, its source and its kind.
Entry = tuple[str, str, str]

# The app is offline, and hashlib has its own SHA-256, so OpenSSL stays out.
UNUSED_MODULES = [
    *("ssl", "_ssl", "_hashlib", "_bz2", "_lzma", "_uuid", "readline", "curses", "tkinter"),
    *("PIL", "pip", "setuptools", "pkg_resources", "pydoc", "pydoc_data", "unittest", "doctest"),
    *("PySide6.QtDBus", "numpy.f2py", "numpy.testing"),
]
_USED_PLUGINS = re.compile(
    r"platforms/(lib)?q(windows|cocoa|xcb|wayland|offscreen)"
    r"|(imageformats|iconengines)/(lib)?qsvg"
    r"|platforminputcontexts/lib(compose|ibus)"
    r"|platformthemes/"
    r"|wayland-decoration-client/"
    r"|wayland-shell-integration/libxdg-shell"
)
# Windows 10 and later have the universal C runtime, and nothing is drawn with OpenGL.
# OpenSSL is collected for Qt's TLS plugin, which is left out.
_UNUSED_FILES = re.compile(
    r"PySide6/(Qt/)?translations/|opengl32sw|ucrtbase|api-ms-win-|^lib(ssl|crypto)-.*\.dll$"
)
_QT_LIBRARY = re.compile(r"(?:^|/)(?:lib)?Qt6?([A-Z]\w+)(?:\.so\.6$|\.dll$|\.framework/|$)")


def pruned(binaries: Iterable[Entry], data: Iterable[Entry]) -> tuple[list[Entry], list[Entry]]:
    binaries = list(filter(_is_wanted, binaries))
    linked = _linked_qt_libraries(binaries)

    def is_kept(entry: Entry) -> bool:
        return _is_wanted(entry) and _qt_library(entry[0]) in (None, *linked)

    return list(filter(is_kept, binaries)), list(filter(is_kept, data))


def _is_wanted(entry: Entry) -> bool:
    place, source, kind = PurePath(entry[0]).as_posix(), Path(entry[1]), entry[2]
    if plugin := place.partition("/plugins/")[2]:
        return bool(_USED_PLUGINS.match(plugin))
    if sys.platform == "linux" and kind == "BINARY":
        # The system's libraries become the package's dependencies, and get its security updates.
        return source.is_relative_to(sys.prefix) or place.startswith("libpython")
    return not _UNUSED_FILES.search(place)


def _qt_library(path: str) -> str | None:
    found = _QT_LIBRARY.search(PurePath(path).as_posix())
    return found[1] if found else None


def _linked_qt_libraries(binaries: list[Entry]) -> set[str]:
    """Those that a kept plugin or Python module needs, directly or through one another."""
    sources = [
        (_qt_library(place), source) for place, source, kind in binaries if kind != "SYMLINK"
    ]
    libraries = {library: source for library, source in sources if library}
    waiting = [source for library, source in sources if not library and "PySide6" in source]
    linked: set[str] = set()
    while waiting:
        for name, _ in get_imports(waiting.pop()):
            if (library := _qt_library(name)) and library in libraries and library not in linked:
                linked.add(library)
                waiting.append(libraries[library])
    return linked
