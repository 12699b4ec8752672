"""What the cards of one skill show about the skills that are its steps."""

from collections.abc import Iterable, Iterator

from lasttake_core.cards.card import Card
from lasttake_core.store.records import EventKind
from lasttake_core.study.learner import Effect, Learner
from lasttake_core.study.scheduler import can_take_credit


def credits(learner: Learner, cards: Iterable[Card]) -> Iterator[Effect]:
    """For a whole task done well: each step that its cards worked through is postponed."""
    steps = {step.skill for card in cards for step in card.steps if step.skill != card.skill}
    today = learner.today
    for step in sorted(steps & learner.schedules.keys()):
        if can_take_credit(learner.schedules[step], today):
            yield Effect(EventKind.CREDIT, step)


def recalls(learner: Learner, card: Card, skill_id: str) -> list[Effect]:
    """For a miss that is traced to this skill, even one that is first met later in the day."""
    step = learner.catalogue.skills.get(skill_id)
    is_step = step is not None and skill_id != card.skill and learner.is_active(step)
    return [Effect(EventKind.RECALL, skill_id)] if is_step else []


def is_known_step(learner: Learner, card: Card, skill_id: str) -> bool:
    """Whether a miss that is traced to this skill should bring it back within the sitting."""
    return skill_id != card.skill and skill_id in learner.skills_met()
