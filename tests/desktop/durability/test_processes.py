"""Several processes on one data folder."""

import json
import os
import shutil
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from lasttake_core.collection import exclusive_use
from lasttake_core.errors import InUseError
from lasttake_core.store import backups
from lasttake_core.store.locks import is_held
from lasttake_desktop.app import one_window
from support.data_files import QUICK_SKILL, answers_in
from support.processes import has_ended, wait_until
from support.real_app import TESTS, lasttake, real_app


def test_a_second_launch_raises_the_first_window(studied):
    with real_app(studied.path) as app:
        app.wait_for("window")
        app.do("minimise")
        app.wait_for("minimised")
        assert lasttake(studied.path, env={"XDG_ACTIVATION_TOKEN": "from-the-dock"}).returncode == 0
        assert app.wait_for("in_front")["token"] == "from-the-dock"
        assert app.quit() == 0


def test_a_launch_waits_for_a_restore_to_end(qtbot, studied, monkeypatch):
    with ExitStack() as restoring:
        restoring.enter_context(exclusive_use(studied))
        # The restore ends once the launch has found that no window answers.
        monkeypatch.setattr(one_window, "_is_answered", lambda *_: restoring.close())
        with one_window.claim(studied) as has_folder:
            assert has_folder
            assert is_held(studied)


def test_a_launch_gives_up_on_a_holder_that_never_answers(qtbot, studied, monkeypatch):
    monkeypatch.setattr(one_window, "WAIT_SECONDS", 0)
    with (
        exclusive_use(studied),
        pytest.raises(InUseError, match="does not answer"),
        one_window.claim(studied),
    ):
        pass


@pytest.mark.skipif(sys.platform != "linux", reason="It looks in /proc")
@pytest.mark.slow
def test_the_window_outlives_its_worker_and_not_the_other_way_round(studied):
    with real_app(studied.path) as app:
        first = app.answer(QUICK_SKILL)["worker"]
        os.kill(first, signal.SIGKILL)
        second = app.answer(QUICK_SKILL)["worker"]
        assert second != first
        assert json.loads(lasttake(studied.path, "stats", "--json").stdout)["reviews"] == 7
        app.process.kill()
        wait_until(lambda: has_ended(second))


@pytest.mark.slow
def test_the_window_does_everything_without_numpy(studied, tmp_path):
    race = "XGID=---BCED-A------a-abddba---:0:0:1:62:0:0:0:0:10"
    with real_app(studied.path) as app:
        for skill in ("over-the-board.chance", "checker-play.bear-off", "contact-wastage.hit"):
            app.answer(skill)
            for keys in ("M", "F3", "Esc", "F2", "Esc"):
                app.do("keys", keys)
                app.wait_for("idle")
        app.do("leave")
        app.wait_for("phase", "SUMMARY")
        app.do("leave")
        for section in ("today", "decks", "practise", "positions", "progress", "analyse"):
            app.do("open", section)
        for text in ("XGID=-bB-----------------------:0:0:1:00:0:0:0:0:10", race, "75 87"):
            app.do("paste", text)
        app.do("keys", "Alt+Up")
        app.wait_for("text", "Double, pass")
        app.do("export_anki", "endings", str(tmp_path / "cards.apkg"))
        app.do("import_folder", str(TESTS / "data" / "wild" / "control.mat"))
        seen = app.wait_for("text", "Read 1 of 1")
        assert (seen["has_numpy"], seen["dialog"]) == (False, None)


@pytest.mark.slow
def test_the_command_line_works_beside_a_window_but_cannot_restore_under_it(studied, tmp_path):
    match, copy = TESTS / "data" / "wild" / "control.mat", tmp_path / "copy.db"
    earlier = backups.automatic(studied)[0].path
    with real_app(studied.path) as app:
        app.answer(QUICK_SKILL)
        assert json.loads(lasttake(studied.path, "stats", "--json").stdout)["reviews"] == 6
        assert lasttake(studied.path, "backup", copy).returncode == 0
        assert lasttake(studied.path, "import", "--player", "Hare", match).returncode == 0
        refused = lasttake(studied.path, "restore", earlier)
        app.answer(QUICK_SKILL)
        assert app.quit() == 0
    assert refused.returncode == 1
    assert "Close its window first" in refused.stderr
    assert (answers_in(copy), answers_in(studied.database)) == (6, 7)


@pytest.mark.slow
def test_a_crash_leaves_no_stale_lock(studied, tmp_path):
    # The app may have time to replace the day's backup with a newer one.
    (backup := tmp_path / "three.db").write_bytes(backups.automatic(studied)[0].path.read_bytes())
    with real_app(studied.path) as app:
        app.answer(QUICK_SKILL)
    done = lasttake(studied.path, "restore", backup, "--json")
    assert answers_in(json.loads(done.stdout)["kept"]) == 6
    assert answers_in(studied.database) == 3


def test_first_launches_at_the_same_moment_make_one_sound_file(folder):
    with ThreadPoolExecutor() as pool:
        runs = list(pool.map(lambda _: lasttake(folder.path, "stats"), range(4)))
    assert [run.stderr for run in runs] == [""] * 4
    assert answers_in(folder.database) == 0
    assert [path.name for path in folder.path.iterdir()] == ["progress.db"]


@pytest.mark.slow
def test_quitting_during_long_work_ends_the_process(studied):
    with real_app(studied.path) as app:
        app.wait_for("window")
        app.do("work_for_ever")
        assert app.quit() == 0
    assert lasttake(studied.path, "restore", backups.automatic(studied)[0].path).returncode == 0


@pytest.mark.slow
def test_importing_the_folder_that_holds_the_data_leaves_it_locked(studied, tmp_path):
    shutil.copy(TESTS / "data" / "wild" / "control.mat", tmp_path)
    with real_app(studied.path) as app:
        app.wait_for("window")
        app.do("import_folder", str(tmp_path))
        app.wait_for("text", "Read 1 of 1 file")
        refused = lasttake(studied.path, "restore", backups.automatic(studied)[0].path)
    assert "Close its window first" in refused.stderr
