"""The decks, a package each: its skills, their generators and their slips."""

from lasttake_core.cards.skill import Deck
from lasttake_core.decks import (
    adjusted_counts,
    checker_play,
    contact_wastage,
    endings,
    epc,
    high_fives,
    match_score,
    my_positions,
    over_the_board,
    pips_and_rolls,
    rb_table,
    rules_20_10,
    trice,
)
from lasttake_core.decks.cases import with_cases
from lasttake_core.decks.reaches import with_reaches
from lasttake_core.decks.shared.tracing import traced

__all__ = ["DECKS", "my_positions"]

# In the order in which they are shown. `decks.path` has the order in which skills are taught.
_PACKAGES = (
    trice,
    rules_20_10,
    high_fives,
    rb_table,
    endings,
    pips_and_rolls,
    adjusted_counts,
    over_the_board,
    checker_play,
    match_score,
    epc,
    contact_wastage,
)
DECKS: tuple[Deck, ...] = tuple(
    with_reaches(with_cases(traced(package.DECK))) for package in _PACKAGES
)
