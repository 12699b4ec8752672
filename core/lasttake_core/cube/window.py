"""A method's doubling window, on the scale of the figure that the method works out."""

from dataclasses import dataclass, replace

from lasttake_core.cube.verdict import CubeVerdict, Doubling
from lasttake_core.step import Step, Steps
from lasttake_core.text.numbers import number

# By whether it is a redouble, and whether the scale rises towards the pass.
_DESCRIPTIONS = {
    (False, True): "double from {first}, take up to {last}",
    (False, False): "double up to {first}, take from {last}",
    (True, True): "redouble from {first}, take up to {last}",
    (True, False): "redouble up to {first}, take from {last}",
}


@dataclass(frozen=True, slots=True)
class Window:
    """The first double, the first redouble and the last take. The scale may run either way."""

    double: float
    redouble: float
    take: float
    unit: str = ""

    def opens_at(self, *, redouble: bool) -> float:
        return self.redouble if redouble else self.double

    def action(self, figure: float, *, redouble: bool) -> CubeVerdict:
        direction = 1 if self.take > self.double else -1
        doubles = direction * (figure - self.opens_at(redouble=redouble)) >= 0
        takes = direction * (self.take - figure) >= 0
        return CubeVerdict(Doubling.YES if doubles else Doubling.NO, takes, redouble)

    def verdict(self, steps: Steps, *, redouble: bool) -> CubeVerdict:
        """Judges the figure in which the steps end."""
        action = self.action(float(steps[-1].value), redouble=redouble)
        conclusion = Step(
            "Cube action", str(action), self.describe(redouble=redouble), id="cube.action"
        )
        return replace(action, steps=(*steps, conclusion))

    def describe(self, *, redouble: bool) -> str:
        first, last = number(self.opens_at(redouble=redouble)), number(self.take)
        words = _DESCRIPTIONS[bool(redouble), self.take > self.double]
        return words.format(first=first + self.unit, last=last + self.unit)

    def distance_to_edge(self, figure: float, *, redouble: bool) -> float:
        return min(abs(figure - self.opens_at(redouble=redouble)), abs(figure - self.take))
