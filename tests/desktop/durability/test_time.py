"""The system's clocks, as the window reads them."""

import time
from datetime import timedelta

import pytest

from lasttake_desktop import clock as real_clock
from lasttake_desktop.screens.study import clock as card_clock
from support.data_files import QUICK_SKILL, study


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="Windows has no time zone for one process")
def test_a_change_of_time_zone_is_noticed_without_a_restart(monkeypatch):
    offsets = []
    with monkeypatch.context() as travelling:
        for zone in ("JST-9", "HST10"):
            travelling.setenv("TZ", zone)
            offsets.append(real_clock.now().utcoffset())
    time.tzset()
    assert offsets == [timedelta(hours=9), timedelta(hours=-10)]


def test_a_laptop_asleep_overnight_with_a_card_open(player, clock, monkeypatch):
    readings = [0]
    monkeypatch.setattr(card_clock, "monotonic", lambda: readings[-1])
    player.practise(QUICK_SKILL)
    player.answer()
    player.keys("Return")

    clock.advance(hours=13)
    readings.append(13 * 3600)
    player.answer()
    answers = list(player.learner.store.log.answers())
    assert [(answer.day.day, answer.ms) for answer in answers] == [(1, 0), (2, 0)]
    assert player.learner.streaks() == (2, 2)


def test_today_says_when_a_wrong_clock_has_been_put_right(player, clock):
    for days in (0, 14, -12):
        clock.advance(days=days)
        study(player.learner)
    player.keys("Ctrl+1")
    assert "dated 15 Mar 2027 now counts for 2 Mar 2027" in player.sees()
