from dataclasses import replace
from random import Random
from statistics import fmean

import pytest

from lasttake_core.backgammon.moves import ROLLS, Roll
from lasttake_core.position import Owner, Position, Score, Situation, side_of, side_on
from lasttake_core.sampling import game_race
from lasttake_core.solver import solve
from lasttake_core.solver.pricing import ranked_plays
from support.play_accuracy import measure
from support.reference import reference_lines


@pytest.mark.parametrize("kind", ["ending", "bear-off", "bear-in", "gammon"])
@pytest.mark.slow
def test_every_target_is_met_on_each_kind_of_reference_roll(kind):
    measured = [measure(line) for line in reference_lines("plays.jsonl") if line["kind"] == kind]
    assert all(each.same_plays for each in measured)
    assert fmean(each.loss_of_best for each in measured) <= 0.002
    assert max(each.loss_of_best for each in measured) <= 0.12
    assert fmean(error for each in measured for error in each.cost_errors) <= 0.03


@pytest.mark.parametrize("seed", range(25))
def test_a_play_is_worth_what_its_position_is_when_solved_alone(seed):
    rng = Random(seed)
    owner, score = rng.choice(list(Owner)), rng.choice((None, Score((3, 5)), Score((4, 2))))
    situation = Situation(game_race(rng, (14, 90)), 1 if owner is Owner.CENTRE else 2, owner, score)
    for each in ranked_plays(situation, rng.choice(ROLLS))[:3]:
        if after := each.play.position:
            truth = solve(replace(situation.swapped(), position=after))
            assert each.equity == pytest.approx(
                -truth.no_double - max(truth.doubling_gain, 0), abs=0.016
            )
            theirs = 1 - truth.win, truth.lose_gammon, truth.gammon
            assert (each.win, each.gammon, each.lose_gammon) == pytest.approx(theirs, abs=0.005)


@pytest.mark.parametrize(
    ("loser", "jacoby", "equity"),
    [
        (side_of(14), False, 1),
        (side_of(15), False, 2),
        (side_on(*[1] * 14, 20), False, 3),
        (side_of(15), True, 1),
    ],
)
def test_the_last_checker_wins_a_game_a_gammon_or_a_backgammon(loser, jacoby, equity):
    best = ranked_plays(Situation(Position(side_on(2), loser), jacoby=jacoby), Roll(6, 1))[0]
    assert (str(best), best.win, best.equity) == ("2/off", 1, equity)


def test_the_last_two_checkers_go_where_most_throws_take_them_off():
    """After the opponent's 4 throws in 36: 19 for 5-2, and 17 for 4-3."""
    race = Position(side_on(6, 5, 3), side_on(6, 6))
    wins = {str(each): each.win for each in ranked_plays(Situation(race), Roll(6, 1))}
    assert list(wins)[:2] == ["6/off 3/2", "6/off 5/4"]
    assert wins["6/off 3/2"] > wins["6/off 5/4"] > 32 / 36 * 17 / 36
