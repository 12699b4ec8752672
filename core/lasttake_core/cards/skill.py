"""Skills, and the decks that hold them."""

import dataclasses
from collections.abc import Callable, Container, Sequence
from enum import StrEnum
from functools import cached_property
from random import Random
from types import ModuleType
from typing import Concatenate, ParamSpec

from msgspec import Struct
from msgspec.structs import replace

from lasttake_core import engine
from lasttake_core.cards.card import Card, Slip
from lasttake_core.cards.lesson import (
    Lesson,
    LessonFigures,
    front_matter,
    lesson_text,
    parse_lesson,
)
from lasttake_core.cards.pictures import Picture
from lasttake_core.cards.request import Reach, Request
from lasttake_core.errors import LastTakeError
from lasttake_core.formulas.method import Method

# Makes a card from a random source. It steers by what it can of the request: a card that does not
# fit is drawn again.
Maker = Callable[[Random, Request], Card]

# Gives the card that a skill's lesson works through.
Example = Callable[["Skill"], Card]
# Draws a card's race on a ruler or a scale, keeping to the skills that have been met, by id.
PictureMaker = Callable[[Card, Container[str]], Picture | None]
_Fields = ParamSpec("_Fields")
# Steps that are too small to be anyone's skill.
_TRIVIAL_STEPS = ("race.lead", "race.swapped-lead", "race.other-chance")


def deck_id_of(skill_id: str) -> str:
    return skill_id.partition(".")[0]


class NoCardError(LastTakeError):
    """A maker's draw did not suit the skill. Preparing tries again, a bounded number of times."""


class Kind(StrEnum):
    FACT = "fact"
    PROCEDURE = "procedure"
    CHOICE = "choice"


class Track(Struct, frozen=True):
    """Skills of a deck that a learner switches on and off together, such as one method."""

    id: str
    title: str
    on_by_default: bool = True
    # The id of a deck that it is no use without, and is by default switched with.
    comes_with: str = ""


class Cases(Struct, frozen=True):
    """The few kinds of card that a skill has. Their ids are stored, and never change."""

    ids: tuple[str, ...] = ()
    of: Callable[[Card], str] = lambda card: card.case
    # Whether the card shows what the skill is about, so that it cannot be passed without it.
    is_defining: Callable[[Card], object] = lambda _: True


class Skill(Struct, frozen=True, eq=False, dict=True):
    """One small thing to know or do. Its title and its rule are in its lesson."""

    make: Maker
    # `deck.name`. It is stored, and never changes.
    id: str
    # The time in which a fluent player answers.
    seconds: float
    reach: Reach
    # A fact has none.
    cases: Cases
    kind: Kind = Kind.PROCEDURE
    # The whole judgement rather than one step of it: these are used for speed work.
    whole_task: bool = False
    # Those that are taught first.
    requires: Sequence["Skill"] = ()
    # Others whose steps its cards show, though it does not wait for them.
    uses: Sequence["Skill"] = ()
    # The ids of the steps and slips that are its own, on the card of any skill that builds on it.
    steps: Sequence[str] = ()
    slips: Sequence[str] = ()
    # Where not just any card would show what the lesson says.
    example: Example | None = None
    # For the feedback, and as `{{picture}}` for the lesson's example.
    picture: PictureMaker | None = None
    # The method that the feedback may quote, once this skill has been met.
    method: Method | None = None
    track: Track | None = None
    # The lesson's file name, where it is not the skill's own name.
    shared_lesson: str = ""
    # For one of many skills that are made from data, such as the rows of a table.
    made_title: str | None = None
    # Where a fact lies in its table, which tells its neighbours.
    place: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        if not (self.rule or self.kind is Kind.FACT or self.made_title is not None):
            raise LookupError(f"The lesson {self.lesson} gives no rule for {self.id}.")

    @property
    def needs_engine(self) -> bool:
        return self.reach.with_engine

    @property
    def why_unavailable(self) -> str:
        """Empty unless it needs the engine, and this computer has none."""
        why = engine.why_absent()
        return why if why and self.needs_engine else ""

    def __repr__(self) -> str:
        return f"<Skill {self.id}>"

    @property
    def deck(self) -> str:
        return deck_id_of(self.id)

    @property
    def name(self) -> str:
        return self.id.partition(".")[2]

    @property
    def lesson(self) -> str:
        """The id of its lesson, `deck/name`."""
        return f"{self.deck}/{self.shared_lesson or self.name}"

    @property
    def title(self) -> str:
        return self._from_lesson("title") if self.made_title is None else self.made_title

    @property
    def lesson_title(self) -> str:
        return str(front_matter(self.lesson)["title"])

    @property
    def rule(self) -> str:
        """What it teaches, in one line. A fact and a saved position have none."""
        return self._from_lesson("rule")

    def _from_lesson(self, key: str) -> str:
        """A lesson that several skills share has a table for each."""
        front = front_matter(self.lesson)
        return str((front | front.get(self.name, {})).get(key, ""))

    @cached_property
    def with_required(self) -> frozenset["Skill"]:
        """Itself, and all that is taught before it."""
        return frozenset((self,)).union(*(each.with_required for each in self.requires))

    @cached_property
    def _drawn_on(self) -> frozenset["Skill"]:
        return frozenset((self,)).union(*(each._drawn_on for each in (*self.requires, *self.uses)))

    @cached_property
    def _skill_of_step(self) -> dict[str, str]:
        owned = {step: each.id for each in self._drawn_on for step in each.steps}
        return owned | dict.fromkeys(_TRIVIAL_STEPS, "")

    def traced(self, card: Card) -> Card:
        """Its card, with each step and slip naming the skill that it exercises."""
        # A maker names the skill of a step itself where that depends on the card.
        steps = tuple(
            dataclasses.replace(step, skill=step.skill or self._skill_of_step.get(step.id, self.id))
            for step in card.steps
        )

        def skill_of(slip: Slip) -> str:
            owners = [each.id for each in self._drawn_on if slip.id in each.slips]
            shown = (step.skill for step in steps if step.skill in owners)
            return next(shown, owners[0] if len(owners) == 1 else self.id)

        slips = tuple(replace(slip, skill=skill_of(slip)) for slip in card.slips)
        return replace(card, skill=self.id, steps=steps, slips=slips)


def _as_decorator(
    kind: Callable[Concatenate[Maker, _Fields], Skill],
) -> Callable[_Fields, Callable[[Maker], Skill]]:
    return lambda *fields, **named: lambda make: kind(make, *fields, **named)


# Declares a skill on its maker. It takes the other fields of a Skill.
skill = _as_decorator(Skill)


def skills_in(*modules: ModuleType) -> tuple[Skill, ...]:
    """Those that a deck's modules declare, singly or in lists, in their order there."""
    values = (value for module in modules for value in vars(module).values())
    found = (
        each
        for value in values
        for each in (value if isinstance(value, tuple | list) else (value,))
    )
    # The others were imported, to be required.
    deck = modules[0].__name__.split(".")[-2].replace("_", "-")
    return tuple(dict.fromkeys(s for s in found if isinstance(s, Skill) and s.deck == deck))


class Deck(Struct, frozen=True):
    """A ladder of skills, from one step to the whole judgement."""

    id: str
    title: str
    summary: str
    skills: tuple[Skill, ...]
    figures: LessonFigures = {}

    @property
    def tracks(self) -> tuple[Track, ...]:
        return tuple(dict.fromkeys(each.track for each in self.skills if each.track))

    def without_engine(self) -> "Deck":
        return replace(self, skills=tuple(each for each in self.skills if not each.needs_engine))

    def crib(self, tracks_off: Container[str] = ()) -> Lesson:
        return parse_lesson(lesson_text(f"{self.id}/crib"), self.figures, tracks_off)
