"""Finds out, before Qt can abort, whether Linux has a display and the libraries that Qt needs."""

import ctypes
import os
import re
import shlex
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from lasttake_core.errors import LastTakeError

# run.py sets this, so that someone at a terminal is offered the fix.
OFFER_FIX = "LASTTAKE_OFFER_FIX"
NO_DISPLAY = (
    "There is no display to open the window on: start Last Take from a desktop, connect with "
    "`ssh -X`, or run it unseen with `xvfb-run lasttake`."
)
_PLUGINS = {"xcb": "libqxcb.so", "wayland": "libqwayland*.so", "offscreen": "libqoffscreen.so"}
_MOST_NAMED = 4
# Debian names a package after its library, with these exceptions.
_DEBIAN_NAMES = {
    "libgcc_s.so.1": "libgcc-s1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libgssapi_krb5.so.2": "libgssapi-krb5-2",
    "libgthread-2.0.so.0": "libglib2.0-0",
    "libz.so.1": "zlib1g",
}
_ARCH_PACKAGES = (
    "dbus fontconfig glib2 krb5 libglvnd libxkbcommon-x11 wayland xcb-util-cursor "
    "xcb-util-keysyms xcb-util-wm"
)


class CannotDrawError(LastTakeError):
    def __init__(self, message: str, fix: str = "") -> None:
        super().__init__(message)
        self.fix = fix


def ensure_qt_can_start(platform: str = "") -> None:
    """For the platform named, or else the one that Qt would pick."""
    if sys.platform != "linux":
        return
    try:
        _check(platform or _platform())
    except CannotDrawError as error:
        if not (error.fix and _fixed_with_consent(error)):
            raise
        _check(platform or _platform())


def _platform() -> str:
    if named := re.split("[:;]", os.environ.get("QT_QPA_PLATFORM", ""))[0]:
        return named
    return "wayland" if _wayland_is_up() and not os.environ.get("DISPLAY") else "xcb"


def _wayland_is_up() -> bool:
    socket = os.environ.get("WAYLAND_DISPLAY")
    return bool(socket and Path(os.environ.get("XDG_RUNTIME_DIR", ""), socket).exists())


def _check(platform: str) -> None:
    if platform == "xcb" and not os.environ.get("DISPLAY"):
        raise CannotDrawError(NO_DISPLAY)
    if platform == "wayland" and not _wayland_is_up() and not os.environ.get("DISPLAY"):
        raise CannotDrawError(NO_DISPLAY)
    missing = _missing_for(platform)
    if missing and platform == "xcb" and _wayland_is_up() and not _missing_for("wayland"):
        os.environ["QT_QPA_PLATFORM"] = "wayland"
    elif missing:
        raise _lack_of(missing)
    elif platform == "xcb" and not _x_server_answers():
        raise CannotDrawError(f"Nothing answers at {os.environ['DISPLAY']}. {NO_DISPLAY}")


def _lack_of(libraries: list[str]) -> CannotDrawError:
    fix = install_command(libraries)
    names = ", ".join(libraries)
    if fix and len(libraries) > _MOST_NAMED:
        names = f"{len(libraries)} in all"
    advice = f"install them with: {fix}" if fix else "install them with your package manager."
    return CannotDrawError(f"Qt needs libraries that are missing ({names}); {advice}", fix)


def qt_folder() -> Path:
    spec = find_spec("PySide6")
    if spec is None or spec.origin is None:
        raise CannotDrawError("PySide6 is not installed; run: pip install PySide6-Essentials")
    return Path(spec.origin).parent / "Qt"


def _missing_for(platform: str) -> list[str]:
    """Qt's own message blames libxcb-cursor0 whatever is missing, so ask the loader."""
    qt, missing = qt_folder(), set()
    plugins = (qt / "plugins" / "platforms").glob(_PLUGINS.get(platform, _PLUGINS["offscreen"]))
    for library in (*sorted(plugins)[-1:], *qt.glob("lib/libQt6Network.so.6")):
        try:
            ctypes.CDLL(str(library))
        except OSError as error:
            first, _, cause = str(error).partition(": ")
            if not cause.startswith("cannot open shared object"):
                # The library is there, but too old or damaged: no package would help.
                raise CannotDrawError(f"Qt cannot load on this system: {error}") from error
            missing.update(_not_found(library) or [first])
    return sorted(missing)


def _not_found(library: Path) -> list[str]:
    """The loader stops at the first missing library, but ldd lists them all."""
    if not shutil.which("ldd"):
        return []
    environment = {**os.environ, "LC_ALL": "C"}
    listing = subprocess.run(["ldd", library], capture_output=True, text=True, env=environment)
    return sorted(set(re.findall(r"(\S+) => not found", listing.stdout)))


def _x_server_answers() -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    # Left open on purpose: a bare X server restarts when its last client leaves.
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    return not xcb.xcb_connection_has_error(connection)


def debian_package(library: str) -> str:
    name, _, version = library.lower().partition(".so.")
    return _DEBIAN_NAMES.get(library, name + "-" * name[-1].isdigit() + version)


def install_command(libraries: list[str]) -> str:
    sudo = "" if getattr(os, "geteuid", lambda: 0)() == 0 else "sudo "
    if shutil.which("apt-get"):
        packages = shlex.join(sorted(set(map(debian_package, libraries))))
        return f"{sudo}apt-get update && {sudo}apt-get install -y {packages}"
    for manager in filter(shutil.which, ("dnf", "zypper")):
        return f"{sudo}{manager} install " + shlex.join(f"{each}()(64bit)" for each in libraries)
    return f"{sudo}pacman -S --needed {_ARCH_PACKAGES}" if shutil.which("pacman") else ""


def _fixed_with_consent(error: CannotDrawError) -> bool:
    if not (os.environ.get(OFFER_FIX) and sys.stdin and sys.stdin.isatty()):
        return False
    try:
        answer = input(f"{error}\nRun that command now? [y/N] ")
    except EOFError:
        return False
    return answer.strip().lower() in ("y", "yes") and subprocess.call(error.fix, shell=True) == 0


if __name__ == "__main__":
    # run.py asks before the tests, which skip the window's share if Qt cannot load.
    try:
        ensure_qt_can_start("offscreen")
    except CannotDrawError as problem:
        sys.exit(str(problem))
