"""Cards on a given race that show no counts and name no method, with their feedback."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from lasttake_core.analysis import analyse, side_by_side
from lasttake_core.cards.answers import NumberAnswer
from lasttake_core.cards.board_view import BoardView, Mark
from lasttake_core.cards.card import Card, Slip
from lasttake_core.cards.skill import NoCardError
from lasttake_core.cards.value import Player
from lasttake_core.cube import (
    AS_TAKER,
    EVERY_ACTION,
    WHOLE_ACTION,
    CubeAction,
    advised,
    is_too_good,
)
from lasttake_core.decks.adjusted_counts import marks as penalty_marks
from lasttake_core.decks.adjusted_counts.methods import ISIGHT
from lasttake_core.decks.high_fives.counts import as_opponents
from lasttake_core.decks.shared.cube_cards import decision_card
from lasttake_core.decks.shared.slips import CommonSlip
from lasttake_core.formulas import high_fives, kleinman, trice, wastage_level
from lasttake_core.formulas.wastage_level import Level
from lasttake_core.position import Owner, Position, Side, Situation
from lasttake_core.solver import Truth, solve
from lasttake_core.step import Step, Steps

CHANCE_TOLERANCE = 3.0
LONGEST_ENDING = 20


def chance_card(rng: Random, situation: Situation, truth: Truth) -> Card:
    card = Card(
        question="You are on roll. What is your chance of winning?",
        quantity="true_chance",
        answer=chance_answer(truth),
        steps=_steps(situation.position, truth, Player.ROLLER),
        slips=tuple(_chance_slips(situation.position, truth)),
        situation=situation,
        truth=truth,
    )
    return _with_feedback(rng, card, situation, Player.ROLLER)


def cube_card(
    rng: Random, situation: Situation, truth: Truth, actions: tuple[CubeAction, ...]
) -> Card:
    you = Player.OPPONENT if actions == AS_TAKER else Player.ROLLER
    # With no method named, a gammon may be in reach, so "too good" is always on offer.
    offered = EVERY_ACTION if actions == WHOLE_ACTION else actions
    card = decision_card(situation, truth, offered, _steps(situation.position, truth, you))
    if not (situation.score or is_too_good(truth)):
        card = replace(card, slips=(*_pip_slips(situation, actions), *card.slips))
    return _with_feedback(rng, card, situation, you)


def card_about(rng: Random, situation: Situation, *, as_taker: bool = False) -> Card:
    """For any race: its cube action, or its chance where the cube leaves nothing to decide."""
    truth = solve(situation)
    try:
        return cube_card(rng, situation, truth, AS_TAKER if as_taker else WHOLE_ACTION)
    except NoCardError:
        return chance_card(rng, situation, truth)


def view_for(rng: Random, you: Player) -> BoardView:
    doubled, mirrored = you is Player.OPPONENT, rng.random() < 0.3
    return BoardView(you, may_show_pips=False, mirrored=mirrored, doubled=doubled)


def _with_feedback(rng: Random, card: Card, situation: Situation, you: Player) -> Card:
    """Hides the counts, and adds what each method would have said."""
    marks: tuple[Mark, ...] = penalty_marks.of_race(situation.position, ISIGHT)
    key = (
        ("On the board: Isight's penalties in red, and → for crossovers to come.",) if marks else ()
    )
    return replace(
        card,
        view=view_for(rng, you),
        pictures=(side_by_side(analyse(situation), card.truth),),
        marks=marks,
        remarks=card.remarks + key,
    )


def chance_answer(truth: Truth) -> NumberAnswer:
    value = round(100 * truth.win, 1)
    return NumberAnswer(value, CHANCE_TOLERANCE, "%", 1, chance_of=Player.ROLLER)


def _steps(race: Position, truth: Truth, you: Player) -> Steps:
    yours, win = (race, truth.win) if you is Player.ROLLER else (race.swapped(), 1 - truth.win)
    return (
        _count_step(yours.roller, "Your"),
        *as_opponents((_count_step(yours.opponent, "Opponent's"),)),
        Step(
            "Your chance of winning",
            100 * win,
            "",
            "%",
            CHANCE_TOLERANCE,
            1,
            id="over-the-board.chance",
        ),
    )


def _count_step(side: Side, whose: str) -> Step:
    count = high_fives.brief_steps(side, whose)[-1]
    return Step(count.label, count.value, f"by High Fives, {count.working}", id=count.id)


def _wastage_note(race: Position) -> str:
    roller, opponent = race.pips
    return f"That fits the plain counts, {roller} to {opponent}, but this race has heavy wastage."


def _chance_slips(race: Position, truth: Truth) -> Iterator[Slip]:
    roller, opponent = race.pips
    yield Slip(CommonSlip.OTHER_PLAYERS_CHANCE, 100 * (1 - truth.win), "Take that from 100.")
    if min(race.pips) <= LONGEST_ENDING:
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
        verdict = trice.verdict(*race.pips, redouble=situation.owner is Owner.ROLLER)
        yield Slip(CommonSlip.OVERLOOKED_WASTAGE, advised(actions, verdict)[0], _wastage_note(race))
