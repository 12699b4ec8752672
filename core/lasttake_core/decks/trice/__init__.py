"""The Trice rule: from the point of last take to the whole cube action."""

from functools import partial

from lasttake_core.cards.pictures import Ruler, Table
from lasttake_core.cards.ruler import doubling_ruler, take_ruler
from lasttake_core.cards.skill import Deck, Kind, Skill
from lasttake_core.cards.value import Player
from lasttake_core.cube import CubeAction, Doubling
from lasttake_core.decks.shared.counted_race import money_race
from lasttake_core.decks.shared.examples import (
    card_answered,
    card_choosing,
    card_made,
    card_where,
    card_with,
)
from lasttake_core.decks.trice import actions, failures, low_points, points
from lasttake_core.decks.trice.slips import TriceSlip
from lasttake_core.formulas import trice


def _ruler(opponent: int, *, redouble: bool, optional: bool) -> Ruler:
    return doubling_ruler(80, opponent, Player.ROLLER, redouble=redouble, optional=optional)


def _last_takes(*counts: int) -> Table:
    row = tuple(str(trice.last_take(count)) for count in counts)
    return Table(("Roller", *map(str, counts)), (("Last take", *row),))


DECK = Deck(
    id="trice",
    title="The Trice rule",
    summary="From two pip counts to the cube action, by way of the point of last take.",
    skills=(
        Skill("trice.last-take", "Last take in a long race", points.last_take, 6),
        Skill("trice.nine-rule", "The 9 Rule", points.nine_rule, 6, requires=("trice.last-take",)),
        Skill(
            "trice.doubling-point",
            "The doubling point",
            partial(points.doubling_point, owned=False),
            8,
            requires=("trice.last-take",),
        ),
        Skill(
            "trice.take",
            "Take or pass",
            actions.as_taker,
            8,
            Kind.CHOICE,
            ("trice.last-take",),
            whole_task=True,
        ),
        Skill(
            "trice.redoubling-point",
            "The redoubling point",
            partial(points.doubling_point, owned=True),
            8,
            requires=("trice.doubling-point",),
        ),
        Skill(
            "trice.optional-pips",
            "The optional pips",
            actions.optional_pips,
            10,
            Kind.CHOICE,
            ("trice.redoubling-point",),
        ),
        Skill(
            "trice.double",
            "Double or hold",
            actions.as_doubler,
            9,
            Kind.CHOICE,
            ("trice.take", "trice.redoubling-point"),
            whole_task=True,
        ),
        Skill("trice.short-race", "Short races", points.short_race, 8, requires=("trice.take",)),
        Skill(
            "trice.cube-action",
            "The whole cube action",
            actions.whole_action,
            10,
            Kind.CHOICE,
            ("trice.double", "trice.nine-rule", "trice.optional-pips", "trice.short-race"),
            whole_task=True,
        ),
        Skill(
            "trice.low-points",
            "The low-point adjustment",
            low_points.adjusted_count,
            8,
            requires=("trice.cube-action",),
        ),
        Skill(
            "trice.low-point-action",
            "Cube action with low points",
            low_points.adjusted_action,
            16,
            Kind.CHOICE,
            ("trice.low-points",),
            whole_task=True,
        ),
        Skill(
            "trice.when-it-fails",
            "When the rule fails",
            failures.when_it_fails,
            15,
            Kind.CHOICE,
            ("trice.low-point-action",),
        ),
    ),
    figures={
        "take ruler": partial(take_ruler, 80, 90, Player.OPPONENT),
        "doubling ruler": partial(_ruler, 87, redouble=False, optional=False),
        "redoubling ruler": partial(_ruler, 88, redouble=True, optional=False),
        "whole ruler": partial(_ruler, 88, redouble=False, optional=True),
        "long": partial(_last_takes, 64, 70, 75, 86, 95),
        "nines": partial(_last_takes, *trice.NINE_RULE_COUNTS, 109),
        "short": partial(_last_takes, 33, 40, 47, 54, 60, 61),
    },
    examples={
        "last-take": card_made(lambda rng: points.last_take_card(rng, 74)),
        "nine-rule": card_made(lambda rng: points.last_take_card(rng, 79)),
        "short-race": card_made(lambda rng: points.last_take_card(rng, 50)),
        # The ruler in these lessons is drawn for 80 pips.
        "doubling-point": card_answered(87),
        "redoubling-point": card_answered(88),
        "take": card_made(lambda rng: actions.take_card(money_race(rng, 80, 90))),
        "optional-pips": card_choosing(Doubling.OPTIONAL),
        "double": card_choosing(CubeAction.DOUBLE, cube=2),
        "cube-action": card_choosing(CubeAction.DOUBLE_TAKE, cube=1),
        "low-points": card_where(lambda card: len(card.marks) > 1),
        "low-point-action": card_with(TriceSlip.IGNORED_LOW_POINTS),
        "when-it-fails": card_where(lambda card: card.case == failures.Cause.STACKS),
    },
)
