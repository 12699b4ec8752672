"""Lessons and the crib sheet."""

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from lasttake_core import __version__
from lasttake_core.cards.card import Card
from lasttake_core.cards.lesson import Lesson, parse_lesson
from lasttake_core.cards.skill import Deck, Skill
from lasttake_core.decks.catalogue import lesson_for
from lasttake_core.study.settings import Settings
from lasttake_desktop.drawing.pictures import view_of
from lasttake_desktop.screens.card_frame import Display
from lasttake_desktop.shell import commands
from lasttake_desktop.shell.context import Context
from lasttake_desktop.shell.page import Page
from lasttake_desktop.widgets.button import Button
from lasttake_desktop.widgets.layout import (
    PAGE_MARGIN,
    STRETCH,
    Item,
    Scroller,
    centred,
    column,
    framed,
    panel,
    row,
    shared,
)
from lasttake_desktop.widgets.listing import Listing
from lasttake_desktop.widgets.rich_text import prose, working
from lasttake_desktop.widgets.text import label, paragraph
from lasttake_resources import resource


def lesson_blocks(lesson: Lesson) -> list[Item]:
    return [prose(block) if isinstance(block, str) else view_of(block) for block in lesson.blocks]


def help_text(name: str) -> Lesson:
    """A page of reading that belongs to no deck."""
    text = resource("lessons", f"{name}.md").read_text(encoding="utf-8")
    return parse_lesson(text.replace("{version}", __version__), {})


class LessonView(QWidget):
    """The text on the left, and its worked example on the right."""

    def __init__(
        self,
        lesson: Lesson,
        settings: Settings,
        eyebrow: str,
        button: Button,
    ) -> None:
        super().__init__()
        self.button = button
        heading = column(label(eyebrow, "small"), paragraph(lesson.title, "title"), gap=2)
        self._text = Scroller(column(*lesson_blocks(lesson), STRETCH, gap=14), "Lesson")
        self.buttons = row(self.button, STRETCH)
        words = column(heading, self._text, self.buttons, gap=14)
        if lesson.example:
            example = _example(lesson.example, settings)
            self.setLayout(shared((words, 46), (example, 54), gap=30, margin=PAGE_MARGIN))
        else:
            self.setLayout(centred(words, 760))
        self.setFocusProxy(self.button)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._text.scroll_by_key(event):
            super().keyPressEvent(event)


def _example(card: Card, settings: Settings) -> QWidget:
    stage = Display()
    stage.show_card(card, settings, revealed=True)
    question = paragraph(f"Example: {card.question}", "strong")
    answer = [paragraph(f"The answer is “{card.answer}”. {card.reason}")] if card.reason else []
    conclusion = *answer, *(paragraph(remark, "small") for remark in card.remarks)
    return framed(
        column(gap=10)
        .add(stage, stretch=1)
        .add(panel(question, working(card.working), *conclusion, gap=4, margin=12))
    )


class LessonPage(Page):
    def __init__(self, context: Context, lesson: Lesson, eyebrow: str = "Lesson") -> None:
        super().__init__(context)
        self.lesson, self._eyebrow, self._body = lesson, eyebrow, column()
        self.setLayout(self._body)

    @property
    def card(self) -> Card | None:
        return self.lesson.example

    def enter(self) -> None:
        back = Button("←  Back", self.back, "primary")
        view = LessonView(self.lesson, self.collection.settings, self._eyebrow, back)
        self._body.refill(view)
        view.setFocus()

    restyle = enter


def open_lesson(context: Context, skill: Skill) -> None:
    """Its example may need the solver, so it is made in the background."""
    job = context.in_worker(lesson_for, skill)
    context.opening.run(
        job, lambda made: context.open_help.emit(LessonPage(context, made.result()))
    )


class CribPage(Page):
    """Every rule and table, a deck to a sheet."""

    def __init__(self, context: Context, deck_id: str) -> None:
        super().__init__(context)
        decks = self.collection.catalogue.decks
        self._sheets = {deck.id: deck.crib() for deck in decks.values()}
        self.index = Listing("Sheets", ("Sheet",))
        self.index.setHeaderHidden(True)
        self.index.refill((each, (sheet.title,)) for each, sheet in self._sheets.items())
        self.index.pick(deck_id)
        self._sheet = column(gap=16)
        self._scroller = Scroller(centred(self._sheet, 720, margin=4), "Crib sheet")
        body = shared((self.index, 26), (panel(self._scroller), 74))
        title = self.title_bar("Crib sheet", context.key_button(commands.PRINT, "Print"))
        self.setLayout(column(title, body, margin=PAGE_MARGIN))
        self.index.currentItemChanged.connect(self.restyle)
        self.index.opened.connect(self.back)

    @property
    def to_print(self) -> Deck:
        return self.collection.catalogue.decks[self.index.value]

    def enter(self) -> None:
        self.restyle()
        self.index.setFocus()

    def restyle(self) -> None:
        sheet = self._sheets[self.index.value]
        self._sheet.refill(label(sheet.title, "heading"), *lesson_blocks(sheet), STRETCH)
        self._scroller.rewind()
