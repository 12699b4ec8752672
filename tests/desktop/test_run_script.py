"""run.py, in a checkout of its own, with the programs that it starts played by the test."""

import runpy
import shutil
import subprocess
from pathlib import Path

import pytest

from lasttake_desktop.app.preflight import OFFER_FIX

FIRST_RUN = ["venv", "pip", "lasttake_desktop"]


class Checkout:
    def __init__(self, folder):
        self.folder = folder
        shutil.copy(Path(__file__).parents[2] / "run.py", folder)
        (folder / "pyproject.toml").write_text("one")

    def run(self, *arguments, **outcomes):
        """The exit code. `outcomes` gives a module's own code, or an exception to strike it."""
        self.modules, self.outcomes = [], outcomes
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(subprocess, "call", self._call)
            patch.setattr("sys.argv", ["run.py", *arguments])
            with pytest.raises(SystemExit) as ended:
                runpy.run_path(str(self.folder / "run.py"), run_name="__main__")
        return ended.value.code

    def _call(self, command, **options):
        module = command[2].rpartition(".")[2]
        self.modules.append(module)
        self.last_arguments, self.last_options = command[3:], options
        if module == "venv":
            for python in (command[3] / "bin/python", command[3] / "Scripts/python.exe"):
                python.parent.mkdir(parents=True)
                python.touch()
        outcome = self.outcomes.get(module, 0)
        if isinstance(outcome, BaseException):
            raise outcome
        return outcome


@pytest.fixture
def checkout(tmp_path):
    return Checkout(tmp_path)


def test_only_the_first_run_installs(checkout, capsys):
    assert checkout.run() == 0
    assert checkout.modules == FIRST_RUN
    printed = capsys.readouterr()
    assert "Installing" in printed.err
    assert not printed.out, "progress would spoil --json"
    checkout.run()
    assert checkout.modules == ["lasttake_desktop"]


def test_arguments_and_the_exit_code_pass_through(checkout):
    assert checkout.run("import", "my match.mat", lasttake_desktop=3) == 3
    assert checkout.last_arguments == ["import", "my match.mat"]
    assert checkout.last_options["env"][OFFER_FIX]
    assert "cwd" not in checkout.last_options


def test_new_requirements_are_installed(checkout):
    checkout.run()
    (checkout.folder / "pyproject.toml").write_text("two")
    checkout.run()
    assert checkout.modules == ["pip", "lasttake_desktop"]


@pytest.mark.parametrize("step", ["venv", "pip"])
@pytest.mark.parametrize("outcome", [KeyboardInterrupt(), 1, -9], ids=["ctrl-c", "fails", "killed"])
def test_a_broken_first_run_starts_over(checkout, step, outcome):
    assert checkout.run(**{step: outcome})
    assert checkout.modules[-1] == step
    assert checkout.run() == 0
    assert checkout.modules == FIRST_RUN


def test_failing_to_fetch_the_test_tools_leaves_the_app_working_offline(checkout):
    checkout.run()
    assert "installation failed" in checkout.run("test", pip=1)
    checkout.run()
    assert checkout.modules == ["lasttake_desktop"]


def test_the_app_needs_no_more_installing_after_the_tests(checkout):
    checkout.run("test")
    checkout.run()
    assert checkout.modules == ["lasttake_desktop"]


@pytest.mark.parametrize("qt_fails", [0, 1])
def test_the_tests_of_core_run_even_without_qt(checkout, qt_fails):
    assert checkout.run("test", "-q", preflight=qt_fails, pytest=5) == 5
    assert checkout.last_arguments[-1] == "-q"
    assert ("-otestpaths=tests/core" in checkout.last_arguments) == bool(qt_fails)


def test_an_old_python_is_told_so(checkout, monkeypatch):
    monkeypatch.setattr("sys.version_info", (3, 10, 13))
    assert checkout.run() == "Last Take needs Python 3.11 or later."
    assert not checkout.modules
