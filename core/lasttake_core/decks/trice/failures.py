"""Cards on seeing when the Trice rule fails, and what on the board makes it fail."""

from random import Random

from msgspec.structs import replace

from lasttake_core.backgammon.cube import AS_TAKER, CubeAction, cost
from lasttake_core.cards.board_view import DOUBLED
from lasttake_core.cards.card import Card, Claim, Slip
from lasttake_core.cards.causes import Cause, marks_of, net_penalty, reason_for
from lasttake_core.cards.request import TAKER, Reach, Request
from lasttake_core.cards.skill import Cases, Kind, NoCardError, skill
from lasttake_core.decks.shared.cube_cards import decision_card
from lasttake_core.decks.shared.examples import card_where
from lasttake_core.decks.shared.races import counts_given, position_for, require_side, with_cube
from lasttake_core.decks.trice.cards import SHORTEST_RACE, TriceSlip
from lasttake_core.decks.trice.low_points import adjusted_action
from lasttake_core.formulas import trice
from lasttake_core.formulas.verdict import advised
from lasttake_core.formulas.working import Step
from lasttake_core.position import Player, Position, pip_count
from lasttake_core.sampling import game_race, position_where, with_more_lead
from lasttake_core.solver import Truth, solve

HOLDS = "holds"
# The wrong action loses at least this much, so that the board is a clear case.
CLEAR_LOSS = 0.04
_LONGEST_RACE = 90
# Pips by which a race from a game may be moved, to bring it to the edge of the take.
_FURTHEST_MOVE = 6
_SOLVES = 10
# Where the rule holds, no cause is worth more pips than this.
_MUCH_ALIKE = 2
_QUESTIONS = {
    CubeAction.TAKE: "By the counts, the Trice rule says take. Look at the checkers: do you take?",
    CubeAction.PASS: "By the counts, the Trice rule says pass. Look at the checkers: do you take?",
}
_NOTHING = "Nothing on the board is big enough to overturn the counts."


@skill(
    "trice.when-it-fails",
    seconds=15,
    kind=Kind.CHOICE,
    requires=[adjusted_action],
    reach=Reach((30, 70), TAKER, owned=True),
    cases=Cases((HOLDS, *map(str, Cause)), is_defining=lambda card: card.case != HOLDS),
    example=card_where(lambda card: card.case == Cause.STACKS),
)
def when_it_fails(rng: Random, request: Request) -> Card:
    require_side(request, Player.OPPONENT)
    cause = _wanted_cause(rng, request)
    for _ in range(_SOLVES):
        race = position_where(
            rng, lambda rng: _near_the_edge(rng, request, cause), lambda race: _shows(race, cause)
        )
        situation = with_cube(race, request.cube or 1)
        truth = solve(situation)
        if _solver_agrees(race, cause, truth):
            card = decision_card(situation, truth, AS_TAKER, _steps(race))
            return _explained(card, race, cause)
    raise NoCardError("No clear case turned up.")


def _wanted_cause(rng: Random, request: Request) -> Cause | None:
    if request.case in tuple(Cause):
        return Cause(request.case)
    holds = not request.defining and (request.case == HOLDS or rng.random() < 0.5)
    return None if holds else rng.choice(tuple(Cause))


def _past_last_take(race: Position) -> int:
    return race.pips[1] - trice.last_take(race.pips[0])


def _near_the_edge(rng: Random, request: Request, cause: Cause | None) -> Position:
    """A real race, moved to where the cause would change the rule's answer."""

    def suits(race: Position) -> bool:
        roller = pip_count(race.roller)
        return (
            SHORTEST_RACE <= roller <= _LONGEST_RACE
            and abs(_past_last_take(race)) <= _FURTHEST_MOVE
            and (cause is None or _stands_out(race, cause))
        )

    race = position_for(rng, request, game_race, suits)
    if cause:
        past = 0 if net_penalty(race, cause) > 0 else 1
    else:
        past = rng.choice((0, 1) if request.boundary else (-1, 0, 0, 1, 1, 2))
    return with_more_lead(rng, race, past - _past_last_take(race))


def _stands_out(race: Position, cause: Cause) -> bool:
    """It is at least three times the size of all the others together."""
    size = abs(net_penalty(race, cause))
    others = (abs(net_penalty(race, other)) for other in Cause if other is not cause)
    return size > 0 and 3 * sum(others) <= size


def _overturns(race: Position, pips: int) -> bool:
    past = _past_last_take(race)
    return (past > 0) != (past + pips > 0)


def _shows(race: Position, cause: Cause | None) -> bool:
    if cause:
        return _stands_out(race, cause) and _overturns(race, net_penalty(race, cause))
    pips = [net_penalty(race, each) for each in Cause]
    return max(map(abs, pips)) <= _MUCH_ALIKE and not _overturns(race, sum(pips))


def _by_rule(race: Position) -> CubeAction:
    return advised(AS_TAKER, trice.verdict(*race.pips))[0]


def _solver_agrees(race: Position, cause: Cause | None, truth: Truth) -> bool:
    """The decision is clear, and a cause is real wastage that would overturn the rule alone."""
    if abs(truth.taking_gain) < CLEAR_LOSS or (cost(_by_rule(race), truth) > 0) != bool(cause):
        return False
    assert truth.epc
    roller_wastes, taker_wastes = (
        epc - pips for epc, pips in zip(truth.epc, race.pips, strict=True)
    )
    return cause is None or _overturns(race, round(taker_wastes - roller_wastes))


def _steps(race: Position) -> tuple[Step, ...]:
    roller, yours = race.pips
    against = f"{yours} against {trice.last_take(roller)}"
    return (
        *trice.last_take_steps(roller, Player.OPPONENT),
        Step("By the counts alone", _by_rule(race).label(), against, id="trice.by-the-counts"),
    )


def _reason(race: Position, cause: Cause | None) -> str:
    return reason_for(race, cause, Player.OPPONENT) if cause else _NOTHING


def _explained(card: Card, race: Position, cause: Cause | None) -> Card:
    assert card.situation
    slip_id = TriceSlip.TRUSTED_FAILING_RULE if cause else TriceSlip.DOUBTED_SOUND_RULE
    verdict = trice.verdict(*race.pips, redouble=card.situation.cube > 1)
    return replace(
        card,
        question=_QUESTIONS[_by_rule(race)],
        reason=_reason(race, cause),
        slips=tuple(Slip(slip_id, action, _reason(race, cause)) for action in AS_TAKER),
        view=DOUBLED,
        givens=counts_given(*race.pips, Player.OPPONENT),
        marks=tuple(marks_of(race, cause)) if cause else (),
        claim=Claim(cube=verdict, may_fail=True),
        case=cause.value if cause else HOLDS,
    )
