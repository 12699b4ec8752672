"""The order in which skills are taught. The decision comes first, and the rest refines it."""

from collections.abc import Iterable
from enum import StrEnum

from lasttake_core.cards.skill import Skill


class Stakes(StrEnum):
    """What a learner is preparing for."""

    MONEY = "money"
    MATCH = "match"


# From a take on the first day to a take with no counts given, with the three methods side by side.
MAIN_LINE = (
    *("trice.last-take", "trice.take", "trice.doubling-point"),
    *("rules-20-10.even-race", "rules-20-10.close-race", "rb-table.d"),
    *("trice.redoubling-point", "trice.double", "trice.nine-rule"),
    *("rules-20-10.around", "rb-table.r", "high-fives.weighted-sum"),
    *("rules-20-10.twenty", "rules-20-10.ten", "rb-table.read", "rb-table.estimate"),
    *("trice.optional-pips", "trice.short-race", "trice.cube-action"),
    *("rules-20-10.swap", "rules-20-10.which-rule", "rules-20-10.estimate"),
    *("high-fives.rough-count", "high-fives.quadrant"),
    *("high-fives.cancel-inside", "high-fives.cancel-across"),
    *("high-fives.count", "high-fives.either-side", "over-the-board.take"),
)
# What builds on one of these waits until it has been taught, but not until it has been passed.
EXCEPTIONS = frozenset(
    (
        *("trice.nine-rule", "trice.optional-pips", "trice.short-race", "rules-20-10.swap"),
        *("high-fives.cancel-inside", "high-fives.cancel-across"),
    )
)
# After the main line, by deck. Those that a goal needs come first.
_OVER_THE_BOARD = ("trice", "high-fives", "over-the-board")
_FOR_ANY_GAME = ("endings", "pips-and-rolls", "adjusted-counts", "checker-play")
_FOR_A_MATCH = "match-score"
_ENDINGS_AT_A_SCORE = ("endings.take-at-a-score", "endings.double-at-a-score")
_FOR_DEPTH = ("rb-table", "epc")

# Until one of these is passed, over-the-board races are long enough for the Trice rule.
COUNTS_FOR_SHORT_RACES = (
    "pips-and-rolls.action",
    *(f"adjusted-counts.{method}-action" for method in ("isight", "keith", "thorp")),
)
LONG_RACES = (61, 120)
# The share of over-the-board races that are at a score, before this skill is met and after.
TAKE_AT_A_SCORE = "match-score.take"
USUAL_MATCH_SHARE = 0.3
MATCH_SHARES = {Stakes.MONEY: (0, 0), None: (0, USUAL_MATCH_SHARE), Stakes.MATCH: (0.3, 0.75)}


def _stages_needed(stakes: Stakes | None) -> tuple[str, ...]:
    later = {
        Stakes.MATCH: (_FOR_A_MATCH, *_FOR_ANY_GAME, *_ENDINGS_AT_A_SCORE),
        Stakes.MONEY: _FOR_ANY_GAME,
        None: (*_FOR_ANY_GAME, _FOR_A_MATCH, *_ENDINGS_AT_A_SCORE),
    }
    return *MAIN_LINE, *_OVER_THE_BOARD, *later[stakes]


def _stage(skill: Skill) -> str:
    """A skill goes with its deck, unless it has a place of its own."""
    return skill.id if skill.id in MAIN_LINE or skill.id in _ENDINGS_AT_A_SCORE else skill.deck


def is_needed(skill: Skill, stakes: Stakes | None) -> bool:
    """Whether a goal counts on it. The rest is depth, for when there is time."""
    return _stage(skill) in _stages_needed(stakes)


def in_order(skills: Iterable[Skill], stakes: Stakes | None) -> list[Skill]:
    """Within a deck they keep the order given."""
    stages = (*_stages_needed(stakes), *_FOR_DEPTH, _FOR_A_MATCH, *_ENDINGS_AT_A_SCORE)
    place = {stage: number for number, stage in reversed(list(enumerate(stages)))}
    return sorted(skills, key=lambda skill: place.get(_stage(skill), len(stages)))
