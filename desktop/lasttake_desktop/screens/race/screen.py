"""A race in play. Every turn looks the same, so nothing hints that a cube decision is near."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from lasttake_core.backgammon.cube import CubeAction
from lasttake_core.backgammon.moves import Roll
from lasttake_core.backgammon.moving import IllegalPlayError, Moving, read_moves
from lasttake_core.backgammon.setup import Setup
from lasttake_core.cards.card import Card
from lasttake_core.errors import StorageError
from lasttake_core.feedback.tutor import Explained, explained
from lasttake_core.play import referee, review
from lasttake_core.play.referee import Choice, RaceDecision, RaceRecord
from lasttake_core.play.rules import Game, TurnPhase
from lasttake_core.worker import WorkerError
from lasttake_desktop.drawing.board import play_input
from lasttake_desktop.drawing.board.scene import game_scene
from lasttake_desktop.screens.card_frame import CardFrame
from lasttake_desktop.screens.race import tutor
from lasttake_desktop.screens.race.review import ReviewPage
from lasttake_desktop.shell import commands
from lasttake_desktop.shell.background import Latest
from lasttake_desktop.shell.context import Context
from lasttake_desktop.shell.page import Page
from lasttake_desktop.widgets import dialogs
from lasttake_desktop.widgets.button import Button, EnterButton, keyed
from lasttake_desktop.widgets.controls import Switch
from lasttake_desktop.widgets.layout import STRETCH, Item, column, framed, row
from lasttake_desktop.widgets.text import label, paragraph

COUNTS_KEY = "Ctrl+K"
_TURNS_TOLD = 4
_PLAYING, _STOPPED = "A race against the solver", "The tutor stops you"
_SECOND_TRY = "You have seen the answer, so this decision is not marked."


class RaceScreen(Page):
    """Without a setup it goes on with the race that is in play."""

    # How long the solver's dice, and then its play, stay on show.
    pause_ms = 420

    def __init__(self, context: Context, setup: Setup | None, is_replay: bool = False) -> None:
        super().__init__(context)
        races = self.collection.races
        self.record: RaceRecord | None = None if setup else races.in_play()
        self._job = Latest(context.cards)
        self._pause = QTimer(self, singleShot=True)
        self._pause.timeout.connect(self._go_on)
        # What the pause leads to.
        self._then: Callable[[], None] = self._prompt
        self._focus: QWidget = self
        self._explained: Explained | None = None
        self._build()
        if setup:
            self._job.run(
                context.in_worker(races.starter(setup, is_replay=is_replay)), self._arrived
            )

    def _build(self) -> None:
        self.counts = Switch("Pip counts", False, lambda _: self._show_counts())
        self.counts.setToolTip(commands.native(COUNTS_KEY))
        self.counts.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        QShortcut(QKeySequence(COUNTS_KEY), self, self.counts.click)
        end = Button("End it at once…", self._play_out, "quiet")
        end.setToolTip("The solver plays out both sides, and nothing more is marked.")
        self._playing, self._ways = framed(row(end, self.counts)), row(gap=4)
        leave = self.context.key_button(commands.BACK, "Leave for now")
        self._caption, self._told = label(_PLAYING, "small"), paragraph(role="muted")
        self._offers = row()
        self._offering = framed(self._offers)
        self.frame = CardFrame(
            row(leave, STRETCH, self._playing, self._ways),
            row(self._caption),
            column(self._told, self._offering, gap=0),
        )
        self.board = self.frame.display.board
        self.board.glides = self.collection.settings.glide
        self.setLayout(column(self.frame))

    @property
    def is_waiting(self) -> bool:
        """For the player."""
        return self._focus is not self

    @property
    def card(self) -> Card | None:
        return self._explained.card if self._explained else None

    def restyle(self) -> None:
        if self._explained:
            tutor.explain(self.context, self.frame, self._explained)

    def enter(self) -> None:
        if self.record and not self.is_waiting:
            self._prompt()
        self._focus.setFocus()

    def leave(self) -> None:
        self._pause.stop()
        if self.record:
            self._job.drop()

    def dispose(self) -> None:
        self._pause.stop()
        self._job.drop()

    def undo(self) -> None:
        if self.board.moving and self.board.moving.made:
            self.board.change(Moving.taken_back)
        elif self._explained:
            self._try_again()
        else:
            self.context.notify.emit("A decision in a race stands once it is made.")

    def _decide(self, choice: Choice | None = None) -> None:
        assert self.record
        self._show_panel()
        is_on = self.collection.settings.tutor
        job = self.context.in_worker(referee.advance, self.record, choice, tutor=is_on)
        self._job.run(job, self._arrived)

    def _play_out(self) -> None:
        question = (
            "End this race now?\n\nThe solver plays both sides to the finish, and nothing more "
            "is marked."
        )
        is_sure = dialogs.confirm(self.window(), question, "End the race")
        # The race goes on behind the question, and may be over by the answer.
        if not self.record or self.record.is_over:
            return
        if is_sure:
            self._pause.stop()
            self._show_panel(paragraph("Playing it out…", "question"))
            self._job.run(self.context.in_worker(referee.play_out, self.record), self._arrived)
        else:
            self._focus.setFocus()

    def _arrived(self, done: Future[RaceRecord]) -> None:
        if self._has_failed(done) or not self._saved(done.result(), partial(self._arrived, done)):
            return
        last = next(reversed(done.result().entries), None)
        if last and not (last.marked.action or last.by_hand):
            self._show_play(last)
        else:
            self._prompt()

    def _has_failed(self, done: Future[Any]) -> bool:
        if isinstance(error := done.exception(), WorkerError):
            # The race is stored as it stood, to go on with.
            self.context.notify.emit(str(error))
            self.back()
        return isinstance(error, WorkerError)

    def _saved(self, record: RaceRecord, again: Callable[[], None]) -> bool:
        try:
            self.collection.races.save(record)
        except StorageError as cause:
            retry = Button("Save it again", again, "primary")
            self._show_panel(
                paragraph(f"Not saved. {cause}", "problem"), row(retry, STRETCH), focus=retry
            )
            return False
        self.record = record
        return True

    def _show_play(self, entry: RaceDecision) -> None:
        """The checkers move while their own dice still show."""
        assert self.record
        moved = replace(entry.setup, sides=self.record.game.setup.sides)
        self._show_board(replace(self.record.game, setup=moved))
        self.board.glide(entry.seat, read_moves(entry.marked.chosen))
        self._after_pause(self._prompt)

    def _stop_at(self, error: RaceDecision, done: Future[Explained]) -> None:
        if self._has_failed(done):
            return
        self._set_stop(done.result())
        feedback = tutor.explain(self.context, self.frame, done.result())
        self._focus = EnterButton("Go on", partial(self._leave_stop, RaceRecord.gone_on))
        self._focus.setAccessibleDescription(feedback.accessibleName())
        self._offers.refill(tutor.again_button(self._try_again), STRETCH, self._focus)
        self._ways.refill(*tutor.ways_on(self.context, error))
        self._focus.setFocus()

    def _set_stop(self, shown: Explained | None) -> None:
        self._explained = shown
        self._caption.setText(_STOPPED if shown else _PLAYING)
        self._playing.setVisible(not shown)
        self._told.setVisible(not shown)
        self._offering.setVisible(bool(shown))
        self._offers.refill()
        self._ways.refill()

    def _try_again(self) -> None:
        self._leave_stop(RaceRecord.taken_back)

    def _leave_stop(self, how: Callable[[RaceRecord], RaceRecord]) -> None:
        assert self.record
        if self._saved(how(self.record), partial(self._leave_stop, how)):
            self._prompt()

    def _prompt(self) -> None:
        assert self.record
        record, game = self.record, self.record.game
        if record.before_error:
            error = record.entries[-1]
            self._show_panel()
            tutor.announce_error(self.context, self.frame, error)
            self._job.run(self.context.in_worker(explained, error), partial(self._stop_at, error))
            return
        if record.is_over:
            context = self.context
            context.close_page.emit()
            context.open_page.emit(ReviewPage(context, record))
            return
        self._show_board(game)
        told = (
            review.told(each)
            for each in record.standing
            if each.marked.action is not CubeAction.NO_DOUBLE
        )
        lines = [
            *list(told)[-_TURNS_TOLD:],
            *[_SECOND_TRY] * (record.is_answer_known and record.awaits_player),
        ]
        self._told.setText("\n".join(lines))
        if not record.awaits_player:
            self._show_panel()
            self._after_pause(self._decide, at_once=game.phase is TurnPhase.CUBE)
        elif game.setup.roll:
            self._ask_play(Moving.of(game.situation.position.roller, game.setup.roll))
        elif game.phase is TurnPhase.CUBE:
            roll = EnterButton("Roll", partial(self._decide, CubeAction.NO_DOUBLE))
            verb = CubeAction.DOUBLE.label(redouble=game.setup.cube_seat is not None)
            double = self._button(verb, CubeAction.DOUBLE, "D")
            self._show_panel(
                paragraph("Your turn.", "question"), row(roll, double, STRETCH), focus=roll
            )
        else:
            keys = {CubeAction.TAKE: "T", CubeAction.PASS: "P"}
            if game.situation.may_beaver:
                keys[CubeAction.BEAVER] = "B"
            replies = (self._button(reply.label(), reply, key) for reply, key in keys.items())
            # Neither has the focus, so that an Enter meant for a roll takes nothing.
            question = paragraph(f"Your opponent doubles to {2 * game.setup.cube}.", "question")
            self._show_panel(question, row(*replies, STRETCH), focus=question)

    def _button(self, text: str, action: CubeAction, key: str) -> Button:
        return keyed(text, partial(self._decide, action), key)

    def _ask_play(self, moving: Moving) -> None:
        self.board.begin(moving)
        entry, problem = play_input.PlayInput(self.board, "Done"), paragraph(role="problem")

        def play(text: str) -> None:
            try:
                side = moving.typed(text).side
            except IllegalPlayError as error:
                problem.setText(str(error))
            else:
                self.board.show_scene(self.board.scene)
                self._decide(side)

        entry.entered.connect(play)
        entry.refused.connect(problem.setText)
        entry.changed.connect(problem.clear)
        question = paragraph(f"You have {Roll.of(*moving.dice)} to play.", "question")
        self._show_panel(question, entry, paragraph(play_input.HELP, "small"), problem, focus=entry)

    def _after_pause(self, then: Callable[[], None], *, at_once: bool = False) -> None:
        self._then = then
        self._pause.start(0 if at_once else self.pause_ms)

    def _go_on(self) -> None:
        self._then()

    def _show_board(self, game: Game) -> None:
        self.board.show_scene(
            game_scene(game, self.collection.settings, show_pips=self.counts.isChecked())
        )

    def _show_counts(self) -> None:
        self.board.show_pips(self.counts.isChecked())

    def _show_panel(self, *items: Item, focus: QWidget | None = None) -> None:
        self._set_stop(None)
        self.frame.show_content(framed(column(*items, STRETCH, gap=14)))
        self._focus = focus or self
        self._focus.setFocus()
