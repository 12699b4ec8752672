"""All that can be said of one position: for the analyser and for `lasttake analyse`."""

from collections.abc import Sequence
from time import perf_counter

from msgspec import Struct

from lasttake_core import solver
from lasttake_core.backgammon.cube import WHOLE_ACTION, CubeAction, best_action, is_beaver
from lasttake_core.cards.pictures import Picture, Ruler, Table, dice_grid, split_bar
from lasttake_core.cards.play_figures import Measure
from lasttake_core.cards.reasons import chance_needed
from lasttake_core.cards.rulers import doubling_ruler
from lasttake_core.formulas import high_fives, trice
from lasttake_core.formulas.method import SHORTEST_PIP_RACE, MethodResult
from lasttake_core.formulas.methods import analyse, analyse_counts
from lasttake_core.position import Situation
from lasttake_core.solver import Truth
from lasttake_core.solver.truth import PricedPlay
from lasttake_core.wastage import Wastage, wastage
from lasttake_core.wording import fixed, number

CONTACT_NOTE = "There is still contact, so the race formulas and the solver do not apply."
UNKNOWN_WASTAGE = (
    "Hit and total wastage depend on best play. They are known for up to two checkers a side, and "
    "for some hypergammon positions."
)


class Report(Struct, frozen=True):
    pips: tuple[int, int]
    results: tuple[MethodResult, ...]
    # None for a report on two bare counts.
    situation: Situation | None = None
    truth: Truth | None = None
    solver_ms: float = 0.0
    wastage: Wastage | None = None
    # Why there is no truth.
    note: str = ""
    # For a race with dice, best first.
    plays: tuple[PricedPlay, ...] = ()
    measure: Measure | None = None

    @property
    def take_point(self) -> float | None:
        """The opponent's in this very race, in percent."""
        if self.situation and self.truth and self.truth.double_take is not None:
            return chance_needed(self.situation, self.truth)
        return None

    @property
    def ruler(self) -> Ruler | None:
        """For two bare counts. A board has the truth at every count instead."""
        if self.situation:
            return None
        verdict = next(each.cube for each in self.results if each.method == trice.METHOD)
        if verdict is None or min(self.pips) < SHORTEST_PIP_RACE:
            return None
        return doubling_ruler(*self.pips, None, redouble=verdict.redouble)


def report_on_counts(roller: int, opponent: int, *, redouble: bool = False) -> Report:
    results = analyse_counts(roller, opponent, redouble=redouble)
    return Report(
        (roller, opponent),
        results,
        note="No smooth race has these counts, so there is no board and no truth. "
        "The methods are for money, with the first count on roll.",
    )


def report_on(situation: Situation, *, doubled: bool = False) -> Report:
    position, results = situation.position, analyse(situation)
    if position.has_contact:
        counted = tuple(each for each in results if each.method is high_fives.METHOD)
        return Report(position.pips, counted, situation, None, 0, wastage(position), CONTACT_NOTE)
    started = perf_counter()
    try:
        truth = solver.solve_turned(situation) if doubled else solver.solve(situation)
    except solver.MatchTooLongError as error:
        return Report(position.pips, results, situation, note=str(error))
    return Report(position.pips, results, situation, truth, 1000 * (perf_counter() - started))


def chances_table(truth: Truth, names: tuple[str, str] = ("Roller", "Opponent")) -> Table:
    rows = (
        _chances(names[0], truth.win, truth.gammon, truth.backgammon, truth.epc[0]),
        _chances(names[1], 1 - truth.win, truth.lose_gammon, truth.lose_backgammon, truth.epc[1]),
    )
    return Table(("", "Wins", "Gammons", "Backgammons", "EPC"), rows).telling()


def equities_table(
    truth: Truth, situation: Situation, whose: str = "Roller's equity", *, doubled: bool = False
) -> Table:
    """With the best action lit, or once `doubled` the best reply."""
    if truth.double_take is None:
        return Table(("", "Before the roll"), ((whose, fixed(truth.no_double)),))
    redouble, best = situation.is_redouble, best_action(truth)
    columns = [action.label(redouble=redouble) for action in WHOLE_ACTION]
    if is_beaver(truth):
        columns[1] = f"{CubeAction.DOUBLE.label(redouble=redouble)}, beaver"
    # Too good is a hold.
    lit = WHOLE_ACTION.index(best) if best in WHOLE_ACTION else 0
    if doubled:
        lit = 1 if truth.taking_gain >= 0 else 2
    equities = map(fixed, (truth.no_double, truth.double_take, 1.0))
    return Table(("", *columns), ((whose, *equities),), highlights=((0, 1 + lit),))


def _chances(
    name: str, win: float, gammon: float, backgammon: float, epc: float
) -> tuple[str, ...]:
    return name, *(f"{100 * share:.2f}%" for share in (win, gammon, backgammon)), f"{epc:.2f}"


def wastage_table(figures: Wastage) -> Table:
    def cell(value: float | None) -> str:
        return "—" if value is None else number(value, 5)

    total = figures.total
    totals = (total.bearoff, total.block, total.hit) if total else (None, None, None)
    return Table(
        ("Roller's wastage", "Bear-off", "Block", "Hit"),
        (
            ("Immediate", "—", cell(figures.immediate_block), cell(figures.immediate_hit)),
            *[("Total", *map(cell, totals))] * bool(total),
        ),
    ).telling()


def wastage_pictures(figures: Wastage) -> tuple[Picture, ...]:
    grid = dice_grid(dict(figures.blocked), "Pips blocked on each of the roller's throws")
    bar = (
        (split_bar(figures.total, "The roller's total wastage, in pips"),) if figures.total else ()
    )
    return wastage_table(figures), *[grid] * (figures.blocked_in_36 > 0), *bar


def plays_figures(ranked: Sequence[PricedPlay], measure: Measure) -> Table:
    """A row for each play, without the columns in which they do not differ."""
    columns = {
        "Play": tuple(map(str, ranked)),
        "Equity": tuple(fixed(each.equity) for each in ranked),
        "Loses": tuple(fixed(each.loss) for each in ranked),
        "Wins": tuple(f"{each.win:.1%}" for each in ranked),
        measure.name: measure.figures,
    }
    always = ("Play", "Equity")
    kept = {
        name: cells for name, cells in columns.items() if name in always or cells[1:] != cells[:-1]
    }
    return Table(tuple(kept), tuple(zip(*kept.values(), strict=True)))
