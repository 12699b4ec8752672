"""What the solver knows about one way to play a roll, as a plain value that needs no numpy."""

from msgspec import Struct

from lasttake_core.moves import Play
from lasttake_core.moving import written

# A play that loses less than this is as good as the best. From the second it is an error.
PLAY_ALLOWANCE, PLAY_ERROR = 0.004, 0.01


class PricedPlay(Struct, frozen=True):
    """The mover's chances after it, from 0 to 1, and equity. Winning the present cube is 1."""

    play: Play
    win: float
    gammon: float
    lose_gammon: float
    lose_backgammon: float
    effective_pips: float
    equity: float
    # Against the best play of the roll.
    loss: float = 0.0

    def __str__(self) -> str:
        return written(self.play.moves)
