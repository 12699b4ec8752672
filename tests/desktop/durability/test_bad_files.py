"""The real window meets a data file that it cannot use."""

import shutil
import sys
from pathlib import Path

import pytest

from lasttake_core.store import backups, database
from support.data_files import DAMAGE, QUICK_SKILL, answers_in, contents, query
from support.real_app import lasttake, real_app


def kept_aside(folder):
    return [path.read_bytes() for path in folder.path.glob("damaged-*.db")]


@pytest.mark.parametrize("damage", ["garbage", "cut at a page", "another program's"])
@pytest.mark.slow
def test_a_bad_file_is_kept_and_the_latest_backup_offered(studied, damage):
    DAMAGE[damage](studied.database)
    bad = studied.database.read_bytes()
    with real_app(studied.path) as app:
        told = app.choose("Restore the backup")
        app.answer(QUICK_SKILL)
        assert app.quit() == 0
    assert str(studied.database) in told
    assert f"backup is from {backups.automatic(studied)[-1].day}" in told
    assert kept_aside(studied) == [bad]
    assert answers_in(studied.database) == 3 + 1


@pytest.mark.slow
def test_quitting_leaves_a_bad_file_where_it_is(studied):
    DAMAGE["garbage"](studied.database)
    bad = studied.database.read_bytes()
    with real_app(studied.path) as app:
        assert "not a Last Take data file" in app.choose("Quit")
        assert app.exit_code() == 1
    assert studied.database.read_bytes() == bad


@pytest.mark.slow
def test_without_a_good_backup_the_player_can_start_afresh(studied):
    for path in (studied.database, backups.automatic(studied)[0].path):
        DAMAGE["a page zeroed"](path)
    bad = studied.database.read_bytes()
    with real_app(studied.path) as app:
        assert sorted(app.wait_for("dialog")["buttons"]) == ["Quit", "Start afresh"]
        app.choose("Start afresh")
        assert app.quit() == 0
    assert kept_aside(studied) == [bad]
    assert answers_in(studied.database) == 0


@pytest.mark.slow
def test_damage_deep_in_a_large_file_is_found_by_its_daily_backup(studied):
    (backup,) = backups.automatic(studied)
    backup.path.rename(backup.path.with_name("0001-2026-01-01-1900-daily.db"))
    padding = f"zeroblob({database.LARGEST_CHECKED_AT_ONCE})"
    query(studied.database, f"CREATE TABLE padding AS SELECT {padding}")
    DAMAGE["a page zeroed"](studied.database)
    bad = studied.database.read_bytes()
    with real_app(studied.path) as app:
        assert "from 2026-01-01, at 19:00" in app.choose("Restore the backup")
        app.answer(QUICK_SKILL)
        assert app.quit() == 0
    assert kept_aside(studied) == [bad]
    assert answers_in(studied.database) == 3 + 1


@pytest.mark.slow
def test_nonsense_in_a_sound_file_is_damage_too(studied):
    query(studied.database, "UPDATE schedules SET due_day = 'soon'")
    with real_app(studied.path) as app:
        assert "is damaged" in app.choose("Restore the backup")
        assert app.quit() == 0
    assert answers_in(studied.database) == 3


@pytest.mark.slow
def test_a_newer_file_is_refused_untouched(studied):
    query(studied.database, "PRAGMA user_version = 999")
    before = contents(studied.path)
    with real_app(studied.path) as app:
        assert "newer version" in app.choose("OK")
        assert app.exit_code() == 1
    assert before.items() <= contents(studied.path).items()


@pytest.mark.slow
def test_a_missing_file_is_named_and_the_latest_backup_offered(studied):
    studied.database.unlink()
    with real_app(studied.path) as app:
        assert "is missing" in app.choose("Restore the backup")
        assert app.quit() == 0
    assert answers_in(studied.database) == 3


@pytest.mark.skipif(sys.platform == "win32", reason="Windows deletes no open file")
@pytest.mark.slow
def test_a_file_deleted_under_the_window_is_put_back_and_the_player_told(studied):
    with real_app(studied.path) as app:
        app.answer(QUICK_SKILL)
        studied.database.unlink()
        assert "nothing is lost" in app.choose("OK")
        app.answer(QUICK_SKILL)
    assert answers_in(studied.database) == 5 + 2


@pytest.mark.slow
def test_a_newer_file_copied_in_under_the_window_makes_one_backup_and_one_message(
    studied, tmp_path
):
    newer = Path(shutil.copy(studied.database, tmp_path / "newer.db"))
    query(newer, "PRAGMA user_version = 999")
    with real_app(studied.path) as app:
        app.answer(QUICK_SKILL)
        shutil.copy(newer, studied.database)
        told = app.choose("OK")
        assert app.exit_code() == 1
    (rescue,) = (each.path for each in backups.automatic(studied) if each.reason == "rescue")
    assert ("newer version" in told, rescue.name in told) == (True, True)
    assert studied.database.read_bytes() == newer.read_bytes()


@pytest.mark.parametrize(
    ("choice", "answers", "is_asked_again"),
    [("Merge them", 6, False), ("Leave them out", 5, False), ("Ask me next time", 5, True)],
)
@pytest.mark.slow
def test_an_older_copy_is_noticed_at_the_next_opening(
    studied, tmp_path, choice, answers, is_asked_again
):
    older = shutil.copy(studied.database, tmp_path / "older.db")
    with real_app(studied.path) as app:
        app.answer(QUICK_SKILL)
        assert app.quit() == 0
    shutil.copy(older, studied.database)
    with real_app(studied.path) as app:
        assert "holds 1 answer that your data file lacks" in app.choose(choice)
        if answers == 6:
            app.wait_for("text", "1 answer came back")
        assert app.quit() == 0
    assert answers_in(studied.database) == answers
    assert (" merge " in lasttake(studied.path, "stats").stderr) == is_asked_again


@pytest.mark.slow
def test_a_sitting_is_in_a_backup_as_soon_as_it_ends(qtbot, studied):
    with real_app(studied.path) as app:
        app.wait_for("window")
        qtbot.waitUntil(lambda: backups.automatic(studied)[0].number == 2, timeout=60_000)
        app.answer(QUICK_SKILL)
        app.do("leave")
        qtbot.waitUntil(lambda: backups.automatic(studied)[0].number == 3, timeout=60_000)
    assert answers_in(backups.automatic(studied)[0].path) == 6
