"""Where the day's study has got to, so that it can be left and taken up again."""

import zlib
from datetime import date
from random import Random

import msgspec

from lasttake_core.cards.request import Request
from lasttake_core.store.records import Mode, SettingRecord
from lasttake_core.study.learner import Learner
from lasttake_core.study.tickets import Ticket, new_seed

# The name of its row among the settings. It belongs to the computer.
_NAME = "bookmark"


class _Place(msgspec.Struct, frozen=True, array_like=True):
    """A ticket, less its seed: a card that was on show is not asked again."""

    skill: str
    mode: Mode
    review: int
    request: Request
    lesson_first: bool
    rank: int


class _Stored(msgspec.Struct, frozen=True):
    basis: int
    places: tuple[_Place, ...]
    done: int
    seconds_left: float


class Bookmark(msgspec.Struct, frozen=True):
    tickets: tuple[Ticket, ...]
    # The cards before them.
    done: int
    seconds_left: float


def basis_of(learner: Learner, day: date, answers: int) -> int:
    """A bookmark holds until any of this changes. `answers` counts those of the day's study."""
    settings = learner.settings
    active = [id for id, skill in learner.catalogue.skills.items() if learner.is_active(skill)]
    choices = settings.minutes, settings.saved_per_day, settings.goal, settings.goal_day
    begun_before = sum(each.first_day < day for each in learner.schedules.values())
    return zlib.crc32(msgspec.json.encode((day, answers, choices, active, begun_before)))


def as_setting(bookmark: Bookmark, basis: int) -> SettingRecord:
    places = tuple(
        _Place(t.skill.id, t.mode, t.review, t.request, t.lesson_first, t.rank)
        for t in bookmark.tickets
    )
    stored = _Stored(basis, places, bookmark.done, bookmark.seconds_left)
    return SettingRecord(_NAME, msgspec.json.encode(stored).decode(), 0)


def read_bookmark(learner: Learner, rng: Random, basis: int) -> Bookmark | None:
    stored = learner.store.decoded(_NAME, _Stored)
    if not stored or stored.basis != basis or not stored.places:
        return None
    skills = learner.catalogue.skills
    tickets = tuple(
        Ticket(skills[p.skill], p.mode, p.review, new_seed(rng), p.request, p.lesson_first, p.rank)
        for p in stored.places
        # The placement test may have passed it since.
        if not (p.mode is Mode.NEW and learner.has_passed(p.skill))
    )
    return Bookmark(tickets, stored.done, stored.seconds_left)
