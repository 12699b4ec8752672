"""What surrounds a card in a sitting: its caption, clock and count, and the keys on offer."""

from collections.abc import Callable

from lasttake_core.cards.card import Card
from lasttake_core.cards.marking import can_diagnose
from lasttake_core.collection import Mode
from lasttake_core.decks.my_positions import VARIED
from lasttake_core.feedback.first_view import Look
from lasttake_core.study.sitting import Sitting
from lasttake_desktop.screens.card_frame import CardFrame
from lasttake_desktop.screens.study.clock import CardClock
from lasttake_desktop.shell import commands
from lasttake_desktop.shell.context import Context
from lasttake_desktop.widgets.button import EnterButton
from lasttake_desktop.widgets.controls import Meter
from lasttake_desktop.widgets.layout import STRETCH, column, framed, row
from lasttake_desktop.widgets.text import label, paragraph

_STEPS = 1000
_REASONS = {
    Mode.CHECK: "Daily check",
    Mode.NEW: "New skill",
    Mode.REVIEW: "Review",
    Mode.RETRY: "Another try",
    Mode.SPEED: "Practice for speed",
    Mode.PRACTICE: "Practice",
    Mode.TEST_OUT: "Placement test",
    Mode.EXAM: "Exam",
    Mode.SPRINT: "Sprint",
    Mode.FINAL: "Final",
}


class CardControls:
    def __init__(
        self, context: Context, sitting: Sitting, clock: CardClock, go_on: Callable[[], None]
    ) -> None:
        self._sitting, key = sitting, context.key_button
        self._caption, self._count = paragraph(role="small"), label(role="small")
        if sitting.ms_left is not None:
            clock.setProperty("role", "title")
        self._bar = Meter("Progress through the cards")
        self.go_on = EnterButton("Next", go_on)
        self.walk = key(commands.WORK_THROUGH, "Work it step by step")
        self._pass_over = key(commands.PASS_OVER, "I don't know this")
        self._undo = key(commands.UNDO, "Undo")
        self._analyse = key(commands.ANALYSE_CARD, "Analyse")
        keys = row(key(commands.BACK, "Leave"), STRETCH, gap=4)
        if not sitting.is_test:
            keys.add(key(commands.CRIB, "Crib sheet"), key(commands.LESSON, "Lesson"))
            keys.add(self._analyse, self._undo)
        title = row().add(self._caption, stretch=1).add(clock, self._count)
        self._last = row()
        footer = row(self.walk, self._pass_over, STRETCH, self.go_on)
        self.frame = CardFrame(
            keys, column(title, self._bar, gap=6), column(self._last, footer, gap=0)
        )

    def show_for_question(self, card: Card) -> None:
        # The skill's own name could give the answer away, so it waits for the feedback.
        ticket = self._sitting.waiting[0]
        parts = _REASONS[ticket.mode], self._sitting.heading(ticket)
        self._caption.setText("  ·  ".join(filter(None, parts)))
        self.show_count(len(self._sitting.answered) + 1)
        self._analyse.setEnabled(card.situation is not None)
        self.go_on.hide()
        self.walk.hide()
        self._pass_over.setVisible(self._sitting.can_pass_over)

    def show_for_feedback(self) -> None:
        last = self._sitting.answered[-1]
        skill = last.ticket.skill
        title = f"A variation of {skill.title}" if last.card.case == VARIED else skill.title
        self._caption.setText(f"{_REASONS[last.ticket.mode]}  ·  {title}")
        self.show_count(len(self._sitting.answered))
        self._pass_over.hide()
        self.go_on.setText("Next" if self._sitting.waiting else "Finish")
        self.go_on.show()
        self.walk.setVisible(not last.verdict.right and can_diagnose(last.card))

    def show_verdict_line(self) -> None:
        """The verdict on the card before, in a sitting that does not stop for feedback."""
        if line := self._sitting.verdict_line:
            look = Look.of(self._sitting.answered[-1].verdict.right)
            self._last.refill(framed(row(paragraph(line, look), margin=12), look))

    def show_count(self, place: int) -> None:
        words, share = self._sitting.progress(place)
        self._count.setText(words)
        self._bar.show_share(round(_STEPS * share), _STEPS)
        self._undo.setEnabled(self._sitting.can_undo)
