"""Playing the dice in a race."""

from functools import partial

from lasttake_core.cards.reach import Reach
from lasttake_core.cards.skill import Deck, Maker, Skill
from lasttake_core.decks.checker_play import topics
from lasttake_core.decks.checker_play.slips import PlaySlip
from lasttake_core.decks.shared.examples import card_where, card_with


def _skill(
    name: str,
    title: str,
    seconds: int,
    pips: tuple[int, int],
    after: str = "",
    make: Maker | None = None,
) -> Skill:
    return Skill(
        f"checker-play.{name}",
        title,
        make or partial(topics.by_rule, topics.TOPICS[name]),
        seconds,
        requires=(f"checker-play.{after}",) if after else (),
        reach=Reach(pips),
    )


DECK = Deck(
    id="checker-play",
    title="Checker play",
    summary="The other half of a race: bearing in, bearing off, and saving the gammon.",
    skills=(
        _skill("bear-in", "Bearing in without waste", 12, (60, 110)),
        _skill("fill-gaps", "Filling gaps", 12, (55, 100), "bear-in"),
        _skill("bear-off", "Bearing off", 8, (18, 65)),
        _skill("last-few", "The last few checkers", 8, (7, 20), "bear-off"),
        _skill(
            "keep-it-on",
            "When not to take a checker off",
            12,
            (35, 65),
            "bear-off",
            topics.off_or_not,
        ),
        _skill("save-gammon", "Saving the gammon", 15, (45, 90), "bear-in"),
        _skill("backgammon", "Getting out of a backgammon", 15, (100, 137), "save-gammon"),
    ),
    figures={name: partial(topics.ways_table, name) for name in topics.TOPICS},
    examples={
        "bear-in": card_with(PlaySlip.BURIED),
        "keep-it-on": card_where(lambda card: card.case == topics.KEEP_ON),
    },
)
