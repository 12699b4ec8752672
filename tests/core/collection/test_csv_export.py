import csv
import re

import pytest

from lasttake_core.collection.csv_export import export_csv
from lasttake_core.decks import my_positions
from lasttake_core.store.records import AnswerRecord, Mode, PositionRecord, Purpose, SittingRecord
from support.cards import cards_of, right_responses
from support.small_log import write_small_log


@pytest.fixture
def exported(learner, tmp_path):
    def rows(*, decimal_comma=False):
        path = tmp_path / "answers.csv"
        count = export_csv(learner, path, decimal_comma=decimal_comma)
        assert path.read_bytes().startswith(b"\xef\xbb\xbftime")
        with path.open(encoding="utf-8-sig", newline="") as file:
            found = list(csv.DictReader(file, delimiter=";" if decimal_comma else ","))
        assert len(found) == count
        return found

    return rows


def answer_own_position(learner, note="", given="Take", expected="Pass"):
    learner.store.positions.add(PositionRecord("abc", "", "70 v 80, money", note), learner.clock())
    learner.load()
    skill, now = my_positions.skill_id("abc"), learner.clock()
    answer = AnswerRecord(now, now.date(), 1, Mode.NEW, skill, given, expected, False, True, 1250)
    card = cards_of("high-fives.count", 1)[0]
    learner.record(SittingRecord(Purpose.STUDY, now.date()), answer, card, right_responses(card))


def test_an_empty_log_gives_the_header_alone(exported):
    assert exported() == []


def test_a_row_in_full(learner, exported):
    answer_own_position(learner, 'Zoë\'s "race", lost\nagain')
    assert exported() == [
        {
            "time": "2027-03-01 19:00:00",
            "utc_offset_hours": "1",
            "study_day": "2027-03-01",
            "deck": "my-positions",
            "skill": "my-positions.abc",
            "skill_title": "70 v 80, money",
            "mode": "new",
            "given": "Take",
            "expected": "Pass",
            "correct": "0",
            "hinted": "1",
            "seconds": "1.25",
            **dict.fromkeys(("slip", "equity_lost", "estimated_chance", "true_chance"), ""),
            "note": 'Zoë\'s "race", lost\nagain',
        }
    ]


def test_undone_answers_are_left_out_and_decimal_commas_go_with_semicolons(learner, exported):
    write_small_log(learner)
    rows = exported(decimal_comma=True)
    assert len(rows) == 16
    assert rows[0]["slip"] == "You forgot the 9 Rule"
    assert [row["equity_lost"] for row in rows if row["equity_lost"]] == [
        "0,12",
        "0",
        "0,01",
        "0,07",
    ]


@pytest.mark.parametrize(
    ("answer", "cell"),
    [
        ("−4", "-4"),
        ("72.5%", "72.5"),
        ("100", "100"),
        ("12.44 rolls", "12.44"),
        ("1.17 pips", "1.17"),
        ("under 5%", "under 5%"),
        ("Double, take", "Double, take"),
    ],
)
def test_numbers_stay_numbers(learner, exported, answer, cell):
    answer_own_position(learner, given=answer, expected=answer)
    (row,) = exported()
    assert row["given"] == row["expected"] == cell


@pytest.mark.parametrize("decimal_comma", [False, True])
@pytest.mark.parametrize(
    "note", ["=1+1", " +A1", "-A1", "@SUM(A1)", "\t=A1", "＝A1", "a;=A1", 'a,"=A1', "a\n=A1"]
)
def test_a_note_is_no_formula_whatever_the_file_is_split_at(
    learner, exported, tmp_path, note, decimal_comma
):
    answer_own_position(learner, note)
    (row,) = exported(decimal_comma=decimal_comma)
    assert row["note"].replace("'", "") == note
    cells = re.split(r"[,;\t\r\n]", (tmp_path / "answers.csv").read_text(encoding="utf-8"))
    assert not [cell for cell in cells if cell.strip('" ').startswith(tuple("=+-@＝"))]
