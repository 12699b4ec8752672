"""The review log as a spreadsheet."""

import csv
import re
from pathlib import Path

from lasttake_core.cards.skill import deck_id_of
from lasttake_core.decks import my_positions
from lasttake_core.decks.catalogue import slip_title
from lasttake_core.errors import CancelledError
from lasttake_core.store.exports import exporting
from lasttake_core.store.records import AnswerRecord
from lasttake_core.study.learner import Learner
from lasttake_core.work import Cancelled, never

COLUMNS = (
    *("time", "utc_offset_hours", "study_day", "deck", "skill", "skill_title", "mode"),
    *("given", "expected", "correct", "hinted", "seconds", "slip", "equity_lost"),
    *("estimated_chance", "true_chance", "note"),
)
_NUMBER = re.compile(r"([-+]?\d+(?:\.\d+)?)(?:%| pips| rolls)?")
# Where a formula could start: at the head of a cell, or after a character at which a spreadsheet
# that expects another separator would split it.
_FORMULA_START = re.compile(r'^(?=\s*[-=+@－＝＋＠]|[\t\r])|(?<=[,;\t\r\n])(?="*[-=+@－＝＋＠])')


def export_csv(
    learner: Learner, path: Path, *, decimal_comma: bool = False, cancelled: Cancelled = never
) -> int:
    """Returns the number of answers. With a decimal comma, spreadsheets expect semicolons."""
    notes = {my_positions.skill_id(p.id): p.note for p in learner.store.positions.saved()}
    count = 0
    # Excel takes a file for UTF-8 only if it starts with a byte order mark.
    with (
        exporting(learner.store.folder, path) as draft,
        draft.open("w", encoding="utf-8-sig", newline="") as file,
    ):
        writer = csv.writer(file, delimiter=";" if decimal_comma else ",")
        writer.writerow(COLUMNS)
        for answer in learner.store.log.answers():
            if cancelled():
                raise CancelledError
            row = _row(answer, learner.catalogue.title(answer.skill), notes.get(answer.skill, ""))
            writer.writerow(_cell(value, decimal_comma) for value in row)
            count += 1
    return count


def _row(answer: AnswerRecord, title: str, note: str) -> tuple[object, ...]:
    offset = answer.at.utcoffset()
    return (
        f"{answer.at:%Y-%m-%d %H:%M:%S}",
        offset.total_seconds() / 3600 if offset else 0,
        answer.day.isoformat(),
        deck_id_of(answer.skill),
        answer.skill,
        title,
        answer.mode.value,
        _number_or_text(answer.given),
        _number_or_text(answer.expected),
        int(answer.correct),
        int(answer.hinted),
        None if answer.ms is None else answer.ms / 1000,
        answer.slip and slip_title(answer.slip),
        answer.equity_lost,
        answer.estimate,
        answer.true_chance,
        note,
    )


def _number_or_text(answer: str) -> float | str:
    number = _NUMBER.fullmatch(answer.replace("−", "-"))
    return float(number[1]) if number else answer


def _cell(value: object, decimal_comma: bool) -> object:
    if isinstance(value, float):
        text = f"{value:z.4f}".rstrip("0").rstrip(".")
        return text.replace(".", ",") if decimal_comma else text
    return _FORMULA_START.sub("'", value) if isinstance(value, str) else value
