"""A decision that was wrong although it followed the Trice rule, and what made the rule fail."""

from collections.abc import Container
from heapq import nlargest

from msgspec import Struct

from lasttake_core.backgammon.cube import CubeAction
from lasttake_core.cards.answers import ChoiceAnswer
from lasttake_core.cards.board_view import CheckerMark, Mark, Tone
from lasttake_core.cards.card import Card
from lasttake_core.cards.causes import Cause, marks_of, net_penalty, reason_for
from lasttake_core.cards.marking import Verdict
from lasttake_core.decks.curriculum import FIRST_DECISION
from lasttake_core.formulas import trice
from lasttake_core.formulas.method import SHORTEST_PIP_RACE
from lasttake_core.formulas.verdict import follows
from lasttake_core.position import Player, Position
from lasttake_core.wording import number

_FOLLOWED = "You followed the Trice rule correctly, but it fails on this board."
_GAMMON = "The rule knows nothing of gammons, and here you can win one."
_ON_THE_EDGE = "No checker is to blame. The race is so close that the rule is out by a pip."
_WASTAGE = "The way the checkers lie, you will waste {} pips and your opponent {}."
# A smaller difference in wastage than this, in pips, explains nothing.
_TELLING_WASTAGE = 0.5
_MOST_CAUSES = 2
_LOW_POINTS = (1, 2, 3)


class Failure(Struct, frozen=True):
    sentences: tuple[str, ...]
    marks: tuple[Mark, ...] = ()


def failure_of(card: Card, verdict: Verdict, met: Container[str]) -> Failure | None:
    """For a cube decision for money that named no method."""
    situation, answer = card.situation, card.answer
    is_decision = card.is_judgement and isinstance(answer, ChoiceAnswer) and answer.is_cube_decision
    if verdict.main.right or not is_decision or card.claim.may_fail or FIRST_DECISION.id not in met:
        return None
    assert situation
    assert isinstance(answer, ChoiceAnswer)
    race, chosen = situation.position, CubeAction(verdict.main.option)
    if situation.score or min(race.pips) < SHORTEST_PIP_RACE:
        return None
    counts = (race.pips, (trice.with_penalty(race.roller), trice.with_penalty(race.opponent)))
    advice = (trice.verdict(*each, redouble=situation.is_redouble) for each in counts)
    if not any(follows(chosen, each) for each in advice):
        return None
    if answer.right[0] == CubeAction.TOO_GOOD:
        return Failure((_FOLLOWED, _GAMMON))
    # The options run from the roller's worst race to the best.
    is_underrated = answer.ids.index(answer.right[0]) > answer.ids.index(chosen)
    return _explained(card, race, Player.OPPONENT if is_underrated else Player.ROLLER)


def _explained(card: Card, race: Position, suffers: Player) -> Failure:
    assert card.truth
    sign, you = 1 if suffers is Player.OPPONENT else -1, card.view.you
    pips = {cause: sign * net_penalty(race, cause) for cause in Cause}
    if causes := [
        cause for cause in nlargest(_MOST_CAUSES, pips, pips.__getitem__) if pips[cause] > 0
    ]:
        return Failure(
            (_FOLLOWED, *(reason_for(race, cause, you) for cause in causes)),
            tuple(mark for cause in causes for mark in marks_of(race, cause)),
        )
    wasted = {
        player: epc - count
        for player, epc, count in zip(Player, card.truth.epc, race.pips, strict=True)
    }
    if wasted[suffers] - wasted[suffers.other] < _TELLING_WASTAGE:
        return Failure((_FOLLOWED, _ON_THE_EDGE))
    side = race.roller if suffers is Player.ROLLER else race.opponent
    return Failure(
        (_FOLLOWED, _WASTAGE.format(number(wasted[you], 1), number(wasted[you.other], 1))),
        tuple(
            CheckerMark(suffers, point, side[point - 1], tone=Tone.PENALTY)
            for point in _LOW_POINTS
            if side[point - 1]
        ),
    )
