"""The verdict on an answer. One key opens all that the first view leaves out."""

from PySide6.QtGui import QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QWidget

from lasttake_core.cards.card import Card
from lasttake_core.cards.marking import Verdict
from lasttake_core.collection import Collection
from lasttake_core.feedback import first_view, in_full
from lasttake_core.text import wording
from lasttake_desktop.pictures import view_of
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
        self._always = Switch(
            "Keep this open",
            collection.settings.full_feedback,
            lambda on: collection.change_settings(full_feedback=on),
        )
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
        self._always.setVisible(self.is_open)

    def _items(self) -> list[Item]:
        card, view = self._card, self.view
        steps, size = (card.steps, 14) if self.is_open else (view.working, 16)
        items: list[Item] = [working(steps, size)] if steps else []
        items += [paragraph(view.truth)] if view.truth else []
        remarks = card.remarks if self.is_open else view.remarks
        items += (paragraph(remark, "small") for remark in remarks)
        # Without a board, the card's pictures take its place.
        if card.situation:
            pictures = in_full(card, self._met).pictures if self.is_open else view.pictures
            items += map(view_of, pictures)
        return [paragraph(card.statement, "small"), *items] if self.is_open else items
