"""The one place where the app reads the time of day."""

import time
from datetime import UTC, datetime, timedelta, timezone


def now() -> datetime:
    """The time zone may have changed since the app started, as it does after a flight."""
    if reread_zone := getattr(time, "tzset", None):
        reread_zone()
        return datetime.now(UTC).astimezone()
    # Windows. The command line is spared loading Qt wherever it can be.
    from PySide6.QtCore import QDateTime, QTimeZone

    offset = QTimeZone.systemTimeZone().offsetFromUtc(QDateTime.currentDateTimeUtc())
    return datetime.now(timezone(timedelta(seconds=offset)))
