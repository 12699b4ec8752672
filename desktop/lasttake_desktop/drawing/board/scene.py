"""Everything that one picture of the board shows."""

from msgspec import Struct
from msgspec.structs import replace

from lasttake_core.backgammon.moves import Roll
from lasttake_core.backgammon.setup import BOTTOM, TOP, Setup
from lasttake_core.cards.board_view import Mark, compared
from lasttake_core.cards.card import Card
from lasttake_core.play.referee import RaceDecision
from lasttake_core.play.rules import Game, TurnPhase
from lasttake_core.position import CHECKERS, Player
from lasttake_core.study.settings import Settings


class Scene(Struct, frozen=True):
    setup: Setup
    board: str = "sand"
    home_on_left: bool = False
    dark_at_bottom: bool = False
    # The seat whose point numbers are shown, if any are.
    numbered_for: int | None = BOTTOM
    show_pips: bool = True
    # Once a race is over, nobody is on roll.
    winner: int | None = None
    checkers: int = CHECKERS
    marks: tuple[Mark, ...] = ()
    # In the order in which they will be played, each with whether it has been.
    dice: tuple[tuple[int, bool], ...] = ()
    # Checkers in the air, by seat and point, which are left out of their stacks.
    lifted: tuple[tuple[int, int], ...] = ()

    def seat(self, player: Player) -> int:
        return self.setup.on_roll if player is Player.ROLLER else 1 - self.setup.on_roll

    def count(self, seat: int, point: int) -> int:
        """The checkers to draw there."""
        side = self.setup.sides[seat]
        there = side[point - 1] if point else self.checkers - sum(side)
        return there - self.lifted.count((seat, point))

    def is_dark(self, seat: int) -> bool:
        return (seat == BOTTOM) == self.dark_at_bottom


def _unplayed(roll: Roll | None) -> tuple[tuple[int, bool], ...]:
    return ((roll.high, False), (roll.low, False)) if roll else ()


def setup_scene(setup: Setup, settings: Settings, checkers: int = CHECKERS) -> Scene:
    numbered_for = BOTTOM if settings.point_numbers else None
    return Scene(
        setup,
        settings.board,
        settings.home_on_left,
        settings.play_dark,
        numbered_for,
        checkers=checkers,
        dice=_unplayed(setup.roll),
    )


def card_setup(card: Card) -> Setup | None:
    if card.situation is None:
        return None
    roller_seat = BOTTOM if card.view.you is Player.ROLLER else TOP
    return replace(Setup.of(card.situation, roller_seat, card.dice), doubled=card.view.doubled)


def card_scene(card: Card, settings: Settings, *, revealed: bool) -> Scene | None:
    """With the question, or `revealed` with the feedback. None for a card without a board."""
    setup, view = card_setup(card), card.view
    if setup is None:
        return None
    numbered_for = BOTTOM if view.numbered_for in (None, view.you) else TOP
    return Scene(
        setup,
        settings.board,
        home_on_left=settings.home_on_left != view.mirrored,
        dark_at_bottom=settings.play_dark != view.swap_colours,
        numbered_for=numbered_for if settings.point_numbers else None,
        show_pips=settings.pip_counts and (view.may_show_pips or revealed),
        checkers=view.checkers,
        marks=card.marks if revealed and card.marks else view.marks,
        dice=_unplayed(setup.roll),
    )


def game_scene(game: Game, settings: Settings, *, show_pips: bool) -> Scene:
    scene = setup_scene(replace(game.setup, doubled=game.phase is TurnPhase.REPLY), settings)
    return replace(scene, show_pips=show_pips, winner=game.winner)


def entry_scene(entry: RaceDecision, settings: Settings) -> Scene:
    """As the decision was faced, with any play drawn beside the best."""
    marked = entry.marked
    marks = () if marked.action else compared(marked.chosen, marked.best)
    return replace(setup_scene(entry.faced, settings), marks=marks)
