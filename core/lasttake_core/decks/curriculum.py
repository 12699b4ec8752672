"""All that crosses decks: the order of teaching, and the skills that tests and sprints ask."""

from collections.abc import Callable, Container

from msgspec import Struct

from lasttake_core.cards.request import ANY, Request
from lasttake_core.cards.skill import Deck, Skill
from lasttake_core.decks import (
    adjusted_counts,
    checker_play,
    contact_wastage,
    endings,
    epc,
    high_fives,
    match_score,
    over_the_board,
    pips_and_rolls,
    rb_table,
    rules_20_10,
    trice,
)
from lasttake_core.decks.adjusted_counts import ladders
from lasttake_core.decks.endings import at_a_score, two_rolls
from lasttake_core.decks.epc import cards as epc_cards
from lasttake_core.decks.high_fives import counts
from lasttake_core.decks.match_score import takes
from lasttake_core.decks.over_the_board import skills as board
from lasttake_core.decks.pips_and_rolls import verdicts as short_races
from lasttake_core.decks.rb_table import cards as rb_cards
from lasttake_core.decks.rules_20_10 import cards as rules_cards
from lasttake_core.decks.trice import low_points, rule
from lasttake_core.position import Player, Stakes

# In the order in which they are shown.
DECKS: tuple[Deck, ...] = (
    trice.DECK,
    rules_20_10.DECK,
    high_fives.DECK,
    rb_table.DECK,
    endings.DECK,
    pips_and_rolls.DECK,
    adjusted_counts.DECK,
    over_the_board.DECK,
    checker_play.DECK,
    match_score.DECK,
    epc.DECK,
    contact_wastage.DECK,
)
SKILLS = {skill.id: skill for deck in DECKS for skill in deck.skills}

# From a take on the first day to a take with no counts given, with the three methods side by side.
MAIN_LINE = (
    *(rule.last_take, rule.as_taker, rule.doubling_point),
    *(rules_cards.even_race, rules_cards.close_race, rb_cards.difference),
    *(rule.redoubling_point, rule.as_doubler, rule.nine_rule),
    *(rules_cards.around, rb_cards.statistic, counts.weighted_sum),
    *(rules_cards.twenty, rules_cards.ten, rb_cards.look_up, rb_cards.as_favourite),
    *(rule.optional_pips, rule.short_race, rule.whole_action),
    *(rules_cards.swapped_sides, rules_cards.which_rule, rules_cards.whole_estimate),
    *(counts.rough_count, counts.one_quadrant, counts.cancel_inside, counts.cancel_across),
    *(counts.own_count, counts.either_side, board.take),
)
# What builds on one of these waits until it has been taught, but not until it has been passed.
EXCEPTIONS = (
    *(rule.nine_rule, rule.optional_pips, rule.short_race, rules_cards.swapped_sides),
    *(counts.cancel_inside, counts.cancel_across),
)


def _of(*decks: Deck) -> tuple[Skill, ...]:
    return tuple(skill for deck in decks for skill in deck.skills)


_ENDINGS_AT_A_SCORE = (at_a_score.take, at_a_score.double)
_FIRST = (*MAIN_LINE, *_of(trice.DECK, high_fives.DECK, over_the_board.DECK))
_FOR_ANY_GAME = tuple(
    skill
    for skill in _of(endings.DECK, pips_and_rolls.DECK, adjusted_counts.DECK, checker_play.DECK)
    if skill not in _ENDINGS_AT_A_SCORE
)
_FOR_A_MATCH = _of(match_score.DECK)
# What each goal counts on, in order. The rest is depth, for when there is time.
_NEEDED = {
    Stakes.ANY: (*_FIRST, *_FOR_ANY_GAME, *_FOR_A_MATCH, *_ENDINGS_AT_A_SCORE),
    Stakes.MONEY: (*_FIRST, *_FOR_ANY_GAME),
    Stakes.MATCH: (*_FIRST, *_FOR_A_MATCH, *_FOR_ANY_GAME, *_ENDINGS_AT_A_SCORE),
}
_DEPTH = (*_of(rb_table.DECK, epc.DECK), *_FOR_A_MATCH, *_ENDINGS_AT_A_SCORE)


def is_needed(skill: Skill, goal: Stakes) -> bool:
    return skill in _NEEDED[goal]


def teaching_order(goal: Stakes) -> list[Skill]:
    """Every skill. The decision comes first, and the rest refines it."""
    return list(dict.fromkeys((*_NEEDED[goal], *_DEPTH, *SKILLS.values())))


def crib_decks(goal: Stakes) -> list[Deck]:
    """Those on a learner's crib even before they are begun."""
    heart = [trice.DECK, rules_20_10.DECK, rb_table.DECK]
    return [*heart, match_score.DECK] if goal is Stakes.MATCH else heart


# Until this has been met, the feedback applies the Trice rule to the plain counts.
LOW_POINTS = low_points.adjusted_count
# Until one of these is passed, over-the-board races are long enough for the Trice rule.
_COUNTS_FOR_SHORT_RACES = (
    short_races.cube_action,
    ladders.isight_action,
    ladders.keith_action,
    ladders.thorp_action,
)
_LONG_RACES = (61, 120)
# The share of over-the-board races that are at a score, before that take is met and after.
USUAL_MATCH_SHARE = 0.3
_MATCH_SHARES = {
    Stakes.MONEY: (0, 0),
    Stakes.ANY: (0, USUAL_MATCH_SHARE),
    Stakes.MATCH: (0.3, 0.75),
}


def match_share(goal: Stakes, begun: Container[str]) -> float:
    return _MATCH_SHARES[goal][takes.take_or_pass.id in begun]


def lengths_taught(skill: Skill, has_passed: Callable[[str], bool]) -> tuple[int, int] | None:
    """The races to which a review must keep, for a learner who has no method for the others."""
    has_a_count = any(has_passed(each.id) for each in _COUNTS_FOR_SHORT_RACES)
    return _LONG_RACES if skill in over_the_board.DECK.skills and not has_a_count else None


PLACEMENT_TASKS = (
    rule.whole_action,
    rules_cards.whole_estimate,
    counts.lead,
    rb_cards.as_favourite,
    low_points.adjusted_action,
    board.cube_action,
    two_rolls.cube_action,
    short_races.cube_action,
    ladders.isight_action,
    ladders.keith_action,
    takes.take_or_pass,
    epc_cards.any_bear_off,
)
FIRST_DRILL = (board.take, board.double, board.cube_action)

# The exam's problem, and the skills that drill its parts.
EXAM_TASK = board.whole_judgement
EXAM_COUNT, EXAM_CHANCE = board.count, board.chance
EXAM_DECISIONS = {Player.ROLLER: board.cube_action, Player.OPPONENT: board.take}


class SprintKind(Struct, frozen=True):
    # It is stored. A kind whose levels change needs a new one, for the records' sake.
    id: str
    title: str
    summary: str
    cards_a_level: int
    # Each level's skills, with what is asked of them. The last level goes on to the end.
    levels: tuple[dict[Skill, Request], ...]


_EDGE = Request(boundary=True)
SPRINTS = (
    SprintKind(
        "counts",
        "Pip counts",
        "By any method. From a race to a full board, and then for either side.",
        2,
        (
            {counts.own_count: Request(pips=(60, 85), any_method=True)},
            {counts.own_count: Request(pips=(86, 120), any_method=True)},
            {counts.own_count: Request(pips=(121, 170), any_method=True)},
            {counts.either_side: Request(pips=(121, 190), any_method=True)},
        ),
    ),
    SprintKind(
        "last-takes",
        "Last takes",
        "By the Trice rule. Long races, then the 9 Rule, then short races too.",
        6,
        (
            {rule.last_take: Request(pips=(61, 88))},
            {rule.last_take: ANY, rule.nine_rule: ANY},
            {rule.short_race: ANY, rule.nine_rule: ANY},
            {rule.short_race: _EDGE, rule.nine_rule: _EDGE, rule.last_take: _EDGE},
        ),
    ),
    SprintKind(
        "chances",
        "Chances",
        "By the Rules of 20 and 10. From close races to any long race.",
        4,
        (
            {rules_cards.close_race: ANY},
            {rules_cards.around: ANY},
            {rules_cards.twenty: ANY, rules_cards.ten: ANY},
            {rules_cards.whole_estimate: ANY},
        ),
    ),
    SprintKind(
        "cube-actions",
        "Cube actions",
        "From the counts. Takes and doubles, then the whole action, then with low points.",
        4,
        (
            {rule.as_taker: ANY, rule.as_doubler: ANY},
            {rule.whole_action: ANY},
            {rule.whole_action: _EDGE},
            {rule.whole_action: _EDGE, low_points.adjusted_action: ANY},
        ),
    ),
)
