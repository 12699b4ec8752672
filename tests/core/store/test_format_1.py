"""Every later version must open this file of format 1. Mend the code, never the file."""

import json
import shutil
import zlib
from contextlib import closing
from datetime import datetime
from pathlib import Path

import msgspec
import pytest

from lasttake_core.cards.marking import mark
from lasttake_core.stats.progress import progress
from lasttake_core.store import backups
from lasttake_core.store.folder import DataFolder
from support.data_files import answers_in, query, study
from support.study import open_learner

FIXTURE = Path(__file__).parents[2] / "fixtures" / "format-1.db"
EVENTS = "rating test-out undo reset suspend resume retention day-turn exam day-done"
MODES = "new review retry speed practice test-out exam"
PICTURES = {"Ruler", "Table", "DiceGrid", "SplitBar"}


@pytest.fixture
def original(tmp_path):
    return Path(shutil.copy(FIXTURE, tmp_path / "original.db"))


@pytest.fixture
def learner(tmp_path, clock):
    clock.now = datetime.fromisoformat("2027-03-04T22:00+01:00")
    shutil.copy(FIXTURE, tmp_path / "progress.db")
    opened = open_learner(tmp_path, clock)
    with closing(opened.store):
        yield opened


def holds(new, old):
    """Whether all of `old` is in `new`, which may have gained fields."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) >= len(old) and all(map(holds, new, old))
    return new == old


def test_the_file_has_some_of_everything(original, learner):
    assert query(original, "PRAGMA user_version") == [(1,)]
    assert {kind for (kind,) in query(original, "SELECT kind FROM events")} == set(EVENTS.split())
    cards = [learner.store.log.card(answer.id)[0] for answer in learner.store.log.answers()]
    assert len({card.skill.partition(".")[0] for card in cards}) == 10
    assert {type(each).__name__ for card in cards for each in card.pictures} == PICTURES
    assert {answer.mode for answer in learner.store.log.answers()} == set(MODES.split())


def test_every_card_reads_as_it_was_stored_and_gives_its_verdict(original, learner):
    for answer_id, stored in query(original, "SELECT answer, card FROM cards"):
        card, (*lead_in, typed) = learner.store.log.card(answer_id)
        assert holds(json.loads(msgspec.json.encode(card)), json.loads(zlib.decompress(stored)))
        assert mark(card, typed, lead_in).right == learner.store.log.answer(answer_id).correct


def test_its_skills_still_exist_and_its_schedules_follow_from_its_log(original, learner):
    skills = {skill for (skill,) in query(original, "SELECT skill FROM answers")}
    assert skills <= learner.catalogue.skills.keys()
    due = dict(query(original, "SELECT skill, due_day FROM schedules"))
    for schedules in (learner.schedules, learner.replayed()):
        assert {skill: str(each.due_day) for skill, each in schedules.items()} == due


def test_its_settings_positions_and_statistics(original, learner):
    settings = learner.settings
    assert (settings.theme, settings.retention, settings.day_turns_at) == ("dark", 0.85, 5)
    assert (learner.deck_is_on("contact-wastage"), learner.suspended) == (False, {"epc.smooth"})
    assert "From Zoë's club night" in [each.note for each in learner.store.positions.saved()]
    assert [each.label for each in learner.store.positions.imports()] == ["hare-tortoise.mat"]
    figures = progress(learner)
    assert (figures.reviews, figures.streak) == (answers_in(original) - 1, 4)
    assert [exam.decisions for exam in figures.exams] == [20]


def test_it_can_be_restored_and_studied_on(original, tmp_path, clock):
    folder = DataFolder.at(tmp_path / "new laptop")
    with folder.exclusive():
        backups.restore(folder, original, clock())
    learner = open_learner(folder.path, clock)
    with closing(learner.store):
        study(learner, 3)
    assert answers_in(folder.database) == answers_in(original) + 3
