"""The verdict, the one sentence that decides it, the working, and one line of truth."""

from collections.abc import Container, Iterator
from enum import StrEnum

from msgspec import Struct

from lasttake_core.backgammon.cube import HALVES, NEGLIGIBLE, CubeAction, cost, half_costs, priced
from lasttake_core.cards.answers import ChoiceAnswer, PlayAnswer
from lasttake_core.cards.card import Card
from lasttake_core.cards.marking import Verdict
from lasttake_core.cards.pictures import DiceGrid, Picture, SplitBar
from lasttake_core.decks.catalogue import slip_title
from lasttake_core.decks.curriculum import SKILLS
from lasttake_core.feedback.details import BOTH_ARROWS, plays_table, truth_line
from lasttake_core.formulas.working import Steps

_BEST_PLAYS = 2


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
        plays = (plays_table(card.answer, _BEST_PLAYS, verdict.main.option),)
        legend = "" if verdict.main.is_answer_shown else BOTH_ARROWS
        return FirstView(look, headline, sentences, (), plays, legend)
    pictures = tuple(each for each in card.pictures if isinstance(each, DiceGrid | SplitBar))
    return FirstView(look, headline, sentences, card.working, pictures, truth_line(card, met))


def _turns_on_score(card: Card) -> bool:
    """At a score the reason, the chance against the take point, becomes the headline."""
    is_decision = isinstance(card.answer, ChoiceAnswer) and card.answer.is_cube_decision
    return bool(is_decision and card.reason and card.situation and card.situation.score)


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
        yield from _both_halves(card, verdict.main.option)
    elif lost >= NEGLIGIBLE:
        yield f"On this board “{_best_option(card)}” is better, by {lost:.3f}."
    elif not (verdict.main.is_answer_shown or isinstance(card.answer, ChoiceAnswer)):
        yield f"The answer is {card.answer}, and that is near enough."


def _both_halves(card: Card, option: str) -> Iterator[str]:
    """At the board one pays for one's own half only, so an import's figure can be lower."""
    answer = card.answer
    if not (card.truth and isinstance(answer, ChoiceAnswer) and answer.is_cube_decision):
        return
    action = CubeAction(option)
    if action not in HALVES:
        return
    own, reply = half_costs(action, card.truth)
    implied = "take" if CubeAction.TAKE in HALVES[action] else "pass"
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
    elif not card.reason and (line := rule_of(card)):
        yield line


def rule_of(card: Card) -> str:
    """What its skill teaches, in one line."""
    return SKILLS[card.skill].rule if card.skill in SKILLS else ""
