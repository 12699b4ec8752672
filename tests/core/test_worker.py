"""The child process: its results, its errors, and its life."""

import operator
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import pytest

from lasttake_core.cards.request import Request
from lasttake_core.cards.skill import NoCardError
from lasttake_core.decks import my_positions
from lasttake_core.decks.curriculum import SKILLS
from lasttake_core.errors import CancelledError
from lasttake_core.store.records import Mode
from lasttake_core.study.tickets import Ticket
from lasttake_core.worker import Worker, WorkerError
from support.processes import die_once, has_ended, sleep_after_touching, wait_until

RACE = "XGID=---BCED-A------a-abddba---:0:0:1:00:0:0:0:0:10"


@pytest.fixture
def worker():
    with closing(Worker()) as opened:
        yield opened


def test_a_ticket_gives_the_same_card_and_error_as_in_this_process(worker):
    saved = my_positions.deck_of([my_positions.Saved("a", RACE, "Mine", "", None)]).skills[0]
    for skill in (SKILLS["trice.take"], saved):
        ticket = Ticket(skill, Mode.NEW, 1, 5)
        assert worker.call(ticket.prepare) == ticket.prepare()
    assert worker.call(os.getpid) == worker.pid != os.getpid()
    with pytest.raises(NoCardError, match="fits what was asked"):
        worker.call(Ticket(SKILLS["trice.take"], Mode.NEW, 1, 5, Request(pips=(1, 2))).prepare)
    with pytest.raises(ZeroDivisionError) as raised:
        worker.call(partial(operator.truediv, 1, 0))
    assert "Traceback" in raised.value.__notes__[0]


def test_a_job_that_the_child_dies_under_is_made_again(worker, tmp_path):
    first = worker.call(os.getpid)
    assert worker.call(partial(die_once, tmp_path / "died")) not in (first, os.getpid())


def test_a_job_that_always_kills_the_child_is_given_up(worker):
    with pytest.raises(WorkerError, match="keeps stopping"):
        worker.call(partial(os._exit, 1))
    assert worker.call(partial(abs, -3)) == 3


def test_a_long_job_holds_up_no_other_and_can_be_cancelled(worker, tmp_path):
    begun, stop = tmp_path / "begun", tmp_path / "stop"
    with ThreadPoolExecutor() as threads:
        long = threads.submit(worker.call, partial(sleep_after_touching, begun), stop.exists)
        wait_until(begun.exists)
        busy = worker.call(os.getpid)
        stop.touch()
        with pytest.raises(CancelledError):
            long.result()
    assert worker.call(os.getpid) != busy


def test_closing_ends_the_calls_that_wait_and_starts_no_other_child(worker, tmp_path):
    with ThreadPoolExecutor() as threads:
        long = threads.submit(worker.call, partial(sleep_after_touching, tmp_path / "begun"))
        wait_until((tmp_path / "begun").exists)
        worker.close()
        with pytest.raises(CancelledError):
            long.result()
    with pytest.raises(CancelledError):
        worker.call(os.getpid)


@pytest.mark.skipif(sys.platform != "linux", reason="It looks in /proc")
def test_a_busy_child_does_not_outlive_a_parent_that_is_killed():
    program = (
        "import functools, os, time; from lasttake_core.worker import Worker; worker = Worker();"
        "print(worker.call(os.getpid), flush=True); worker.call(functools.partial(time.sleep, 600))"
    )
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as parent:
        child = int(parent.stdout.readline())
        assert not has_ended(child)
        parent.kill()
    wait_until(lambda: has_ended(child))
