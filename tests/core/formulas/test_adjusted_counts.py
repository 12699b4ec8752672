import re
from random import Random

import pytest

from lasttake_core.formulas import eight_nine_twelve, isight, keith, thorp
from lasttake_core.formulas.verdict import Doubling
from lasttake_core.notation import write_xgid
from lasttake_core.position import Position, Situation, side_of
from lasttake_core.sampling import game_race, position_where
from support.gnubg import needs_gnubg, run_gnubg

# 57 pips against 68, with three checkers on the ace point and a gap on the 4 point.
RACE = Position(side_of(3, 2, 2, 0, 4, 4), side_of(0, 1, 2, 4, 4, 4))
REPORTS = (
    r"(Keith Count Leader  .*?)(Isight Count Leader.*?)"
    r"(Thorp Count Leader  .*?)(Leader Pip.*?percent ahead\n.*?\n)"
)


def values(verdict):
    return [step.value for step in verdict.steps]


def test_keith_by_hand():
    assert values(keith.verdict(RACE)) == [63, 72, 68, 4, "Double, take"]
    assert str(keith.verdict(RACE, redouble=True)) == "No redouble"


def test_isight_by_hand():
    assert values(isight.verdict(RACE)) == [60, 68, 8, 76, "Double, take"]


def test_thorp_by_hand():
    assert values(thorp.verdict(RACE)) == [85, 93.5, 93, 0.5, "Double, take"]


@pytest.mark.parametrize(("count", "raised"), [(30, 30), (31, 34.1)])
def test_thorp_adds_a_tenth_only_over_30(count, raised):
    assert thorp.raised_step(count).value == raised


@pytest.mark.parametrize(
    ("opponent", "centred", "owned"),
    [
        (107, "No double", "No redouble"),
        (108, "Double, take", "No redouble"),
        (109, "Double, take", "Redouble, take"),
        (112, "Double, take", "Redouble, take"),
        (113, "Double, pass", "Redouble, pass"),
    ],
)
def test_eight_nine_twelve_at_100_pips(opponent, centred, owned):
    assert str(eight_nine_twelve.verdict(100, opponent)) == centred
    assert str(eight_nine_twelve.verdict(100, opponent, redouble=True)) == owned


@pytest.fixture(scope="module")
def gnubg_reports():
    """For 400 races near a cube decision, what GNU Backgammon prints for each method."""
    rng = Random(1)
    races = [
        position_where(rng, game_race, lambda race: 55 < isight.roller_chance(race) < 90)
        for _ in range(400)
    ]
    commands = ["set player both human", "set display off", "new game"]
    for race in races:
        commands.append(f"set xgid {write_xgid(Situation(race))}")
        commands += [f"show {method}" for method in ("keith", "isight", "thorp", "8912")]
    reports = re.findall(REPORTS, run_gnubg(commands), re.DOTALL)
    return list(zip(races, reports, strict=True))


def counts(report):
    return [float(figure) for figure in re.findall(r": +(-?[\d.]+)", report)]


def action(report):
    """Whether GNU Backgammon would double, redouble and take."""
    words = report.strip().splitlines()[-1]
    return (
        not words.startswith("No"),
        words.startswith("Re") or "Drop" in words,
        "Drop" not in words,
    )


def our_action(verdict, *race):
    double, redouble = verdict(*race), verdict(*race, redouble=True)
    return double.doubling is Doubling.YES, redouble.doubling is Doubling.YES, double.take


@needs_gnubg
def test_keith_agrees_with_gnubg(gnubg_reports):
    for race, (report, *_) in gnubg_reports:
        roller, raised, opponent = counts(report)
        assert values(keith.verdict(race))[:3] == [roller, int(raised), opponent]
        # GNU Backgammon keeps the fraction of the seventh, which moves its verdict at two edges,
        # and it passes at a difference of exactly 2, which is Keith's last take.
        if int(raised) - opponent not in (3, 4) and raised - opponent != 2:
            assert our_action(keith.verdict, race) == action(report), race


@needs_gnubg
def test_isight_agrees_with_gnubg(gnubg_reports):
    for race, (_, report, *_) in gnubg_reports:
        roller, opponent, _lead, chance, _action = values(isight.verdict(race))
        assert [roller, opponent, round(chance, 1)] == counts(report), race
        assert our_action(isight.verdict, race) == action(report), race


@needs_gnubg
def test_thorp_agrees_with_gnubg(gnubg_reports):
    for race, (*_, report, _) in gnubg_reports:
        _, raised, opponent = counts(report)
        assert values(thorp.verdict(race))[:3] == counts(report), race
        # Exactly two behind is Thorp's last take; GNU Backgammon passes it.
        if opponent - raised != 2:
            assert our_action(thorp.verdict, race) == action(report), (race, report)


@needs_gnubg
def test_eight_nine_twelve_agrees_with_gnubg(gnubg_reports):
    for race, (*_, report) in gnubg_reports:
        assert list(race.pips) == counts(report)
        # A lead of exactly 8, 9 or 12 percent falls either way in GNU Backgammon's floats.
        if values(eight_nine_twelve.verdict(*race.pips))[1] not in (8, 9, 12):
            double, _, take = action(report)
            # It swaps the words "Double" and "Redouble" here, so read the range that it names.
            redouble = "ahead > 9" in report or not take
            assert our_action(eight_nine_twelve.verdict, *race.pips) == (double, redouble, take)
