"""Cards on hit wastage: leaving a blot, its being hit, and the pips that it costs."""

from collections import defaultdict
from random import Random

from lasttake_core.backgammon.contact import hitting_rolls
from lasttake_core.backgammon.moves import Play, Roll, legal_plays
from lasttake_core.cards.answers import NumberAnswer
from lasttake_core.cards.board_view import CheckerMark, Tone
from lasttake_core.cards.card import Card, Part, Slip
from lasttake_core.cards.pictures import DiceGrid, Picture, dice_grid, split_bar
from lasttake_core.cards.request import Reach, Request
from lasttake_core.cards.skill import NoCardError, skill
from lasttake_core.decks.contact_wastage import boards
from lasttake_core.decks.contact_wastage.blocks import blocked_throws
from lasttake_core.decks.contact_wastage.boards import PAIR, throws
from lasttake_core.decks.contact_wastage.counting import (
    BY_AVERAGE,
    BY_THROWS,
    Counted,
    shot_slips,
    throw_slips,
    throw_steps,
)
from lasttake_core.decks.contact_wastage.kinds import which_kind
from lasttake_core.decks.contact_wastage.slips import WastageSlip
from lasttake_core.decks.shared.cases import by_size, figure
from lasttake_core.decks.shared.examples import card_made, card_with
from lasttake_core.formulas.adjusted import point_name
from lasttake_core.formulas.working import Step
from lasttake_core.position import BAR, Player, Position, Situation, rearmost
from lasttake_core.sampling import game_position, position_where
from lasttake_core.wastage import tables, wastage
from lasttake_core.wastage.shots import Risk, risks
from lasttake_core.wording import number

LEAST_COST = 4
MOST_KINDS_OF_BLOT = 3
MOST_PIPS_AT_RISK = 4  # beyond it nearly every roll leaves a shot, each of its own kind
MOST_RISKY_THROWS = 24
HIT_TOLERANCE = 0.05


def risk_grid(position: Position) -> DiceGrid:
    pips = {risk.roll: risk.pips for risk in risks(position)}
    return dice_grid(pips, "Pips you can expect to lose after each throw")


@skill(
    "contact-wastage.blots",
    seconds=30,
    requires=[blocked_throws],
    reach=Reach((4, 16)),
    cases=BY_THROWS,
    steps=["blots.doubles", "blots.other-rolls", "blots.throws"],
    example=card_made(lambda _: blots_card(PAIR)),
)
def blot_throws(rng: Random, request: Request) -> Card:
    return blots_card(_risky_ending(rng, request))


def blots_card(position: Position) -> Card:
    rolls = [risk.roll for risk in _risky(position)]
    safe = 36 - throws(rolls)
    return Card(
        question="How many of your 36 throws force you to leave a blot that can be hit?",
        quantity="blot_throws",
        answer=NumberAnswer(throws(rolls)),
        steps=throw_steps(rolls, Counted.BLOTS),
        slips=(
            *throw_slips(rolls),
            Slip(WastageSlip.COUNTED_SAFE_THROWS, safe, f"{safe} play safe."),
        ),
        situation=Situation(position),
        view=boards.view_of(position),
        pictures=_pictures(position),
    )


@skill(
    "contact-wastage.shots",
    seconds=15,
    requires=[which_kind],
    reach=Reach((18, 160)),
    cases=BY_THROWS,
    steps=["shots.doubles", "shots.other-rolls", "shots.throws"],
    example=card_with(WastageSlip.FORGOT_COMBINATIONS),
)
def shots(rng: Random, request: Request) -> Card:
    position, blot, hitting = _one_blot(rng, request)
    return Card(
        question="Your opponent is on roll. How many of the 36 throws can hit your blot?",
        quantity="shots",
        answer=NumberAnswer(throws(hitting)),
        steps=throw_steps(hitting, Counted.SHOTS),
        slips=shot_slips(position, blot),
        situation=Situation(position),
        view=boards.view_of(position, Player.OPPONENT),
        pictures=(_shot_grid(hitting, blot),),
        marks=(_blot_mark(blot),),
    )


@skill(
    "contact-wastage.hit-cost",
    seconds=25,
    requires=[shots],
    reach=Reach((18, 160)),
    cases=by_size(figure, "under-4", {"from-4": 4}),
    slips=[WastageSlip.POINT_FOR_LOSS, WastageSlip.FORGOT_CHANCE_OF_HIT],
)
def hit_cost(rng: Random, request: Request) -> Card:
    position, blot, hitting = _one_blot(rng, request)
    count, cost = throws(hitting), BAR - blot
    answer = boards.average_answer(count * cost / 36, HIT_TOLERANCE)
    return Card(
        question="Your opponent is on roll, and hits whenever possible. How many pips does this "
        "roll cost you, on average?",
        quantity="hit_cost",
        lead_in=(Part("How many pips do you lose if your blot is hit?", NumberAnswer(cost)),),
        answer=answer,
        steps=(
            Step("Pips lost if hit", cost, f"25 − {blot}", id="hit.pips-lost"),
            Step("Throws that hit", count, id="shots.throws"),
            Step(
                "Pips lost on average",
                answer.value,
                f"{count}/36 × {cost}",
                " pips",
                HIT_TOLERANCE,
                2,
                id="hit.average",
            ),
        ),
        slips=(
            Slip(
                WastageSlip.POINT_FOR_LOSS,
                count * blot / 36,
                f"The blot has {blot} pips to go. A hit loses the {cost} that it has come.",
            ),
            Slip(WastageSlip.FORGOT_CHANCE_OF_HIT, cost, f"Only {count} throws in 36 hit."),
            Slip(
                WastageSlip.BACK_TO_24_POINT,
                count * (cost - 1) / 36,
                f"The bar counts as the 25 point, so the loss is {cost}.",
            ),
            Slip(
                WastageSlip.FORGOT_TO_DIVIDE, count * cost, "That is the loss over all 36 throws."
            ),
        ),
        situation=Situation(position),
        view=boards.view_of(position, Player.OPPONENT),
        pictures=(_shot_grid(hitting, blot),),
        marks=(_blot_mark(blot),),
    )


@skill(
    "contact-wastage.hit",
    seconds=75,
    whole_task=True,
    requires=[blot_throws, hit_cost],
    reach=Reach((4, 16)),
    cases=BY_AVERAGE,
    example=card_made(lambda _: hit_card(PAIR)),
)
def immediate_hit(rng: Random, request: Request) -> Card:
    return hit_card(_risky_ending(rng, request))


def hit_card(position: Position) -> Card:
    kinds = _kinds_of_blot(_risky(position))
    terms = [(throws(rolls), count, cost) for (count, cost), rolls in kinds.items()]
    parts = [left * count * cost / 36**2 for left, count, cost in terms]
    steps = [
        Step(
            f"Loss on your {point_name(BAR - cost)}, after {boards.listed(rolls)}",
            part,
            f"{throws(rolls)}/36 × {count}/36 × {cost}",
            tolerance=HIT_TOLERANCE,
            places=2,
            id="hit.one-blot",
        )
        for ((count, cost), rolls), part in zip(kinds.items(), parts, strict=True)
    ]
    working = " + ".join(number(part, 2) for part in parts) if len(parts) > 1 else ""
    return Card(
        question="You play safe when you can. What is your immediate hit wastage, over this roll "
        "and the reply?",
        quantity="immediate_hit",
        answer=boards.average_answer(sum(parts), HIT_TOLERANCE),
        steps=(
            *steps,
            Step(
                "Immediate hit wastage",
                sum(parts),
                working,
                " pips",
                HIT_TOLERANCE,
                2,
                id="hit.immediate",
            ),
        ),
        slips=(
            Slip(
                WastageSlip.FORGOT_CHANCE_OF_HIT,
                sum(left * cost for left, _, cost in terms) / 36,
                "A blot is not always hit: multiply by the throws that hit it, out of 36.",
            ),
            Slip(
                WastageSlip.POINT_FOR_LOSS,
                sum(left * count * (BAR - cost) for left, count, cost in terms) / 36**2,
                "A hit loses the pips that the blot has come: 25 less its point.",
            ),
            Slip(
                WastageSlip.FORGOT_CHANCE_OF_BLOT,
                sum(count * cost for _, count, cost in terms) / 36,
                f"Only {sum(left for left, _, _ in terms)} of your 36 throws leave a shot.",
            ),
        ),
        situation=Situation(position),
        view=boards.view_of(position),
        pictures=_pictures(position),
    )


def _risky_ending(rng: Random, request: Request) -> Position:
    """An ending whose best play can be found at the board.

    At the boundary different rolls leave different blots.
    """

    def suits(position: Position) -> bool:
        immediate, *_ = tables.figures(position) or [0.0]
        if not 0 < immediate < MOST_PIPS_AT_RISK:
            return False
        risky = _risky(position)
        return (
            throws(risk.roll for risk in risky) <= MOST_RISKY_THROWS
            and all(len(set(risk.replies.values())) == 1 for risk in risky)
            and 1 + request.boundary <= len(_kinds_of_blot(risky)) <= MOST_KINDS_OF_BLOT
            and all(_is_natural(position, risk) for risk in risks(position))
        )

    return position_where(rng, boards.two_checker_ending, suits)


def _risky(position: Position) -> list[Risk]:
    return [risk for risk in risks(position) if risk.replies]


def _is_natural(position: Position, risk: Risk) -> bool:
    """The best play leaves the fewest shots and the least to lose, and every shot is taken."""
    if hitting_rolls(risk.play.position) != tuple(risk.replies):
        return False
    return not risk.replies or all(
        _exposure(play) > _exposure(risk.play)
        for play in legal_plays(position, risk.roll)
        if play != risk.play
    )


def _exposure(play: Play) -> tuple[int, int]:
    """The throws that hit, then how far the last checker has come."""
    return throws(hitting_rolls(play.position)), BAR - rearmost(play.mover)


def _kinds_of_blot(risky: list[Risk]) -> dict[tuple[int, int], list[Roll]]:
    """The rolls that leave each pair of (throws that hit, pips lost)."""
    kinds = defaultdict(list)
    for risk in risky:
        kinds[throws(risk.replies), max(risk.replies.values())].append(risk.roll)
    return kinds


def _pictures(position: Position) -> tuple[Picture, ...]:
    total = wastage(position).total
    return (risk_grid(position), *([split_bar(total)] if total else []))


def _one_blot(rng: Random, request: Request) -> tuple[Position, int, list[Roll]]:
    """A position with one blot in range, its point as its owner counts, and the rolls that hit.

    At the boundary the position is from backgammon, where points stand in the way.
    """

    def exposed(position: Position) -> list[int]:
        first = BAR + 1 - rearmost(position.roller)
        return [point for point in range(first, BAR) if position.opponent[point - 1] == 1]

    source = game_position if request.boundary or rng.random() < 0.3 else boards.played_position
    position = position_where(rng, source, lambda position: len(exposed(position)) == 1)
    (blot,) = exposed(position)
    hitting = list(hitting_rolls(position))
    if not hitting or BAR - blot < LEAST_COST:
        raise NoCardError("There is next to nothing to lose.")
    return position, blot, hitting


def _shot_grid(hitting: list[Roll], blot: int) -> DiceGrid:
    return dice_grid(dict.fromkeys(hitting, BAR - blot), "Pips you lose to each throw")


def _blot_mark(blot: int) -> CheckerMark:
    return CheckerMark(Player.OPPONENT, blot, label=f"−{BAR - blot}", tone=Tone.PENALTY)
