"""Makes each screen. Each is imported when it is first opened, which keeps the start quick."""

from pathlib import Path

from lasttake_core.board_setup import Setup
from lasttake_core.cards.card import Card
from lasttake_core.study.sitting import Sitting
from lasttake_desktop.shell.context import Context
from lasttake_desktop.shell.page import Page


def section(name: str, context: Context) -> Page:
    screen: type[Page]
    match name:
        case "decks":
            from lasttake_desktop.screens.decks import DecksScreen as screen
        case "analyse":
            from lasttake_desktop.screens.analyse.screen import AnalyseScreen as screen
        case "positions":
            from lasttake_desktop.screens.positions.screen import PositionsScreen as screen
        case "progress":
            from lasttake_desktop.screens.progress.screen import ProgressScreen as screen
        case "settings":
            from lasttake_desktop.screens.settings import SettingsScreen as screen
        case _:
            from lasttake_desktop.screens.today import TodayScreen as screen
    return screen(context)


def study(context: Context, sitting: Sitting) -> Page:
    from lasttake_desktop.screens.study.screen import StudyScreen

    return StudyScreen(context, sitting)


def analysis_of(context: Context, card: Card | None) -> Page:
    from lasttake_desktop.board.scene import card_setup
    from lasttake_desktop.screens.analyse.screen import AnalyseScreen

    if card is None:
        return AnalyseScreen(context, Setup())
    return AnalyseScreen(context, card_setup(card), card.view.checkers)


def importing(context: Context, paths: list[Path]) -> Page:
    from lasttake_desktop.screens.positions.importing import ImportPage

    return ImportPage(context, paths)
