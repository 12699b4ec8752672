"""Keith, Isight, Thorp and 8-9-12: a track for each, so that a learner can pick one."""

from lasttake_core.cards.skill import Deck, skills_in
from lasttake_core.decks.adjusted_counts import ladders, which_method

DECK = Deck(
    id="adjusted-counts",
    title="Adjusted counts",
    summary="Judge a longer race with wastage by Isight, Keith, Thorp or 8-9-12. One is enough.",
    skills=skills_in(which_method, ladders),
    figures={"chart": which_method.chart, "losses": which_method.losses_table},
)
