"""Gathers the licence of everything in a bundle. One that cannot be found stops the build."""

import platform
import re
import shutil
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from product import COMMAND, NAME, PACKAGING, RESOURCES, ROOT, VERSION

_LICENCE_FILE = re.compile(r"\.dist-info/(licenses/.+|(LICEN[CS]E|COPYING|NOTICE)[^/]*)$")
# Qt's wheels carry no licence text, so it is kept in licences/.
_COVERED_ELSEWHERE = {COMMAND, "pyside6-essentials", "shiboken6"}


def write_notices(folder: Path, modules: Iterable[str]) -> None:
    """`modules` are the names of the Python modules in the bundle."""
    shutil.copytree(PACKAGING / "licences", folder)
    shutil.copyfile(ROOT / "LICENSE", folder / "Last-Take.txt")
    shutil.copyfile(RESOURCES / "fonts" / "OFL.txt", folder / "Inter.txt")
    shutil.copyfile(_python_licence(), folder / "Python.txt")
    (folder / "Kazaross-XG2.txt").write_text(_equity_table_notice(), encoding="utf-8")

    packages = []
    for name in _distributions(modules):
        (folder / f"{name}.txt").write_text(_licence_of(name), encoding="utf-8")
        packages.append(f"  {name} {metadata.version(name)}")
    index = folder / "README.txt"
    text = index.read_text(encoding="utf-8").format(
        product=f"{NAME} {VERSION}",
        qt=metadata.version("PySide6-Essentials"),
        engine=metadata.version("bgsage"),
        python=platform.python_version(),
        packages="\n".join(packages),
    )
    index.write_text(text, encoding="utf-8")


def _distributions(modules: Iterable[str]) -> list[str]:
    owners = metadata.packages_distributions()
    found = (name for module in modules for name in owners.get(module.partition(".")[0], ()))
    # The launcher itself is PyInstaller's.
    names = {"pyinstaller", *(name.lower().replace("_", "-") for name in found)}
    return sorted(names - _COVERED_ELSEWHERE)


def _licence_of(name: str) -> str:
    files = [file for file in metadata.files(name) or () if _LICENCE_FILE.search(file.as_posix())]
    if not files:
        raise SystemExit(f"{name} is in the bundle, but comes with no licence text.")
    return "\n\n".join(f"==> {file}\n\n{file.read_text(encoding='utf-8')}" for file in files)


def _python_licence() -> Path:
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        for path in Path(folder).glob("LICENSE*.txt"):
            return path
    raise SystemExit("This Python comes with no LICENSE.txt.")


def _equity_table_notice() -> str:
    table = (RESOURCES / "tables" / "Kazaross-XG2.xml").read_text(encoding="utf-8")
    return table.partition("<!--")[2].partition("-->")[0].strip("\n ") + "\n"
