"""Makes each screen. All but Today are imported when first opened, which keeps the start quick."""

from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from lasttake_core.backgammon.setup import Setup
from lasttake_core.study.sitting import Sitting
from lasttake_desktop.shell.commands import Command
from lasttake_desktop.shell.context import Context
from lasttake_desktop.shell.page import Page

_SECTIONS = {
    "today": "today:TodayScreen",
    "decks": "decks:DecksScreen",
    "practise": "practise.screen:PractiseScreen",
    "analyse": "analyse.screen:AnalyseScreen",
    "positions": "positions.screen:PositionsScreen",
    "progress": "progress.screen:ProgressScreen",
    "settings": "settings:SettingsScreen",
}


def _load(name: str) -> Any:
    return resolve_name(f"lasttake_desktop.screens.{name}")


def import_study() -> None:
    """Importing a sitting's code would be half of the wait for the first card."""
    _load("study.screen")


class ScreenFactory:
    def __init__(self, context: Context) -> None:
        self._context = context

    def section(self, name: str) -> Page:
        return self._page(_SECTIONS[name])

    def study(self, sitting: Sitting) -> Page:
        return self._page("study.screen:StudyScreen", sitting)

    def analyser_for(self, text: str) -> Page | None:
        page: Page | None = _load("help:analyser_for")(self._context, text)
        return page

    def race(self, setup: Setup | None, *, is_replay: bool) -> Page:
        return self._page("race.screen:RaceScreen", setup, is_replay)

    def goal(self) -> Page:
        return self._page("goal:GoalPage")

    def placement(self) -> Page | None:
        sitting = self._context.collection.placement()
        if not sitting.waiting:
            self._context.notify.emit("You have begun everything that the test asks about.")
            return None
        return self.study(sitting)

    def importing(self, paths: list[Path]) -> Page:
        return self._page("positions.importing:ImportPage", paths)

    def help(self, command: Command, front: Page) -> None:
        _load("help:open_help")(self._context, command, front)

    def _page(self, name: str, *arguments: object) -> Page:
        page: Page = _load(name)(self._context, *arguments)
        return page
