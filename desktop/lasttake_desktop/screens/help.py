"""What the help keys open: look-ups for a card, the shortcuts, the glossary and About."""

from lasttake_core.analyser.pasting import is_analysable
from lasttake_core.backgammon.setup import Setup
from lasttake_core.cards.lesson import Lesson
from lasttake_core.cards.pictures import Table
from lasttake_core.cards.skill import deck_id_of
from lasttake_desktop.drawing.board.scene import card_setup
from lasttake_desktop.screens.analyse.screen import AnalyseScreen
from lasttake_desktop.screens.lesson import CribPage, LessonPage, help_text, open_lesson
from lasttake_desktop.screens.practise.paper import PaperPage
from lasttake_desktop.screens.race.screen import COUNTS_KEY
from lasttake_desktop.screens.race.tutor import AGAIN_KEY, REPLAY_KEY
from lasttake_desktop.screens.study.feedback import MORE_KEY
from lasttake_desktop.shell import commands
from lasttake_desktop.shell.context import Context
from lasttake_desktop.shell.page import Page

_IN_A_SITTING = (
    ("Answer, and go on to the next card", "Enter"),
    ("Pick an option", "1 to 5, ↑ ↓"),
    ("Open or close the rest of the feedback", MORE_KEY),
    ("Play a roll: pick a checker, move it, take back, swap the dice", "← →, ↑, ↓, S"),
    ("In a race: double, take, pass, show the counts", f"D, T, P, {commands.native(COUNTS_KEY)}"),
    ("At an error in a race: try again, replay from there", f"{AGAIN_KEY}, {REPLAY_KEY}"),
    ("In Positions: select several, move one within its set", "Shift+↑ ↓, Alt+↑ ↓"),
    ("Next tab", "Ctrl+Tab"),
    ("Scroll feedback or a lesson", "↑ ↓"),
    ("Add or take off a pip in the analyser: theirs, yours", "Alt+↑ ↓, Alt+Shift+↑ ↓"),
    ("Read a chart, or pick a point in the analyser", "← → ↑ ↓"),
)


def open_help(context: Context, command: commands.Command, front: Page) -> None:
    """The key that opened a page closes it again."""
    match command:
        case commands.CRIB:
            _crib(context, front)
        case commands.LESSON:
            _lesson(context, front)
        case commands.ANALYSE_CARD:
            _analyse(context, front)
        case commands.PRINT:
            if not isinstance(front, PaperPage):
                context.open_help.emit(PaperPage(context, front.to_print))
        case commands.SHORTCUTS:
            _read(context, front, _shortcuts())
        case _:
            _read(
                context, front, help_text("glossary" if command is commands.GLOSSARY else "about")
            )


def analyser_for(context: Context, text: str) -> Page | None:
    return AnalyseScreen(context, Setup()) if is_analysable(text) else None


def _shortcuts() -> Lesson:
    entries = (each for menu in commands.MENUS.values() for each in menu)
    every = (each for each in entries if isinstance(each, commands.Command) and each.key)
    keyed = sorted(every, key=lambda each: ("Ctrl" in each.key, each.key))
    rows = (*_IN_A_SITTING, *((commands.plain(each), each.every_key_name) for each in keyed))
    hint = "Opening the crib sheet, a lesson or the analyser before you answer counts as a hint."
    return Lesson("Keyboard shortcuts", (Table(("To", "Press"), rows), hint))


def _read(context: Context, front: Page, lesson: Lesson) -> None:
    if isinstance(front, LessonPage) and front.lesson == lesson:
        context.close_page.emit()
    else:
        context.open_page.emit(LessonPage(context, lesson, "Help"))


def _crib(context: Context, front: Page) -> None:
    if isinstance(front, CribPage):
        context.close_page.emit()
    else:
        deck_id = deck_id_of(front.card.skill) if front.card else ""
        context.open_help.emit(CribPage(context, deck_id))


def _lesson(context: Context, front: Page) -> None:
    if isinstance(front, LessonPage):
        context.close_page.emit()
    elif skill := front.card and context.collection.catalogue.skills.get(front.card.skill):
        open_lesson(context, skill)
    else:
        context.notify.emit("That key opens the lesson of the card on show.")


def _analyse(context: Context, front: Page) -> None:
    card = front.card
    if card and card.situation:
        context.open_help.emit(AnalyseScreen(context, card_setup(card), card.view.checkers))
    else:
        context.notify.emit("That key opens a card in the analyser, if the card has a board.")
