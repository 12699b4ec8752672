"""The skills of the RB and Kleinman counts."""

from functools import partial
from itertools import pairwise
from math import floor
from random import Random

from msgspec.structs import replace

from lasttake_core.cards.answers import NumberAnswer
from lasttake_core.cards.card import Card, Given, Slip
from lasttake_core.cards.pictures import Table
from lasttake_core.cards.request import ANY, Reach, Request
from lasttake_core.cards.scales import ladder_scale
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
from lasttake_core.decks.shared.races import (
    LONG_RACES,
    SHORTEST_LONG_RACE,
    count_among,
    long_count,
    on_a_race,
)
from lasttake_core.decks.shared.slips import CommonSlip
from lasttake_core.formulas import kleinman, trice
from lasttake_core.formulas import ross_benjamin as rb
from lasttake_core.position import Player
from lasttake_core.wording import number

_ON_ROLL = "Add 4 to your lead, because you are on roll."
_FAVOURITES = "R gives the chance of the favourite, which is over 50%."
# Both are off at first: Benjamin advises against memorising the table.
BACKWARDS = Track("rb-table.backwards", "Learn the landmarks backwards too", on_by_default=False)
ALL_ROWS = Track("rb-table.all-rows", "Memorise all fifty rows", on_by_default=False)
_EVEN = 50
# Learnt from the cube's window outwards.
_BY_USE = sorted(rb.LADDER, key=lambda percent: abs(percent - 77))
_SHORT_RACES, _SHORT_SHARE = range(40, SHORTEST_LONG_RACE), 0.25
_BY_CHANCE = by_size(figure, "under-70", {"70-to-84": 70, "from-85": 85})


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
        question="What is D, your lead with the roll counted in?",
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
        question="Work out D first. What is R?",
        quantity="rb_statistic",
        answer=statistic_answer(rb.statistic(roller, opponent), *rb.in_the_head(roller, opponent)),
        steps=rb.statistic_steps(roller, opponent),
        slips=_statistic_slips(roller, opponent),
    )
    return on_a_race(rng, roller, opponent, card)


def _landmark(percent: int, track: Track | None = None) -> Skill:
    return Skill(
        partial(chance_at, percent),
        f"rb-table.chance-{percent}",
        4,
        Reach(),
        Cases(),
        Kind.FACT,
        requires=[statistic],
        track=track,
        shared_lesson="backwards" if track else "landmarks",
        made_title=f"The chance at R = {number(rb.LADDER.get(percent, 0))}",
        place=(percent,),
    )


landmarks = tuple(map(_landmark, _BY_USE))


@skill(
    "rb-table.between",
    seconds=8,
    requires=landmarks,
    reach=Reach(),
    cases=_BY_CHANCE,
    steps=["rb.ladder"],
    example=card_made(lambda _rng: _between_card(2)),
)
def between(rng: Random, request: Request) -> Card:
    rungs = list(rb.LADDER.values())
    # At a boundary it is near the cube's window.
    low, high = rng.choice(list(pairwise(rungs[1:5] if request.boundary else rungs)))
    value = float(rb.two_digits(rng.uniform(low, high)))
    if value in rungs:
        raise NoCardError("That is a landmark itself.")
    return _between_card(value)


def _between_card(value: float) -> Card:
    chance, by_table = round(rb.ladder_chance(value)), round(rb.favourite_chance(value), 1)
    answer = NumberAnswer(chance, rb.CHANCE_TOLERANCE, "%", 1, also=(by_table,))
    stopped = (
        Slip(RbSlip.STOPPED_AT_LANDMARK, rung, f"{rung}% takes an R of {rb.LADDER[rung]}.")
        for rung in rb.rungs_around(value)
    )
    return Card(
        question="Judge between the landmarks. What is the favourite's chance at this R?",
        quantity="table_chance",
        answer=answer.reaching(*_whole_percents(rb.ladder_chance(value))),
        steps=(rb.ladder_step(value),),
        slips=(*stopped, Slip(CommonSlip.OTHER_PLAYERS_CHANCE, 100 - chance, _FAVOURITES)),
        givens=(Given("R", rb.two_digits(value)),),
        pictures=(ladder_scale(value, chance),),
    )


def _whole_percents(*chances: float) -> tuple[int, int]:
    return floor(min(chances)), round(max(chances) + 1e-9)


@skill(
    "rb-table.by-heart",
    seconds=30,
    whole_task=True,
    requires=[between],
    reach=Reach((_SHORT_RACES[0], LONG_RACES[1])),
    cases=_BY_CHANCE,
    example=card_made(lambda rng: _by_heart_card(rng, 75, 87)),
    picture=lambda card, _met: card.pictures[0],
    method=rb.METHOD,
)
def by_heart(rng: Random, request: Request) -> Card:
    counts = _favourite_counts(rng, request, short_share=_SHORT_SHARE)
    if not all(map(rb.is_on_ladder, rb.in_the_head(*counts))):
        raise NoCardError("R is past an end of the ladder.")
    return _by_heart_card(rng, *counts)


def _by_heart_card(rng: Random, roller: int, opponent: int) -> Card:
    card, value = chance_card(rng, roller, opponent), rb.statistic(roller, opponent)
    judged = map(rb.ladder_chance, (value, *rb.in_the_head(roller, opponent)))
    chance = round(rb.ladder_chance(value))
    answer = replace(_chance_answer(chance), also=(round(rb.favourite_chance(value), 1),))
    return replace(
        card,
        question="Work out R, and use the landmarks. What is your chance of winning?",
        answer=answer.reaching(*_whole_percents(*judged)),
        steps=(*card.steps[:-1], rb.ladder_step(value, "Your chance")),
        aids=(),
        pictures=(ladder_scale(value, chance),),
    )


@skill(
    "rb-table.read",
    seconds=8,
    requires=[statistic],
    reach=Reach(),
    cases=defined_by(
        _BY_CHANCE,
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
    misread = "The line gives the tens and the column gives the units, so add the two."
    return Card(
        question="Read the favourite's chance off the RB table.",
        quantity="table_chance",
        answer=NumberAnswer(chance, rb.CHANCE_TOLERANCE, "%", 1, bound=bound),
        steps=(rb.look_up_step(value),),
        slips=(
            Slip(CommonSlip.OTHER_PLAYERS_CHANCE, 100 - chance, _FAVOURITES),
            *(Slip(RbSlip.READ_WRONG_LINE, chance + off, misread) for off in (-10, 10)),
            Slip(RbSlip.LEFT_OUT_COLUMN, chance // 10 * 10, misread),
        ),
        givens=(Given("R", f"{value:.2f}"),),
        aids=(whole_table(),),
        pictures=(table_around(value),),
    )


@skill(
    "rb-table.estimate",
    seconds=35,
    whole_task=True,
    requires=[look_up],
    reach=Reach(LONG_RACES),
    cases=_BY_CHANCE,
    example=card_made(lambda rng: chance_card(rng, 75, 87)),
    method=rb.METHOD,
)
def as_favourite(rng: Random, request: Request) -> Card:
    return chance_card(rng, *_favourite_counts(rng, request))


@skill(
    "rb-table.underdog",
    seconds=35,
    whole_task=True,
    requires=[as_favourite],
    reach=Reach((72, 125)),
    cases=defined_by(by_size(figure, "under-35", {"from-35": 35}), lambda card: figure(card) < 48),
    steps=["rb.underdog"],
)
def as_underdog(rng: Random, request: Request) -> Card:
    # Around four pips down the favourite changes, and a few such races are mixed in.
    deficit = rng.randint(1, 7) if request.boundary else rng.randint(6, 24)
    roller = long_count(rng, request, plus=deficit)
    return chance_card(rng, roller, roller - deficit)


backwards = (
    *(
        Skill(
            partial(statistic_for, percent),
            f"rb-table.r-for-{percent}",
            4,
            Reach(),
            Cases(),
            Kind.FACT,
            requires=[statistic],
            track=BACKWARDS,
            shared_lesson="backwards",
            made_title=f"The R for {percent}%",
            place=(percent,),
        )
        for percent in (*_BY_USE, _EVEN)
    ),
    _landmark(_EVEN, BACKWARDS),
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
    read = map(kleinman.favourite_chance, rb.to_two_digits(kleinman.statistic(roller, opponent)))
    unaided = kleinman.favourite_chance((opponent - roller) ** 2 / (roller + opponent - 4))
    card = Card(
        question="By the Kleinman count, what is your chance of winning?",
        quantity="kleinman_chance",
        answer=_chance_answer(chance).reaching(*_whole_percents(*read)),
        steps=kleinman.chance_steps(roller, opponent),
        slips=(_other_player(chance), Slip(CommonSlip.FORGOT_FOUR_FOR_ROLL, unaided, _ON_ROLL)),
        aids=(kleinman_table(),),
        pictures=(kleinman_table(),),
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
        made_title=f"The row for {percent}%",
        place=(percent,),
        example=card_made(lambda rng: statistic_for(76, rng, ANY)) if percent == 51 else None,
    )
    for percent in rb.TABLE
    if percent not in (_EVEN, *rb.LADDER)
)


def _favourite_counts(rng: Random, request: Request, short_share: float = 0) -> tuple[int, int]:
    is_short = short_share and rng.random() < short_share
    roller = count_among(rng, request, _SHORT_RACES) if is_short else long_count(rng, request)
    if request.boundary:
        return roller, trice.last_take(roller) + rng.randint(-1, 1)
    return roller, roller + rng.randint(0, roller // 4 + 2)


def chance_card(rng: Random, roller: int, opponent: int) -> Card:
    chance, value = rb.roller_chance(roller, opponent), rb.statistic(roller, opponent)
    underdog = rb.difference(roller, opponent) < 0
    read = _whole_percents(*map(rb.favourite_chance, rb.in_the_head(roller, opponent)))

    def as_a_chance(slip: Slip) -> Slip:
        favourite = rb.favourite_chance(float(slip.answer))
        # Without the 4 for the roll, any deficit at all looks like an underdog's.
        behind = opponent < roller if slip.id == CommonSlip.FORGOT_FOUR_FOR_ROLL else underdog
        return replace(slip, answer=100 - favourite if behind else favourite)

    card = Card(
        question="By the RB table, what is your chance of winning?",
        quantity="rb_chance",
        answer=_chance_answer(chance).reaching(*(100 - c if underdog else c for c in read)),
        steps=rb.chance_steps(roller, opponent),
        slips=(_other_player(chance), *map(as_a_chance, _statistic_slips(roller, opponent))),
        aids=(whole_table(),),
        remarks=("Using a negative D is our own idea.",) if underdog else (),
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
        Slip(
            RbSlip.FORGOT_TO_TAKE_OFF_25,
            top / total,
            f"Divide by {total} − 25, which is {total - 25}.",
        ),
        Slip(
            RbSlip.FORGOT_TO_SQUARE_D,
            (size + size / 7) / (total - 25),
            f"The top of the fraction is {size} × {size} + {size} ÷ 7.",
        ),
    )
