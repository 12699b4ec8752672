"""Marks what the learner typed. Marking never solves."""

from collections.abc import Sequence

from msgspec import Struct

from lasttake_core.cards import cube_play
from lasttake_core.cards.answers import ChoiceAnswer, NumberAnswer
from lasttake_core.cards.card import Card, Slip
from lasttake_core.cards.typed import Typed
from lasttake_core.cards.value import Player
from lasttake_core.step import Step
from lasttake_core.text.numbers import number, with_unit


class Reply(Struct, frozen=True):
    """One answer, tidied for showing."""

    given: str
    right: bool


class Verdict(Struct, frozen=True):
    main: Reply
    lead_in: tuple[Reply, ...] = ()
    slip: Slip | None = None
    # Set for a cube decision: its cost against the truth, whatever it was marked by.
    equity_lost: float | None = None
    # Set where a chance was asked for: the learner's figure, as the roller's chance.
    roller_chance: float | None = None

    @property
    def right(self) -> bool:
        return all(reply.right for reply in (self.main, *self.lead_in))


def mark(card: Card, text: str, lead_in: Sequence[str] = ()) -> Verdict:
    """Raises UnreadableAnswerError for something that is no answer."""
    numbers = [
        (part.answer, part.answer.read(typed))
        for part, typed in zip(card.lead_in, lead_in, strict=True)
    ]
    replies = tuple(_reply(answer, typed) for answer, typed in numbers)
    answer = card.answer
    if isinstance(answer, ChoiceAnswer):
        option = answer.read(text)
        lost = None
        if answer.plays and card.truth:
            lost = cube_play.cost(answer.plays[answer.options.index(option)], card.truth)
        slip = next((slip for slip in card.slips if slip.answer == option), None)
        return Verdict(
            Reply(option, option in answer.right), replies, slip, lost, _roller_chance(numbers)
        )
    typed = answer.read(text)
    main = _reply(answer, typed)
    slip = None if main.right else _nearest_slip(card.slips, answer, typed)
    return Verdict(main, replies, slip, None, _roller_chance([*numbers, (answer, typed)]))


def step_is_right(step: Step, text: str) -> bool:
    """Marks one numeric step of a card that is being worked through."""
    value = float(step.value)
    also = (round(value, step.places),)
    answer = NumberAnswer(value, step.tolerance, step.unit, step.places, also)
    return answer.accepts(answer.read(text))


def _reply(answer: NumberAnswer, typed: Typed) -> Reply:
    given = f"{typed.bound} {with_unit(number(typed.value), answer.unit)}".strip()
    return Reply(given, answer.accepts(typed))


def _nearest_slip(slips: Sequence[Slip], answer: NumberAnswer, typed: Typed) -> Slip | None:
    near = [slip for slip in slips if answer.is_near(typed.value, float(slip.answer))]
    return min(near, key=lambda slip: abs(typed.value - float(slip.answer)), default=None)


def _roller_chance(numbers: Sequence[tuple[NumberAnswer, Typed]]) -> float | None:
    for answer, typed in numbers:
        if answer.chance_of and not typed.bound:
            return typed.value if answer.chance_of is Player.ROLLER else 100 - typed.value
    return None
