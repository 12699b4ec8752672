"""A ticket is a place in a sitting: all that is needed to prepare its card ahead of time."""

from collections.abc import Iterable, Sequence
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from lasttake_core.cards.card import Card
from lasttake_core.cards.prepare import prepare
from lasttake_core.cards.request import ANY, Request
from lasttake_core.cards.skill import Kind, Skill
from lasttake_core.decks import my_positions
from lasttake_core.store.records import Mode

# Reviews are mixed this many at a time, so that leaving early loses few of them.
MIXED_AT_ONCE = 4
CARDS_AFTER_A_LESSON = 2
LONG_TASK_SECONDS = 20


class Ticket(Struct, frozen=True):
    skill: Skill
    mode: Mode
    review: int
    seed: int
    request: Request = ANY
    lesson_first: bool = False
    # When a day's study runs late, the review of the highest rank is left out. 0 never is.
    rank: int = 0

    def prepare(self) -> Card:
        """A job for the worker, to which a ticket travels as its skill's id, seed and request."""
        return prepare(self.skill, self.seed, self.request)


def new_seed(rng: Random) -> int:
    """Also serves as the id of a review, so it must fit an SQLite integer."""
    return rng.getrandbits(52)


def review_length(skill: Skill) -> int:
    """A long task takes a card less, and a choice a card more, since it can be guessed."""
    if skill.kind is Kind.FACT:
        return 1
    if skill.deck == my_positions.ID:
        return 3
    return 3 - (skill.seconds >= LONG_TASK_SECONDS) + (skill.kind is Kind.CHOICE)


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
    length = length or review_length(skill)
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


def mixed(reviews: Iterable[Sequence[Ticket]], after: Sequence[Ticket] = ()) -> list[Ticket]:
    """The cards of several reviews, dealt so that no skill follows itself if that can be helped."""
    piles, dealt = [list(cards) for cards in reviews if cards], list(after)
    while piles:
        last = dealt[-1].skill if dealt else None
        open_piles = [pile for pile in piles if pile[0].skill is not last] or piles
        # The largest goes first, or its last cards would be left to come in a row.
        pile = max(open_piles[:MIXED_AT_ONCE], key=len)
        dealt.append(pile.pop(0))
        piles = [each for each in piles if each]
    return dealt[len(after) :]


def woven(lessons: Sequence[Sequence[Ticket]], others: Sequence[Sequence[Ticket]]) -> list[Ticket]:
    """Each lesson with its first cards. Its others wait until after the next lesson's."""
    dealt: list[Ticket] = []
    held: Sequence[Ticket] = ()
    for cards in lessons:
        dealt += (*cards[:CARDS_AFTER_A_LESSON], *held)
        held = cards[CARDS_AFTER_A_LESSON:]
    return dealt + mixed((held, *others), after=dealt)
