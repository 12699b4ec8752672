"""Cards on the table itself: looking up a chance, and knowing its rows."""

from random import Random

from lasttake_core.cards.answers import NumberAnswer
from lasttake_core.cards.card import Card, Given, Slip
from lasttake_core.cards.pictures import Table
from lasttake_core.cards.request import Request
from lasttake_core.decks.rb_table.slips import RbSlip
from lasttake_core.decks.shared.slips import CommonSlip
from lasttake_core.formulas import ross_benjamin as rb
from lasttake_core.step import Step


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
