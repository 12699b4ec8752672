"""The charts and lists of the Progress screen."""

from collections.abc import Sequence
from datetime import date, timedelta
from functools import partial

from PySide6.QtWidgets import QWidget

from lasttake_core import wording
from lasttake_core.cards.pictures import SplitBar
from lasttake_core.decks.catalogue import Catalogue
from lasttake_core.progress.figures import Progress
from lasttake_core.progress.trends import MethodTrend, Timing
from lasttake_core.study.check import CheckScore
from lasttake_core.study.exam_history import in_words
from lasttake_core.wording import counted, day_name, percent
from lasttake_desktop.drawing.charts.progress import CalendarChart, CalibrationChart, MasteryChart
from lasttake_desktop.drawing.charts.series import SHORT, TALL, BarChart, LineChart, Sample
from lasttake_desktop.drawing.pictures import view_of
from lasttake_desktop.screens.lesson import open_lesson
from lasttake_desktop.screens.race.ratings import rating_figures
from lasttake_desktop.shell.context import Context
from lasttake_desktop.widgets.button import Button
from lasttake_desktop.widgets.layout import STRETCH, Box, Item, column, panel, row, shared
from lasttake_desktop.widgets.text import label, paragraph

# By whether answers are timed.
_OF_THE_CHECKS = {True: "right and in time", False: "right"}
_NONE = "No check has asked this yet."


def overview(context: Context, figures: Progress, *, is_filtered: bool) -> list[Item]:
    """It opens with the three methods, or with the skills that the filter has picked."""
    catalogue = context.collection.catalogue
    slips = [
        (
            each.skill,
            each.slip,
            f"This accounts for {counted(each.times, 'miss')} in “{catalogue.title(each.skill)}”.",
        )
        for each in figures.slips
    ]
    weakest = [(each.skill, catalogue.title(each.skill), each.why) for each in figures.costliest]
    mastery = {
        catalogue.decks[id].title: each
        for id, each in figures.mastery.items()
        if each.begun or (each.total and context.collection.is_on(catalogue.decks[id]))
    }
    if is_filtered or not any(each.checks for each in figures.methods):
        trends = [_skill(catalogue, each, figures.today) for each in figures.timings]
    else:
        trends = [_method(catalogue, each, figures.today) for each in figures.methods]
    # What has nothing to show yet is left out.
    findings: list[QWidget | Box | None] = [
        _to_work_on(context, "What costs you most", weakest) if weakest else None,
        _exams(figures) if figures.exams and not is_filtered else None,
        _real_matches(figures) if figures.real_matches else None,
        column(label("Races against the solver", "strong"), rating_figures(figures.races))
        if figures.races.races
        else None,
        _to_work_on(context, "Commonest slips", slips) if slips else None,
        CalibrationChart(figures.estimates, figures.bias) if figures.estimates else None,
    ]
    shown = [each for each in findings if each is not None]
    return [
        panel(
            _headline(
                figures, is_filtered=is_filtered, is_timed=context.collection.settings.timing
            ),
            margin=16,
        ),
        *(_side_by_side(*parts) for parts in (trends, shown[:2], shown[2:4], shown[4:]) if parts),
        _side_by_side(
            column(label("Your skills", "strong"), MasteryChart(mastery), gap=6),
            column(
                CalendarChart(figures.calendar, figures.today, figures.longest_streak),
                _forecast(figures),
                gap=16,
            ),
        ),
    ]


def _side_by_side(*parts: QWidget | Box) -> Box:
    return shared(*((panel(part, STRETCH, margin=16, gap=0), 1) for part in parts), gap=14)


def _headline(figures: Progress, *, is_filtered: bool, is_timed: bool) -> Box:
    verdict, *changes = figures.sentences or ["From your third day, this says what has changed."]
    words = column(paragraph(verdict, "heading"), *map(paragraph, changes), STRETCH, gap=5)
    if is_filtered:
        return words
    week = (
        _week(figures.checks, is_timed=is_timed)
        if figures.checks.cards
        else column(paragraph(figures.headline, "muted"), STRETCH)
    )
    return shared((week, 2), (words, 3), gap=36)


def _week(checks: CheckScore, *, is_timed: bool) -> Box:
    """The bar shows that a low share may come from slow answers, and not from wrong ones."""
    timed = ("In time", checks.fluent), ("Right but slow", checks.right - checks.fluent)
    right = timed if is_timed else (("Right", checks.right),)
    parts = *right, ("Wrong or helped", checks.cards - checks.right)
    title = f"You answered {counted(checks.cards, 'check card')} in the last 7 days."
    share = label(percent(checks.share), "numeral"), label(_OF_THE_CHECKS[is_timed], "heading")
    return column(row(*share, STRETCH), view_of(SplitBar(parts, title)), STRETCH, gap=2)


def _sample(day: date, today: date, value: float, words: str) -> Sample:
    return Sample(day.toordinal(), value, day_name(day, year=day.year != today.year), words)


def _shares(caption: str, samples: list[Sample]) -> LineChart:
    return LineChart(
        "Right answers", caption, samples, "{:g}%".format, _NONE, least_top=100, height=SHORT
    )


def _method(catalogue: Catalogue, trend: MethodTrend, today: date) -> Box:
    """Harder skills join the check as they are learnt, so bare seconds would seem to rise."""
    times = [
        _sample(
            each.day,
            today,
            each.seconds / each.target,
            f"{wording.seconds(each.seconds)} a card, against {wording.seconds(each.target)}",
        )
        for each in trend.checks
        if each.seconds and each.target
    ]
    shares = [
        _sample(
            each.day, today, 100 * each.right / each.cards, f"{each.right} of {each.cards} right"
        )
        for each in trend.checks
    ]
    latest = "On {}: {}" if trend.days == 1 else "From {}: {}"
    captions = [latest.format(s[-1].when, s[-1].words) if s else "" for s in (times, shares)]
    against = LineChart(
        "Your time against the target",
        captions[0],
        times,
        "{:g} ×".format,
        "",
        target=1,
        along=shares,
    )
    return column(
        label(catalogue.decks[trend.deck].title, "heading"),
        *([against] if times else []),
        _shares(captions[1], shares),
        gap=6,
    )


def _skill(catalogue: Catalogue, timing: Timing, today: date) -> Box:
    times = [
        _sample(day, today, seconds, wording.seconds(seconds))
        for day, seconds in timing.seconds.items()
    ]
    shares = [
        _sample(day, today, 100 * share, f"{percent(share)} right")
        for day, share in timing.accuracy.items()
    ]
    now = f"Lately {times[-1].words}, against a target of {timing.target:g} s" if times else ""
    seconds = LineChart(
        "Seconds a card", now, times, "{:g} s".format, "", target=timing.target, along=shares
    )
    return column(
        label(catalogue.title(timing.skill), "heading"),
        *([seconds] if times else []),
        _shares(f"Lately {shares[-1].words}" if shares else "", shares),
        gap=6,
    )


def _exams(figures: Progress) -> BarChart:
    samples = [
        Sample(
            place,
            exam.equity_lost_per_decision,
            day_name(exam.at),
            in_words(exam),
            is_faint=not exam.comparable,
        )
        for place, exam in enumerate(figures.exams)
    ]
    caption = "This is the equity lost per decision, so lower is better."
    if not all(exam.comparable for exam in figures.exams):
        caption = "Equity lost per decision. A faint bar is an exam with another mix of races."
    return BarChart("Exams", caption, samples, wording.equity, "", least_top=0.02, height=TALL)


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
