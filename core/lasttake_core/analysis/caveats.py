"""The ways in which a race can lie outside a method's range."""

from msgspec.structs import replace

from lasttake_core.analysis.reading import Reading
from lasttake_core.formulas import (
    trice,
    wastage_level,
)
from lasttake_core.formulas.wastage_level import Level
from lasttake_core.position import Situation

_PIPS_ONLY = ("rb", "kleinman", "rules_20_10", "eight_nine_twelve")
_SHORTEST_PIP_RACE = 20


def in_context(reading: Reading, situation: Situation) -> Reading:
    """Adds what the board, cube and score say about a method's range."""
    position, caveats = situation.position, list(reading.caveats)
    if reading.method == "high_fives":
        return reading
    if position.has_contact:
        caveats.append("There is still contact, so the race is only part of the story.")
    level = wastage_level.level_of(position)
    if level is Level.HEAVY and reading.method in ("trice", *_PIPS_ONLY):
        caveats.append("There is too much wastage for a rule that goes by pips.")
    elif level is Level.MILD and reading.method in _PIPS_ONLY:
        caveats.append("It does not see the checkers on the low points.")
    if reading.cube and not situation.may_double:
        reading = replace(
            reading, cube=None, steps=reading.steps[:-1], finding="No double possible"
        )
    elif reading.cube and situation.score:
        caveats.append("Its cube action is for money, and this is a match.")
    return replace(reading, caveats=tuple(caveats))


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
