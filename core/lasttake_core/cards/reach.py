"""The requests that a skill can meet, so that others are refused without a search."""

from collections.abc import Callable

from msgspec import Struct

from lasttake_core.cards.request import Request
from lasttake_core.cards.value import Player
from lasttake_core.position import Score


class Reach(Struct, frozen=True):
    # The roller's counts. None for a skill whose cards have no board.
    pips: tuple[int, int] | None = None
    # The sides from which it asks about the cube or the chances. A mere count has none.
    sides: tuple[Player, ...] = ()
    # Whether it is set with a centred cube, and with one that the roller owns.
    centred: bool = True
    owned: bool = False
    money: bool = True
    # Whether it is set at this score, from the roller's side, with the cube on this value.
    match: Callable[[Score, int], object] = lambda _score, _cube: False
    # The last word, for a skill whose cards all have one board.
    can_meet: Callable[[Request], bool] = lambda _request: True

    def has_cube(self, cube: int) -> bool:
        return self.centred if cube == 1 else self.owned

    def has_stakes(self, score: Score | None, cube: int) -> bool:
        return self.has_cube(cube) and bool(self.match(score, cube) if score else self.money)
