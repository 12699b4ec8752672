"""Neil Kazaross's numbers: the chance of winning a match, in the head."""

from itertools import pairwise

from lasttake_core.formulas.working import Step, Steps
from lasttake_core.wording import number

# By the points that the trailer needs: what each point of the lead is worth, in percent.
NUMBERS = {3: 10, 4: 9, 5: 8, 6: 7, 8: 6, 11: 5, 15: 4}
TOLERANCE = 1.0


def applies(away: int, opponent_away: int) -> bool:
    return min(NUMBERS) <= min(away, opponent_away) and max(away, opponent_away) <= max(NUMBERS)


def number_for(trailer_away: int) -> float:
    low, high = next(pair for pair in pairwise(NUMBERS) if trailer_away <= pair[1])
    return NUMBERS[low] + (NUMBERS[high] - NUMBERS[low]) * (trailer_away - low) / (high - low)


def chance(away: int, opponent_away: int) -> float:
    """The first player's, in percent."""
    return 50 + (opponent_away - away) * number_for(max(away, opponent_away))


def working(away: int, opponent_away: int) -> str:
    lead, each = opponent_away - away, number(number_for(max(away, opponent_away)), 1)
    return f"50 {'+' if lead > 0 else '−'} {abs(lead)} × {each}" if lead else "level"


def steps(away: int, opponent_away: int) -> Steps:
    trailer = max(away, opponent_away)
    return (
        Step(
            f"Neil's number for {trailer}-away",
            number_for(trailer),
            "",
            "",
            0.3,
            1,
            id="neil.number",
        ),
        Step(
            "Your match chance",
            chance(away, opponent_away),
            working(away, opponent_away),
            "%",
            TOLERANCE,
            1,
            id="neil.chance",
        ),
    )
