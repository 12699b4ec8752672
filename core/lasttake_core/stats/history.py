"""An answer from the log, with its card as it was asked."""

from msgspec import Struct

from lasttake_core.cards.card import Card
from lasttake_core.cards.marking import Verdict, mark
from lasttake_core.store.log import Log
from lasttake_core.store.records import AnswerRecord


class PastAnswer(Struct, frozen=True):
    record: AnswerRecord
    card: Card
    verdict: Verdict


def past_answer(log: Log, answer_id: int) -> PastAnswer:
    card, responses = log.card(answer_id)
    # The stored card holds its own answer and tolerance, so this is the verdict of the day.
    return PastAnswer(log.answer(answer_id), card, mark(card, responses))
