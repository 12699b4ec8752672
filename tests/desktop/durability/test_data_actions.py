"""Backing up, restoring, merging and resetting from the window."""

import pytest

from lasttake_core.errors import DamagedDataError, StorageError
from lasttake_core.store import backups
from lasttake_desktop.shell import commands, data_actions
from lasttake_desktop.widgets import dialogs
from support.data_files import DAMAGE, QUICK_SKILL, answers_in, full_disk, study
from support.old_files import copy_of_format


@pytest.fixture
def chosen(monkeypatch, tmp_path):
    """The file that the player picks in every dialog, agreeing to whatever is asked."""
    path = tmp_path / "chosen.db"
    monkeypatch.setattr(dialogs, "file_to_save", lambda *_: path)
    monkeypatch.setattr(dialogs, "file_to_open", lambda *_: path)
    monkeypatch.setattr(dialogs, "confirm", lambda *_: True)
    return path


def act(player, action, *arguments):
    action(player.window, player.context, *arguments)
    player.settle()


def test_a_restore_brings_back_answers_and_settings_and_study_goes_on(player, folder, chosen):
    study(player.learner, 3)
    act(player, data_actions.back_up)
    assert "Backed up to chosen.db." in player.sees()
    study(player.learner, 2)
    player.learner.change_settings(minutes=40)

    act(player, data_actions.restore)
    assert "Restored from chosen.db." in player.sees()
    assert player.learner.settings.minutes == 10
    player.practise(QUICK_SKILL)
    player.answer()
    assert (answers_in(folder.database), answers_in(backups.automatic(folder)[0].path)) == (4, 5)


def test_after_a_bad_backup_is_refused_study_goes_on(player, folder, chosen, qtbot):
    study(player.learner, 3)
    act(player, data_actions.back_up)
    DAMAGE["a page zeroed"](chosen)
    with qtbot.captureExceptions() as raised:
        act(player, data_actions.restore)
    assert [(kind, error.path) for kind, error, _ in raised] == [(DamagedDataError, chosen)]
    player.practise(QUICK_SKILL)
    player.answer()
    assert answers_in(folder.database) == 4


def test_a_reset_happens_only_after_its_backup(player, folder, chosen, qtbot):
    study(player.learner)
    reset = (data_actions.reset, "Counting", [player.learner.catalogue.skills[QUICK_SKILL]], list)
    with qtbot.captureExceptions() as raised, full_disk():
        act(player, *reset)
    assert [kind for kind, *_ in raised] == [StorageError]
    assert QUICK_SKILL in player.learner.schedules

    act(player, *reset)
    assert player.learner.schedules == {}
    assert [backup.reason for backup in backups.automatic(folder)] == ["before-reset"]


def test_a_merge_from_the_menu_joins_the_answers(player, folder, chosen):
    study(player.learner, 3)
    added = answers_in(copy_of_format(1, chosen)) - 1
    player.context.command.emit(commands.MERGE)
    player.settle()
    assert f"Merged chosen.db: {added} new answers." in player.sees()
    assert player.collection.progress().reviews == 3 + added
