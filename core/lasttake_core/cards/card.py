"""One fresh instance of a skill, complete with its feedback."""

from lasttake_core.backgammon.moves import Roll
from lasttake_core.backgammon.truth import Truth
from lasttake_core.cards.answers import Answer, ChoiceAnswer, NumberAnswer, PlayAnswer
from lasttake_core.cards.board_view import BoardView, Mark
from lasttake_core.cards.pictures import Picture
from lasttake_core.formulas.verdict import CubeVerdict
from lasttake_core.formulas.working import Steps
from lasttake_core.position import Player, Situation, Value


class Slip(Value, frozen=True):
    """The answer that a known mistake would give: a number, or the id of an option.

    `id` is the same for the same mistake on every card, so that slips can be counted, and
    `slip_title` puts it into words. `explanation` uses this card's figures.
    """

    id: str
    answer: float | str
    explanation: str
    # The skill that went wrong: that of one step, or else the card's own.
    skill: str = ""


class Given(Value, frozen=True, array_like=True):
    """A figure that the card states, shown large."""

    label: str
    value: str


class Part(Value, frozen=True):
    """A question asked on the way to a card's main one, and marked together with it."""

    question: str
    answer: NumberAnswer


class Claim(Value, frozen=True):
    """What the rules say of the card's race, to be shown beside the truth."""

    roller_chance: float | None = None
    # The id of the method that gives the chance.
    chance_method: str = ""
    cube: CubeVerdict | None = None
    # The card is about the limits of the rule, so its board need not be one where the rule holds.
    may_fail: bool = False


# The quantities that are asked with no method named, and marked by the truth.
_JUDGEMENTS = ("cube_decision", "true_chance", "checker_play")


class Card(Value, frozen=True, kw_only=True):
    """All text is plain. The last step gives the answer."""

    question: str
    # What is asked for, such as "last_take"; docs/command-line.md lists the fixed names.
    quantity: str
    answer: Answer
    steps: Steps
    # The one sentence that decides a choice.
    reason: str = ""
    slips: tuple[Slip, ...] = ()
    situation: Situation | None = None
    view: BoardView = BoardView()
    givens: tuple[Given, ...] = ()
    lead_in: tuple[Part, ...] = ()
    # On show with the question.
    aids: tuple[Picture, ...] = ()
    # Shown with the verdict: under the board, on it, and after the steps.
    pictures: tuple[Picture, ...] = ()
    marks: tuple[Mark, ...] = ()
    remarks: tuple[str, ...] = ()
    # The player's own, on a saved position.
    note: str = ""
    claim: Claim = Claim()
    # Which of its skill's few cases this is, as a stable id, so that weak ones can come up more.
    case: str = ""
    # Filled in when the card is prepared. A decision card brings its own truth.
    skill: str = ""
    truth: Truth | None = None

    @property
    def pips(self) -> tuple[int, int] | None:
        return self.situation.position.pips if self.situation else None

    @property
    def roll(self) -> Roll | None:
        """The one that the learner is to play on the board."""
        return self.answer.roll if isinstance(self.answer, PlayAnswer) else None

    @property
    def dice(self) -> Roll | None:
        """Those on show."""
        return self.roll or self.view.dice

    @property
    def is_cube_decision(self) -> bool:
        return isinstance(self.answer, ChoiceAnswer) and self.answer.is_cube_decision

    @property
    def is_judgement(self) -> bool:
        return self.quantity in _JUDGEMENTS

    @property
    def parts(self) -> tuple[tuple[str, Answer], ...]:
        """Each question with its answer, the main one last."""
        lead_in = ((part.question, part.answer) for part in self.lead_in)
        return *lead_in, (self.question, self.answer)

    @property
    def working(self) -> Steps:
        """The steps to show beside its reason, which says what the last one would."""
        return self.steps[:-1] if self.reason else self.steps

    @property
    def chance_asked(self) -> Player | None:
        """Whose winning chance the answer is, if it is one."""
        return self.answer.chance_of if isinstance(self.answer, NumberAnswer) else None

    @property
    def statement(self) -> str:
        """The givens and the question as one text."""
        return "".join(f"{given.label}: {given.value}. " for given in self.givens) + self.question
