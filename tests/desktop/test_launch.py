"""What a start loads, seen from a fresh process."""

import subprocess
import sys

# Runs `lasttake` until its window is up.
START = """
import os, sys
from PySide6.QtWidgets import QApplication
from lasttake_desktop.cli import main

def report():
    print(*sys.modules, flush=True)
    import numpy
    os._exit(0)

QApplication.exec = report
main(["--data-dir", sys.argv[1]])
sys.exit("The window never opened.")
"""


def test_the_window_opens_without_the_heavy_libraries_and_can_load_numpy_later(tmp_path):
    printed = subprocess.check_output([sys.executable, "-c", START, tmp_path], timeout=60)
    loaded = set(printed.decode().split())
    assert "sqlite_utils" in loaded
    assert not loaded & {"charset_normalizer", "genanki", "gvformat", "numpy", "pandas"}
    assert "lasttake_core.notation" not in loaded
