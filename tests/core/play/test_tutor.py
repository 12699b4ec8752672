"""The tutor's stops: what they explain, and what a second try counts for."""

import re
from random import Random

import msgspec
import pytest

from lasttake_core.backgammon.cube import CubeAction
from lasttake_core.backgammon.setup import Setup
from lasttake_core.cards.board_view import Tone
from lasttake_core.cards.pictures import Ruler
from lasttake_core.feedback.details import as_answered
from lasttake_core.feedback.first_view import first_view
from lasttake_core.feedback.tutor import explained
from lasttake_core.notation.paste import read_posed
from lasttake_core.play import referee, review
from lasttake_core.play.rules import TurnPhase, opening
from lasttake_core.position import side_of
from lasttake_core.solver import price_plays

TRICE = {"trice.take"}
# 75 against 87, which the Trice rule passes from 85.
DOUBLED = "XGID=---BCED-A------a-abddba---:0:0:1:D:0:0:0:0:10"


def begun(xgid, **more):
    return referee.begin(Setup.for_deciding(*read_posed(xgid)), 1, cube_only=False, **more)


def test_a_wrong_take_gets_the_counts_the_take_point_the_rule_and_the_ruler():
    record = referee.advance(begun(DOUBLED), CubeAction.TAKE, tutor=True)
    shown = explained(record.entries[-1])
    view = first_view(shown.card, shown.verdict, TRICE)
    assert [(step.value, step.working) for step in view.working] == [(87, ""), (75, "")]
    assert re.fullmatch(r"You have (17\.\d|18)%, and need 21\.\d%\.", view.sentences[-1])
    assert [step.value for step in view.method.steps] == [7, 84]
    (ruler,) = view.pictures
    assert isinstance(ruler, Ruler)
    assert (ruler.mark, ruler.zones[0][1][-1]) == (87, 84)
    assert shown.verdict.equity_lost == record.entries[-1].marked.loss


def test_a_wrong_play_gets_both_sets_of_arrows_and_its_habit():
    record = begun("XGID=-ABCCCC------------cccbba-:0:0:1:21:0:0:0:0:10")
    record = referee.advance(record, side_of(1, 2, 3, 4, 4, 1), tutor=True)
    shown = explained(record.entries[-1])
    marks = as_answered(shown.card, shown.verdict, TRICE).marks
    assert {mark.tone for mark in marks} == {Tone.PLAIN, Tone.PENALTY}
    assert shown.verdict.slip.id == "checker-play.left-checker-on"


def test_the_first_decision_counts_and_the_race_goes_on_from_the_second(collection):
    start = begun(DOUBLED.replace("a-abddba", "--abddca"))
    stopped = referee.advance(start, CubeAction.PASS, tutor=True)
    collection.races.save(stopped)
    assert (collection.races.in_play(), collection.races.latest()) == (stopped, [])
    again = referee.advance(stopped.taken_back(), CubeAction.TAKE, tutor=True)
    assert again.game == referee.advance(start, CubeAction.TAKE).game
    found = review.review(again)
    assert (found.decisions, found.lost) == (1, stopped.entries[0].marked.loss)
    collection.races.save(stopped.gone_on())
    assert (collection.races.in_play(), len(collection.races.latest())) == (None, 1)


def test_the_first_decision_of_a_replay_does_not_count():
    record = referee.advance(begun(DOUBLED, is_replay=True), CubeAction.TAKE, tutor=True)
    assert (bool(record.before_error), review.review(record).decisions) == (True, 0)


def test_a_review_says_where_the_solver_took_over():
    record = begun(DOUBLED.replace(":D:", ":00:"))
    assert "75 pips against 87" in review.handing_over(referee.play_out(record))
    assert review.outcome(referee.play_out(record)) == "The solver finished it: you won 1 point"
    played = referee.advance(referee.advance(record, CubeAction.DOUBLE))
    assert (review.handing_over(played), review.outcome(played)) == ("", "You won 1 point")


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_taking_every_error_back_gives_the_dice_and_the_luck_of_a_clean_race(seed):
    start = referee.begin(
        opening(Random(seed), (5, 3) if seed % 2 else None), seed, cube_only=False
    )
    record, errors = start, 0
    while not record.is_over:
        game = record.game
        if record.awaits_player and game.phase is TurnPhase.PLAY:
            worst = price_plays(game.situation, game.setup.roll)[-1].play.mover
            if (tried := referee.advance(record, worst, tutor=True)).before_error:
                assert not explained(tried.entries[-1]).verdict.right
                stored = msgspec.json.encode(tried)
                record = msgspec.json.decode(stored, type=referee.RaceRecord).taken_back()
                errors += 1
        record = referee.advance(record)
    clean = referee.play_out(start)
    assert (record.game, review.review(record).luck) == (clean.game, review.review(clean).luck)
    assert sum(entry.is_error for entry in record.entries) == errors
