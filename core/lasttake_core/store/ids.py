"""The identity of a record: a number that is the same on every computer that holds it.

An id is the time of the record, plus a little chance so that two computers never agree by
accident. It is always above the one before, so ids keep their order when a clock is set back.
"""

import secrets
from datetime import datetime

CHANCE_BITS = 30
# Early next century. A wilder clock would run the ids out of SQLite's 63 bits.
_LATEST_SECOND = 2**32


def id_after(last: int, at: datetime, chance: int) -> int:
    second = min(int(at.timestamp()), _LATEST_SECOND)
    return max(last, second << CHANCE_BITS) + 1 + chance


def fresh_id(last: int, at: datetime) -> int:
    # Not from a seeded source, which two computers could share.
    return id_after(last, at, secrets.randbits(CHANCE_BITS))


def stamp_after(last: int, at: datetime) -> int:
    """Says which of two computers changed a thing later: microseconds, but never going back."""
    return max(last + 1, int(at.timestamp() * 1e6))
