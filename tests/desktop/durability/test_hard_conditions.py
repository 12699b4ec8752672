"""The real window on a full disk, in a read-only folder, abroad, and with a fault of its own."""

import json
import sys
from contextlib import ExitStack

import pytest

from support.data_files import QUICK_SKILL, answers_in, obeying_permissions, query, read_only
from support.real_app import lasttake, real_app


@pytest.mark.skipif(sys.platform == "win32", reason="only POSIX can limit the size of files")
@pytest.mark.slow
def test_on_a_full_disk_no_verdict_is_shown_until_a_retry_has_saved_the_answer(studied):
    with real_app(studied.path) as app:
        (keys,) = app.ask(QUICK_SKILL)["keys"]
        app.do("fill_disk")
        app.do("type", f"{keys}\n")
        seen = app.wait_for("text", "was not saved")
        assert seen["phase"] == "QUESTION"
        assert "the disk is full" in seen["text"]
        assert answers_in(studied.database) == 5

        app.do("free_disk")
        app.do("type", "\n")
        assert "was not saved" not in app.wait_for("phase", "FEEDBACK")["text"]
        assert answers_in(studied.database) == 6

        app.do("fill_disk")
        assert app.quit() == 0
    assert query(studied.database, "SELECT given FROM answers ORDER BY id DESC LIMIT 1") == [
        (keys,)
    ]


@pytest.mark.parametrize("locked", [".", "progress.db"])
@pytest.mark.slow
def test_a_read_only_place_is_named_and_a_retry_works(studied, locked):
    with ExitStack() as protection:
        protection.enter_context(read_only(studied.path / locked))
        with real_app(studied.path, prefix=obeying_permissions()) as app:
            assert "read-only" in app.wait_for("dialog")["dialog"]
            protection.close()
            app.choose("Try again")
            app.answer(QUICK_SKILL)
    assert answers_in(studied.database) == 6


@pytest.mark.slow
def test_a_folder_with_spaces_and_accents_in_a_decimal_comma_locale(tmp_path):
    path = tmp_path / "Données d'Éloïse 100% #1 [ü]" / "mes progrès"
    german = dict.fromkeys(("LC_ALL", "LANG"), "de_DE.UTF-8") | {"PYTHONUTF8": "1"}
    with real_app(path, env=german) as app:
        (keys,) = app.ask("adjusted-counts.thorp-tenth")["keys"]
        app.do("type", f"{float(keys):.1f}\n".replace(".", ","))
        app.wait_for("phase", "FEEDBACK")
        assert app.quit() == 0
    copy = path.parent / "copie de sûreté.db"
    for command in ("backup", "restore"):
        assert lasttake(path, command, copy, env=german).returncode == 0
    figures = json.loads(lasttake(path, "stats", "--json", env=german).stdout)
    assert (figures["reviews"], figures["decks"]["adjusted-counts"]["accuracy"]) == (
        1,
        1,
    )


@pytest.mark.slow
def test_an_unexpected_exception_is_told_briefly_and_logged_and_loses_nothing(studied):
    with real_app(studied.path) as app:
        (keys,) = app.ask(QUICK_SKILL)["keys"]
        for fault, kind in (("fail", "KeyError"), ("fail_in_background", "ValueError")):
            app.do(fault)
            told = app.choose("OK")
            assert kind in told
            assert str(studied.error_log) in told
            assert "Traceback" not in told
        app.do("type", f"{keys}\n")
        app.wait_for("phase", "FEEDBACK")
        assert app.quit() == 0
    logged = studied.error_log.read_text(encoding="utf-8")
    assert logged.count("Traceback") == 2
    assert "a made-up fault" in logged
    assert answers_in(studied.database) == 6


@pytest.mark.slow
def test_a_fault_at_every_repaint_does_not_trap_the_player(studied):
    with real_app(studied.path) as app:
        app.wait_for("window")
        app.do("fail_at_every_repaint")
        app.choose("OK")
        app.answer(QUICK_SKILL)
        assert not app.wait_for("text", "ZeroDivisionError")["dialog"]
        assert app.quit() == 0
