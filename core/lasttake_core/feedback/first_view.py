"""The verdict, the one sentence that decides it, the working, and one line of truth."""

import re
from collections.abc import Container, Iterator
from dataclasses import replace
from enum import StrEnum

from msgspec import Struct

from lasttake_core.cards.answers import ChoiceAnswer, PlayAnswer
from lasttake_core.cards.card import Card
from lasttake_core.cards.marking import Verdict
from lasttake_core.cards.pictures import DiceGrid, Picture, SplitBar
from lasttake_core.cube import HALVES, NEGLIGIBLE, CubeAction, cost, half_costs, priced
from lasttake_core.decks.lessons import rule_line
from lasttake_core.decks.slips import slip_title
from lasttake_core.feedback.plays import BOTH_ARROWS, plays_table
from lasttake_core.feedback.truth_line import truth_line
from lasttake_core.step import Steps

# The numbers on show, not counting the time taken. Arithmetic is left out until the view fits.
MOST_NUMBERS = 14
_BEST_PLAYS = 2
_NUMBER = re.compile(r"\d+(?:\.\d+)?|½")


class Look(StrEnum):
    RIGHT = "right"
    # Accepted, though another action is better.
    NEAR = "near"
    WRONG = "wrong"

    @classmethod
    def of(cls, right: bool, equity_lost: float | None = None) -> "Look":
        if not right:
            return cls.WRONG
        return cls.NEAR if (equity_lost or 0) >= NEGLIGIBLE else cls.RIGHT

    @property
    def mark(self) -> str:
        return _MARKS[self]


_MARKS = {Look.RIGHT: "✓", Look.NEAR: "≈", Look.WRONG: "✗"}


class FirstView(Struct, frozen=True):
    look: Look
    headline: str
    # What was said and what it cost, then why.
    sentences: tuple[str, ...]
    working: Steps
    # Those of the card's pictures that are part of its working.
    pictures: tuple[Picture, ...]
    truth: str
    remarks: tuple[str, ...]


def first_view(card: Card, verdict: Verdict, met: Container[str]) -> FirstView:
    """`met` holds the ids of the skills that the learner knows of."""
    look = Look.of(verdict.right, verdict.equity_lost)
    headline = _headline(card, verdict, look)
    sentences = (*_lead_in(card, verdict), *_response(card, verdict, look), *_why(card, verdict))
    if _turns_on_score(card):
        rest = (sentence for sentence in sentences if sentence != card.reason)
        headline, sentences = card.reason, (f"{headline}.", *rest)
    headline = f"{look.mark}  {headline}"
    if isinstance(card.answer, PlayAnswer):
        plays = (plays_table(card.answer, _BEST_PLAYS, verdict.main.given),)
        legend = "" if verdict.main.is_answer_shown else BOTH_ARROWS
        return FirstView(look, headline, sentences, (), plays, legend, card.remarks)
    truth = truth_line(card, met)
    room = MOST_NUMBERS - _numbers(headline, *sentences, truth)
    working = _working(card, verdict, room)
    remarks = card.remarks if _numbers(*working, *card.remarks) <= room else ()
    pictures = tuple(each for each in card.pictures if isinstance(each, DiceGrid | SplitBar))
    return FirstView(look, headline, sentences, working, pictures, truth, remarks)


def _turns_on_score(card: Card) -> bool:
    """The reason is then the chance against the take point, and that is the news."""
    is_decision = isinstance(card.answer, ChoiceAnswer) and card.answer.is_cube_decision
    return bool(is_decision and card.reason and card.situation and card.situation.score)


def _numbers(*shown: object) -> int:
    return sum(len(_NUMBER.findall(str(each))) for each in shown)


def _headline(card: Card, verdict: Verdict, look: Look) -> str:
    given = verdict.main.given
    if look is Look.RIGHT:
        return f"Correct: {given}"
    if look is Look.NEAR:
        return f"Close enough: {given}" if card.is_judgement else f"Right by the rule: {given}"
    if verdict.main.right:
        return "Right at the end, but not on the way"
    return f"The answer is {_quoted(card, str(card.answer))}"


def _quoted(card: Card, answer: str) -> str:
    return f"“{answer}”" if isinstance(card.answer, ChoiceAnswer) else answer


def _lead_in(card: Card, verdict: Verdict) -> Iterator[str]:
    for part, marked in zip(card.lead_in, verdict.lead_in, strict=True):
        if not marked.right:
            yield f"{part.question} It is {part.answer}, not {marked.given}."


def _response(card: Card, verdict: Verdict, look: Look) -> Iterator[str]:
    lost, given = verdict.equity_lost or 0, _quoted(card, verdict.main.given)
    if not verdict.main.right:
        yield f"You said {given}: {priced(lost)}." if lost >= NEGLIGIBLE else f"You said {given}."
        yield from _both_halves(card, verdict.main.given)
    elif lost >= NEGLIGIBLE:
        yield f"On this board “{_best_option(card)}” is better, by {lost:.3f}."
    elif not (verdict.main.is_answer_shown or isinstance(card.answer, ChoiceAnswer)):
        yield f"The answer is {card.answer}, and that is near enough."


def _both_halves(card: Card, given: str) -> Iterator[str]:
    """At the board one pays for one's own half only, so an import's figure can be lower."""
    answer = card.answer
    if not (card.truth and isinstance(answer, ChoiceAnswer) and answer.is_cube_decision):
        return
    action = CubeAction(answer.ids[answer.labels.index(given)])
    if action not in HALVES:
        return
    own, reply = half_costs(action, card.truth)
    implied = HALVES[action][1].label().lower()
    if min(own, reply) >= NEGLIGIBLE:
        yield f"That is {own:.3f} as the doubler, and the rest for the {implied} that it implies."
    elif reply >= NEGLIGIBLE and HALVES[action][0] is CubeAction.NO_DOUBLE:
        yield f"Holding the cube is right, but that answer implies a {implied}."


def _best_option(card: Card) -> str:
    answer, truth = card.answer, card.truth
    if isinstance(answer, PlayAnswer):
        return str(answer)
    assert isinstance(answer, ChoiceAnswer)
    assert truth
    return answer.label(min(answer.ids, key=lambda action: cost(CubeAction(action), truth)))


def _why(card: Card, verdict: Verdict) -> Iterator[str]:
    slip = verdict.slip
    if card.reason:
        yield card.reason
    if slip and slip.explanation != card.reason:
        yield f"{slip_title(slip.id)}. {slip.explanation}"
    elif not card.reason and (line := rule_line(card.skill)):
        yield line


def _working(card: Card, verdict: Verdict, room: int) -> Steps:
    """Steps lose their arithmetic from the first on, those of the skill in question last."""
    # A reason says what the conclusion would.
    steps = list(card.steps[:-1] if card.reason else card.steps)
    in_question = verdict.slip.skill if verdict.slip else card.skill
    places = sorted(range(len(steps)), key=lambda place: steps[place].skill == in_question)
    for place in places[:-1]:
        if _numbers(*steps) > room:
            steps[place] = replace(steps[place], working="")
    return tuple(steps)
