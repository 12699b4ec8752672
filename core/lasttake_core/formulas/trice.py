"""Walter Trice's rule, as Art Benjamin gives it in "The Art of the Long Race"."""

import math

import msgspec

from lasttake_core.formulas.method import Method, MethodResult, too_short
from lasttake_core.formulas.verdict import CubeVerdict, Doubling
from lasttake_core.formulas.working import Step, Steps, whose, worded
from lasttake_core.position import Player, Side, Situation, pip_count
from lasttake_core.wording import number

LONGEST_SHORT_RACE = 60
LONGEST_VOUCHED_RACE = 130
NINE_RULE_COUNTS = (69, 79, 89, 99)
# Pips charged for each checker beyond two on a point.
LOW_POINT_PENALTIES = {1: 2.0, 2: 1.0, 3: 0.5}


def is_long(roller: int) -> bool:
    return roller > LONGEST_SHORT_RACE


def last_take_steps(roller: int, you: Player | None = Player.ROLLER) -> Steps:
    if not is_long(roller):
        seventh = (roller - 5) // 7
        return (
            Step(
                f"{whose(Player.ROLLER, you)} count less 5",
                roller - 5,
                f"{roller} − 5",
                id="trice.less-five",
            ),
            Step(
                "A seventh of that, rounded down",
                seventh,
                f"{number(roller - 5)} ÷ 7",
                is_rough=True,
                id="trice.seventh",
            ),
            Step(
                "Point of last take",
                roller + seventh,
                f"{roller} + {number(seventh)}",
                id="trice.short-last-take",
            ),
        )
    tenth = Step(
        worded(
            you,
            "A tenth of your count, rounded down",
            "A tenth of your opponent's count, rounded down",
            "A tenth of the roller's count, rounded down",
        ),
        roller // 10,
        f"{roller} ÷ 10",
        is_rough=True,
        id="trice.tenth",
    )
    plain, working = roller + roller // 10 + 2, f"{roller} + {roller // 10} + 2"
    if roller not in NINE_RULE_COUNTS:
        return tenth, Step("Point of last take", plain, working, id="trice.last-take")
    return (
        tenth,
        Step("Count, plus the tenth, plus 2", plain, working, id="trice.last-take"),
        Step(
            "Point of last take, with the 9 Rule", plain + 1, f"{plain} + 1", id="trice.nine-rule"
        ),
    )


def last_take(roller: int) -> int:
    """The highest count with which the opponent can still take."""
    return int(last_take_steps(roller)[-1].value)


def doubling_margin(*, redouble: bool) -> int:
    """How far short of the last take a double becomes right."""
    return 2 if redouble else 3


def doubling_point(roller: int, *, redouble: bool = False) -> int:
    return last_take(roller) - doubling_margin(redouble=redouble)


def doubling_point_steps(
    roller: int, *, redouble: bool = False, you: Player | None = Player.ROLLER
) -> Steps:
    label = "Redoubling point" if redouble else "Doubling point"
    step_id = "trice.redoubling-point" if redouble else "trice.doubling-point"
    working = f"{last_take(roller)} − {doubling_margin(redouble=redouble)}"
    point = doubling_point(roller, redouble=redouble)
    return (*last_take_steps(roller, you), Step(label, point, working, id=step_id))


def verdict(
    roller: int, opponent: int, *, redouble: bool = False, you: Player | None = Player.ROLLER
) -> CubeVerdict:
    point, limit = doubling_point(roller, redouble=redouble), last_take(roller)
    if opponent >= point:
        doubling = Doubling.YES
        reason = f"{opponent} is {'past' if opponent > limit else 'within'} the last take"
    elif opponent == point - 1 and is_long(roller):
        doubling, reason = Doubling.OPTIONAL, f"{opponent} is one pip short of {point}"
    else:
        doubling, reason = Doubling.NO, f"{opponent} is short of {point}"
    action = CubeVerdict(doubling, opponent <= limit, redouble)
    conclusion = Step("Cube action", str(action), reason, id="cube.action")
    steps = (*doubling_point_steps(roller, redouble=redouble, you=you), conclusion)
    return CubeVerdict(doubling, action.take, redouble, steps)


def spare_checkers(side: Side) -> dict[int, int]:
    """The checkers beyond two on each low point that has any."""
    return {point: side[point - 1] - 2 for point in LOW_POINT_PENALTIES if side[point - 1] > 2}


def exact_low_point_penalty(side: Side) -> float:
    return sum(LOW_POINT_PENALTIES[point] * spare for point, spare in spare_checkers(side).items())


def low_point_penalty(side: Side) -> int:
    """Benjamin's addition to a pip count. Rounding a half up is our choice."""
    return math.ceil(exact_low_point_penalty(side))


def with_penalty(side: Side) -> int:
    return pip_count(side) + low_point_penalty(side)


def low_point_step(label: str, side: Side) -> Step:
    terms = [
        f"{spare} × {number(LOW_POINT_PENALTIES[point])}"
        for point, spare in spare_checkers(side).items()
    ]
    working = " + ".join(terms)
    if exact_low_point_penalty(side) % 1:
        working += ", rounded up"
    return Step(label, low_point_penalty(side), working, id="trice.low-point-penalty")


def too_long(roller: int) -> tuple[str, ...]:
    if roller <= LONGEST_VOUCHED_RACE:
        return ()
    return (f"It is vouched for only up to about {LONGEST_VOUCHED_RACE} pips.",)


def long_only(roller: int, opponent: int) -> tuple[str, ...]:
    if is_long(min(roller, opponent)):
        return ()
    return (f"It is for long races, with both counts over {LONGEST_SHORT_RACE}.",)


def adjusted_count_step(label: str, side: Side) -> Step:
    working = f"{pip_count(side)} + {low_point_penalty(side)}"
    return Step(label, with_penalty(side), working, id="trice.adjusted-count")


def on_counts(roller: int, opponent: int, redouble: bool, you: Player | None) -> MethodResult:
    action = verdict(roller, opponent, redouble=redouble, you=you)
    figures = {
        "roller": roller,
        "opponent": opponent,
        "last_take": last_take(roller),
        "doubling_point": doubling_point(roller),
        "redoubling_point": doubling_point(roller, redouble=True),
    }
    caveats = too_short(roller, opponent) + too_long(roller)
    return MethodResult(METHOD, action.steps, figures, cube=action, caveats=caveats)


def _with_low_points(situation: Situation, you: Player | None) -> MethodResult:
    race, steps = situation.position, []
    for player, side in zip(Player, (race.roller, race.opponent), strict=True):
        if low_point_penalty(side):
            steps.append(low_point_step(f"{whose(player, you)} low-point penalty", side))
            steps.append(adjusted_count_step(f"{whose(player, you)} adjusted count", side))
    plain = on_counts(
        with_penalty(race.roller), with_penalty(race.opponent), situation.is_redouble, you
    )
    return msgspec.structs.replace(plain, steps=(*steps, *plain.steps))


METHOD = Method("trice", "Trice rule", "the Trice rule", on_counts, _with_low_points)
