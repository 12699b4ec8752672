"""The boards of a race."""

from msgspec.structs import replace

from lasttake_core.cards.board_view import compared
from lasttake_core.cube import REPLIES
from lasttake_core.game.referee import Entry
from lasttake_core.game.rules import Game, Phase
from lasttake_core.study.settings import Settings
from lasttake_desktop.board.scene import Scene, setup_scene


def game_scene(game: Game, settings: Settings, *, show_pips: bool) -> Scene:
    scene = setup_scene(game.setup, settings)
    return replace(
        scene, show_pips=show_pips, doubled=game.phase is Phase.REPLY, winner=game.winner
    )


def entry_scene(entry: Entry, settings: Settings) -> Scene:
    """As the decision was faced, with any play drawn beside the best."""
    marked = entry.marked
    marks = () if marked.action else compared(marked.chosen, marked.best)
    return replace(
        setup_scene(entry.setup, settings), marks=marks, doubled=marked.action in REPLIES
    )
