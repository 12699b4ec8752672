"""A player in a race against the solver, at the keyboard of a real window."""

from lasttake_core.backgammon.cube import AS_DOUBLER, AS_TAKER, best_of
from lasttake_core.play.rules import TurnPhase
from lasttake_core.solver import price_plays, solve
from lasttake_desktop.screens.race.screen import RaceScreen

_KEYS = {"no-double": "Return", "double": "D", "take": "T", "pass": "P"}


def until_asked(player):
    """Whether the race goes on."""
    player.qtbot.waitUntil(
        lambda: not isinstance(player.page, RaceScreen) or player.page.is_waiting, timeout=60_000
    )
    return isinstance(player.page, RaceScreen)


def decide(player, *, well=True):
    game = player.page.record.game
    if player.page.record.before_error:
        player.keys("Return")
    elif game.phase is TurnPhase.PLAY:
        player.type(f"{price_plays(game.situation, game.setup.roll)[0 if well else -1]}\n")
    else:
        actions = AS_DOUBLER if game.phase is TurnPhase.CUBE else AS_TAKER
        best = best_of(actions, solve(game.situation))
        player.keys(_KEYS[next(each for each in actions if (each is best) == well)])
