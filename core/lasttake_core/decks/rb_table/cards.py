"""The skills of the RB and Kleinman counts."""

from collections.abc import Callable, Container
from functools import partial
from random import Random

from msgspec.structs import replace

from lasttake_core.cards.answers import NumberAnswer
from lasttake_core.cards.card import Card, Given, Slip
from lasttake_core.cards.pictures import Ruler, Table
from lasttake_core.cards.request import ANY, Reach, Request
from lasttake_core.cards.rulers import Chances, chance_ruler
from lasttake_core.cards.skill import Cases, Kind, NoCardError, Skill, Track, skill
from lasttake_core.decks.rb_table.rows import (
    RbSlip,
    chance_at,
    either_way,
    statistic_answer,
    statistic_for,
    table_around,
    whole_table,
)
from lasttake_core.decks.shared.cases import by_size, defined_by, figure, is_bounded, lead_of
from lasttake_core.decks.shared.examples import card_answered, card_made, card_where
from lasttake_core.decks.shared.races import LONG_RACES, long_count, on_a_race
from lasttake_core.decks.shared.slips import CommonSlip
from lasttake_core.formulas import kleinman, trice
from lasttake_core.formulas import ross_benjamin as rb
from lasttake_core.position import Player

_ON_ROLL = "Add four to the lead for being on roll."
# Off at first: the table's author advises against memorising it.
ALL_ROWS = Track("rb-table.all-rows", "Memorise all fifty rows", on_by_default=False)
# Learnt from the cube window outwards, the two directions of a row some days apart.
_BY_USE = sorted(rb.LANDMARKS, key=lambda percent: abs(percent - 77))


@skill(
    "rb-table.d",
    seconds=5,
    reach=Reach((70, 125)),
    cases=by_size(lead_of, "behind", {"level-or-ahead": 0}),
    steps=["rb.d"],
    slips=[CommonSlip.FORGOT_FOUR_FOR_ROLL],
    example=card_answered(14),
)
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


@skill(
    "rb-table.r",
    seconds=25,
    requires=[difference],
    reach=Reach(LONG_RACES),
    cases=by_size(figure, "under-1", {"1-to-3": 1, "from-3": 3}),
    steps=["rb.numerator", "rb.denominator", "rb.r"],
    slips=[RbSlip.FORGOT_TO_TAKE_OFF_25, RbSlip.FORGOT_TO_SQUARE_D],
    example=card_made(lambda rng: statistic_card(rng, 70, 80)),
)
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


@skill(
    "rb-table.read",
    seconds=8,
    requires=[statistic],
    reach=Reach(),
    cases=defined_by(
        by_size(figure, "under-70", {"70-to-84": 70, "from-85": 85}),
        lambda card: not is_bounded(card),
    ),
    steps=["rb.look-up", "rb.rollers-look-up"],
    example=card_where(lambda card: 76 < round(float(card.steps[-1].value), 1) < 77),
)
def look_up(rng: Random, request: Request) -> Card:
    if request.boundary:
        value = rng.choice((rng.uniform(0.01, 0.06), rng.uniform(7, 11.8), rng.uniform(12, 15)))
    else:
        row = rng.randint(55, 96)
        value = rng.uniform(rb.TABLE[row], rb.TABLE[row + 1])
    value = round(value, 2)
    chance = round(rb.favourite_chance(value), 1)
    bound = "over" if rb.is_past_table(value) else ""
    misread = "Each line of the table holds ten percents: add the column to the line."
    return Card(
        question="Read the favourite's chance off the RB table.",
        quantity="table_chance",
        answer=NumberAnswer(chance, rb.CHANCE_TOLERANCE, "%", 1, bound=bound),
        steps=(rb.look_up_step(value),),
        slips=(
            Slip(CommonSlip.OTHER_PLAYERS_CHANCE, 100 - chance, "The table is the favourite's."),
            *(Slip(RbSlip.READ_WRONG_LINE, chance + off, misread) for off in (-10, 10)),
            Slip(RbSlip.LEFT_OUT_COLUMN, chance // 10 * 10, misread),
        ),
        givens=(Given("R", f"{value:.2f}"),),
        aids=(whole_table(),),
        pictures=(table_around(value),),
    )


def _ruler(card: Card, counts: tuple[int, int], _met: Container[str]) -> Ruler:
    table = Chances(rb.METHOD.title, lambda pips: 100 - rb.roller_chance(counts[0], pips))
    return chance_ruler(*counts, card.view.you, table, Player.ROLLER)


@skill(
    "rb-table.estimate",
    seconds=35,
    whole_task=True,
    requires=[look_up],
    reach=Reach(LONG_RACES),
    cases=by_size(figure, "under-70", {"70-to-84": 70, "from-85": 85}),
    example=card_made(lambda rng: chance_card(rng, 75, 87)),
    ruler=_ruler,
    method=rb.METHOD,
)
def as_favourite(rng: Random, request: Request) -> Card:
    return chance_card(rng, *_favourite_counts(rng, request))


def _landmark(name: str, title: str, make: Callable[..., Card], percent: int) -> Skill:
    return Skill(
        partial(make, percent),
        f"rb-table.{name}",
        4,
        Reach(),
        Cases(),
        Kind.FACT,
        requires=[look_up],
        shared_lesson="landmarks",
        made_title=title,
        place=(percent,),
    )


landmark_chances = tuple(
    _landmark(f"chance-{percent}", f"Chance at R = {rb.TABLE[percent]:.3f}", chance_at, percent)
    for percent in _BY_USE
)


@skill(
    "rb-table.underdog",
    seconds=35,
    whole_task=True,
    requires=[as_favourite],
    reach=Reach((72, 125)),
    cases=defined_by(by_size(figure, "under-35", {"from-35": 35}), lambda card: figure(card) < 48),
    steps=["rb.underdog"],
    ruler=_ruler,
)
def as_underdog(rng: Random, request: Request) -> Card:
    # Around four pips down the favourite changes, and a few such races are mixed in.
    deficit = rng.randint(1, 7) if request.boundary else rng.randint(6, 24)
    roller = long_count(rng, request, plus=deficit)
    return chance_card(rng, roller, roller - deficit)


landmark_statistics = tuple(
    _landmark(f"r-for-{percent}", f"R for {percent}%", statistic_for, percent)
    for percent in _BY_USE
)


def kleinman_table() -> Table:
    chances = (f"{kleinman.favourite_chance(value):.0f}%" for value in kleinman.LANDMARKS)
    return Table(("K", *(f"{value:.1f}" for value in kleinman.LANDMARKS)), (("Chance", *chances),))


@skill(
    "rb-table.kleinman",
    seconds=25,
    requires=[as_favourite],
    reach=Reach(LONG_RACES),
    cases=by_size(figure, "under-76", {"from-76": 76}),
    method=kleinman.METHOD,
)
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
    said = replace(card.claim, roller_chance=round(chance, 2), chance_method=kleinman.METHOD.id)
    return replace(card, claim=said)


other_rows = tuple(
    Skill(
        partial(either_way, percent),
        f"rb-table.row-{percent}",
        5,
        Reach(),
        Cases(),
        Kind.FACT,
        requires=[as_favourite],
        track=ALL_ROWS,
        shared_lesson="all-rows",
        made_title=f"Row {percent}",
        place=(percent,),
        example=card_made(lambda rng: statistic_for(76, rng, ANY)) if percent == 51 else None,
    )
    for percent in rb.TABLE
    if percent not in rb.LANDMARKS
)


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
