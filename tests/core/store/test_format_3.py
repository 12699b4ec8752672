"""Every later version must open this file of format 3. Mend the code, never the file."""

import json
import zlib
from contextlib import closing
from datetime import timedelta

import msgspec
import pytest

from lasttake_core.play import referee
from lasttake_core.play.review import review
from lasttake_core.store.records import EventKind, Mode, Purpose
from support.data_files import answers_in, query
from support.engine import CLOSE_TAKE
from support.old_files import AFTERWARDS, copy_of_format, holds
from support.problem_sets import PROBLEMS, contents
from support.study import answer_next, open_collection, todays_sitting


@pytest.fixture
def original(tmp_path):
    return copy_of_format(3, tmp_path / "original.db")


@pytest.fixture
def collection(tmp_path, clock):
    clock.now = AFTERWARDS + timedelta(days=1)
    path = copy_of_format(3, tmp_path / "data" / "progress.db")
    with closing(open_collection(path.parent, clock)) as opened:
        yield opened


def test_the_file_has_some_of_everything(original):
    assert query(original, "PRAGMA user_version") == [(3,)]
    for kinds, sql in (
        # Format 2's file has these.
        (set(EventKind) - {"implied", "credit"}, "SELECT kind FROM events"),
        (set(Mode), "SELECT mode FROM answers"),
        (set(Purpose), "SELECT purpose FROM sittings"),
    ):
        assert {kind for (kind,) in query(original, sql)} == kinds


def test_every_card_reads_as_it_was_stored_and_gives_its_verdict(original, collection):
    sql = "SELECT id, card, correct FROM cards JOIN counted_answers ON id = answer"
    rows = query(original, sql)
    assert collection.progress().reviews == len(rows) == answers_in(original) - 1
    for answer_id, stored, correct in rows:
        past = collection.past_answer(answer_id)
        assert holds(msgspec.to_builtins(past.card), json.loads(zlib.decompress(stored)))
        assert past.verdict.right == correct


def test_its_schedules_follow_from_its_log(original, learner):
    due = dict(query(original, "SELECT skill, due_day FROM schedules"))
    for schedules in (learner.schedules, learner.replayed()):
        assert {skill: str(each.due_day) for skill, each in schedules.items()} == due


def test_its_positions_its_set_and_its_match(collection):
    assert contents(collection) == {"Tuesday": list(PROBLEMS.items())}
    assert CLOSE_TAKE in [each.xgid for each in collection.positions.all()]
    assert collection.settings.player_names == ("Hare", "Tortoise")
    assert collection.progress().real_matches


def test_its_races_its_final_and_the_rest_of_its_day(original, collection):
    (past,) = collection.races.latest()
    assert review(past.read()).plays == past.plays
    assert referee.play_out(collection.races.in_play()).game.winner is not None
    assert collection.course_status(collection.courses[0]).passed_on
    answer_next(todays_sitting(collection))
    assert answers_in(collection.folder.database) == answers_in(original) + 1
