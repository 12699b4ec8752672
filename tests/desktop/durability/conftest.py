import pytest

from lasttake_desktop import clock as real_clock
from support.data_files import add_backup, study
from support.study import open_learner


@pytest.fixture
def studied(folder):
    """A closed data folder with five answers, three of which are in a daily backup."""
    learner = open_learner(folder.path, real_clock.now)
    study(learner, 3)
    add_backup(folder, "daily", real_clock.now())
    study(learner, 2)
    learner.store.close()
    return folder
