"""Cards, slips and cube actions as format 1 stored them."""

import json
import shutil
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

import pytest

from lasttake_core.cards.answers import ChoiceAnswer
from lasttake_core.cards.marking import mark
from lasttake_core.decks.catalogue import slip_title
from lasttake_core.feedback.details import in_full
from lasttake_core.store.formats.cards_1 import played_action, read_card, slip_id
from support.cards import SLIP_IDS

FIXTURE = Path(__file__).parents[2] / "fixtures" / "format-1.db"


@pytest.fixture(scope="module")
def rows(tmp_path_factory):
    copy = shutil.copy(FIXTURE, tmp_path_factory.mktemp("format-1"))
    with closing(sqlite3.connect(copy)) as database:
        database.row_factory = sqlite3.Row
        return database.execute("SELECT * FROM answers JOIN cards ON answer = id").fetchall()


def read(row):
    return read_card(zlib.decompress(row["card"]), json.loads(row["typed"]))


def test_every_card_gives_the_verdict_that_was_stored(rows):
    assert any(row["slip"] for row in rows)
    assert any(row["equity_lost"] for row in rows)
    for row in rows:
        card, responses = read(row)
        verdict = mark(card, responses)
        assert (verdict.right, verdict.main.given, str(card.answer)) == (
            row["correct"],
            row["given"],
            row["expected"],
        )
        assert verdict.equity_lost == row["equity_lost"]
        assert (verdict.slip and verdict.slip.id) == (row["slip"] and slip_id(row["slip"]))


def test_nothing_that_was_shown_is_lost(rows):
    for row in rows:
        (card, _), old = read(row), json.loads(zlib.decompress(row["card"]))
        assert card.question == old["question"]
        assert [step.label for step in card.steps] == [step["label"] for step in old["steps"]]
        assert [slip.explanation for slip in card.slips] == [
            slip["explanation"] for slip in old.get("slips", ())
        ]
        assert all(slip_title(slip.id).startswith("You ") for slip in card.slips)
        if isinstance(card.answer, ChoiceAnswer):
            assert list(card.answer.labels) == old["answer"]["options"]
        kinds = [picture["type"] for picture in old.get("pictures", ())]
        assert [type(each).__name__ for each in card.pictures] == [k for k in kinds if k != "Ruler"]
        assert "Ruler" not in kinds or in_full(card).truth


@pytest.mark.parametrize("damaged", [b"", b"[]", b"{}", b'{"answer": {"type": "Essay"}}'])
def test_a_damaged_card_is_a_value_error(damaged):
    with pytest.raises(ValueError, match="format 1"):
        read_card(damaged, ["1"])


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Forgot the 9 Rule", "trice.forgot-nine-rule"),
        ("Missed a penalty: 2 point", "adjusted-counts.missed-two-point"),
        ("Underrated the next shot", "contact-wastage.underrated-next-shot"),
    ],
)
def test_a_slip_is_known_by_its_old_name(name, expected):
    assert slip_id(name) == expected
    assert expected in SLIP_IDS


def test_an_unknown_name_is_kept():
    assert slip_id("Dropped the dice") == "Dropped the dice"


def test_what_was_played():
    labels = ("", "No double", "No redouble", "Double", "Redouble", "Take", "Pass")
    assert list(map(played_action, labels)) == [
        "",
        "no-double",
        "no-double",
        "double",
        "double",
        "take",
        "pass",
    ]
