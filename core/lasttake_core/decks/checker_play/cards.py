"""A card on a given roll, marked by the solver."""

from collections.abc import Sequence

from lasttake_core.backgammon.moves import Roll
from lasttake_core.cards.answers import Option, PlayAnswer
from lasttake_core.cards.board_view import arrows
from lasttake_core.cards.card import Card, Slip
from lasttake_core.cards.play_figures import measure_of
from lasttake_core.cards.skill import NoCardError
from lasttake_core.decks.checker_play.slips import WHY_BETTER, habit
from lasttake_core.decks.shared.cube_cards import score_in_words
from lasttake_core.formulas.working import Step
from lasttake_core.position import Player, Situation
from lasttake_core.solver.truth import PLAY_ALLOWANCE, PricedPlay

_LEVEL = "No play of this roll is wrong."


def play_card(
    situation: Situation, roll: Roll, ranked: Sequence[PricedPlay], *, as_posed: bool = False
) -> Card:
    """Raises NoCardError where no play is wrong, unless the roll must be asked `as_posed`."""
    wrong = [each for each in ranked if each.loss >= PLAY_ALLOWANCE]
    if not (wrong or as_posed):
        raise NoCardError("There is nothing to decide.")
    side, best, measure = situation.position.roller, ranked[0], measure_of(ranked)
    figures = dict(zip(ranked, measure.figures, strict=True))
    # Not by rank, which would give the answer away wherever the options are printed.
    listed = sorted(ranked, key=str)
    answer = PlayAnswer(
        tuple(Option(str(each), str(each)) for each in listed),
        tuple(str(each) for each in ranked if each.loss < PLAY_ALLOWANCE),
        side=side,
        roll=roll,
        losses=tuple(round(each.loss, 5) for each in listed),
        figures=tuple(figures[each] for each in listed),
        figure_name=measure.name,
    )

    def slip(play: PricedPlay) -> Slip:
        compared = f"{figures[play]} with yours, {figures[best]} with the best"
        return Slip(habit(side, play, ranked), str(play), f"{measure.name}: {compared}.")

    return Card(
        question=f"{score_in_words(situation, Player.ROLLER)} How do you play {roll}?".lstrip(),
        quantity="checker_play",
        answer=answer,
        steps=(Step("Best play", str(best), id="checker-play.best"),),
        reason=WHY_BETTER[habit(side, wrong[0], ranked)].format(wrong[0]) if wrong else _LEVEL,
        slips=tuple(map(slip, wrong)),
        situation=situation,
        marks=arrows(str(best)),
    )
