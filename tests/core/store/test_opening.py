import shutil
import sqlite3
from contextlib import closing
from random import Random

import pytest

from lasttake_core.errors import LastTakeError
from lasttake_core.stats.progress import progress
from lasttake_core.store import backups, migrations, schema
from lasttake_core.store.errors import DamagedDataError, NewerDataError, StorageError
from lasttake_core.store.folder import DataFolder
from lasttake_core.store.library import Migrations
from lasttake_core.store.store import Store
from lasttake_core.study.learner import Learner
from support.data_files import DAMAGE, PAGE, answers_in, contents, link, overwrite, query, study
from support.study import open_learner


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_bad_file_is_refused_and_left_byte_for_byte(folder, clock, damage):
    DAMAGE[damage](folder.database)
    before = folder.database.read_bytes()
    with pytest.raises(DamagedDataError, match=r"progress\.db is"):
        Store.open(folder, clock())
    assert folder.database.read_bytes() == before


def test_a_newer_file_is_refused_untouched(folder, clock):
    query(folder.database, f"PRAGMA user_version = {schema.VERSION + 1}")
    before = contents(folder.path)
    with pytest.raises(NewerDataError, match="Update the app"):
        Store.open(folder, clock())
    assert before.items() <= contents(folder.path).items()


def test_random_damage_is_harmless_or_named(folder, clock, tmp_path):
    sound, rng, refused = folder.database.read_bytes(), Random(1), 0
    for trial in range(150):
        path = tmp_path / str(trial)
        path.mkdir()
        (path / "progress.db").write_bytes(sound)
        # Rows lie at the end of a page, and the pointers to them at its start.
        offset = PAGE * rng.randrange(1, len(sound) // PAGE) + rng.randrange(-200, 20)
        overwrite(path / "progress.db", offset, rng.randbytes(rng.choice((1, 8, 100))))
        try:
            with closing(Store.open(DataFolder.at(path), clock())) as store:
                learner = Learner(store, clock)
                progress(learner)
                for answer in store.log.answers():
                    store.log.card(answer.id)
        except LastTakeError:
            refused += 1
    assert 0 < refused < 150


def test_the_log_of_a_deleted_file_is_not_played_into_a_new_one(learner, clock, tmp_path):
    study(learner)
    crashed = tmp_path / "crashed"
    shutil.copytree(learner.store.folder.path, crashed, ignore=shutil.ignore_patterns("*-shm"))
    (crashed / "progress.db").unlink()
    open_learner(crashed, clock).store.close()
    assert answers_in(crashed / "progress.db") == 0
    assert len(list(crashed.glob("damaged-*-wal"))) == 1


def test_a_link_to_a_missing_drive_is_not_replaced(tmp_path, clock):
    path = link(tmp_path / "progress.db", tmp_path / "unplugged" / "progress.db", hard=False)
    with pytest.raises(StorageError, match="links to a missing file"):
        open_learner(tmp_path, clock)
    assert path.is_symlink()


def test_a_data_folder_that_is_a_file_is_named(folder, clock):
    with pytest.raises(StorageError, match="it is a file"):
        open_learner(folder.database, clock)


@pytest.fixture
def version_2(monkeypatch):
    """Installs a made-up next version, whose migration ends with the SQL given."""

    def install(last_step="PRAGMA user_version = 2"):
        steps = Migrations("lasttake")
        steps()(migrations.version_1)

        @steps()
        def version_2(db):
            db.execute("ALTER TABLE positions ADD COLUMN stars INTEGER")
            db.execute(last_step)

        monkeypatch.setattr(migrations, "migrations", steps)
        monkeypatch.setattr(schema, "VERSION", 2)

    return install


def test_the_fingerprint_is_that_of_the_present_format():
    parts = migrations.parts_of_version(schema.VERSION)
    assert schema.fingerprint(schema.VERSION, parts) == schema.FINGERPRINT


def version_of(path):
    return query(path, "PRAGMA user_version")[0][0]


def test_a_migration_runs_once_after_a_backup(folder, clock, version_2):
    version_2()
    for _ in range(2):
        Store.open(folder, clock()).close()
    (backup,) = backups.automatic(folder)
    assert backup.reason == "before-migration"
    assert (version_of(backup.path), answers_in(backup.path)) == (1, 3)
    assert (version_of(folder.database), answers_in(folder.database)) == (2, 3)
    assert query(folder.database, "SELECT stars FROM positions") == []


def test_a_new_file_needs_no_migration(tmp_path, clock, version_2):
    version_2()
    open_learner(tmp_path, clock).store.close()
    assert version_of(tmp_path / "progress.db") == 2
    assert not (tmp_path / "backups").exists()


def test_a_failed_migration_changes_nothing_and_can_be_tried_again(folder, clock, version_2):
    before = folder.database.read_bytes()
    version_2("no such statement")
    with pytest.raises(sqlite3.OperationalError):
        Store.open(folder, clock())
    assert folder.database.read_bytes() == before
    version_2()
    Store.open(folder, clock()).close()
    assert version_of(folder.database) == 2


def test_there_is_no_migration_without_its_backup(folder, clock, version_2):
    version_2()
    folder.backups.write_text("in the way", encoding="utf-8")
    with pytest.raises(StorageError, match="backups"):
        Store.open(folder, clock())
    assert version_of(folder.database) == 1


def test_an_older_backup_is_restored_and_migrated(folder, clock, version_2, tmp_path):
    backups.back_up(folder, tmp_path / "old.db")
    version_2()
    Store.open(folder, clock()).close()
    backups.restore(folder, tmp_path / "old.db", clock())
    Store.open(folder, clock()).close()
    assert (version_of(folder.database), version_of(tmp_path / "old.db")) == (2, 1)
