#!/usr/bin/env python3
"""Installs an installer over an older one, tries the app, uninstalls it and installs it again.

It uses the usual folders, so it refuses to run where a player has progress.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from product import MEGABYTE, MOST_INSTALLED, MOST_TO_DOWNLOAD, size_of
from smoke import SAMPLE_MATCH, App, add_matches_option, expect, smoke
from systems import Debian, MacOS, System, Windows

NOTICES = ("Last-Take", "LGPL-3.0", "Python", "numpy", "Inter", "Kazaross-XG2")


class Stored(NamedTuple):
    answers: int
    answers_by_day: dict[str, int]
    positions: set[str]


def check(system: System, app: App, installer: Path, older: Path, matches: Path | None) -> None:
    system.install(older)
    app.run("--data-dir", _usual_folder(system), "self-test")
    shutil.copyfile(SAMPLE_MATCH, app.folder / "own.mat")
    app.run("import", "own.mat")
    stored = _stored(app)
    what = f"{stored.answers} answers and {len(stored.positions)} positions"
    expect(all(stored), f"{app.run('--version').strip()} stores {what} in the usual folder")

    system.install(installer)
    expect(_stored(app) == stored, "installing over it keeps them")
    _within(installer.stat().st_size, MOST_TO_DOWNLOAD, "to download")
    _within(size_of(system.app_folder), MOST_INSTALLED, "installed")
    expect(all((system.licences / f"{name}.txt").stat().st_size for name in NOTICES), "licences")
    system.check_launcher()
    expect(system.menu_entry.exists(), "the menu entry")
    smoke(app, matches)

    system.uninstall()
    left = [path for path in (system.app_folder, system.menu_entry) if path.exists()]
    expect(not left, "uninstalling removes the app")
    system.install(installer)
    expect(_stored(app) == stored, "uninstalling and installing again keeps the progress")


def _usual_folder(system: System) -> str:
    """As the app sees it."""
    if isinstance(system, Debian):
        return f"/{system.progress.relative_to(system.root)}"
    return str(system.progress)


def _stored(app: App) -> Stored:
    stats = json.loads(app.run("stats", "--json"))
    decks = map(json.loads, app.run("decks", "--json").splitlines())
    (own,) = (deck for deck in decks if deck["deck"] == "my-positions")
    return Stored(stats["reviews"], stats["calendar"], set(own["skills"]))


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
