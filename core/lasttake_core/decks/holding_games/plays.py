"""Cards on the two checker plays that turn on the race: run or stay, and pay now or later."""

from collections.abc import Callable
from random import Random

from lasttake_core.backgammon.moves import Roll
from lasttake_core.cards.answers import ChoiceAnswer, Option
from lasttake_core.cards.board_view import BoardView, compared
from lasttake_core.cards.card import Card, Slip
from lasttake_core.cards.pictures import Table
from lasttake_core.cards.request import Request
from lasttake_core.cards.skill import Kind, skill
from lasttake_core.decks.contact_wastage.boards import listed, throws
from lasttake_core.decks.holding_games import forks
from lasttake_core.decks.holding_games.boards import (
    CLEAR,
    NONE_FOUND,
    as_in_a_game,
    reach,
    variations,
    wanted_case,
)
from lasttake_core.decks.holding_games.forks import LATER, NOW, RUN, STAY, Fork, Ways
from lasttake_core.decks.holding_games.shots import shots
from lasttake_core.decks.holding_games.slips import HoldingSlip
from lasttake_core.decks.shared.cases import by_option
from lasttake_core.decks.shared.examples import card_asked
from lasttake_core.decks.shared.races import counts_given
from lasttake_core.formulas.working import Step, Steps
from lasttake_core.position import Position
from lasttake_core.sampling import SamplingError
from lasttake_core.wording import counted, fixed, number, summed

_LONGEST_LIST = 6
# A glance is rough, and a deeper look that fails is slow.
_LIKELY_CLEAR = 1.5 * CLEAR
_ARROWS = "The solid arrows are the better play, and the dashed ones the other."


def _clear_fork(
    rng: Random,
    request: Request,
    wanted: str,
    ways_of: Callable[[Position, Roll], Ways | None],
    by_rule: Callable[[Fork], str],
    is_in_doubt: Callable[[Position, Roll], bool],
) -> Fork:
    """One on which the rule and the engine both give this answer."""

    def suits(fork: Fork) -> bool:
        return forks.is_clear(fork, wanted) and by_rule(fork) == wanted

    for position, _, roll in variations(rng, request, wanted):
        if is_in_doubt(position, roll) and (ways := ways_of(position, roll)):
            situation = as_in_a_game(position, request)
            glanced = forks.fork_of(situation, roll, ways, deeply=False)
            if abs(glanced.gain) >= _LIKELY_CLEAR and suits(glanced):
                fork = forks.fork_of(situation, roll, glanced.shortlist, deeply=True)
                if suits(fork):
                    return fork
    raise SamplingError(NONE_FOUND)


def _standing(lead: int) -> str:
    return f"{counted(abs(lead), 'pip')} {'behind' if lead < 0 else 'ahead'}" if lead else "level"


def _shots_step(fork: Fork, label: str) -> Step:
    rolls = listed(fork.shots) if len(fork.shots) <= _LONGEST_LIST else ""
    return Step(label, fork.shot_count, rolls, id="shots.throws")


@skill(
    "holding-games.run-or-stay",
    seconds=30,
    kind=Kind.CHOICE,
    whole_task=True,
    requires=[shots],
    reach=reach(pips=(85, 150)),
    cases=by_option(RUN, STAY),
    example=card_asked(Request(case=STAY)),
)
def run_or_stay(rng: Random, request: Request) -> Card:
    """At a boundary, the race is close after the roll."""
    right = wanted_case(rng, request, RUN, STAY)

    def is_in_doubt(position: Position, roll: Roll) -> bool:
        lead = position.pips[1] - position.pips[0] + roll.pips
        return abs(lead) <= 2 * forks.TRAILING_ALLOWED or not request.boundary

    fork = _clear_fork(rng, request, right, forks.ways_to_run, forks.run_or_stay, is_in_doubt)
    yours, theirs = fork.situation.position.pips
    left = fork.lead_after - forks.PIPS_A_SHOT * fork.shot_count
    limit = f"You may run from up to {forks.TRAILING_ALLOWED} behind."
    with_shots = f", and with the shots that counts as {_standing(left)}" * bool(fork.shots)
    reason = f"After the roll you are {_standing(fork.lead_after)}{with_shots}. {limit}"
    slip = Slip(HoldingSlip.STAYED_TOO_LONG, STAY, reason)
    if right == STAY:
        slip = Slip(HoldingSlip.RAN_TOO_SOON, RUN, reason)
    elif left < -forks.TRAILING_ALLOWED:
        reason = "Staying would give up a point of your board, which you need if you hit a shot."
        slip = Slip(HoldingSlip.BROKE_THE_BOARD, STAY, reason)
    steps = (
        Step(
            "Your lead after the roll",
            fork.lead_after,
            summed(theirs, -yours, fork.lead_after - theirs + yours),
            id="holding.lead-after-roll",
        ),
        _shots_step(fork, "Shots that running leaves"),
        Step(
            "Your lead, less 2 pips a shot",
            left,
            f"{number(fork.lead_after)} − {forks.PIPS_A_SHOT} × {fork.shot_count}",
            id="holding.lead-less-shots",
        ),
    )
    options = Option(RUN, f"Run: {fork.leaving}"), Option(STAY, f"Stay: {fork.keeping}")
    question = f"You have rolled {fork.roll}. Do you run, or stay?"
    return _card(fork, question, "run_or_stay", ChoiceAnswer(options, (right,)), steps, slip)


@skill(
    "holding-games.pay-now",
    seconds=45,
    kind=Kind.CHOICE,
    whole_task=True,
    requires=[shots],
    reach=reach(),
    cases=by_option(NOW, LATER),
    example=card_asked(Request(case=NOW)),
)
def pay_now(rng: Random, request: Request) -> Card:
    """At a boundary, the last point is out of a direct shot's range."""
    right = wanted_case(rng, request, NOW, LATER)

    def is_in_doubt(position: Position, _: Roll) -> bool:
        return forks.is_out_of_range(position) or not request.boundary

    fork = _clear_fork(rng, request, right, forks.ways_to_pay, forks.now_or_later, is_in_doubt)
    blotting, allowed = fork.blotting, forks.shots_allowed(fork)
    reason = (
        f"Paying now leaves {counted(fork.shot_count, 'shot')}, and the risk of waiting is worth "
        f"about {allowed}."
    )
    slip = Slip(HoldingSlip.PAID_TOO_SOON, NOW, reason)
    if right == NOW:
        slip = Slip(HoldingSlip.PAID_TOO_LATE, LATER, reason)
    steps = (
        _shots_step(fork, "Shots if you pay now"),
        Step(
            "If you wait, throws that leave a blot next turn",
            throws(blotting),
            listed(blotting) if len(blotting) <= _LONGEST_LIST else "",
            id="holding.blotting-throws",
        ),
        Step(
            "Shots that waiting is worth",
            allowed,
            f"{forks.SHOTS_ALLOWED} + {throws(blotting)} ÷ 2",
            is_rough=bool(throws(blotting) % 2),
            id="holding.shots-allowed",
        ),
    )
    options = Option(NOW, f"Pay now: {fork.leaving}"), Option(LATER, f"Pay later: {fork.keeping}")
    question = f"You have rolled {fork.roll}. Do you pay now, or later?"
    return _card(fork, question, "pay_now", ChoiceAnswer(options, (right,)), steps, slip)


def _card(
    fork: Fork, question: str, quantity: str, answer: ChoiceAnswer, steps: Steps, slip: Slip
) -> Card:
    best, other = sorted((fork.leaving, fork.keeping), key=lambda each: -each.equity)
    rows = tuple(
        (str(each), f"{each.win:.1%}", fixed(best.equity - each.equity)) for each in (best, other)
    )
    return Card(
        question=question,
        quantity=quantity,
        answer=answer,
        steps=(*steps, Step("Play", str(answer), id="holding.play")),
        reason=slip.explanation,
        slips=(slip,),
        situation=fork.situation,
        view=BoardView(dice=fork.roll),
        givens=counts_given(*fork.situation.position.pips),
        pictures=(Table(("By the engine's estimate", "Your chance", "Equity lost"), rows),),
        marks=compared(str(other), str(best)),
        remarks=(_ARROWS,),
    )
