"""Cards on which play counts as best when the equity does not say."""

from random import Random

from lasttake_core.cards.answers import ChoiceAnswer
from lasttake_core.cards.card import Card, Given, Slip
from lasttake_core.cards.pictures import Table
from lasttake_core.cards.skill import NoCardError
from lasttake_core.decks.contact_wastage import boards
from lasttake_core.moves import ROLLS, Roll
from lasttake_core.position import Position, Situation, side_on
from lasttake_core.step import Step
from lasttake_core.text.numbers import number, signed
from lasttake_core.wastage.ranking import Criterion, Ranked, deciding_criterion, ranked_plays

_VISIBLE = 0.002  # a gap that three decimals are sure to show
_DRAWS = 300
_COLUMNS = {Criterion.EQUITY: "Equity", Criterion.ROLLS: "Rolls left", Criterion.EPC: "Both EPCs"}
_SLIPS = {
    Criterion.EQUITY: ("Broke a tie that was none", "The equities differ, so the higher wins."),
    Criterion.ROLLS: ("Chose the longer game", "At equal equity, the fewest rolls win."),
    Criterion.EPC: ("Chose the higher EPC", "At equal equity and rolls, the lower EPC wins."),
}


def _comparison(plays: list[Ranked], marked: tuple[tuple[int, int], ...] = ()) -> Table:
    rows = tuple((str(entry.play), *_cells(entry)) for entry in plays)
    return Table(("Play", *_COLUMNS.values()), rows, highlights=marked)


def hit_or_not() -> Card:
    """Keith's example: either play wins at once, and one of them hits on the way."""
    position, roll = Position(side_on(3), side_on(24)), Roll(2, 1)
    plays = ranked_plays(position, roll)
    return _card(position, roll, plays, plays[0], Criterion.EPC)


def best_of_two(rng: Random, boundary: bool) -> Card:
    deciding = Criterion.EPC if boundary else rng.choice(list(Criterion))
    for _ in range(_DRAWS):
        position, roll = boards.two_checker_ending(rng), rng.choice(ROLLS)
        if rng.random() < 0.3:
            position = position.swapped()
        best, *others = ranked_plays(position, roll)
        for other in others:
            if _tests(deciding, best, other):
                return _card(position, roll, rng.sample([best, other], 2), best, deciding)
    raise NoCardError("No such pair of plays turned up.")


def _tests(deciding: Criterion, best: Ranked, other: Ranked) -> bool:
    """Whether this criterion plainly decides. Equity must overrule the tie-breaks to count."""
    return (
        deciding_criterion(best, other) is deciding
        and other.cost(deciding) - best.cost(deciding) > _VISIBLE
        and (deciding is not Criterion.EQUITY or other.rolls < best.rolls - _VISIBLE)
    )


def _cells(entry: Ranked) -> tuple[str, ...]:
    return signed(entry.equity), number(entry.rolls), number(entry.epc)


def _card(
    position: Position, roll: Roll, plays: list[Ranked], best: Ranked, deciding: Criterion
) -> Card:
    options = tuple(str(entry.play) for entry in plays)
    column = list(Criterion).index(deciding)
    figures = zip(_COLUMNS.values(), *map(_cells, plays), strict=True)
    steps = [
        Step(name, f"both {one}" if one == other else f"{one} against {other}")
        for name, one, other in figures
    ]
    return Card(
        question="Which play counts as best when wastage is measured?",
        quantity="tie_break",
        answer=ChoiceAnswer(options, (str(best.play),)),
        steps=(*steps[: column + 1], Step("Best", str(best.play))),
        slips=tuple(Slip(option, *_SLIPS[deciding]) for option in options),
        situation=Situation(position),
        view=boards.view_of(position),
        givens=(Given("You roll", str(roll)),),
        aids=(_comparison(plays),),
        pictures=(_comparison(plays, ((plays.index(best), column + 1),)),),
    )
