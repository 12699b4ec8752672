import sqlite3
from contextlib import closing, suppress
from random import Random
from threading import Timer

import pytest

from lasttake_core.errors import StorageError
from lasttake_core.store.records import Scope
from support.data_files import QUICK_SKILL, answers_in, full_disk, query, quick_sitting, study
from support.random_study import live_a_random_day
from support.study import answer_next, open_learner


@pytest.mark.parametrize("table", ["sittings", "answers", "cards", "events"])
def test_the_log_cannot_be_rewritten(folder, table):
    for sql in (f"DELETE FROM {table}", f"UPDATE {table} SET rowid = rowid + 100"):
        with pytest.raises(sqlite3.IntegrityError, match="only appended"):
            query(folder.database, sql)


def test_an_answer_waits_for_another_writer(learner):
    path = learner.store.folder.database
    with closing(sqlite3.connect(path, check_same_thread=False)) as other:
        other.execute("INSERT INTO settings VALUES ('minutes', '20', 0)")
        finish = Timer(0.2, other.commit)
        finish.start()
        study(learner, 1)
        finish.join()
    assert answers_in(path) == 1


def test_a_reload_picks_up_another_writer_and_is_free_otherwise(learner):
    catalogue = learner.catalogue
    learner.refresh()
    assert learner.catalogue is catalogue
    query(learner.store.folder.database, "INSERT INTO settings VALUES ('minutes', '20', 0)")
    learner.refresh()
    assert learner.settings.minutes == 20


def test_a_disk_that_fills_at_any_point_stores_all_of_an_answer_or_none(learner):
    path = learner.store.folder.database
    sitting, room = quick_sitting(learner, cards=1), 0
    while True:
        with full_disk(room), suppress(StorageError):
            answer_next(sitting)
            break
        assert (answers_in(path), len(sitting.waiting), learner.schedules) == (0, 1, {})
        assert learner.store.schedules() == {}
        room += 3000
    assert room > 20_000
    assert answers_in(path) == 1
    assert learner.store.schedules() == learner.replayed() != {}


def test_a_damaged_card_costs_only_itself(folder, clock):
    query(folder.database, "DROP TRIGGER cards_no_update")
    query(
        folder.database,
        "UPDATE cards SET card = x'00' WHERE answer = (SELECT max(answer) FROM cards)",
    )
    query(folder.database, "CREATE TRIGGER cards_no_update UPDATE ON cards BEGIN SELECT 1; END")
    with closing(open_learner(folder.path, clock).store) as store:
        first, _, last = store.log.answers()
        assert store.log.card(first.id)[0].skill == QUICK_SKILL
        with pytest.raises(StorageError, match="This card is damaged"):
            store.log.card(last.id)


@pytest.mark.parametrize("seed", range(3))
def test_schedules_and_tallies_rebuilt_from_the_log_equal_the_stored_ones(
    collection, learner, clock, seed
):
    rng = Random(seed)
    for _ in range(40):
        live_a_random_day(collection, clock, rng)
        assert learner.replayed() == learner.store.schedules() == learner.schedules
    expected = {}
    for answer in learner.store.log.answers():
        count, right, ms = expected.get(str(answer.day), (0, 0, 0))
        expected[str(answer.day)] = (count + 1, right + answer.correct, ms + answer.ms)
    tallies = learner.store.tallies.by_day(Scope())
    assert {t.key: (t.answers, t.correct, t.ms) for t in tallies} == expected
    assert {str(day.counts_as) for day in learner.store.days.studied()} == set(expected)
