"""Problem sets in the window and on the command line."""

import pytest

from lasttake_core.folder import DataFolder
from lasttake_desktop.app.self_test import opened_window
from lasttake_desktop.drawing.board.widget import Board
from lasttake_desktop.widgets import dialogs
from support.player import Player
from support.problem_sets import PROBLEMS, contents, make_set, printed, save_problems
from support.study import open_collection

NAME = "<i>Zoë</i> & co"


@pytest.fixture(autouse=True)
def _saving(monkeypatch, tmp_path):
    monkeypatch.setattr(dialogs, "file_to_save", lambda _, _title, name, _kind: tmp_path / name)


def choose(menu, text):
    next(each for each in menu.actions() if each.text().startswith(text)).trigger()


def test_a_set_of_five_is_made_sent_to_a_pupil_and_printed_there(
    player, qtbot, monkeypatch, tmp_path, clock, worker
):
    monkeypatch.setattr(dialogs, "ask_text", lambda *_: NAME)
    save_problems(player.collection)
    player.keys("Ctrl+5", *["Shift+Down"] * 4)
    page = player.page
    listed = [each.xgid for each in page.listing.selected]
    assert sum(each.isVisible() for each in page.findChildren(Board)) == 5
    player.keys("Ctrl+G", "End", "Alt+Up", "Alt+Up")
    listed.insert(2, listed.pop())
    assert contents(player.collection) == {NAME: [(xgid, PROBLEMS[xgid]) for xgid in listed]}
    choose(page.set_bar.more.menu(), "Save as a text file")

    with opened_window(DataFolder.at(tmp_path / "pupil"), clock, seed=1, worker=worker) as window:
        pupil = Player(qtbot, window)
        window.import_paths([tmp_path / "problem-set.txt"])
        pupil.settle()
        assert pupil.page.board.scene
        pupil.keys("Return")
        assert "Show the notes" in pupil.sees()
        assert {pupil.page.listing.topLevelItem(n).text(4) for n in range(5)} == {""}
        pupil.keys("Ctrl+P", "Return")
        assert contents(pupil.collection) == contents(player.collection)
        problems, key = printed(tmp_path / "problem-set.pdf")
        assert [word for word in key.split() if word in PROBLEMS] == listed
        assert (NAME in problems, "27 throws" in problems, "27 throws" in key) == (
            True,
            False,
            True,
        )
        pupil.click("Notes")
        pupil.click("Save as PDF")
        assert "Note" not in printed(tmp_path / "problem-set.pdf")[1]


@pytest.mark.parametrize("with_notes", [True, False])
def test_a_drill_shows_a_note_only_after_the_answer_and_if_it_is_wanted(player, with_notes):
    chosen = make_set(player.collection)
    player.keys("Ctrl+5")
    player.context.show_set.emit(chosen.id)
    player.page.set_bar.notes.pick(with_notes)
    player.click("Drill")
    assert "Count first" not in player.sees()
    player.answer()
    assert ("Note: Count first" in player.sees()) == with_notes


def test_delete_takes_a_position_out_of_a_set_and_a_taken_name_is_asked_for_again(
    player, monkeypatch
):
    prompts, names = [], ["Friday", "tuesday"]
    monkeypatch.setattr(
        dialogs, "ask_text", lambda _, said, __: prompts.append(said) or names.pop()
    )
    chosen = make_set(player.collection)
    player.keys("Ctrl+5")
    player.context.show_set.emit(chosen.id)
    player.keys("Delete", "Ctrl+Z")
    assert player.page.shown_set == chosen
    player.keys("Delete", "Ctrl+G")
    assert "already" in prompts[1]
    assert {name: len(each) for name, each in contents(player.collection).items()} == {
        "Friday": 1,
        "Tuesday": 4,
    }
    assert len(player.collection.positions.all()) == 5


def test_the_command_line_reads_and_writes_the_same_file(lasttake, tmp_path, clock):
    teacher = open_collection(tmp_path / "teacher", clock)
    teacher.sets.save_as_text(make_set(teacher), sent := tmp_path / "sent.txt")
    teacher.close()
    (line,) = lasttake("import", "--json", sent)
    assert [(each["xgid"], each["note"]) for each in line["set"]["problems"]] == [*PROBLEMS.items()]
    lasttake("export", "set", "tuesday", back := tmp_path / "back.txt")
    assert back.read_bytes() == sent.read_bytes()
    assert "Yours are: Tuesday" in lasttake("export", "set", "Friday", back, code=1)
