"""Data files as the released formats wrote them."""

import shutil
import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path

FIXTURES = Path(__file__).parents[1] / "fixtures"
# Just after the last answer in formats 1 and 2. Format 3 goes on for a day more.
AFTERWARDS = datetime.fromisoformat("2027-03-04T22:00+01:00")


def copy_of_format(number, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    return Path(shutil.copy(FIXTURES / f"format-{number}.db", path))


def holds(new, old):
    """Whether all of `old` is in `new`, which may have gained fields."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) >= len(old) and all(map(holds, new, old))
    return new == old


def study_in_format_1(path, at, answers=3):
    """Adds one rated review to a file of format 1, on copies of its first card."""
    when = (at.isoformat(), at.date().isoformat())
    with closing(sqlite3.connect(path)) as db, db:
        for _ in range(answers):
            last = db.execute(
                """INSERT INTO answers (at, day, review, mode, skill, given, expected, correct,
                    hinted, ms) SELECT ?, ?, ?, 'review', skill, given, expected, correct, 0, 5000
                    FROM answers WHERE id = 1""",
                (*when, int(at.timestamp())),
            ).lastrowid
            db.execute(
                "INSERT INTO cards SELECT ?, typed, card FROM cards WHERE answer = 1", [last]
            )
        db.execute(
            """INSERT INTO events SELECT NULL, ?, ?, 'rating', skill, 3, id FROM answers
                WHERE id = ?""",
            (*when, last),
        )
