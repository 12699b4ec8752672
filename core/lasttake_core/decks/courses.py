"""The courses: which decks each holds, and what its final asks."""

from functools import cache

from msgspec import Struct

from lasttake_core.cards.skill import Deck, Skill
from lasttake_core.decks import (
    adjusted_counts,
    checker_play,
    contact_wastage,
    endings,
    epc,
    high_fives,
    holding_games,
    match_score,
    over_the_board,
    pips_and_rolls,
    rb_table,
    rules_20_10,
    trice,
)
from lasttake_core.decks.adjusted_counts import ladders
from lasttake_core.decks.checker_play import topics
from lasttake_core.decks.contact_wastage import blocks, hits, totals
from lasttake_core.decks.endings import last_roll, n_rolls, two_rolls
from lasttake_core.decks.epc import cards as epc_cards
from lasttake_core.decks.high_fives import counts
from lasttake_core.decks.holding_games import closed_out
from lasttake_core.decks.holding_games import cube as against_an_anchor
from lasttake_core.decks.holding_games import plays as holding_plays
from lasttake_core.decks.match_score import actions, by_pattern, takes
from lasttake_core.decks.over_the_board import skills as board
from lasttake_core.decks.pips_and_rolls import verdicts as short_races
from lasttake_core.decks.rb_table import cards as rb_cards
from lasttake_core.decks.rules_20_10 import cards as rules_cards
from lasttake_core.decks.trice import low_points, rule


class Course(Struct, frozen=True, eq=False):
    # It is stored with each final, and never changes.
    id: str
    title: str
    purpose: str
    decks: tuple[Deck, ...]
    # The skills that its final asks, each with the case of each of its cards.
    final: dict[Skill, tuple[str, ...]]

    @property
    def skills(self) -> tuple[Skill, ...]:
        return tuple(skill for deck in self.decks for skill in deck.skills)


def _any(cards: int) -> tuple[str, ...]:
    return ("",) * cards


LONG_RACE = Course(
    "long-race",
    "The long race",
    "Go from two pip counts to the cube action and your winning chance, in a few seconds.",
    (trice.DECK, rules_20_10.DECK, rb_table.DECK),
    {
        rule.as_taker: _any(3),
        rule.whole_action: ("plain", "plain", "redouble", "redouble", "nine", "short"),
        low_points.adjusted_action: _any(1),
        rules_cards.whole_estimate: (
            "close",
            "around",
            "around",
            "twenty",
            "twenty",
            "ten",
            "swap",
        ),
        rb_cards.by_heart: _any(3),
    },
)
COUNTING = Course(
    "counting",
    "Counting at the table",
    "Count the pips yourself, and then judge the race from the board alone.",
    (high_fives.DECK, over_the_board.DECK),
    {
        counts.own_count: _any(2),
        counts.either_side: _any(2),
        board.chance: _any(2),
        board.take: _any(2),
        board.cube_action: _any(2),
    },
)
BEAR_OFF = Course(
    "bear-off",
    "Short races and the bear-off",
    "Judge the cube, and play your rolls, in races where the pip count no longer tells the truth.",
    (endings.DECK, pips_and_rolls.DECK, adjusted_counts.DECK, checker_play.DECK, epc.DECK),
    {
        last_roll.cube_action: _any(1),
        two_rolls.cube_action: _any(1),
        n_rolls.level: _any(1),
        short_races.cube_action: _any(3),
        # Each is asked only of those who use that count.
        ladders.isight_action: _any(2),
        ladders.keith_action: _any(2),
        ladders.thorp_action: _any(2),
        topics.bear_in: _any(2),
        topics.bear_off: _any(2),
        epc_cards.any_bear_off: _any(2),
    },
)
MATCH_PLAY = Course(
    "match-play",
    "Match play",
    "Know how the score moves the take point, and judge a race against it. For money, know when "
    "to beaver.",
    (match_score.DECK,),
    {
        by_pattern.pattern: _any(2),
        by_pattern.last_take: _any(2),
        takes.take_or_pass: _any(4),
        actions.whole_action: _any(4),
        actions.after_crawford: _any(2),
    },
)
CONTACT = Course(
    "contact",
    "Races with contact",
    "Judge the race before the two sides have passed each other: in holding games, against a "
    "closed board, and by what blocks and hits will cost you.",
    (holding_games.DECK, contact_wastage.DECK),
    {
        against_an_anchor.take: _any(2),
        against_an_anchor.action: _any(3),
        closed_out.closed_out: _any(1),
        closed_out.closed_out_cube: _any(1),
        holding_plays.run_or_stay: _any(1),
        holding_plays.pay_now: _any(1),
        blocks.blocked_throws: _any(1),
        blocks.against_a_prime: _any(1),
        hits.shots: _any(1),
        hits.immediate_hit: _any(1),
        totals.effective_count: _any(1),
    },
)
# In the order in which they are offered.
COURSES = (LONG_RACE, COUNTING, BEAR_OFF, MATCH_PLAY, CONTACT)


@cache
def course_of(deck_id: str) -> Course | None:
    """The player's own positions are in none."""
    return next((c for c in COURSES if any(deck.id == deck_id for deck in c.decks)), None)
