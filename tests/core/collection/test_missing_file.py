"""The data file goes missing, between two launches or under an open collection."""

import shutil
import sys
from contextlib import closing

import pytest

from lasttake_core.collection import start_afresh
from lasttake_core.errors import MissingDataError
from lasttake_core.store import backups
from support.data_files import answers_in, study
from support.study import learner_of, open_collection, open_learner

while_open = pytest.mark.skipif(sys.platform == "win32", reason="Windows deletes no open file")


def test_with_backups_a_missing_file_is_never_a_new_start(collection, learner, clock):
    folder = collection.folder
    study(learner)
    collection.back_up_daily()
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
            afresh.back_up_daily()
    oldest = backups.automatic(folder)[-1]
    assert (oldest.number, answers_in(oldest.path)) == (1, 3)


def delete(folder, pattern):
    for path in folder.path.glob(pattern):
        path.unlink()


LOSSES = {
    "the file": lambda folder: delete(folder, "progress.db"),
    "its log": lambda folder: delete(folder, "progress.db-wal"),
    "all three": lambda folder: delete(folder, "progress.db*"),
    "the folder": lambda folder: shutil.rmtree(folder.path),
    "renamed": lambda folder: folder.database.rename(folder.path / "elsewhere.db"),
}


@while_open
@pytest.mark.parametrize("loss", LOSSES)
def test_a_file_deleted_while_open_is_back_before_the_next_verdict(collection, learner, loss):
    study(learner, 3)
    LOSSES[loss](collection.folder)
    study(learner, 5)
    assert (answers_in(collection.folder.database), collection.rescues) == (8, 1)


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
