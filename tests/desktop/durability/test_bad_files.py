"""The real window meets a data file that it cannot use."""

import sys

import pytest

from lasttake_core.store import backups, database
from support.data_files import DAMAGE, QUICK_SKILL, answers_in, contents, query
from support.real_app import real_app


def kept_aside(folder):
    return [path.read_bytes() for path in folder.path.glob("damaged-*.db")]


@pytest.mark.parametrize("damage", ["garbage", "cut at a page", "another program's"])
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


def test_quitting_leaves_a_bad_file_where_it_is(studied):
    DAMAGE["garbage"](studied.database)
    bad = studied.database.read_bytes()
    with real_app(studied.path) as app:
        assert "not a Last Take data file" in app.choose("Quit")
        assert app.exit_code() == 1
    assert studied.database.read_bytes() == bad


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


def test_nonsense_in_a_sound_file_is_damage_too(studied):
    query(studied.database, "UPDATE schedules SET due_day = 'soon'")
    with real_app(studied.path) as app:
        assert "is damaged" in app.choose("Restore the backup")
        assert app.quit() == 0
    assert answers_in(studied.database) == 3


def test_a_newer_file_is_refused_untouched(studied):
    query(studied.database, "PRAGMA user_version = 999")
    before = contents(studied.path)
    with real_app(studied.path) as app:
        assert "newer version" in app.choose("OK")
        assert app.exit_code() == 1
    assert before.items() <= contents(studied.path).items()


def test_a_missing_file_is_named_and_the_latest_backup_offered(studied):
    studied.database.unlink()
    with real_app(studied.path) as app:
        assert "is missing" in app.choose("Restore the backup")
        assert app.quit() == 0
    assert answers_in(studied.database) == 3


@pytest.mark.skipif(sys.platform == "win32", reason="Windows deletes no open file")
def test_a_file_deleted_under_the_window_is_put_back_and_the_player_told(studied):
    with real_app(studied.path) as app:
        app.answer(QUICK_SKILL)
        studied.database.unlink()
        assert "no answer is lost" in app.choose("OK")
        app.answer(QUICK_SKILL)
    assert answers_in(studied.database) == 5 + 2
