"""How a card's position is shown, and what is drawn on it."""

from enum import StrEnum

from lasttake_core.backgammon.moves import Roll
from lasttake_core.backgammon.moving import NO_PLAY, read_moves
from lasttake_core.position import CHECKERS, Player, Value


class Tone(StrEnum):
    PLAIN = "plain"
    PENALTY = "penalty"
    CANCELLED = "cancelled"


class CheckerMark(Value, frozen=True, tag="CheckerMark"):
    """Rings `count` checkers of a point and writes `label` (three characters or so) on each.

    Points are in the player's own numbering, and 25 is the bar. Several marks on one point take
    its checkers in turn, from the tip of the stack.
    """

    player: Player
    point: int
    count: int = 1
    label: str = ""
    tone: Tone = Tone.PLAIN


class PointMark(Value, frozen=True, tag="PointMark"):
    """Lights up a point, occupied or not, with a short label at its tip."""

    player: Player
    point: int
    label: str = ""
    tone: Tone = Tone.PLAIN


class QuadrantMark(Value, frozen=True, tag="QuadrantMark"):
    """Outlines and labels a quadrant: 1 is the player's home board, 4 the other's, 5 the bar."""

    player: Player
    quadrant: int
    label: str = ""


class LinkMark(Value, frozen=True, tag="LinkMark"):
    """Joins the stacks on two points, such as a pair that cancels."""

    player: Player
    first: int
    second: int


class ArrowMark(Value, frozen=True, tag="ArrowMark"):
    """One checker's way; point 0 is off. An arrow in the tone of a penalty is dashed as well."""

    player: Player
    start: int
    end: int
    tone: Tone = Tone.PLAIN


def arrows(play: str, tone: Tone = Tone.PLAIN) -> tuple[ArrowMark, ...]:
    """For a play of the roller's, in notation."""
    moves = [] if play == NO_PLAY else read_moves(play)
    return tuple(ArrowMark(Player.ROLLER, move.start, move.end, tone) for move in moves)


def compared(chosen: str, best: str) -> tuple[ArrowMark, ...]:
    return arrows(best) + (arrows(chosen, Tone.PENALTY) if chosen != best else ())


Mark = CheckerMark | PointMark | QuadrantMark | LinkMark | ArrowMark


class BoardView(Value, frozen=True):
    """The learner is "you", and sits at the bottom of the board."""

    you: Player = Player.ROLLER
    # Point numbers are those of this player; by default, yours.
    numbered_for: Player | None = None
    # False where the counts would give the answer away. Feedback may always show them.
    may_show_pips: bool = True
    # The opposite of the learner's usual direction of play, and of their usual colour.
    mirrored: bool = False
    swap_colours: bool = False
    # The roller has doubled, and the cube is on offer.
    doubled: bool = False
    # A full set: 3 in hypergammon. The trays show the rest of it.
    checkers: int = CHECKERS
    # Drawn with the question already, such as the quadrant that it asks about.
    marks: tuple[Mark, ...] = ()
    # On a card that offers a choice of ways to play them.
    dice: Roll | None = None


# You have been doubled, and must take or pass.
DOUBLED = BoardView(you=Player.OPPONENT, doubled=True)
