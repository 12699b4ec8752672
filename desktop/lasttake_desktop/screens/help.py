"""What the help keys open: look-ups for a card, the shortcuts, the glossary and About."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from lasttake_core.cards.pictures import Table
from lasttake_core.decks.lessons import Lesson
from lasttake_desktop.screens.lesson import CribPage, LessonPage, help_text, open_lesson
from lasttake_desktop.shell import commands

if TYPE_CHECKING:
    from lasttake_desktop.shell.window import MainWindow

_IN_A_SITTING = (
    ("Answer, and go on to the next card", "Enter"),
    ("Pick an option", "1 to 5, ↑ ↓"),
    ("Scroll feedback or a lesson", "↑ ↓"),
    ("Read a chart, or pick a point in the analyser", "← → ↑ ↓"),
)


def open_help(window: "MainWindow", command: commands.Command) -> None:
    look_ups = {commands.CRIB: _crib, commands.LESSON: _lesson, commands.ANALYSE_CARD: _analyse}
    if command in look_ups:
        _look_up(window, look_ups[command])
    elif command is commands.SHORTCUTS:
        _read(window, _shortcuts())
    else:
        _read(window, help_text("glossary" if command is commands.GLOSSARY else "about"))


def _shortcuts() -> Lesson:
    every = (each for menu in commands.MENUS.values() for each in menu if each and each.key)
    keyed = sorted(every, key=lambda each: ("Ctrl" in each.key, each.key))
    rows = (*_IN_A_SITTING, *((commands.plain(each), each.key_name) for each in keyed))
    hint = "Opening the crib sheet, a lesson or the analyser before you answer counts as a hint."
    return Lesson("Keyboard shortcuts", (Table(("To", "Press"), rows), hint))


def _read(window: "MainWindow", lesson: Lesson) -> None:
    """The key that opened a page closes it again."""
    if isinstance(window.page, LessonPage) and window.page.lesson == lesson:
        window.close_page()
    else:
        window.open_page(LessonPage(window.context, lesson, "Help"))


def _look_up(window: "MainWindow", opener: Callable[["MainWindow"], bool]) -> None:
    if window.consult() and not opener(window):
        window.context.notify.emit("That key works on a card; the analyser needs one with a board.")


def _crib(window: "MainWindow") -> bool:
    if isinstance(window.page, CribPage):
        window.close_page()
    else:
        card = window.page.card
        window.open_page(CribPage(window.context, card.skill.partition(".")[0] if card else ""))
    return True


def _lesson(window: "MainWindow") -> bool:
    card = window.page.card
    skill = card and window.context.learner.catalogue.skills.get(card.skill)
    if isinstance(window.page, LessonPage):
        window.close_page()
        return True
    if skill:
        open_lesson(window.context, skill)
    return bool(skill)


def _analyse(window: "MainWindow") -> bool:
    card = window.page.card
    if card and card.situation:
        window.analyse_card(card)
        return True
    return False
