"""The charts and lists of the Progress screen."""

from collections.abc import Sequence
from datetime import timedelta
from functools import partial

from PySide6.QtWidgets import QWidget

from lasttake_core.stats.exams import in_words
from lasttake_core.stats.progress import Progress
from lasttake_core.text import wording
from lasttake_core.text.wording import counted, day_name
from lasttake_desktop.charts.calendar import CalendarChart
from lasttake_desktop.charts.calibration import CalibrationChart
from lasttake_desktop.charts.mastery import MasteryChart
from lasttake_desktop.charts.series import BarChart, LineChart, Sample
from lasttake_desktop.screens.lesson import open_lesson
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
    return [
        _side_by_side(_headline(figures)),
        _side_by_side(_pace(figures), CalendarChart(figures.calendar, figures.today)),
        _side_by_side(
            _to_work_on(context, "Commonest slips", slips, "No known mistake has come up."),
            _to_work_on(context, "What costs you most", weakest, "Nothing stands out yet."),
        ),
        _side_by_side(CalibrationChart(figures.estimates, figures.bias), _exams(figures)),
        _side_by_side(
            column(label("Mastery", "strong"), MasteryChart(mastery), gap=6), _forecast(figures)
        ),
    ]


def _side_by_side(*parts: QWidget | Box) -> Box:
    return shared(*((panel(part, STRETCH, margin=16, gap=0), 1) for part in parts), gap=14)


def _headline(figures: Progress) -> Box:
    counts = (
        figure(f"{figures.streak:,}", "day streak"),
        figure(f"{figures.longest_streak:,}", "longest streak"),
        figure(f"{figures.reviews:,}", "answers"),
    )
    return column(
        label("Am I better?", "strong"),
        *map(paragraph, figures.sentences),
        row(*counts, STRETCH, gap=52),
        gap=10,
    )


def _pace(figures: Progress) -> LineChart:
    samples = [
        Sample(start.toordinal(), pace, day_name(start, year=start.year != figures.today.year))
        for start, pace in figures.pace.items()
    ]
    caption, empty = "1× is a fluent player; lower is better", "No timed answers yet."
    return LineChart("Time against target", caption, samples, "{:.2g}×".format, empty, least_top=2)


def _exams(figures: Progress) -> BarChart:
    samples = [
        Sample(
            place,
            exam.equity_lost_per_decision,
            day_name(exam.at, year=True),
            f"; {in_words(exam)}, in {wording.duration(exam.seconds)}",
            exam.comparable,
        )
        for place, exam in enumerate(figures.exams)
    ]
    caption = "Equity lost per decision; lower is better"
    if not all(exam.comparable for exam in figures.exams):
        caption = "Equity lost per decision; thin bars are not comparable"
    return BarChart(
        "Exams", caption, samples, wording.equity, "Take one from Today.", least_top=0.02
    )


def _forecast(figures: Progress) -> BarChart:
    samples = [
        Sample(wait, due, day_name(figures.today + timedelta(days=wait)), " due")
        for wait, due in enumerate(figures.forecast)
    ]
    caption = f"{counted(sum(figures.forecast), 'skill')} to review"
    return BarChart(
        "The next 30 days", caption, samples, "{:g}".format, "", least_top=4, height=290
    )


def _to_work_on(
    context: Context, title: str, entries: Sequence[tuple[str, str, str]], empty: str
) -> Box:
    lines = column(label(title, "strong"), gap=7)
    for skill_id, text, note in entries:
        line = row(gap=0).add(column(paragraph(text), paragraph(note, "small"), gap=0), stretch=1)
        if skill := context.collection.catalogue.skills.get(skill_id):
            line.add(Button("Lesson", partial(open_lesson, context, skill), "quiet"))
            line.add(Button("Practise", partial(context.practise, [skill]), "quiet"))
        lines.add(line)
    return lines if entries else lines.add(paragraph(empty, "small"))
