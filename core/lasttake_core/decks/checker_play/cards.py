"""A card on a given roll, marked by the solver or the engine."""

from collections.abc import Sequence

from lasttake_core.backgammon.cube import ERROR
from lasttake_core.backgammon.moves import Roll
from lasttake_core.backgammon.truth import PLAY_ALLOWANCE, PricedPlay
from lasttake_core.cards.answers import Option, PlayAnswer
from lasttake_core.cards.board_view import arrows
from lasttake_core.cards.card import Card, Slip
from lasttake_core.cards.play_figures import measure_of
from lasttake_core.cards.skill import NoCardError
from lasttake_core.decks.checker_play.slips import WHY_BETTER, habit
from lasttake_core.decks.shared.cube_cards import score_in_words
from lasttake_core.engine import ESTIMATE
from lasttake_core.formulas.working import Step
from lasttake_core.position import Player, Situation
from lasttake_core.wording import fixed

_LEVEL = "No play of this roll is wrong."


def play_card(
    situation: Situation, roll: Roll, ranked: Sequence[PricedPlay], *, as_posed: bool = False
) -> Card:
    """Raises NoCardError where no play is wrong, unless the roll must be asked `as_posed`."""
    by_engine = ranked[0].by_engine
    # The engine's figures are too rough to call a smaller loss wrong.
    allowance = ERROR if by_engine else PLAY_ALLOWANCE
    wrong = [each for each in ranked if each.loss >= allowance]
    if not (wrong or as_posed):
        raise NoCardError("There is nothing to decide.")
    side, best, measure = situation.position.roller, ranked[0], measure_of(ranked)
    figures = dict(zip(ranked, measure.figures, strict=True))
    # Not by rank, which would give the answer away wherever the options are printed.
    listed = sorted(ranked, key=str)
    answer = PlayAnswer(
        tuple(Option(str(each), str(each)) for each in listed),
        tuple(str(each) for each in ranked if each.loss < allowance),
        side=side,
        roll=roll,
        losses=tuple(each.loss for each in listed),
        figures=tuple(figures[each] for each in listed),
        figure_name=measure.name,
        opponent=situation.position.opponent if by_engine else (),
    )

    def slip(play: PricedPlay) -> Slip:
        compared = f"{figures[play]} with yours, {figures[best]} with the best"
        return Slip(habit(side, play, ranked), str(play), f"{measure.name}: {compared}.")

    reason = _LEVEL
    if wrong and by_engine:
        reason = f"It is worth {fixed(wrong[0].loss)} more than {wrong[0]}, the nearest wrong play."
    elif wrong:
        reason = WHY_BETTER[habit(side, wrong[0], ranked)].format(wrong[0])
    return Card(
        question=f"{score_in_words(situation, Player.ROLLER)} How do you play {roll}?".lstrip(),
        quantity="checker_play",
        answer=answer,
        steps=(Step("Best play", str(best), id="checker-play.best"),),
        reason=reason,
        slips=() if by_engine else tuple(map(slip, wrong)),
        situation=situation,
        marks=arrows(str(best)),
        remarks=(ESTIMATE,) * by_engine,
    )
