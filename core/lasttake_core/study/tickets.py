"""A ticket is a place in a sitting: all that is needed to prepare its card ahead of time."""

from collections.abc import Sequence
from itertools import chain, zip_longest
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from lasttake_core.cards.card import Card
from lasttake_core.cards.prepare import prepare
from lasttake_core.cards.request import ANY, Request
from lasttake_core.cards.skill import Kind, Skill
from lasttake_core.store.records import Mode

# Reviews are shuffled together this many at a time, so that leaving early loses few of them.
MIXED_AT_ONCE = 3
LONG_TASK_SECONDS = 20


class Ticket(Struct, frozen=True):
    skill: Skill
    mode: Mode
    review: int
    seed: int
    request: Request = ANY
    lesson_first: bool = False

    def prepare(self) -> Card:
        """A job for the worker, to which a ticket travels as its skill's id, seed and request."""
        return prepare(self.skill, self.seed, self.request)


def new_seed(rng: Random) -> int:
    """Also serves as the id of a review, so it must fit an SQLite integer."""
    return rng.getrandbits(52)


def review_length(skill: Skill, mode: Mode) -> int:
    """A choice can be guessed, so it takes one card more; so does a skill just met."""
    if skill.kind is Kind.FACT:
        return 1
    if skill.seconds >= LONG_TASK_SECONDS:
        return 3
    return 3 + (skill.kind is Kind.CHOICE) + (mode is Mode.NEW)


def review(
    rng: Random,
    skill: Skill,
    mode: Mode,
    *,
    length: int = 0,
    lesson_first: bool = False,
    request: Request = ANY,
) -> list[Ticket]:
    """Fresh cards of one skill. One is at a boundary, but never the first after a lesson."""
    length = length or review_length(skill, mode)
    review_id = new_seed(rng)
    edge = length - 1 if lesson_first else rng.randrange(length)
    return [
        Ticket(
            skill,
            mode,
            review_id,
            new_seed(rng),
            replace(request, boundary=n == edge),
            lesson_first and n == 0,
        )
        for n in range(length)
    ]


def mixed(reviews: Sequence[Sequence[Ticket]]) -> list[Ticket]:
    """The cards of several reviews, dealt in turn."""
    batches = (reviews[n : n + MIXED_AT_ONCE] for n in range(0, len(reviews), MIXED_AT_ONCE))
    dealt = chain.from_iterable(turn for batch in batches for turn in zip_longest(*batch))
    return [ticket for ticket in dealt if ticket]
