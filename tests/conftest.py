import gc
import os
import sys

import pytest

from lasttake_core import engine
from lasttake_core.store import database
from lasttake_resources import resource
from support.processes import remember_prices
from support.study import FakeClock, learner_of, open_collection

os.environ["QT_QPA_PLATFORM"] = "offscreen"
if sys.platform == "win32":
    # The offscreen platform does not find the system's fonts by itself there, and would warn.
    os.environ["QT_QPA_FONTDIR"] = str(resource("fonts"))
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Otherwise each process that a test starts would compile the whole app again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

# The cards that are kept would otherwise be searched for cycles again and again.
gc.set_threshold(50_000)
remember_prices()


def _why_qt_cannot_load():
    try:
        import PySide6.QtWidgets  # noqa: F401
    except ImportError as error:
        return f"Qt cannot load ({error}); `python3 run.py` names what to install"
    return ""


NO_QT = _why_qt_cannot_load()


def pytest_terminal_summary(terminalreporter):
    if NO_QT:
        terminalreporter.write_line(f"tests/desktop was skipped: {NO_QT}.", yellow=True)


@pytest.fixture
def clock():
    return FakeClock()


@pytest.fixture
def collection(tmp_path, clock):
    opened = open_collection(tmp_path / "data", clock)
    yield opened
    learner_of(opened).store.close()


@pytest.fixture
def learner(collection):
    return learner_of(collection)


@pytest.fixture(autouse=True)
def _no_flushing(monkeypatch):
    """No test cuts the power. The app's own processes, in the tests of durability, still flush."""
    monkeypatch.setattr(os, "fsync", lambda _descriptor: None)
    monkeypatch.setattr(database, "FLUSHING", ("synchronous = OFF",))


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Cards are slow to make and are kept, so the tests of one deck go to one process."""
    for item in items:
        named = getattr(item, "callspec", None) and item.callspec.params
        if deck := named and (named.get("skill_id") or getattr(named.get("deck"), "id", None)):
            item.add_marker(pytest.mark.xdist_group(deck.partition(".")[0]))
        elif deck := getattr(item.module, "DECK", None):
            item.add_marker(pytest.mark.xdist_group(deck.id))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    """Where the engine has no wheel, a sweep over every deck skips the one that needs it."""
    try:
        return (yield)
    except engine.EngineError as error:
        if engine.why_absent():
            pytest.skip(str(error))
        raise
