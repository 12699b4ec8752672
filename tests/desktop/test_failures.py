"""The log of unexpected errors."""

import logging

import pytest

from lasttake_desktop.app import failures


@pytest.fixture
def log_file(tmp_path, monkeypatch):
    monkeypatch.setattr(logging.getLogger(), "handlers", [])
    monkeypatch.setattr(logging, "raiseExceptions", logging.raiseExceptions)
    path = tmp_path / "data" / "errors.log"
    failures.log_to(path)
    (handler,) = logging.getLogger().handlers
    yield path
    handler.close()


def test_the_log_and_its_folder_are_made_by_the_first_error(log_file):
    assert not log_file.parent.exists()
    assert str(log_file) in failures.unexpected(KeyError("a made-up fault"), log_file)
    assert "a made-up fault" in log_file.read_text(encoding="utf-8")


def test_a_fault_that_recurs_cannot_fill_the_disk(log_file):
    for number in range(30):
        failures.unexpected(ValueError("x" * 100_000, f"fault {number}"), log_file)
    sizes = {path.name: path.stat().st_size for path in log_file.parent.iterdir()}
    assert sizes.keys() == {"errors.log", "errors.log.1"}
    assert max(sizes.values()) <= 500_000
    assert "fault 29" in log_file.read_text(encoding="utf-8")
