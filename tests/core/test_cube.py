import pytest

from lasttake_core.backgammon.cube import EVERY_ACTION, CubeAction, grade
from lasttake_core.formulas.verdict import CubeVerdict, Doubling, advised


def test_actions_have_fixed_ids_and_the_players_words():
    assert {a.value: (a.label(), a.label(redouble=True)) for a in CubeAction} == {
        "no-double": ("No double", "No redouble"),
        "double": ("Double", "Redouble"),
        "take": ("Take", "Take"),
        "beaver": ("Beaver", "Beaver"),
        "pass": ("Pass", "Pass"),
        "no-double-take": ("No double", "No redouble"),
        "double-take": ("Double, take", "Redouble, take"),
        "double-pass": ("Double, pass", "Redouble, pass"),
        "too-good": ("Too good", "Too good"),
    }


@pytest.mark.parametrize(
    ("verdict", "words", "actions"),
    [
        (CubeVerdict(Doubling.NO, take=True), "No double", ("no-double-take",)),
        (CubeVerdict(Doubling.YES, take=False, redouble=True), "Redouble, pass", ("double-pass",)),
        (
            CubeVerdict(Doubling.OPTIONAL, take=True),
            "Optional double, take",
            ("double-take", "no-double-take"),
        ),
    ],
)
def test_a_verdict_in_words_and_as_actions(verdict, words, actions):
    assert (str(verdict), advised(EVERY_ACTION, verdict)) == (words, actions)


@pytest.mark.parametrize(
    ("lost", "label"), [(0.019, "Inaccuracy"), (0.02, "Error"), (0.08, "Blunder")]
)
def test_grades(lost, label):
    assert grade(lost).label == label
