"""Launch to a painted window, for Last Take and for an empty PySide6 window.

    python tests/benchmarks/startup.py [--python PYTHON] [--installed COMMAND] [--release COMMAND]

Needs a bare X screen (Xvfb). Last Take is put into a fresh environment by a plain `pip install`,
unless PYTHON has it already. Exits with 1 if the target is missed.
"""

import argparse
import ctypes
import os
import shlex
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

RUNS = 21
# Times the last release's.
TARGET = 1.1
ROOT = Path(__file__).resolve().parents[2]
EMPTY_WINDOW = """
from PySide6.QtWidgets import QApplication, QMainWindow
app = QApplication([])
window = QMainWindow()
window.resize(1366, 768)
window.show()
app.exec()
"""
# The bare screen has one shade, an empty window adds another, and text adds dozens.
BARE, PAINTED, WITH_TEXT = 1, 2, 21


def resident_mib(group):
    """Of a whole process group, with shared pages counted once."""
    kib = 0
    for process in Path("/proc").glob("[0-9]*"):
        try:
            if os.getpgid(int(process.name)) == group:
                rollup = (process / "smaps_rollup").read_text()
                kib += int(rollup.partition("\nPss:")[2].split()[0])
        except (OSError, IndexError):
            continue
    return kib / 1024


class Screen:
    """Watches a band of a bare X screen, below where a window at its corner has its menus."""

    BAND = (0, 70, 660, 200)

    def __init__(self):
        self._x = x = ctypes.CDLL("libX11.so.6")
        x.XOpenDisplay.restype = x.XDefaultRootWindow.restype = ctypes.c_void_p
        x.XGetImage.restype = ctypes.POINTER(XImage)
        self._display = ctypes.c_void_p(x.XOpenDisplay(None))
        if not self._display:
            raise SystemExit("There is no X display: run this under xvfb-run.")
        self._root = ctypes.c_void_p(x.XDefaultRootWindow(self._display))

    def shades(self):
        all_planes, z_pixmap = ctypes.c_long(-1), 2
        image = self._x.XGetImage(self._display, self._root, *self.BAND, all_planes, z_pixmap)
        pixels = ctypes.string_at(image.contents.data, 4 * self.BAND[2] * self.BAND[3])
        self._x.XDestroyImage(image)
        return len({0, *pixels[::44]})


class XImage(ctypes.Structure):
    _fields_ = (("size_offset_and_format", ctypes.c_int * 4), ("data", ctypes.c_void_p))


def launch(command, shades, screen):
    """Seconds to the painted window, and its memory a moment later."""
    if screen.shades() > BARE:
        raise SystemExit("The screen is not empty: run this under xvfb-run.")
    started = time.perf_counter()
    quiet = subprocess.DEVNULL
    process = subprocess.Popen(command, stdout=quiet, stderr=quiet, start_new_session=True)
    try:
        while screen.shades() < shades:
            if process.poll() is not None or time.perf_counter() - started > 90:
                raise SystemExit(f"No window came from: {shlex.join(command)}")
            time.sleep(0.005)
        seconds = time.perf_counter() - started
        time.sleep(1)
        return seconds, resident_mib(process.pid)
    finally:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        time.sleep(0.5)


def measure(programs):
    """Each one's median time. They take turns, so that a busy spell slows them alike."""
    screen = Screen()
    _first, *rounds = (
        [launch(*each, screen) for each in programs.values()] for _ in range(RUNS + 1)
    )
    times = []
    for name, runs in zip(programs, zip(*rounds, strict=True), strict=True):
        seconds, memory = map(median, zip(*runs, strict=True))
        times.append(seconds)
        print(f"{name}: {seconds:.2f} s ({seconds / times[0]:.2f}×), {memory:.0f} MiB")
    return times


def freshly_installed(folder):
    """The Python of a new environment that has Last Take."""
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    python = str(folder / "bin" / "python")
    pip = [python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, ROOT], check=True)
    return python


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--python", help="of an environment that has Last Take")
    parser.add_argument("--installed", metavar="COMMAND", help="an installer's app, to time too")
    parser.add_argument("--release", metavar="COMMAND", help="the last release, to compare with")
    arguments = parser.parse_args()
    # The programs start as they do for a user: from what is installed, and from cached bytecode.
    for name in ("PYTHONPATH", "PYTHONDONTWRITEBYTECODE"):
        os.environ.pop(name, None)
    with tempfile.TemporaryDirectory() as scratch:
        python = arguments.python or freshly_installed(Path(scratch, "environment"))
        programs = {
            "An empty window": ([python, "-c", EMPTY_WINDOW], PAINTED),
        }
        apps = {
            "Last Take": shlex.quote(str(Path(python).with_name("lasttake"))),
            "Installed": arguments.installed,
            "The release": arguments.release,
        }
        for name, command in apps.items():
            if command:
                programs[name] = (
                    [*shlex.split(command), "--data-dir", f"{scratch}/{name}"],
                    WITH_TEXT,
                )
        _, ours, *others = measure(programs)
    if arguments.release:
        print(f"Against the release: {ours / others[-1]:.2f}×")
    return "The target is missed." if arguments.release and ours > TARGET * others[-1] else 0


if __name__ == "__main__":
    sys.exit(main())
