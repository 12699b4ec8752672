"""A crash leaves a journal, or an older format's log, and perhaps the player swaps the file."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from lasttake_core.collection import restore_closed
from lasttake_core.folder import DataFolder
from support.data_files import answers_in, back_up, contents, query, study
from support.old_files import AFTERWARDS, copy_of_format
from support.study import open_collection, open_learner

NEW_ANSWERS = """INSERT INTO answers (id, at, day_id, sitting, review, mode, skill, given, expected,
        correct, hinted)
    WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?)
    SELECT id + i, at, day_id, sitting, review, mode, skill, given, expected, correct, hinted
    FROM n, (SELECT * FROM answers ORDER BY id DESC LIMIT 1)"""


def crash(path, crashed, mode, answers):
    """The files as a kill would leave them: with a log, after its commit, and otherwise before."""
    with closing(sqlite3.connect(path)) as db:
        db.execute(f"PRAGMA journal_mode = {mode}")
        db.execute("PRAGMA cache_size = 1")
        db.execute(NEW_ANSWERS, [answers])
        if mode == "WAL":
            db.commit()
        shutil.copytree(path.parent, crashed, ignore=shutil.ignore_patterns("*-shm"))
    assert Path(f"{crashed / path.name}-{'wal' if mode == 'WAL' else 'journal'}").stat().st_size
    return crashed / path.name


def reopened(path, clock):
    open_collection(path.parent, clock).close()
    assert not list(path.parent.glob("progress.db-*"))
    return answers_in(path)


@pytest.fixture
def old(tmp_path, clock):
    clock.now = AFTERWARDS
    return copy_of_format(2, tmp_path / "old" / "progress.db")


def test_a_files_own_log_is_played_in(old, tmp_path, clock):
    before = answers_in(old)
    path = crash(old, tmp_path / "crashed", "WAL", 5)
    new, untouched = DataFolder.at(tmp_path / "new"), contents(path.parent)
    new.create()
    restore_closed(new, path, clock())
    assert contents(path.parent) == untouched
    assert answers_in(new.database) == reopened(path, clock) == before + 5
    assert query(path, "PRAGMA journal_mode") == [("delete",)]


def test_a_files_own_journal_takes_back_the_write_that_was_cut_off(folder, tmp_path, clock):
    assert reopened(crash(folder.database, tmp_path / "crashed", "DELETE", 900), clock) == 3


@pytest.mark.parametrize("mode", ["WAL", "DELETE"])
@pytest.mark.parametrize("kind", ["smaller", "larger", "another's", "a plain copy of an old file"])
def test_a_file_copied_in_after_a_crash_opens_whole(old, folder, tmp_path, clock, mode, kind):
    newcomer, crashing = tmp_path / "newcomer.db", folder.database
    if kind == "smaller":
        back_up(folder, newcomer, clock)
        with closing((learner := open_learner(folder.path, clock)).store):
            study(learner, 4)
    elif kind == "larger":
        back_up(folder, newcomer, clock)
        with closing(sqlite3.connect(newcomer)) as db, db:
            db.execute(NEW_ANSWERS, [3000])
    elif kind == "another's":
        back_up(folder, newcomer, clock)
        crashing = old
    else:
        query(shutil.copy(old, newcomer), "PRAGMA journal_mode = WAL")
    expected = answers_in(newcomer)
    path = crash(crashing, tmp_path / "crashed", mode, 900)
    shutil.copy(newcomer, path)
    assert reopened(path, clock) == expected
    assert len(list(path.parent.glob("damaged-*.db-[jw]*"))) == 1


@pytest.mark.parametrize("mode", ["WAL", "DELETE"])
def test_what_a_deleted_file_left_is_not_played_into_a_new_one(folder, tmp_path, clock, mode):
    path = crash(folder.database, tmp_path / "crashed", mode, 900)
    path.unlink()
    assert reopened(path, clock) == 0
    assert len(list(path.parent.glob("damaged-*"))) == 1
