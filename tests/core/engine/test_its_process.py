"""The engine's child process: late to start, soon to stop, and never missed for long."""

import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from lasttake_core import engine
from lasttake_core.notation import read_position
from lasttake_core.worker import Worker
from support.engine import CLOSE_TAKE, engine_pid, needs_engine
from support.processes import has_ended, sleep_after_touching, wait_until

pytestmark = [needs_engine, pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")]


def test_a_race_starts_no_process_and_the_engine_is_never_loaded_in_ours():
    script = f"""
import multiprocessing, sys
from lasttake_core.analyser.workbench import Workbench
assert Workbench.of_text("75 87").report().truth
assert not multiprocessing.active_children()
assert Workbench.of_text("{CLOSE_TAKE}").report().truth
assert len(multiprocessing.active_children()) == 1
print([name for name in sys.modules if name.startswith(("bgsage", "bgbot"))])
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"


def test_an_idle_child_ends_and_the_next_call_starts_another():
    worker = Worker(idle_seconds=0.3)
    first = worker.call(os.getpid)
    wait_until(lambda: has_ended(first))
    assert worker.call(os.getpid) != first
    worker.close()


def test_a_child_that_is_busy_is_not_idle():
    worker = Worker(idle_seconds=0.05)
    assert worker.call(partial(subprocess.call, ["sleep", "0.5"])) == 0
    worker.close()


def test_a_killed_engine_starts_again_and_gives_the_same_answer():
    before = engine.evaluate(read_position(CLOSE_TAKE))
    os.kill(engine_pid(), signal.SIGKILL)
    assert engine.evaluate(read_position(CLOSE_TAKE)) == before


def test_it_ends_with_the_worker_that_started_it():
    worker = Worker()
    grandchild = worker.call(engine_pid)
    assert not has_ended(grandchild)
    worker.close()
    wait_until(lambda: has_ended(grandchild))


def test_it_ends_with_its_parent_even_in_mid_job(tmp_path):
    worker = Worker()
    grandchild = worker.call(engine_pid)
    job = partial(engine.call, partial(sleep_after_touching, tmp_path / "started"))
    with ThreadPoolExecutor(1) as pool:
        pool.submit(worker.call, job)
        wait_until((tmp_path / "started").exists)
        worker.close()
    wait_until(lambda: has_ended(grandchild))
