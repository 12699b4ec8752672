"""Plays a recorded game through, noting its races. Every match format is read into this."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from lasttake_core.backgammon.contact import is_closed_board, is_holding_game
from lasttake_core.backgammon.moves import OFF, Roll
from lasttake_core.errors import LastTakeError
from lasttake_core.notation.errors import MAX_CUBE_EXPONENT
from lasttake_core.notation.fields import Posed, check_variant, score_from
from lasttake_core.notation.match import RaceTurn
from lasttake_core.position import (
    BAR,
    OPENING,
    IllegalPositionError,
    Owner,
    Position,
    Score,
    Side,
    Situation,
    near_limit,
    rearmost,
    side_on,
)

_FACES = frozenset(range(1, 7))
_VARIANT_STARTS = {
    side_on(24, 24, 23, 23, *[13] * 4, *[8] * 3, *[6] * 4): "Nackgammon",
    side_on(24, 23, 22): "Hypergammon",
    side_on(*[24] * 15): "LongGammon",
}
# A checker's start and end in the mover's own numbering.
Move = tuple[int, int]


class DamagedGameError(LastTakeError):
    """A game cannot be followed from here on. Its earlier turns, and the other games, stand."""


def _is_roll(dice: Sequence[int]) -> bool:
    return len(dice) == 2 and set(dice) <= _FACES


def _turns_on_the_race(roller: Side, opponent: Side) -> bool:
    if rearmost(roller) + rearmost(opponent) < BAR:
        return True
    # A board that is wrong while there is contact may be set right later.
    with suppress(IllegalPositionError):
        position = Position(roller, opponent)
        return is_holding_game(position) or is_closed_board(position)
    return False


class Replay:
    """The state of one game. The players are 0 and 1."""

    def __init__(self, game: int) -> None:
        self.game = game
        self.line: int | None = None  # How far the reader has come, for naming a fault.
        # Those of races, holding games and closed boards.
        self.turns: list[RaceTurn] = []
        self.sides = [list(OPENING.roller), list(OPENING.opponent)]
        self.cube = 1
        self.cube_owner: int | None = None
        self.cube_limit: int | None = None
        self.beavers = False
        self.was_dropped = False
        self.posed: Posed | None = None
        self._score: Score | None = None
        self._jacoby = False
        self._opening_cube = 1
        self._raccooned_to = 0
        self._turns = 0
        self._roller: int | None = None
        self._has_doubled = False  # The roller has, and is yet to roll.
        self._awaits_reply = False
        self._is_noted = False  # The turn in hand is the last of `turns`.
        self._lacks_play = False  # In a race, every roll has one.
        self._line_of_roll: int | None = None

    def set_stakes(
        self, length: int, points: tuple[int, int], *, crawford: bool, jacoby: bool
    ) -> None:
        # Programs disagree on whether a one-point match is a Crawford game. It changes nothing.
        crawford = crawford and points.count(length - 1) == 1
        self._score = score_from(length, points, crawford=crawford)
        self._jacoby = jacoby and self._score is None

    def set_board(self, sides: Iterable[Sequence[int]]) -> None:
        self.sides = [list(side) for side in sides]
        self._lacks_play = False
        self.forget_turn()

    def forget_turn(self) -> None:
        """After a position is set up, either player may be next."""
        if not self._has_doubled:
            self._roller = None

    def pose(self, player: int, dice: Sequence[int] = ()) -> None:
        """The record is of this position alone."""
        position = Position(tuple(self.sides[player]), tuple(self.sides[1 - player]))
        roll = Roll.of(*dice) if _is_roll(dice) else None
        beavers, limit = self.beavers and not self._score, near_limit(self.cube, self.cube_limit)
        situation = replace(self._situation(player, position), beavers=beavers, cube_limit=limit)
        self.posed = Posed(situation, roll)

    def roll(self, player: int, moves: Iterable[Move] = (), dice: Sequence[int] = ()) -> None:
        """Moves are not checked against the dice: an illegal play that stood is part of a game."""
        turns_before, moves = len(self.turns), list(moves)
        if self._has_doubled:
            if player != self._roller:
                raise DamagedGameError("The player who doubled is not the one who rolls next.")
            if self._awaits_reply:
                self.reply(taken=True)
            self._has_doubled = False
            if self._is_noted:
                self._note(after_double=self._situation(player, self.turns[-1].situation.position))
        else:
            self._begin_turn(player, doubled=False)
        try:
            self._move(player, moves)
        except DamagedGameError:
            # A play that cannot be made may be no turn of this player's at all.
            del self.turns[turns_before:]
            raise
        is_race = self._is_noted and not self.turns[-1].situation.position.has_contact
        self._lacks_play, self._line_of_roll = is_race and not moves, self.line
        if moves:
            self.note_play(dice)

    def skip_turn(self, player: int) -> None:
        """The record has no roll for this player's turn, so there is nothing in it to judge."""
        if self._awaits_reply:
            self.reply(taken=True)
        self._roller, self._has_doubled = player, False

    def rule_out_double(self) -> None:
        """The record shows that the roll just made had no cube decision before it."""
        if self._is_noted and not self.turns[-1].doubled:
            self._note(had_cube_decision=False)

    def rule_out_opening_double(self) -> None:
        """After any roll. A game from a set-up position begins with its dice already thrown."""
        if self._turns == 1:
            self.rule_out_double()

    def note_play(self, dice: Sequence[int]) -> None:
        """The board now shows how the roller has played these dice."""
        if self._is_noted and _is_roll(dice):
            after = tuple(self.sides[self.turns[-1].player])
            self._note(dice=(max(dice), min(dice)), after=after)

    def double(self, player: int) -> None:
        if self._awaits_reply:
            self._turn_cube()  # A beaver or a raccoon. Either leaves the cube with the beaver.
            if player == self._roller:
                self._raccooned_to = 2 * self.cube
            if self._is_noted:
                self._note(beavers=True, beavered=True)
            return
        if self.cube_owner == 1 - player and self.cube == self._raccooned_to:
            self._give_cube_to_raccoon(player)
        if self.cube_owner == 1 - player or self._has_doubled:
            raise DamagedGameError("A player doubles who does not have the cube.")
        if self.cube_limit and self.cube >= self.cube_limit:
            self.cube_limit = None  # The players were not keeping to it.
        self._begin_turn(player, doubled=True)
        self._has_doubled = self._awaits_reply = True

    def _give_cube_to_raccoon(self, player: int) -> None:
        """Some let a raccoon take the cube back. Only that player's redouble shows it."""

        def amended(each: Situation) -> Situation:
            return replace(each, owner=each.owner.swapped()) if each.cube == self.cube else each

        self.cube_owner = player
        self.turns[:] = [
            replace(
                turn,
                situation=amended(turn.situation),
                after_double=turn.after_double and amended(turn.after_double),
            )
            for turn in self.turns
        ]

    def reply(self, *, taken: bool) -> None:
        if not self._awaits_reply or self._roller is None:
            raise DamagedGameError("A double is answered that was never offered.")
        self._awaits_reply = False
        self._has_doubled = taken
        self.was_dropped = not taken
        self._note_reply(taken=taken)
        if taken:
            self._turn_cube()

    def _note_reply(self, *, taken: bool) -> None:
        # Only the first reply counts: a beaver takes the double, whatever follows.
        if self._is_noted and self.turns[-1].doubled and self.turns[-1].taken is None:
            self._note(taken=taken)

    def _note(self, **facts: Any) -> None:
        self.turns[-1] = replace(self.turns[-1], **facts)

    def _turn_cube(self) -> None:
        if self.cube >> MAX_CUBE_EXPONENT:
            raise DamagedGameError(f"The cube passes {1 << MAX_CUBE_EXPONENT}.")
        self._note_reply(taken=True)
        self.cube *= 2
        self.cube_owner = 0 if self._roller else 1

    def _begin_turn(self, player: int, *, doubled: bool) -> None:
        own, other = tuple(self.sides[player]), tuple(self.sides[1 - player])
        if self._lacks_play:
            self.line = self._line_of_roll
            raise DamagedGameError("A roll in a race has no play, so the rest cannot be followed.")
        if self.was_dropped:
            raise DamagedGameError("Play goes on after a double was passed.")
        # Some writers leave out the turns of a player who is stuck on the bar.
        if player == self._roller and not other[BAR - 1]:
            raise DamagedGameError("A player has two turns in a row.")
        # Some formats start a variant from a set-up position, and do not name it.
        if self._turns < 2 and own == other:
            check_variant(_VARIANT_STARTS.get(own, ""))
        self._turns += 1
        self._roller = player
        if self.cube_owner is None:
            self._opening_cube = self.cube
        self._is_noted = any(own) and any(other) and _turns_on_the_race(own, other)
        if self._is_noted:
            turn = RaceTurn(
                self.game,
                player,
                self._situation(player, Position(own, other)),
                doubled,
                cube_limit=self.cube_limit,
                beavers=self.beavers and not self._score,
                opening_cube=self._opening_cube,
            )
            self.turns.append(turn)

    def _situation(self, player: int, position: Position) -> Situation:
        owners = {None: Owner.CENTRE, player: Owner.ROLLER, 1 - player: Owner.OPPONENT}
        score = self._score.swapped() if self._score and player else self._score
        return Situation(position, self.cube, owners[self.cube_owner], score, self._jacoby)

    def _move(self, player: int, moves: Iterable[Move]) -> None:
        own, other = self.sides[player], self.sides[1 - player]
        touched = []
        for start, end in moves:
            if not (OFF < start <= BAR and OFF <= end < BAR):
                raise DamagedGameError(f"{start}/{end} is not a move on the board.")
            own[start - 1] -= 1
            touched.append(start)
            if end != OFF:
                own[end - 1] += 1
                touched.append(end)
                if other[BAR - 1 - end] == 1:
                    other[BAR - 1 - end] = 0
                    other[BAR - 1] += 1
        # Checked once the whole play is made, since its moves may be written in any order.
        for point in touched:
            if own[point - 1] < 0:
                place = "the bar" if point == BAR else f"the {point} point"
                raise DamagedGameError(f"There is no checker to move from {place}.")
            if point < BAR and own[point - 1] and other[BAR - 1 - point]:
                raise DamagedGameError(f"A checker lands on the {point} point, which is blocked.")
