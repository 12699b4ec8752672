"""The names, version and folders that every installer shares."""

import re
import runpy
from pathlib import Path

PACKAGING = Path(__file__).resolve().parent
ROOT = PACKAGING.parent
RESOURCES = ROOT / "resources" / "lasttake_resources"
ICON = RESOURCES / "icons" / "app.svg"

NAME = "Last Take"
COMMAND = "lasttake"
AUTHORS = "The Last Take authors"
VERSION: str = runpy.run_path(str(ROOT / "core/lasttake_core/__init__.py"))["__version__"]

MEGABYTE = 1_000_000
MOST_TO_DOWNLOAD = 90 * MEGABYTE
MOST_INSTALLED = 220 * MEGABYTE


def pinned(package: str) -> list[str]:
    """Its version in the installers, or one for each platform."""
    pins = (PACKAGING / "requirements.txt").read_text(encoding="utf-8")
    return re.findall(rf"^{package}==([\w.]+)", pins, re.MULTILINE)


def size_of(folder: Path) -> int:
    files = (path for path in folder.rglob("*") if path.is_file() and not path.is_symlink())
    return sum(path.stat().st_size for path in files)
