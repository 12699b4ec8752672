"""Cube cards for any method that judges one figure against a doubling window."""

from collections.abc import Callable
from random import Random

from lasttake_core.cards.card import Card, Claim, Slip
from lasttake_core.cards.cube_choice import by_method
from lasttake_core.cards.cube_play import WHOLE_ACTION, follows
from lasttake_core.cube import CubeVerdict, Window
from lasttake_core.decks.shared.counted_race import counts_given, for_money
from lasttake_core.decks.shared.cube_slips import misjudgements
from lasttake_core.position import Position


def judged_figure(verdict: CubeVerdict) -> float:
    return float(verdict.steps[-2].value)


def close_call(rng: Random, reach: float) -> Callable[[CubeVerdict, Window], bool]:
    """A test for verdicts within `reach` of an edge of the window, that end in one action.

    The action is drawn first, so that each of the three is as likely as another.
    """
    wanted = rng.choice(WHOLE_ACTION)

    def suits(verdict: CubeVerdict, window: Window) -> bool:
        distance = window.distance_to_edge(judged_figure(verdict), redouble=verdict.redouble)
        return distance <= reach and follows(wanted, verdict)

    return suits


def window_card(
    position: Position,
    method: str,
    verdict: CubeVerdict,
    window: Window,
    wrong_figures: tuple[Slip, ...] = (),
) -> Card:
    """`wrong_figures` are mistakes in the figure; each becomes the action that it leads to."""
    owned, figure = verdict.redouble, judged_figure(verdict)
    answer = by_method(WHOLE_ACTION, verdict)
    limits = f"The figure is {verdict.steps[-2].result}: {window.describe(redouble=owned)}."
    other_cube = window.action(figure, redouble=not owned)
    place = "You own the cube." if owned else "The cube is in the centre."
    misread = CubeVerdict(other_cube.doubling, other_cube.take, owned)
    return Card(
        question=f"By {method}, what is the cube action?",
        quantity="cube_action",
        answer=answer,
        steps=verdict.steps,
        slips=(
            Slip(str(misread), "Mixed up double and redouble", f"{place} {limits}"),
            *(
                Slip(
                    str(window.action(float(slip.answer), redouble=owned)),
                    slip.name,
                    f"{slip.explanation} {limits}",
                )
                for slip in wrong_figures
            ),
            *misjudgements(answer, limits),
        ),
        situation=for_money(position, owned=owned),
        givens=counts_given(*position.pips),
        claim=Claim(cube=verdict, cube_method=method.removeprefix("the ")),
    )
