"""Names for the wrong options of a cube question."""

from collections.abc import Iterator

from lasttake_core.cards.answers import ChoiceAnswer
from lasttake_core.cards.card import Slip
from lasttake_core.cards.cube_play import CubePlay


def misjudgements(answer: ChoiceAnswer, explanation: str) -> Iterator[Slip]:
    right_place = answer.options.index(str(answer))
    for place, play in enumerate(answer.plays):
        yield Slip(answer.options[place], _name(play, place > right_place), explanation)


def _name(play: CubePlay, too_bold: bool) -> str:
    if play in (CubePlay.PASS, CubePlay.DOUBLE_PASS):
        return "Passed a take"
    if play is CubePlay.TOO_GOOD:
        return "Overrated the gammon"
    if play is CubePlay.NO_DOUBLE:
        return "Missed a double"
    return "Doubled too early" if too_bold else "Took a pass"
