"""The actions on one line of a text match, in every site's wording."""

import re
from enum import Enum, auto
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from lasttake_core.backgammon.moves import OFF
from lasttake_core.notation.fields import is_roll
from lasttake_core.notation.replay import DamagedGameError, Move
from lasttake_core.position import BAR


class ActionKind(Enum):
    ROLL = auto()
    DOUBLE = auto()
    TAKE = auto()
    DROP = auto()
    WIN = auto()


class Action(Struct, frozen=True):
    kind: ActionKind
    column: int
    moves: list[Move]
    dice: tuple[int, ...] = ()
    # In place of the moves of an illegal play: the position that it left, in Snowie's text.
    outcome: str | None = None


_POINT = r"(?:[0-9]{1,2}|bar|off)"
# A group's name is that of its `Kind`, but for the moves of a roll and what can be ignored.
_TOKEN = re.compile(
    rf"""\s*+(?:
        (?P<move>(?P<path>{_POINT}\*?(?>(?:/{_POINT}\*?){{1,4}}))
            (?:\ ?\((?P<times>[1-4])\)\*?)?(?![0-9/]))
      | (?P<ROLL>(?P<dice>[0-9]{{2}})(?:\ ?:|(?=\s+{_POINT}/)))
      | (?P<DOUBLE>(?:(?:re)?doubles?|beavers?|raccoons?)\b(?:\s*(?:[-=]*>|[→⇒]|to)\s*[0-9]+)?)
      | (?P<TAKE>(?:takes?|accepts?)\b)
      | (?P<DROP>(?:drops?|pass(?:es)?|rejects?)\b)
      | (?P<WIN>wins?\b.*)
      | (?P<illegal>illegal\ (?:play|move)\s*+(?:\((?P<outcome>.*?[;0-9])\s*\)(?!;))?)
      | (?P<ignored>can(?:not|['’]t|\ not)\ move|no\ (?:move|play)|[?!,.]+
            | [0-9]{{1,4}}\)|;?\s*\[[^]]*\]|[0-9]{{1,3}}\ point\ match|;.*
            | (?:loss(?:es)?|loses|lost|resign(?:s|ed)?|forfeit(?:s|ed)?)\b.*?(?=\bwins?\b|$))
      | (?P<unknown>\S+)
    )""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
PLAY = re.compile(rf"[1-6]{{2}}: {_POINT}/", re.IGNORECASE)
_NAMED_POINTS = {"bar": BAR, "off": OFF}


def is_record(text: str) -> bool:
    """Whether the text is part of a game's record rather than a remark on it."""
    names = [token.lastgroup for token in _TOKEN.finditer(text.rstrip())]
    return bool(names) and "unknown" not in names


def actions_in(text: str) -> list[Action]:
    actions: list[Action] = []
    for token in _TOKEN.finditer(text.rstrip()):
        name = token.lastgroup or "unknown"
        if name == "move" and actions and actions[-1].kind is ActionKind.ROLL:
            actions[-1].moves.extend(_moves(token["path"]) * int(token["times"] or 1))
        elif name == "illegal" and actions and actions[-1].kind is ActionKind.ROLL:
            actions[-1] = replace(actions[-1], outcome=token["outcome"] or "")
        elif name == "ROLL" and not is_roll(token["dice"]):
            raise DamagedGameError(f"{token['dice']} is not a roll of two dice.")
        elif name in ActionKind.__members__:
            dice = tuple(map(int, token["dice"] or ""))
            actions.append(Action(ActionKind[name], token.start(name), [], dice))
        elif name != "ignored":
            raise DamagedGameError(f"“{token[name][:30]}” is not understood.")
    return actions


def _moves(path: str) -> list[Move]:
    points = [_NAMED_POINTS.get(point, point) for point in path.replace("*", "").lower().split("/")]
    return list(pairwise(map(int, points)))
