"""Jellyfish-style match text (.mat and .txt), in the dialects of the programs and sites."""

import re
from collections.abc import Iterator

from msgspec import Struct

from lasttake_core.notation.builder import MatchBuilder, UnreadableRestError
from lasttake_core.notation.errors import DamagedMatchError
from lasttake_core.notation.fields import check_variant
from lasttake_core.notation.limits import check_game_size
from lasttake_core.notation.mat_actions import PLAY, Kind, actions_in, is_record
from lasttake_core.notation.match import Match
from lasttake_core.notation.replay import DamagedGameError, Replay

_FLAGS = re.IGNORECASE | re.ASCII
_LENGTH = r"(?:([0-9]{1,9})[ \t-]+points?[ \t]+match|match of ([0-9]{1,9}) points?)"
_GAME = r"game[ \t]+([0-9]{1,9})"
_LENGTH_LINE = re.compile(rf"^[ \t]*+{_LENGTH}[ \t]*+$", _FLAGS | re.MULTILINE)
_GAME_LINE = re.compile(rf"^[ \t]*+{_GAME}[ \t]*+$", _FLAGS | re.MULTILINE)

_STATED_LENGTH = re.compile(_LENGTH, _FLAGS)
_LINE = re.compile(r"^[^\S\n]*+\S.*", re.MULTILINE)
_TAG = re.compile(r";\s*\[\s*(variation|crawford|jacoby)\s+[\"“”]([^\"“”]*)", _FLAGS)
_MOVE_NUMBER = re.compile(r"([0-9]{1,4})\)")
_LAST_SCORE = re.compile(r":\s*+([0-9]{1,9})\Z")
_INNER_SCORE = re.compile(r":\s*+([0-9]{1,9})(\s++)")
_LONGEST_LINE = 1000
# Past the move number, the left column starts by the third character, the right by the 28th.
_RIGHT_COLUMN = 16
_OFF = ("off", "no", "false", "0")


class _Row(Struct, frozen=True):
    """One numbered line: the left player's action, then the right player's."""

    line: int
    number: int
    text: str


class _Game:
    """Gathers the lines of one game."""

    def __init__(self, line: int, length: int, tags: dict[str, str], *, opens_match: bool) -> None:
        self.line, self.length, self.tags, self.opens_match = line, length, tags, opens_match
        self.heading: tuple[int, str] | None = None  # The names and scores, with their line.
        self.rows: list[_Row] = []
        self.strays: dict[int, int] = {}  # Unread lines, by the row they follow.


def has_plays(text: str) -> bool:
    return bool(_GAME_LINE.search(text) and PLAY.search(text))


def is_mat(text: str) -> bool:
    return has_plays(text) or bool(_GAME_LINE.search(text) and _LENGTH_LINE.search(text))


def read_mat(text: str, match: MatchBuilder) -> Match:
    was_one_away = False
    for game in _games(text):
        with match.game() as replay:
            replay.line = game.line
            names, points = _read_heading(game, replay)
            match.describe(names, game.length, opens_match=game.opens_match)
            is_one_away = game.length - 1 in points
            crawford = is_one_away and not was_one_away and _may_be_crawford(game)
            was_one_away = is_one_away
            jacoby = game.tags.get("jacoby", "off").lower() not in _OFF
            if game.rows:
                replay.set_stakes(game.length, points, crawford=crawford, jacoby=jacoby)
                _play(game, replay)
    return match.finish()


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, each with its number."""
    number, counted = 1, 0
    for line in _LINE.finditer(text):
        number += text.count("\n", counted, line.start())
        counted = line.start()
        yield number, line[0].strip()[:_LONGEST_LINE]


def _games(text: str) -> Iterator[_Game]:
    length: int | None = None
    tags: dict[str, str] = {}
    game: _Game | None = None
    for line, content in _lines(text):
        if tag := _TAG.match(content):
            tags = {**tags, tag[1].lower(): tag[2].strip()}
        elif (stated := _STATED_LENGTH.match(content)) and not _split_heading(content):
            length = int(stated[1] or stated[2])
        elif length is not None and (title := _GAME_LINE.match(content)):
            check_variant(tags.get("variation", ""))
            if game and (game.heading or game.rows):
                yield game
            game = _Game(line, length, tags, opens_match=int(title[1]) == 1)
        elif length is not None and _starts_afresh(game, content):
            yield from _without_trailing_stray(game)
            game = _Game(line, length, tags, opens_match=False)
            game.rows.append(_Row(line, 1, content[2:]))
        elif game:
            _add_line(game, line, content)
            check_game_size(len(game.rows))
    if length is None:
        raise DamagedMatchError("The match does not give its length, as in “7 point match”.")
    if game:
        yield game


def _starts_afresh(game: _Game | None, content: str) -> bool:
    """A first move where none belongs: its game has lost its title."""
    if game and not (game.rows and game.rows[-1].number > 1):
        return False
    return content.startswith("1)") and is_record(content[2:])


def _without_trailing_stray(game: _Game | None) -> Iterator[_Game]:
    """What is unreadable at the end of this game is the next one's title."""
    if game:
        game.strays.pop(len(game.rows), None)
        yield game


def _add_line(game: _Game, line: int, content: str) -> None:
    if not (game.heading or game.rows) and _split_heading(content):
        game.heading = line, content
    elif numbered := _MOVE_NUMBER.match(content):
        game.rows.append(_Row(line, int(numbered[1]), content[numbered.end() :]))
    elif content.startswith(";") or (game.rows and "wins" in game.rows[-1].text.lower()):
        return
    elif game.rows and is_record(content):  # The result, or the end of a wrapped line.
        last = game.rows[-1]
        game.rows[-1] = _Row(last.line, last.number, f"{last.text} {content}"[: 2 * _LONGEST_LINE])
    elif game.rows and PLAY.search(content):  # A play whose number is garbled.
        game.rows.append(_Row(line, game.rows[-1].number + 1, content))
    else:
        game.strays.setdefault(len(game.rows), line)


def _split_heading(content: str) -> tuple[tuple[str, str], tuple[int, int]] | None:
    """Names and scores. A name can look like a score, so the widest gap parts the players."""
    last = _LAST_SCORE.search(content)
    inner = list(_INNER_SCORE.finditer(content, 0, last.start())) if last else []
    if not (last and inner):
        return None
    first = max(inner, key=lambda score: len(score[2].expandtabs()))
    names = content[: first.start()], content[first.end() : last.start()]
    return names, (int(first[1]), int(last[1]))


def _read_heading(game: _Game, replay: Replay) -> tuple[tuple[str, str], tuple[int, int]]:
    replay.line, content = game.heading or (game.strays.get(0, game.line), "")
    if heading := _split_heading(content):
        return heading
    raise DamagedGameError("The game's title or its line of names and scores is missing.")


def _may_be_crawford(game: _Game) -> bool:
    """A double shows that the rule was off, even where no header says so."""
    rule_is_on = game.tags.get("crawford", "on").lower() not in _OFF
    return rule_is_on and not any("doubles" in row.text.lower() for row in game.rows)


def _play(game: _Game, replay: Replay) -> None:
    expected_number = 1
    for index, row in enumerate(game.rows):
        if row.number > expected_number:
            replay.line = game.strays.get(index, row.line)
            raise DamagedGameError(f"Move {expected_number} is missing or unreadable.")
        expected_number = row.number + 1
        replay.line = row.line
        if not _play_row(row, replay, opens_game=index == 0 and len(game.rows) > 1):
            break
    if stray := game.strays.get(len(game.rows)):
        replay.line = stray
        raise UnreadableRestError("The end of the game is unreadable, and is skipped.")


def _play_row(row: _Row, replay: Replay, *, opens_game: bool) -> bool:
    """Whether the game goes on after this row."""
    actions = actions_in(row.text.expandtabs())
    plays = [action for action in actions if action.kind not in (Kind.WIN, Kind.ILLEGAL_PLAY)]
    if len(plays) > 2:
        raise DamagedGameError("The line has more than one action for each player.")
    # A lone opening play is the right player's, even where the spaces before it were lost.
    right_only = len(plays) == 1 and (opens_game or plays[0].column >= _RIGHT_COLUMN)
    for player, action in enumerate(plays, start=int(right_only)):
        if action.kind is Kind.ROLL:
            replay.roll(player, action.moves, action.dice)
        elif action.kind is Kind.DOUBLE:
            replay.double(player)
        else:
            replay.reply(taken=action.kind is Kind.TAKE)
    if actions and actions[-1].kind is Kind.ILLEGAL_PLAY:
        raise UnreadableRestError("The rest is skipped: an “Illegal play” resets the board here.")
    return len(plays) == len(actions)
