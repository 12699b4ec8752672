"""Every later version must open this file of format 1. Mend the code, never the file."""

import subprocess
import sys
from contextlib import closing
from datetime import timedelta

import pytest
from sqlite_utils import Database

from lasttake_core.collection import Collection, exclusive_use, restore_closed
from lasttake_core.decks.catalogue import slip_title
from lasttake_core.errors import DamagedDataError, InUseError, StorageError
from lasttake_core.folder import DataFolder
from lasttake_core.store import backups, data_file, formats
from support.data_files import answers_in, query, study
from support.old_files import AFTERWARDS, copy_of_format, study_in_format_1
from support.study import learner_of, open_collection, open_learner

PINNED = [866149384, 652033660, 101034008]
EVENTS = "rating test-out undo reset suspend resume retention day-turn exam day-done"
MODES = "new review retry speed practice test-out exam"
PICTURES = {"Table", "DiceGrid", "SplitBar"}


@pytest.fixture
def original(tmp_path):
    return copy_of_format(1, tmp_path / "original.db")


@pytest.fixture
def folder(tmp_path, clock):
    clock.now = AFTERWARDS
    return DataFolder.at(copy_of_format(1, tmp_path / "data" / "progress.db").parent)


@pytest.fixture
def collection(folder, clock):
    with closing(open_collection(folder.path, clock)) as opened:
        yield opened


def version_of(path):
    return query(path, "PRAGMA user_version")[0][0]


def test_the_file_has_some_of_everything(original, learner):
    assert version_of(original) == 1
    assert {kind for (kind,) in query(original, "SELECT kind FROM events")} == set(EVENTS.split())
    cards = [learner.store.log.card(answer.id)[0] for answer in learner.store.log.answers()]
    assert len({card.skill.partition(".")[0] for card in cards}) == 10
    assert {type(each).__name__ for card in cards for each in card.pictures} == PICTURES
    assert {answer.mode for answer in learner.store.log.answers()} == set(MODES.split())


def test_every_answer_is_there_in_its_order_with_its_slip(original, collection, learner):
    kept = "at, day, review, mode, skill, given, expected, correct, hinted, ms, equity_lost, "
    kept += "estimate, true_chance, roller_pips"
    now = query(collection.folder.database, f"SELECT {kept} FROM counted_answers ORDER BY id")
    assert now == query(original, f"SELECT {kept} FROM standing_answers ORDER BY id")
    names = query(original, "SELECT slip FROM standing_answers WHERE slip NOT NULL ORDER BY id")
    slips = [answer.slip for answer in learner.store.log.answers() if answer.slip]
    ids = dict(zip(names, slips, strict=True))
    assert [ids[name] for name in names] == slips
    assert len(set(slips)) == len(ids)
    assert ids["Rounded up",] == "common.rounded-up"
    assert all(slip_title(slip).startswith("You ") for slip in slips)


def test_every_card_gives_the_verdict_that_it_gave(collection, learner):
    for answer in learner.store.log.answers():
        verdict = collection.past_answer(answer.id).verdict
        assert (verdict.right, verdict.main.given) == (answer.correct, answer.given)
        assert (verdict.slip and verdict.slip.id) == answer.slip


def test_its_skills_still_exist_and_its_schedules_follow_from_its_log(original, folder, learner):
    skills = {skill for (skill,) in query(original, "SELECT skill FROM answers")}
    assert skills <= learner.catalogue.skills.keys()
    sql = "SELECT * FROM schedules ORDER BY skill"
    assert query(folder.database, sql) == query(original, sql)
    assert learner.replayed() == learner.schedules


def test_its_settings_positions_and_statistics(original, collection, learner):
    settings = collection.settings
    assert (settings.theme, settings.retention, settings.day_turns_at) == ("dark", 0.85, 5)
    assert (settings.switches["contact-wastage"], learner.suspended) == (False, {"epc.smooth"})
    assert {
        (each.id, each.xgid, each.title, each.note, each.source, each.played_label, each.cost)
        for each in collection.positions.all()
    } == set(query(original, "SELECT id, xgid, title, note, source, played, cost FROM positions"))
    assert [each.label for each in collection.positions.imports()] == ["hare-tortoise.mat"]
    figures = collection.progress()
    assert (figures.reviews, figures.streak) == (answers_in(original) - 1, 4)
    ((lost,),) = query(original, "SELECT avg(equity_lost) FROM answers WHERE mode = 'exam'")
    assert [(exam.decisions, exam.equity_lost_per_decision) for exam in figures.exams] == [
        (20, pytest.approx(lost))
    ]


def test_its_answers_fall_into_the_sittings_that_made_them(collection):
    sql = "SELECT purpose, planned_for, outcome FROM sitting_outcomes ORDER BY id LIMIT 6"
    assert query(collection.folder.database, sql) == [
        *(("study", f"2027-03-0{day}", "completed") for day in (1, 2, 3)),
        ("test-out", "2027-03-04", "unfinished"),
        ("exam", "2027-03-04", "completed"),
        ("practice", "2027-03-04", "unfinished"),
    ]


def test_its_ids_never_change(original):
    """Pinned when format 2 was made. Other ids would count a shared past twice in a merge."""
    with closing(Database(original)) as db:
        sums = {table: list(ids) for table, ids in formats.identities(db).items()}
    assert [sum(sums[table]) % 10**9 for table in ("answers", "events", "notes")] == PINNED


def test_a_migration_runs_once_after_a_backup_and_shows_its_progress(original, folder, clock):
    study_in_format_1(folder.database, AFTERWARDS, answers=5000)
    shares = []
    for _ in range(2):
        Collection.open(folder, clock, None, on_migration=shares.append).close()
    (backup,) = backups.automatic(folder)
    assert (backup.reason, version_of(backup.path)) == ("before-migration", 1)
    assert answers_in(backup.path) == answers_in(folder.database) == answers_in(original) + 5000
    assert (shares[0], shares[-1], sorted(set(shares))) == (0, 1, shares)
    assert len(shares) > 3


KILLED_HALF_WAY = """
import os, sys
from datetime import datetime
from pathlib import Path
from lasttake_core.collection import Collection
from lasttake_core.folder import DataFolder

def die(share):
    if share > 0.5:
        os._exit(9)

Collection.open(DataFolder.at(Path(sys.argv[1])), datetime.now, None, on_migration=die)
"""


def test_a_migration_killed_half_way_loses_nothing(original, folder, clock):
    study_in_format_1(folder.database, AFTERWARDS, answers=5000)
    assert subprocess.call([sys.executable, "-c", KILLED_HALF_WAY, folder.path]) == 9
    with closing(open_collection(folder.path, clock)) as collection:
        assert collection.progress().reviews == answers_in(original) - 1 + 5000
    assert len(backups.automatic(folder)) == 1
    assert query(folder.database, "SELECT count(*) FROM cards") == [(answers_in(folder.database),)]


def test_nonsense_in_an_old_file_is_damage_and_changes_nothing(folder, clock):
    query(folder.database, "UPDATE imports SET at = 'last week'")
    with pytest.raises(DamagedDataError):
        open_learner(folder.path, clock)
    assert version_of(folder.database) == 1


def test_there_is_no_migration_without_its_backup(folder, clock):
    folder.backups.write_text("in the way", encoding="utf-8")
    with pytest.raises(StorageError, match="backups"):
        open_learner(folder.path, clock)
    assert version_of(folder.database) == 1


def test_there_is_no_migration_under_the_window_of_an_older_version(folder, clock, monkeypatch):
    monkeypatch.setattr(data_file, "_WAIT_SECONDS", 0)
    with exclusive_use(folder), pytest.raises(InUseError):
        open_learner(folder.path, clock)
    assert version_of(folder.database) == 1


def test_the_drafts_that_format_1_left_are_cleared_away(folder, clock):
    folder.backups.mkdir()
    (folder.backups / "0001-2027-02-01-1900-daily.db.77.partial").touch()
    open_learner(folder.path, clock).store.close()
    assert [path.suffix for path in folder.backups.iterdir()] == [".db"]


def test_a_sitting_that_it_dated_a_year_ahead_earns_nothing(folder, clock, tmp_path):
    twin = copy_of_format(1, tmp_path / "twin" / "progress.db")
    for path, days in ((folder.database, 366), (twin, 1)):
        for later in (days, 9):
            study_in_format_1(path, AFTERWARDS + timedelta(days=later))
    clock.advance(days=400)
    with (
        closing(open_collection(folder.path, clock)) as wrong,
        closing(open_collection(twin.parent, clock)) as right,
    ):
        assert learner_of(wrong).schedules == learner_of(right).replayed()


def test_it_can_be_restored_and_studied_on(original, tmp_path, clock):
    folder = DataFolder.at(tmp_path / "new laptop")
    with exclusive_use(folder):
        restore_closed(folder, original, clock())
    learner = open_learner(folder.path, clock)
    with closing(learner.store):
        study(learner, 3)
    assert answers_in(folder.database) == answers_in(original) + 3
    assert version_of(original) == 1
