"""The data file goes missing or is replaced, between two launches or under an open collection."""

import os
import shutil
import sys
from contextlib import closing

import pytest

from lasttake_core.collection import restore_closed, start_afresh
from lasttake_core.errors import DamagedDataError, MissingDataError, ReplacedByNewerError
from lasttake_core.store import backups
from support.data_files import answers_in, query, quick_sitting, study
from support.old_files import copy_of_format
from support.random_study import RACES
from support.study import answer_next, learner_of, open_collection, open_learner

while_open = pytest.mark.skipif(sys.platform == "win32", reason="Windows deletes no open file")


def test_with_backups_a_missing_file_is_never_a_new_start(collection, learner, clock):
    folder = collection.folder
    study(learner)
    collection.renew_backup()
    collection.close()
    folder.database.unlink()
    with pytest.raises(MissingDataError):
        open_collection(folder.path, clock)
    assert not folder.database.exists()

    start_afresh(folder, clock())
    with closing(open_collection(folder.path, clock)) as afresh:
        for _ in range(12):
            clock.advance(days=10)
            study(learner_of(afresh), 1)
            afresh.renew_backup()
    oldest = backups.automatic(folder)[-1]
    assert (oldest.number, answers_in(oldest.path)) == (1, 3)


LOSSES = {
    "the file": lambda folder: folder.database.unlink(),
    "the folder": lambda folder: shutil.rmtree(folder.path),
    "renamed": lambda folder: folder.database.rename(folder.path / "elsewhere.db"),
}


@while_open
@pytest.mark.parametrize("loss", LOSSES)
def test_a_file_deleted_while_open_is_back_before_the_next_verdict(collection, learner, loss):
    study(learner, 3)
    LOSSES[loss](collection.folder)
    study(learner, 5)
    assert answers_in(collection.folder.database) == 8
    assert ["was deleted" in collection.take_notice() for _ in range(2)] == [True, False]


@while_open
def test_it_is_put_back_on_closing_too(collection, learner):
    study(learner, 3)
    collection.folder.database.unlink()
    collection.close()
    assert answers_in(collection.folder.database) == 3


@while_open
def test_a_file_put_in_its_place_is_merged_with_it(collection, learner, clock, tmp_path):
    study(learner, 3)
    synced = open_learner(tmp_path / "synced", clock)
    study(synced, 2)
    synced.store.close()
    synced.store.folder.database.replace(collection.folder.database)
    study(learner, 1)
    assert answers_in(collection.folder.database) == collection.progress().reviews == 6


WAYS = [pytest.param(os.replace, marks=while_open), shutil.copy]


def reasons(collection):
    return [backup.reason for backup in backups.automatic(collection.folder)]


@pytest.fixture
def older(collection, learner, tmp_path):
    """A copy with three answers. The data file has since gained two."""
    study(learner, 3)
    copy = collection.back_up(tmp_path / "older.db")
    study(learner, 2)
    return copy


@pytest.mark.parametrize("has_backup", [False, True])
@pytest.mark.parametrize("put", WAYS)
def test_an_older_copy_in_mid_sitting_costs_nothing(collection, learner, older, put, has_backup):
    if has_backup:
        collection.renew_backup()
    collection.change_settings(theme="dark")
    for note in ("first", "second"):
        collection.positions.add(RACES[0], note)
    race = collection.races.starter(collection.races.opening(None))()
    collection.races.save(race)
    sitting = quick_sitting(learner, seed=1)
    answer_next(sitting)

    put(older, collection.folder.database)
    answer_next(sitting)
    assert answers_in(collection.folder.database) == 3 + 2 + 2
    assert (collection.settings.theme, collection.races.in_play()) == ("dark", race)
    assert [each.note for each in collection.positions.all()] == ["second"]
    assert learner.schedules == learner.replayed()
    assert "merged into it" in collection.take_notice()
    assert reasons(collection) == ["rescue", "daily"][: 1 + has_backup]


@pytest.mark.parametrize(
    ("spoil", "error"),
    [
        (lambda path: query(path, "PRAGMA user_version = 999"), ReplacedByNewerError),
        (lambda path: path.write_bytes(b"garbage" * 1000), DamagedDataError),
    ],
)
@pytest.mark.parametrize("put", WAYS)
def test_an_unusable_file_in_its_place_makes_one_backup(collection, older, put, spoil, error):
    spoil(older)
    newcomer = older.read_bytes()
    put(older, collection.folder.database)
    for _ in range(3):
        with pytest.raises(error):
            collection.refresh()
    (rescue,) = backups.automatic(collection.folder)
    assert (answers_in(rescue.path), collection.folder.database.read_bytes()) == (5, newcomer)


def test_a_restore_or_a_merge_by_another_connection_is_no_loss(collection, older):
    kept = collection.job(lambda own: own.restore(older))()
    assert collection.progress().reviews == 3
    collection.job(lambda own: own.merge(kept))()
    assert (collection.progress().reviews, collection.take_notice()) == (5, "")


def test_what_a_backup_has_and_the_file_lacks_is_offered_until_it_is_merged(
    collection, older, clock
):
    collection.change_settings(theme="dark")
    collection.positions.add(RACES[0], "")
    collection.renew_backup()
    assert collection.shortfall() is None
    collection.close()
    shutil.copy(older, collection.folder.database)
    with closing(open_collection(collection.folder.path, clock)) as reopened:
        assert "holds 2 answers and 1 saved position that" in str(reopened.shortfall())
        for _ in range(10):
            clock.advance(days=20)
            study(learner_of(reopened), 1)
            reopened.renew_backup()
        assert reopened.merge_missing(reopened.shortfall()) == 2
        assert (reopened.shortfall(), reopened.progress().reviews) == (None, 15)


@pytest.mark.parametrize("is_damaged", [False, True])
def test_a_restore_explains_it(collection, older, clock, is_damaged):
    collection.renew_backup()
    collection.close()
    restore_closed(collection.folder, older, clock(), damaged=is_damaged)
    with closing(open_collection(collection.folder.path, clock)) as reopened:
        assert reopened.shortfall() is None


def test_each_day_keeps_one_backup_and_it_is_renewed_only_after_a_change(collection, learner):
    for seed in range(3):
        answer_next(quick_sitting(learner, seed=seed))
        for _ in range(2):
            collection.renew_backup()
    (backup,) = backups.automatic(collection.folder)
    assert (backup.number, answers_in(backup.path)) == (3, 3)


@pytest.mark.parametrize("put", WAYS)
def test_a_file_of_format_2_in_its_place_is_migrated_and_merged(collection, older, tmp_path, put):
    newcomer = copy_of_format(2, tmp_path / "synced.db")
    query(newcomer, "PRAGMA journal_mode = WAL")
    theirs = answers_in(newcomer)
    put(newcomer, collection.folder.database)
    assert collection.today
    collection.refresh()
    assert answers_in(collection.folder.database) == theirs + 5
    assert reasons(collection) == ["before-migration", "rescue"]


@pytest.mark.parametrize("ours", ["a position", "a race"])
def test_a_copy_with_later_changes_of_its_own_is_noticed_too(collection, clock, tmp_path, ours):
    race = collection.races.starter(collection.races.opening(None))()
    collection.races.save(race) if ours == "a race" else collection.positions.add(RACES[0], "Ours")
    clock.advance(hours=1)
    with closing(open_collection(tmp_path / "other", clock)) as other:
        other.positions.add(RACES[1], "Theirs")
    shutil.copy(other.folder.database, collection.folder.database)
    collection.refresh()
    notes = sorted(each.note for each in collection.positions.all())
    expected = (["Theirs"], race) if ours == "a race" else (["Ours", "Theirs"], None)
    assert (notes, collection.races.in_play()) == expected


def test_merging_a_backup_leaves_a_race_that_it_knows_nothing_of(collection, older, clock):
    collection.renew_backup()
    collection.close()
    shutil.copy(older, collection.folder.database)
    with closing(open_collection(collection.folder.path, clock)) as reopened:
        reopened.races.save(race := reopened.races.starter(reopened.races.opening(None))())
        assert reopened.job(lambda own: own.merge_missing(own.shortfall()))() == 2
        reopened.refresh()
        assert (reopened.races.in_play(), reopened.take_notice()) == (race, "")
