"""Cards on total wastage: against the immediate, and on to the EPC and the rolls."""

from random import Random

from msgspec.structs import replace

from lasttake_core.cards.answers import ChoiceAnswer, NumberAnswer, Option
from lasttake_core.cards.card import Card, Given, Slip
from lasttake_core.cards.pictures import split_bar
from lasttake_core.cards.request import Reach, Request
from lasttake_core.cards.skill import Kind, NoCardError, skill
from lasttake_core.decks.contact_wastage import boards
from lasttake_core.decks.contact_wastage.blocks import few_checkers
from lasttake_core.decks.contact_wastage.hits import immediate_hit
from lasttake_core.decks.contact_wastage.slips import WastageSlip
from lasttake_core.decks.shared.cases import by_option, by_size, roller_pips
from lasttake_core.decks.shared.slips import CommonSlip
from lasttake_core.formulas.working import Step, Steps
from lasttake_core.position import AVERAGE_ROLL, Position, Situation
from lasttake_core.sampling import position_where
from lasttake_core.wastage import Total, tables, wastage
from lasttake_core.wording import number

# The share of total hit wastage that is immediate, with room between so that it can be judged.
SHARES = {"small": (0.0, 0.06), "middling": (0.2, 0.35), "large": (0.6, 1.0)}
_OPTIONS = (
    Option("small", "Under a tenth"),
    Option("middling", "A tenth to a half"),
    Option("large", "Over half"),
)
LEAST_HIT_WASTAGE = 0.3
EPC_TOLERANCE = 0.5
ROLLS_TOLERANCE = 0.1
_SIZE = by_size(roller_pips, "under-40", {"from-40": 40})


@skill(
    "contact-wastage.total",
    seconds=15,
    kind=Kind.CHOICE,
    requires=[few_checkers, immediate_hit],
    reach=Reach((4, 25)),
    cases=by_option(*SHARES),
)
def immediate_share(rng: Random, request: Request) -> Card:
    share = rng.choice(list(SHARES))
    low, high = SHARES[share]

    def suits(position: Position) -> bool:
        now, _, _, total = tables.figures(position) or (0, 0, 0, 0)
        return total >= LEAST_HIT_WASTAGE and low * total <= now <= high * total

    def source(rng: Random) -> Position:
        # In an ending the danger is never far off, so none has the lowest share.
        is_ending = low > 0 and (request.boundary or rng.random() < 0.2)
        return boards.two_checker_ending(rng) if is_ending else boards.played_position(rng)

    position = position_where(rng, source, suits)
    now, total = wastage(position).immediate_hit or 0.0, _total(position)
    answer = ChoiceAnswer(_OPTIONS, (share,))
    figures = f"Of the {number(total.hit, 1)} pips, {number(now, 1)} go on the very next reply."
    return Card(
        question="How much of your total hit wastage is immediate, lost to the reply to this roll?",
        quantity="immediate_share",
        answer=answer,
        steps=(
            Step("Immediate", f"{number(now, 1)} pips", id="share.immediate"),
            Step("From later turns", f"{number(total.hit - now, 1)} pips", id="share.later"),
            Step("So", str(answer), id="share.size"),
        ),
        slips=tuple(
            Slip(
                WastageSlip.OVERRATED_NEXT_SHOT
                if least > low
                else WastageSlip.UNDERRATED_NEXT_SHOT,
                option,
                figures,
            )
            for option, (least, _) in SHARES.items()
        ),
        situation=Situation(position),
        view=boards.view_of(position),
        givens=(Given("Total hit wastage", number(total.hit, 1)),),
        pictures=(split_bar(total),),
    )


@skill(
    "contact-wastage.epc",
    seconds=10,
    requires=[immediate_share],
    reach=Reach((17, 65)),
    cases=_SIZE,
    steps=["wastage.total", "wastage.epc"],
)
def effective_count(rng: Random, request: Request) -> Card:
    position, shown = _with_totals(rng, request)
    epc = position.pips[0] + shown.pips
    card = Card(
        question="With this wastage to come, what is your effective pip count?",
        quantity="contact_epc",
        answer=NumberAnswer(round(epc, 1), EPC_TOLERANCE, " pips", 1),
        steps=_epc_steps(position, shown),
        slips=(
            Slip(
                CommonSlip.GAVE_WASTAGE_ALONE,
                shown.pips,
                f"Add your {position.pips[0]} pips to it.",
            ),
            Slip(
                WastageSlip.LEFT_OUT_HITS,
                epc - shown.hit,
                "Pips lost to hits must be rolled again.",
            ),
            Slip(WastageSlip.LEFT_OUT_BEAR_OFF, epc - shown.bearoff, "All three kinds are added."),
            Slip(
                WastageSlip.SUBTRACTED_WASTAGE, epc - 2 * shown.pips, "Wastage lengthens the race."
            ),
        ),
    )
    return _on_the_board(position, shown, card)


@skill(
    "contact-wastage.rolls",
    seconds=20,
    whole_task=True,
    requires=[effective_count],
    reach=Reach((17, 65)),
    cases=_SIZE,
)
def rolls_to_go(rng: Random, request: Request) -> Card:
    position, shown = _with_totals(rng, request)
    pips = position.pips[0]
    epc = pips + shown.pips
    rolls = epc / AVERAGE_ROLL
    average = "With doubles, the average roll is 49/6 pips, a little over 8."
    card = Card(
        question="With this wastage to come, how many rolls do you need to get every checker off?",
        quantity="rolls_to_bear_off",
        answer=NumberAnswer(round(rolls, 2), ROLLS_TOLERANCE, " rolls", 2),
        steps=(
            *_epc_steps(position, shown),
            Step(
                "Rolls",
                rolls,
                f"{number(epc, 1)} × 6 ÷ 49",
                " rolls",
                ROLLS_TOLERANCE,
                2,
                id="wastage.rolls",
            ),
        ),
        slips=(
            Slip(
                WastageSlip.LEFT_OUT_WASTAGE,
                pips / AVERAGE_ROLL,
                f"Divide the EPC, not the {pips}.",
            ),
            Slip(WastageSlip.ROLL_AS_SEVEN, epc / 7, average),
            Slip(WastageSlip.ROLL_AS_EIGHT, epc / 8, average),
            Slip(WastageSlip.GAVE_EPC, epc, "Divide it by the average roll, 49/6."),
        ),
    )
    return _on_the_board(position, shown, card)


def _total(position: Position) -> Total:
    figures = tables.figures(position)
    if figures is None:
        raise NoCardError("The tables do not hold this position.")
    return Total(*figures[1:])


def _with_totals(rng: Random, request: Request) -> tuple[Position, Total]:
    """A position and its totals as the card shows them. At the boundary it has little contact."""
    position = position_where(
        rng,
        boards.played_position,
        lambda position: position.has_contact and (_total(position).hit < 3) == request.boundary,
    )
    total = _total(position)
    return position, Total(round(total.bearoff, 1), round(total.block, 1), round(total.hit, 1))


def _epc_steps(position: Position, shown: Total) -> Steps:
    pips = position.pips[0]
    parts = " + ".join(number(part, 1) for part in (shown.bearoff, shown.block, shown.hit))
    working = f"{pips} + {number(shown.pips, 1)}"
    return (
        Step("Total wastage", shown.pips, parts, " pips", EPC_TOLERANCE, 1, id="wastage.total"),
        Step(
            "Effective pip count",
            pips + shown.pips,
            working,
            " pips",
            EPC_TOLERANCE,
            1,
            id="wastage.epc",
        ),
    )


def _on_the_board(position: Position, shown: Total, card: Card) -> Card:
    bar = split_bar(shown)
    return replace(
        card,
        situation=Situation(position),
        view=boards.view_of(position),
        givens=(
            Given("Your pips", str(position.pips[0])),
            *(Given(name, number(pips, 1)) for name, pips in bar.parts),
        ),
        pictures=(bar,),
    )
