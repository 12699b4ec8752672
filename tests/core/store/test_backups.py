import shutil
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest

from lasttake_core.collection import exclusive_use
from lasttake_core.errors import (
    CancelledError,
    DamagedDataError,
    InUseError,
    LastTakeError,
    NewerDataError,
    StorageError,
)
from lasttake_core.folder import DataFolder
from lasttake_core.store import backups
from lasttake_core.store.data_file import restore
from support.data_files import (
    DAMAGE,
    PAGE,
    add_backup,
    answers_in,
    back_up,
    contents,
    full_disk,
    link,
    overwrite,
    page_of,
    query,
    study,
)
from support.old_files import AFTERWARDS, copy_of_format
from support.random_study import RACES
from support.study import learner_of, open_collection, open_learner


@pytest.fixture
def backup(folder, clock, tmp_path):
    """It holds three answers, and the data then grows to five."""
    path = tmp_path / "stick" / "backup.db"
    path.parent.mkdir()
    back_up(folder, path, clock)
    learner = open_learner(folder.path, clock)
    study(learner, 2)
    learner.store.close()
    return path


def test_a_backup_of_an_open_file_is_one_file_with_every_answer(learner, clock, tmp_path):
    study(learner)
    back_up(learner.store.folder, tmp_path / "backup.db", clock)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["backup.db", "data"]
    assert query(tmp_path / "backup.db", "PRAGMA journal_mode") == [("delete",)]
    assert answers_in(tmp_path / "backup.db") == 3


def test_a_backup_replaces_an_earlier_one(folder, backup, clock):
    back_up(folder, backup, clock)
    assert answers_in(backup) == 5


@pytest.mark.parametrize("damage", ["text", "another program's"])
def test_a_backup_replaces_no_other_file(folder, backup, clock, damage):
    DAMAGE[damage](backup)
    before = contents(backup.parent)
    with pytest.raises(StorageError, match="is no backup"):
        back_up(folder, backup, clock)
    assert contents(backup.parent) == before


def test_backup_typed_for_restore_on_a_new_laptop_loses_nothing(backup, clock, tmp_path):
    new = open_learner(tmp_path / "new laptop", clock).store
    with closing(new), pytest.raises(StorageError, match="that your present data lacks"):
        back_up(new.folder, backup, clock)
    assert answers_in(backup) == 3


def test_a_backup_does_not_replace_another_folders_open_file(folder, clock, tmp_path):
    other = open_learner(tmp_path / "other", clock).store
    with closing(other), exclusive_use(other.folder), pytest.raises(StorageError, match="in use"):
        back_up(folder, other.folder.database, clock)


@pytest.mark.parametrize("hard", [False, True])
def test_the_data_file_is_refused_under_another_name(folder, clock, tmp_path, hard):
    alias = link(tmp_path / "alias.db", folder.database, hard=hard)
    with pytest.raises(StorageError, match=r"own progress\.db"):
        back_up(folder, alias, clock)
    with pytest.raises(StorageError, match=r"own progress\.db"):
        restore(folder, alias, clock())


def test_a_backup_that_fails_or_is_cancelled_leaves_the_earlier_one(folder, backup, clock):
    before = contents(backup.parent)
    with full_disk(10 * PAGE), pytest.raises(StorageError, match=r"backup\.db: the disk is full"):
        back_up(folder, backup, clock)
    with pytest.raises(CancelledError):
        back_up(folder, backup, clock, lambda: True)
    assert contents(backup.parent) == before


def test_damaged_data_never_becomes_a_backup(folder, backup, clock):
    DAMAGE["a page zeroed"](folder.database)
    with pytest.raises(DamagedDataError) as raised:
        back_up(folder, backup, clock)
    assert raised.value.path == folder.database
    assert answers_in(backup) == 3


def test_a_restore_keeps_the_present_data_and_only_reads_its_source(folder, backup, clock):
    before = contents(backup.parent)
    kept = restore(folder, backup, clock())
    assert (answers_in(folder.database), answers_in(kept)) == (3, 5)
    assert contents(backup.parent) == before


def test_a_restore_into_a_new_folder(backup, clock, tmp_path):
    new = DataFolder.at(tmp_path / "new laptop")
    with exclusive_use(new):
        assert restore(new, backup, clock()) is None
    assert answers_in(new.database) == 3


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_bad_backup_changes_nothing(folder, backup, clock, tmp_path, damage):
    DAMAGE[damage](backup)
    before = contents(tmp_path)
    with pytest.raises(DamagedDataError) as raised:
        restore(folder, backup, clock())
    assert raised.value.path == backup
    assert contents(tmp_path) == before


def test_one_wrong_letter_in_an_indexed_column_is_found(folder, backup, clock):
    offset = backup.read_bytes().index(b"high-fives", page_of(backup, "answers"))
    overwrite(backup, offset, b"s")
    with pytest.raises(DamagedDataError):
        restore(folder, backup, clock())


@pytest.mark.parametrize("newer", ["backup", "data"])
def test_a_restore_involves_no_newer_file(folder, backup, clock, newer):
    query(backup if newer == "backup" else folder.database, "PRAGMA user_version = 999")
    with pytest.raises(NewerDataError):
        restore(folder, backup, clock())
    assert answers_in(folder.database) == 5


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_restore_keeps_damaged_data_byte_for_byte(folder, backup, clock, damage):
    DAMAGE[damage](folder.database)
    bad = folder.database.read_bytes()
    assert restore(folder, backup, clock()).read_bytes() == bad
    assert answers_in(folder.database) == 3


def test_a_file_copied_while_open_is_the_whole_record(folder, backup, clock, tmp_path):
    learner = open_learner(folder.path, clock)
    study(learner, 2)
    shutil.copy(folder.database, backup)
    learner.store.close()
    before = contents(backup.parent)
    for target in (folder, DataFolder.at(tmp_path / "new")):
        with exclusive_use(target):
            restore(target, backup, clock())
        assert answers_in(target.database) == 7
    assert contents(backup.parent) == before


def test_a_restore_on_a_full_disk_changes_nothing(folder, backup, clock):
    with full_disk(10 * PAGE), pytest.raises(LastTakeError):
        restore(folder, backup, clock())
    assert answers_in(folder.database) == 5
    assert not list(folder.path.glob("scratch-*"))


def test_a_restore_is_seen_whole_by_a_reader_that_stays_open(folder, backup, clock):
    with closing(sqlite3.connect(folder.database)) as reader:
        assert reader.execute("SELECT count(*) FROM answers").fetchall() == [(5,)]
        restore(folder, backup, clock())
        assert reader.execute("SELECT count(*) FROM answers").fetchall() == [(3,)]


def test_the_folder_has_one_holder_at_a_time(folder):
    with exclusive_use(folder), pytest.raises(InUseError), exclusive_use(folder):
        pytest.fail("The folder was held twice.")


def test_garbage_in_the_lock_does_no_harm(folder):
    folder.lock.write_bytes(b"garbage" * 1000)
    with exclusive_use(folder), pytest.raises(InUseError), exclusive_use(folder):
        pytest.fail("The folder was held twice.")


def test_three_days_two_months_and_two_precautions_are_kept(collection, learner, clock):
    folder = collection.folder
    folder.backups.mkdir()
    (folder.backups / "mine.db").touch()
    # From 1 March, every fifth day, to 9 July.
    for _ in range(27):
        study(learner, 1)
        for _ in range(2):
            collection.renew_backup()
        collection.reset([])
        clock.advance(days=5)
    kept = [(backup.day[5:], backup.reason == "daily") for backup in backups.automatic(folder)]
    assert [day for day, daily in kept if daily] == ["07-09", "07-04", "06-29", "06-04"]
    assert [day for day, daily in kept if not daily] == ["07-09", "07-04"]
    assert (folder.backups / "mine.db").exists()
    collection.close()
    total = sum(path.stat().st_size for path in folder.backups.iterdir())
    assert total <= 8 * folder.database.stat().st_size


def test_what_a_restore_replaced_is_never_pruned_until_it_lives_on(folder, backup, clock):
    replaced = restore(folder, backup, clock())
    for _ in range(4):
        add_backup(folder, "before-reset", clock())
    assert answers_in(replaced) == 5
    with closing(open_collection(folder.path, clock)) as collection:
        collection.merge(replaced)
        collection.reset([])
    assert not replaced.exists()


def test_a_backup_that_cannot_be_read_is_not_pruned(folder, clock):
    first = add_backup(folder, "before-reset", clock())
    DAMAGE["cut at a page"](first)
    for _ in range(3):
        add_backup(folder, "before-reset", clock())
    assert [backup.number for backup in backups.automatic(folder)] == [4, 3, 1]


def test_backups_of_format_1_are_pruned_like_any_other(tmp_path, clock):
    clock.now = AFTERWARDS
    copy_of_format(1, tmp_path / "progress.db")
    copy_of_format(1, tmp_path / "backups" / "0001-2027-03-04-1900-before-reset.db")
    with closing(open_collection(tmp_path, clock)) as collection:
        for _ in range(2):
            collection.reset([])
        assert [backup.number for backup in backups.automatic(collection.folder)] == [4, 3, 2]


def test_the_oldest_precaution_can_be_restored_though_that_prunes_it(folder, clock):
    oldest, _ = (add_backup(folder, "before-reset", clock()) for _ in range(2))
    restore(folder, oldest, clock())
    assert not oldest.exists()
    assert answers_in(folder.database) == 3


@pytest.mark.parametrize("lacking", ["the position", "the note", "other answers"])
def test_a_backup_never_replaces_one_that_holds_anything_else(collection, clock, tmp_path, lacking):
    with closing(open_collection(tmp_path / "other", clock)) as other:
        if lacking == "other answers":
            study(learner_of(other), 1)
            study(learner_of(collection), 5)
        else:
            other.positions.add(RACES[0], "theirs")
        target = other.back_up(tmp_path / "backup.db")
    if lacking == "the note":
        collection.positions.add(RACES[0], "ours")
    before = target.read_bytes()
    with pytest.raises(StorageError, match="lacks"):
        collection.back_up(target)
    assert target.read_bytes() == before


def test_a_rewritten_note_does_not_keep_a_backup_from_being_renewed(collection, tmp_path):
    for note in ("first", "second"):
        collection.positions.add(RACES[0], note)
        target = collection.back_up(tmp_path / "backup.db")
    assert query(target, "SELECT text, replaced FROM notes") == [("first", 1), ("second", 0)]


def test_the_latest_good_backup_goes_by_neither_the_clock_nor_a_bad_file(folder, clock):
    for days in (9000, 0, 1):
        add_backup(folder, "daily", clock() + timedelta(days=days))
    DAMAGE["a page zeroed"](backups.automatic(folder)[0].path)
    assert backups.latest_good(folder).day == "2027-03-01"


def test_an_answer_is_stored_in_the_middle_of_a_backup_and_is_in_it(collection, learner, tmp_path):
    query(collection.folder.database, "CREATE TABLE padding AS SELECT zeroblob(5000000)")
    between_steps = [lambda: study(learner, 2)]

    def carry_on():
        return bool(between_steps) and not between_steps.pop()()

    collection.job(lambda own: own.back_up(tmp_path / "backup.db", carry_on))()
    assert answers_in(tmp_path / "backup.db") == 2


def test_an_answer_is_stored_in_the_middle_of_an_export(collection, learner, clock):
    study(learner, 3)
    with closing(open_learner(collection.folder.path, clock).store) as other:
        reading = other.log.answers()
        next(reading)
        study(learner, 1)
        assert len(list(reading)) == 3


@pytest.mark.parametrize("action", ["merge", "restore"])
@pytest.mark.parametrize("room", [10, 100])
def test_a_full_data_disk_is_not_blamed_on_the_file_being_read(collection, tmp_path, action, room):
    source = copy_of_format(1, tmp_path / "stick" / "theirs.db")
    query(source, "CREATE TABLE padding AS SELECT zeroblob(500000)")
    with full_disk(room * PAGE), pytest.raises(StorageError, match="the disk is full") as raised:
        getattr(collection, action)(source)
    assert f"Cannot use {collection.folder.path}" in str(raised.value)
