"""Within a skill, cards lean toward the cases that the learner misses or is slow on."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from lasttake_core.store.records import AnswerRecord
from lasttake_core.study.rating import median_seconds
from lasttake_core.study.tickets import Ticket

ANSWERS_WEIGHED = 40
# An answer this many times as long as the learner's usual one counts as half a miss.
SLOW = 1.5
# A case is weak when its trouble an answer is this far above the other cases'.
MARGIN = 0.2
# Not more, or the answer could be guessed from the leaning.
SHARE = 0.5


def weak_cases(recent: Sequence[AnswerRecord]) -> dict[str, float]:
    """Each with how much worse it goes than the rest."""
    usual = median_seconds(answer.ms for answer in recent)

    def trouble(answer: AnswerRecord) -> float:
        slow = usual and answer.ms and answer.ms > 1000 * SLOW * usual
        return 1 if not answer.correct else 0.5 if slow else 0

    weak = {}
    for case in sorted({answer.case_id for answer in recent if answer.case_id}):
        own = [trouble(answer) for answer in recent if answer.case_id == case]
        rest = [trouble(answer) for answer in recent if answer.case_id != case]
        # One imagined good answer keeps a single miss from deciding it.
        excess = sum(own) / (len(own) + 1) - sum(rest) / max(len(rest), 1)
        if rest and excess >= MARGIN:
            weak[case] = excess
    return weak


def leaning(rng: Random, tickets: Sequence[Ticket], weak: dict[str, float]) -> list[Ticket]:
    def lean(ticket: Ticket) -> Ticket:
        if not weak or ticket.request.boundary or rng.random() >= SHARE:
            return ticket
        (case,) = rng.choices(list(weak), list(weak.values()))
        return replace(ticket, request=replace(ticket.request, case=case))

    return list(map(lean, tickets))
