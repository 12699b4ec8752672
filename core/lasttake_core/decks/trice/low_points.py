"""Cards on Art Benjamin's penalty for checkers stacked on the low points."""

from collections.abc import Container, Iterator
from random import Random

from msgspec.structs import replace

from lasttake_core.backgammon.cube import WHOLE_ACTION
from lasttake_core.cards.answers import NumberAnswer
from lasttake_core.cards.board_view import CheckerMark, Tone
from lasttake_core.cards.card import Card, Slip
from lasttake_core.cards.pictures import Ruler
from lasttake_core.cards.request import DOUBLER, Reach, Request
from lasttake_core.cards.skill import Kind, NoCardError, skill
from lasttake_core.decks.shared.cases import BY_ACTION, board, by_size, defined_by, has_slip
from lasttake_core.decks.shared.examples import card_where, card_with
from lasttake_core.decks.shared.races import cube_for, position_for, with_cube
from lasttake_core.decks.shared.slips import CommonSlip
from lasttake_core.decks.trice.cards import TriceSlip, action_card, count_for_any_action
from lasttake_core.decks.trice.rule import whole_action, window_of
from lasttake_core.formulas import trice
from lasttake_core.formulas.trice import with_penalty
from lasttake_core.formulas.verdict import advised
from lasttake_core.formulas.working import whose
from lasttake_core.position import BAR, Player, Position, Side, Situation, pip_count, rearmost
from lasttake_core.sampling import game_race, race_with_counts

_LABELS = {1: "+2", 2: "+1", 3: "+½"}


@skill(
    "trice.low-points",
    seconds=8,
    requires=[whole_action],
    reach=Reach((40, 80)),
    cases=by_size(lambda card: len(card.marks), "one-point", {"several-points": 2}),
    steps=["trice.low-point-penalty", "trice.adjusted-count"],
    slips=[TriceSlip.IGNORED_LOW_POINTS],
    example=card_where(lambda card: len(card.marks) > 1),
)
def adjusted_count(rng: Random, request: Request) -> Card:
    position = _stacked_race(rng, request, Player.ROLLER, owned=False)
    side, (pips, opposing) = position.roller, position.pips
    penalty = trice.low_point_penalty(side)
    all_charged = sum(
        charge * side[point - 1] for point, charge in trice.LOW_POINT_PENALTIES.items()
    )
    return replace(
        _adjusted_card(with_cube(position), pips + penalty, opposing),
        question="What is your count after the low-point adjustment?",
        quantity="adjusted_count",
        answer=NumberAnswer(pips + penalty),
        steps=(
            trice.low_point_step("Extra pips for the low points", side),
            trice.adjusted_count_step("Adjusted count", side),
        ),
        reason="",
        slips=(
            Slip(TriceSlip.IGNORED_LOW_POINTS, pips, "Each ringed checker adds to your count."),
            Slip(CommonSlip.GAVE_PENALTY_ALONE, penalty, f"Add it to your {pips} pips."),
            Slip(
                CommonSlip.CHARGED_EVERY_CHECKER,
                pips + all_charged,
                "The first two on a point are free.",
            ),
            Slip(
                CommonSlip.CHARGED_ONE_PIP_EACH,
                pips + sum(trice.spare_checkers(side).values()),
                "Each costs 2 on the ace point, 1 on the 2 point and ½ on the 3 point.",
            ),
            Slip(TriceSlip.SUBTRACTED_PENALTY, pips - penalty, "Wasted pips lengthen your race."),
        ),
        marks=tuple(_marks(position)),
        remarks=(),
    )


def _adjusted_ruler(card: Card, met: Container[str]) -> Ruler:
    race = board(card)
    roller, opponent = with_penalty(race.roller), with_penalty(race.opponent)
    return replace(
        window_of(card, met)(roller, opponent),
        title=f"With your adjusted count of {roller} on roll",
        mark_label=f"Opponent, adjusted: {opponent}",
    )


@skill(
    "trice.low-point-action",
    seconds=16,
    kind=Kind.CHOICE,
    whole_task=True,
    requires=[adjusted_count],
    reach=Reach((40, 75), DOUBLER, owned=True),
    cases=defined_by(BY_ACTION, has_slip(TriceSlip.IGNORED_LOW_POINTS)),
    example=card_with(TriceSlip.IGNORED_LOW_POINTS),
    picture=_adjusted_ruler,
)
def adjusted_action(rng: Random, request: Request) -> Card:
    cube = cube_for(rng, request, 0.3)
    owned = cube > 1
    position = _stacked_race(rng, request, rng.choice(tuple(Player)), owned=owned)
    roller, opponent = with_penalty(position.roller), with_penalty(position.opponent)
    card = _adjusted_card(with_cube(position, cube), roller, opponent)
    adjustments = tuple(
        step
        for player, side in zip(Player, (position.roller, position.opponent), strict=True)
        if trice.low_point_penalty(side)
        for step in (
            trice.low_point_step(f"{whose(player, Player.ROLLER)} extra pips", side),
            trice.adjusted_count_step(f"{whose(player, Player.ROLLER)} adjusted count", side),
        )
    )
    unadjusted = advised(WHOLE_ACTION, trice.verdict(*position.pips, redouble=owned))[0]
    ignored = Slip(
        TriceSlip.IGNORED_LOW_POINTS,
        unadjusted,
        f"The adjusted counts are {roller} and {opponent}.",
    )
    return replace(
        card,
        question="Adjust for the low points. By the Trice rule, what is the cube action?",
        steps=(*adjustments, *card.steps),
        slips=(ignored, *card.slips),
        marks=tuple(_marks(position)),
    )


def _adjusted_card(situation: Situation, roller: int, opponent: int) -> Card:
    """The adjustment is meant for the cube action, so no chance is claimed for it."""
    card = action_card(situation, roller, opponent, WHOLE_ACTION)
    return replace(card, claim=replace(card.claim, roller_chance=None, chance_method=""))


def _is_stacked(side: Side) -> bool:
    """A whole penalty, so that no answer turns on how a half is rounded."""
    penalty = trice.exact_low_point_penalty(side)
    return 0 < penalty <= 8 and not penalty % 1 and pip_count(side) >= 40 and rearmost(side) <= 15


def _stacked_race(rng: Random, request: Request, stacked: Player, *, owned: bool) -> Position:
    """A real side with full low points, against a smooth one that makes the cube close."""
    side = position_for(rng, request, game_race, lambda race: _is_stacked(race.roller)).roller
    count = with_penalty(side)
    if stacked is Player.ROLLER:
        other_count = count_for_any_action(rng, count, request, owned=owned)
    else:
        level = min(range(20, count), key=lambda pips: abs(trice.last_take(pips) - count))
        other_count = level + count - count_for_any_action(rng, level, request, owned=owned)
    other = race_with_counts(rng, pip_count(side), other_count).opponent
    if rearmost(side) + rearmost(other) >= BAR or abs(sum(side) - sum(other)) > 4:
        raise NoCardError("The two sides do not belong together.")
    return Position(side, other) if stacked is Player.ROLLER else Position(other, side)


def _marks(position: Position) -> Iterator[CheckerMark]:
    for player, side in zip(Player, (position.roller, position.opponent), strict=True):
        for point, spare in trice.spare_checkers(side).items():
            yield CheckerMark(player, point, spare, _LABELS[point], Tone.PENALTY)
