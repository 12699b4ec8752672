"""Everything that a player can do to their data, in a random order."""

from lasttake_core.notation import read_position
from lasttake_core.store.records import Mode, Purpose
from lasttake_core.study.sitting import Sitting
from lasttake_core.study.tickets import review
from support.cards import cards_of, right_responses, wrong_responses
from support.data_files import QUICK_SKILL
from support.study import learner_of, study_of

SKILLS = (QUICK_SKILL, "high-fives.quadrant", "adjusted-counts.keith-gaps")
RACES = [
    read_position(f"XGID=---BCED-A------{back}-abddba---:0:0:1:00:0:0:0:0:10") for back in "-a"
]
SANE_HOURS = (0, 3, 20, 24, 24, 100, 2000)
WILD_HOURS = (*SANE_HOURS, -30, -900)


def live_a_random_day(collection, clock, rng, hours=WILD_HOURS):
    clock.advance(hours=rng.choice(hours), seconds=rng.randrange(60))
    learner = learner_of(collection)
    skill = collection.catalogue.skills[rng.choice(SKILLS)]
    _change_something(collection, skill, rng)
    _sit(learner, skill, rng)


def _change_something(collection, skill, rng):
    match rng.randrange(12):
        case 0 | 1:
            learner_of(collection).reset([skill.id])
        case 2:
            collection.change_settings(retention=rng.choice((0.8, 0.9, 0.95)))
        case 3:
            collection.change_settings(day_turns_at=rng.randrange(24), minutes=rng.randint(3, 60))
        case 4:
            collection.suspend(skill, rng.random() < 0.5)
        case 5:
            collection.switch(rng.choice(("epc", "trice")), rng.random() < 0.5)
        case 6 | 7:
            collection.positions.add(rng.choice(RACES), rng.choice(("", f"note {rng.random()}")))
        case 8:
            for position in collection.positions.all()[:1]:
                collection.positions.delete(position)


class _ShortExam(Sitting):
    purpose = Purpose.EXAM

    def result(self):
        return None


def _sit(learner, skill, rng):
    kind, mode = rng.choice([(study_of, Mode.REVIEW)] * 4 + [(_ShortExam, Mode.EXAM)])
    sitting = kind(learner, rng, review(rng, skill, mode, length=rng.randint(1, 3)))
    card = cards_of(skill.id, 1)[0]
    while sitting.waiting and rng.random() < 0.9:
        responses = right_responses(card) if rng.random() < 0.7 else wrong_responses(card)
        sitting.answer(card, responses, rng.randrange(1000, 60_000))
        learner.clock.advance(minutes=rng.choice((1, 1, 1, 600)))
        if sitting.can_undo and rng.random() < 0.2:
            sitting.undo()
    if rng.random() < 0.8:
        sitting.leave()
