"""Work that is done off the UI thread, with its result handed back on it."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Event
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

T = TypeVar("T")


class Lane(QObject):
    """Runs jobs one after another on a thread of its own. A job must not touch a widget.

    What takes real computing is passed on to the worker, and its lane only waits.
    """

    _finished = Signal(object)

    def __init__(self, name: str) -> None:
        super().__init__()
        self._executor = ThreadPoolExecutor(max_workers=1, thread_name_prefix=name)
        self._receivers: dict[Future[Any], Callable[[Future[Any]], object]] = {}
        self._closing = Event()
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def run(self, job: Callable[[], T], then: Callable[[Future[T]], object]) -> Future[T]:
        future = self._executor.submit(job)
        self._receivers[future] = then
        future.add_done_callback(self._finished.emit)
        return future

    def drop(self, future: Future[Any] | None) -> None:
        """Nobody wants this result any more."""
        if future is not None:
            self._receivers.pop(future, None)
            future.cancel()

    def is_awaited(self, future: Future[Any] | None) -> bool:
        return future in self._receivers

    def is_closing(self) -> bool:
        """A long job asks this now and then, and gives up when it is so."""
        return self._closing.is_set()

    @property
    def is_idle(self) -> bool:
        return not self._receivers

    def close(self) -> None:
        """Waits for the job in hand, which `is_closing` tells to give up."""
        self._closing.set()
        self._receivers.clear()
        self._executor.shutdown(cancel_futures=True)

    def _deliver(self, future: Future[Any]) -> None:
        if receiver := self._receivers.pop(future, None):
            receiver(future)


class Latest:
    """For a view that wants only the result of its newest request."""

    def __init__(self, lane: Lane) -> None:
        self._lane = lane
        self._future: Future[Any] | None = None

    def run(self, job: Callable[[], T], then: Callable[[Future[T]], object]) -> None:
        self.drop()
        self._future = self._lane.run(job, then)

    @property
    def is_waiting(self) -> bool:
        return self._lane.is_awaited(self._future)

    def drop(self) -> None:
        self._lane.drop(self._future)
