"""The application is killed at random moments, and a command at each of its changes to a folder.

LASTTAKE_KILLS=200 gives the long run.
"""

import json
import os
import shutil
import subprocess
import sys
import time
from itertools import count
from random import Random

import pytest

from lasttake_core.store import backups
from lasttake_desktop import clock
from support.data_files import answers_in, contents, query
from support.old_files import copy_of_format
from support.real_app import puppet_process
from support.study import open_learner

KILLS = int(os.environ.get("LASTTAKE_KILLS", "4"))
# So that the first launch, which makes the data file, is killed now and then too.
KILLS_A_FOLDER = 10


def verdicts_before_kill(path, rng, *, in_sitting):
    with puppet_process(path, str(rng.random())) as process:
        assert json.loads(process.stdout.readline()) == "starting"
        first = process.stdout.readline() if in_sitting else ""
        time.sleep(rng.uniform(0, 0.4))
        assert process.poll() is None
        process.kill()
        lines = (first + process.stdout.read()).splitlines(keepends=True)
    assert lines or not in_sitting
    return [tuple(json.loads(line)) for line in lines if line.endswith("\n")]


def check_folder(path, earlier, shown):
    """Returns the stored answers."""
    learner = open_learner(path, clock.now)
    folder = learner.store.folder
    stored = [(a.skill, a.given, a.correct, a.ms) for a in learner.store.log.answers()]
    assert learner.replayed() == learner.schedules
    learner.store.close()

    assert stored[: len(earlier) + len(shown)] == earlier + shown
    # One more may have been stored in the instant before its verdict.
    assert len(stored) <= len(earlier) + len(shown) + 1
    assert answers_in(folder.database) == len(stored)
    assert not [*path.glob("scratch-*/in-use"), *path.rglob("*.partial*")]
    sql = "SELECT (SELECT count(*) FROM cards), (SELECT total(answers) FROM tallies)"
    assert query(folder.database, sql) == [(len(stored), len(stored))]
    assert all(answers_in(backup.path) <= len(stored) for backup in backups.automatic(folder))
    return stored


@pytest.mark.slow
def test_every_verdict_shown_survives_a_kill(tmp_path):
    rng, stored, verdicts = Random(6), [], 0
    for kill in range(KILLS):
        path = tmp_path / str(kill // KILLS_A_FOLDER)
        first = kill % KILLS_A_FOLDER == 0
        shown = verdicts_before_kill(path, rng, in_sitting=not first)
        stored = check_folder(path, [] if first else stored, shown)
        verdicts += len(shown)
    print(f"{KILLS} kills: all {verdicts} answers whose verdict was shown are stored.")


KILLED_AT_A_STEP = """
import itertools, os, sys
from lasttake_desktop import cli

last, steps = int(sys.argv[1]), itertools.count(1)

def die_at_the_last_step(event, _):
    if event in ("os.rename", "os.remove", "os.link") and next(steps) == last:
        os._exit(9)

sys.addaudithook(die_at_the_last_step)
sys.exit(cli.main(sys.argv[2:]))
"""


@pytest.mark.slow
def test_whenever_a_merge_is_killed_the_next_opening_clears_its_working_files(studied, tmp_path):
    other = copy_of_format(2, tmp_path / "other" / "progress.db")
    for step in count(1):
        path = shutil.copytree(studied.path, tmp_path / f"killed-{step}")
        command = [str(step), "--data-dir", path, "merge", other]
        status = subprocess.call([sys.executable, "-c", KILLED_AT_A_STEP, *command])
        open_learner(path, clock.now).store.close()
        left = {file.name for file, held in contents(path).items() if held and file.suffix != ".db"}
        assert left <= {"accounted-for"}
        assert not [file for file in path.glob("scratch-*/*") if file.stat().st_size]
        if status != 9:
            break
    assert (status, (path / "backups" / "accounted-for").exists()) == (0, True)
