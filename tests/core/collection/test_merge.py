from datetime import timedelta
from random import Random

import pytest

from lasttake_core.errors import DamagedDataError, LastTakeError, NewerDataError, StorageError
from lasttake_core.store import backups
from support.data_files import DAMAGE, PAGE, QUICK_SKILL, answers_in, full_disk, query, study
from support.old_files import AFTERWARDS, copy_of_format, study_in_format_1
from support.problem_sets import contents, make_set
from support.random_study import RACES, SANE_HOURS, WILD_HOURS, live_a_random_day
from support.study import FakeClock, learner_of


def everything(collection):
    learner = learner_of(collection)
    answers = list(learner.store.log.answers())
    return (
        answers,
        [learner.store.log.card(answer.id) for answer in answers],
        learner.schedules,
        learner.suspended,
        collection.settings,
        collection.positions.all(),
        collection.progress(),
    )


def answer_ids(path):
    return {row[0] for row in query(path, "SELECT id FROM counted_answers")}


@pytest.mark.parametrize("hours", [SANE_HOURS, WILD_HOURS], ids=["true clocks", "wild clocks"])
@pytest.mark.parametrize("seed", range(6))
@pytest.mark.slow
def test_random_histories_merge_alike_in_either_order_and_only_once(
    computer, tmp_path, seed, hours
):
    rng, clocks = Random(seed), (FakeClock(), FakeClock())
    desk = computer("desk", clocks[0])
    for _ in range(rng.randrange(8)):
        live_a_random_day(desk, clocks[0], rng, hours)
    clocks[1].now = clocks[0].now
    laptop = computer("laptop", clocks[1], desk.back_up(tmp_path / "past.db"))

    for turn in range(2):
        for collection, clock in zip((desk, laptop), clocks, strict=True):
            for _ in range(rng.randrange(10)):
                live_a_random_day(collection, clock, rng, hours)
        clocks[0].now = clocks[1].now = max(clock.now for clock in clocks)
        of_desk = desk.back_up(tmp_path / f"desk-{turn}.db")
        of_laptop = laptop.back_up(tmp_path / f"laptop-{turn}.db")
        here, there = answer_ids(of_desk), answer_ids(of_laptop)

        assert (desk.merge(of_laptop), laptop.merge(of_desk)) == (
            len(there - here),
            len(here - there),
        )
        merged = everything(desk)
        assert merged == everything(laptop)
        assert merged[-1].reviews == len(here | there)
        assert learner_of(desk).replayed() == learner_of(desk).schedules
        assert (desk.merge(of_laptop), desk.merge(of_desk)) == (0, 0)
        assert everything(desk) == merged


def test_the_schedule_is_that_of_one_learner_who_did_it_all(computer, clock, tmp_path):
    desk, laptop, alone = (computer(name, clock) for name in ("desk", "laptop", "alone"))
    for days, collection in ((0, desk), (3, laptop), (9, desk), (20, laptop)):
        clock.advance(days=days)
        for each in (collection, alone):
            study(learner_of(each))
    desk.merge(laptop.folder.database)
    assert learner_of(desk).schedules == learner_of(alone).schedules
    assert desk.progress() == alone.progress()


def test_an_undo_and_a_reset_reach_the_other_computer(computer, clock, tmp_path):
    desk = computer("desk", clock)
    sitting = study(learner_of(desk))
    laptop = computer("laptop", clock, desk.back_up(tmp_path / "copy.db"))
    sitting.undo()
    study(learner_of(desk), 1)
    clock.advance(days=1)
    desk.reset([desk.catalogue.skills[QUICK_SKILL]])
    assert laptop.merge(desk.folder.path) == 1
    assert (laptop.progress().reviews, learner_of(laptop).schedules) == (3, {})


def test_two_copies_of_a_format_1_history_share_their_past(computer, clock, tmp_path):
    clock.now = AFTERWARDS + timedelta(days=5)
    files = [copy_of_format(1, tmp_path / name / "progress.db") for name in ("desk", "old")]
    shared = answers_in(files[0])
    for days, path in enumerate(files, 1):
        study_in_format_1(path, AFTERWARDS + timedelta(days=days), answers=days)
        query(path, f"UPDATE positions SET note = 'Day {days}' WHERE note != ''")
    before = files[1].read_bytes()

    desk = computer("desk", clock)
    assert (desk.merge(files[1]), desk.merge(files[1])) == (2, 0)
    assert answers_in(files[0]) == shared + 1 + 2
    assert len(desk.progress().exams) == 1
    (note,) = (each.note for each in desk.positions.all() if each.note)
    assert sorted(note.split(" ¶ ")) == ["Day 1", "Day 2"]
    assert files[1].read_bytes() == before


def test_both_notes_survive_until_the_player_rewrites_them(computer, clock, tmp_path):
    desk = computer("desk", clock)
    desk.positions.add(RACES[0], "first")
    laptop = computer("laptop", clock, desk.back_up(tmp_path / "copy.db"))
    for collection, note in ((desk, "No double"), (laptop, "double")):
        clock.advance(hours=1)
        collection.positions.add(RACES[0], note)
    desk.merge(laptop.folder.database)
    (position,) = desk.positions.all()
    assert position.note == "No double ¶ double"
    desk.positions.annotate(position, "Close")
    desk.merge(laptop.folder.database)
    assert desk.positions.note_on(RACES[0]) == "Close"


def test_a_merge_joins_the_players_choices_but_not_the_computers(computer, clock):
    desk, laptop = computer("desk", clock), computer("laptop", clock)
    desk.change_settings(minutes=20, theme="light", player_names=("Hare",), switches={"epc": False})
    clock.advance(hours=1)
    laptop.change_settings(minutes=30, theme="dark", player_names=("hare2",))
    laptop.switch("trice", False)
    desk.merge(laptop.folder.database)
    settings = desk.settings
    assert (settings.minutes, settings.theme) == (30, "light")
    assert settings.player_names == ("Hare", "hare2")
    assert settings.switches == {"epc": False, "trice": False}


def test_a_switch_keeps_those_that_another_process_has_merged_in(computer, clock):
    desk, laptop = computer("desk", clock), computer("laptop", clock)
    laptop.switch("trice", False)
    computer("desk", clock).merge(laptop.folder.database)
    desk.switch("epc", False)
    assert desk.settings.switches == {"epc": False, "trice": False}


@pytest.fixture
def other(computer, clock, tmp_path):
    laptop = computer("laptop", clock)
    study(learner_of(laptop), 2)
    return laptop.back_up(tmp_path / "other.db")


def test_a_merge_backs_up_first(collection, learner, other):
    study(learner, 3)
    collection.merge(other)
    (backup,) = backups.automatic(collection.folder)
    assert (backup.reason, answers_in(backup.path)) == ("before-merge", 3)


SPOILT = {
    **DAMAGE,
    "newer": lambda path: query(path, "PRAGMA user_version = 999"),
    "missing": lambda path: path.unlink(),
    "no date": lambda path: query(path, "UPDATE days SET day = 'soon'"),
    "no such rating": lambda path: query(
        path, "INSERT INTO events SELECT id + 1, at, day_id, kind, skill, 9, NULL, NULL FROM events"
    ),
}


@pytest.mark.parametrize("fault", SPOILT)
def test_a_bad_file_is_named_and_changes_nothing(collection, learner, other, fault):
    study(learner, 3)
    before = everything(collection)
    SPOILT[fault](other)
    with pytest.raises((DamagedDataError, NewerDataError, StorageError), match=r"other\.db"):
        collection.merge(other)
    learner.load()
    assert everything(collection) == before


def test_a_merge_on_a_full_disk_changes_nothing(collection, learner, other):
    study(learner, 3)
    with full_disk(10 * PAGE), pytest.raises(LastTakeError):
        collection.merge(other)
    assert answers_in(collection.folder.database) == 3
    assert collection.merge(other) == 2


def test_a_switch_that_was_not_touched_undoes_no_later_choice(computer, clock, tmp_path):
    desk = computer("desk", clock)
    desk.switch("epc", True)
    desk.change_settings(player_names=("Hare",))
    laptop = computer("laptop", clock, desk.back_up(tmp_path / "copy.db"))
    clock.advance(hours=1)
    desk.switch("epc", False)
    desk.change_settings(player_names=())
    clock.advance(hours=1)
    laptop.switch("trice", False)
    laptop.change_settings(player_names=("Hare", "hare2"))
    for here, there in ((desk, laptop), (laptop, desk)):
        here.merge(there.folder.path)
        assert here.settings.switches == {"epc": False, "trice": False}
        assert here.settings.player_names == ("hare2",)


def test_after_a_wrong_clock_the_retention_is_the_same_in_any_order(computer, tmp_path):
    clocks = FakeClock(), FakeClock()
    desk, laptop = computer("desk", clocks[0]), computer("laptop", clocks[1])
    study(learner_of(desk), 1)
    clocks[0].advance(days=366)
    desk.change_settings(retention=0.8)
    clocks[1].advance(days=5)
    laptop.change_settings(retention=0.95)
    clocks[0].now = clocks[1].now = clocks[1].now + timedelta(days=1)
    files = [each.back_up(tmp_path / f"{n}.db") for n, each in enumerate((laptop, desk))]
    for _ in range(2):
        for collection, theirs in zip((desk, laptop), files, strict=True):
            collection.merge(theirs)
            # The desk's choice was really made on the second day, and the laptop's on the sixth.
            assert collection.settings.retention == 0.95


def rewrite_a_note(collection, chosen):
    collection.positions.annotate(chosen.positions[0], f"From {collection.folder.path.name}")


def add_a_problem(collection, chosen):
    collection.positions.add(RACES[0], "")
    collection.sets.add(chosen, collection.positions.all())


def delete_a_position(collection, chosen):
    collection.positions.delete(chosen.positions[0])


def delete_the_set(collection, chosen):
    collection.sets.delete(chosen)


def rename_the_set(collection, chosen):
    collection.sets.rename(chosen, collection.folder.path.name)


def use_a_position(collection, chosen):
    collection.sets.create("Another", chosen.positions[:1])


def remove_a_problem(collection, chosen):
    collection.sets.remove(chosen, chosen.positions[:1])


def put_a_problem_back(collection, chosen):
    remove_a_problem(collection, chosen)
    collection.sets.put_back(chosen)


@pytest.mark.parametrize(
    ("on_the_desk", "on_the_laptop"),
    [
        ([delete_a_position], rewrite_a_note),
        ([rewrite_a_note, delete_a_position], rewrite_a_note),
        ([delete_a_position], use_a_position),
        ([delete_the_set], rename_the_set),
        ([rename_the_set, delete_the_set], add_a_problem),
        ([remove_a_problem], put_a_problem_back),
    ],
)
def test_a_deletion_under_a_clock_that_is_ahead_loses_no_later_work(
    computer, tmp_path, on_the_desk, on_the_laptop
):
    clocks = FakeClock(), FakeClock()
    chosen = make_set(desk := computer("desk", clocks[0]))
    laptop = computer("laptop", clocks[1], desk.back_up(tmp_path / "past.db"))
    clocks[0].advance(days=366)
    clocks[1].advance(days=1)
    for change in on_the_desk:
        change(desk, chosen)
    on_the_laptop(laptop, chosen)
    work = [problem for each in contents(laptop).values() for problem in each]
    theirs, ours = laptop.back_up(tmp_path / "laptop.db"), desk.back_up(tmp_path / "desk.db")
    desk.merge(theirs)
    laptop.merge(ours)
    assert contents(desk) == contents(laptop)
    kept = [problem for each in contents(desk).values() for problem in each]
    for (xgid, note), (kept_xgid, kept_note) in zip(work, kept, strict=True):
        assert (xgid, note in kept_note) == (kept_xgid, True)

    # A deletion that knows of that work holds.
    desk.positions.delete(*desk.positions.all())
    desk.merge(theirs)
    assert desk.positions.all() == []
