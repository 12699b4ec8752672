"""A script written for the released command line still works."""

import pytest

from lasttake_core import __version__
from released import commands
from released.record import released

FIXED_QUANTITIES = {
    "trice": {"last_take", "doubling_point", "redoubling_point"},
    "high-fives": {"pip_count"},
    "rb-table": {"rb_statistic"},
    "rules-20-10": {"trailer_chance"},
}


@pytest.mark.parametrize("name", released("commands"))
def test_a_released_use_gives_the_released_keys(name, tmp_path):
    if name in commands.NEED_QT:
        pytest.importorskip("PySide6.QtWidgets", reason="Qt cannot load", exc_type=ImportError)
    codes, lines = commands.run(name, tmp_path)
    now = commands.shape(name, lines)
    for then in released("commands")[name]:
        assert codes == then["codes"]
        assert set(then["always"]) <= set(now["always"])
        assert then["paths"].keys() <= now["paths"].keys()
        retyped = [
            path
            for path, kinds in then["paths"].items()
            if kinds and not set(now["paths"][path]) <= set(kinds)
        ]
        assert not retyped


def test_every_deck_and_skill_keeps_its_id(tmp_path):
    now = commands.skills_by_deck(tmp_path)
    for deck, by_release in released("skills").items():
        assert set().union(*by_release) <= set(now[deck])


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
