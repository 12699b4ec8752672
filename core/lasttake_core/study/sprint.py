"""Three minutes of one kind of card, against the clock."""

from collections.abc import Sequence
from enum import StrEnum
from functools import partial
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from lasttake_core.cards.card import Card
from lasttake_core.cards.request import ANY, Request
from lasttake_core.cards.response import Response
from lasttake_core.cards.skill import Maker
from lasttake_core.cards.value import Player
from lasttake_core.store.records import EventKind, Mode, Purpose
from lasttake_core.study.learner import Learner
from lasttake_core.study.sitting import Answered, Sitting
from lasttake_core.study.tickets import Ticket, new_seed

SECONDS, PENALTY = 180, 10
# More than anyone answers in that time.
_MOST_CARDS = 300


class SprintKind(StrEnum):
    """The values are stored. A kind whose levels change needs a new one, for the records' sake."""

    COUNTS = "counts"
    LAST_TAKES = "last-takes"
    CHANCES = "chances"
    CUBE_ACTIONS = "cube-actions"


class Course(Struct, frozen=True):
    title: str
    summary: str
    cards_a_level: int
    # Each level's skills, with what is asked of them. The last level goes on to the end.
    levels: tuple[dict[str, Request], ...]


_EDGE = Request(boundary=True)
COURSES = {
    SprintKind.COUNTS: Course(
        "Pip counts",
        "By any method. From a race to a full board, and then for either side.",
        2,
        (
            {"high-fives.count": Request(pips=(60, 85))},
            {"high-fives.count": Request(pips=(86, 120))},
            {"high-fives.count": Request(pips=(121, 170))},
            {"high-fives.either-side": Request(pips=(121, 190))},
        ),
    ),
    SprintKind.LAST_TAKES: Course(
        "Last takes",
        "By the Trice rule. Long races, then the 9 Rule, then short races too.",
        6,
        (
            {"trice.last-take": Request(pips=(61, 88))},
            {"trice.last-take": ANY, "trice.nine-rule": ANY},
            {"trice.short-race": ANY, "trice.nine-rule": ANY},
            {"trice.short-race": _EDGE, "trice.nine-rule": _EDGE, "trice.last-take": _EDGE},
        ),
    ),
    SprintKind.CHANCES: Course(
        "Chances",
        "By the Rules of 20 and 10. From close races to any long race.",
        4,
        (
            {"rules-20-10.close-race": ANY},
            {"rules-20-10.around": ANY},
            {"rules-20-10.twenty": ANY, "rules-20-10.ten": ANY},
            {"rules-20-10.estimate": ANY},
        ),
    ),
    SprintKind.CUBE_ACTIONS: Course(
        "Cube actions",
        "From the counts. Takes and doubles, then the whole action, then with low points.",
        4,
        (
            {"trice.take": ANY, "trice.double": ANY},
            {"trice.cube-action": ANY},
            {"trice.cube-action": _EDGE},
            {"trice.cube-action": _EDGE, "trice.low-point-action": ANY},
        ),
    ),
}


class Sprint(Sitting):
    def __init__(self, learner: Learner, rng: Random, kind: SprintKind) -> None:
        self.kind, self.course = kind, COURSES[kind]
        review = new_seed(rng)

        def ticket(place: int) -> Ticket:
            skill_id, request = rng.choice(list(self.course.levels[self._level(place)].items()))
            skill = learner.catalogue.skills[skill_id]
            if kind is SprintKind.COUNTS:
                skill = replace(skill, make=partial(_by_any_method, skill.make))
            return Ticket(skill, Mode.SPRINT, review, new_seed(rng), request)

        super().__init__(
            learner, rng, Purpose.SPRINT, map(ticket, range(_MOST_CARDS)), variant=kind
        )

    @property
    def hits(self) -> int:
        return sum(each.verdict.right for each in self.answered)

    @property
    def ms_left(self) -> int:
        """Only the time with a card on show is spent."""
        spent = sum(each.record.ms or 0 for each in self.answered)
        return max(1000 * (SECONDS - PENALTY * (len(self.answered) - self.hits)) - spent, 0)

    def progress(self, place: int) -> tuple[str, float]:
        words = f"{self.hits} right  ·  level {self._level(place - 1) + 1}"
        return words, 1 - self.ms_left / 1000 / SECONDS

    def answer(
        self, card: Card, responses: Sequence[Response], ms: int | None, *, hinted: bool = False
    ) -> Answered:
        answered = super().answer(card, responses, ms, hinted=hinted)
        if not self.ms_left:
            self.run_out()
        return answered

    def run_out(self) -> None:
        if self.waiting:
            self._end(EventKind.COMPLETED)
            self.waiting = ()

    def _level(self, place: int) -> int:
        return min(place // self.course.cards_a_level, len(self.course.levels) - 1)


def _by_any_method(make: Maker, rng: Random, request: Request) -> Card:
    card = make(rng, request)
    is_theirs = card.view.numbered_for is Player.OPPONENT
    question = "What is your opponent's pip count?" if is_theirs else "What is your pip count?"
    # The method's own slips would blame a step that the player may never have taken.
    return replace(card, question=question, slips=())
