"""Sums over the log, for the statistics and the plan of the day."""

import json
from collections.abc import Mapping
from datetime import date, datetime

from msgspec import Struct
from msgspec.structs import astuple, replace

from lasttake_core.store.log import PLANNED_FOR
from lasttake_core.store.records import RULES, Scope
from lasttake_core.store.tables import Tables, columns_of

_SUMS = """sum(answers) AS answers, sum(correct) AS correct, sum(timed) AS timed, sum(ms) AS ms,
    sum(decisions) AS decisions, total(equity_lost) AS equity_lost"""


class Tally(Struct, frozen=True):
    # A day or a skill.
    key: str = ""
    answers: int = 0
    correct: int = 0
    timed: int = 0
    ms: int = 0
    decisions: int = 0
    equity_lost: float = 0.0


class CheckTally(Struct, frozen=True):
    """One method's cards in one day's check."""

    day: date
    deck: str
    cards: int
    right: int
    # Right, and within the target.
    fluent: int
    timed: int
    # The mean time of the right ones, and their mean target.
    seconds: float | None
    target: float | None


class FinalRecord(Struct, frozen=True):
    day: date
    passed: bool
    cards: int
    right: int
    seconds: float | None


class SlipCount(Struct, frozen=True):
    skill: str
    slip: str
    times: int


class EstimateBand(Struct, frozen=True):
    """Mean figures for the trailer, over the answers whose truth lies in one ten-point band."""

    long_race: bool
    answers: int
    estimate: float
    truth: float


class ExamRecord(Struct, frozen=True):
    at: datetime
    decisions: int
    equity_lost_per_decision: float
    seconds: float
    # Set and marked by the present rules, in the mix of the latest exam.
    comparable: bool
    # The sum of the squares of its decisions' losses.
    squared_losses: float


class SprintRecord(Struct, frozen=True):
    # Its sitting's.
    id: int
    day: date
    hits: int


class Tallies:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables

    def by_day(self, scope: Scope) -> list[Tally]:
        sql = f"""SELECT counts_as AS key, {_SUMS}
            FROM (SELECT day_id, {_SUMS} FROM tallies WHERE {scope.condition} GROUP BY day_id)
            JOIN days ON days.id = day_id GROUP BY counts_as ORDER BY counts_as"""
        return self._tables.query(Tally, sql, columns_of(scope))

    def by_skill(self, scope: Scope) -> list[Tally]:
        sql = f"""SELECT skill AS key, {_SUMS} FROM tallies
            WHERE {scope.condition} GROUP BY skill ORDER BY skill"""
        return self._tables.query(Tally, sql, columns_of(scope))

    def checks(self, targets: Mapping[str, float], since: date = date.min) -> list[CheckTally]:
        """The daily checks, by day and deck. `targets` has each skill's seconds."""
        sql = """SELECT counts_as AS day, deck, count(*) AS cards, sum(is_right) AS "right",
                sum(is_right AND coalesce(ms <= 1000 * target, FALSE)) AS fluent,
                count(ms) AS timed,
                avg(iif(is_right, ms, NULL)) / 1000 AS seconds,
                avg(iif(is_right AND ms IS NOT NULL, target, NULL)) AS target
            FROM days CROSS JOIN (
                SELECT day_id, ms, correct AND NOT hinted AS is_right,
                    substr(skill, 1, instr(skill, '.') - 1) AS deck,
                    json_extract(:targets, '$."' || skill || '"') AS target
                FROM counted_answers WHERE mode = 'check'
            ) ON day_id = days.id
            WHERE counts_as >= :since GROUP BY counts_as, deck ORDER BY counts_as"""
        return self._tables.query(CheckTally, sql, {"targets": json.dumps(targets), "since": since})

    def checks_before(self, day: date) -> int:
        sql = """SELECT count(DISTINCT day_id) FROM answers
            WHERE mode = 'check' AND day_id NOT IN (SELECT id FROM days WHERE counts_as >= ?)"""
        return self._tables.column(int, sql, [day])[0]

    def last_day_before(self, day: date) -> date | None:
        """On which anything was answered."""
        sql = """SELECT counts_as FROM days
            WHERE counts_as < ? AND EXISTS (SELECT 1 FROM tallies WHERE day_id = days.id)
            ORDER BY counts_as DESC LIMIT 1"""
        return next(iter(self._tables.column(date, sql, [day])), None)

    def finals(self, course: str) -> list[FinalRecord]:
        """Those that were finished, oldest first."""
        sql = """SELECT ending.day, ending.kind = 'passed' AS passed, count(*) AS cards,
                sum(correct) AS "right", sum(ms) / 1000.0 AS seconds
            FROM sittings
            CROSS JOIN counted_events AS ending ON ending.sitting = sittings.id
            CROSS JOIN counted_answers AS answers ON answers.sitting = sittings.id
            WHERE purpose = 'final' AND variant = ? AND +ending.kind != 'left'
            GROUP BY sittings.id ORDER BY ending.day, sittings.id"""
        return self._tables.query(FinalRecord, sql, [course])

    def is_done(self, day: date) -> bool:
        sql = f"""SELECT 1 FROM sitting_outcomes
            WHERE {PLANNED_FOR} AND purpose = 'study' AND outcome = 'completed'"""
        return bool(self._tables.column(int, sql, {"day": day}))

    def slips(self, scope: Scope, limit: int) -> list[SlipCount]:
        sql = f"""SELECT skill, slip, count(*) AS times FROM counted_answers
            WHERE slip IS NOT NULL AND {scope.condition}
            GROUP BY skill, slip ORDER BY times DESC, skill, slip LIMIT {limit:d}"""
        return self._tables.query(SlipCount, sql, columns_of(scope))

    def estimates(self, scope: Scope, longest_short_race: int, wild: float) -> list[EstimateBand]:
        """The trailer is the side less likely to win. Answers over `wild` points out are slips,
        not estimates, and are left out."""
        sql = f"""SELECT long_race, count(*) AS answers,
                round(avg(given), 6) AS estimate, round(avg(truth), 6) AS truth
            FROM (
                SELECT coalesce(roller_pips, 0) > {longest_short_race:d} AS long_race,
                    iif(true_chance > 50, 100 - estimate, estimate) AS given,
                    min(true_chance, 100 - true_chance) AS truth
                FROM counted_answers
                WHERE estimate IS NOT NULL AND abs(estimate - true_chance) <= {wild:f}
                    AND {scope.condition})
            GROUP BY long_race, min(CAST(truth / 10 AS INTEGER), 4)"""
        return self._tables.query(EstimateBand, sql, columns_of(scope))

    def exams(self, since: date = date.min) -> dict[int, ExamRecord]:
        """The completed ones, oldest first, by the ids of their sittings."""
        # CROSS JOIN fixes the order: left to itself, SQLite reads every answer for each exam.
        sql = """SELECT sittings.id, ending.at, count(*) AS decisions, total(ms) / 1000 AS seconds,
                total(equity_lost) / count(*) AS equity_lost_per_decision,
                sittings.rules = ? AS comparable, variant,
                total(equity_lost * equity_lost) AS squared_losses
            FROM sittings
            CROSS JOIN counted_events AS ending ON ending.sitting = sittings.id
            CROSS JOIN counted_answers AS answers ON answers.sitting = sittings.id
            WHERE purpose = 'exam' AND +ending.kind = 'completed' AND ending.day >= ?
            GROUP BY sittings.id ORDER BY ending.day, sittings.id"""
        rows = self._tables.query(_ExamRow, sql, [RULES, since])
        mix = next((row.variant for row in reversed(rows) if row.comparable), "")
        marked = (replace(row, comparable=row.comparable and row.variant == mix) for row in rows)
        # Less the two fields that `_ExamRow` adds.
        return {row.id: ExamRecord(*astuple(row)[:-2]) for row in marked}

    def sprints(self, kind: str) -> list[SprintRecord]:
        """Those that ran their time, oldest first."""
        sql = """SELECT sittings.id, ending.day, sum(correct) AS hits
            FROM sittings
            CROSS JOIN counted_events AS ending ON ending.sitting = sittings.id
            CROSS JOIN counted_answers AS answers ON answers.sitting = sittings.id
            WHERE purpose = 'sprint' AND variant = ? AND +ending.kind = 'completed'
            GROUP BY sittings.id ORDER BY ending.day, sittings.id"""
        return self._tables.query(SprintRecord, sql, [kind])


class _ExamRow(ExamRecord, frozen=True):
    id: int
    variant: str
