"""A machine that cannot draw gets one sentence with the cure."""

import io
import os
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest

from lasttake_desktop.app import preflight
from lasttake_desktop.app.preflight import CannotDrawError, ensure_qt_can_start

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux is checked")

LACKING = ["libxcb-icccm.so.4", "libxcb-keysyms.so.1"]
CURE = "sudo apt-get update && sudo apt-get install -y libxcb-icccm4 libxcb-keysyms1"


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def machine(monkeypatch):
    """A Debian desktop whose libraries, tools and commands the test controls."""
    state = SimpleNamespace(missing={}, tools={"apt-get"}, ran=[], answers=True)

    def call(command, shell):
        state.ran.append(command)
        state.missing.clear()
        return 0

    monkeypatch.setattr(os, "environ", {"DISPLAY": ":0"})
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    monkeypatch.setattr(shutil, "which", lambda tool: tool in state.tools)
    monkeypatch.setattr(subprocess, "call", call)
    monkeypatch.setattr(preflight, "_missing_for", lambda name: state.missing.get(name, []))
    monkeypatch.setattr(preflight, "_x_server_answers", lambda: state.answers)
    return state


def refusal(platform=""):
    with pytest.raises(CannotDrawError) as raised:
        ensure_qt_can_start(platform)
    assert "\n" not in str(raised.value)
    return str(raised.value)


@pytest.mark.parametrize(
    ("library", "package"),
    [
        ("libEGL.so.1", "libegl1"),
        ("libX11.so.6", "libx11-6"),
        ("libX11-xcb.so.1", "libx11-xcb1"),
        ("libdbus-1.so.3", "libdbus-1-3"),
        ("libgcc_s.so.1", "libgcc-s1"),
        ("libgthread-2.0.so.0", "libglib2.0-0"),
        ("libxcb-render-util.so.0", "libxcb-render-util0"),
        ("libxkbcommon-x11.so.0", "libxkbcommon-x11-0"),
        ("libz.so.1", "zlib1g"),
    ],
)
def test_a_library_is_traced_to_its_debian_package(library, package):
    assert preflight.debian_package(library) == package


@pytest.mark.parametrize(
    ("tools", "ending"),
    [
        ({"apt-get"}, CURE),
        ({"dnf"}, "sudo dnf install 'libxcb-icccm.so.4()(64bit)' 'libxcb-keysyms.so.1()(64bit)'"),
        ({"pacman"}, "xcb-util-keysyms xcb-util-wm"),
        (set(), "with your package manager."),
    ],
)
def test_the_sentence_names_what_is_missing_and_ends_with_the_cure(machine, tools, ending):
    machine.missing["xcb"], machine.tools = LACKING, tools
    said = refusal()
    assert ", ".join(LACKING) in said
    assert said.endswith(ending)


def test_a_long_list_is_not_given_twice(machine):
    machine.missing["xcb"] = [f"lib{letter}.so.1" for letter in "abcde"]
    said = refusal()
    assert ".so" not in said
    assert said.endswith("liba1 libb1 libc1 libd1 libe1")


@pytest.mark.parametrize(
    ("offered", "keyboard", "ran"),
    [
        ("1", Terminal(" Y\n"), [CURE]),
        ("1", Terminal("\n"), []),
        ("1", Terminal(""), []),
        ("1", io.StringIO("y\n"), []),
        ("", Terminal("y\n"), []),
    ],
    ids=["yes", "enter", "end of input", "no terminal", "not from run.py"],
)
def test_the_cure_is_run_only_with_consent(machine, monkeypatch, offered, keyboard, ran):
    machine.missing["xcb"] = LACKING
    os.environ[preflight.OFFER_FIX] = offered
    monkeypatch.setattr(sys, "stdin", keyboard)
    if ran:
        ensure_qt_can_start()
    else:
        assert refusal().endswith(CURE)
    assert machine.ran == ran


def test_a_display_is_needed_only_for_a_window(machine):
    machine.answers = False
    assert refusal().startswith("Nothing answers at :0.")
    del os.environ["DISPLAY"]
    assert refusal() == preflight.NO_DISPLAY
    ensure_qt_can_start("offscreen")


def test_wayland_stands_in_when_only_the_x_libraries_are_missing(machine, tmp_path):
    (tmp_path / "wayland-0").touch()
    os.environ.update(WAYLAND_DISPLAY="wayland-0", XDG_RUNTIME_DIR=str(tmp_path))
    machine.missing["xcb"] = LACKING
    ensure_qt_can_start()
    assert os.environ["QT_QPA_PLATFORM"] == "wayland"


@pytest.fixture
def plugin(tmp_path, monkeypatch):
    """Where the offscreen plugin of a make-believe PySide6 lies."""
    spec = SimpleNamespace(origin=str(tmp_path / "__init__.py"))
    monkeypatch.setattr(preflight, "find_spec", lambda _name: spec)
    (tmp_path / "Qt/plugins/platforms").mkdir(parents=True)
    return tmp_path / "Qt/plugins/platforms/libqoffscreen.so"


@pytest.mark.skipif(not shutil.which("gcc"), reason="needs a C compiler")
def test_the_real_loader_is_asked_for_every_missing_library(plugin, tmp_path):
    def link(output, *options):
        command = [
            "gcc",
            "-shared",
            "-Wl,--no-as-needed",
            "-o",
            output,
            *options,
            "-xc",
            os.devnull,
        ]
        subprocess.run(command, check=True)

    gone = [tmp_path / "libhare.so.1", tmp_path / "libtortoise.so.2"]
    for library in gone:
        link(library, f"-Wl,-soname,{library.name}")
    link(plugin, *gone)
    assert "(libhare.so.1, libtortoise.so.2)" in refusal("offscreen")


def test_a_damaged_plugin_is_not_blamed_on_a_package(plugin):
    plugin.write_text("not a library")
    said = refusal("offscreen")
    assert said.startswith("Qt cannot load")
    assert "install" not in said.replace(str(plugin), "")


@pytest.mark.parametrize(("arguments", "code"), [([], 1), (["--help"], 0), (["--version"], 0)])
def test_the_command_without_a_display(tmp_path, arguments, code):
    drawing = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    bare = {name: value for name, value in os.environ.items() if name not in drawing}
    command = [sys.executable, "-m", "lasttake_desktop", "--data-dir", tmp_path, *arguments]
    done = subprocess.run(command, env=bare, capture_output=True, text=True)
    assert done.returncode == code
    assert done.stderr == (f"lasttake: {preflight.NO_DISPLAY}\n" if code else "")
