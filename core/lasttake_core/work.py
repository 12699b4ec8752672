"""What long work takes from its caller, so that it can be watched and stopped."""

from collections.abc import Callable
from typing import Protocol, TypeVar

# Asked now and then, from the thread that works.
Cancelled = Callable[[], bool]
# Told the share that is done, from 0 to 1.
OnProgress = Callable[[float], object]


def never() -> bool:
    return False


def ignore_progress(_share: float) -> None:
    """For work whose progress nobody shows."""


T = TypeVar("T")


class Call(Protocol):
    """Makes a pure call: `operator.call` in this process, or `Worker.call` in the child."""

    def __call__(self, job: Callable[[], T], /) -> T: ...
