"""All that crosses decks: the order of teaching, and the skills that tests and sprints ask."""

from collections.abc import Callable, Container
from functools import cache
from itertools import cycle

from msgspec import Struct

from lasttake_core.cards.request import ANY, Request
from lasttake_core.cards.skill import Skill
from lasttake_core.decks import (
    high_fives,
    over_the_board,
    pips_and_rolls,
)
from lasttake_core.decks.adjusted_counts import ladders, which_method
from lasttake_core.decks.courses import COUNTING, COURSES, LONG_RACE, MATCH_PLAY, Course
from lasttake_core.decks.endings import at_a_score
from lasttake_core.decks.high_fives import counts
from lasttake_core.decks.holding_games import terms
from lasttake_core.decks.match_score import beavers, by_pattern, take_points, takes
from lasttake_core.decks.over_the_board import skills as board
from lasttake_core.decks.pips_and_rolls import verdicts as short_races
from lasttake_core.decks.rb_table import cards as rb_cards
from lasttake_core.decks.rules_20_10 import cards as rules_cards
from lasttake_core.decks.trice import failures, low_points, rule
from lasttake_core.position import Player, Stakes

# In the order in which they are shown.
DECKS = tuple(deck for course in COURSES for deck in course.decks)
SKILLS = {skill.id: skill for deck in DECKS for skill in deck.skills}

FIRST_DECISION = rule.as_taker
# The long race: a take on the first day, and then the three methods side by side.
_MAIN_LINE = (
    *(rule.last_take, FIRST_DECISION, rules_cards.even_race, rb_cards.difference),
    *(rule.doubling_point, rules_cards.close_race, rb_cards.statistic, rules_cards.around),
    *(*rb_cards.landmarks, rule.redoubling_point, rule.as_doubler),
    *(rules_cards.twenty, rb_cards.between, rules_cards.ten, rule.nine_rule, rb_cards.by_heart),
    *(rule.short_race, rule.optional_pips, rule.whole_action),
    *(rules_cards.swapped_sides, rules_cards.which_rule, rules_cards.whole_estimate),
    *(low_points.adjusted_count, rb_cards.look_up, low_points.adjusted_action),
)
# A take with no counts given comes as soon as both sides can be counted.
_TO_A_BARE_BOARD = (*(s for s in high_fives.DECK.skills if s is not counts.lead), board.take)
# What builds on one of these waits until it has been taught, but not until it has been passed.
EXCEPTIONS = (
    *(rule.nine_rule, rule.optional_pips, rule.short_race, rules_cards.swapped_sides),
    *(*rb_cards.landmarks, counts.cancel_inside, counts.cancel_across),
)
# Nobody can have learnt these elsewhere, so the placement test leaves them out.
OUR_OWN = (
    *(failures.when_it_fails, rules_cards.swapped_sides, rules_cards.which_rule),
    *(*rb_cards.landmarks, rb_cards.between, rb_cards.by_heart, rb_cards.as_underdog),
    *(*pips_and_rolls.DECK.skills, which_method.too_much_wastage, which_method.which_method),
    *(take_points.recube_value, by_pattern.pattern, by_pattern.redouble_pattern),
    *(by_pattern.last_take, by_pattern.doubling_point),
    *(terms.lead, terms.to_clear, terms.shortfall),
)
_LAST = (at_a_score.take, at_a_score.double)
_AT_A_SCORE = (*MATCH_PLAY.skills, *_LAST)


def is_needed(skill: Skill, goal: Stakes) -> bool:
    if skill is beavers.beaver:
        return goal is not Stakes.MATCH
    return goal is not Stakes.MONEY or skill not in _AT_A_SCORE


def courses_for(goal: Stakes) -> tuple[Course, ...]:
    """In the order in which they serve it."""
    first = (LONG_RACE, COUNTING, MATCH_PLAY) if goal is Stakes.MATCH else ()
    return tuple(dict.fromkeys((*first, *COURSES)))


@cache
def teaching_order(goal: Stakes) -> tuple[Skill, ...]:
    """Every skill, course by course. None comes before what it builds on."""
    order: dict[Skill, None] = {}

    def add(skill: Skill) -> None:
        for required in skill.requires:
            if required not in order:
                add(required)
        order.setdefault(skill)

    rest = [skill for course in courses_for(goal) for skill in course.skills]
    early = (*_MAIN_LINE, *LONG_RACE.skills, *_TO_A_BARE_BOARD)
    for skill in (*early, *(s for s in rest if is_needed(s, goal) and s not in _LAST), *rest):
        add(skill)
    return tuple(order)


# The daily check, for each day of a week. A method's cards take about as long on every day.
CHECKS = tuple(
    zip(
        (
            (FIRST_DECISION, rule.last_take, rule.whole_action),
            (FIRST_DECISION, rule.doubling_point, rule.short_race),
            (FIRST_DECISION, rule.nine_rule, rule.whole_action),
            (FIRST_DECISION, rule.redoubling_point, low_points.adjusted_count),
            (FIRST_DECISION, rule.last_take, rule.optional_pips),
            (FIRST_DECISION, rule.nine_rule, rule.as_doubler),
            (rule.last_take, rule.short_race, rule.whole_action),
        ),
        (
            (rules_cards.even_race, rules_cards.twenty, rules_cards.whole_estimate),
            (rules_cards.even_race, rules_cards.around, rules_cards.ten),
            (rules_cards.close_race, rules_cards.around, rules_cards.twenty),
            (rules_cards.even_race, rules_cards.close_race, rules_cards.swapped_sides),
            (rules_cards.close_race, rules_cards.twenty, rules_cards.ten),
            (rules_cards.close_race, rules_cards.which_rule, rules_cards.whole_estimate),
            (rules_cards.even_race, rules_cards.around, rules_cards.ten),
        ),
        cycle(((rb_cards.difference, rb_cards.by_heart), (rb_cards.between, rb_cards.statistic))),
    )
)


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


# The exam's problem, and the skills that drill its parts.
EXAM_TASK = board.whole_judgement
BEFORE_AN_EXAM = (rule.whole_action, rules_cards.whole_estimate)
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

    @property
    def skills(self) -> set[Skill]:
        return {skill for level in self.levels for skill in level}


_EDGE = Request(boundary=True)
SPRINTS = (
    SprintKind(
        "takes",
        "Take or pass",
        "You are doubled, and the Trice rule decides. The races get closer as you go.",
        6,
        ({FIRST_DECISION: Request(pips=(61, 88))}, {FIRST_DECISION: ANY}, {FIRST_DECISION: _EDGE}),
    ),
    SprintKind(
        "counts",
        "Pip counts",
        "Count in any way you like. It goes from a race to a full board, and then to either side.",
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
        "Find the last take. Long races come first, then the 9 Rule, and then short races too.",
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
        "Use the Rules of 20 and 10. It goes from close races to any long race.",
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
        "Takes and doubles come first, then the whole action, and then races with low points.",
        4,
        (
            {rule.as_taker: ANY, rule.as_doubler: ANY},
            {rule.whole_action: ANY},
            {rule.whole_action: _EDGE},
            {rule.whole_action: _EDGE, low_points.adjusted_action: ANY},
        ),
    ),
)
