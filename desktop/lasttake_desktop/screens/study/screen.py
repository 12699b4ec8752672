"""Takes the player through a sitting."""

from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto
from functools import cached_property, partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QStackedLayout, QWidget

from lasttake_core.backgammon.moving import Moving
from lasttake_core.cards.answers import Response
from lasttake_core.cards.card import Card
from lasttake_core.cards.lesson import Lesson
from lasttake_core.cards.marking import can_diagnose
from lasttake_core.engine import EngineError
from lasttake_core.errors import StorageError
from lasttake_core.feedback.details import as_answered
from lasttake_core.study.sitting import Sitting
from lasttake_core.worker import WorkerError
from lasttake_desktop.screens.card_frame import CardFrame
from lasttake_desktop.screens.lesson import LessonView
from lasttake_desktop.screens.study.card_controls import CardControls
from lasttake_desktop.screens.study.clock import CardClock
from lasttake_desktop.screens.study.feedback import Feedback
from lasttake_desktop.screens.study.question import Question
from lasttake_desktop.screens.study.results import result_view
from lasttake_desktop.screens.study.walkthrough import Walkthrough
from lasttake_desktop.shell import commands
from lasttake_desktop.shell.context import Context
from lasttake_desktop.shell.page import Page
from lasttake_desktop.widgets import dialogs
from lasttake_desktop.widgets.button import EnterButton
from lasttake_desktop.widgets.layout import column, framed

# What is on show is painted before the worker is set to the next cards.
_AFTER_PAINT_MS = 50


class Phase(Enum):
    PREPARING = auto()
    LESSON = auto()
    QUESTION = auto()
    FEEDBACK = auto()
    SUMMARY = auto()


class StudyScreen(Page):
    def __init__(self, context: Context, sitting: Sitting) -> None:
        super().__init__(context)
        self.sitting = sitting
        self.phase = Phase.PREPARING
        # What has the player's attention: a question, its feedback, a lesson, the summary.
        self.content: QWidget = self
        self._card: Card | None = None
        self._hinted = False
        self._supply = context.supply
        self._supply.arrived.connect(self._card_arrived)
        self._restock = QTimer(self, singleShot=True, interval=_AFTER_PAINT_MS)
        self._restock.timeout.connect(lambda: self._supply.stock(sitting.waiting))
        self._clock = CardClock(displayed=sitting.is_timed)
        self._clock.ran_out.connect(self._run_out)
        self._whole_page = column()
        self._views = QStackedLayout(self)
        self._views.addWidget(framed(self._whole_page))
        self._is_begun = False

    def _begin(self) -> None:
        """Only once it is in the window: Qt styles a widget afresh each time that it is moved."""
        self._is_begun = True
        if self.sitting.briefing:
            self._show_lesson(self.sitting.briefing, "Before you begin", "Begin", self._next)
        else:
            self._next()

    @cached_property
    def _controls(self) -> CardControls:
        """Made for the first card, which may come after a lesson."""
        controls = CardControls(self.context, self.sitting, self._clock, self._next)
        self._views.addWidget(controls.frame)
        self.order_tabs()
        return controls

    @property
    def frame(self) -> CardFrame:
        return self._controls.frame

    @property
    def card(self) -> Card | None:
        return self._card if self.phase in (Phase.QUESTION, Phase.FEEDBACK) else None

    @property
    def to_print(self) -> object:
        return self.sitting.order

    @property
    def allows_help(self) -> bool:
        return not self.sitting.is_test or self.phase in (Phase.FEEDBACK, Phase.SUMMARY)

    @property
    def is_busy(self) -> bool:
        return self.sitting.is_under_way and self.phase is not Phase.SUMMARY

    def enter(self) -> None:
        if not self._is_begun:
            self._begin()
        answering = self.phase is not Phase.FEEDBACK or self.content.focusProxy()
        (self.content if answering else self._controls.go_on).setFocus()

    def restyle(self) -> None:
        if isinstance(self.content, Walkthrough):
            self.content.restyle()
        elif self.phase is Phase.FEEDBACK:
            self._show_feedback()
        elif self.phase is Phase.LESSON:
            self._show_lesson_again()

    def record_hint(self) -> None:
        self._hinted = True

    def undo(self) -> None:
        if isinstance(self.content, Question) and self.content.is_begun:
            self.content.step_back()
        elif (moving := self.frame.display.board.moving) and moving.made:
            self.frame.display.board.change(Moving.taken_back)
        elif self.sitting.can_undo:
            undone = self.sitting.undo()
            self._ask(undone.card, undone.record.ms or 0, hinted=undone.record.hinted)
            self.context.notify.emit("Your last answer is undone.")
        elif self.sitting.is_test:
            self.context.notify.emit("An answer in a test cannot be undone.")
        else:
            super().undo()

    def work_through(self) -> None:
        if self.phase is Phase.FEEDBACK and self._card and can_diagnose(self._card):
            self.frame.display.show_card(self._card, self.collection.settings, revealed=False)
            self._controls.walk.hide()
            walkthrough = Walkthrough(self._card)
            walkthrough.finished.connect(partial(self._end_walkthrough, walkthrough))
            self._show_beside_board(Phase.FEEDBACK, walkthrough)

    def _end_walkthrough(self, walkthrough: Walkthrough) -> None:
        self._controls.go_on.setFocus()
        if skill_id := walkthrough.diagnosis.wrong_skill:
            self.sitting.trace_miss(skill_id)
            self._controls.show_count(len(self.sitting.answered))

    def pass_over(self) -> None:
        if self.sitting.can_pass_over and self.phase is Phase.QUESTION:
            self.sitting.pass_over()
            self._clock.stop()
            self._next()
        else:
            super().pass_over()

    def back(self) -> None:
        warning = self.sitting.leaving_warning
        if isinstance(self.content, Walkthrough):
            self._show_feedback()
        elif self.phase is Phase.SUMMARY or not self.sitting.answered:
            super().back()
        elif not warning or dialogs.confirm(self, *warning):
            self._summarise()

    def dispose(self) -> None:
        self._clock.stop()
        self._supply.arrived.disconnect(self._card_arrived)
        self._restock.stop()
        self._supply.stock(())
        self._leave_sitting()

    def _leave_sitting(self) -> None:
        # A full disk must not trap the player: the sitting then stays without an outcome.
        with suppress(StorageError):
            self.sitting.leave()

    def _card_arrived(self) -> None:
        if self.phase is Phase.PREPARING:
            self._next()

    def _next(self) -> None:
        while self.sitting.waiting:
            ticket = self.sitting.waiting[0]
            future = self._supply.ready(ticket)
            if future is None:
                self.phase = Phase.PREPARING
                self._supply.stock(self.sitting.waiting)
                if self.isVisible():
                    self.setFocus()
            elif isinstance(cause := future.exception(), WorkerError):
                # No skill is at fault, so none is dropped.
                self.context.notify.emit(str(cause))
                self._summarise()
            elif isinstance(cause, EngineError):
                self.context.notify.emit(f"{cause} Those cards are left out.")
                self.sitting.go_on_without_engine(str(cause))
                continue
            elif cause:
                self.sitting.replace_card(cause)
                continue
            elif self.sitting.redraw_repeat(future.result().card):
                continue
            elif lesson := future.result().lesson:
                eyebrow = f"New skill  ·  {self.sitting.heading(ticket)}"
                ask = partial(self._ask, future.result().card)
                self._show_lesson(lesson, eyebrow, "Try it", ask)
            else:
                self._ask(future.result().card)
            return
        self._summarise()

    def _show_lesson(
        self, lesson: Lesson, eyebrow: str, button: str, then: Callable[[], None]
    ) -> None:
        self._show_lesson_again = partial(self._show_lesson, lesson, eyebrow, button, then)
        view = LessonView(lesson, self.collection.settings, eyebrow, EnterButton(button, then))
        view.buttons.add(self.context.key_button(commands.BACK, "Leave"))
        self._show_whole_page(Phase.LESSON, view)

    def _ask(self, card: Card, from_ms: int = 0, *, hinted: bool = False) -> None:
        self._card, self._hinted = card, hinted
        self._controls.show_for_question(card)
        self.frame.display.show_card(card, self.collection.settings, revealed=False)
        question = Question(card, self.frame.display.board)
        question.answered.connect(partial(self._answer, question, card))
        self._show_beside_board(Phase.QUESTION, question)
        self._clock.start(from_ms, self.sitting.ms_left)

    def _answer(self, question: Question, card: Card, responses: list[Response]) -> None:
        if self.phase is not Phase.QUESTION:
            return
        ms = self._clock.stop()
        try:
            self.sitting.answer(card, responses, ms, hinted=self._hinted)
        except StorageError as error:
            self._clock.hold(ms)
            question.entry.show_error(
                f"Your answer was not saved. {error} Press Enter to try again."
            )
            return
        if self.sitting.stops_for_feedback:
            self._show_feedback()
        else:
            self._controls.show_verdict_line()
            self._next()

    def _run_out(self) -> None:
        # A full disk must not keep the sitting going. It then sets no record.
        with suppress(StorageError):
            self.sitting.run_out()
        self._summarise()

    def _show_feedback(self) -> None:
        last = self.sitting.answered[-1]
        self._controls.show_for_feedback()
        self.frame.display.show_card(
            as_answered(last.card, last.verdict, self.collection.skills_met),
            self.collection.settings,
            revealed=True,
        )
        # A new look for the same feedback leaves it as open as it was.
        shown = self.content if isinstance(self.content, Feedback) else None
        is_open = shown.is_open if shown else self.collection.settings.full_feedback
        feedback = Feedback(self.collection, last.card, last.verdict, last.record, is_open=is_open)
        self._show_beside_board(Phase.FEEDBACK, feedback)
        self._controls.go_on.setAccessibleDescription(self.content.accessibleName())

    def _summarise(self) -> None:
        self._clock.stop()
        self._leave_sitting()
        if self.sitting.why_empty:
            self.context.notify.emit(self.sitting.why_empty)
        if self.sitting.why_empty or (self.sitting.waiting and not self.sitting.answered):
            QTimer.singleShot(0, self, self.context.close_page.emit)
            return
        self._show_whole_page(Phase.SUMMARY, result_view(self.context, self.sitting.result()))
        self.context.work_ended.emit()

    def _show_whole_page(self, phase: Phase, content: QWidget) -> None:
        self._whole_page.refill(content)
        self._views.setCurrentIndex(0)
        self._present(phase, content)

    def _show_beside_board(self, phase: Phase, content: QWidget) -> None:
        self.frame.show_content(content)
        self._views.setCurrentWidget(self.frame)
        self._present(phase, content)

    def _present(self, phase: Phase, content: QWidget) -> None:
        self.phase, self.content = phase, content
        if phase is not Phase.SUMMARY:
            self._restock.start()
        if self.isVisible():
            self.enter()
