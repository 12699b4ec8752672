"""The real application in a process of its own, watched and worked through a pipe."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

WAIT_SECONDS = 60
TESTS = Path(__file__).parents[1]


def lasttake(folder, *arguments, prefix=(), env=None):
    """Runs the command line to its end."""
    command = [*prefix, sys.executable, "-m", "lasttake_desktop", "--data-dir", folder, *arguments]
    return subprocess.run(
        command,
        capture_output=True,
        encoding="utf-8",
        timeout=WAIT_SECONDS,
        env={**os.environ, "PYTHONIOENCODING": "utf-8", **(env or {})},
    )


@contextmanager
def puppet_process(folder, *arguments, prefix=(), env=None):
    """See `support.puppet`. It is killed at the end of the block, if it still runs."""
    with subprocess.Popen(
        [*prefix, sys.executable, "-m", "support.puppet", folder, *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        encoding="utf-8",
        cwd=TESTS,
        env={**os.environ, **(env or {})},
    ) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def real_app(folder, **how):
    with puppet_process(folder, **how) as process:
        yield RealApp(process)


class RealApp:
    def __init__(self, process):
        self.process = process

    def do(self, action, *arguments):
        """Returns what was on screen as the action began."""
        print(json.dumps([action, *arguments]), file=self.process.stdin, flush=True)
        reply = self.process.stdout.readline()
        assert reply, f"The application has ended, with code {self.process.wait()}."
        return json.loads(reply)

    def wait_for(self, key, containing=""):
        deadline = time.monotonic() + WAIT_SECONDS
        while not ((seen := self.do("look"))[key] and containing in str(seen[key])):
            assert time.monotonic() < deadline, f"No {key} {containing!r} in {seen}"
            time.sleep(0.01)
        return seen

    def choose(self, button):
        """Clicks a button of the next dialog that has it, and returns that dialog's text."""
        text = self.wait_for("buttons", button)["dialog"]
        self.do("click", button)
        return text

    def ask(self, skill):
        self.wait_for("window")
        self.do("practise", skill)
        return self.wait_for("phase", "QUESTION")

    def answer(self, skill):
        self.do("type", "\n".join(self.ask(skill)["keys"]) + "\n")
        return self.wait_for("phase", "FEEDBACK")

    def quit(self):
        self.wait_for("window")
        self.do("close")
        return self.exit_code()

    def exit_code(self):
        return self.process.wait(WAIT_SECONDS)
