"""How each kind of installer is installed and removed, with nobody there to click."""

import os
import shutil
import struct
import tempfile
import time
from abc import ABC, abstractmethod
from pathlib import Path
from subprocess import DEVNULL, check_call

from product import COMMAND, NAME
from smoke import App, expect


class System(ABC):
    app_folder: Path
    program: Path
    progress: Path
    menu_entry: Path
    licences: Path
    temporary: Path | None = None

    @abstractmethod
    def install(self, installer: Path) -> None: ...

    @abstractmethod
    def uninstall(self) -> None: ...

    @abstractmethod
    def check_launcher(self) -> None:
        """What the player opens the window with."""

    def app(self, scratch: Path) -> App:
        return App([str(self.program)], scratch)

    def launcher(self, scratch: Path) -> App:
        """The program that the menu entry starts."""
        return self.app(scratch)


class Debian(System):
    """This machine, or a root made by debootstrap. Either needs the root user."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.app_folder = root / "usr/lib" / COMMAND
        self.program = root / "usr/bin" / COMMAND
        self.progress = root / "root/.local/share" / COMMAND
        self.menu_entry = root / f"usr/share/applications/{COMMAND}.desktop"
        self.licences = self.app_folder / "licences"
        self.temporary = root / "tmp"

    def _inside(self, folder: Path) -> list[str]:
        clean = ["HOME=/root", "PATH=/usr/sbin:/usr/bin:/sbin:/bin", "LANG=C.UTF-8"]
        clean += ["DEBIAN_FRONTEND=noninteractive"]
        clean += [
            f"{key}={os.environ[key]}" for key in ("DISPLAY", "XAUTHORITY") if key in os.environ
        ]
        return ["chroot", str(self.root), "env", "-iC", f"/{folder.relative_to(self.root)}", *clean]

    def _apt(self, *arguments: str) -> None:
        check_call(
            [*self._inside(self.root), "apt-get", "-qq", "-oDpkg::Use-Pty=0", *arguments],
            stdout=DEVNULL,
        )

    def install(self, installer: Path) -> None:
        with tempfile.TemporaryDirectory(dir=self.temporary) as folder:
            Path(folder).chmod(0o755)
            copy = Path(shutil.copy(installer, folder)).relative_to(self.root)
            self._apt("update")
            # An earlier check leaves the newer version installed.
            options = ("--reinstall", "--allow-downgrades", "--no-install-recommends")
            self._apt("install", *options, f"/{copy}")

    def uninstall(self) -> None:
        self._apt("purge", COMMAND)

    def check_launcher(self) -> None:
        check_call(["desktop-file-validate", self.menu_entry])

    def app(self, scratch: Path) -> App:
        return App([*self._inside(scratch), COMMAND], scratch)


class Windows(System):
    _WINDOWED, _CONSOLE = 2, 3

    def __init__(self) -> None:
        roaming = Path(os.environ["APPDATA"])
        self.app_folder = Path(os.environ["LOCALAPPDATA"], "Programs", NAME)
        self.program = self.app_folder / f"{COMMAND}.exe"
        self.windowed = self.app_folder / f"{NAME}.exe"
        self.progress = roaming / COMMAND
        self.menu_entry = roaming / f"Microsoft/Windows/Start Menu/Programs/{NAME}.lnk"
        self.licences = self.app_folder / "licences"

    def install(self, installer: Path) -> None:
        check_call([installer, "/S"])

    def uninstall(self) -> None:
        # The uninstaller hands over to a copy of itself, and returns at once.
        check_call([self.app_folder / "uninstall.exe", "/S"])
        deadline = time.monotonic() + 60
        while self.app_folder.exists() and time.monotonic() < deadline:
            time.sleep(0.2)

    def check_launcher(self) -> None:
        kinds = self._subsystem(self.windowed), self._subsystem(self.program)
        expect(kinds == (self._WINDOWED, self._CONSOLE), "only the command line has a console")

    def launcher(self, scratch: Path) -> App:
        return App([str(self.windowed)], scratch)

    @staticmethod
    def _subsystem(program: Path) -> int:
        content = program.read_bytes()
        (header,) = struct.unpack_from("<I", content, 0x3C)
        return int(struct.unpack_from("<H", content, header + 0x5C)[0])


class MacOS(System):
    def __init__(self) -> None:
        self.app_folder = self.menu_entry = Path("/Applications", f"{NAME}.app")
        self.program = self.app_folder / "Contents/MacOS" / COMMAND
        self.progress = Path.home() / "Library/Application Support" / COMMAND
        self.licences = self.app_folder / "Contents/Resources/licences"

    def install(self, installer: Path) -> None:
        self.uninstall()
        with tempfile.TemporaryDirectory() as volume:
            check_call(["hdiutil", "attach", "-nobrowse", "-mountpoint", volume, installer])
            try:
                check_call(["ditto", Path(volume, self.app_folder.name), self.app_folder])
            finally:
                check_call(["hdiutil", "detach", "-force", volume])

    def uninstall(self) -> None:
        shutil.rmtree(self.app_folder, ignore_errors=True)

    def check_launcher(self) -> None:
        # macOS calls an app "damaged" if its ad hoc signature does not hold.
        check_call(["codesign", "--verify", "--deep", "--strict", self.app_folder])
