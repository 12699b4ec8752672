"""The rows of the data file as values, named after their columns; their ids; parts of the log."""

import secrets
from datetime import date, datetime
from enum import StrEnum

from msgspec import Struct

from lasttake_core.backgammon.cube import CubeAction

# The edition of the rules for marking and for setting an exam. Results compare only within one.
RULES = 2
CHANCE_BITS = 30
# Early next century. A wilder clock would run the ids out of SQLite's 63 bits.
_LATEST_SECOND = 2**32


class DayRecord(Struct, frozen=True):
    """A study day as one computer's clock gave it."""

    id: int
    at: datetime
    day: date
    # Another day than `day` where that clock has proved wrong.
    counts_as: date
    # The day before it on the same computer.
    previous: int | None


class Purpose(StrEnum):
    """Why a sitting was begun."""

    STUDY = "study"
    LEARN = "learn"
    PRACTICE = "practice"
    TEST_OUT = "test-out"
    EXAM = "exam"
    SPRINT = "sprint"
    FINAL = "final"


class SittingRecord(Struct, frozen=True):
    purpose: Purpose
    planned_for: date
    rules: int = RULES
    # An exam's mix, a sprint's kind or a final's course. Only results of one variant compare.
    variant: str = ""


class Mode(StrEnum):
    """Why a card was asked."""

    CHECK = "check"
    NEW = "new"
    REVIEW = "review"
    RETRY = "retry"
    SPEED = "speed"
    PRACTICE = "practice"
    TEST_OUT = "test-out"
    EXAM = "exam"
    SPRINT = "sprint"
    FINAL = "final"


class AnswerRecord(Struct, frozen=True):
    # Local time, with its offset.
    at: datetime
    day: date
    # Shared by the answers of a sitting that are rated together.
    review: int
    mode: Mode
    skill: str
    # In words, for showing. The responses themselves are stored with the card.
    given: str
    expected: str
    correct: bool
    hinted: bool = False
    ms: int | None = None
    slip: str | None = None
    equity_lost: float | None = None
    # The roller's chance in percent, as the learner gave it and in truth.
    estimate: float | None = None
    true_chance: float | None = None
    roller_pips: int | None = None
    case_id: str | None = None
    # Both are 0 until the answer is stored.
    id: int = 0
    sitting: int = 0


class Attempt(Struct, frozen=True):
    """As much of an answer as tells how well its skill is known."""

    day: date
    # Without a hint.
    is_right: bool
    ms: int | None


class EventKind(StrEnum):
    RATING = "rating"
    TEST_OUT = "test-out"
    # A step of a whole task that was passed in the placement test of release 2.0.0.
    IMPLIED = "implied"
    # A step of a whole task that was done well, or one to which a miss was traced.
    CREDIT = "credit"
    RECALL = "recall"
    UNDO = "undo"
    RESET = "reset"
    SUSPEND = "suspend"
    RESUME = "resume"
    RETENTION = "retention"
    DAY_TURN = "day-turn"
    # The outcomes of a sitting. One that has none is under way, or was cut off.
    COMPLETED = "completed"
    # A final that was completed to its standard.
    PASSED = "passed"
    LEFT = "left"


class Event(Struct, frozen=True):
    at: datetime
    day: date
    kind: EventKind
    skill: str | None = None
    # A rating from 1 (Again) to 4 (Easy), or the new value of a setting.
    value: float | None = None
    # The event counts only for as long as this answer is not undone.
    answer: int | None = None
    sitting: int | None = None


class Schedule(Struct, frozen=True):
    skill: str
    stability: float
    difficulty: float
    first_day: date
    last_day: date
    due_day: date
    passes: int
    lapses: int


class SettingRecord(Struct, frozen=True):
    name: str
    # As JSON.
    value: str
    # Of two computers' values, the one changed later has the greater number.
    changed: int


class PositionRecord(Struct, frozen=True):
    id: str
    xgid: str
    title: str
    note: str = ""
    # For a position from a match: where it arose, what the player did, and what that cost.
    source: str = ""
    played: CubeAction | None = None
    cost: float = 0.0
    redouble: bool = False
    # In place of `played`, for a position with dice: the play that was made.
    play: str | None = None
    # The id of a cube action, or a play.
    best: str | None = None

    @property
    def played_label(self) -> str:
        return self.played.label(redouble=self.redouble) if self.played else self.play or ""

    @property
    def best_label(self) -> str:
        if self.played and self.best:
            return CubeAction(self.best).label(redouble=self.redouble)
        return self.best or ""


class ImportRecord(Struct, frozen=True):
    id: int
    at: datetime
    label: str
    positions: int
    # Rated for the race PR.
    matches: int
    sets: int
    notes: int


class Scope(Struct, frozen=True):
    """From a day on; for one skill, one deck, or all."""

    since: date = date.min
    deck: str = ""
    skill: str = ""

    @property
    def condition(self) -> str:
        """SQL whose named parameters are this scope's fields."""
        terms = ["TRUE"]
        if self.since > date.min:
            terms.append("day_id IN (SELECT id FROM days WHERE counts_as >= :since)")
        if self.skill:
            terms.append("skill = :skill")
        elif self.deck:
            terms.append("instr(skill, :deck || '.') = 1")
        return " AND ".join(terms)


EVERYTHING = Scope()


def id_after(last: int, at: datetime, chance: int) -> int:
    second = min(int(at.timestamp()), _LATEST_SECOND)
    return max(last, second << CHANCE_BITS) + 1 + chance


def fresh_id(last: int, at: datetime) -> int:
    # Not from a seeded source, which two computers could share.
    return id_after(last, at, secrets.randbits(CHANCE_BITS))


def stamp_after(last: int, at: datetime) -> int:
    """Says which of two computers changed a thing later: microseconds, but never going back."""
    return max(last + 1, int(at.timestamp() * 1e6))


def stamp_of_deletion(last: int) -> int:
    """It outweighs only the version that was deleted, however far ahead the clock is."""
    return last + 1
