from contextlib import contextmanager

import pytest

from lasttake_core.folder import DataFolder
from lasttake_desktop.app.application import application
from lasttake_desktop.app.self_test import opened_window
from support.player import Player


@pytest.fixture(scope="session")
def qapp():
    return application()


@pytest.fixture
def folder(tmp_path):
    return DataFolder.at(tmp_path / "data")


@pytest.fixture
def launch(qtbot, folder, clock):
    """Opens a window on the test's data folder, as often as the test likes."""

    @contextmanager
    def launched(size=(1366, 768)):
        with opened_window(folder, clock, seed=1) as window:
            if size:
                window.showNormal()
                window.resize(*size)
                window.restyle()
            yield Player(qtbot, window)

    return launched


@pytest.fixture
def player(launch):
    with launch() as at_keyboard:
        yield at_keyboard


@pytest.fixture
def window(player):
    return player.window
