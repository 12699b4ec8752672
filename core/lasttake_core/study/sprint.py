"""Three minutes of one kind of card, against the clock."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from msgspec import Struct

from lasttake_core.cards.answers import Response
from lasttake_core.cards.card import Card
from lasttake_core.cards.marking import Verdict
from lasttake_core.decks.curriculum import SPRINTS, SprintKind
from lasttake_core.store.records import AnswerRecord, Mode, Purpose
from lasttake_core.store.store import Store
from lasttake_core.store.tallies import SprintRecord
from lasttake_core.study.learner import Learner
from lasttake_core.study.sitting import Answered, Sitting
from lasttake_core.study.tickets import Ticket, new_seed

SECONDS, PENALTY = 180, 10
# More than anyone answers in that time.
_MOST_CARDS = 300
_REMEMBERED, _MOST_REDRAWS = 3, 20


class SprintRecords(Struct, frozen=True):
    last: SprintRecord | None
    # The earliest of those with the most right answers.
    best: SprintRecord | None


class SprintResult(Struct, frozen=True):
    title: str
    headline: str
    hits: int
    # As they stood before it.
    records: SprintRecords
    misses: list[Answered]
    again: Callable[[], Sitting]


def records(store: Store, kind: SprintKind, leaving_out: int = 0) -> SprintRecords:
    runs = [run for run in store.tallies.sprints(kind.id) if run.id != leaving_out]
    return SprintRecords(
        runs[-1] if runs else None, max(runs, key=lambda run: run.hits, default=None)
    )


def sprint_for(learner: Learner) -> SprintKind | None:
    """One that asks only what has been taught. They take turns from day to day."""
    met = learner.skills_met()
    ready = [kind for kind in SPRINTS if all(skill.id in met for skill in kind.skills)]
    return ready[learner.today.toordinal() % len(ready)] if ready else None


class Sprint(Sitting):
    purpose = Purpose.SPRINT
    stops_for_feedback = False

    def __init__(self, learner: Learner, rng: Random, kind: SprintKind) -> None:
        super().__init__(learner, rng, (), variant=kind.id)
        self.kind, self._review, self._redraws = kind, new_seed(rng), 0
        # As if every answer were right. A miss adds a card to its level.
        self.waiting = tuple(map(self._ticket, range(_MOST_CARDS)))

    def _ticket(self, hits: int) -> Ticket:
        skill, request = self._rng.choice(list(self.kind.levels[self._level(hits)].items()))
        return Ticket(skill, Mode.SPRINT, self._review, new_seed(self._rng), request)

    def _still_to_ask(
        self, ticket: Ticket, card: Card, verdict: Verdict, record: AnswerRecord
    ) -> list[Ticket]:
        rest = list(self.waiting[1:])
        if not verdict.right:
            # After the level's other cards, which are ready.
            left = self.kind.cards_a_level - 1 - self.hits % self.kind.cards_a_level
            rest.insert(left, self._ticket(self.hits))
        return rest

    def redraw_repeat(self, card: Card) -> bool:
        """The last answer is still on show, and those before it are fresh in mind."""
        recent = (each.card.pips for each in self.answered[-_REMEMBERED:])
        is_repeat = any(pips and card.pips and pips[0] == card.pips[0] for pips in recent)
        self._redraws = self._redraws + 1 if is_repeat and self._redraws < _MOST_REDRAWS else 0
        if self._redraws:
            self._redraw()
        return bool(self._redraws)

    def result(self) -> SprintResult:
        before = records(self._learner.store, self.kind, self.id)
        misses = [each for each in self.answered if not each.verdict.right]
        again = partial(Sprint, self._learner, self._rng, self.kind)
        return SprintResult(
            self.kind.title, _headline(self, before.best), self.hits, before, misses, again
        )

    def heading(self, ticket: Ticket) -> str:
        return self.kind.title

    @property
    def is_timed(self) -> bool:
        return True

    @property
    def verdict_line(self) -> str:
        last = self.answered[-1].record
        if last.correct:
            return f"✓  Last card: {last.given}"
        return f"✗  The last card's answer was {last.expected}. You lose {PENALTY} seconds."

    @property
    def hits(self) -> int:
        return sum(each.verdict.right for each in self.answered)

    @property
    def ms_left(self) -> int:
        """Only the time with a card on show is spent."""
        spent = sum(each.record.ms or 0 for each in self.answered)
        return max(1000 * (SECONDS - PENALTY * (len(self.answered) - self.hits)) - spent, 0)

    def progress(self, place: int) -> tuple[str, float]:
        words = f"{self.hits} right  ·  level {self._level(self.hits) + 1}"
        return words, 1 - self.ms_left / 1000 / SECONDS

    def answer(
        self, card: Card, responses: Sequence[Response], ms: int | None, *, hinted: bool = False
    ) -> Answered:
        answered = super().answer(card, responses, ms, hinted=hinted)
        if not self.ms_left:
            self.run_out()
        return answered

    def _level(self, hits: int) -> int:
        return min(hits // self.kind.cards_a_level, len(self.kind.levels) - 1)


def _headline(sprint: Sprint, best: SprintRecord | None) -> str:
    if not sprint.is_complete:
        return "You stopped early, so this sets no record"
    if not sprint.hits:
        return "Time is up"
    if best is None:
        return "Your first record"
    if sprint.hits == best.hits:
        return "Level with your record"
    return "A new record" if sprint.hits > best.hits else "Time is up"
