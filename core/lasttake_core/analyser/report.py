"""All that can be said of one position: for the analyser and for `lasttake analyse`."""

from collections.abc import Sequence
from time import perf_counter

from msgspec import Struct

from lasttake_core.backgammon.cube import WHOLE_ACTION, CubeAction, best_action, is_beaver
from lasttake_core.backgammon.match_equity import MatchTooLongError
from lasttake_core.backgammon.truth import PricedPlay
from lasttake_core.cards.pictures import Ruler, Table
from lasttake_core.cards.play_figures import Measure
from lasttake_core.cards.reasons import chance_needed
from lasttake_core.cards.rulers import doubling_ruler
from lasttake_core.engine import ESTIMATE, EngineError
from lasttake_core.formulas import trice
from lasttake_core.formulas.method import SHORTEST_PIP_RACE, MethodResult
from lasttake_core.formulas.methods import analyse, analyse_counts
from lasttake_core.judge import truth_of
from lasttake_core.position import HYPERGAMMON_CHECKERS, Player, Position, Situation
from lasttake_core.solver import Truth
from lasttake_core.wording import counted, fixed, percent


class Report(Struct, frozen=True):
    pips: tuple[int, int]
    results: tuple[MethodResult, ...]
    # None for a report on two bare counts.
    situation: Situation | None = None
    truth: Truth | None = None
    ms: float = 0.0
    # Why there is no truth, or that it is the engine's estimate.
    note: str = ""
    # For a position with dice, best first.
    plays: tuple[PricedPlay, ...] = ()
    measure: Measure | None = None

    @property
    def take_point(self) -> float | None:
        """The opponent's in this very race, in percent."""
        situation, truth = self.situation, self.truth
        if situation and truth and truth.double_take is not None and not truth.by_engine:
            return chance_needed(situation, truth)
        return None

    @property
    def has_contact(self) -> bool:
        return bool(self.situation and self.situation.position.has_contact)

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
    position, results, started = situation.position, analyse(situation), perf_counter()
    try:
        truth = truth_of(situation, turned=doubled)
    except (MatchTooLongError, EngineError) as error:
        return Report(position.pips, results, situation, note=str(error))
    ms = 1000 * (perf_counter() - started)
    return Report(position.pips, results, situation, truth, ms, _estimate_note(position))


def _estimate_note(position: Position) -> str:
    if not position.has_contact:
        return ""
    is_hypergammon = max(sum(position.roller), sum(position.opponent)) == HYPERGAMMON_CHECKERS
    return f"{ESTIMATE} {AS_BACKGAMMON}" if is_hypergammon else ESTIMATE


def lead_in_words(position: Position, you: Player | None) -> str:
    """In pips, and in percent of the leader's count."""
    roller, opponent = position.pips
    if roller == opponent:
        return f"The race is level, at {roller} pips each."
    leader = Player.ROLLER if roller < opponent else Player.OPPONENT
    who, whose = ("You lead", "your") if leader is you else ("Your opponent leads", "their")
    if you is None:
        who = f"The {leader} leads"
    lead = abs(roller - opponent)
    share = percent(lead / min(position.pips))
    return f"{who} by {counted(lead, 'pip')}, which is {share} of {whose} count."


def chances_table(truth: Truth, names: tuple[str, str] = ("Roller", "Opponent")) -> Table:
    # The engine is not good to a hundredth of a point.
    places = 1 if truth.by_engine else 2
    epcs = [f"{epc:.2f}" for epc in truth.epc] if truth.epc else ["—", "—"]
    shares = (
        (truth.win, truth.gammon, truth.backgammon),
        (1 - truth.win, truth.lose_gammon, truth.lose_backgammon),
    )
    rows = tuple(
        (name, *(f"{share:.{places}%}" for share in own), epc)
        for name, own, epc in zip(names, shares, epcs, strict=True)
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


def plays_figures(ranked: Sequence[PricedPlay], measure: Measure) -> Table:
    """A row for each play, without the columns in which they do not differ."""
    columns = {
        "Play": tuple(map(str, ranked)),
        "Equity": tuple(fixed(each.equity) for each in ranked),
        "Loses": tuple(fixed(each.loss) for each in ranked),
        "Wins": tuple(f"{each.win:.1%}" for each in ranked),
        measure.name: measure.figures,
    }
    if ranked[0].by_engine:
        gammons = (f"{100 * each.gammon:.1f} / {each.lose_gammon:.1%}" for each in ranked)
        columns["Gammons won/lost"] = tuple(gammons)
    always = ("Play", "Equity")
    kept = {
        name: cells for name, cells in columns.items() if name in always or cells[1:] != cells[:-1]
    }
    return Table(tuple(kept), tuple(zip(*kept.values(), strict=True)))


AS_BACKGAMMON = (
    "The engine does not know hypergammon. It takes the other checkers to be off, so it sees no "
    "gammons."
)
