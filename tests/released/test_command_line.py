"""A script written for the released command line still works."""

import pytest

from lasttake_core import __version__
from released import commands
from released.record import RECORD

FIXED_QUANTITIES = {
    "trice": {"last_take", "doubling_point", "redoubling_point"},
    "high-fives": {"pip_count"},
    "rb-table": {"rb_statistic"},
    "rules-20-10": {"trailer_chance"},
}


@pytest.mark.parametrize("name", RECORD["commands"])
def test_a_released_use_gives_the_released_keys(name, tmp_path):
    if name in commands.NEED_QT:
        pytest.importorskip("PySide6.QtWidgets", reason="Qt cannot load", exc_type=ImportError)
    released = RECORD["commands"][name]
    codes, lines = commands.run(name, tmp_path)
    now = commands.shape(name, lines)
    assert codes == released["codes"]
    assert set(released["always"]) <= set(now["always"])
    assert released["paths"].keys() <= now["paths"].keys()
    retyped = [
        path
        for path, kinds in released["paths"].items()
        if kinds and not set(now["paths"][path]) <= set(kinds)
    ]
    assert not retyped


def test_every_deck_and_skill_keeps_its_id(tmp_path):
    now = commands.skills_by_deck(tmp_path)
    for deck, skills in RECORD["skills"].items():
        assert set(skills) <= set(now[deck])


@pytest.mark.parametrize(("deck", "quantities"), FIXED_QUANTITIES.items())
def test_the_fixed_quantities_are_dealt_with_numeric_answers(deck, quantities, tmp_path):
    cards = commands.lines_of(
        commands.lasttake(tmp_path, f"cards {deck} --count 100 --seed 1 --json")
    )
    fixed = [card for card in cards if card["quantity"] in quantities]
    assert {card["quantity"] for card in fixed} == quantities
    assert all(isinstance(card["answer"], int | float) for card in fixed)


def test_the_version_and_the_help_are_printed(tmp_path):
    assert commands.lasttake(tmp_path, "--version").stdout == f"lasttake {__version__}\n"
    assert "self-test" in commands.lasttake(tmp_path, "--help").stdout
