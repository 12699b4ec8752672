"""Prepares a sitting's cards in the background, a few ahead of the player."""

from collections.abc import Sequence
from concurrent.futures import Future
from functools import partial

from msgspec import Struct
from PySide6.QtCore import QObject, Signal

from lasttake_core.cards.card import Card
from lasttake_core.cards.lesson import Lesson
from lasttake_core.decks.catalogue import lesson_for
from lasttake_core.study.tickets import Ticket
from lasttake_core.worker import Worker
from lasttake_desktop.shell.background import Lane

AHEAD = 4


class Prepared(Struct, frozen=True):
    card: Card
    lesson: Lesson | None


class Supply(QObject):
    """Today stocks it too, so that the first card is ready before Start is pressed."""

    arrived = Signal()

    def __init__(self, lane: Lane, worker: Worker) -> None:
        super().__init__()
        self._lane, self._worker = lane, worker
        self._futures: dict[Ticket, Future[Prepared]] = {}

    def stock(self, waiting: Sequence[Ticket]) -> None:
        """Prepare the first few of these tickets, and forget any others."""
        wanted = waiting[:AHEAD]
        for ticket in self._futures.keys() - set(wanted):
            self._lane.drop(self._futures.pop(ticket))
        for ticket in wanted:
            if ticket not in self._futures:
                job = partial(self._prepared, ticket)
                self._futures[ticket] = self._lane.run(job, lambda _: self.arrived.emit())

    def ready(self, ticket: Ticket) -> Future[Prepared] | None:
        future = self._futures.get(ticket)
        return future if future and future.done() else None

    def _prepared(self, ticket: Ticket) -> Prepared:
        call = self._worker.call
        lesson = call(partial(lesson_for, ticket.skill)) if ticket.lesson_first else None
        return Prepared(call(ticket.prepare), lesson)
