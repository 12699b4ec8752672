"""Works a missed card again step by step, to find where it went wrong."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from lasttake_core.cards.answers import NumberAnswer
from lasttake_core.cards.card import Card
from lasttake_core.cards.marking import mark_part
from lasttake_core.cards.response import Response
from lasttake_core.step import Step, Steps


def can_diagnose(card: Card) -> bool:
    return len(card.steps) > 1 and any(map(_is_asked, card.steps))


def step_answer(step: Step) -> NumberAnswer:
    """What a numeric step expects. Its figure is right as it is printed, too."""
    value = float(step.value)
    return NumberAnswer(value, step.tolerance, step.unit, step.places, (round(value, step.places),))


class Diagnosis(Struct, frozen=True):
    """It ends at the first wrong figure, or when every figure has been given."""

    steps: Steps
    # The step that is asked, or that went wrong. Past the last step when all were right.
    place: int
    went_wrong: bool = False

    @classmethod
    def of(cls, card: Card) -> Self:
        return cls(card.steps, _next_asked(card.steps, 0))

    @property
    def asked(self) -> Step | None:
        """None once it has ended."""
        return None if self.went_wrong or self.place == len(self.steps) else self.steps[self.place]

    @property
    def wrong_step(self) -> Step | None:
        return self.steps[self.place] if self.went_wrong else None

    @property
    def wrong_skill(self) -> str:
        """Empty unless a step went wrong, and it exercises a skill."""
        return self.wrong_step.skill if self.wrong_step else ""

    def after(self, response: Response) -> Self:
        """With this response to the step that is asked."""
        if self.asked is None:
            return self
        if mark_part(step_answer(self.asked), response).right:
            return replace(self, place=_next_asked(self.steps, self.place + 1))
        return replace(self, went_wrong=True)


def _is_asked(step: Step) -> bool:
    """A step whose value is text is a conclusion, and is only shown."""
    return not isinstance(step.value, str)


def _next_asked(steps: Steps, start: int) -> int:
    return next((n for n in range(start, len(steps)) if _is_asked(steps[n])), len(steps))
