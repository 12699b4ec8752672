"""`stats`, `backup`, `restore`, `merge` and `export` on awkward files and paths."""

import json
import subprocess
import sys

import pytest

from lasttake_core.matches import finding
from lasttake_core.store import backups
from lasttake_desktop import cli
from lasttake_desktop import clock as real_clock
from lasttake_desktop.app import failures
from lasttake_desktop.cli import data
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
from support.old_files import copy_of_format
from support.real_app import TESTS, lasttake
from support.small_log import write_small_log

EXPORT_ANKI = ("export", "anki", "--deck", "high-fives", "--count", "1")
WRITERS = [("backup",), ("export", "csv"), EXPORT_ANKI]
MATCH = TESTS / "data" / "wild" / "control.mat"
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
    assert figures["decks"]["trice"] == {
        "answers": 7,
        "accuracy": pytest.approx(3 / 7),
        "seconds_per_answer": 7,
        "equity_lost_per_decision": 0.06,
    }
    assert figures["calendar"]["2027-02-28"] == 5
    assert figures["bias"] == [{"long_race": True, "answers": 5, "points": 2}]
    assert json.loads(run("stats", "--json", "--deck", "trice", "--days", "2")[1])["reviews"] == 2
    for line in ("16 answers on 5 days", "2 points too much", "2 × You forgot", "lost 0.040"):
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
    monkeypatch.setattr(data, "collection_in", None)
    code, said = run("stats")
    assert (code, len(said.splitlines())) == (1, 1)
    assert "Something went wrong (TypeError)" in said
    assert "Traceback" in caplog.text


def test_merge_gives_the_answers_added(studied, run, tmp_path):
    old = copy_of_format(1, tmp_path / "old.db")
    for added in (answers_in(old) - 1, 0):
        code, said = run("merge", "--json", old)
        # A note may follow, if the old file's dates are ahead of this machine's clock.
        result = json.loads(said.splitlines()[0])
        assert (code, result) == (0, {"path": str(old), "answers": added})


def test_a_bad_file_to_merge_is_not_blamed_on_the_data(studied, run, tmp_path):
    (tmp_path / "letter.db").write_text("Dear Sir", encoding="utf-8")
    code, said = run("merge", tmp_path / "letter.db")
    assert (code, "letter.db is not a Last Take" in said, "restore" in said) == (1, True, False)


@pytest.mark.parametrize("command", [("stats",), ("decks",), ("import", MATCH)])
def test_a_missing_data_file_is_named_and_the_advice_works(studied, run, command):
    studied.database.unlink()
    backup = backups.automatic(studied)[0].path
    code, said = run(*command)
    assert (code, studied.database.exists()) == (1, False)
    assert "is missing" in said
    assert f'restore "{backup}"' in said
    assert run("restore", backup)[0] == 0
    assert answers_in(studied.database) == 3


@pytest.mark.parametrize("command", WRITERS[1:], ids=["csv", "anki"])
@pytest.mark.parametrize(
    "name",
    [
        "renamed.csv",
        "renamed.csv-wal",
        "progress.db",
        "damaged-2027-03-01-190000-1.db",
        "automatic",
    ],
)
def test_no_export_replaces_progress(studied, run, tmp_path, command, name):
    copy_of_format(1, tmp_path / "renamed.csv")
    for damaged in ("progress.db", "damaged-2027-03-01-190000-1.db"):
        (tmp_path / damaged).write_bytes(b"its first page is lost")
    target = backups.automatic(studied)[0].path if name == "automatic" else tmp_path / name
    before = contents(tmp_path)
    code, said = run(*command, target)
    assert (code, contents(tmp_path)) == (1, before)
    assert "never replaces" in said


@pytest.mark.parametrize("command", [*WRITERS, ("restore",), ("merge",)])
def test_a_name_of_300_characters_is_named_as_the_cause(studied, run, tmp_path, command):
    code, said = run(*command, tmp_path / ("x" * 300))
    assert (code, "Something went wrong" in said) == (1, False)
    assert "too long" in said or sys.platform == "win32"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows guesses a home for any user")
def test_the_home_of_nobody_is_named_as_the_cause():
    done = lasttake("~nobodyx/y", "stats")
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
    assert "~nobodyx is no user's home folder" in done.stderr


def test_a_folder_of_too_many_files_costs_only_itself(run, tmp_path, monkeypatch):
    monkeypatch.setattr(finding, "MOST_FILES", 1)
    (tmp_path / "many").mkdir()
    for name in "ab":
        (tmp_path / "many" / name).touch()
    code, said = run("import", "--json", tmp_path / "many", MATCH)
    refused, read = map(json.loads, said.splitlines())
    assert (code, refused["file"], read["games"]) == (1, str(tmp_path / "many"), 1)
    assert "more than 1 files" in refused["error"]


@pytest.mark.parametrize("form", [["--json"], []])
@pytest.mark.slow
def test_an_import_is_saved_though_nobody_reads_its_output(folder, form):
    command = [sys.executable, "-u", "-m", "lasttake_desktop", "--data-dir", folder.path]
    with subprocess.Popen([*command, "import", *form, MATCH], stdout=subprocess.PIPE) as process:
        process.stdout.close()
    assert query(folder.database, "SELECT count(*) > 0 FROM positions") == [(1,)]


KILLED_BACKUP = """
import os, sys
from lasttake_core.store import copies
from lasttake_desktop import cli

copies.copy_pages = lambda *_: os._exit(9)
cli.main(sys.argv[1:])
"""


def test_the_draft_of_a_killed_backup_is_cleared_at_the_next_opening(studied, run, tmp_path):
    stick = tmp_path / "stick"
    stick.mkdir()
    command = ["--data-dir", studied.path, "backup", stick / "mine.db"]
    assert subprocess.call([sys.executable, "-c", KILLED_BACKUP, *command]) == 9
    assert contents(stick)
    run("stats")
    assert (contents(stick), list(studied.path.glob("scratch-*"))) == ({}, [])


def test_an_import_is_backed_up_and_the_advice_on_a_cubeless_match_works(folder, run, tmp_path):
    path = tmp_path / "no doubles.mat"
    text = MATCH.with_name("heading-repeated-in-move-1.mat").read_text().split("  7)")[0]
    path.write_text(f'; [EventDate "2019.05.04"]\n{text}')

    def rated(*options):
        said = run("import", "--player", "Hare", *options, path)[1]
        (month,) = json.loads(run("stats", "--json")[1])["real_matches"]
        return "--with-cube" in said, month["matches"], month["decisions"]

    assert [rated(), rated("--with-cube"), rated()] == [(True, 1, 1), (False, 1, 2), (True, 1, 2)]
    assert query(backups.automatic(folder)[0].path, "SELECT count(*) FROM positions") == [(1,)]
