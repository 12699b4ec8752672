"""Jellyfish-style match text (.mat and .txt), in the dialects of the programs and sites."""

import re
from collections.abc import Iterator

from lasttake_core.notation.builder import MatchBuilder
from lasttake_core.notation.errors import DamagedMatchError, check_game_size
from lasttake_core.notation.fields import check_variant, date_from
from lasttake_core.notation.mat_actions import PLAY, is_record
from lasttake_core.notation.mat_game import MatGame, Row, play
from lasttake_core.notation.match import Match
from lasttake_core.notation.replay import DamagedGameError, Replay

_FLAGS = re.IGNORECASE | re.ASCII
_POINTS = r"(?:points?|pts?\.?)"
_LENGTH = (
    rf"(?:([0-9]{{1,9}})[ \t-]*{_POINTS}[ \t-]+match"
    rf"|match(?: of| to| length)?[ \t:=]+([0-9]{{1,9}})(?:[ \t]*{_POINTS}|(?=[ \t]*$))"
    r'|;\s?\[match ?length\s+"([0-9]{1,9})"\]'
    r"|(?:unlimited|money)[ \t]+(?:match|games?|session|play))"
)
_GAME = r"game[ \t]+([0-9]{1,9})"
_LENGTH_LINE = re.compile(rf"^[ \t]*+{_LENGTH}[ \t]*+$", _FLAGS | re.MULTILINE)
_GAME_LINE = re.compile(rf"^[ \t]*+{_GAME}[ \t]*+$", _FLAGS | re.MULTILINE)

_STATED_LENGTH = re.compile(_LENGTH, _FLAGS)
_LINE = re.compile(r"^[^\S\n]*+\S.*", re.MULTILINE)
_TAG = re.compile(
    r";\s*\[\s*(variation|crawford|jacoby|beaver|cube|cubelimit|eventdate)\s+[\"“”]([^\"“”]*)",
    _FLAGS,
)
# eXtreme Gammon's: the board of an XGID, and the times that the cube has been turned.
_SET_UP = re.compile(r";\s*set pos=([-a-p]{26})/(-?[0-9]{1,2})", _FLAGS)
_MOVE_NUMBER = re.compile(r"([0-9]{1,4})\)")
_LAST_SCORE = re.compile(r":\s*+([0-9]{1,9})\Z")
_INNER_SCORE = re.compile(r":\s*+([0-9]{1,9})(\s++)")
_LONGEST_LINE = 1000
_NUMBER = re.compile("[0-9]{1,9}")
_OFF = ("off", "no", "false", "0")


def has_plays(text: str) -> bool:
    return bool(_GAME_LINE.search(text) and PLAY.search(text))


def is_mat(text: str) -> bool:
    return has_plays(text) or bool(_GAME_LINE.search(text) and _LENGTH_LINE.search(text))


def read_mat(text: str, match: MatchBuilder) -> Match:
    match.expect(sum(1 for _ in _GAME_LINE.finditer(text)))
    was_one_away, has_double = False, False
    for game in _games(text):
        has_double |= game.has_double or game.tags.get("cube", "off").lower() not in _OFF
        with match.game() as replay:
            replay.line = game.line
            names, points = _read_heading(game, replay)
            match.describe(names, game.length, opens_match=game.opens_match)
            is_one_away = game.length - 1 in points
            crawford = is_one_away and not was_one_away and _may_be_crawford(game)
            was_one_away = is_one_away
            jacoby = game.tags.get("jacoby", "off").lower() not in _OFF
            match.date = match.date or date_from(game.tags.get("eventdate", ""))
            replay.cube_limit = _cube_limit(game.tags)
            replay.beavers = game.tags.get("beaver", "off").lower() not in _OFF
            if game.rows:
                replay.set_stakes(game.length, points, crawford=crawford, jacoby=jacoby)
                game.blank_out_heading(names)
                play(game, replay)
    match.may_be_cubeless = not has_double
    return match.finish()


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, each with its number."""
    number, counted = 1, 0
    for line in _LINE.finditer(text):
        number += text.count("\n", counted, line.start())
        counted = line.start()
        yield number, line[0].strip()[:_LONGEST_LINE]


def _games(text: str) -> Iterator[MatGame]:
    length: int | None = None
    tags: dict[str, str] = {}
    game: MatGame | None = None
    for line, content in _lines(text):
        if tag := _TAG.match(content):
            tags = {**tags, tag[1].lower(): tag[2].strip()}
        elif (stated := _STATED_LENGTH.match(content)) and not _split_heading(content):
            length = int(stated[1] or stated[2] or stated[3] or 0)
        elif length is not None and (title := _GAME_LINE.match(content)):
            check_variant(tags.get("variation", ""))
            if game and (game.heading or game.rows):
                yield game
            game = MatGame(line, length, tags, opens_match=int(title[1]) == 1)
        elif length is not None and _starts_afresh(game, content):
            yield from _without_trailing_stray(game)
            game = MatGame(line, length, tags, opens_match=False)
            game.rows.append(Row(line, 1, content[2:]))
        elif game:
            _add_line(game, line, content)
            check_game_size(len(game.rows))
    if length is None:
        raise DamagedMatchError("The match does not give its length, as in “7 point match”.")
    if game:
        yield game


def _starts_afresh(game: MatGame | None, content: str) -> bool:
    """A first move where none belongs: its game has lost its title."""
    if game and not (game.rows and game.rows[-1].number > 1):
        return False
    return content.startswith("1)") and is_record(content[2:])


def _without_trailing_stray(game: MatGame | None) -> Iterator[MatGame]:
    """What is unreadable at the end of this game is the next one's title."""
    if game:
        game.strays.pop(len(game.rows), None)
        yield game


def _add_line(game: MatGame, line: int, content: str) -> None:
    if not (game.heading or game.rows) and _split_heading(content):
        game.heading = line, content
    elif numbered := _MOVE_NUMBER.match(content):
        game.rows.append(Row(line, int(numbered[1]), content[numbered.end() :]))
    elif set_up := _SET_UP.match(content):
        game.set_ups[len(game.rows)] = set_up[1], int(set_up[2])
    elif content.startswith(";") or (game.rows and "wins" in game.rows[-1].text.lower()):
        return
    elif game.rows and is_record(content):  # The result, or the end of a wrapped line.
        last = game.rows[-1]
        game.rows[-1] = Row(last.line, last.number, f"{last.text} {content}"[: 2 * _LONGEST_LINE])
    elif game.rows and PLAY.search(content):  # A play whose number is garbled.
        game.rows.append(Row(line, game.rows[-1].number + 1, content))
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


def _read_heading(game: MatGame, replay: Replay) -> tuple[tuple[str, str], tuple[int, int]]:
    replay.line, content = game.heading or (game.strays.get(0, game.line), "")
    if heading := _split_heading(content):
        return heading
    raise DamagedGameError("The game's title or its line of names and scores is missing.")


def _may_be_crawford(game: MatGame) -> bool:
    """A double shows that the rule was off, even where no header says so."""
    rule_is_on = game.tags.get("crawford", "on").lower() not in _OFF
    return rule_is_on and not game.has_double


def _cube_limit(tags: dict[str, str]) -> int | None:
    if tags.get("cube", "on").lower() in _OFF:
        return 1
    stated = tags.get("cubelimit", "")
    return int(stated) or None if _NUMBER.fullmatch(stated) else None
