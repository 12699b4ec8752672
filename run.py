#!/usr/bin/env python3
"""Run Last Take from a checkout, with nothing installed but Python.

python3 run.py          opens the app
python3 run.py test     runs the tests
python3 run.py ARGS     is `lasttake ARGS`
"""

from __future__ import annotations

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OFFERING_FIX = {**os.environ, "LASTTAKE_OFFER_FIX": "1"}
WITHOUT_QT = [
    "-otestpaths=tests/core",
    "-pno:pytest-qt",
    "-Wignore::pytest.PytestConfigWarning",
]


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def make_environment() -> None:
    say("Making a private Python environment in .venv (first run only)...")
    shutil.rmtree(VENV, ignore_errors=True)
    if subprocess.call([sys.executable, "-m", "venv", VENV], stdout=subprocess.DEVNULL):
        sys.exit("Python cannot make an environment; on Debian, run: sudo apt install python3-venv")


def install(extra: str) -> None:
    """Bring .venv up to date. Each stamp is written last, so an interrupted run starts over."""
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp, sound = VENV / f"installed{extra}", VENV / "sound"
    if not (sound.exists() and PYTHON.exists()):
        make_environment()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    say("Installing what Last Take needs, which takes about a minute...")
    sound.unlink(missing_ok=True)
    pip = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", "--editable"]
    code = subprocess.call([*pip, f".{extra}"], cwd=ROOT, stdout=sys.stderr)
    # Unless it was killed, pip leaves what was there in working order, as when it is offline.
    if code == 0 or (code > 0 and any(VENV.glob("installed*"))):
        sound.touch()
    if code:
        sys.exit("The installation failed: see above for the cause, then run this again.")
    stamp.write_text(wanted)
    (VENV / "installed").write_text(wanted)


def test(arguments: list[str]) -> int:
    install("[test]")
    pytest = [str(PYTHON), "-m", "pytest", "-n", "auto"]
    if subprocess.call([PYTHON, "-m", "lasttake_desktop.app.preflight"], env=OFFERING_FIX):
        pytest += WITHOUT_QT
    return subprocess.call([*pytest, *arguments], cwd=ROOT)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this script is where an old Python is caught
        sys.exit("Last Take needs Python 3.11 or later.")
    if arguments[:1] == ["test"]:
        return test(arguments[1:])
    install("")
    return subprocess.call([PYTHON, "-m", "lasttake_desktop", *arguments], env=OFFERING_FIX)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        say("\nInterrupted. Run the same command again to carry on.")
        sys.exit(130)
