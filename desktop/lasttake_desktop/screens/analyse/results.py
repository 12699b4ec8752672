"""A report on a position: the truth, the methods side by side, and each one's working."""

from lasttake_core.analysis import MethodResult, side_by_side
from lasttake_core.analysis.report import UNKNOWN_WASTAGE, Report, truth_tables, wastage_pictures
from lasttake_core.cube import best_action_label
from lasttake_core.position import Owner
from lasttake_desktop.board.painter import NAMES
from lasttake_desktop.pictures import view_of
from lasttake_desktop.widgets.layout import STRETCH, Box, Item, column, row
from lasttake_desktop.widgets.rich_text import working
from lasttake_desktop.widgets.text import label, paragraph


def verdict_items(report: Report, roller_seat: int) -> list[Item]:
    truth, situation = report.truth, report.situation
    names = f"{NAMES[roller_seat]}, on roll", NAMES[1 - roller_seat]
    if truth and situation:
        items: list[Item] = [
            row(
                label(best_action_label(truth, redouble=situation.owner is Owner.ROLLER), "title"),
                STRETCH,
                label("Exact" if truth.exact else "Estimated by the solver", "small"),
            ),
            *map(view_of, truth_tables(truth, situation, names)),
        ]
    else:
        counts = label("{} against {}".format(*report.pips), "title")
        items = [counts, paragraph(report.note, "muted")]
    if report.wastage:
        items += map(view_of, wastage_pictures(report.wastage))
        if report.wastage.total is None:
            items.append(paragraph(UNKNOWN_WASTAGE, "small"))
    if ruler := report.ruler:
        items.append(view_of(ruler))
    if (methods := side_by_side(report.results, truth)).rows:
        items.append(view_of(methods))
    return items


def working_items(report: Report) -> list[Item]:
    return [_worked(result) for result in report.results]


def _worked(result: MethodResult) -> Box:
    title = row(label(result.title, "strong"), STRETCH)
    caveats = (paragraph(f"Outside its range. {caveat}", "caveat") for caveat in result.caveats)
    return column(title, *caveats, working(result.steps), gap=3)
