"""A position being set up by hand. Unlike a Situation, it may be unfinished."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from lasttake_core.backgammon.moves import OFF, Roll
from lasttake_core.position import (
    BAR,
    CHECKERS,
    HYPERGAMMON_CHECKERS,
    IllegalPositionError,
    Owner,
    Position,
    Score,
    Side,
    Situation,
    rearmost,
    side_of,
)

BOTTOM, TOP = 0, 1


class Setup(Struct, frozen=True):
    """Pairs are for the bottom and the top player, who keep their seats when the turn changes."""

    sides: tuple[Side, Side] = (side_of(), side_of())
    on_roll: int = BOTTOM
    cube: int = 1
    cube_seat: int | None = None
    # 0 for money play.
    length: int = 0
    points: tuple[int, int] = (0, 0)
    crawford: bool = False
    jacoby: bool = False
    # None before the roll.
    roll: Roll | None = None
    beavers: bool = False
    cube_limit: int | None = None
    # The player on roll has doubled, and the cube is on offer.
    doubled: bool = False

    @classmethod
    def of(cls, situation: Situation, roller_seat: int = BOTTOM, roll: Roll | None = None) -> Self:
        seated = situation if roller_seat == BOTTOM else situation.swapped()
        score = seated.score
        return cls(
            sides=(seated.position.roller, seated.position.opponent),
            on_roll=roller_seat,
            cube=seated.cube,
            cube_seat={Owner.ROLLER: BOTTOM, Owner.OPPONENT: TOP}.get(seated.owner),
            length=score.length if score else 0,
            points=score.points if score else (0, 0),
            crawford=bool(score and score.crawford),
            jacoby=seated.jacoby,
            roll=roll,
            beavers=seated.beavers,
            cube_limit=seated.cube_limit,
        )

    @classmethod
    def for_deciding(cls, situation: Situation, roll: Roll | None, doubled: bool) -> Self:
        """With whoever must decide at the bottom."""
        return replace(cls.of(situation, TOP if doubled else BOTTOM, roll), doubled=doubled)

    def without_impossible_double(self) -> Self:
        """A double is off once the dice, the cube or the score rule it out."""
        is_others = self.cube_seat == 1 - self.on_roll
        is_at_limit = self.cube_limit and self.cube >= self.cube_limit
        is_off = self.roll or is_others or is_at_limit or (self.crawford and self.may_be_crawford)
        return replace(self, doubled=False) if is_off else self

    @property
    def away(self) -> tuple[int, int]:
        return self.length - self.points[BOTTOM], self.length - self.points[TOP]

    @property
    def may_be_crawford(self) -> bool:
        return self.length > 0 and min(self.away) == 1

    def situation(self) -> Situation:
        """Raises IllegalPositionError, with the cause, while the setup is unfinished."""
        if not all(map(any, self.sides)):
            raise IllegalPositionError("Each player needs at least one checker on the board.")
        owner = {BOTTOM: Owner.ROLLER, TOP: Owner.OPPONENT, None: Owner.CENTRE}[self.cube_seat]
        crawford = self.crawford and self.may_be_crawford
        score = Score(self.away, crawford, self.length) if self.length else None
        rules = self.jacoby and not score, self.beavers and not score, self.cube_limit
        seated = Situation(Position(*self.sides), self.cube, owner, score, *rules)
        return seated if self.on_roll == BOTTOM else seated.swapped()

    def at_score(self, away: tuple[int, int]) -> Self:
        """In the same match if that is long enough, and otherwise in the shortest of odd length."""
        length = self.length if self.length >= max(away) else max(away) | 1
        points = length - away[BOTTOM], length - away[TOP]
        return replace(self, length=length, points=points, crawford=False)

    def full_set(self, checkers: int) -> int:
        """The checkers that each side began with, given the set that the board came with.

        Three a side or fewer, still in contact, is read as hypergammon.
        """
        in_contact = sum(map(rearmost, self.sides)) >= BAR
        few = max(map(sum, self.sides)) <= HYPERGAMMON_CHECKERS
        is_hypergammon = few and (in_contact or checkers == HYPERGAMMON_CHECKERS)
        return HYPERGAMMON_CHECKERS if is_hypergammon else CHECKERS

    def count(self, seat: int, point: int) -> int:
        side = self.sides[seat]
        return CHECKERS - sum(side) if point == OFF else side[point - 1]

    def with_checkers(self, seat: int, point: int, count: int) -> Self:
        """Checkers come from the tray and go to it; those of the other colour make way."""
        if count > self.count(seat, point) + self.count(seat, OFF):
            raise IllegalPositionError("That would be more than 15 checkers. Take some off first.")
        sides = [list(side) for side in self.sides]
        sides[seat][point - 1] = max(count, 0)
        if count > 0 and point != BAR:
            sides[1 - seat][BAR - point - 1] = 0
        return replace(self, sides=(tuple(sides[BOTTOM]), tuple(sides[TOP])))

    def with_move(self, seat: int, source: int, target: int) -> Self:
        """Move one checker between points, bar and tray, in the mover's own numbering."""
        if target not in (OFF, BAR) and self.count(1 - seat, BAR - target):
            raise IllegalPositionError("The other player has checkers on that point.")
        if not self.count(seat, source):
            return self
        lifted = self
        if source != OFF:
            lifted = self.with_checkers(seat, source, self.count(seat, source) - 1)
        if target == OFF:
            return lifted
        return lifted.with_checkers(seat, target, lifted.count(seat, target) + 1)
