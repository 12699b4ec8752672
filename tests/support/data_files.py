"""Data files in good and bad states, and the conditions that they meet."""

import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from functools import cache
from random import Random

import pytest

from lasttake_core.store.records import Mode
from lasttake_core.store.store import Store
from lasttake_core.study.tickets import review
from lasttake_core.work import never
from support.study import answer_all, open_collection, study_of

QUICK_SKILL = "high-fives.count"
PAGE = 4096


def quick_sitting(learner, cards=3, skill=QUICK_SKILL, seed=0):
    """One rated review, of a skill whose cards need no solver."""
    rng = Random(f"{learner.clock()} {seed}")
    tickets = review(rng, learner.catalogue.skills[skill], Mode.REVIEW, length=cards)
    return study_of(learner, rng, tickets)


def study(learner, cards=3, **how):
    return answer_all(quick_sitting(learner, cards), **how)


def back_up(folder, target, clock, cancelled=never):
    with closing(open_collection(folder.path, clock)) as collection:
        return collection.back_up(target, cancelled)


def add_backup(folder, reason, now):
    with closing(Store(folder)) as store:
        return store.add_backup(reason, now)


def query(path, sql):
    """Through a connection of its own, so that it sees only what is committed."""
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(sql).fetchall()


def answers_in(path):
    assert query(path, "PRAGMA integrity_check") == [("ok",)]
    return query(path, "SELECT count(*) FROM answers")[0][0]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def overwrite(path, offset, data):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(data)


def page_of(path, name):
    """The offset of the first page of a table or an index."""
    ((page,),) = query(path, f"SELECT rootpage FROM sqlite_master WHERE name = '{name}'")
    return (page - 1) * PAGE


def _another_programs(path):
    path.unlink()
    query(path, "CREATE TABLE recipes (name TEXT)")
    query(path, "INSERT INTO recipes VALUES ('soup')")


DAMAGE = {
    "garbage": lambda path: path.write_bytes(Random(1).randbytes(5 * PAGE)),
    "text": lambda path: path.write_bytes(b"time,skill\n"),
    "empty": lambda path: os.truncate(path, 0),
    "cut at a page": lambda path: os.truncate(path, path.stat().st_size - 2 * PAGE),
    "cut in a page": lambda path: os.truncate(path, path.stat().st_size - 100),
    "another program's": _another_programs,
    "a page zeroed": lambda path: overwrite(path, page_of(path, "cards"), bytes(PAGE)),
    "a garbled schema": lambda path: overwrite(path, 108, b"\xfe" * (PAGE - 108)),
    "a table missing": lambda path: query(path, "DROP TABLE schedules"),
    "a trigger missing": lambda path: query(path, "DROP TRIGGER tally_answer"),
    "a column missing": lambda path: query(path, "ALTER TABLE positions DROP COLUMN title"),
    "no version": lambda path: query(path, "PRAGMA user_version = 0"),
}


@contextmanager
def full_disk(room=0):
    """No file of this process can be written past `room` bytes."""
    resource = pytest.importorskip("resource", reason="only POSIX can limit the size of files")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    handler = signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
        signal.signal(signal.SIGXFSZ, handler)


@cache
def obeying_permissions():
    """What to put before a command so that it cannot write to read-only places, even as root."""
    if sys.platform == "win32":
        pytest.skip("Windows has no read-only mode for folders")
    if os.geteuid():
        return ()
    prefix = ("setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override")
    if not shutil.which("setpriv") or subprocess.call([*prefix, "true"]):
        pytest.skip("root writes anywhere, and setpriv cannot give that right up here")
    return prefix


@contextmanager
def read_only(*paths):
    modes = {path: path.stat().st_mode for path in paths}
    for path, mode in modes.items():
        path.chmod(mode & ~0o222)
    try:
        yield
    finally:
        for path, mode in modes.items():
            path.chmod(mode)


def link(path, target, *, hard):
    try:
        path.hardlink_to(target) if hard else path.symlink_to(target)
    except OSError as error:
        pytest.skip(f"links cannot be made here: {error}")
    if not os.path.lexists(path):
        pytest.skip("Wine only pretends to make a symbolic link")
    return path
