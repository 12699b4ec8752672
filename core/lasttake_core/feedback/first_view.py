"""The verdict, the one sentence that decides it, the working, and one line of truth."""

from collections.abc import Container, Iterator
from enum import StrEnum

from msgspec import Struct

from lasttake_core.backgammon.cube import HALVES, NEGLIGIBLE, CubeAction, cost, half_costs, priced
from lasttake_core.cards.answers import ChoiceAnswer, PlayAnswer
from lasttake_core.cards.card import Card, Slip
from lasttake_core.cards.marking import Verdict
from lasttake_core.cards.pictures import Picture
from lasttake_core.cards.reasons import why_at_a_score
from lasttake_core.cards.skill import Skill
from lasttake_core.decks.catalogue import slip_title
from lasttake_core.decks.curriculum import SKILLS
from lasttake_core.feedback.details import BOTH_ARROWS, first_pictures, plays_table, truth_line
from lasttake_core.feedback.failing_rule import failure_of
from lasttake_core.feedback.own_method import TRUE_CHANCE_STEPS, OwnMethod, own_method, working_of
from lasttake_core.formulas.working import Steps
from lasttake_core.position import Player

_BEST_PLAYS = 2
# By whether the answer calls it a take.
_ALSO_SAYS = {
    True: "You are right not to double, but your answer also says that it is a take.",
    False: "You are right not to double, but your answer also says that it is a pass.",
}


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
    # The skill whose rule decided it.
    rule: Skill | None
    working: Steps
    # On a card that named no method. Its sentence is `truth`.
    method: OwnMethod | None
    pictures: tuple[Picture, ...]
    truth: str
    # Whether a decision's costs, and other methods, are there to be opened.
    has_more: bool


def first_view(card: Card, verdict: Verdict, met: Container[str]) -> FirstView:
    """`met` holds the ids of the skills that the learner knows of."""
    look = Look.of(verdict.right, verdict.equity_lost)
    headline = _headline(card, verdict, look)
    sentences = (
        *_lead_in(card, verdict),
        *_response(card, verdict, look),
        *_why(card, verdict, met),
    )
    if _turns_on_score(card):
        rest = (sentence for sentence in sentences if sentence != card.reason)
        headline, sentences = card.reason, (f"{headline}.", *rest)
    headline, rule = f"{look.mark}  {headline}", rule_applied(card, verdict.slip)
    if isinstance(card.answer, PlayAnswer):
        plays = (plays_table(card.answer, _BEST_PLAYS, verdict.main.option),)
        legend = "" if verdict.main.is_answer_shown else BOTH_ARROWS
        return FirstView(look, headline, sentences, rule, (), None, plays, legend, True)
    has_more = bool(card.truth) and (card.is_cube_decision or card.is_judgement)
    working, own = working_of(card, card.working, met), own_method(card, met)
    pictures, truth = first_pictures(card, met), own.sentence if own else truth_line(card, met)
    if own and own.steps:
        # The method takes the place of a general rule, and the reason has the true chance.
        rule = rule if verdict.slip and verdict.slip.skill != card.skill else None
        working = tuple(s for s in working if not (card.reason and s.id in TRUE_CHANCE_STEPS))
    return FirstView(look, headline, sentences, rule, working, own, pictures, truth, has_more)


def _turns_on_score(card: Card) -> bool:
    """At a score the reason, the chance against the take point, becomes the headline."""
    return bool(card.is_cube_decision and card.reason and card.situation and card.situation.score)


def _headline(card: Card, verdict: Verdict, look: Look) -> str:
    given = verdict.main.given
    if look is Look.RIGHT:
        return f"Correct: {given}"
    if look is Look.NEAR:
        return f"Close enough: {given}" if card.is_judgement else f"Right by the rule: {given}"
    if verdict.main.right:
        return "Your last answer is right, but an earlier one is not"
    return f"The answer is {_quoted(card, str(card.answer))}"


def _quoted(card: Card, answer: str) -> str:
    return f"“{answer}”" if isinstance(card.answer, ChoiceAnswer) else answer


def _lead_in(card: Card, verdict: Verdict) -> Iterator[str]:
    for part, marked in zip(card.lead_in, verdict.lead_in, strict=True):
        if not marked.right:
            yield f"{part.question} It is {part.answer}, and you said {marked.given}."


def _response(card: Card, verdict: Verdict, look: Look) -> Iterator[str]:
    lost, given = verdict.equity_lost or 0, _quoted(card, verdict.main.given)
    if not verdict.main.right:
        yield f"You said {given}. {priced(lost)}" if lost >= NEGLIGIBLE else f"You said {given}."
        yield from _both_halves(card, verdict.main.option)
    elif lost >= NEGLIGIBLE:
        yield f"On this board “{_best_option(card)}” is a little better, by {lost:.3f}."
    elif not (verdict.main.is_answer_shown or isinstance(card.answer, ChoiceAnswer)):
        yield f"The answer is {card.answer}, and yours is near enough."


def _both_halves(card: Card, option: str) -> Iterator[str]:
    """At the board one pays for one's own half only, so an import's figure can be lower."""
    answer = card.answer
    if not (card.truth and isinstance(answer, ChoiceAnswer) and answer.is_cube_decision):
        return
    action = CubeAction(option)
    if action not in HALVES:
        return
    own, reply = half_costs(action, card.truth)
    is_take = CubeAction.TAKE in HALVES[action]
    if min(own, reply) >= NEGLIGIBLE:
        yield f"Of that, {own:.3f} is lost as the doubler. The rest is for misjudging the take."
    elif reply >= NEGLIGIBLE and HALVES[action][0] is CubeAction.NO_DOUBLE:
        yield _ALSO_SAYS[is_take]


def _best_option(card: Card) -> str:
    answer, truth = card.answer, card.truth
    if isinstance(answer, PlayAnswer):
        return str(answer)
    assert isinstance(answer, ChoiceAnswer)
    assert truth
    return answer.label(min(answer.ids, key=lambda action: cost(CubeAction(action), truth)))


def _why(card: Card, verdict: Verdict, met: Container[str]) -> Iterator[str]:
    if failure := failure_of(card, verdict, met):
        yield from failure.sentences
    slip = None if failure and (failure.is_of_decision or not card.lead_in) else verdict.slip
    if slip and slip.explanation != card.reason:
        yield f"{slip_title(slip.id)}. {slip.explanation}"
    # A play's slip says why that play is wrong, and the card's reason may speak of another.
    if card.reason and not (slip and card.roll):
        yield card.reason
    if doubling := why_double(card):
        yield doubling


def why_double(card: Card) -> str:
    """At a score, where the card's reason speaks only of the take."""
    is_doublers = card.is_cube_decision and card.is_judgement and card.view.you is Player.ROLLER
    return (
        why_at_a_score(card.situation, card.truth)
        if is_doublers and card.situation and card.truth
        else ""
    )


def rule_applied(card: Card, slip: Slip | None = None) -> Skill | None:
    """That of the step that went wrong, or else of the last step: the one this race called for."""
    tripped = [slip.skill] if slip and slip.skill != card.skill else []
    ids = (*tripped, *(step.skill for step in reversed(card.steps)), card.skill)
    return next((SKILLS[id] for id in ids if id in SKILLS and SKILLS[id].rule), None)
