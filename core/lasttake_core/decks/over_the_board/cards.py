"""Cards on a given position that show no counts and name no method."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from lasttake_core.backgammon.cube import (
    AS_TAKER,
    EVERY_ACTION,
    WHOLE_ACTION,
    CubeAction,
    is_too_good,
    replies,
)
from lasttake_core.cards.answers import NumberAnswer
from lasttake_core.cards.board_view import BoardView
from lasttake_core.cards.card import Card, Slip
from lasttake_core.cards.skill import NoCardError
from lasttake_core.cards.soundness import true_chance
from lasttake_core.decks.high_fives.counts import side_steps
from lasttake_core.decks.shared.cube_cards import decision_card
from lasttake_core.decks.shared.slips import CommonSlip
from lasttake_core.engine import ESTIMATE
from lasttake_core.formulas import direct_count, kleinman, trice, wastage_level
from lasttake_core.formulas.verdict import advised
from lasttake_core.formulas.wastage_level import Level
from lasttake_core.formulas.working import Step, Steps
from lasttake_core.position import Player, Position, Side, Situation
from lasttake_core.solver import Truth

CHANCE_TOLERANCE = 3.0
LONGEST_ENDING = 20


def chance_card(rng: Random, situation: Situation, truth: Truth) -> Card:
    return Card(
        question="You are on roll. What is your chance of winning?",
        quantity="true_chance",
        answer=chance_answer(truth),
        steps=_steps(situation.position, truth, Player.ROLLER),
        slips=tuple(_chance_slips(situation.position, truth)),
        situation=situation,
        view=view_for(rng, Player.ROLLER),
        truth=truth,
        remarks=(ESTIMATE,) * truth.by_engine,
    )


def cube_card(
    rng: Random,
    situation: Situation,
    truth: Truth,
    actions: tuple[CubeAction, ...],
    *,
    as_posed: bool = False,
) -> Card:
    you = Player.OPPONENT if actions == AS_TAKER else Player.ROLLER
    # With no method named, a gammon may be in reach, so "too good" is always on offer.
    offered = {WHOLE_ACTION: EVERY_ACTION, AS_TAKER: replies(truth)}.get(actions, actions)
    steps = _steps(situation.position, truth, you)
    card = decision_card(situation, truth, offered, steps, as_posed=as_posed)
    if not (situation.score or is_too_good(truth) or truth.by_engine):
        card = replace(card, slips=(*_pip_slips(situation, actions), *card.slips))
    return replace(card, view=view_for(rng, you))


def card_about(rng: Random, situation: Situation, truth: Truth, *, as_taker: bool = False) -> Card:
    """For any position: its cube action, or its chance where the cube leaves nothing to decide."""
    try:
        return cube_card(rng, situation, truth, AS_TAKER if as_taker else WHOLE_ACTION)
    except NoCardError:
        return chance_card(rng, situation, truth)


def view_for(rng: Random, you: Player) -> BoardView:
    doubled, mirrored = you is Player.OPPONENT, rng.random() < 0.3
    return BoardView(you, may_show_pips=False, mirrored=mirrored, doubled=doubled)


def chance_answer(truth: Truth, you: Player = Player.ROLLER) -> NumberAnswer:
    return NumberAnswer(round(true_chance(truth, you), 1), CHANCE_TOLERANCE, "%", 1, chance_of=you)


def _steps(race: Position, truth: Truth, you: Player) -> Steps:
    seen = race if you is Player.ROLLER else race.swapped()
    chance = true_chance(truth, you)
    return (
        _count_step(seen.roller, yours=True),
        _count_step(seen.opponent, yours=False),
        Step(
            "Your chance of winning",
            chance,
            "",
            "%",
            CHANCE_TOLERANCE,
            1,
            id="over-the-board.chance",
        ),
    )


def _count_step(side: Side, *, yours: bool) -> Step:
    count = side_steps(side, yours=yours)[-1]
    if direct_count.is_quicker(side):
        return count
    return Step(count.label, count.value, f"by High Fives, {count.working}", id=count.id)


def _wastage_note(race: Position) -> str:
    roller, opponent = race.pips
    return f"That fits the plain counts, {roller} to {opponent}, but this race has heavy wastage."


def _chance_slips(race: Position, truth: Truth) -> Iterator[Slip]:
    roller, opponent = race.pips
    yield Slip(
        CommonSlip.OTHER_PLAYERS_CHANCE, true_chance(truth, Player.OPPONENT), "Take that from 100."
    )
    if min(race.pips) <= LONGEST_ENDING or race.has_contact:
        return
    if wastage_level.level_of(race) is Level.HEAVY:
        yield Slip(
            CommonSlip.OVERLOOKED_WASTAGE,
            kleinman.roller_chance(roller, opponent),
            _wastage_note(race),
        )
    else:
        level = kleinman.roller_chance(roller + 2, opponent - 2)
        yield Slip(CommonSlip.FORGOT_VALUE_OF_ROLL, level, "Being on roll is worth 4 pips.")


def _pip_slips(situation: Situation, actions: tuple[CubeAction, ...]) -> Iterator[Slip]:
    race = situation.position
    if wastage_level.level_of(race) is Level.HEAVY:
        verdict = trice.verdict(*race.pips, redouble=situation.is_redouble)
        yield Slip(CommonSlip.OVERLOOKED_WASTAGE, advised(actions, verdict)[0], _wastage_note(race))
