"""An answer that was wrong although it followed a rule, and what made the rule fail."""

from collections.abc import Container
from heapq import nlargest

from msgspec import Struct

from lasttake_core.backgammon.cube import CubeAction, is_too_good
from lasttake_core.cards.answers import ChoiceAnswer
from lasttake_core.cards.board_view import CheckerMark, Mark, Tone
from lasttake_core.cards.card import Card
from lasttake_core.cards.causes import Cause, marks_of, net_penalty, reason_for
from lasttake_core.cards.marking import Verdict
from lasttake_core.decks.curriculum import FIRST_DECISION
from lasttake_core.formulas import ross_benjamin, rules_20_10, trice
from lasttake_core.formulas.method import SHORTEST_PIP_RACE
from lasttake_core.formulas.verdict import follows
from lasttake_core.position import Player
from lasttake_core.wording import number

_FOLLOWED = "You followed the Trice rule correctly, but it fails on this board."
_ESTIMATED = "Your estimate is what the rules give for these counts, but this board is different."
_GAMMON = "The rule knows nothing of gammons, and here you can win one."
_ON_THE_EDGE = "No checker is to blame. A rule of thumb is simply a little out at these counts."
_WASTAGE = "The way the checkers lie, you will waste {} pips and your opponent {}."
# A smaller difference in wastage than this, in pips, explains nothing.
_TELLING_WASTAGE = 0.5
_MOST_CAUSES = 2
_LOW_POINTS = (1, 2, 3)


class Failure(Struct, frozen=True):
    sentences: tuple[str, ...]
    marks: tuple[Mark, ...]
    # The cube action followed a rule. Otherwise only the estimate did.
    is_of_decision: bool


def failure_of(card: Card, verdict: Verdict, met: Container[str]) -> Failure | None:
    """For a card that named no method."""
    if not card.is_judgement or card.claim.may_fail or FIRST_DECISION.id not in met:
        return None
    assert card.situation
    if card.situation.position.has_contact or min(card.situation.position.pips) < SHORTEST_PIP_RACE:
        return None
    by_decision, by_estimate = _misled_by_trice(card, verdict), _misled_estimate(card, verdict)
    if (suffers := by_decision or by_estimate) is None:
        return None
    said = (_FOLLOWED,) * bool(by_decision) + (_ESTIMATED,) * bool(by_estimate)
    if by_decision and card.truth and is_too_good(card.truth):
        return Failure((*said, _GAMMON), (), is_of_decision=True)
    sentences, marks = _explained(card, suffers)
    return Failure((*said, *sentences), marks, is_of_decision=bool(by_decision))


def _misled_by_trice(card: Card, verdict: Verdict) -> Player | None:
    """The side that is worse off than the rule thinks, if the rule was followed and is wrong."""
    situation, answer = card.situation, card.answer
    assert situation
    if verdict.main.right or not card.is_cube_decision or situation.score:
        return None
    assert isinstance(answer, ChoiceAnswer)
    race, chosen = situation.position, CubeAction(verdict.main.option)
    counts = (race.pips, (trice.with_penalty(race.roller), trice.with_penalty(race.opponent)))
    advice = (trice.verdict(*each, redouble=situation.is_redouble) for each in counts)
    if not any(follows(chosen, each) for each in advice):
        return None
    # The options run from the roller's worst race to the best.
    is_underrated = answer.ids.index(answer.right[0]) > answer.ids.index(chosen)
    return Player.OPPONENT if is_underrated else Player.ROLLER


def _misled_estimate(card: Card, verdict: Verdict) -> Player | None:
    """Likewise, for a chance that the Rules of 20 and 10 or the RB table would give."""
    given, estimate = verdict.roller_chance, (verdict.main, *verdict.lead_in)[-1]
    if given is None or estimate.right or not (card.pips and card.truth):
        return None
    by_rule = [ross_benjamin.roller_chance(*card.pips)]
    if rules_20_10.applies(*card.pips):
        found = rules_20_10.estimate(*card.pips)
        by_rule += (100 - each for each in (found.opponent_chance, *found.alternatives))
    if min(abs(given - each) for each in by_rule) > ross_benjamin.CHANCE_TOLERANCE:
        return None
    return Player.OPPONENT if 100 * card.truth.win > given else Player.ROLLER


def _explained(card: Card, suffers: Player) -> tuple[list[str], tuple[Mark, ...]]:
    assert card.situation
    assert card.truth
    assert card.truth.epc
    race, sign, you = (
        card.situation.position,
        1 if suffers is Player.OPPONENT else -1,
        card.view.you,
    )
    pips = {cause: sign * net_penalty(race, cause) for cause in Cause}
    if causes := [
        each for each in nlargest(_MOST_CAUSES, pips, pips.__getitem__) if pips[each] > 0
    ]:
        marks = tuple(mark for cause in causes for mark in marks_of(race, cause))
        return [reason_for(race, cause, you) for cause in causes], marks
    wasted = {
        player: epc - count
        for player, epc, count in zip(Player, card.truth.epc, race.pips, strict=True)
    }
    if wasted[suffers] - wasted[suffers.other] < _TELLING_WASTAGE:
        return [_ON_THE_EDGE], ()
    side = race.roller if suffers is Player.ROLLER else race.opponent
    low = (point for point in _LOW_POINTS if side[point - 1])
    return (
        [_WASTAGE.format(number(wasted[you], 1), number(wasted[you.other], 1))],
        tuple(CheckerMark(suffers, point, side[point - 1], tone=Tone.PENALTY) for point in low),
    )
