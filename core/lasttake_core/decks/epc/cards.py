"""The skills of the effective pip count: Trice's estimates, and pips against rolls."""

from collections.abc import Callable, Iterator
from random import Random

from msgspec.structs import replace

from lasttake_core.backgammon.cube import CubeAction
from lasttake_core.backgammon.moves import HOME
from lasttake_core.cards.answers import NumberAnswer
from lasttake_core.cards.board_view import CheckerMark, Mark, Tone
from lasttake_core.cards.card import Card, Given, Slip
from lasttake_core.cards.pictures import SplitBar
from lasttake_core.cards.request import ANY, DOUBLER, Reach, Request
from lasttake_core.cards.skill import Kind, NoCardError, skill
from lasttake_core.decks.shared.cases import (
    BY_ACTION,
    BY_CHECKERS_OFF,
    by_size,
    by_test,
    defined_by,
    has_slip,
    has_step,
    roller_checkers,
    roller_side,
)
from lasttake_core.decks.shared.cube_cards import close_call, window_card
from lasttake_core.decks.shared.examples import card_answered, card_choosing, card_where
from lasttake_core.decks.shared.races import cube_for, position_for, with_cube
from lasttake_core.decks.shared.slips import CommonSlip, SlipId
from lasttake_core.decks.trice.low_points import adjusted_count
from lasttake_core.formulas import epc, trice
from lasttake_core.formulas.epc import Shape
from lasttake_core.formulas.working import Step
from lasttake_core.position import (
    AVERAGE_ROLL,
    CHECKERS,
    Player,
    Position,
    Side,
    Situation,
    pip_count,
    rearmost,
    side_of,
    side_on,
)
from lasttake_core.sampling import game_race
from lasttake_core.solver import effective_pips
from lasttake_core.wording import number

_FURTHEST_STRAGGLER = 18
_LABELS = {1: "+2", 2: "+1½", 3: "+1"}


class EpcSlip(SlipId):
    GAVE_PLAIN_COUNT = "epc.gave-plain-count", "You gave the plain pip count"
    ROUNDED_ROLLS_DOWN = "epc.rounded-rolls-down", "You rounded the rolls down"
    CHECKERS_NOT_ROLLS = "epc.checkers-not-rolls", "You counted checkers, not rolls"
    FORGOT_DOUBLES = "epc.forgot-doubles", "You forgot that doubles save rolls"
    LEFT_OUT_STRAGGLER = "epc.left-out-straggler", "You left the straggler out of the checkers"
    FORGOT_STRAGGLERS_POINT = "epc.forgot-stragglers-point", "You forgot the straggler's point"
    MISTOOK_SHAPE = "epc.mistook-shape", "You mistook the shape"
    COMPARED_PLAIN_COUNTS = "epc.compared-plain-counts", "You compared plain pip counts"


@skill(
    "epc.smooth",
    seconds=4,
    requires=[adjusted_count],
    reach=Reach((20, 85)),
    cases=BY_CHECKERS_OFF,
    steps=["epc.smooth"],
)
def smooth(rng: Random, request: Request) -> Card:
    """At a boundary, the low points hold as many checkers as a smooth side may have."""
    return _card(
        rng, _side_shaped(rng, request, Shape.SMOOTH, lambda side: not request.boundary or side[1])
    )


def _shape(card: Card) -> epc.Shape:
    return epc.shape_of(roller_side(card))


@skill(
    "epc.flat",
    seconds=5,
    requires=[smooth],
    reach=Reach((42, 68)),
    cases=defined_by(
        by_test({"flat": lambda card: _shape(card) is epc.Shape.FLAT}, "smooth"),
        lambda card: _shape(card) is epc.Shape.FLAT,
    ),
    steps=["epc.flat"],
    example=card_answered(52),
)
def flat(rng: Random, request: Request) -> Card:
    """Smooth sides are mixed in, as telling the two apart is half of the skill."""
    shape = Shape.SMOOTH if rng.random() < (0.5 if request.boundary else 0.2) else Shape.FLAT
    return _card(rng, _side_shaped(rng, request, shape, lambda side: sum(side) >= 12))


@skill(
    "epc.rolls",
    seconds=5,
    requires=[smooth],
    reach=Reach((3, 15)),
    cases=by_test({"odd": lambda card: roller_checkers(card) % 2}, "even"),
    steps=["epc.roll-count", "epc.rolls"],
    slips=[EpcSlip.ROUNDED_ROLLS_DOWN, EpcSlip.CHECKERS_NOT_ROLLS, EpcSlip.FORGOT_DOUBLES],
)
def roll_position(rng: Random, request: Request) -> Card:
    """At a boundary, an odd number of checkers."""
    checkers = rng.randrange(3, CHECKERS + 1, 2) if request.boundary else rng.randint(3, CHECKERS)
    return _card(rng, side_of(checkers))


@skill(
    "epc.straggler",
    seconds=9,
    requires=[roll_position],
    reach=Reach((12, 27)),
    cases=by_size(lambda card: rearmost(roller_side(card)), "near", {"far": 13}),
    steps=["epc.checker-count", "epc.straggler-point", "epc.straggler"],
    slips=[EpcSlip.LEFT_OUT_STRAGGLER, EpcSlip.FORGOT_STRAGGLERS_POINT],
)
def stack_and_straggler(rng: Random, request: Request) -> Card:
    """At a boundary, the straggler is on the far side of the board."""
    point = rng.randint(13, _FURTHEST_STRAGGLER) if request.boundary else rng.randint(HOME, 14)
    return _card(rng, side_on(*[1] * rng.randint(3, CHECKERS - 1), point))


@skill(
    "epc.estimate",
    seconds=14,
    whole_task=True,
    requires=[flat, stack_and_straggler],
    reach=Reach((10, 60)),
    cases=defined_by(
        by_test({"no-standard-shape": has_step("epc.general")}, "standard-shape"),
        has_step("epc.general"),
    ),
    steps=["epc.general"],
    example=card_where(lambda card: len(card.marks) > 1),
)
def any_bear_off(rng: Random, request: Request) -> Card:
    """Marked against the solver. At a boundary, the side has none of the standard shapes."""

    def suits(side: Side) -> bool:
        suits_request = not request.boundary or epc.shape_of(side) is Shape.OTHER
        return rearmost(side) <= HOME and sum(side) >= 4 and suits_request

    side = side_where(rng, request, suits)
    card, exact = _card(rng, side), effective_pips(side)
    working = f"{number(exact / AVERAGE_ROLL, 3)} rolls × 49/6"
    exactly = f"Exactly, it is {number(exact, 2)}."
    return replace(
        card,
        question="Estimate your effective pip count.",
        quantity="epc",
        answer=NumberAnswer(round(exact, 2), epc.TOLERANCE, " pips", 2),
        steps=(
            *card.steps,
            Step("Exact EPC", exact, working, "", epc.TOLERANCE, 2, id="epc.exact"),
        ),
        slips=tuple(replace(s, explanation=f"{s.explanation} {exactly}") for s in card.slips),
    )


def side_where(rng: Random, request: Request, suits: Callable[[Side], object]) -> Side:
    return position_for(rng, request, game_race, lambda race: suits(race.roller)).roller


def marks_for(player: Player, side: Side) -> Iterator[Mark]:
    """Rings the checkers that decide the estimate."""
    match epc.shape_of(side):
        case Shape.ROLLS:
            yield CheckerMark(player, 1, side[0])
        case Shape.STRAGGLER:
            yield CheckerMark(player, rearmost(side), 1, str(rearmost(side)), Tone.PENALTY)
        case Shape.FLAT:
            yield from (CheckerMark(player, point, side[point - 1]) for point in _LABELS)
        case Shape.OTHER:
            for point, spare in epc.spare_checkers(side).items():
                yield CheckerMark(player, point, spare, _LABELS[point], Tone.PENALTY)


def _side_shaped(
    rng: Random, request: Request, shape: Shape, suits: Callable[[Side], object]
) -> Side:
    return side_where(
        rng,
        request,
        lambda side: rearmost(side) <= 8 and epc.shape_of(side) is shape and suits(side),
    )


def _card(rng: Random, side: Side) -> Card:
    estimate, pips, exact = epc.estimate(side), pip_count(side), effective_pips(side)
    if abs(estimate.value - round(exact, 2)) >= epc.TOLERANCE:
        raise NoCardError("The estimate is wrong for this side.")
    opponent = side_where(
        rng,
        ANY,
        lambda other: rearmost(other) <= HOME and abs(epc.estimate(other).value - exact) <= 10,
    )
    split = (("Pips", pips), ("Wastage", round(exact - pips, 2)))
    return Card(
        question="By Trice's estimates, what is your effective pip count?",
        quantity="estimated_epc",
        answer=NumberAnswer(estimate.value, epc.TOLERANCE, " pips", 1),
        steps=(Step("Shape", estimate.shape.label, id="epc.shape"), *estimate.steps),
        slips=tuple(_slips(side, estimate)),
        situation=Situation(Position(side, opponent)),
        givens=(Given("Your pip count", str(pips)),),
        pictures=(SplitBar(split, f"Exact EPC: {exact:.2f}"),),
        marks=tuple(marks_for(Player.ROLLER, side)),
    )


def _slips(side: Side, estimate: epc.EpcEstimate) -> Iterator[Slip]:
    pips, checkers, rule = pip_count(side), sum(side), f"{estimate.steps[-1]}."
    shape = f"This one: {estimate.shape.label}."
    yield Slip(EpcSlip.GAVE_PLAIN_COUNT, pips, f"Add the wastage. {rule}")
    if estimate.shape is Shape.ROLLS:
        odd = "An odd checker needs a roll of its own."
        yield Slip(EpcSlip.ROUNDED_ROLLS_DOWN, epc.roll_position_epc(checkers // 2), odd)
        yield Slip(EpcSlip.CHECKERS_NOT_ROLLS, epc.roll_position_epc(checkers), rule)
        yield Slip(EpcSlip.FORGOT_DOUBLES, epc.rolls(side) * AVERAGE_ROLL, rule)
    if estimate.shape is Shape.STRAGGLER:
        counted = f"The straggler is one of the {checkers} checkers."
        yield Slip(EpcSlip.LEFT_OUT_STRAGGLER, estimate.value - 3.5, counted)
        yield Slip(EpcSlip.FORGOT_STRAGGLERS_POINT, 3.5 * checkers, rule)
    yield Slip(
        EpcSlip.MISTOOK_SHAPE, pips + epc.SMOOTH_WASTAGE, f"Pips + 7 is for a smooth side. {shape}"
    )
    yield Slip(
        EpcSlip.MISTOOK_SHAPE, pips + epc.FLAT_WASTAGE, f"Pips + 10 is for a flat side. {shape}"
    )
    by_rolls = epc.roll_position_epc(epc.rolls(side))
    yield Slip(EpcSlip.MISTOOK_SHAPE, by_rolls, f"7n + 1 is for a side that cannot miss. {shape}")
    yield Slip(CommonSlip.GAVE_WASTAGE_ALONE, estimate.value - pips, f"Add your {pips} pips to it.")


@skill(
    "epc.pips-against-rolls",
    seconds=22,
    kind=Kind.CHOICE,
    whole_task=True,
    requires=[any_bear_off],
    reach=Reach((5, 37), DOUBLER, owned=True),
    cases=defined_by(BY_ACTION, has_slip(EpcSlip.COMPARED_PLAIN_COUNTS)),
    example=card_choosing(CubeAction.DOUBLE_TAKE, cube=1),
    method=epc.METHOD,
)
def pips_against_rolls(rng: Random, request: Request) -> Card:
    rolls, cube, stack_on_roll = rng.randint(3, 7), cube_for(rng, request, 0.3), rng.random() < 0.5
    owned = cube > 1
    stack, window = side_of(2 * rolls - (rng.random() < 0.3)), epc.window_against(rolls)
    is_close = close_call(rng, 1 if request.boundary else 3)

    def sides(other: Side) -> tuple[Side, Side]:
        return (stack, other) if stack_on_roll else (other, stack)

    def suits(other: Side) -> bool:
        # With as many checkers as the stack, the other side would be counting rolls too.
        if not 3 < rearmost(other) <= HOME or epc.rolls(other) >= rolls:
            return False
        verdict = epc.pips_against_rolls(*sides(other), redouble=owned)
        return not trice.spare_checkers(other) and is_close(verdict, window)

    race = Position(*sides(side_where(rng, ANY, suits)))
    verdict = epc.pips_against_rolls(race.roller, race.opponent, redouble=owned)
    raw = Slip(
        EpcSlip.COMPARED_PLAIN_COUNTS,
        race.pips[1] - race.pips[0],
        "The stack wastes far more than the other side, so compare the EPCs.",
    )
    return replace(
        window_card(with_cube(race, cube), epc.METHOD, verdict, window, (raw,)),
        marks=(*marks_for(Player.ROLLER, race.roller), *marks_for(Player.OPPONENT, race.opponent)),
    )
