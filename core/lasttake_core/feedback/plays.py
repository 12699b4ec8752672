"""A play set beside the best: as arrows on the board, and in a table."""

from msgspec.structs import replace

from lasttake_core.cards.answers import PlayAnswer
from lasttake_core.cards.board_view import compared
from lasttake_core.cards.card import Card
from lasttake_core.cards.marking import Verdict
from lasttake_core.cards.pictures import Table
from lasttake_core.text.numbers import fixed

BOTH_ARROWS = "The solid arrows are the best play, and the dashed ones yours."


def as_answered(card: Card, verdict: Verdict) -> Card:
    """With the learner's own play drawn on its board."""
    if not isinstance(card.answer, PlayAnswer):
        return card
    return replace(card, marks=compared(verdict.main.given, str(card.answer)))


def plays_table(answer: PlayAnswer, best_few: int, chosen: str = "") -> Table:
    ranked = sorted(answer.ids, key=lambda play: (play != str(answer), answer.loss(play)))
    shown = list(dict.fromkeys([*ranked[:best_few], *filter(None, [chosen])]))
    rows = tuple(
        (play, fixed(answer.loss(play)), answer.figures[answer.ids.index(play)]) for play in shown
    )
    highlights = ((shown.index(chosen), 0),) if chosen else ()
    return Table(("Play", "Loses", answer.figure_name), rows, highlights=highlights)
