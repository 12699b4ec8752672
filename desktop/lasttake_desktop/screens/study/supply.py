"""Prepares a sitting's cards in the background, a few ahead of the player."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial

from msgspec import Struct

from lasttake_core.cards.card import Card
from lasttake_core.cards.skill import Deck
from lasttake_core.decks.lessons import Lesson, lesson_for
from lasttake_core.study.tickets import Ticket
from lasttake_desktop.shell.context import Context

AHEAD = 4


class Prepared(Struct, frozen=True):
    card: Card
    lesson: Lesson | None


def _prepare(deck: Deck, ticket: Ticket) -> Prepared:
    lesson = lesson_for(deck, ticket.skill) if ticket.lesson_first else None
    return Prepared(ticket.prepare(), lesson)


class Supply:
    def __init__(self, context: Context, on_ready: Callable[[], None]) -> None:
        self._lane, self._decks = context.cards, context.collection.catalogue.decks
        self._on_ready = on_ready
        self._futures: dict[Ticket, Future[Prepared]] = {}

    def stock(self, waiting: Sequence[Ticket]) -> None:
        """Prepare the first few of these tickets, and forget any others."""
        wanted = waiting[:AHEAD]
        for ticket in self._futures.keys() - set(wanted):
            self._lane.drop(self._futures.pop(ticket))
        for ticket in wanted:
            if ticket not in self._futures:
                job = partial(_prepare, self._decks[ticket.skill.deck], ticket)
                self._futures[ticket] = self._lane.run(job, lambda _: self._on_ready())

    def ready(self, ticket: Ticket) -> Future[Prepared] | None:
        future = self._futures.get(ticket)
        return future if future and future.done() else None
