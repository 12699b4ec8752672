"""The charts and lists of the Progress screen."""

from collections.abc import Sequence
from datetime import date, timedelta
from functools import partial

from PySide6.QtWidgets import QWidget

from lasttake_core import wording
from lasttake_core.progress.figures import Progress, Timing
from lasttake_core.study.exam_history import in_words, likely_range
from lasttake_core.wording import counted, day_name
from lasttake_desktop.drawing.charts.progress import CalendarChart, CalibrationChart, MasteryChart
from lasttake_desktop.drawing.charts.series import (
    SHORT,
    TALL,
    BarChart,
    RangeChart,
    Sample,
    TimeChart,
)
from lasttake_desktop.screens.lesson import open_lesson
from lasttake_desktop.screens.race.ratings import rating_figures
from lasttake_desktop.shell.context import Context
from lasttake_desktop.widgets.button import Button
from lasttake_desktop.widgets.layout import STRETCH, Box, Item, column, panel, row, shared
from lasttake_desktop.widgets.text import figure, label, paragraph


def overview(context: Context, figures: Progress) -> list[Item]:
    catalogue = context.collection.catalogue
    slips = [
        (each.skill, each.slip, f"{counted(each.times, 'time')}, in {catalogue.title(each.skill)}")
        for each in figures.slips
    ]
    weakest = [(each.skill, catalogue.title(each.skill), each.why) for each in figures.costliest]
    mastery = {
        catalogue.decks[id].title: each for id, each in figures.mastery.items() if each.total
    }
    times = [_times(catalogue.title(each.skill), each, figures.today) for each in figures.timings]
    # What has nothing to show yet is left out.
    findings: list[QWidget | Box | None] = [
        _to_work_on(context, "What costs you most", weakest) if weakest else None,
        _exams(figures),
        _real_matches(figures) if figures.real_matches else None,
        column(label("Races against the solver", "strong"), rating_figures(figures.races))
        if figures.races.races
        else None,
        _to_work_on(context, "Commonest slips", slips) if slips else None,
        CalibrationChart(figures.estimates, figures.bias) if figures.estimates else None,
    ]
    shown = [each for each in findings if each is not None]
    return [
        panel(_headline(figures), margin=16),
        *(_side_by_side(*parts) for parts in (times, shown[:2], shown[2:4], shown[4:]) if parts),
        _side_by_side(
            column(label("Mastery", "strong"), MasteryChart(mastery), gap=6),
            column(CalendarChart(figures.calendar, figures.today), _forecast(figures), gap=16),
        ),
    ]


def _side_by_side(*parts: QWidget | Box) -> Box:
    return shared(*((panel(part, STRETCH, margin=16, gap=0), 1) for part in parts), gap=14)


def _headline(figures: Progress) -> Box:
    words = column(
        label("Am I better?", "small"),
        paragraph(figures.headline, "heading"),
        *map(paragraph, figures.sentences),
        STRETCH,
        gap=6,
    )
    counts = row(
        figure(f"{figures.streak:,}", "day streak"),
        figure(f"{figures.longest_streak:,}", "longest streak"),
        figure(f"{figures.reviews:,}", "answers"),
        gap=28,
    )
    return row(gap=28).add(words, stretch=1).add(column(counts, STRETCH))


def _times(title: str, timing: Timing, today: date) -> TimeChart:
    spell = "" if timing.days == 1 else f", over {timing.days} days"
    samples = [
        Sample(
            start.toordinal(),
            seconds,
            day_name(start, year=start.year != today.year),
            wording.seconds(seconds) + spell,
        )
        for start, seconds in timing.seconds.items()
    ]
    return TimeChart(title, samples, timing.target)


def _exams(figures: Progress) -> RangeChart:
    samples = [
        Sample(
            place,
            exam.equity_lost_per_decision,
            day_name(exam.at, year=True),
            in_words(exam),
            likely_range(exam) if exam.comparable else None,
        )
        for place, exam in enumerate(figures.exams)
    ]
    caption = "Equity lost per decision, with its likely range. Lower is better."
    if not all(exam.comparable for exam in figures.exams):
        caption = (
            "Equity lost per decision. Rings, for another goal or earlier rules, do not compare."
        )
    empty, height = "Take an exam from Today, as a baseline.", TALL if samples else SHORT
    return RangeChart(
        "Exams", caption, samples, wording.equity, empty, least_top=0.02, height=height
    )


def _real_matches(figures: Progress) -> BarChart:
    months = figures.real_matches
    samples = [
        Sample(
            place,
            each.pr,
            f"{each.month:%b %Y}",
            f"PR {each.pr:.1f}, in {counted(each.decisions, 'decision')}",
            is_faint=not each.studying,
        )
        for place, each in enumerate(months)
    ]
    caption = "Race PR by month; lower is better. Faint bars are from before your study."
    return BarChart("Your real matches", caption, samples, "{:g}".format, "", least_top=4)


def _forecast(figures: Progress) -> BarChart:
    samples = [
        Sample(wait, due, day_name(figures.today + timedelta(days=wait)), f"{due} due")
        for wait, due in enumerate(figures.forecast)
    ]
    caption = f"{counted(sum(figures.forecast), 'skill')} to review"
    return BarChart(
        "The next 30 days", caption, samples, "{:g}".format, "", least_top=4, height=SHORT
    )


def _to_work_on(context: Context, title: str, entries: Sequence[tuple[str, str, str]]) -> Box:
    lines = column(label(title, "strong"), gap=7)
    for skill_id, text, note in entries:
        line = row(gap=0).add(column(paragraph(text), paragraph(note, "small"), gap=0), stretch=1)
        if skill := context.collection.catalogue.skills.get(skill_id):
            line.add(Button("Lesson", partial(open_lesson, context, skill), "quiet"))
            line.add(Button("Practise", partial(context.practise, [skill]), "quiet"))
        lines.add(line)
    return lines
