"""The application is killed at random moments. LASTTAKE_KILLS=200 gives the long run."""

import json
import os
import time
from random import Random

import pytest

from lasttake_core.store import backups
from lasttake_desktop import clock
from support.data_files import answers_in, query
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
