"""The race PR, as Practise and Progress show it."""

from lasttake_core.collection import RaceTotals
from lasttake_core.wording import counted
from lasttake_desktop.widgets.layout import STRETCH, Box, column, row
from lasttake_desktop.widgets.text import figure, paragraph

ABOUT_PR = (
    "A PR is 500 times the equity lost per unforced decision, and lower is better. A whole "
    "match's is mostly hard plays with contact, so do not compare the two: a race's checker PR "
    "should be far lower, and its cube PR rests on few decisions."
)


def rating_figures(totals: RaceTotals) -> Box:
    figures = (
        figure(str(each), f"{name} PR, {counted(each.decisions, 'decision')}")
        for name, each in (("cube", totals.cube), ("checker", totals.plays))
    )
    played = figure(f"{totals.races:,}", "race played" if totals.races == 1 else "races played")
    return column(row(*figures, played, STRETCH, gap=36), paragraph(ABOUT_PR, "small"), gap=8)
