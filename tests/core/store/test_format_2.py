"""Every later version must open this file of format 2. Mend the code, never the file."""

import json
import shutil
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from lasttake_core.collection import restore_closed
from lasttake_core.decks.courses import COURSES
from lasttake_core.decks.curriculum import SPRINTS
from lasttake_core.errors import StorageError
from lasttake_core.folder import DataFolder
from lasttake_core.play import referee
from lasttake_core.play.review import review
from lasttake_core.store import backups
from lasttake_core.store.records import EventKind, Mode, Purpose
from support.data_files import answers_in, query
from support.old_files import AFTERWARDS, copy_of_format, holds
from support.study import open_collection


@pytest.fixture
def original(tmp_path):
    return copy_of_format(2, tmp_path / "original.db")


@pytest.fixture
def collection(tmp_path, clock):
    clock.now = AFTERWARDS
    path = copy_of_format(2, tmp_path / "data" / "progress.db")
    with closing(open_collection(path.parent, clock)) as opened:
        yield opened


ADDED_SINCE = {"passed", "check", "final"}


def test_the_file_has_some_of_everything(original):
    assert query(original, "PRAGMA user_version") == [(2,)]
    for kinds, sql in (
        (EventKind, "SELECT kind FROM events"),
        (Mode, "SELECT mode FROM answers"),
        (Purpose, "SELECT purpose FROM sittings"),
    ):
        assert {kind for (kind,) in query(original, sql)} == set(kinds) - ADDED_SINCE
    assert query(original, "SELECT count(*) FROM days WHERE day != counts_as") == [(1,)]


def test_every_card_reads_as_it_was_stored_and_gives_its_verdict(original, collection):
    sql = "SELECT id, card, correct FROM cards JOIN counted_answers ON id = answer"
    for answer_id, stored, correct in query(original, sql):
        past = collection.past_answer(answer_id)
        as_stored = json.loads(zlib.decompress(stored))
        # Nothing ever read or showed this field.
        as_stored.get("claim", {}).pop("cube_method", None)
        assert holds(msgspec.to_builtins(past.card), as_stored)
        assert past.verdict.right == correct


def test_its_schedules_follow_from_its_log(original, learner):
    due = dict(query(original, "SELECT skill, due_day FROM schedules"))
    assert due.keys() <= learner.catalogue.skills.keys()
    for schedules in (learner.schedules, learner.replayed()):
        assert {skill: str(each.due_day) for skill, each in schedules.items()} == due


def test_its_settings_positions_and_statistics(original, collection):
    assert (collection.settings.theme, collection.settings.retention) == ("dark", 0.85)
    notes = [each.note for each in collection.positions.all() if each.note]
    assert notes == ["From Zoë's club night"]
    figures = collection.progress()
    assert (figures.reviews, figures.streak) == (answers_in(original) - 1, 4)
    assert [exam.decisions for exam in figures.exams] == [8]


def test_its_kept_drill_and_its_sprint(collection):
    (order,) = collection.practice.kept().values()
    assert (order.yours, order.cube, order.pips) == ((5, 5), 2, (70, 90))
    assert collection.practice.sprint_records(SPRINTS[4]).best.hits > 0


def test_its_races_and_its_saved_plays(collection):
    (past,) = collection.races.latest()
    assert review(past.read()).plays == past.plays
    assert referee.play_out(collection.races.in_play()).game.winner is not None
    assert any(each.play and each.best for each in collection.positions.all())


def test_the_upgrade_keeps_every_row_and_a_backup_that_format_2_opens(original, collection):
    path, (backup,) = collection.folder.database, backups.automatic(collection.folder)
    for table in ("days", "sittings", "answers", "cards", "events", "races", "positions"):
        assert query(path, f"SELECT * FROM {table}") == query(original, f"SELECT * FROM {table}")
    notes = "SELECT id, position, text, replaced FROM notes"
    assert query(path, notes) == query(original, notes)
    assert query(path, "PRAGMA user_version") == [(3,)]
    assert query(backup.path, "PRAGMA user_version") == [(2,)]
    assert collection.settings.switches == {
        "contact-wastage": False,
        # The course that was begun.
        "high-fives": True,
        "over-the-board": True,
    }
    assert collection.settings.player_names == ("Hare", "Tortoise")
    assert collection.shortfall() is None


@pytest.mark.parametrize("way", ["opened", "restored"])
def test_its_schedules_are_replayed_once(original, tmp_path, clock, way):
    clock.now, sql = AFTERWARDS, "SELECT skill, stability FROM schedules ORDER BY skill"
    right = query(original, sql)
    query(original, "UPDATE schedules SET stability = 36")
    path = tmp_path / "upgraded" / "progress.db"
    path.parent.mkdir()
    if way == "opened":
        shutil.copy(original, path)
    else:
        restore_closed(DataFolder.at(path.parent), original, clock())
    open_collection(path.parent, clock).close()
    assert query(path, sql) == right
    query(path, "UPDATE schedules SET stability = 36")
    open_collection(path.parent, clock).close()
    assert query(path, "SELECT DISTINCT stability FROM schedules") == [(36,)]


def test_an_import_made_in_format_2_is_undone_with_its_rating_and_names(collection):
    assert collection.progress().real_matches
    collection.positions.undo_import(collection.positions.imports()[-1])
    assert (collection.progress().real_matches, collection.settings.player_names) == ([], ())


def test_an_import_that_was_undone_in_format_2_loses_its_rating_and_names(original, clock):
    clock.now = AFTERWARDS
    query(original, "UPDATE positions SET state = 'undone' WHERE source LIKE 'Hare v %'")
    original.rename(original.with_name("progress.db"))
    with closing(open_collection(original.parent, clock)) as opened:
        assert (opened.progress().real_matches, opened.settings.player_names) == ([], ())


def test_it_is_neither_migrated_nor_restored_over_while_its_own_release_has_it_open(
    tmp_path, clock
):
    """Release 2.0.0 locks the folder in a way that later ones do not see."""
    folder = DataFolder.at(tmp_path / "open")
    folder.create()
    fixture = Path(__file__).parents[2] / "fixtures" / "format-2.db"
    shutil.copy(fixture, folder.database)
    with closing(sqlite3.connect(folder.database)) as window:
        window.execute("PRAGMA journal_mode = WAL").fetchall()
        window.execute("UPDATE settings SET changed = changed + 1")
        window.commit()
        with pytest.raises(StorageError, match="another program is using it"):
            open_collection(folder.path, clock)
        with pytest.raises(StorageError, match="another program is using it"):
            restore_closed(folder, fixture, clock())
        assert window.execute("PRAGMA journal_mode").fetchall() == [("wal",)]


def test_a_course_that_was_begun_stays_under_way_and_no_other_is_started(original, collection):
    begun = {skill.partition(".")[0] for (skill,) in query(original, "SELECT skill FROM schedules")}
    # The player had switched this one off.
    begun.remove("contact-wastage")
    expected = [c for c in COURSES if any(deck.id in begun for deck in c.decks)]
    assert collection.courses == expected
    assert collection.is_on(collection.catalogue.decks["over-the-board"])
    assert len(expected) < len(COURSES)
