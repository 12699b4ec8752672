import json
import pickle
from contextlib import contextmanager

import pytest

from lasttake_core.folder import DataFolder
from lasttake_core.work import never
from lasttake_core.worker import Worker
from lasttake_desktop.app.application import application
from lasttake_desktop.app.self_test import opened_window
from lasttake_desktop.cli import main
from lasttake_desktop.screens.analyse.what_if import WhatIf
from support.player import Player
from support.processes import remember_prices


@pytest.fixture(scope="session")
def qapp():
    return application()


class LastingWorker(Worker):
    """One real child for all the windows. Jobs are pure, so most are made only once."""

    def __init__(self):
        super().__init__()
        self._results = {}

    def call(self, job, /, cancelled=never):
        if cancelled is not never:
            # It reads a file, which may have changed.
            return super().call(job, cancelled)
        if (key := pickle.dumps(job)) not in self._results:
            self._results[key] = super().call(job)
        return self._results[key]

    def close(self):
        """A window's closing leaves it running."""


@pytest.fixture(scope="session")
def worker():
    lasting = LastingWorker()
    lasting.call(remember_prices)
    yield lasting
    Worker.close(lasting)


@pytest.fixture(autouse=True)
def _small_grid(monkeypatch):
    """A whole one takes seconds. Its own tests ask for more."""
    monkeypatch.setattr(WhatIf, "longest", 2)


@pytest.fixture
def folder(tmp_path):
    return DataFolder.at(tmp_path / "data")


@pytest.fixture
def launch(qtbot, folder, clock, worker):
    """Opens a window on the test's data folder, as often as the test likes."""

    @contextmanager
    def launched(size=(1366, 768)):
        with opened_window(folder, clock, seed=1, worker=worker) as window:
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


@pytest.fixture
def lasttake(folder, capsys, monkeypatch):
    monkeypatch.setattr("lasttake_desktop.app.failures.log_to", lambda path: None)

    def run(*arguments, code=0):
        assert main(["--data-dir", str(folder.path), *map(str, arguments)]) == code
        out, err = capsys.readouterr()
        if "--json" in arguments:
            return [json.loads(line) for line in out.splitlines()]
        return out + err

    return run
