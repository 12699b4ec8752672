"""Every later version must open this file of format 2. Mend the code, never the file."""

import json
import zlib
from contextlib import closing

import msgspec
import pytest

from lasttake_core.game import referee
from lasttake_core.game.review import review
from lasttake_core.store.records import EventKind, Mode, Purpose
from support.data_files import answers_in, query
from support.old_files import AFTERWARDS, copy_of_format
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


def holds(new, old):
    """Whether all of `old` is in `new`, which may have gained fields."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) >= len(old) and all(map(holds, new, old))
    return new == old


def test_the_file_has_some_of_everything(original):
    assert query(original, "PRAGMA user_version") == [(2,)]
    for kinds, sql in (
        (EventKind, "SELECT kind FROM events"),
        (Mode, "SELECT mode FROM answers"),
        (Purpose, "SELECT purpose FROM sittings"),
    ):
        assert {kind for (kind,) in query(original, sql)} == set(kinds)
    assert query(original, "SELECT count(*) FROM days WHERE day != counts_as") == [(1,)]


def test_every_card_reads_as_it_was_stored_and_gives_its_verdict(original, collection):
    sql = "SELECT id, card, correct FROM cards JOIN counted_answers ON id = answer"
    for answer_id, stored, correct in query(original, sql):
        past = collection.past_answer(answer_id)
        assert holds(msgspec.to_builtins(past.card), json.loads(zlib.decompress(stored)))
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
    assert collection.practice.sprint_records("cube-actions").best.hits > 0


def test_its_races_and_its_saved_plays(collection):
    (past,) = collection.races.latest()
    assert review(past.read()).plays == past.plays
    assert referee.play_out(collection.races.in_play()).game.winner is not None
    assert any(each.play and each.best for each in collection.positions.all())
