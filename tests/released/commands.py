"""Uses of every released command and option, and the shape of what they print."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

FIXTURES = Path(__file__).resolve().parents[1] / "fixtures"
RACE = "XGID=---BCED-A------a-abddba---:0:0:1:00:0:0:0:0:10"
AT_A_SCORE = "---BCED-A------a-abddba---:1:1:1:00:0:1:0:5:10"
WITH_DICE = "---BCED-A------a-abddba---:0:0:1:62:0:0:0:0:10"
CONTACT = "XGID=-bB-----------------------:0:0:1:00:0:0:0:0:10"
DECKS = (
    *("trice", "rules-20-10", "high-fives", "rb-table", "adjusted-counts", "over-the-board"),
    *("match-score", "epc", "contact-wastage"),
)
RESTORE = "restore format-1.db"

# By name: the commands that prepare an empty folder, and those whose output is held.
USES = {
    "decks": ([], ["decks"]),
    "cards": ([], [f"cards {deck} --count 30 --seed 1" for deck in DECKS]),
    "cards of my positions": ([RESTORE], ["cards my-positions --seed 1"]),
    "analyse": ([], [f"analyse {RACE}", f"analyze -- {AT_A_SCORE} {CONTACT}"]),
    "analyse a bad text": ([], [f"analyse nonsense {RACE}"]),
    "wastage": ([], [f"wastage -- {CONTACT} {RACE}"]),
    "wastage of a bad text": ([], [f"wastage nonsense {RACE}"]),
    "import": ([], ["import --dry-run match.mat", "import --player Hare match.mat"]),
    "import a missing file": ([], ["import gone.mat match.mat"]),
    "stats": ([RESTORE], ["stats", "stats --deck trice --days 30"]),
    "backup": ([RESTORE], ["backup copy.db"]),
    "restore": ([RESTORE], [RESTORE]),
    "export csv": ([RESTORE], ["export csv a.csv", "export csv b.csv --decimal-comma"]),
    "export anki": ([], ["export anki a.apkg --deck trice --deck epc --count 1 --seed 1"]),
    "self-test": ([], ["self-test"]),
    "stats of today": (["self-test"], ["stats"]),
    "a failure": ([], ["cards no-such-deck"]),
    "wrong usage": ([], ["cards", "no-such-command"]),
    "cards to order": (
        [],
        [
            "cards over-the-board --skill take --away 3 5 --cube 1 --pips 60 90 --seed 1",
            *(f"cards {deck} --seed 1" for deck in ("endings", "pips-and-rolls", "checker-play")),
        ],
    ),
    "analyse by score and pip": ([], [f"analyse --by-score 3 --by-pip {RACE}"]),
    "plays": ([], [f"plays -- {WITH_DICE}"]),
    "import a position": ([], ["import position.txt"]),
    "stats of matches": (["import --player Hare match.mat"], ["stats"]),
    "merge": ([], ["merge format-1.db"]),
}
NEED_QT = ("export anki", "self-test", "stats of today")
# The keys of these objects are data: days, decks, skills and rolls.
_KEYED_BY_DATA = ("calendar", "trend", "decks", "skills", "mastery", "blocked", "timings[].seconds")
# Which estimates the self-test's random cards ask for is chance.
_BY_CHANCE = {
    "stats of today": ("estimates[]", "bias[]", "slips[]", "weakest[]", "timings[]", "sentences[]")
}
_KINDS = {bool: "boolean", int: "number", float: "number", str: "text", list: "list", dict: "map"}


def lasttake(folder, command):
    """Runs in `folder`, which also holds the progress."""
    return subprocess.run(
        [sys.executable, "-m", "lasttake_desktop", "--data-dir", "data", *shlex.split(command)],
        cwd=folder,
        env={**os.environ, "QT_QPA_PLATFORM": "offscreen", "PYTHONIOENCODING": "utf-8"},
        capture_output=True,
        encoding="utf-8",
        timeout=300,
    )


def lines_of(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def run(name, folder):
    """The exit codes of a use, and the objects that it printed."""
    shutil.copy(FIXTURES / "format-1.db", folder)
    shutil.copy(FIXTURES.parent / "data" / "wild" / "control.mat", folder / "match.mat")
    (folder / "position.txt").write_text(RACE, encoding="utf-8")
    before, commands = USES[name]
    for command in before:
        lasttake(folder, command).check_returncode()
    runs = [lasttake(folder, f"--json {command}") for command in commands]
    return [done.returncode for done in runs], [line for done in runs for line in lines_of(done)]


def shape(name, lines):
    """The keys that every line has, and the kinds of value at each path, null aside."""
    kinds = defaultdict(set)
    for line in lines:
        for key, value in line.items():
            _note(kinds, key, value)
    paths = sorted(path for path in kinds if not path.startswith(_BY_CHANCE.get(name, ())))
    return {
        "always": sorted(key for key in kinds if all(key in line for line in lines)),
        "paths": {path: sorted(kinds[path]) for path in paths},
    }


def _note(kinds, path, value):
    kinds[path] |= set() if value is None else {_KINDS[type(value)]}
    if isinstance(value, list):
        for item in value:
            _note(kinds, f"{path}[]", item)
    elif isinstance(value, dict):
        for key, item in value.items():
            _note(kinds, f"{path}.{'*' if path in _KEYED_BY_DATA else key}", item)


def skills_by_deck(folder):
    return {line["deck"]: line["skills"] for line in lines_of(lasttake(folder, "decks --json"))}
