"""The rules hold in thousands of races between players who choose at random."""

from collections import Counter
from random import Random

import pytest

from lasttake_core.backgammon.setup import BOTTOM, TOP, Setup
from lasttake_core.play.rules import Game, RulesError, TurnPhase, opening
from lasttake_core.position import OPENING, Position, Score, Situation, pip_count, side_on
from lasttake_core.sampling import game_race
from lasttake_core.solver import ContactError

SCORES = (None, None, Score((5, 3)), Score((2, 4)), Score((1, 3), crawford=True), Score((4, 1)))


def random_step(rng, game):
    if game.phase is TurnPhase.CUBE:
        return game.doubled() if rng.random() < 0.15 else game.rolled()
    if game.phase is TurnPhase.REPLY:
        return game.taken() if rng.random() < 0.85 else game.passed()
    return game.played(rng.choice(game.plays).mover)


def check_step(before, after):
    old, new, mover = before.setup, after.setup, before.setup.on_roll
    assert new.sides[1 - mover] == old.sides[1 - mover]
    if before.phase is TurnPhase.PLAY:
        assert 0 < pip_count(old.sides[mover]) - pip_count(new.sides[mover]) <= old.roll.pips
        assert (
            (new.on_roll != mover) == any(new.sides[mover]) == (after.phase is not TurnPhase.OVER)
        )
    if after.phase is TurnPhase.REPLY:
        assert old.cube_seat != 1 - mover
        assert not old.length or (old.cube < old.away[mover] and not old.crawford)
    if new.cube != old.cube:
        assert (before.phase, new.cube, new.cube_seat) == (TurnPhase.REPLY, 2 * old.cube, 1 - mover)


@pytest.mark.parametrize("batch", range(2))
@pytest.mark.slow
def test_random_races_keep_to_the_rules(batch):
    rng, sizes = Random(batch), set()
    for seed in range(1000):
        situation = Situation(game_race(rng, (1, 45)), score=rng.choice(SCORES))
        game = Game.begun(Setup.of(situation, rng.choice((BOTTOM, TOP))), seed)
        while game.phase is not TurnPhase.OVER:
            check_step(game, game := random_step(rng, game))
        loser = game.setup.sides[1 - game.winner]
        is_gammon = not any(game.setup.sides[game.winner]) and sum(loser) == 15
        assert game.points == game.setup.cube * (1 + is_gammon + (is_gammon and any(loser[18:])))
        sizes.add(game.points // game.setup.cube)
    assert {1, 2} <= sizes


def test_the_dice_are_fair_and_do_not_depend_on_the_cube():
    start = Setup.of(Situation(Position(side_on(6, 6), side_on(6, 6))))
    games = [Game.begun(start, seed) for seed in range(7200)]
    assert all(game.rolled().setup.roll == game.doubled().taken().setup.roll for game in games[:50])
    rolls = Counter(game.rolled().setup.roll for game in games)
    chi_square = sum(
        (n - 200 * roll.weight) ** 2 / (200 * roll.weight) for roll, n in rolls.items()
    )
    # One time in a thousand, with 20 degrees of freedom.
    assert (len(rolls), chi_square < 45.3) == (21, True)


def test_what_the_rules_do_not_allow_is_refused():
    game = Game.begun(opening(Random(1), None), 1)
    for attempt in (game.taken, game.rolled().doubled, lambda: game.rolled().played(side_on(1))):
        with pytest.raises(RulesError):
            attempt()
    with pytest.raises(ContactError):
        Game.begun(Setup.of(Situation(OPENING)), 1)


def test_under_the_jacoby_rule_a_gammon_needs_a_turned_cube():
    situation = Situation(Position(side_on(1), side_on(*[7] * 15)), jacoby=True)
    game = Game.begun(Setup.of(situation), 1)
    assert [each.played(side_on()).points for each in (game.rolled(), game.doubled().taken())] == [
        1,
        4,
    ]


def test_an_opening_is_a_race_with_every_checker_on_at_the_players_own_score():
    setups = [opening(Random(seed), (3, 6)) for seed in range(20)]
    assert {(each.away, *map(sum, each.sides)) for each in setups} == {((3, 6), 15, 15)}
    assert {each.on_roll for each in setups} == {BOTTOM, TOP}
