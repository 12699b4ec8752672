"""Cards on which play counts as best when the equity does not say."""

from random import Random

from lasttake_core.backgammon.moves import ROLLS, Play, Roll
from lasttake_core.cards.answers import ChoiceAnswer, Option
from lasttake_core.cards.card import Card, Given, Slip
from lasttake_core.cards.pictures import Table
from lasttake_core.cards.request import Reach, Request
from lasttake_core.cards.skill import Kind, NoCardError, skill
from lasttake_core.decks.contact_wastage import boards
from lasttake_core.decks.contact_wastage.slips import WastageSlip
from lasttake_core.decks.contact_wastage.totals import effective_count
from lasttake_core.decks.shared.cases import by_test, defined_by, has_slip
from lasttake_core.decks.shared.examples import card_made
from lasttake_core.formulas.working import Step
from lasttake_core.position import Position, Situation, side_on
from lasttake_core.wastage.ranking import Criterion, Ranked, deciding_criterion, ranked_plays
from lasttake_core.wording import number, signed

_VISIBLE = 0.002  # a gap that three decimals are sure to show
_DRAWS = 300
_COLUMNS = {Criterion.EQUITY: "Equity", Criterion.ROLLS: "Rolls left", Criterion.EPC: "Both EPCs"}
_SLIPS = {
    Criterion.EQUITY: (WastageSlip.BROKE_NO_TIE, "The equities differ, so the higher wins."),
    Criterion.ROLLS: (WastageSlip.CHOSE_LONGER_GAME, "At equal equity, the fewest rolls win."),
    Criterion.EPC: (WastageSlip.CHOSE_HIGHER_EPC, "At equal equity and rolls, the lower EPC wins."),
}


def _comparison(plays: list[Ranked], marked: tuple[tuple[int, int], ...] = ()) -> Table:
    rows = tuple((str(entry.play), *_cells(entry)) for entry in plays)
    return Table(("Play", *_COLUMNS.values()), rows, highlights=marked)


def hit_or_not() -> Card:
    """Keith's example: either play wins at once, and one of them hits on the way."""
    position, roll = Position(side_on(3), side_on(24)), Roll(2, 1)
    plays = ranked_plays(position, roll)
    return _card(position, roll, plays, plays[0], Criterion.EPC)


@skill(
    "contact-wastage.tie-breaks",
    seconds=10,
    kind=Kind.CHOICE,
    requires=[effective_count],
    reach=Reach((4, 25)),
    cases=defined_by(
        by_test(
            {
                "equity": has_slip(WastageSlip.BROKE_NO_TIE),
                "rolls": has_slip(WastageSlip.CHOSE_LONGER_GAME),
            },
            "epc",
        ),
        lambda card: not has_slip(WastageSlip.BROKE_NO_TIE)(card),
    ),
    example=card_made(lambda _: hit_or_not()),
)
def best_of_two(rng: Random, request: Request) -> Card:
    deciding = Criterion.EPC if request.boundary else rng.choice(list(Criterion))
    for _ in range(_DRAWS):
        position, roll = boards.two_checker_ending(rng), rng.choice(ROLLS)
        if rng.random() < 0.3:
            position = position.swapped()
        best, *others = ranked_plays(position, roll)
        for other in others:
            if _plainly_decides(deciding, best, other):
                return _card(position, roll, rng.sample([best, other], 2), best, deciding)
    raise NoCardError("No such pair of plays turned up.")


def _plainly_decides(deciding: Criterion, best: Ranked, other: Ranked) -> bool:
    """Equity counts only where it overrules the tie-breaks."""
    return (
        deciding_criterion(best, other) is deciding
        and other.cost(deciding) - best.cost(deciding) > _VISIBLE
        and (deciding is not Criterion.EQUITY or other.rolls < best.rolls - _VISIBLE)
    )


def _play_id(play: Play) -> str:
    return " ".join(f"{move.start}/{move.end}" for move in play.moves)


def _cells(entry: Ranked) -> tuple[str, ...]:
    return signed(entry.equity), number(entry.rolls), number(entry.epc)


def _card(
    position: Position, roll: Roll, plays: list[Ranked], best: Ranked, deciding: Criterion
) -> Card:
    options = tuple(Option(_play_id(entry.play), str(entry.play)) for entry in plays)
    slip_id, explanation = _SLIPS[deciding]
    column = list(Criterion).index(deciding)
    figures = zip(_COLUMNS, *map(_cells, plays), strict=True)
    steps = [
        Step(
            _COLUMNS[criterion],
            f"both {one}" if one == other else f"{one} against {other}",
            id=f"tie-break.{criterion.value}",
        )
        for criterion, one, other in figures
    ]
    return Card(
        question="Which play counts as best when wastage is measured?",
        quantity="tie_break",
        answer=ChoiceAnswer(options, (_play_id(best.play),)),
        steps=(*steps[: column + 1], Step("Best", str(best.play), id="tie-break.best")),
        slips=tuple(Slip(slip_id, option.id, explanation) for option in options),
        situation=Situation(position),
        view=boards.view_of(position),
        givens=(Given("You roll", str(roll)),),
        aids=(_comparison(plays),),
        pictures=(_comparison(plays, ((plays.index(best), column + 1),)),),
    )
