"""The released import path of a line of working, and of the numbers in it."""

from lasttake_core.step import Step, Steps
from lasttake_core.text.numbers import MINUS, fixed, number, signed, summed, with_unit

__all__ = ["MINUS", "Step", "Steps", "fixed", "number", "signed", "summed", "with_unit"]
