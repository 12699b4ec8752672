"""The verdict on an answer, the working, and the truth beside the rule."""

from PySide6.QtWidgets import QWidget

from lasttake_core.cards.answers import ChoiceAnswer
from lasttake_core.cards.card import Card
from lasttake_core.cards.comparison import compare
from lasttake_core.cards.marking import Verdict
from lasttake_core.cube import NEGLIGIBLE, priced
from lasttake_core.decks.slips import slip_title
from lasttake_core.text import wording
from lasttake_desktop.pictures import view_of
from lasttake_desktop.screens.stage import pictures_of
from lasttake_desktop.widgets.layout import STRETCH, Item, column, framed, row
from lasttake_desktop.widgets.rich_text import working
from lasttake_desktop.widgets.text import label, paragraph


class Feedback(QWidget):
    def __init__(self, card: Card, verdict: Verdict, ms: int | None) -> None:
        super().__init__()
        tone = "right" if verdict.right else "wrong"
        self.headline = paragraph(_headline(card, verdict), tone)
        time = label("" if ms is None else wording.seconds(ms / 1000), "muted")
        self.details = _details(card, verdict)
        banner = column(
            row().add(self.headline, stretch=1).add(time),
            *map(paragraph, self.details),
            gap=3,
            margin=11,
        )
        items: list[Item] = [
            paragraph(card.statement, "small"),
            framed(banner, tone),
            working(card.steps),
        ]
        remarks = list(card.remarks)
        if comparison := compare(card):
            items.append(view_of(comparison.table))
            remarks.insert(0, comparison.remark)
        if note := "\n".join(remarks).strip():
            items.append(paragraph(note, "small"))
        if card.situation:
            items += map(view_of, pictures_of(card, revealed=True))
        self.setLayout(column(*items, STRETCH, gap=9))
        self.setAccessibleName(". ".join((self.headline.text(), *self.details)))


def _headline(card: Card, verdict: Verdict) -> str:
    if verdict.right:
        return f"✓  Correct: {verdict.main.given}"
    if verdict.main.right:
        return "✗  Right at the end, but not on the way"
    return f"✗  The answer is {_quoted(card, str(card.answer))}"


def _quoted(card: Card, answer: str) -> str:
    return f"“{answer}”" if isinstance(card.answer, ChoiceAnswer) else answer


def _details(card: Card, verdict: Verdict) -> list[str]:
    lines = [
        f"{part.question} It is {part.answer}, not {marked.given}."
        for part, marked in zip(card.lead_in, verdict.lead_in, strict=True)
        if not marked.right
    ]
    if right := [f"✓ {marked.given}" for marked in verdict.lead_in if marked.right]:
        lines.insert(0, "On the way:  " + "   ".join(right))
    lost = verdict.equity_lost or 0
    if not verdict.main.right:
        cost = f": {priced(lost)}" if lost >= NEGLIGIBLE else ""
        if verdict.equity_lost is not None and not cost:
            cost = ". That is right in truth, but this card asks for the rule"
        lines.append(f"You said {_quoted(card, verdict.main.given)}{cost}.")
    elif not verdict.main.is_answer_shown:
        lines.append(f"The working gives {_quoted(card, str(card.answer))}.")
    if verdict.slip:
        lines.append(f"{slip_title(verdict.slip.id)}. {verdict.slip.explanation}")
    return lines
