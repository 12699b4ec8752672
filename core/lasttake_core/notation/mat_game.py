"""The lines of one game of a text match, and how they are played through."""

import re
from collections.abc import Iterator
from operator import sub

from msgspec import Struct
from msgspec.structs import replace

from lasttake_core.backgammon.moves import OFF
from lasttake_core.notation.errors import MalformedIdError
from lasttake_core.notation.fields import check_cube, cube_from
from lasttake_core.notation.mat_actions import Action, ActionKind, actions_in
from lasttake_core.notation.position_lines import find_snowie
from lasttake_core.notation.replay import DamagedGameError, Replay
from lasttake_core.notation.text import without_rating
from lasttake_core.notation.xgid import read_board

# Past the move number, the left column starts by the third character, the right by the 28th.
_RIGHT_COLUMN = 16
_DOUBLE = re.compile(r"(?i:doubles?)\b(?:\s*(?:[-=]*>|[→⇒]|to)\s*([0-9]{1,5}))?")


class Row(Struct, frozen=True):
    """One numbered line: the left player's action, then the right player's."""

    line: int
    number: int
    text: str


class MatGame:
    """Gathers the lines of one game."""

    def __init__(self, line: int, length: int, tags: dict[str, str], *, opens_match: bool) -> None:
        self.line, self.length, self.tags, self.opens_match = line, length, tags, opens_match
        self.heading: tuple[int, str] | None = None  # The names and scores, with their line.
        self.rows: list[Row] = []
        self.strays: dict[int, int] = {}  # Unread lines, by the row they follow.
        self.set_ups: dict[int, tuple[str, int]] = {}  # Boards and cubes, likewise.

    @property
    def has_double(self) -> bool:
        return any(_DOUBLE.search(row.text) for row in self.rows)

    def blank_out_heading(self, names: tuple[str, str]) -> None:
        """Some writers repeat a piece of it inside a move. What follows keeps its column."""
        forms = {form for name in map(str.strip, names) for form in (name, without_rating(name))}
        named = "|".join(map(re.escape, sorted(filter(None, forms), key=len, reverse=True)))
        heading = re.compile(rf"(?<!\S)(?:(?:{named})\s*:\s*[0-9]+|(?i:game) +[0-9]+)(?!\S)")
        self.rows = [
            replace(row, text=heading.sub(lambda found: " " * len(found[0]), row.text))
            for row in self.rows
        ]


def play(game: MatGame, replay: Replay) -> None:
    expected_number, previous = 1, None
    # Automatic doubles show only in the value of the first double that is offered.
    first = next(filter(None, (_DOUBLE.search(row.text) for row in game.rows)), None)
    if first and not game.length and (value := int(first[1] or 0)) > 2 and value.bit_count() == 1:
        replay.cube = check_cube(value // 2)
    for index, row in enumerate(game.rows):
        if row.number > expected_number:
            replay.line = game.strays.get(index, row.line)
            raise DamagedGameError(f"Move {expected_number} is missing or unreadable.")
        expected_number = row.number + 1
        replay.line = row.line
        if index in game.set_ups:
            _set_up(*game.set_ups[index], replay)
        actions = actions_in(row.text.expandtabs())
        plays = [action for action in actions if action.kind is not ActionKind.WIN]
        for player, action in _by_player(plays, opens_game=index == 0 and len(game.rows) > 1):
            is_last = len(plays) < len(actions) and action is plays[-1]
            if is_last and _is_echo(action, previous, replay.sides[player]):
                raise DamagedGameError("The last play is repeated in the other column.")
            _act(player, action, replay)
            previous = action
        if len(plays) < len(actions):
            break
    if stray := game.strays.get(len(game.rows)):
        replay.line = stray
        raise DamagedGameError("The end of the game is unreadable.")


def _set_up(board: str, turns: int, replay: Replay) -> None:
    """As GNU Backgammon reads it: the left player has the capitals, and a negative cube."""
    try:
        position = read_board(board)
    except MalformedIdError as error:
        raise DamagedGameError(str(error)) from error
    replay.set_board((position.roller, position.opponent))
    replay.cube, replay.cube_owner = cube_from(abs(turns)), int(turns > 0) if turns else None


def _by_player(plays: list[Action], *, opens_game: bool) -> Iterator[tuple[int, Action]]:
    if len(plays) > 2:
        raise DamagedGameError("The line has more than one action for each player.")
    # A lone opening play is the right player's, even where the spaces before it were lost.
    right_only = len(plays) == 1 and (opens_game or plays[0].column >= _RIGHT_COLUMN)
    return enumerate(plays, start=int(right_only))


def _is_echo(action: Action, previous: Action | None, side: list[int]) -> bool:
    """The other player's play over again, unless it is the one that ends the game."""
    if not (previous and action.moves) or sum(end == OFF for _, end in action.moves) == sum(side):
        return False
    return (action.dice, action.moves) == (previous.dice, previous.moves)


def _act(player: int, action: Action, replay: Replay) -> None:
    if action.kind is ActionKind.DOUBLE:
        replay.double(player)
    elif action.kind is not ActionKind.ROLL:
        replay.reply(taken=action.kind is ActionKind.TAKE)
    else:
        replay.roll(player, action.moves, action.dice)
        replay.rule_out_opening_double()
        if action.outcome is not None:
            _carry_on_from(action.outcome, player, replay)


def _carry_on_from(outcome: str, player: int, replay: Replay) -> None:
    """Writers differ on whose side it is seen from. The waiting player's has changed least."""
    try:
        posed = find_snowie(outcome)
    except MalformedIdError:
        posed = None
    if posed is None:
        raise DamagedGameError("An “Illegal play” does not give the position that it left.")
    sides, waiting = (
        (posed.situation.position.roller, posed.situation.position.opponent),
        replay.sides[1 - player],
    )
    other, own = sorted(sides, key=lambda side: sum(map(abs, map(sub, side, waiting))))
    replay.set_board((other, own) if player else (own, other))
