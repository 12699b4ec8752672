from hypothesis import given, settings
from hypothesis import strategies as st

from lasttake_core.study.pace import Stopwatch


def run(watch, start, seconds):
    watch.start(start)
    for tick in range(5 * seconds):
        watch.tick(start + (tick + 1) / 5)


def test_time_without_the_focus_is_left_out():
    watch = Stopwatch()
    run(watch, 100, 3)
    watch.stop(103.1)
    watch.tick(105)
    run(watch, 106, 2)
    assert watch.ms == 5100


def test_a_night_asleep_with_the_card_open_is_left_out():
    watch = Stopwatch()
    run(watch, 0, 4)
    for now in (30_000, 30_000.5):
        watch.tick(now)
    assert watch.ms == 4500


def test_an_undone_answer_goes_on_from_its_time():
    watch = Stopwatch(1500)
    run(watch, 7, 1)
    assert watch.ms == 2500


def test_a_player_who_walked_away_gets_no_time():
    watch = Stopwatch()
    run(watch, 0, 599)
    assert watch.ms == 599_000
    run(watch, 599, 2)
    assert watch.ms is None


@settings(derandomize=True, database=None)
@given(st.lists(st.tuples(st.sampled_from(["start", "tick", "stop"]), st.floats(-1e9, 1e9))))
def test_no_clock_gives_a_negative_or_absurd_time(readings):
    watch = Stopwatch()
    for action, now in readings:
        getattr(watch, action)(now)
    assert watch.ms is None or 0 <= watch.ms <= 5000 * len(readings)
