"""The table as a picture, and the cards that ask for one of its rows."""

from random import Random

from lasttake_core.cards.answers import NumberAnswer
from lasttake_core.cards.card import Card, Given, Slip
from lasttake_core.cards.pictures import Table
from lasttake_core.cards.request import Request
from lasttake_core.cards.scales import ladder_scale
from lasttake_core.decks.shared.slips import SlipId
from lasttake_core.formulas import ross_benjamin as rb
from lasttake_core.formulas.working import Step


class RbSlip(SlipId):
    FORGOT_TO_TAKE_OFF_25 = "rb-table.forgot-to-take-off-25", "You forgot to take off 25"
    FORGOT_TO_SQUARE_D = "rb-table.forgot-to-square-d", "You forgot to square D"
    READ_WRONG_LINE = "rb-table.read-wrong-line", "You read the wrong line"
    LEFT_OUT_COLUMN = "rb-table.left-out-column", "You forgot to add the column"
    STOPPED_AT_LANDMARK = "rb-table.stopped-at-landmark", "You stopped at a landmark"
    RECALLED_ANOTHER_ROW = "rb-table.recalled-another-row", "You mixed it up with another figure"


def whole_table(*marked: int) -> Table:
    """Ten rows to a line, with these percents marked."""
    tens = range(min(rb.TABLE), rb.LAST_ROW, 10)
    return Table(
        header=("%", *(f"+{unit}" for unit in range(10))),
        rows=tuple((str(ten), *(f"{rb.TABLE[ten + u]:.3f}" for u in range(10))) for ten in tens),
        highlights=tuple((tens.index(row - row % 10), row % 10 + 1) for row in marked),
    )


def table_around(value: float) -> Table:
    row = rb.row_below(value)
    return whole_table(row) if row == rb.LAST_ROW else whole_table(row, row + 1)


def ladder_table() -> Table:
    rungs = tuple(map(rb.two_digits, rb.LADDER.values()))
    return Table(("R", *rungs), (("Chance", *(f"{percent}%" for percent in rb.LADDER)),))


def statistic_answer(value: float, *found: float) -> NumberAnswer:
    """`found` are further figures that working in the head can give."""
    answer = NumberAnswer(
        round(value, 3), rb.statistic_tolerance(value), form="Two digits are enough."
    )
    return answer.reaching(*rb.to_two_digits(value), *found)


def statistic_for(percent: int, rng: Random, request: Request) -> Card:
    answer = statistic_answer(rb.TABLE[percent])
    return Card(
        question="From memory: at what R does the favourite reach this chance?",
        quantity="table_statistic",
        answer=answer,
        steps=(
            Step(f"R for {percent}%", answer.value, tolerance=answer.tolerance, id="rb.recalled-r"),
        ),
        slips=tuple(
            Slip(RbSlip.RECALLED_ANOTHER_ROW, rb.TABLE[row], f"That is the R for {row}%.")
            for row in _confusable(percent)
        ),
        givens=(Given("Chance", f"{percent}%"),),
        pictures=(whole_table(percent),),
    )


def chance_at(percent: int, rng: Random, request: Request) -> Card:
    """A landmark is asked as it is learnt, to two digits."""
    rung = rb.LADDER.get(percent)
    value = rb.two_digits(rung) if rung else f"{rb.TABLE[percent]:.3f}"
    return Card(
        question="From memory: what is the favourite's chance at this R?",
        quantity="table_chance",
        answer=NumberAnswer(percent, rb.CHANCE_TOLERANCE, "%"),
        steps=(
            Step(
                f"Chance at R = {value}",
                percent,
                "",
                "%",
                rb.CHANCE_TOLERANCE,
                id="rb.recalled-chance",
            ),
        ),
        slips=tuple(
            Slip(
                RbSlip.RECALLED_ANOTHER_ROW,
                row,
                f"{row}% takes an R of {rb.two_digits(rb.TABLE[row])}.",
            )
            for row in _confusable(percent)
        ),
        givens=(Given("R", value),),
        pictures=(ladder_scale(rung, percent) if rung else whole_table(percent),),
    )


def either_way(percent: int, rng: Random, request: Request) -> Card:
    return rng.choice((statistic_for, chance_at))(percent, rng, request)


def _confusable(percent: int) -> list[int]:
    near = {percent - 1, percent + 1, percent - 10, percent + 10, *rb.LADDER}
    return sorted(row for row in near - {percent} if row in rb.TABLE)
