"""The exam: fresh races in a mix that is the same for everyone, so that results compare."""

from random import Random

from lasttake_core.cards.request import Request
from lasttake_core.cards.value import Player
from lasttake_core.position import Score
from lasttake_core.store.records import Mode
from lasttake_core.study.learner import Learner
from lasttake_core.study.tickets import Ticket

_SHORT, _MEDIUM, _LONG = (25, 50), (51, 80), (81, 120)
_MONEY = None
# Changing the mix ends comparison with earlier exams, so it needs a new `records.RULES`.
MIX = tuple(
    Request(scores=(score,), cube=cube, pips=pips, side=side)
    for pips, side, cube, score in (
        (_SHORT, Player.ROLLER, 1, _MONEY),
        (_SHORT, Player.OPPONENT, 2, _MONEY),
        (_MEDIUM, Player.ROLLER, 2, _MONEY),
        (_MEDIUM, Player.ROLLER, 1, Score((5, 5))),
        (_MEDIUM, Player.OPPONENT, 1, _MONEY),
        (_LONG, Player.ROLLER, 1, _MONEY),
        (_LONG, Player.OPPONENT, 1, _MONEY),
        (_LONG, Player.OPPONENT, 1, Score((3, 3))),
    )
)


def tickets(learner: Learner, rng: Random) -> list[Ticket]:
    catalogue = learner.catalogue
    (skill_id,) = (deck.exam_skill for deck in catalogue.decks.values() if deck.exam_skill)
    review = rng.getrandbits(52)
    return [
        Ticket(catalogue.skills[skill_id], Mode.EXAM, review, rng.getrandbits(52), request)
        for request in rng.sample(MIX, len(MIX))
    ]
