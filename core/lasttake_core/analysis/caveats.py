"""The ways in which a race can lie outside a method's range."""

from msgspec.structs import replace

from lasttake_core.analysis.method_result import MethodResult
from lasttake_core.formulas import trice, wastage_level
from lasttake_core.formulas.wastage_level import Level
from lasttake_core.position import Situation

_PIPS_ONLY = ("rb", "kleinman", "rules_20_10", "eight_nine_twelve")
_SHORTEST_PIP_RACE = 20


def in_context(result: MethodResult, situation: Situation) -> MethodResult:
    """Adds what the board, cube and score say about a method's range."""
    position, caveats = situation.position, list(result.caveats)
    if result.method == "high_fives":
        return result
    if position.has_contact:
        caveats.append("There is still contact, so the race is only part of the story.")
    level = wastage_level.level_of(position)
    if level is Level.HEAVY and result.method in ("trice", *_PIPS_ONLY):
        caveats.append("There is too much wastage for a rule that goes by pips.")
    elif level is Level.MILD and result.method in _PIPS_ONLY:
        caveats.append("It does not see the checkers on the low points.")
    if result.cube and not situation.may_double:
        result = replace(result, cube=None, steps=result.steps[:-1], finding="No double possible")
    elif result.cube and situation.score:
        caveats.append("Its cube action is for money, and this is a match.")
    elif result.cube and not situation.has_room_for(4):
        caveats.append("Its cube action counts on a recube, which the cube's limit rules out.")
    return replace(result, caveats=tuple(caveats))


def too_short(roller: int, opponent: int) -> tuple[str, ...]:
    if min(roller, opponent) >= _SHORTEST_PIP_RACE:
        return ()
    return (f"Under {_SHORTEST_PIP_RACE} pips, rolls matter more than pips.",)


def too_long(roller: int) -> tuple[str, ...]:
    if roller <= trice.LONGEST_VOUCHED_RACE:
        return ()
    return (f"It is vouched for only up to about {trice.LONGEST_VOUCHED_RACE} pips.",)


def long_only(roller: int, opponent: int) -> tuple[str, ...]:
    if trice.is_long(min(roller, opponent)):
        return ()
    return (f"It is for long races, with both counts over {trice.LONGEST_SHORT_RACE}.",)
