"""Every method, and what each makes of one race."""

from msgspec.structs import replace

from lasttake_core.formulas import (
    eight_nine_twelve,
    epc,
    high_fives,
    holding,
    isight,
    keith,
    kleinman,
    pips_and_rolls,
    ross_benjamin,
    rules_20_10,
    take_point,
    thorp,
    trice,
)
from lasttake_core.formulas.method import Method, MethodResult
from lasttake_core.formulas.wastage_level import Level, level_of
from lasttake_core.position import Player, Situation

# In the order in which the analyser shows them.
METHODS = (
    high_fives.METHOD,
    trice.METHOD,
    ross_benjamin.METHOD,
    kleinman.METHOD,
    rules_20_10.METHOD,
    pips_and_rolls.METHOD,
    keith.METHOD,
    isight.METHOD,
    thorp.METHOD,
    eight_nine_twelve.METHOD,
    epc.METHOD,
    take_point.METHOD,
)
_WITH_CONTACT = (high_fives.METHOD, holding.METHOD)
# Those that judge a position, in the order in which a player should reach for them.
BY_PREFERENCE = (
    pips_and_rolls.METHOD,
    trice.METHOD,
    rules_20_10.METHOD,
    ross_benjamin.METHOD,
    isight.METHOD,
    keith.METHOD,
    thorp.METHOD,
    epc.METHOD,
    eight_nine_twelve.METHOD,
    kleinman.METHOD,
    holding.METHOD,
)


def analyse(situation: Situation) -> tuple[MethodResult, ...]:
    methods = _WITH_CONTACT if situation.position.has_contact else METHODS
    return tuple(filter(None, (applied(method, situation) for method in methods)))


def analyse_counts(
    roller: int, opponent: int, *, redouble: bool = False
) -> tuple[MethodResult, ...]:
    """The methods that need no more than two pip counts, for money."""
    return tuple(
        each.on_counts(roller, opponent, redouble, None) for each in METHODS if each.on_counts
    )


def applied(
    method: Method, situation: Situation, you: Player | None = None, *, by_counts: bool = False
) -> MethodResult | None:
    """`by_counts` leaves out what a rule that goes by pips could add for the board."""
    result = None
    if method.on_counts and (by_counts or not method.on_board):
        result = method.on_counts(*situation.position.pips, situation.is_redouble, you)
    elif method.on_board:
        result = method.on_board(situation, you)
    # A pip count holds on any board.
    return _in_context(result, situation) if result and method is not high_fives.METHOD else result


def _in_context(result: MethodResult, situation: Situation) -> MethodResult:
    """Adds what the board, cube and score say about a method's range."""
    method, position, caveats = result.method, situation.position, list(result.caveats)
    if position.has_contact and method is not holding.METHOD:
        caveats.append("There is still contact, so the race is only part of the story.")
    level = level_of(position)
    if level is Level.HEAVY and method.on_counts:
        caveats.append("There is too much wastage for a rule that goes by pips.")
    elif level is Level.MILD and not method.on_board:
        caveats.append("It does not see the checkers on the low points.")
    if result.cube and not situation.may_double:
        result = replace(result, cube=None, steps=result.steps[:-1], finding="No double possible")
    elif result.cube and situation.score:
        caveats.append("Its cube action is for money, and this is a match.")
    elif result.cube and not situation.has_room_for(4):
        caveats.append("Its cube action counts on a recube, which the cube's limit rules out.")
    return replace(result, caveats=tuple(caveats))
