"""The table as a picture, and the cards that ask for one of its rows."""

from random import Random

from lasttake_core.cards.answers import NumberAnswer
from lasttake_core.cards.card import Card, Given, Slip
from lasttake_core.cards.pictures import Table
from lasttake_core.cards.request import Request
from lasttake_core.decks.shared.slips import SlipId
from lasttake_core.formulas import ross_benjamin as rb
from lasttake_core.formulas.working import Step


class RbSlip(SlipId):
    FORGOT_TO_TAKE_OFF_25 = "rb-table.forgot-to-take-off-25", "Forgot to take off 25"
    FORGOT_TO_SQUARE_D = "rb-table.forgot-to-square-d", "Forgot to square D"
    READ_WRONG_LINE = "rb-table.read-wrong-line", "Read the wrong line"
    LEFT_OUT_COLUMN = "rb-table.left-out-column", "Left out the column"
    RECALLED_ANOTHER_ROW = "rb-table.recalled-another-row", "Recalled another row"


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


def landmark_table() -> Table:
    return Table(
        ("Chance", "R"), tuple((f"{row}%", f"{rb.TABLE[row]:.3f}") for row in rb.LANDMARKS)
    )


def statistic_answer(value: float) -> NumberAnswer:
    return NumberAnswer(round(value, 3), rb.statistic_tolerance(value), form="Within 3%, or 0.01")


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
    value = f"{rb.TABLE[percent]:.3f}"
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
            Slip(RbSlip.RECALLED_ANOTHER_ROW, row, f"{row}% is reached at {rb.TABLE[row]:.3f}.")
            for row in _confusable(percent)
        ),
        givens=(Given("R", value),),
        pictures=(whole_table(percent),),
    )


def either_way(percent: int, rng: Random, request: Request) -> Card:
    return rng.choice((statistic_for, chance_at))(percent, rng, request)


def _confusable(percent: int) -> list[int]:
    near = {percent - 1, percent + 1, percent - 10, percent + 10, *rb.LANDMARKS}
    return sorted(row for row in near - {percent} if row in rb.TABLE)
