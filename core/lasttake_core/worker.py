"""Slow pure calls, made in a child process so that they never hold up the window.

A job is any callable that can be pickled, and so is its result. Nothing here knows what jobs do.
"""

import multiprocessing
import os
import pickle
import signal
import traceback
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from itertools import count
from multiprocessing.connection import Connection
from threading import Lock, Thread
from typing import TypeVar

from lasttake_core.errors import CancelledError, LastTakeError
from lasttake_core.work import Cancelled, never

T = TypeVar("T")

# A job that the child dies under this many times is taken to be the cause.
_ATTEMPTS = 3
_CANCEL_CHECK_SECONDS = 0.05


class WorkerError(LastTakeError):
    """The child cannot be started, or cannot get through a job."""


class Worker:
    """The child starts at the first call, and again whenever it has ended. Any thread may call."""

    def __init__(self, idle_seconds: float | None = None) -> None:
        """A child that has had nothing to do for `idle_seconds` ends, and frees its memory."""
        self._idle_seconds = idle_seconds
        self._lock = Lock()
        self._child: _Child | None = None
        self._is_closed = False

    @property
    def pid(self) -> int | None:
        return self._child.process.pid if self._child else None

    def call(self, job: Callable[[], T], /, cancelled: Cancelled = never) -> T:
        """Waits for the job's result, or raises what it raised.

        Cancelling ends the child. Jobs are pure, so any others that it had are simply made again.
        """
        request = pickle.dumps(job)
        for _ in range(_ATTEMPTS):
            child = self._running()
            reply = child.send(request)
            while not wait([reply], _CANCEL_CHECK_SECONDS).done:
                if cancelled():
                    child.stop()
                    raise CancelledError
            if outcome := reply.result():
                result: T
                result, error = pickle.loads(outcome)
                if error:
                    raise error
                return result
        raise WorkerError(
            "The part of Last Take that solves positions keeps stopping. "
            "The computer may be short of memory. Your progress is safe."
        )

    def close(self) -> None:
        """Calls that are waiting, and any later ones, raise CancelledError."""
        with self._lock:
            self._is_closed = True
            if self._child:
                self._child.stop()

    def _running(self) -> "_Child":
        with self._lock:
            if self._is_closed:
                raise CancelledError
            if self._child is None or self._child.has_ended:
                try:
                    self._child = _Child(self._idle_seconds)
                except OSError as error:
                    cause = f"The part of Last Take that solves positions cannot start: {error}."
                    raise WorkerError(cause) from error
            return self._child


class _Child:
    """One run of the process. A reply is a pickled outcome, or empty if the process has ended."""

    def __init__(self, idle_seconds: float | None) -> None:
        # Never forked: a copy of the window's threads and locks would be of no use to it.
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self.process = context.Process(target=_serve, args=(far_end, idle_seconds), daemon=True)
        with far_end:
            self.process.start()
        self.has_ended = False
        self._sending, self._numbers = Lock(), count()
        self._replies: dict[int, Future[bytes]] = {}
        self._reader = Thread(target=self._read, daemon=True)
        self._reader.start()

    def send(self, request: bytes) -> Future[bytes]:
        reply: Future[bytes] = Future()
        # If the pipe is broken, the reader finds that too, and gives the reply.
        with self._sending, suppress(OSError):
            if self.has_ended:
                reply.set_result(b"")
            else:
                self._replies[number := next(self._numbers)] = reply
                self._pipe.send((number, request))
        return reply

    def stop(self) -> None:
        self.process.kill()
        self._reader.join()

    def _read(self) -> None:
        with suppress(EOFError, OSError):
            while True:
                number, outcome = self._pipe.recv()
                self._replies.pop(number).set_result(outcome)
        self.process.join()
        with self._sending:
            self.has_ended = True
            self._pipe.close()
            for reply in self._replies.values():
                reply.set_result(b"")


def _serve(pipe: Connection, idle_seconds: float | None) -> None:
    """The child's life. It ends when the pipe closes, as it does however the parent ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # It may then start a child of its own, which the same rule ends.
    multiprocessing.current_process().daemon = False
    sending = Lock()

    jobs: list[Thread] = []

    def answer(number: int, request: bytes) -> None:
        outcome = _outcome(request)
        with sending, suppress(OSError):
            pipe.send((number, outcome))

    with suppress(EOFError, OSError):
        while (has_job := pipe.poll(idle_seconds)) or any(job.is_alive() for job in jobs):
            if has_job:
                # A thread each, so that a card never waits behind a long job.
                job = Thread(target=answer, args=pipe.recv(), daemon=True)
                job.start()
                jobs = [job, *filter(Thread.is_alive, jobs)]
    # A plain return would wait for any thread that a job has started.
    os._exit(0)


def _outcome(request: bytes) -> bytes:
    try:
        return pickle.dumps((pickle.loads(request)(), None))
    except Exception as error:
        # Pickling drops the traceback, which the error log needs.
        error.add_note(traceback.format_exc())
        try:
            # Some errors can be pickled, but not made again from the result.
            return pickle.dumps(pickle.loads(pickle.dumps((None, error))))
        except Exception:
            return pickle.dumps((None, RuntimeError(error.__notes__[-1])))
