"""The answer that a card expects, and the learner's response. Both are stored as JSON."""

from itertools import pairwise
from math import ceil
from typing import Self

from msgspec.structs import replace

from lasttake_core.backgammon.moves import Roll
from lasttake_core.backgammon.moving import IllegalPlayError, Moving, after, hits_of, read_moves
from lasttake_core.cards.typed import Typed, UnreadableAnswerError, read_number
from lasttake_core.position import Player, Side, Value
from lasttake_core.wording import number, with_bound, with_unit

# No count, chance or statistic comes near this, so a larger number is a slip of the fingers.
LARGEST_NUMBER = 2000
_KEPT_PLACES, _ROUNDING = 10, 1e-9


class NumberResponse(Value, frozen=True, tag="number"):
    value: float
    # "under" or "over" for an answer such as "< 4".
    bound: str = ""


class OptionResponse(Value, frozen=True, tag="option"):
    # The id of the option chosen.
    option: str


Response = NumberResponse | OptionResponse


class NumberAnswer(Value, frozen=True, tag="NumberAnswer"):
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
        return with_bound(self.show(self.value), self.bound)

    def show(self, value: float) -> str:
        return with_unit(number(value, self.places), self.unit)

    @property
    def tolerance_note(self) -> str:
        if self.form:
            return self.form
        if not self.tolerance:
            return "Give the exact figure."
        if self.unit == "%":
            return f"Give it in %. You may be {number(self.tolerance)} out."
        return f"You may be {with_unit(number(self.tolerance), self.unit)} out."

    def read(self, text: str) -> NumberResponse:
        typed = read_number(text)
        if self.unit == "%":
            if typed is None or not 0 <= typed.value <= 100 or self._is_proportion(typed):
                raise UnreadableAnswerError("Type a chance from 0 to 100, such as 72 or 72.5.")
        elif typed is None or abs(typed.value) > LARGEST_NUMBER:
            raise UnreadableAnswerError("Type one number, such as 72, 1.5 or −4.")
        return NumberResponse(typed.value, typed.bound)

    def _is_proportion(self, typed: Typed) -> bool:
        """0.72 for 72% is the wrong form, not the wrong answer."""
        is_right = self.accepts(NumberResponse(typed.value, typed.bound))
        return 0 < typed.value < 1 and not typed.says_percent and not is_right

    def reaching(self, *figures: float) -> Self:
        """Also right from its own figures out to these, so that what is right is one range."""
        if not self.tolerance:
            return self
        reach = self.tolerance
        ends = (min(figures) + reach, max(figures) - reach) if figures else ()
        own = sorted({self.value, *self.also})
        centres = [
            *(e for e in ends[:1] if e < own[0]),
            *own,
            *(e for e in ends[1:] if e > own[-1]),
        ]
        filled = set(centres)
        for low, high in pairwise(centres):
            parts = ceil((high - low) / (2 * reach) - _ROUNDING)
            filled.update(low + (high - low) * part / parts for part in range(1, parts))
        others = {round(each, _KEPT_PLACES) for each in filled - {self.value}}
        return replace(self, also=tuple(sorted(others)))

    def is_near(self, given: float, target: float) -> bool:
        return abs(given - target) <= self.tolerance + _ROUNDING

    def accepts(self, response: NumberResponse) -> bool:
        if response.bound:
            return response.bound == self.bound and self.is_near(response.value, self.value)
        if self.bound == "under" and response.value < self.value:
            return True
        if self.bound == "over" and response.value > self.value:
            return True
        return any(self.is_near(response.value, right) for right in (self.value, *self.also))


class Option(Value, frozen=True, array_like=True):
    id: str
    label: str


class ChoiceAnswer(Value, frozen=True, tag="ChoiceAnswer"):
    """Options keep a fixed order from card to card. The first of `right` is the one shown."""

    options: tuple[Option, ...]
    # Ids of options.
    right: tuple[str, ...]
    # The ids are cube actions, so that a wrong one can be priced in equity.
    is_cube_decision: bool = False

    def __str__(self) -> str:
        return self.label(self.right[0])

    @property
    def ids(self) -> tuple[str, ...]:
        return tuple(option.id for option in self.options)

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(option.label for option in self.options)

    @property
    def listed(self) -> tuple[str, ...]:
        """The labels that go with the question."""
        return self.labels

    def label(self, option_id: str) -> str:
        return self.labels[self.ids.index(option_id)]

    def read(self, text: str) -> OptionResponse:
        """An option, given by its number or its words."""
        typed = read_number(text)
        for place, option in enumerate(self.options, 1):
            if typed == Typed(place) or text.strip().casefold() == option.label.casefold():
                return OptionResponse(option.id)
        raise UnreadableAnswerError(f"Choose with the keys 1 to {len(self.options)}.")


class PlayAnswer(ChoiceAnswer, frozen=True, tag="PlayAnswer", kw_only=True):
    """A roll to play. Its options are all the legal plays, in notation, and are never listed."""

    side: Side
    roll: Roll
    # For each option: the equity that it loses, and a plainer figure of what it leaves.
    losses: tuple[float, ...]
    figures: tuple[str, ...]
    figure_name: str
    # Only with contact.
    opponent: Side = ()

    @property
    def moving(self) -> Moving:
        return Moving.of(self.side, self.roll, self.opponent)

    @property
    def listed(self) -> tuple[str, ...]:
        return ()

    def read(self, text: str) -> OptionResponse:
        try:
            made = self.moving.typed(text)
        except IllegalPlayError as error:
            raise UnreadableAnswerError(str(error)) from error
        alike = (id for id in self.ids if after(self.side, read_moves(id)) == made.side)
        return OptionResponse(
            min(alike, key=lambda id: hits_of(read_moves(id), self.opponent) != made.hits)
        )

    def loss(self, option_id: str) -> float:
        return self.losses[self.ids.index(option_id)]


Answer = NumberAnswer | ChoiceAnswer | PlayAnswer
