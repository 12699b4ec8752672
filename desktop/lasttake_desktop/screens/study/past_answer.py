"""An answer from the log, with its card as it was asked."""

from lasttake_core.cards.card import Card
from lasttake_core.feedback import as_answered
from lasttake_core.text import wording
from lasttake_desktop.screens.study.card_frame import CardFrame
from lasttake_desktop.screens.study.feedback import Feedback
from lasttake_desktop.shell import commands
from lasttake_desktop.shell.context import Context
from lasttake_desktop.shell.page import Page
from lasttake_desktop.widgets.button import Button
from lasttake_desktop.widgets.layout import STRETCH, column, row
from lasttake_desktop.widgets.text import paragraph


class PastAnswerPage(Page):
    def __init__(self, context: Context, answer_id: int) -> None:
        super().__init__(context)
        past = self.collection.past_answer(answer_id)
        self._record, self._card, self._verdict = past.record, past.card, past.verdict
        at = self._record.at
        title = self.collection.catalogue.title(self._record.skill)
        caption = f"{title}  ·  {wording.day_name(at, year=True)}, {at:%H:%M}"
        self._back = Button("←  Back", self.back, "primary")
        keys = row(STRETCH, context.key_button(commands.LESSON, "Lesson"))
        if self._card.situation:
            keys.add(context.key_button(commands.ANALYSE_CARD, "Analyse"))
        self.frame = CardFrame(keys, row(paragraph(caption, "small")), row(STRETCH, self._back))
        self.setLayout(column(self.frame))

    @property
    def card(self) -> Card:
        return self._card

    def enter(self) -> None:
        self.feedback = Feedback(
            self.collection, self._card, self._verdict, self._record.ms, is_open=True
        )
        self.frame.stage.show_card(
            as_answered(self._card, self._verdict), self.collection.settings, revealed=True
        )
        self.frame.show_content(self.feedback)
        self._back.setFocus()

    restyle = enter
