"""A saved position's record, to and from what its ID holds."""

from lasttake_core.backgammon.cube import REPLIES
from lasttake_core.decks import my_positions
from lasttake_core.notation.fields import Posed
from lasttake_core.notation.paste import read_posed
from lasttake_core.notation.xgid import xgid_of
from lasttake_core.store.records import PositionRecord


def record_of(posed: Posed) -> PositionRecord:
    return PositionRecord(
        my_positions.position_id(*posed),
        xgid_of(*posed),
        my_positions.title(*posed),
    )


def posed_of(record: PositionRecord) -> Posed:
    """A take or a pass from a match is the taker's problem too."""
    posed = read_posed(record.xgid)
    return posed._replace(doubled=True) if record.played in REPLIES else posed
