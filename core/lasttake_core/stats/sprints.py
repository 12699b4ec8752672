"""The last sprint of a kind and the best, and how a new one stands beside them."""

from msgspec import Struct

from lasttake_core.store.store import Store
from lasttake_core.store.tallies import SprintRecord
from lasttake_core.study.sitting import Answered
from lasttake_core.study.sprint import Sprint, SprintKind


class Records(Struct, frozen=True):
    last: SprintRecord | None
    # The earliest of those with the most right answers.
    best: SprintRecord | None


class SprintResult(Struct, frozen=True):
    headline: str
    hits: int
    # As they stood before it.
    records: Records
    misses: list[Answered]


def records(store: Store, kind: SprintKind, leaving_out: int = 0) -> Records:
    runs = [run for run in store.tallies.sprints(kind) if run.id != leaving_out]
    return Records(runs[-1] if runs else None, max(runs, key=lambda run: run.hits, default=None))


def sprint_result(store: Store, sprint: Sprint) -> SprintResult:
    before = records(store, sprint.kind, sprint.id)
    misses = [each for each in sprint.answered if not each.verdict.right]
    return SprintResult(_headline(sprint, before.best), sprint.hits, before, misses)


def _headline(sprint: Sprint, best: SprintRecord | None) -> str:
    if not sprint.is_complete:
        return "Stopped early, so it sets no record"
    if not sprint.hits:
        return "Time is up"
    if best is None:
        return "Your first record"
    if sprint.hits == best.hits:
        return "Level with your record"
    return "A new record" if sprint.hits > best.hits else "Time is up"
