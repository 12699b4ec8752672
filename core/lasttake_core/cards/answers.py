"""The answer that a card expects: a number within a tolerance, or one of a few options."""

from lasttake_core.cards.cube_play import CubePlay
from lasttake_core.cards.typed import Typed, UnreadableAnswerError, read_number
from lasttake_core.cards.value import Player, Value
from lasttake_core.text.numbers import number, with_unit

# No count, chance or statistic comes near this, so a larger number is a slip of the fingers.
LARGEST_NUMBER = 2000
_ROUNDING = 1e-9


class NumberAnswer(Value, frozen=True, tag=True):
    value: float
    tolerance: float = 0.0
    # "%" or " pips", as it follows the number.
    unit: str = ""
    places: int = 3
    # Other figures that are as right, each within the same tolerance.
    also: tuple[float, ...] = ()
    # "under" or "over": every figure on that side of `value` is right.
    bound: str = ""
    # Set when the number is this player's winning chance, so that bias can be measured.
    chance_of: Player | None = None
    # Replaces the standard words about the tolerance and the form.
    form: str = ""

    def __str__(self) -> str:
        return f"{self.bound} {self.show(self.value)}".strip()

    def show(self, value: float) -> str:
        return with_unit(number(value, self.places), self.unit)

    @property
    def tolerance_note(self) -> str:
        if self.form:
            return self.form
        if not self.tolerance:
            return "The exact figure"
        if self.unit == "%":
            return f"In percent, within {number(self.tolerance)}"
        return f"Within {with_unit(number(self.tolerance), self.unit)}"

    def read(self, text: str) -> Typed:
        typed = read_number(text)
        if self.unit == "%":
            if typed is None or not 0 <= typed.value <= 100 or self._is_proportion(typed):
                raise UnreadableAnswerError("Type a chance from 0 to 100, such as 72 or 72.5.")
        elif typed is None or abs(typed.value) > LARGEST_NUMBER:
            raise UnreadableAnswerError("Type one number, such as 72, 1.5 or −4.")
        return typed

    def _is_proportion(self, typed: Typed) -> bool:
        """0.72 for 72% is the wrong form, not the wrong answer."""
        return 0 < typed.value < 1 and not typed.says_percent and not self.accepts(typed)

    def is_near(self, given: float, target: float) -> bool:
        return abs(given - target) <= self.tolerance + _ROUNDING

    def accepts(self, typed: Typed) -> bool:
        if typed.bound:
            return typed.bound == self.bound and self.is_near(typed.value, self.value)
        if self.bound == "under" and typed.value < self.value:
            return True
        if self.bound == "over" and typed.value > self.value:
            return True
        return any(self.is_near(typed.value, right) for right in (self.value, *self.also))


class ChoiceAnswer(Value, frozen=True, tag=True):
    """Options keep a fixed order from card to card. The first of `right` is the one shown."""

    options: tuple[str, ...]
    right: tuple[str, ...]
    # For a cube decision, what each option does: a wrong one is then priced in equity.
    plays: tuple[CubePlay, ...] = ()

    def __str__(self) -> str:
        return self.right[0]

    def read(self, text: str) -> str:
        """An option, given by its number or its words."""
        typed = read_number(text)
        for place, option in enumerate(self.options, 1):
            if text.strip().casefold() == option.casefold():
                return option
            if typed == Typed(place) and text.strip() not in self.options:
                return option
        raise UnreadableAnswerError(f"Choose with the keys 1 to {len(self.options)}.")


Answer = NumberAnswer | ChoiceAnswer
