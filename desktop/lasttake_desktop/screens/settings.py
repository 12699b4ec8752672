"""Settings. Each change is stored as it is made."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from lasttake_core.backgammon.setup import Setup
from lasttake_core.position import OPENING, Situation
from lasttake_core.study import settings as limits
from lasttake_desktop.drawing.board.scene import setup_scene
from lasttake_desktop.drawing.board.widget import Board
from lasttake_desktop.shell import commands
from lasttake_desktop.shell.context import Context
from lasttake_desktop.shell.page import Page
from lasttake_desktop.widgets.button import Button
from lasttake_desktop.widgets.controls import Picker, Stepper, Switch
from lasttake_desktop.widgets.layout import (
    STRETCH,
    Box,
    Scroller,
    centred,
    column,
    panel,
    row,
    shared,
)
from lasttake_desktop.widgets.switchers import Fold
from lasttake_desktop.widgets.text import label, paragraph

_RETENTIONS = {share / 100: f"{share}%" for share in (75, 80, 85, 88, 90, 92, 95, 97)}


class SettingsScreen(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.controls: dict[str, Picker | Stepper | Switch] = {}
        self._preview = Board()
        self._names = paragraph(role="small")
        self._forget = Button("Forget", partial(self._change, "player_names", ()), "quiet")
        self._watched = paragraph(role="small")
        self._unwatch = Button("Stop", self._forget_folder, "quiet")
        self._fold = Fold("Advanced", lambda: [self._advanced()])
        self._fold.button.clicked.connect(self._unfolded)
        left = column(self._study(), self._data(), self._fold, STRETCH, gap=16)
        body = column(
            label("Settings", "title"), shared((left, 1), (self._appearance(), 1), gap=16)
        )
        self.setLayout(column(Scroller(centred(body, 1160, margin=22), "Settings")))

    def enter(self) -> None:
        self._show()
        self.controls["minutes"].setFocus()

    def _study(self) -> QWidget:
        return panel(
            label("Study", "heading"),
            self._stepper(
                "minutes",
                "Minutes a day",
                limits.MINUTES,
                "This covers the daily check, new skills and reviews.",
            ),
            self._stepper(
                "saved_per_day",
                "Own positions a day",
                limits.SAVED_PER_DAY,
                "These are extra. Your costliest errors come first.",
            ),
            self._switch("timing", "Time my answers"),
            gap=10,
        )

    def _appearance(self) -> QWidget:
        options = column(
            label("Appearance", "heading"),
            self._picker(
                "theme", "Theme", {"system": "As the system", "light": "Light", "dark": "Dark"}
            ),
            self._picker(
                "board", "Board", {"sand": "Sand", "felt": "Green felt", "slate": "Slate"}
            ),
            self._picker("play_dark", "Your checkers", {False: "Pale", True: "Dark"}),
            self._picker(
                "home_on_left",
                "Direction of play",
                {False: "Home on the right", True: "Home on the left"},
            ),
            row(
                self._switch("point_numbers", "Point numbers"),
                self._switch("pip_counts", "Pip counts"),
                self._switch("glide", "Checkers glide"),
                STRETCH,
                gap=24,
            ),
            gap=10,
        )
        return panel(column(options).add(self._preview, stretch=1))

    def _data(self) -> QWidget:
        folder = self.collection.folder.path
        show = partial(QDesktopServices.openUrl, QUrl.fromLocalFile(folder))
        where = paragraph(f"It is kept in {folder}, and backed up each time you study.", "small")
        return panel(
            label("Your data", "heading"),
            row(
                self._button(commands.BACK_UP, "Back up…"),
                self._button(commands.RESTORE, "Restore…"),
                STRETCH,
            ),
            row().add(where, stretch=1).add(Button("Open folder", show, "quiet")),
            row().add(self._names, stretch=1).add(self._forget),
            row().add(self._watched, stretch=1).add(self._unwatch),
            STRETCH,
            gap=10,
        )

    def _advanced(self) -> QWidget:
        hours = {hour: f"{hour:02}:00" for hour in range(24)}
        return panel(
            self._picker(
                "retention",
                "Retention",
                _RETENTIONS,
                "A skill comes back when your chance of remembering it falls to this.",
            ),
            self._picker(
                "day_turns_at",
                "A new day begins at",
                hours,
                "Study before this hour counts for the day before.",
            ),
            row(self._button(commands.MERGE, "Merge another computer's progress…"), STRETCH),
            row(
                self._button(commands.EXPORT_CSV, "Export as CSV…"),
                self._button(commands.EXPORT_ANKI, "Export for Anki…"),
                STRETCH,
            ),
            gap=10,
        )

    def _unfolded(self, is_open: bool) -> None:
        if not is_open:
            del self.controls["retention"], self.controls["day_turns_at"]
        self._show()
        self.order_tabs()

    def _button(self, command: commands.Command, text: str) -> Button:
        return Button(text, partial(self.context.command.emit, command))

    def _changer(self, name: str) -> Callable[[object], None]:
        return partial(self._change, name)

    def _stepper(self, name: str, title: str, span: tuple[int, int], note: str) -> Box:
        return self._line(name, title, Stepper(title, span, self._changer(name)), note)

    def _picker(self, name: str, title: str, options: Mapping[Any, str], note: str = "") -> Box:
        return self._line(name, title, Picker(title, options, self._changer(name)), note)

    def _switch(self, name: str, title: str) -> Switch:
        switch = self.controls[name] = Switch(title, False, self._changer(name))
        return switch

    def _line(self, name: str, title: str, control: Picker | Stepper, note: str) -> Box:
        self.controls[name] = control
        words = column(label(title), *([paragraph(note, "small")] if note else []), gap=0)
        return shared((words, 4 if note else 1), (control, 1), gap=12)

    def _change(self, name: str, value: object) -> None:
        try:
            self.collection.change_settings(**{name: value})
        finally:
            self._show()
        self.context.restyle.emit()

    def _forget_folder(self) -> None:
        self.collection.positions.remember_folder(None)
        self._show()

    def _show(self) -> None:
        settings = self.collection.settings
        for name, control in self.controls.items():
            control.pick(getattr(settings, name))
        scene = setup_scene(Setup.of(Situation(OPENING)), settings)
        self._preview.show_scene(replace(scene, show_pips=settings.pip_counts))
        names = ", ".join(settings.player_names)
        self._names.setText(f"In match files, you play as {names}.")
        self._watched.setText(f"New matches are offered from {settings.match_folder}.")
        for widget in (self._names, self._forget):
            widget.setVisible(bool(names))
        for widget in (self._watched, self._unwatch):
            widget.setVisible(bool(settings.match_folder))
