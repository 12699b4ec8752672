"""A saved position, and what it is known by."""

import hashlib
from enum import Enum, auto

from msgspec import Struct

from lasttake_core.backgammon.cube import CubeAction
from lasttake_core.backgammon.moves import Roll
from lasttake_core.position import Situation

# The cases of its cards.
AS_IT_WAS, VARIED = "as-it-was", "varied"


class Origin(Enum):
    OWN = auto()
    # A decision from the player's matches that is only being drilled.
    MATCH = auto()
    # A problem of a set, which may be for other eyes.
    SET = auto()


class Saved(Struct, frozen=True):
    id: str
    xgid: str
    title: str
    note: str
    # What the player did, for a position from a match.
    played: CubeAction | None
    play: str | None = None
    origin: Origin = Origin.OWN


def position_id(situation: Situation, roll: Roll | None = None, doubled: bool = False) -> str:
    """From the checkers, cube, score, and any dice or double. It is stored, and never changes."""
    score = situation.score
    parts = (
        *situation.position.roller,
        *situation.position.opponent,
        situation.cube,
        situation.owner.value,
        *((*score.away, int(score.crawford)) if score else ("money",)),
        *((roll.high, roll.low) if roll else ()),
        *(("doubled",) if doubled else ()),
    )
    return hashlib.sha256(",".join(map(str, parts)).encode()).hexdigest()[:16]


def title(situation: Situation, roll: Roll | None = None, doubled: bool = False) -> str:
    """With the decider's own count and score first."""
    if doubled:
        return f"{title(situation.swapped())}, take or pass"
    roller, opponent = situation.position.pips
    score = situation.score
    stakes = f"{score.away[0]}-away {score.away[1]}-away" if score else "money"
    contact = " with contact" * situation.position.has_contact
    return f"{roller} v {opponent}{contact}, {stakes}" + (f", {roll} to play" if roll else "")
