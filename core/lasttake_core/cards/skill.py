"""Skills, and the decks that hold them."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from random import Random

from msgspec import Struct

from lasttake_core.cards.card import Card
from lasttake_core.cards.pictures import Picture
from lasttake_core.cards.reach import Reach
from lasttake_core.cards.request import Request
from lasttake_core.errors import LastTakeError

# Makes a card from a random source. It steers by what it can of the request: a card that does not
# fit is drawn again.
Maker = Callable[[Random, Request], Card]
Figures = Mapping[str, Callable[[], Picture]]
# Gives the card that a skill's lesson works through.
Example = Callable[["Skill"], Card]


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


class Cases(Struct, frozen=True):
    """The few kinds of card that a skill has. Their ids are stored, and never change."""

    ids: tuple[str, ...] = ()
    of: Callable[[Card], str] = lambda card: card.case
    # Whether the card shows what the skill is about, so that it cannot be passed without it.
    is_defining: Callable[[Card], object] = lambda _: True


class Skill(Struct, frozen=True):
    """One small thing to know or do. Its id, `deck.name`, is stored and never changes."""

    id: str
    title: str
    make: Maker
    # The time in which a fluent player answers.
    seconds: float
    kind: Kind = Kind.PROCEDURE
    requires: tuple[str, ...] = ()
    # The whole judgement rather than one step of it: these are used for speed work.
    whole_task: bool = False
    track: Track | None = None
    # The lesson's file name, where it is not the skill's own name.
    shared_lesson: str = ""
    # A fact has none.
    cases: Cases = Cases()
    reach: Reach = Reach()
    # Where a fact lies in its table, which tells its neighbours.
    place: tuple[int, ...] = ()

    @property
    def deck(self) -> str:
        return self.id.partition(".")[0]

    @property
    def name(self) -> str:
        return self.id.partition(".")[2]

    @property
    def lesson(self) -> str:
        """The id of its lesson, `deck/name`."""
        return f"{self.deck}/{self.shared_lesson or self.name}"


class Deck(Struct, frozen=True):
    """A ladder of skills, from one step to the whole judgement."""

    id: str
    title: str
    summary: str
    skills: tuple[Skill, ...]
    # What its lessons and its crib sheet can call up with `{{name}}`.
    figures: Figures = {}
    # By skill name, where not just any card would show what the lesson says.
    examples: Mapping[str, Example] = {}
    # The id of the skill whose cards make up the exam, in the deck that has one.
    exam_skill: str = ""
    # Off the path, and offered once that is done.
    is_elective: bool = False

    @property
    def tracks(self) -> tuple[Track, ...]:
        return tuple(dict.fromkeys(skill.track for skill in self.skills if skill.track))
