"""A method's working, in the words of whoever reads it. Its answer is its last step's value."""

from dataclasses import dataclass, field

from lasttake_core.position import Player
from lasttake_core.wording import number, with_unit


@dataclass(frozen=True, slots=True)
class Step:
    """`label` asks for `value` without giving it away; `working` shows how it is reached.

    A learner who works a card step by step types each numeric value, and is right within
    `tolerance`. A step whose value is text is a conclusion, and is only shown.
    """

    label: str
    value: float | str
    working: str = ""
    unit: str = ""
    tolerance: float = 0.0
    places: int = 3
    # The sum does not come to the value exactly: that is rounded down, or is a table's.
    is_rough: bool = False
    # Which step of which method this is, and on a card the skill that it exercises. The working
    # is the same with or without them, so they play no part in equality.
    id: str = field(default="", compare=False)
    skill: str = field(default="", compare=False)

    @property
    def result(self) -> str:
        if isinstance(self.value, str):
            return self.value
        return with_unit(number(self.value, self.places), self.unit)

    @property
    def link(self) -> str:
        """The sign between the working and the result."""
        # Not every working is a sum: "6/2 = 4" would misprint the play 6/2.
        is_sum = any(f" {sign} " in self.working for sign in "+−×÷")
        if not is_sum or isinstance(self.value, str):
            return "→"
        return "≈" if self.is_rough else "="

    def __str__(self) -> str:
        if not self.working:
            return f"{self.label}: {self.result}"
        return f"{self.label}: {self.working} {self.link} {self.result}"


Steps = tuple[Step, ...]


def whose(player: Player, you: Player | None) -> str:
    """The first word of a label. `you` is the learner's side, and in the analyser is neither."""
    if you is None:
        return "Roller's" if player is Player.ROLLER else "Opponent's"
    return "Your" if player is you else "Opponent's"


def worded(you: Player | None, as_roller: str, as_opponent: str, as_neither: str) -> str:
    """For a label that changes in more than its first word."""
    return {Player.ROLLER: as_roller, Player.OPPONENT: as_opponent, None: as_neither}[you]
