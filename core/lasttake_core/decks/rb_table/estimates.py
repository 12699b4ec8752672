"""Cards that take the RB and Kleinman counts from a board."""

from random import Random

from msgspec.structs import replace

from lasttake_core.cards.answers import NumberAnswer
from lasttake_core.cards.card import Card, Slip
from lasttake_core.cards.pictures import Table
from lasttake_core.cards.request import Request
from lasttake_core.cards.skill import NoCardError
from lasttake_core.cards.value import Player
from lasttake_core.decks.rb_table.rows import statistic_answer, table_around, whole_table
from lasttake_core.decks.rb_table.slips import RbSlip
from lasttake_core.decks.shared.counted_race import long_count, on_a_race
from lasttake_core.decks.shared.slips import CommonSlip
from lasttake_core.formulas import kleinman, trice
from lasttake_core.formulas import ross_benjamin as rb

_ON_ROLL = "Add four to the lead for being on roll."


def difference(rng: Random, request: Request) -> Card:
    roller = long_count(rng, request, plus=8)
    lead = rng.randint(-5, 0) if request.boundary else rng.randint(-8, 22)
    card = Card(
        question="By the RB count, what is D?",
        quantity="rb_difference",
        answer=NumberAnswer(lead + 4),
        steps=(rb.difference_step(roller, roller + lead),),
        slips=(
            Slip(CommonSlip.FORGOT_FOUR_FOR_ROLL, lead, _ON_ROLL),
            Slip(CommonSlip.FOUR_TO_WRONG_SIDE, lead - 4, _ON_ROLL),
            Slip(
                CommonSlip.SUBTRACTED_WRONG_WAY,
                4 - lead,
                "Your lead is your opponent's count less yours.",
            ),
        ),
    )
    return on_a_race(rng, roller, roller + lead, card)


def statistic(rng: Random, request: Request) -> Card:
    return statistic_card(rng, *_favourite_counts(rng, request))


def statistic_card(rng: Random, roller: int, opponent: int) -> Card:
    card = Card(
        question="By the RB count, what is R?",
        quantity="rb_statistic",
        answer=statistic_answer(rb.statistic(roller, opponent)),
        steps=rb.statistic_steps(roller, opponent),
        slips=_statistic_slips(roller, opponent),
    )
    return on_a_race(rng, roller, opponent, card)


def as_favourite(rng: Random, request: Request) -> Card:
    return chance_card(rng, *_favourite_counts(rng, request))


def as_underdog(rng: Random, request: Request) -> Card:
    # Around four pips down the favourite changes, and a few such races are mixed in.
    deficit = rng.randint(1, 7) if request.boundary else rng.randint(6, 24)
    roller = long_count(rng, request, plus=deficit)
    return chance_card(rng, roller, roller - deficit)


def kleinman_table() -> Table:
    chances = (f"{kleinman.favourite_chance(value):.0f}%" for value in kleinman.LANDMARKS)
    return Table(("K", *(f"{value:.1f}" for value in kleinman.LANDMARKS)), (("Chance", *chances),))


def by_kleinman(rng: Random, request: Request) -> Card:
    roller = long_count(rng, request)
    opponent = trice.last_take(roller) + (
        rng.randint(-1, 1) if request.boundary else rng.randint(-6, 4)
    )
    if not kleinman.LANDMARKS[0] <= kleinman.statistic(roller, opponent) <= kleinman.LANDMARKS[-1]:
        raise NoCardError("K is outside the figures that the lesson gives.")
    chance = kleinman.roller_chance(roller, opponent)
    unaided = kleinman.favourite_chance((opponent - roller) ** 2 / (roller + opponent - 4))
    card = Card(
        question="What is your chance by the Kleinman count?",
        quantity="kleinman_chance",
        answer=_chance_answer(chance),
        steps=kleinman.chance_steps(roller, opponent),
        slips=(_other_player(chance), Slip(CommonSlip.FORGOT_FOUR_FOR_ROLL, unaided, _ON_ROLL)),
        aids=(kleinman_table(),),
    )
    card = on_a_race(rng, roller, opponent, card)
    said = replace(card.claim, roller_chance=round(chance, 2), chance_method="Kleinman count")
    return replace(card, claim=said)


def _favourite_counts(rng: Random, request: Request) -> tuple[int, int]:
    roller = long_count(rng, request)
    if request.boundary:
        return roller, trice.last_take(roller) + rng.randint(-1, 1)
    return roller, roller + rng.randint(0, roller // 4 + 2)


def chance_card(rng: Random, roller: int, opponent: int) -> Card:
    chance, value = rb.roller_chance(roller, opponent), rb.statistic(roller, opponent)
    underdog = rb.difference(roller, opponent) < 0

    def as_a_chance(slip: Slip) -> Slip:
        favourite = rb.favourite_chance(float(slip.answer))
        # Without the 4 for the roll, any deficit at all looks like an underdog's.
        behind = opponent < roller if slip.id == CommonSlip.FORGOT_FOUR_FOR_ROLL else underdog
        return replace(slip, answer=100 - favourite if behind else favourite)

    card = Card(
        question="What is your chance by the RB table?",
        quantity="rb_chance",
        answer=_chance_answer(chance),
        steps=rb.chance_steps(roller, opponent),
        slips=(_other_player(chance), *map(as_a_chance, _statistic_slips(roller, opponent))),
        aids=(whole_table(),),
        remarks=("Using a negative D is our own extension.",) if underdog else (),
    )
    card = on_a_race(rng, roller, opponent, card)
    return replace(card, pictures=(table_around(value),))


def _chance_answer(chance: float) -> NumberAnswer:
    return NumberAnswer(round(chance, 1), rb.CHANCE_TOLERANCE, "%", 1, chance_of=Player.ROLLER)


def _other_player(chance: float) -> Slip:
    role = "underdog" if chance < 50 else "favourite"
    explanation = f"That is your opponent's chance. You are the {role} here."
    return Slip(CommonSlip.OTHER_PLAYERS_CHANCE, 100 - chance, explanation)


def _statistic_slips(roller: int, opponent: int) -> tuple[Slip, ...]:
    size, total = abs(rb.difference(roller, opponent)), roller + opponent
    lead, top = abs(opponent - roller), size**2 + size / 7
    return (
        Slip(CommonSlip.FORGOT_FOUR_FOR_ROLL, (lead**2 + lead / 7) / (total - 25), _ON_ROLL),
        Slip(RbSlip.FORGOT_TO_TAKE_OFF_25, top / total, "It comes off the sum of the counts."),
        Slip(
            RbSlip.FORGOT_TO_SQUARE_D,
            (size + size / 7) / (total - 25),
            "The top line is D times D, plus a seventh of D.",
        ),
    )
