"""The engine's answers, against GNU Backgammon's and against the rules."""

from dataclasses import replace
from random import Random
from statistics import fmean

import pytest

from lasttake_core import engine
from lasttake_core.analyser.report import lead_in_words, report_on
from lasttake_core.backgammon.contact import anchor_of, is_closed_board, is_holding_game
from lasttake_core.backgammon.match_equity import MatchTooLongError
from lasttake_core.backgammon.moves import ROLLS, Roll, legal_plays
from lasttake_core.cards.reasons import chance_needed
from lasttake_core.notation import read_position, write_xgid
from lasttake_core.position import OPENING, Owner, Player, Position, Score, Situation, side_on
from lasttake_core.sampling import game_position
from support.engine import CLOSE_TAKE, needs_engine, whole_loss
from support.gnubg import needs_gnubg
from support.reference import reference_lines
from support.three_ply import three_ply

pytestmark = needs_engine
HOLDING = read_position(CLOSE_TAKE)


@pytest.mark.parametrize("every", [13, pytest.param(1, marks=pytest.mark.slow)])
def test_the_reference_file(every):
    errors, losses = [], []
    for line in reference_lines("contact.jsonl")[::every]:
        truth, judge = engine.evaluate(read_position(line["xgid"])), line["gnubg"]
        errors.append(100 * abs(truth.win - judge["win"]))
        assert truth.gammon == pytest.approx(judge["gammon"], abs=0.05)
        assert truth.lose_gammon == pytest.approx(judge["lose_gammon"], abs=0.05)
        if truth.double_take is not None:
            losses.append(whole_loss(truth.no_double, truth.double_take, judge))
    assert len(losses) > 0.85 * len(errors)
    assert fmean(errors) <= 0.8
    assert fmean(losses) <= 0.003


def test_a_holding_game_is_what_the_reference_file_calls_one():
    for line in reference_lines("contact.jsonl"):
        position = read_position(line["xgid"]).position
        if line["kind"] == "holding":
            assert is_holding_game(position)
            assert anchor_of(position.opponent) == line["anchor"]
        assert not is_closed_board(position) or position.roller[24] or position.opponent[24]
    assert not is_holding_game(OPENING)
    assert not is_holding_game(HOLDING.position.swapped())


def test_the_close_take_of_the_manual():
    report = report_on(HOLDING)
    assert report.truth.no_double < report.truth.double_take < 1
    assert report.truth.by_engine
    assert "estimate by the engine" in report.note


@needs_gnubg
def test_cubes_and_scores_reach_the_engine_the_right_way_round():
    states = (
        {"cube": 2, "owner": Owner.OPPONENT},
        {"cube": 2, "owner": Owner.ROLLER, "score": Score((3, 7))},
        {"score": Score((7, 2))},
        {"score": Score((4, 1))},
        {"score": Score((1, 4), crawford=True)},
    )
    situations = [Situation(HOLDING.position, **state) for state in states]
    judged = three_ply([write_xgid(each) for each in situations], chances=False)
    for situation, judge in zip(situations, judged, strict=True):
        truth = engine.evaluate(situation)
        assert truth.no_double == pytest.approx(judge["no_double"], abs=0.06), situation
        assert (truth.double_take is not None) == situation.may_double
        if situation.may_double:
            assert truth.double_take == pytest.approx(judge["double_take"], abs=0.1), situation


def test_house_rules():
    underdog = replace(HOLDING.swapped(), beavers=True)
    truth = engine.evaluate(underdog)
    assert truth.double_take == truth.beavered == pytest.approx(2 * truth.plain_take)
    assert engine.evaluate(replace(underdog, beavers=False)).beavered is None
    # With a dead cube, the equity is the cubeless one.
    dead = engine.evaluate(Situation(HOLDING.position, 2, Owner.ROLLER, cube_limit=2))
    wins = dead.win + dead.gammon + dead.backgammon
    losses = 1 - dead.win + dead.lose_gammon + dead.lose_backgammon
    assert (dead.no_double, dead.double_take) == (pytest.approx(wins - losses, abs=0.002), None)
    # Under the Jacoby rule no position is too good.
    closed = side_on(*range(1, 7), *range(1, 7), 8, 7, 6)
    rout = Situation(Position(closed, side_on(25, 25, 25, *[13] * 5, *[6] * 7)))
    assert engine.evaluate(rout).no_double > 1.5
    assert engine.evaluate(replace(rout, jacoby=True)).no_double <= 1.0001


def test_a_score_past_the_table_is_refused():
    with pytest.raises(MatchTooLongError):
        engine.evaluate(Situation(OPENING, score=Score((26, 3))))


@pytest.mark.parametrize(
    ("roll", "play"), [(Roll(3, 1), "8/5 6/5"), (Roll(6, 1), "13/7 8/7"), (Roll(6, 5), "24/13")]
)
def test_the_opening_plays_of_the_books(roll, play):
    assert str(engine.price_plays(Situation(OPENING), roll)[0]) == play


def test_every_legal_play_is_ranked_once():
    rng = Random(23)
    for _ in range(6):
        position, roll = game_position(rng), rng.choice(ROLLS)
        ranked = engine.price_plays(Situation(position), roll)
        assert {each.play for each in ranked} == set(legal_plays(position, roll))
        assert len(set(map(str, ranked))) == len(ranked)
        losses = [each.loss for each in ranked]
        assert losses == sorted(losses)
        assert losses[0] == 0


def test_a_play_that_ends_the_game_and_a_roll_with_no_play():
    last = Position(side_on(2, 2), side_on(25, *[6] * 14))
    (won, *_) = engine.price_plays(Situation(last), Roll(6, 5))
    assert (str(won), won.win, won.gammon, won.equity) == ("2/off(2)", 1, 1, 3)
    shut_out = Position(side_on(25, 1), side_on(*range(1, 7), *range(1, 7)))
    assert list(map(str, engine.price_plays(Situation(shut_out), Roll(6, 5)))) == ["no play"]


@pytest.mark.parametrize(
    ("you", "words"),
    [
        (Player.ROLLER, "You lead by 25 pips, which is 25% of your count."),
        (Player.OPPONENT, "Your opponent leads by 25 pips, which is 25% of their count."),
        (None, "The roller leads by 25 pips, which is 25% of their count."),
    ],
)
def test_the_lead_in_words(you, words):
    assert lead_in_words(Position(side_on(*[10] * 10), side_on(*[20] * 5, 13, 12)), you) == words


def test_with_many_gammons_the_take_point_stays_below_that_of_a_dead_cube():
    situation = read_position("XGID=bBBBCCC------e---c-e------:0:0:1:00:0:0:1:0:10")
    truth = engine.evaluate(situation)
    # A take risks this much more than a pass, to gain 3.
    risk = 2 * (1 + (truth.gammon + truth.backgammon) / truth.win) - 1
    assert 35 < chance_needed(situation, truth) < 100 * risk / (risk + 3) + 3


@pytest.mark.parametrize("score", [None, Score((15, 15))])
def test_plays_know_that_a_cube_at_its_limit_is_dead(score):
    situation = Situation(HOLDING.position, 2, Owner.ROLLER, score, cube_limit=2)
    best = engine.price_plays(situation, Roll(6, 5))[0]
    cubeless = 2 * best.win - 1 + best.gammon - best.lose_gammon
    assert best.equity == pytest.approx(cubeless, abs=0.015)
