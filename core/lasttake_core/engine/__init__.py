"""Open Sage, Mark Higgins's neural network, which judges positions with contact.

It runs in a child process of whoever asks. It takes over 100 MB, and on a processor without AVX2
it kills its process, so it is never loaded anywhere else. Any thread may call at any time.
"""

from collections.abc import Callable, Sequence
from functools import cache, partial
from importlib.util import find_spec
from typing import TypeVar

from lasttake_core.backgammon.match_equity import check_score
from lasttake_core.backgammon.moves import Play, Roll
from lasttake_core.backgammon.truth import PricedPlay, Truth
from lasttake_core.engine import sage
from lasttake_core.engine.sage import Glance
from lasttake_core.errors import LastTakeError
from lasttake_core.position import OPENING, Situation
from lasttake_core.worker import Worker, WorkerError

__all__ = [
    "ESTIMATE",
    "EngineError",
    "Glance",
    "best_few",
    "call",
    "evaluate",
    "glance",
    "price_plays",
    "why_absent",
    "why_not_running",
]

T = TypeVar("T")

IDLE_SECONDS = 180
ESTIMATE = "There is still contact, so the figures are an estimate by the engine, Open Sage."
_NEEDED = "Positions with contact need the engine, Open Sage"

_child = Worker(IDLE_SECONDS)


class EngineError(LastTakeError):
    """The engine is absent, cannot be loaded, or keeps dying."""


@cache
def why_absent() -> str:
    """Empty where it is installed. Only a call can show whether it runs."""
    if find_spec("bgsage"):
        return ""
    return f"{_NEEDED}, which is not installed. It is not made for Linux or Windows on Arm."


def call(job: Callable[[], T], /) -> T:
    """Makes a pure call in the engine's process, where alone it may use `sage`."""
    if why := why_absent():
        raise EngineError(why)
    try:
        return _child.call(partial(sage.in_turn, job))
    except sage.LoadingError as error:
        raise EngineError(f"{_NEEDED}, which cannot be loaded: {error}.") from error
    except WorkerError as error:
        raise EngineError(
            f"{_NEEDED}, which keeps stopping. The computer may be short of memory, or its "
            "processor may be too old: the engine needs one with AVX2."
        ) from error


def evaluate(situation: Situation, *, turned: bool = False) -> Truth:
    """The roller's chances and cubeful equities. `turned` prices a double even of a dead cube."""
    check_score(situation)
    return call(partial(sage.evaluate, situation, turned=turned))


def glance(situation: Situation) -> Glance:
    """Fifty times as quick as `evaluate`, and rougher: for passing over positions."""
    check_score(situation)
    return call(partial(sage.glance, situation))


def price_plays(situation: Situation, roll: Roll) -> tuple[PricedPlay, ...]:
    """Every distinct legal play, best first."""
    check_score(situation)
    return call(partial(sage.ranked_plays, situation, roll))


def best_few(
    situation: Situation, plays: Sequence[Play], *, deeply: bool
) -> tuple[PricedPlay, ...]:
    """Of these plays of one roll, best first. Unless `deeply`, it is only a glance."""
    check_score(situation)
    return call(partial(sage.best_few, situation, plays, deeply=deeply))


def why_not_running() -> str:
    """Starts it to find out. Empty where it runs."""
    try:
        glance(Situation(OPENING))
    except EngineError as error:
        return str(error)
    return ""
