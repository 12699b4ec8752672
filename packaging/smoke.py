#!/usr/bin/env python3
"""Puts a `lasttake` command through everything that freezing or installing could have broken.

python3 packaging/smoke.py /usr/bin/lasttake [--matches FOLDER]
"""

import argparse
import csv
import json
import shutil
import subprocess
import tempfile
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from product import PACKAGING, ROOT, VERSION

WAIT_SECONDS = 600
SAMPLE_MATCH = ROOT / "tests" / "fixtures" / "hare-tortoise.mat"
SAMPLES = [*SAMPLE_MATCH.parent.glob("hare-tortoise.*"), *PACKAGING.glob("samples/*")]
SAMPLES.append(ROOT / "tests" / "data" / "wild" / "opengammon.ogxm")
MATCH_FORMATS = (".mat", ".txt", ".sgf", ".xg", ".bgf", ".ogxm")
# The roller's chances: a last roll with checkers on the five and two points, which 19 rolls bear
# off, and a race of 68 pips each, from a full one-sided table.
KNOWN_CHANCES = {
    "XGID=--A--A------------------a-:0:0:1:00:0:0:0:0:10": 19 / 36,
    "XGID=-AABCCD-A------a---dcbbba-:1:1:1:00:0:0:0:0:10": 0.615,
}
NAMES = {"cp932": ["タナカ", "高橋"], "cp1251": ["Заяц", "Черепаха"]}
BEAR_IN = "XGID=-AABCCD-A------a---dcbbba-:1:1:1:62:0:0:0:0:10"
# A close double and take against the 20 point.
HOLDING_GAME = "XGID=--BBBbCBB---bB---b-cbbb---:0:0:1:00:0:0:3:0:10"
HYPERGAMMON = "XGID=--a----A----A-a-----------:0:0:1:00:0:0:0:0:10"


def expect(holds: object, what: str) -> None:
    if not holds:
        raise SystemExit(f"FAILED: {what}")
    print(f"ok: {what}", flush=True)


@dataclass(frozen=True)
class App:
    """A command, run in a scratch folder to which the paths that it is given are relative."""

    command: Sequence[str]
    folder: Path

    def run(self, *arguments: str) -> str:
        done = subprocess.run(
            [*self.command, *arguments],
            cwd=self.folder,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=WAIT_SECONDS,
        )
        if done.returncode:
            said = f"{done.stdout[-2000:]}{done.stderr}"
            raise SystemExit(f"FAILED: {' '.join(arguments)} gave {done.returncode}\n{said}")
        return done.stdout

    def ask(self, *arguments: str) -> list[Any]:
        """With progress of its own, never the player's."""
        printed = self.run("--data-dir", "données", "--json", *arguments)
        return [json.loads(line) for line in printed.splitlines()]


def smoke(app: App, matches: Path | None) -> None:
    expect(app.run("--version").split() == ["lasttake", VERSION], f"the version is {VERSION}")
    _imports(app, matches)
    _encodings(app)
    decks = [line["deck"] for line in app.ask("decks")]
    answered = [line["deck"] for line in app.ask("self-test") if line["stored"]]
    expect(
        decks and answered == decks, f"self-test answers all {len(decks)} decks, and plays a race"
    )
    cards = [app.ask("cards", deck, "--count", "20", "--seed", "1") for deck in decks]
    expect(all(len(dealt) == 20 for dealt in cards), "every deck deals 20 cards")
    _solver(app)
    _engine(app)
    _exports(app, len(answered))


def _imports(app: App, matches: Path | None) -> None:
    files = [*SAMPLES, *(matches.iterdir() if matches else ())]
    (app.folder / "matches").mkdir()
    for file in files:
        if file.suffix in MATCH_FORMATS and file.stem not in ("LICENCE", "LICENSE", "README"):
            shutil.copyfile(file, app.folder / "matches" / file.name)
    with zipfile.ZipFile(app.folder / "matches" / "all.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(SAMPLE_MATCH, SAMPLE_MATCH.name)
    read = app.ask("import", "matches")
    formats = {Path(line["file"]).suffix for line in read if line["races"]}
    expect(formats >= {file.suffix for file in SAMPLES}, f"imports {' '.join(sorted(formats))}")
    expect(all(line["games"] for line in read), f"reads games from all {len(read)} files")


def _encodings(app: App) -> None:
    text = SAMPLE_MATCH.read_text(encoding="utf-8")
    for encoding, players in NAMES.items():
        named = text.replace("Hare", players[0]).replace("Tortoise", players[1])
        (app.folder / "named.mat").write_text(named, encoding=encoding)
        (read,) = app.ask("import", "--dry-run", "named.mat")
        expect(read["players"] == players, f"reads names in {encoding}")


def _solver(app: App) -> None:
    for line, chance in zip(
        app.ask("analyse", *KNOWN_CHANCES), KNOWN_CHANCES.values(), strict=True
    ):
        expect(abs(line["solver"]["win"] - chance) < 0.002, f"the solver finds {chance:.1%}")
    expect(app.ask("wastage", HYPERGAMMON)[0]["total"], "the hypergammon table is read")
    (roll,) = app.ask("plays", BEAR_IN)
    expect(roll["plays"][0]["loss"] == 0 < roll["plays"][-1]["loss"], "plays are ranked")
    expect("Solver" in app.run("analyse", *KNOWN_CHANCES), "the report for people prints")


def _engine(app: App) -> None:
    (line,) = app.ask("analyse", HOLDING_GAME)
    expect(line["engine"], f"the engine runs: {line['note']}")
    held, taken = line["engine"]["no_double"], line["engine"]["double_take"]
    expect(held < taken < 1, f"it finds a double and a take: {held:.3f} held, {taken:.3f} taken")


def _exports(app: App, answers: int) -> None:
    app.ask("export", "csv", "answers.csv")
    with (app.folder / "answers.csv").open(encoding="utf-8-sig", newline="") as file:
        expect(len(list(csv.DictReader(file))) == answers, "the CSV export has every answer")
    app.ask("export", "anki", "cards.apkg", "--count", "3", "--seed", "1")
    with zipfile.ZipFile(app.folder / "cards.apkg") as package:
        pictures = [package.read(name) for name in json.loads(package.read("media"))]
    drawn = pictures and all(picture.startswith(b"\x89PNG") for picture in pictures)
    expect(drawn, "the Anki export has its boards")
    app.ask("backup", "backup.db")
    app.ask("restore", "backup.db")
    expect(app.ask("stats")[0]["reviews"] == answers, "a backup is made and restored")


def add_matches_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--matches", type=Path, metavar="FOLDER", help="more matches to import")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", nargs="+", help="a full path, or a name on the PATH")
    add_matches_option(parser)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        smoke(App(options.command, Path(scratch)), options.matches)
