"""GNU Backgammon's .sgf files."""

import re
from string import ascii_lowercase

from lasttake_core.backgammon.moves import OFF
from lasttake_core.notation.builder import CUT_OFF, MatchBuilder
from lasttake_core.notation.errors import NotAMatchError
from lasttake_core.notation.fields import check_cube, check_variant, date_from, is_roll
from lasttake_core.notation.match import Match
from lasttake_core.notation.replay import DamagedGameError, Replay
from lasttake_core.notation.sgf_trees import Node, Tree, trees
from lasttake_core.position import BAR

SGF_START = re.compile(r"\(\s*+;\s*+[A-Z]{1,2}\s*+\[")

_BACKGAMMON = "6"
_COLOURS = {"W": 0, "B": 1}
_SET_UP = ("AE", "AW", "AB")
_WANTED = {"PW", "PB", "DT", "RU", "PL", "DI", "CV", "CP", *_SET_UP, *_COLOURS}
# The point that each letter stands for, for White and for Black.
_POINTS = (
    dict(zip(ascii_lowercase, (*range(1, BAR), BAR, OFF), strict=True)),
    dict(zip(ascii_lowercase, (*range(BAR - 1, 0, -1), BAR, OFF), strict=True)),
)
_PLAY = re.compile(r"[1-6]{2}((?:[a-z]{2}){0,8})")
_LETTERS = re.compile(r"([a-y])(?::([a-y]))?")
_NUMBER = re.compile(r"\s*([0-9]{1,9})\s*")
_VARIANT = re.compile(r"nackgammon|hypergammon", re.IGNORECASE)


def read_sgf(text: str, start: int, match: MatchBuilder) -> Match:
    is_backgammon = False
    match.expect(text.count(f"GM[{_BACKGAMMON}]"))
    for tree in trees(text, start, _WANTED):
        root = tree.nodes[0]
        if not is_backgammon and root.value("GM").strip() not in (_BACKGAMMON, ""):
            break
        is_backgammon = True
        if variant := _VARIANT.search(root.value("RU")):
            check_variant(variant[0])
        with match.game() as replay:
            _read_root(root, match, replay)
            _play(tree, replay)
    if not is_backgammon:
        raise NotAMatchError("The file is in the SGF format, but holds no game of backgammon.")
    return match.finish()


def _read_root(root: Node, match: MatchBuilder, replay: Replay) -> None:
    replay.line = root.line
    entries = (entry.partition(":") for entry in root.properties.get("MI", ()))
    info = {key.strip(): value for key, _, value in entries}
    length, game, white, black = (
        _number(info.get(key, "0")) for key in ("length", "game", "ws", "bs")
    )
    match.describe((root.value("PW"), root.value("PB")), length, opens_match=game == 0)
    match.date = match.date or date_from(root.value("DT"))
    rules = root.value("RU").split(":")
    replay.cube_limit = 1 if "NoCube" in rules else None
    replay.set_stakes(
        length, (white, black), crawford="CrawfordGame" in rules, jacoby="Jacoby" in rules
    )


def _play(tree: Tree, replay: Replay) -> None:
    on_roll, dice, is_set_up, has_plays = 0, "", False, False
    # Dice on their own are a turn only if the play that uses them does not follow.
    unplayed_roller: int | None = None
    for node in tree.nodes:
        replay.line = node.line
        on_roll = _COLOURS.get(node.value("PL").upper(), on_roll)
        _set_up(node, replay)
        is_set_up |= not node.properties.keys().isdisjoint(_SET_UP)
        if "DI" in node.properties:
            unplayed_roller, dice = on_roll, node.value("DI").strip()
        for colour, player in _COLOURS.items():
            for action in node.properties.get(colour, ()):
                _act(player, "".join(action.split()), replay)
                on_roll, unplayed_roller, has_plays = 1 - player, None, True
    if not tree.is_complete:
        raise DamagedGameError(CUT_OFF)
    if is_set_up and not has_plays:
        replay.pose(on_roll, tuple(map(int, dice)) if is_roll(dice) else ())
    if unplayed_roller is not None:
        replay.roll(unplayed_roller)


def _act(player: int, action: str, replay: Replay) -> None:
    if play := _PLAY.fullmatch(action):
        points = [_POINTS[player][letter] for letter in play[1]]
        replay.roll(
            player, zip(points[::2], points[1::2], strict=True), tuple(map(int, action[:2]))
        )
        replay.rule_out_opening_double()
    elif action == "double":
        replay.double(player)
    elif action in ("take", "drop"):
        replay.reply(taken=action == "take")
    else:
        raise DamagedGameError(f"“{action[:30]}” is not a play.")


def _set_up(node: Node, replay: Replay) -> None:
    if "CV" in node.properties:
        replay.cube = check_cube(_number(node.value("CV")))
    if "CP" in node.properties:
        replay.cube_owner = _COLOURS.get(node.value("CP").upper())
    if node.properties.keys() & {"PL", *_SET_UP}:
        replay.forget_turn()
    for player, colour in enumerate(_COLOURS):
        side = replay.sides[player]
        for letter in _letters(node, "AE"):
            side[_POINTS[player][letter] - 1] = 0
        for letter in _letters(node, f"A{colour}"):
            side[_POINTS[player][letter] - 1] += 1


def _letters(node: Node, name: str) -> str:
    """The points of a set-up property, each value being one letter or a range like `a:y`."""
    letters: list[str] = []
    for value in node.properties.get(name, ()):
        if not (span := _LETTERS.fullmatch(value)):
            raise DamagedGameError(f"“{value[:30]}” is not a point on the board.")
        letters += map(chr, range(ord(span[1]), ord(span[2] or span[1]) + 1))
    return "".join(letters)


def _number(value: str) -> int:
    if not (number := _NUMBER.fullmatch(value)):
        raise DamagedGameError(f"“{value[:30]}” stands where a number belongs.")
    return int(number[1])
