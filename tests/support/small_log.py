"""A log small enough for its statistics to be worked out on paper. It ends on `today`."""

from datetime import timedelta

from fsrs import Rating
from msgspec.structs import replace

from lasttake_core.store.records import AnswerRecord, EventKind, Mode, Purpose, SittingRecord
from lasttake_core.study.learner import Effect
from support.cards import cards_of, right_responses

TAKE, ACTION = "trice.last-take", "trice.cube-action"
CHANCE, EXAM = "over-the-board.chance", "over-the-board.whole"
NINE, ROUNDED = "trice.forgot-nine-rule", "trice.rounded-up"


def chance(estimate, truth, pips):
    return {"estimate": estimate, "true_chance": truth, "roller_pips": pips}


# Days ago, skill, right, milliseconds, and what else is stored.
ROWS = (
    (10, TAKE, False, 9000, {"slip": NINE}),
    (10, TAKE, False, 7000, {"slip": ROUNDED}),
    (9, TAKE, False, 8000, {"slip": NINE}),
    (8, TAKE, True, 4000, {}),
    (8, ACTION, False, 12000, {"equity_lost": 0.12}),
    (1, TAKE, True, 2000, {}),
    (1, ACTION, True, None, {"equity_lost": 0.0}),
    # The trailer is rated at 28, 24, 33, 21 and 44, and has 25, 23, 30, 22 and 40.
    (1, CHANCE, True, 10000, chance(72, 75, 100)),
    (1, CHANCE, True, 10000, chance(76, 77, 90)),
    (1, CHANCE, True, 10000, chance(33, 30, 80)),
    (0, CHANCE, True, 10000, chance(79, 78, 70)),
    (0, CHANCE, False, 10000, chance(56, 60, 110)),
    # The other side's chance, given by mistake; and a short race.
    (0, CHANCE, False, 6000, chance(20, 80, 100)),
    (0, CHANCE, True, 4000, chance(90, 88, 30)),
)


def write_small_log(learner):
    """After the rows comes an exam of two decisions, and then an answer that is undone."""
    now, card = learner.clock(), cards_of("high-fives.count", 1)[0]

    today = learner.today

    def record(ago, skill, right, ms, more, mode=Mode.PRACTICE, **completing):
        at, day = now - timedelta(days=ago), today - timedelta(days=ago)
        answer = replace(AnswerRecord(at, day, 1, mode, skill, "1", "2", right), ms=ms, **more)
        sitting = SittingRecord(Purpose.EXAM if mode is Mode.EXAM else Purpose.PRACTICE, day)
        return learner.record(sitting, answer, card, right_responses(card), **completing)

    for row in ROWS:
        record(*row)
    first = record(0, EXAM, True, 30000, {"equity_lost": 0.01}, Mode.EXAM)
    last = {"equity_lost": 0.07, "sitting": first.sitting}
    record(0, EXAM, False, 48000, last, Mode.EXAM, outcome=EventKind.COMPLETED)
    slip = {"slip": ROUNDED, "equity_lost": 1.0, **chance(50, 60, 100)}
    failed = Effect(EventKind.RATING, TAKE, Rating.Again)
    learner.undo(record(0, TAKE, False, 1000, slip, Mode.NEW, effects=[failed]))
