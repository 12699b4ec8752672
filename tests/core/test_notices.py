"""The notices that `packaging/check.py` requires of an installer, without building one."""

import importlib
from pathlib import Path

import pytest

PACKAGING = Path(__file__).parents[2] / "packaging"


@pytest.fixture
def check(monkeypatch):
    monkeypatch.syspath_prepend(PACKAGING)
    return importlib.import_module("check")


def test_qts_notices_are_for_the_pinned_versions(check):
    wanted = {"Qt-third-party": check.NOTICES["Qt-third-party"]}
    assert check.lacking_notices(PACKAGING / "licences", wanted) == []


def test_the_gathered_notices_have_the_engine(check, tmp_path, monkeypatch):
    pytest.importorskip("bgsage", reason="the engine is not made for this machine")
    notices, folder = importlib.import_module("notices"), tmp_path / "licences"
    # Only a build has PyInstaller.
    monkeypatch.setattr(notices, "_COVERED_ELSEWHERE", {"pyinstaller"})
    notices.write_notices(folder, ["bgsage.analyzer", "numpy"])
    assert check.lacking_notices(folder) == []
    (folder / "bgsage.txt").unlink()
    assert "bgsage.txt: Mozilla Public License Version 2.0" in check.lacking_notices(folder)
