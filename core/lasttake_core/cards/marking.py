"""Marks the learner's responses, whole or step by step. Marking never solves."""

from collections.abc import Sequence
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from lasttake_core.backgammon.cube import CubeAction, cost
from lasttake_core.cards.answers import (
    Answer,
    ChoiceAnswer,
    NumberAnswer,
    NumberResponse,
    OptionResponse,
    PlayAnswer,
    Response,
)
from lasttake_core.cards.card import Card, Slip
from lasttake_core.cards.typed import UnreadableAnswerError
from lasttake_core.formulas.working import Step, Steps
from lasttake_core.position import Player
from lasttake_core.wording import number, with_bound, with_unit


class PartVerdict(Struct, frozen=True):
    # The response, in words.
    given: str
    right: bool
    # It is the very answer that the card shows, and not another that is accepted.
    is_answer_shown: bool
    # The id of the option, if one was chosen.
    option: str = ""


class Verdict(Struct, frozen=True):
    main: PartVerdict
    lead_in: tuple[PartVerdict, ...] = ()
    slip: Slip | None = None
    # Set for a cube decision or a play: its cost against the truth, whatever it was marked by.
    equity_lost: float | None = None
    # Set where a chance was asked for: the learner's figure, as the roller's chance.
    roller_chance: float | None = None

    @property
    def right(self) -> bool:
        return all(part.right for part in (self.main, *self.lead_in))


def mark(card: Card, responses: Sequence[Response]) -> Verdict:
    """Takes a response for each part, the main one last.

    Raises UnreadableAnswerError for responses that do not fit the card.
    """
    answers = [answer for _, answer in card.parts]
    if len(responses) != len(answers):
        raise UnreadableAnswerError("Each part of the card needs one answer.")
    *lead_in, main = map(mark_part, answers, responses)
    return Verdict(
        main,
        tuple(lead_in),
        None if main.right else _slip(card, responses[-1]),
        _equity_lost(card, responses[-1]),
        _roller_chance(answers, responses),
    )


def mark_part(answer: Answer, response: Response) -> PartVerdict:
    if isinstance(answer, NumberAnswer) and isinstance(response, NumberResponse):
        figure = number(response.value)
        is_shown = (figure, response.bound) == (number(answer.value, answer.places), answer.bound)
        given = with_bound(with_unit(figure, answer.unit), response.bound)
        return PartVerdict(given, answer.accepts(response), is_shown)
    if isinstance(answer, ChoiceAnswer) and isinstance(response, OptionResponse):
        option = response.option
        if option in answer.ids:
            return PartVerdict(
                answer.label(option), option in answer.right, option == answer.right[0], option
            )
    raise UnreadableAnswerError("That is not an answer to this question.")


def _slip(card: Card, response: Response) -> Slip | None:
    if isinstance(response, OptionResponse):
        return next((slip for slip in card.slips if slip.answer == response.option), None)
    assert isinstance(card.answer, NumberAnswer)
    near = [slip for slip in card.slips if card.answer.is_near(response.value, float(slip.answer))]
    return min(near, key=lambda slip: abs(response.value - float(slip.answer)), default=None)


def _equity_lost(card: Card, response: Response) -> float | None:
    match card.answer, response:
        case PlayAnswer() as plays, OptionResponse(option):
            return plays.loss(option)
        case ChoiceAnswer(is_cube_decision=True), OptionResponse(option) if card.truth:
            return cost(CubeAction(option), card.truth)
    return None


def _roller_chance(answers: Sequence[Answer], responses: Sequence[Response]) -> float | None:
    for answer, response in zip(answers, responses, strict=True):
        match answer, response:
            case NumberAnswer(chance_of=player), NumberResponse(value, bound="") if player:
                return value if player is Player.ROLLER else 100 - value
    return None


def can_diagnose(card: Card) -> bool:
    return len(card.steps) > 1 and any(map(_is_asked, card.steps))


def step_answer(step: Step) -> NumberAnswer:
    """What a numeric step expects. Its figure is right as it is printed, too."""
    value = float(step.value)
    return NumberAnswer(value, step.tolerance, step.unit, step.places, (round(value, step.places),))


class Diagnosis(Struct, frozen=True):
    """It ends at the first wrong figure, or when every figure has been given."""

    card: Card
    # The step that is asked, or that went wrong. Past the last step when all were right.
    place: int
    went_wrong: bool = False

    @classmethod
    def of(cls, card: Card) -> Self:
        return cls(card, _next_asked(card.steps, 0))

    @property
    def steps(self) -> Steps:
        return self.card.steps

    @property
    def expected(self) -> NumberAnswer:
        """Of the step that is asked. The last takes whatever the card itself would."""
        is_last = self.place == len(self.steps) - 1
        if is_last and isinstance(self.card.answer, NumberAnswer):
            return self.card.answer
        return step_answer(self.steps[self.place])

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
        if mark_part(self.expected, response).right:
            return replace(self, place=_next_asked(self.steps, self.place + 1))
        return replace(self, went_wrong=True)


def _is_asked(step: Step) -> bool:
    """A step whose value is text is a conclusion, and is only shown."""
    return not isinstance(step.value, str)


def _next_asked(steps: Steps, start: int) -> int:
    return next((n for n in range(start, len(steps)) if _is_asked(steps[n])), len(steps))
