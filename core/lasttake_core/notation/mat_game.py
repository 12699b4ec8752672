"""The lines of one game of a text match, and how they are played through."""

from collections.abc import Iterator
from operator import sub

from msgspec import Struct

from lasttake_core.moves import OFF
from lasttake_core.notation.errors import MalformedIdError
from lasttake_core.notation.mat_actions import Action, Kind, actions_in
from lasttake_core.notation.replay import DamagedGameError, Replay
from lasttake_core.notation.snowie import find_snowie

# Past the move number, the left column starts by the third character, the right by the 28th.
_RIGHT_COLUMN = 16


class Row(Struct, frozen=True):
    """One numbered line: the left player's action, then the right player's."""

    line: int
    number: int
    text: str


class Game:
    """Gathers the lines of one game."""

    def __init__(self, line: int, length: int, tags: dict[str, str], *, opens_match: bool) -> None:
        self.line, self.length, self.tags, self.opens_match = line, length, tags, opens_match
        self.heading: tuple[int, str] | None = None  # The names and scores, with their line.
        self.rows: list[Row] = []
        self.strays: dict[int, int] = {}  # Unread lines, by the row they follow.


def play(game: Game, replay: Replay) -> None:
    expected_number, previous = 1, None
    for index, row in enumerate(game.rows):
        if row.number > expected_number:
            replay.line = game.strays.get(index, row.line)
            raise DamagedGameError(f"Move {expected_number} is missing or unreadable.")
        expected_number = row.number + 1
        replay.line = row.line
        actions = actions_in(row.text.expandtabs())
        plays = [action for action in actions if action.kind is not Kind.WIN]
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
    if action.kind is Kind.DOUBLE:
        replay.double(player)
    elif action.kind is not Kind.ROLL:
        replay.reply(taken=action.kind is Kind.TAKE)
    else:
        replay.roll(player, action.moves, action.dice)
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
