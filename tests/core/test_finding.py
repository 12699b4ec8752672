import os
import shutil
import sys
from pathlib import Path

import pytest

from lasttake_core.folder import DataFolder
from lasttake_core.matches import finding, judging
from lasttake_core.matches.finding import Found, files_in
from support.data_files import link

MATCH = Path(__file__).parents[1] / "fixtures" / "hare-tortoise.mat"


def reports_on(path):
    return [
        judging.examine(found, judge=False) for found in files_in(path, DataFolder(path / "data"))
    ]


def test_a_folder_is_searched_and_each_bad_file_gets_its_own_line(tmp_path):
    (tmp_path / "deep").mkdir()
    shutil.copy(MATCH, tmp_path / "deep" / "no ending")
    (tmp_path / "empty.mat").touch()
    (tmp_path / "letter.txt").write_text("Dear Sir")
    (tmp_path / ".DS_Store").write_text("hidden")
    reports = reports_on(tmp_path)
    assert [bool(report.match) for report in reports] == [True, False, False]
    assert reports[1].error != reports[2].error


def test_a_folder_with_too_many_files_or_none_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(finding, "MOST_FILES", 2)
    errors = []
    for name in "abc":
        errors.append(files_in(tmp_path, DataFolder(tmp_path / "data"))[0].error)
        (tmp_path / name).touch()
    assert errors == ["The folder has no files.", "", ""]
    (report,) = reports_on(tmp_path)
    assert report.problems == [
        f"{tmp_path.name}: The folder holds more than 2 files. Import fewer at a time."
    ]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has other limits")
class TestOnPosix:
    def test_a_name_of_300_characters_is_named_as_the_cause(self, tmp_path):
        (report,) = reports_on(tmp_path / ("x" * 300))
        assert "name too long" in report.error

    def test_a_folder_deeper_than_any_path_costs_only_its_depths(self, tmp_path, monkeypatch):
        shutil.copy(MATCH, tmp_path)
        monkeypatch.chdir(tmp_path)
        for _ in range(30):
            Path("d" * 200).mkdir()
            os.chdir("d" * 200)
        depths, match = reports_on(tmp_path)
        assert "too deep" in depths.error
        assert match.match.games == 3


@pytest.mark.parametrize("name", [".", "lock", "progress.db", "backups", "../hard", "../soft"])
def test_nothing_of_the_data_folder_is_read_as_a_match(tmp_path, name):
    data = DataFolder.at(tmp_path / "data")
    data.backups.mkdir(parents=True)
    for path in (data.lock, data.database, data.backups / "a.db", data.path / "mine.mat"):
        path.touch()
    link(tmp_path / "hard", data.lock, hard=True)
    link(tmp_path / "soft", data.database, hard=False)
    assert "holds no matches" in files_in(data.path / name, data)[0].error
    assert [each.error for each in files_in(tmp_path, data)] == ["The folder has no files."]
    assert files_in(data.path / "mine.mat", data) == [Found(data.path / "mine.mat")]
