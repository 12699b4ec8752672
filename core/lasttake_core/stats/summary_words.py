"""A sitting's summary in sentences: what was learnt, what got quicker, what comes tomorrow."""

from msgspec import Struct

from lasttake_core.decks.catalogue import Catalogue
from lasttake_core.decks.lessons import rule_line
from lasttake_core.stats.summary import Summary, Tomorrow
from lasttake_core.store.records import Purpose
from lasttake_core.study.drill import NOTHING_FOUND
from lasttake_core.text.wording import counted, seconds

_MOST_LINES = 4


class Section(Struct, frozen=True):
    heading: str
    lines: tuple[str, ...]


def sections(summary: Summary, purpose: Purpose, catalogue: Catalogue) -> list[Section]:
    if purpose is Purpose.PRACTICE and not summary.answers:
        return [Section("No cards", (NOTHING_FOUND,))]
    learnt = (rule_line(skill.id) or catalogue.title(skill.id) for skill in summary.learnt)
    quicker = (
        f"{catalogue.title(each.skill.id)}: {_time_change(each.before, each.now)}"
        for each in summary.quicker
    )
    found = (
        _placed(summary) if purpose is Purpose.TEST_OUT else Section("You learnt", tuple(learnt)),
        Section("You got quicker", tuple(quicker)[:_MOST_LINES]),
        Section("Tomorrow", _tomorrow(summary.tomorrow, catalogue)),
    )
    return [section for section in found if section.lines]


def _time_change(before: float, now: float) -> str:
    return f"{seconds(before)} → {seconds(now)}".replace(" ", "\N{NO-BREAK SPACE}")


def _placed(summary: Summary) -> Section:
    if not summary.learnt:
        return Section("Where you start", ("The path goes on from where it was.",))
    known = f"You know {counted(len(summary.learnt), 'skill')} already, steps included."
    return Section("Where you start", (known, "The path goes on with the rest."))


def _tomorrow(tomorrow: Tomorrow | None, catalogue: Catalogue) -> tuple[str, ...]:
    if tomorrow is None:
        return ()
    new = (f"New: {catalogue.title(skill.id)}" for skill in tomorrow.new[:_MOST_LINES])
    if tomorrow.reviews:
        return f"{counted(tomorrow.reviews, 'skill')} to review", *new
    return tuple(new) or ("Nothing is due, so there is time for speed work.",)
