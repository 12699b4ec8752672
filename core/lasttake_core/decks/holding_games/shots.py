"""Counting the throws with which an anchor hits a blot."""

from collections.abc import Iterable
from random import Random

from msgspec.structs import replace

from lasttake_core.backgammon.contact import exposed_blots, hitting_rolls
from lasttake_core.backgammon.moves import ROLLS, Roll, legal_plays
from lasttake_core.cards.answers import NumberAnswer
from lasttake_core.cards.board_view import BoardView, CheckerMark, Tone
from lasttake_core.cards.card import Card
from lasttake_core.cards.pictures import DiceGrid, dice_grid
from lasttake_core.cards.request import Request
from lasttake_core.cards.skill import skill
from lasttake_core.decks.contact_wastage.boards import throws
from lasttake_core.decks.contact_wastage.counting import (
    BY_THROWS,
    Counted,
    shot_slips,
    shots_with_no_blocks,
    throw_steps,
)
from lasttake_core.decks.contact_wastage.slips import WastageSlip
from lasttake_core.decks.holding_games.boards import NONE_FOUND, reach, variations
from lasttake_core.decks.holding_games.forks import LATER, NOW
from lasttake_core.decks.holding_games.plan import plan
from lasttake_core.decks.shared.examples import card_with
from lasttake_core.position import BAR, Player, Position, Situation, points_of
from lasttake_core.sampling import SamplingError


def shot_grid(hitting: Iterable[Roll], title: str) -> DiceGrid:
    return replace(dice_grid(dict.fromkeys(hitting, 1), title), sign="●")


@skill(
    "holding-games.shots",
    seconds=15,
    requires=[plan],
    reach=reach(pips=(85, 150)),
    cases=BY_THROWS,
    steps=["shots.doubles", "shots.other-rolls", "shots.throws"],
    example=card_with(WastageSlip.IGNORED_BLOCKS),
)
def shots(rng: Random, request: Request) -> Card:
    """The leader has just left one blot. At a boundary, a point blocks some of the shots."""
    for before, _, _ in variations(rng, Request(), rng.choice((NOW, LATER))):
        position = rng.choice(legal_plays(before, rng.choice(ROLLS))).position
        blots = exposed_blots(position.opponent, position.roller) if position else ()
        if position and len(blots) == 1 and request.allows_pips(position.pips[0]):
            unblocked = shots_with_no_blocks(position, blots[0])
            hitting = hitting_rolls(position)
            if hitting and (hitting != unblocked or not request.boundary):
                return _card(position, blots[0], hitting)
    raise SamplingError(NONE_FOUND)


def _card(position: Position, blot: int, hitting: tuple[Roll, ...]) -> Card:
    shooters = {point for point in points_of(position.roller) if point > BAR - blot}
    return Card(
        question="Your opponent is on roll. How many of the 36 throws hit your blot?",
        quantity="shots",
        answer=NumberAnswer(throws(hitting)),
        steps=throw_steps(hitting, Counted.SHOTS),
        slips=shot_slips(position, blot),
        situation=Situation(position),
        view=BoardView(you=Player.OPPONENT),
        pictures=(shot_grid(hitting, "The throws that hit"),),
        marks=(
            CheckerMark(Player.OPPONENT, blot, tone=Tone.PENALTY),
            *(CheckerMark(Player.ROLLER, p, label=str(p - BAR + blot)) for p in sorted(shooters)),
        ),
    )
