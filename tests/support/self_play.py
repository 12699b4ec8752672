"""The solver against itself."""

from math import sqrt
from random import Random

from lasttake_core.backgammon.setup import BOTTOM, Setup
from lasttake_core.formulas import isight
from lasttake_core.play import referee
from lasttake_core.position import Score, Situation
from lasttake_core.sampling import game_race, position_where


def play(seed, length, score):
    race = position_where(
        Random(seed),
        lambda rng: game_race(rng, length),
        lambda race: 25 < isight.roller_chance(race) < 90,
    )
    situation = Situation(race, score=score)
    return referee.play_out(referee.begin(Setup.of(situation), seed, cube_only=True))


def wins_against_prediction(seeds, length):
    """In one-point matches: the races won, the number predicted, its deviation, the worst loss."""
    records = [play(seed, length, Score((1, 1))) for seed in seeds]
    chances = [record.first_chance for record in records]
    return (
        sum(record.game.winner == BOTTOM for record in records),
        sum(chances),
        sqrt(sum(chance * (1 - chance) for chance in chances)),
        max(entry.marked.loss for record in records for entry in record.entries),
    )
