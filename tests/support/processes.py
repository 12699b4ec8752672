"""Jobs for the worker, and watching other processes."""

import os
import time
from functools import cache
from pathlib import Path

from lasttake_core.cards.skill import NoCardError
from lasttake_core.matches import judging


def die_once(mark):
    if not mark.exists():
        mark.touch()
        os._exit(1)
    return os.getpid()


def sleep_after_touching(mark):
    mark.touch()
    time.sleep(600)


def has_ended(pid):
    """On Linux. One that nobody has reaped yet has ended too."""
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].startswith("Z")
    except (FileNotFoundError, ProcessLookupError):
        return True


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "Gave up waiting."
        time.sleep(0.01)


def card_once_released(folder, _rng, _request):
    (folder / "started").touch()
    wait_until((folder / "release").exists)
    raise NoCardError("Nobody wants it any more.")


def remember_prices():
    """Many tests import the same few matches, whose plays need pricing only once."""
    judging.price_plays = cache(judging.price_plays)
