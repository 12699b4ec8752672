"""What the learner answers to one part of a card. Responses are stored as JSON."""

from lasttake_core.cards.value import Value


class NumberResponse(Value, frozen=True, tag="number"):
    value: float
    # "under" or "over" for an answer such as "< 4".
    bound: str = ""


class OptionResponse(Value, frozen=True, tag="option"):
    # The id of the option chosen.
    option: str


Response = NumberResponse | OptionResponse
