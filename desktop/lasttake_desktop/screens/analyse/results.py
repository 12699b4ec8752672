"""A report on a position: the verdict, the figures behind it, and the methods."""

from msgspec.structs import replace

from lasttake_core.analyser.report import Report, chances_table, equities_table, lead_in_words
from lasttake_core.analyser.workbench import Workbench
from lasttake_core.backgammon.cube import best_action_label
from lasttake_core.backgammon.setup import BOTTOM
from lasttake_core.cards.pictures import methods_table
from lasttake_core.cards.reasons import comparison, mistakes, reply_in_words, why_no_double
from lasttake_core.cards.soundness import true_chance
from lasttake_core.formulas.method import MethodResult
from lasttake_core.formulas.working import whose
from lasttake_core.position import Player
from lasttake_desktop.drawing.board.painter import NAMES
from lasttake_desktop.drawing.pictures import view_of
from lasttake_desktop.widgets.layout import STRETCH, Box, Item, column, row
from lasttake_desktop.widgets.rich_text import working
from lasttake_desktop.widgets.text import label, paragraph

_TYPICAL = "A typical smooth board. Yours may differ by a point or two."


def verdict_items(report: Report, bench: Workbench) -> list[Item]:
    truth, situation = report.truth, report.situation
    if not (truth and situation):
        return [
            label("{} against {}".format(*report.pips), "title"),
            paragraph(report.note, "muted"),
        ]
    you = Player.ROLLER if bench.setup.on_roll == BOTTOM else Player.OPPONENT
    is_doubled = bench.setup.doubled and you is Player.OPPONENT
    judge = "engine" if truth.by_engine else "solver"
    source = "Exact" if truth.exact else f"Estimated by the {judge}"
    equities = equities_table(
        truth, situation, f"{whose(Player.ROLLER, you)} equity", doubled=is_doubled
    )
    if is_doubled:
        opening: list[Item] = [paragraph(reply_in_words(situation, truth), "verdict")]
    else:
        verdict = best_action_label(truth, redouble=situation.is_redouble)
        chance = f"You have {true_chance(truth, you):.1f}%. {why_no_double(situation)}".strip()
        why = comparison(situation, truth, you) if situation.may_double else chance
        opening = [label(verdict, "title"), paragraph(why, "heading")]
    return [
        *opening,
        *([paragraph(lead_in_words(situation.position, you))] if truth.by_engine else []),
        view_of(replace(equities, header=(source, *equities.header[1:]))),
        *map(paragraph, mistakes(situation, truth, doubled=is_doubled)),
        *([paragraph(_TYPICAL, "caveat")] if bench.is_typical else []),
        *([paragraph(report.note, "small")] if report.note else []),
    ]


def figure_items(report: Report, roller_seat: int) -> list[Item]:
    items: list[Item] = []
    if report.truth:
        names = f"{NAMES[roller_seat]}, on roll", NAMES[1 - roller_seat]
        items.append(view_of(chances_table(report.truth, names)))
    return [*items, view_of(ruler)] if (ruler := report.ruler) else items


def method_items(report: Report) -> list[Item]:
    table = methods_table(report.results, report.truth)
    return [*([view_of(table)] if table.rows else []), *map(_worked, report.results)]


def _worked(result: MethodResult) -> Box:
    title = row(label(result.method.title, "strong"), STRETCH)
    caveats = (paragraph(f"Outside its range. {caveat}", "caveat") for caveat in result.caveats)
    return column(title, *caveats, working(result.steps), gap=3)
