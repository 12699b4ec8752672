"""The verdict on an answer. One key opens all that the first view leaves out."""

from PySide6.QtGui import QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QWidget

from lasttake_core import wording
from lasttake_core.cards.card import Card
from lasttake_core.cards.marking import Verdict
from lasttake_core.collection import Collection
from lasttake_core.feedback.details import as_answered, in_full
from lasttake_core.feedback.first_view import first_view
from lasttake_desktop.drawing.pictures import view_of
from lasttake_desktop.screens.card_frame import CardFrame
from lasttake_desktop.shell import commands
from lasttake_desktop.shell.context import Context
from lasttake_desktop.shell.page import Page
from lasttake_desktop.widgets.access import Role, announce
from lasttake_desktop.widgets.button import Button
from lasttake_desktop.widgets.controls import Switch
from lasttake_desktop.widgets.layout import STRETCH, Item, column, framed, row
from lasttake_desktop.widgets.rich_text import working
from lasttake_desktop.widgets.text import label, paragraph

MORE_KEY = "M"


class Feedback(QWidget):
    accessible_role = Role.Grouping

    def __init__(
        self, collection: Collection, card: Card, verdict: Verdict, ms: int | None, *, is_open: bool
    ) -> None:
        super().__init__()
        self._card, self.is_open = card, is_open
        self._met = collection.skills_met
        self.view = view = first_view(card, verdict, self._met)
        self.headline = paragraph(view.headline, view.look)
        time = label("" if ms is None else wording.seconds(ms / 1000), "muted")
        top = row().add(self.headline, stretch=1).add(time)
        sentences = (paragraph(sentence, "prose") for sentence in view.sentences)
        banner = framed(column(top, *sentences, gap=5, margin=14), view.look)
        self._more = Button("", self.toggle, "quiet")
        self._collection, self._always = collection, row()
        self._body = column(*self._items(), gap=12)
        keys = row(self._more, STRETCH, self._always)
        self.setLayout(column(banner, self._body, keys, STRETCH, gap=10))
        self._label_keys()
        QShortcut(QKeySequence(MORE_KEY), self, self.toggle).setAutoRepeat(False)
        self.setAccessibleName(" ".join((f"{view.headline}.", *view.sentences)))

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            announce(self, self.accessibleName())

    def toggle(self) -> None:
        self.is_open = not self.is_open
        self._body.refill(*self._items())
        self._label_keys()

    def _label_keys(self) -> None:
        self._more.setText(f"{'Less' if self.is_open else 'More'}  {MORE_KEY}")
        self._always.refill(*([self._keep_open()] if self.is_open else []))

    def _keep_open(self) -> Switch:
        change, settings = self._collection.change_settings, self._collection.settings
        return Switch("Keep this open", settings.full_feedback, lambda on: change(full_feedback=on))

    def _items(self) -> list[Item]:
        card, view = self._card, self.view
        steps, size = (card.steps, 14) if self.is_open else (view.working, 16)
        items: list[Item] = [working(steps, size)] if steps else []
        items += [paragraph(view.truth)] if view.truth else []
        items += (paragraph(remark, "small") for remark in card.remarks)
        # Without a board, the card's pictures take its place.
        if card.situation:
            pictures = in_full(card, self._met).pictures if self.is_open else view.pictures
            items += map(view_of, pictures)
        return [paragraph(card.statement, "small"), *items] if self.is_open else items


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
        self.frame.display.show_card(
            as_answered(self._card, self._verdict), self.collection.settings, revealed=True
        )
        self.frame.show_content(self.feedback)
        self._back.setFocus()

    restyle = enter
