"""The engine: whether it is here, ways to break it, and GNU Backgammon's view of its answers."""

import os
import sys

import pytest

from lasttake_core import engine

needs_engine = pytest.mark.skipif(bool(engine.why_absent()), reason="the engine has no wheel here")
CLOSE_TAKE = "XGID=--BBBbCBB---bB---b-cbbb---:0:0:1:00:0:0:3:0:10"
# What a stand-in for its package does, and the words that then say why.
FAULTS = {
    "unloadable": ("raise ImportError('MSVCP140.dll was not found')", "MSVCP140.dll was not found"),
    "old-processor": ("import os\nos._exit(132)", "needs one with AVX2"),
}


def engine_pid():
    """It starts the engine, as a child of whichever process calls this."""
    return engine.call(os.getpid)


def uninstall_engine():
    """For this process alone."""
    sys.modules["bgsage"] = None
    engine.why_absent.cache_clear()


def stand_in(folder, fault):
    """A folder to put first on the path."""
    (folder / "bgsage.py").write_text(FAULTS[fault][0], encoding="utf-8")
    return folder


def whole_loss(no_double, double_take, judge):
    """What the action that these equities call for loses, by the judge's equities."""
    doubling = min(judge["double_take"], 1) - judge["no_double"]
    taking = 1 - judge["double_take"]
    doubles, takes = min(double_take, 1) > no_double, double_take <= 1
    return max(0, -doubling if doubles else doubling) + max(0, -taking if takes else taking)
