"""The Trice rule: from the point of last take to the whole cube action."""

from functools import partial

from lasttake_core.cards.pictures import Ruler, Table
from lasttake_core.cards.rulers import doubling_ruler, take_ruler
from lasttake_core.cards.skill import Deck, skills_in
from lasttake_core.decks.trice import failures, low_points, rule
from lasttake_core.formulas import trice
from lasttake_core.position import Player


def _ruler(opponent: int, *, redouble: bool, optional: bool) -> Ruler:
    return doubling_ruler(80, opponent, Player.ROLLER, redouble=redouble, optional=optional)


def _last_takes(*counts: int) -> Table:
    row = tuple(str(trice.last_take(count)) for count in counts)
    return Table(("Roller", *map(str, counts)), (("Last take", *row),))


DECK = Deck(
    id="trice",
    title="The Trice rule",
    summary="From two pip counts to the cube action, by way of the point of last take.",
    skills=skills_in(rule, low_points, failures),
    figures={
        "take ruler": partial(take_ruler, 80, 90, Player.OPPONENT),
        "doubling ruler": partial(_ruler, 87, redouble=False, optional=False),
        "redoubling ruler": partial(_ruler, 88, redouble=True, optional=False),
        "whole ruler": partial(_ruler, 88, redouble=False, optional=True),
        "long": partial(_last_takes, 64, 70, 75, 86, 95),
        "nines": partial(_last_takes, *trice.NINE_RULE_COUNTS, 109),
        "short": partial(_last_takes, 33, 40, 47, 54, 60, 61),
    },
)
