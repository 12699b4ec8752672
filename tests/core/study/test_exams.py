"""An exam's uncertainty, against players whose true loss is known."""

from datetime import UTC, datetime
from random import Random

import pytest
from msgspec.structs import replace

from lasttake_core.store.tallies import ExamRecord
from lasttake_core.study.exam_history import comparison, in_words, likely_range, sentences

MEAN_ERROR = 0.12


def exam_of(losses):
    at, squares = datetime(2027, 1, 1, tzinfo=UTC), sum(loss**2 for loss in losses)
    return ExamRecord(at, len(losses), sum(losses) / len(losses), 600, True, squares)


def sat(rng, misses):
    return exam_of([rng.expovariate(1 / MEAN_ERROR) * (rng.random() < misses) for _ in range(8)])


@pytest.mark.parametrize("misses", [0.1, 0.3, 0.6])
def test_the_likely_range_holds_the_true_loss(misses):
    rng = Random(1)
    ranges = [likely_range(sat(rng, misses)) for _ in range(1000)]
    assert 870 <= sum(low <= misses * MEAN_ERROR <= high for low, high in ranges) <= 990


def test_a_clean_exam_is_not_certain():
    low, high = likely_range(exam_of([0] * 8))
    assert low == pytest.approx(0)
    assert high > 0.02
    assert comparison([exam_of([0] * 8)] * 2).endswith("That could be chance.")


def test_exams_show_a_gain_but_seldom_invent_one():
    rng = Random(1)

    def gains(before, after):
        histories = ([sat(rng, m) for m in [before] * 3 + [after] * 3] for _ in range(300))
        return sum(comparison(exams).endswith("a real gain.") for exams in histories)

    assert gains(0.4, 0.4) <= 12
    assert gains(0.7, 0.1) >= 150


def test_the_first_exams_are_set_against_the_latest():
    exams = [exam_of([loss, 0] * 4) for loss in (0.02, 0.04, 0.1, 0.3, 0.5)]
    assert comparison(exams) == (
        "First 2 exams to latest 2: 0.015 → 0.200 lost per decision. That is worse."
    )


def test_an_exam_under_earlier_rules_keeps_its_figure_and_is_not_compared():
    old, new = replace(exam_of([0.2] * 20), comparable=False), exam_of([0.4] + [0] * 7)
    assert (
        in_words(old) == "0.200 lost per decision (another goal or earlier rules: not comparable)"
    )
    assert sentences([old]) == []
    # One error of 0.4 in 8. Wilson's 90% interval for 1 in 8 is 0.0284 to 0.4112.
    said = ["Exam: 0.050 lost per decision (likely range 0.011 to 0.164)."]
    assert sentences([old, new]) == sentences([new]) == said
