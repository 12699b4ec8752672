"""No table cuts a word short, and no chart's line runs through a label, in the smallest window."""

from itertools import combinations, pairwise
from pathlib import Path

import pytest
from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QFontMetricsF
from PySide6.QtWidgets import QTreeWidget

from lasttake_core.decks.courses import LONG_RACE
from lasttake_core.decks.curriculum import DECKS
from lasttake_core.study.drill_order import DrillOrder
from lasttake_desktop.app.window import SMALLEST
from lasttake_desktop.drawing.charts.chart import Chart
from lasttake_desktop.drawing.charts.series import LineChart, Sample
from lasttake_desktop.drawing.pictures import RulerView, TableView
from lasttake_desktop.screens.analyse.what_if import WhatIf
from lasttake_desktop.screens.study.screen import Phase
from lasttake_desktop.widgets import dialogs, theme
from lasttake_desktop.widgets.brush import CENTRE, Brush
from support.problem_sets import make_set
from support.racing import decide, until_asked
from support.simulation import SimulatedLearner

MATCH = Path(__file__).parents[1] / "fixtures" / "hare-tortoise.mat"


def listed(tree):
    for column in range(tree.columnCount()):
        if not tree.isColumnHidden(column):
            heading = 0 if tree.isHeaderHidden() else tree.header().sectionSizeHint(column)
            rows = (tree.model().index(n, column) for n in range(tree.topLevelItemCount()))
            needed = max([heading, *(tree.sizeHintForIndex(each).width() for each in rows)])
            assert tree.columnWidth(column) >= needed, (tree.accessibleName(), column)


@pytest.fixture
def check(player, monkeypatch):
    """Looks at every table and chart on show, and returns their names."""
    player.window.resize(SMALLEST)
    player.window.restyle()
    texts, lines, text, line = [], [], Brush.text, Brush.line

    def noting_text(brush, rect, words, size, colour, *align, bold=False):
        metrics = QFontMetricsF(theme.font(size, bold=bold))
        drawn = metrics.boundingRect(rect, *align or [CENTRE], words).adjusted(1, 2, -1, -2)
        texts.append((words, brush.painter.transform().mapRect(drawn)))
        text(brush, rect, words, size, colour, *align, bold=bold)

    def noting_line(brush, points, *more, **named):
        painter = brush.painter
        area = painter.clipBoundingRect() if painter.hasClipping() else None
        along = (QLineF(*ends).pointAt(n / 20) for ends in pairwise(points) for n in range(21))
        lines.extend(painter.transform().map(p) for p in along if not area or area.contains(p))
        line(brush, points, *more, **named)

    monkeypatch.setattr(Brush, "text", noting_text)
    monkeypatch.setattr(Brush, "line", noting_line)

    def painted(canvas):
        texts.clear()
        lines.clear()
        canvas.grab()
        # A cross is a mark on the line, and no label.
        labels = [(words, box) for words, box in texts if words not in ("", "×")]
        whole = QRectF(canvas.rect()).adjusted(-1, -1, 1, 1)
        assert [words for words, box in labels if not whole.contains(box)] == []
        assert [(a, b) for (a, x), (b, y) in combinations(labels, 2) if x.intersects(y)] == []
        assert [words for words, box in labels if any(map(box.contains, lines))] == []

    def checked():
        player.settle()
        names = set()
        for kind, look in (
            (QTreeWidget, listed),
            (TableView, painted),
            (RulerView, painted),
            (Chart, painted),
        ):
            for each in player.window.findChildren(kind):
                if each.isVisible():
                    look(each)
                    names.add(each.accessibleName())
        return names

    return checked


@pytest.mark.parametrize(
    "text",
    [
        "XGID=-E-D-E------A---------c---:0:0:1:53:0:0:0:0:10",
        "XGID=-AABBCBAAAA-------------b-:0:0:1:11:0:0:0:0:10",
        "XGID=--ABCDC---A-A--a-a-dcbbb--:1:1:1:D:0:0:3:0:10",
        "XGID=-b-----A------------------:0:0:1:00:0:0:0:0:10",
        "108 119 at 2-4 to 7",
    ],
)
def test_the_analyser(player, check, text, monkeypatch):
    monkeypatch.setattr(WhatIf, "longest", 3)
    player.window.analyse_text(text)
    player.settle()
    player.click("▶  What each method says")
    assert check()
    plays = player.page.plays.listing
    assert not plays.isVisible() or plays.horizontalScrollBar().maximum() == 0


def test_a_time_chart_lines_up_with_the_chart_below_though_a_day_has_no_time(qapp):
    days = [Sample(day, 50, f"{day} Mar") for day in (1, 2, 5)]
    times = LineChart("Seconds", "", days[1:], str, "", target=8, along=days)
    shares = LineChart("Right", "", days, str, "")
    assert [s.at.x() for s in times.spots()] == [s.at.x() for s in shares.spots()][1:]


@pytest.mark.slow
def test_every_other_screen(player, check, qtbot, monkeypatch):
    monkeypatch.setattr(dialogs, "confirm", lambda *_: True)
    collection, context, seen = player.collection, player.context, set()
    SimulatedLearner(collection).study(4)
    chosen = make_set(collection)
    drill = DrillOrder(("over-the-board.cube-action", "checker-play.bear-in"), length=4)
    sittings = collection.practice.drill(drill), collection.exam(), collection.final(LONG_RACE)
    for sitting in sittings:
        context.start_sitting.emit(sitting)
        player.settle()
        while player.page.phase is not Phase.SUMMARY:
            if player.page.phase is Phase.FEEDBACK:
                player.keys("M")
                seen |= check()
                player.keys("Return")
            else:
                player.answer(right=False)
        seen |= check()
        player.keys("Esc")
    player.keys("Ctrl+3", "Ctrl+Tab", "Ctrl+Tab", "Return")
    while until_asked(player):
        decide(player, well=False)
    seen |= check()
    player.keys("Esc")
    player.window.import_paths([MATCH])
    player.settle()
    player.page.player.pick({"Hare", "Tortoise"})
    seen |= check()
    player.click("Add")
    context.show_set.emit(chosen.id)
    for key in (
        "Ctrl+2",
        "Ctrl+3",
        *["Ctrl+Tab"] * 3,
        "Ctrl+5",
        "Ctrl+6",
        "Ctrl+Tab",
        "Ctrl+P",
        "F1",
        "F2",
    ):
        player.keys(key)
        seen |= check()
    for _ in DECKS:
        player.keys("Down")
        seen |= check()
    every = {"Misses", "Skills", "Problems", "Cards", "Your errors", "Races played", "Your exams"}
    every |= {"Decisions", "Matches", "Saved positions", "Past answers", "Courses and decks"}
    assert every - seen == set()
