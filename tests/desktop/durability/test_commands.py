"""`stats`, `backup`, `restore` and `export` on awkward files and paths."""

import json

import pytest

from lasttake_core.store import backups
from lasttake_desktop import cli
from lasttake_desktop import clock as real_clock
from lasttake_desktop.cli import data
from lasttake_desktop.startup import failures
from support.data_files import (
    DAMAGE,
    answers_in,
    contents,
    full_disk,
    link,
    obeying_permissions,
    query,
    read_only,
)
from support.real_app import lasttake
from support.small_log import write_small_log

EXPORT_ANKI = ("export", "anki", "--deck", "high-fives", "--count", "1")
WRITERS = [("backup",), ("export", "csv"), EXPORT_ANKI]
every_writer = pytest.mark.parametrize("command", WRITERS, ids=["backup", "csv", "anki"])


@pytest.fixture
def run(qapp, folder, capsys, monkeypatch):
    """The command line in this process. Gives the exit code and all that was printed."""
    monkeypatch.setattr(failures, "log_to", lambda _path: None)

    def ran(*arguments):
        code = cli.main(["--data-dir", str(folder.path), *map(str, arguments)])
        return code, "".join(capsys.readouterr())

    return ran


def test_stats_gives_the_figures_of_the_small_log(learner, clock, run, monkeypatch):
    monkeypatch.setattr(real_clock, "now", clock)
    write_small_log(learner)
    figures = json.loads(run("stats", "--json")[1])
    assert (figures["reviews"], figures["streak"], figures["longest_streak"]) == (16, 2, 3)
    assert figures["overall"] == {
        "answers": 16,
        "accuracy": 9 / 16,
        "seconds_per_answer": 12,
        "equity_lost_per_decision": 0.05,
    }
    assert figures["calendar"]["2027-02-28"] == 5
    assert figures["bias"] == [{"long_race": True, "answers": 5, "points": 2}]
    assert json.loads(run("stats", "--json", "--deck", "trice", "--days", "2")[1])["reviews"] == 2
    for line in ("16 answers on 5 days", "2 points too high", "2 × Forgot", "0.040 lost"):
        assert line in run("stats")[1]


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_bad_data_file_is_named_and_kept_and_the_advice_works(studied, run, damage):
    DAMAGE[damage](studied.database)
    bad, backup = studied.database.read_bytes(), backups.automatic(studied)[0].path
    code, said = run("stats")
    assert (code, studied.database.read_bytes()) == (1, bad)
    assert f"{studied.database} is" in said
    assert f'lasttake --data-dir "{studied.path}" restore "{backup}"' in said
    assert run("restore", backup)[0] == 0
    assert answers_in(studied.database) == 3


@every_writer
def test_no_command_touches_a_newer_file(studied, run, tmp_path, command):
    query(studied.database, "PRAGMA user_version = 999")
    before = studied.database.read_bytes()
    code, said = run(*command, tmp_path / "out")
    assert (code, studied.database.read_bytes()) == (1, before)
    assert "newer version" in said


@every_writer
@pytest.mark.parametrize(
    ("place", "cause"),
    [
        ("missing/out", "there is no folder"),
        ("data/progress.db", "own progress.db"),
        ("data/backups/../progress.db-wal", "own progress.db-wal"),
        ("data/lock", "own lock"),
        ("symbolic link", "own progress.db"),
        ("hard link", "own progress.db"),
    ],
)
def test_a_wrong_place_is_refused(studied, run, tmp_path, command, place, cause):
    if place.endswith("link"):
        link(tmp_path / place, studied.database, hard=place == "hard link")
    before = contents(tmp_path)
    code, said = run(*command, tmp_path / place)
    assert (code, contents(tmp_path)) == (1, before)
    assert cause in said


@every_writer
def test_a_full_disk_is_named_and_a_retry_works(studied, run, tmp_path, command, learner):
    (tmp_path / "stick").mkdir()
    with full_disk(100):
        code, said = run(*command, tmp_path / "stick" / "out")
    assert (code, contents(tmp_path / "stick")) == (1, {})
    assert "Cannot" in said
    assert run(*command, tmp_path / "stick" / "out")[0] == 0


def test_a_folder_takes_a_backup_but_no_export(studied, run, tmp_path):
    assert run("backup", tmp_path)[0] == 0
    (made,) = tmp_path.glob("lasttake-*.db")
    assert answers_in(made) == 5
    for command in WRITERS[1:]:
        code, said = run(*command, tmp_path)
        assert (code, "it is a folder" in said) == (1, True)


def test_an_export_replaces_an_earlier_one(studied, run, tmp_path):
    (tmp_path / "out.csv").write_text("old", encoding="utf-8")
    assert run("export", "csv", tmp_path / "out.csv")[0] == 0
    assert len((tmp_path / "out.csv").read_bytes().splitlines()) == 1 + 5


@pytest.mark.parametrize("source", ["missing.db", "missing/a.db", "data", "data/progress.db"])
def test_a_restore_from_no_backup_changes_nothing(studied, run, tmp_path, source):
    before = contents(tmp_path)
    code, said = run("restore", tmp_path / source)
    assert (code, str(tmp_path / source) in said) == (1, True)
    assert before.items() <= contents(tmp_path).items()


def test_a_read_only_place_takes_no_backup_but_gives_one(studied, tmp_path):
    disc, prefix = tmp_path / "disc", obeying_permissions()
    disc.mkdir()
    # A plain copy of the data file, which SQLite would want to make files beside.
    (disc / "copy.db").write_bytes(studied.database.read_bytes())
    with read_only(disc, disc / "copy.db"):
        refused = lasttake(studied.path, "backup", disc / "new.db", prefix=prefix)
        protected = lasttake(studied.path, "export", "csv", disc / "copy.db", prefix=prefix)
        restored = lasttake(tmp_path / "new", "restore", disc / "copy.db", prefix=prefix)
    assert (refused.returncode, protected.returncode, restored.returncode) == (1, 1, 0)
    assert "Permission denied" in refused.stderr
    assert "read-only" in protected.stderr
    assert answers_in(tmp_path / "new" / "progress.db") == 5


def test_an_unexpected_exception_prints_no_traceback(studied, run, monkeypatch, caplog):
    monkeypatch.setattr(data, "progress", None)
    code, said = run("stats")
    assert (code, len(said.splitlines())) == (1, 1)
    assert "Something went wrong (TypeError)" in said
    assert "Traceback" in caplog.text
