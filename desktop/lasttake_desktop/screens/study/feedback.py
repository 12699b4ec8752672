"""The verdict on an answer. One key opens all that the first view leaves out."""

from PySide6.QtGui import QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QWidget

from lasttake_core import wording
from lasttake_core.cards.card import Card
from lasttake_core.cards.marking import Verdict
from lasttake_core.collection import AnswerRecord, Collection
from lasttake_core.feedback.details import as_answered, in_full
from lasttake_core.feedback.first_view import first_view
from lasttake_core.feedback.own_method import working_of
from lasttake_core.study.form import is_in_time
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
from lasttake_desktop.widgets.text import breakable, label, paragraph, unbroken_sums

MORE_KEY = "M"


class Feedback(QWidget):
    accessible_role = Role.Grouping

    def __init__(
        self,
        collection: Collection,
        card: Card,
        verdict: Verdict,
        record: AnswerRecord | None,
        *,
        is_open: bool,
    ) -> None:
        """A decision made in a race has no `record`."""
        super().__init__()
        self._card, self.is_open = card, is_open
        self._met = collection.skills_met if record else collection.skills_in_use
        self.view = view = first_view(card, verdict, self._met)
        self.headline = paragraph(view.headline, view.look)
        top = row().add(self.headline, stretch=1).add(*_time(collection, record))
        # Run together, they take fewer lines from the working.
        sentences = [paragraph(" ".join(view.sentences))] if view.sentences else []
        banner = framed(column(top, *sentences, gap=3, margin=11), view.look)
        self._more = Button("", self.toggle, "quiet", MORE_KEY)
        self._collection, self._always = collection, row()
        self._body = column(*self._items(), gap=6)
        keys = row(self._more, STRETCH, self._always)
        self.setLayout(
            column(paragraph(card.statement, "muted"), banner, self._body, keys, STRETCH, gap=6)
        )
        self._label_keys()
        if view.has_more:
            QShortcut(QKeySequence(MORE_KEY), self, self.toggle).setAutoRepeat(False)
        else:
            self._more.hide()
        self.setAccessibleName(" ".join((f"{view.headline}.", *view.sentences)))

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            announce(self, self.accessibleName())

    def toggle(self) -> None:
        self.is_open = not self.is_open
        self._body.refill(*self._items())
        self._label_keys()

    def _label_keys(self) -> None:
        self._more.setText("Show less" if self.is_open else "Show more")
        self._always.refill(*([self._keep_open()] if self.is_open and self.view.has_more else []))

    def _keep_open(self) -> Switch:
        change, settings = self._collection.change_settings, self._collection.settings
        return Switch("Keep this open", settings.full_feedback, lambda on: change(full_feedback=on))

    def _items(self) -> list[Item]:
        card, view = self._card, self.view
        steps = working_of(card, card.steps, self._met) if self.is_open else view.working
        items: list[Item] = (
            [paragraph(f"Note: {breakable(card.note)}", "strong")] if card.note else []
        )
        if view.rule:
            rule = (
                paragraph(view.rule.title, "strong"),
                paragraph(unbroken_sums(view.rule.rule), "muted"),
            )
            items.append(column(*rule, gap=0))
        items += [working(steps, large=not (view.method and view.method.steps))] if steps else []
        truth: list[Item] = [paragraph(view.truth)] if view.truth else []
        if view.method and view.method.steps:
            items.append(
                column(
                    label(view.method.title, "strong"), working(view.method.steps), *truth, gap=2
                )
            )
            truth = []
        # Without a board, the card's pictures take its place.
        if card.situation:
            pictures = in_full(card, self._met).pictures if self.is_open else view.pictures
            items += map(view_of, pictures)
        return [*items, *truth, *(paragraph(remark, "small") for remark in card.remarks)]


def _time(collection: Collection, record: AnswerRecord | None) -> list[Item]:
    if record is None or record.ms is None:
        return []
    skill = collection.catalogue.skills.get(record.skill)
    taken = wording.seconds(record.ms / 1000)
    if skill is None:
        return [label(taken, "small")]
    if is_in_time(record, skill):
        return [label(f"{taken}, inside the {skill.seconds:g} s target", "in-time")]
    return [label(f"{taken} (target {skill.seconds:g} s)", "small")]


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
            self.collection,
            self._card,
            self._verdict,
            self._record,
            is_open=self.collection.settings.full_feedback,
        )
        self.frame.display.show_card(
            as_answered(self._card, self._verdict, self.collection.skills_met),
            self.collection.settings,
            revealed=True,
        )
        self.frame.show_content(self.feedback)
        self._back.setFocus()

    restyle = enter
