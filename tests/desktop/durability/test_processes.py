"""Several processes on one data folder."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from lasttake_core.collection import exclusive_use
from lasttake_core.store import backups
from support.data_files import QUICK_SKILL, answers_in
from support.real_app import TESTS, lasttake, real_app


def test_a_second_launch_raises_the_first_window(studied):
    with real_app(studied.path) as app:
        app.wait_for("window")
        app.do("minimise")
        app.wait_for("minimised")
        assert lasttake(studied.path).returncode == 0
        app.wait_for("in_front")
        assert app.quit() == 0


def test_a_launch_waits_for_a_restore_to_end(qtbot, studied):
    with ExitStack() as restoring:
        restoring.enter_context(exclusive_use(studied))
        with real_app(studied.path) as app:
            qtbot.waitUntil((studied.path / "knock").exists, timeout=60_000)
            restoring.close()
            assert app.quit() == 0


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


def test_a_crash_leaves_no_stale_lock(studied):
    with real_app(studied.path) as app:
        app.answer(QUICK_SKILL)
    done = lasttake(studied.path, "restore", backups.automatic(studied)[-1].path, "--json")
    assert answers_in(json.loads(done.stdout)["kept"]) == 6
    assert answers_in(studied.database) == 3


def test_first_launches_at_the_same_moment_make_one_sound_file(folder):
    with ThreadPoolExecutor() as pool:
        runs = list(pool.map(lambda _: lasttake(folder.path, "stats"), range(4)))
    assert [run.stderr for run in runs] == [""] * 4
    assert answers_in(folder.database) == 0
    assert [path.name for path in folder.path.iterdir()] == ["progress.db"]


def test_quitting_during_long_work_ends_the_process(studied):
    with real_app(studied.path) as app:
        app.wait_for("window")
        app.do("work_for_ever")
        assert app.quit() == 0
    assert lasttake(studied.path, "restore", backups.automatic(studied)[0].path).returncode == 0


def test_importing_the_folder_that_holds_the_data_leaves_it_locked(studied, tmp_path):
    shutil.copy(TESTS / "data" / "wild" / "control.mat", tmp_path)
    with real_app(studied.path) as app:
        app.wait_for("window")
        app.do("import_folder", str(tmp_path))
        app.wait_for("text", "Read 1 of 1 file")
        refused = lasttake(studied.path, "restore", backups.automatic(studied)[0].path)
    assert "Close its window first" in refused.stderr
