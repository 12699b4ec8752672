#!/usr/bin/env python3
"""Installs an installer over an older one, tries the app, uninstalls it and installs it again.

It uses the usual folders, so it refuses to run where a player has progress.
"""

import argparse
import csv
import json
import shutil
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from product import MEGABYTE, MOST_INSTALLED, MOST_TO_DOWNLOAD, VERSION, pinned, size_of
from smoke import SAMPLE_MATCH, App, add_matches_option, expect, smoke
from systems import Debian, MacOS, System, Windows

# What each file of notices must say.
NOTICES = {
    "README": [f"(bgsage) {pinned('bgsage')[0]}", "https://github.com/markbgsage/bgsage"],
    "Last-Take": ["MIT License"],
    "LGPL-3.0": ["GNU LESSER GENERAL PUBLIC LICENSE"],
    "Qt-third-party": [
        *(f"Qt {version}" for version in pinned("PySide6-Essentials")),
        *("XSVG", "INFORMATION SCIENCES INSTITUTE DISCLAIMS"),
        *("Emoji Segmenter", "Copyright 2019 Google LLC", "Version 2.0, January 2004"),
    ],
    "bgsage": ["Mozilla Public License Version 2.0", "3.2. Distribution of Executable Form"],
    "pybind11": ["Wenzel Jakob"],
    "Python": ["PYTHON SOFTWARE FOUNDATION LICENSE"],
    "numpy": ["NumPy Developers"],
    "Inter": ["SIL OPEN FONT LICENSE"],
    "Kazaross-XG2": ["Kazaross"],
}
# The columns of the CSV export that hold what was stored. The others are a version's own words.
COLUMNS = ("time", "study_day", "skill", "mode", "correct", "hinted", "seconds", "equity_lost")
# None of its cards can be dealt without the engine.
ENGINE_DECK = "holding-games"


class Stored(NamedTuple):
    answers: list[tuple[str, ...]]
    answers_by_day: dict[str, int]
    positions: set[str]
    match_decisions: int


def check(system: System, app: App, installer: Path, older: Path, matches: Path | None) -> None:
    system.install(older)
    earlier = app.run("--version").split()[-1]
    expect(older == installer or earlier != VERSION, f"it starts from {earlier}, for {VERSION}")
    app.run("--data-dir", _usual_folder(system), "self-test")
    shutil.copyfile(SAMPLE_MATCH, app.folder / "own.mat")
    app.run("import", "--player", "Hare", "own.mat")
    stored = _stored(app)
    what = f"{len(stored.answers)} answers, {len(stored.positions)} positions and a rated match"
    expect(all(stored), f"{earlier} stores {what} in the usual folder")

    system.install(installer)
    upgraded = _files(system.app_folder)
    expect(_stored(app) == stored, "installing over it keeps them, answer by answer")
    _within(installer.stat().st_size, MOST_TO_DOWNLOAD, "to download")
    _within(size_of(system.app_folder), MOST_INSTALLED, "installed")
    lacking = lacking_notices(system.licences)
    expect(not lacking, f"the licence notices lack {lacking or 'nothing'}")
    system.check_launcher()
    expect(system.menu_entry.exists(), "the menu entry")
    stored = _study_on(system, app, stored)
    smoke(app, matches)

    system.uninstall()
    left = [path for path in (system.app_folder, system.menu_entry) if path.exists()]
    expect(not left, "uninstalling removes the app")
    system.install(installer)
    stray = sorted({name for name, _ in upgraded ^ _files(system.app_folder)})
    expect(not stray, f"the upgrade differs from a fresh installation in {stray or 'no file'}")
    expect(_stored(app) == stored, "uninstalling and installing again keeps the progress")


def lacking_notices(folder: Path, wanted: Mapping[str, list[str]] = NOTICES) -> list[str]:
    texts = {path.stem: path.read_text("utf-8", "replace") for path in folder.glob("*.txt")}
    return [
        f"{name}.txt: {phrase}"
        for name, phrases in wanted.items()
        for phrase in phrases
        if phrase not in texts.get(name, "")
    ]


def _study_on(system: System, app: App, before: Stored) -> Stored:
    """The window has its worker deal each card, and the worker starts the engine's process."""
    system.launcher(app.folder).run("--data-dir", _usual_folder(system), "self-test")
    after = _stored(app)
    expect(set(before.answers) < set(after.answers), "the window adds to the upgraded progress")
    decks = json.loads(app.run("stats", "--json"))["decks"]
    expect(ENGINE_DECK in decks, "its worker and the engine deal a holding game")
    expect(not (system.progress / "errors.log").exists(), "no error is logged")
    return after


def _usual_folder(system: System) -> str:
    """As the app sees it."""
    if isinstance(system, Debian):
        return f"/{system.progress.relative_to(system.root)}"
    return str(system.progress)


def _stored(app: App) -> Stored:
    app.run("export", "csv", "own.csv")
    with (app.folder / "own.csv").open(encoding="utf-8-sig", newline="") as file:
        answers = [tuple(row[column] for column in COLUMNS) for row in csv.DictReader(file)]
    stats = json.loads(app.run("stats", "--json"))
    decks = map(json.loads, app.run("decks", "--json").splitlines())
    (own,) = (deck for deck in decks if deck["deck"] == "my-positions")
    decisions = sum(month["decisions"] for month in stats["real_matches"])
    return Stored(answers, stats["calendar"], set(own["skills"]), decisions)


def _files(folder: Path) -> set[tuple[str, int]]:
    """Every name in it, with a checksum of each file."""
    return {
        (str(path.relative_to(folder)), zlib.crc32(path.read_bytes()) if path.is_file() else 0)
        for path in folder.rglob("*")
    }


def _within(size: int, limit: int, what: str) -> None:
    expect(size <= limit, f"{size / MEGABYTE:.1f} MB {what}, of at most {limit // MEGABYTE}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("installer", type=Path)
    parser.add_argument("--older", type=Path, help="an earlier release (default: the same one)")
    parser.add_argument("--root", type=Path, default=Path("/"), help="where to install a .deb")
    add_matches_option(parser)
    options = parser.parse_args()
    installer, older = options.installer.resolve(), (options.older or options.installer).resolve()
    system: System
    if installer.suffix == ".deb":
        system = Debian(options.root.resolve())
    else:
        system = Windows() if installer.suffix == ".exe" else MacOS()
    if system.progress.exists():
        sys.exit(f"{system.progress} holds someone's progress. Check on a throw-away machine.")
    with tempfile.TemporaryDirectory(dir=system.temporary) as scratch:
        try:
            check(system, system.app(Path(scratch)), installer, older, options.matches)
        except (subprocess.SubprocessError, OSError) as error:
            sys.exit(f"FAILED: {error}")
        finally:
            shutil.rmtree(system.progress, ignore_errors=True)
    print(f"{installer.name} passed.")


if __name__ == "__main__":
    main()
