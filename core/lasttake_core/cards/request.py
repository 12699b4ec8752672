"""What kind of card is wanted, and which requests a skill can meet."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from lasttake_core.cards.card import Card
from lasttake_core.position import Owner, Player, Score, Situation

# For a skill's `Reach`.
DOUBLER, TAKER = (Player.ROLLER,), (Player.OPPONENT,)


class Request(Struct, frozen=True, omit_defaults=True):
    """Each field, left alone, allows any card. A score, cube, length or side asks for a board."""

    # A card at a boundary of the skill's rule. Only its maker knows where those lie.
    boundary: bool = False
    # Any one of these, each from the roller's side. None is a money game.
    scores: tuple[Score | None, ...] = ()
    # Where none is named: the share of cards at a score, for a skill that is set both ways.
    match_share: float = 0
    # Its value before the double. Above 1, the roller owns it.
    cube: int | None = None
    # The lowest and the highest count for the roller.
    pips: tuple[int, int] | None = None
    # The learner's side: the roller is the doubler, and the opponent the taker.
    side: Player | None = None
    # A card that only someone who has the skill can answer, as a test must ask.
    defining: bool = False
    # The case that is hoped for. Another is given if that one does not turn up soon.
    case: str = ""
    # A length and a cube that are hoped for likewise, so that a drill has each as often.
    hoped_pips: tuple[int, int] | None = None
    hoped_cube: int | None = None
    # A count that may be made in any way, so that its card names no method.
    any_method: bool = False
    # An exam's problem for a learner who has not been taught to count.
    counts_given: bool = False

    @property
    def is_open(self) -> bool:
        """Whether every card fits it."""
        return (self.scores, self.cube, self.pips, self.side) == ((), None, None, None)

    def as_hoped(self) -> "Request":
        """With its hopes as demands."""
        cube = self.hoped_cube
        scores = tuple(each for each in self.scores if cube is None or is_usual(each, cube))
        return replace(
            self,
            scores=scores,
            cube=cube or self.cube,
            pips=self.hoped_pips or self.pips,
            hoped_pips=None,
            hoped_cube=None,
        )

    def allows(self, card: Card) -> bool:
        situation = card.situation
        if situation is None:
            return self.is_open
        return (
            self.allows_stakes(situation)
            and self.allows_pips(situation.position.pips[0])
            and self.side in (None, card.view.you)
        )

    def allows_stakes(self, situation: Situation) -> bool:
        cube, owner = situation.cube, situation.owner
        return self.allows_score(situation.score) and self.allows_cube(cube, owner)

    def allows_score(self, score: Score | None) -> bool:
        return not self.scores or score in self.scores

    def allows_cube(self, cube: int, owner: Owner) -> bool:
        return self.cube is None or (cube == self.cube and (cube == 1 or owner is Owner.ROLLER))

    def allows_pips(self, roller: int) -> bool:
        return self.pips is None or self.pips[0] <= roller <= self.pips[1]


ANY = Request()


def is_live(score: Score, cube: int) -> bool:
    """Whether the roller has anything to gain by doubling."""
    return score.away[0] > cube


def could_arise(score: Score, cube: int) -> bool:
    """Whether the opponent had anything to gain by the double that made the cube the roller's."""
    return cube == 1 or score.away[1] > cube // 2


def is_usual(score: Score | None, cube: int) -> bool:
    """For money, every redouble is the same decision."""
    return is_live(score, cube) and could_arise(score, cube) if score else cube <= 2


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
    # A further check, for a skill whose cards all have one board.
    can_meet: Callable[[Request], bool] | None = None
    # Its boards have contact, and the engine checks them.
    with_engine: bool = False

    def has_cube(self, cube: int) -> bool:
        return self.centred if cube == 1 else self.owned

    def has_stakes(self, score: Score | None, cube: int) -> bool:
        return self.has_cube(cube) and bool(self.match(score, cube) if score else self.money)
