"""What the cards on endings share: slips, steps, dice grids and the frame of a cube card."""

from collections.abc import Iterable

from msgspec.structs import replace

from lasttake_core.backgammon.cube import AS_DOUBLER, AS_TAKER, CubeAction
from lasttake_core.backgammon.moves import ROLLS, Roll
from lasttake_core.cards.board_view import BoardView
from lasttake_core.cards.card import Card, Claim, Slip
from lasttake_core.cards.pictures import DiceGrid, Picture, dice_grid
from lasttake_core.decks.shared.cube_cards import by_method, misjudgements, score_in_words
from lasttake_core.decks.shared.slips import SlipId
from lasttake_core.formulas import endings
from lasttake_core.formulas.verdict import CubeVerdict, advised
from lasttake_core.formulas.working import Step, Steps
from lasttake_core.position import Player, Side, Situation

# As the method of a claim.
COUNTED = "throws"


class EndingSlip(SlipId):
    ROLLS_NOT_THROWS = "endings.rolls-not-throws", "You counted 6-5 and 5-6 as one throw"
    FORGOT_SMALL_DOUBLES = (
        "endings.forgot-small-doubles",
        "You forgot that a double moves four times",
    )
    WENT_BY_PIPS = "endings.went-by-pips", "You went by the pips on the dice"
    COUNTED_OTHER_THROWS = "endings.counted-other-throws", "You counted the other throws"
    WAITED_ON_LAST_ROLL = "endings.waited-on-last-roll", "You waited, though there is no later roll"
    FORGOT_REPLY = "endings.forgot-reply", "You counted every miss as a loss"
    MULTIPLIED_MISSES = "endings.multiplied-misses", "You multiplied by the other side's misses"
    FORGOT_RECUBE = "endings.forgot-recube", "You left out the recube"
    ROUNDED_ROLLS_DOWN = "endings.rounded-rolls-down", "You forgot the roll for an odd checker"
    OVERLOOKED_MISS = "endings.overlooked-miss", "You overlooked a miss"
    FORGOT_SPARE_MISS = "endings.forgot-spare-miss", "You forgot that an odd number allows one miss"
    RECUBED_LAST_ROLL = "endings.recubed-last-roll", "You counted on a recube that never comes"


def grid_of(rolls: Iterable[Roll], title: str, sign: str) -> DiceGrid:
    return replace(dice_grid(dict.fromkeys(rolls, 1), title), sign=sign)


def finishing_grid(side: Side) -> DiceGrid:
    return grid_of(endings.finishing_rolls(side), "Your throws that finish", "✓")


def missing_grid(side: Side, *, yours: bool) -> DiceGrid:
    missing = (roll for roll in ROLLS if roll not in endings.finishing_rolls(side))
    return grid_of(missing, "Your misses" if yours else "Your opponent's misses", "✗")


def throws_step(side: Side) -> Step:
    return Step("Your throws that finish", endings.throws(side), id="endings.throws")


def cube_card(
    situation: Situation,
    actions: tuple[CubeAction, ...],
    verdict: CubeVerdict,
    steps: Steps,
    reason: str,
    picture: Picture,
    *mistakes: tuple[SlipId, CubeVerdict, str],
) -> Card:
    """Each mistake comes with the verdict that it leads to, and its correction."""
    answer, owned = by_method(actions, verdict), verdict.redouble
    you = Player.OPPONENT if actions == AS_TAKER else Player.ROLLER
    if actions == AS_TAKER:
        question = f"You are doubled to {2 * situation.cube}. Do you take?"
    elif actions == AS_DOUBLER:
        question = (
            "You are on roll. Do you redouble?" if owned else "You are on roll. Do you double?"
        )
    else:
        question = "You are on roll. What is the cube action?"
    known = (Slip(id, advised(actions, wrong)[0], words) for id, wrong, words in mistakes)
    return Card(
        question=f"{score_in_words(situation, you)} {question}".lstrip(),
        quantity="cube_action",
        answer=answer,
        steps=(*steps, Step("Cube action", str(answer), id="cube.action")),
        reason=reason,
        slips=(*known, *misjudgements(answer, reason)),
        situation=situation,
        view=BoardView(you, doubled=you is Player.OPPONENT),
        pictures=(picture,),
        # At a score the reason gives the chance already.
        claim=Claim() if situation.score else Claim(chance_method=COUNTED),
    )
