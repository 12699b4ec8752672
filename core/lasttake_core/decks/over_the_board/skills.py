"""The skills of judging a race with no help."""

from random import Random

from msgspec.structs import replace

from lasttake_core.backgammon.cube import (
    AS_DOUBLER,
    AS_TAKER,
    EVERY_ACTION,
    WHOLE_ACTION,
    CubeAction,
)
from lasttake_core.cards.card import Card, Part
from lasttake_core.cards.request import Reach, Request, is_live
from lasttake_core.cards.skill import Example, Kind, NoCardError, skill
from lasttake_core.decks.adjusted_counts.which_method import too_much_wastage
from lasttake_core.decks.high_fives.counts import count_parts, either_side, lead, lead_card
from lasttake_core.decks.over_the_board.cards import chance_answer, chance_card, cube_card, view_for
from lasttake_core.decks.over_the_board.races import LENGTHS, decision_on, race_near, stakes_for
from lasttake_core.decks.rules_20_10.cards import whole_estimate
from lasttake_core.decks.shared.cases import BY_DOUBLE, BY_LENGTH, BY_REPLY, by_option
from lasttake_core.decks.shared.examples import card_made, card_where
from lasttake_core.decks.shared.races import (
    counts_given,
    money_race,
    position_for,
    require_side,
    with_cube,
)
from lasttake_core.decks.trice.low_points import adjusted_action
from lasttake_core.decks.trice.rule import as_doubler, as_taker
from lasttake_core.formulas import trice
from lasttake_core.position import Player, Position
from lasttake_core.sampling import game_race
from lasttake_core.solver import solve


def _example(roller: int, opponent: int, actions: tuple[CubeAction, ...] | None) -> Example:
    """A cube card on these counts, or with no actions a card on the chance."""

    def make(rng: Random) -> Card:
        situation = money_race(rng, roller, opponent)
        truth = solve(situation)
        if actions is None:
            return chance_card(rng, situation, truth)
        return cube_card(rng, situation, truth, actions)

    return card_made(make)


def _deciding(*sides: Player) -> Reach:
    return Reach(LENGTHS, sides, owned=True, match=is_live)


@skill(
    "over-the-board.count",
    seconds=35,
    requires=[lead],
    reach=Reach((30, 115)),
    cases=BY_LENGTH,
    steps=["direct.count"],
    example=card_where(lambda card: card.pips and 60 < min(card.pips) <= max(card.pips) < 80),
)
def count(rng: Random, request: Request) -> Card:
    """At a boundary, the counts are within 2 pips of each other."""

    def suits(race: Position) -> bool:
        roller, opponent = race.pips
        return min(race.pips) >= 30 and abs(roller - opponent) <= (2 if request.boundary else 30)

    card = lead_card(position_for(rng, request, game_race, suits))
    return replace(card, view=view_for(rng, Player.ROLLER))


@skill(
    "over-the-board.chance",
    seconds=50,
    whole_task=True,
    requires=[count, whole_estimate],
    uses=[too_much_wastage],
    reach=Reach(LENGTHS, owned=True, match=lambda _score, _cube: True),
    cases=BY_LENGTH,
    steps=["over-the-board.chance"],
    example=_example(75, 82, None),
)
def chance(rng: Random, request: Request) -> Card:
    """At a boundary, the race is in or near the doubling window."""
    require_side(request, Player.ROLLER)
    race = race_near(rng, request, (62, 82) if request.boundary else (20, 95))
    situation = with_cube(race, *stakes_for(rng, request, live=False))
    truth = solve(situation)
    if not 0.04 <= truth.win <= 0.96:
        raise NoCardError("The race is as good as over.")
    return chance_card(rng, situation, truth)


@skill(
    "over-the-board.take",
    seconds=50,
    kind=Kind.CHOICE,
    whole_task=True,
    requires=[either_side, as_taker],
    uses=[chance],
    reach=_deciding(Player.OPPONENT),
    cases=BY_REPLY,
    example=_example(70, 77, AS_TAKER),
)
def take(rng: Random, request: Request) -> Card:
    return decision_on(AS_TAKER, rng, request)


@skill(
    "over-the-board.double",
    seconds=50,
    kind=Kind.CHOICE,
    whole_task=True,
    requires=[take, as_doubler],
    reach=_deciding(Player.ROLLER),
    cases=BY_DOUBLE,
    example=_example(64, 70, AS_DOUBLER),
)
def double(rng: Random, request: Request) -> Card:
    return decision_on(AS_DOUBLER, rng, request)


@skill(
    "over-the-board.cube-action",
    seconds=55,
    kind=Kind.CHOICE,
    whole_task=True,
    requires=[double, count, adjusted_action],
    reach=_deciding(Player.ROLLER),
    cases=by_option(*EVERY_ACTION),
    example=_example(86, 99, WHOLE_ACTION),
)
def cube_action(rng: Random, request: Request) -> Card:
    return decision_on(WHOLE_ACTION, rng, request)


@skill(
    "over-the-board.whole",
    seconds=70,
    kind=Kind.CHOICE,
    whole_task=True,
    requires=[chance, cube_action],
    reach=_deciding(*Player),
    cases=BY_LENGTH,
)
def whole_judgement(rng: Random, request: Request) -> Card:
    """The whole cube action, or the take if the taker's side is asked for."""
    you = request.side or Player.ROLLER
    card = decision_on(WHOLE_ACTION if you is Player.ROLLER else AS_TAKER, rng, request)
    assert card.situation
    assert card.truth
    estimate = Part("What is your chance of winning?", chance_answer(card.truth, you))
    if not request.counts_given:
        return replace(card, lead_in=(*count_parts(card.situation.position, you), estimate))
    roller, opponent = card.situation.position.pips
    by_the_rule = trice.last_take_steps(roller, you)
    if you is Player.ROLLER:
        by_the_rule = trice.doubling_point_steps(roller, redouble=card.situation.is_redouble)
    return replace(
        card,
        lead_in=(estimate,),
        # In place of the two counts.
        steps=(*by_the_rule, *card.steps[2:]),
        givens=counts_given(roller, opponent, you),
        view=replace(card.view, may_show_pips=True),
    )
