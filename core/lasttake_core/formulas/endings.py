"""The last few rolls of a bear-off, worked from the 36 throws. The cube actions are for money.

The n-roll actions are those that Masayuki Mochizuki and others have published, and Bob Koca has
tabulated two checkers against two. The sums for the recube follow from the last-roll rule.
"""

from functools import lru_cache

from lasttake_core.backgammon.moves import ROLLS, Roll, routes
from lasttake_core.formulas import epc
from lasttake_core.formulas.verdict import CubeVerdict, Doubling, Window
from lasttake_core.formulas.working import Step, Steps, whose, worded
from lasttake_core.position import Player, Position, Side, pip_count

THROWS = 36
# On the scale of the throws that finish.
LAST_ROLL = Window(double=19, redouble=19, take=27)
# Of the 1,296 pairs of throws, a quarter and a half.
PAIRS = THROWS**2
TAKE_FROM, DOUBLE_UNDER = PAIRS // 4, PAIRS // 2
# With as many rolls each: the longest pass, and the longest redouble.
LONGEST_PASS, LONGEST_REDOUBLE = 3, 4
# With three rolls each, the most throws that can cost a roll and leave a double.
MOST_COSTLY_THROWS = 6
# By the checkers left: with more pips than this, a later roll is likely enough to miss.
MOST_PIPS_TO_CASH = {5: 12, 6: 10}
CHANCE_TOLERANCE = 1.0
_MOST_MOVES = 4


@lru_cache(maxsize=1024)
def finishing_rolls(side: Side) -> tuple[Roll, ...]:
    if sum(side) > _MOST_MOVES:
        return ()
    return tuple(roll for roll in ROLLS if not all(any(r.side) for r in routes(side, roll)[0]))


def throws(side: Side) -> int:
    """Of the 36, those that take the last checker off."""
    return sum(roll.weight for roll in finishing_rolls(side))


def misses(side: Side) -> int:
    return THROWS - throws(side)


@lru_cache(maxsize=1024)
def costly_rolls(side: Side) -> tuple[Roll, ...]:
    """Those after which the side needs as many rolls as it does now."""
    return tuple(
        roll
        for roll in ROLLS
        if all(epc.rolls(route.side) == epc.rolls(side) for route in routes(side, roll)[0])
    )


def costly_throws(side: Side) -> int:
    return sum(roll.weight for roll in costly_rolls(side))


def worth(finishing: int) -> int:
    """The throws without a cube that are as good as this many with it, on the last roll."""
    if finishing > LAST_ROLL.take:
        return THROWS
    return 2 * finishing - THROWS // 2 if finishing >= LAST_ROLL.double else finishing


def two_roll_chance(race: Position) -> float:
    """The roller's, in percent, if sure to be off in two rolls: only a miss can lose."""
    return 100 - 100 * misses(race.roller) * throws(race.opponent) / PAIRS


def two_roll_action(race: Position, *, redouble: bool = False) -> CubeVerdict:
    missing, finishing = misses(race.roller), throws(race.opponent)
    # A redouble also hands over a cube that the opponent did not have: the Jacoby paradox.
    risked = 2 * worth(finishing) - finishing if redouble else worth(finishing)
    doubling = Doubling.YES if missing * risked < DOUBLE_UNDER else Doubling.NO
    return CubeVerdict(doubling, missing * worth(finishing) >= TAKE_FROM, redouble)


def misses_step(roller: Side, you: Player | None = Player.ROLLER) -> Step:
    label = f"{whose(Player.ROLLER, you)} misses"
    return Step(label, misses(roller), f"{THROWS} − {throws(roller)}", id="endings.misses")


def two_roll_chance_steps(race: Position, you: Player | None = Player.ROLLER) -> Steps:
    missing, finishing = misses(race.roller), throws(race.opponent)
    lost = missing * finishing
    games = worded(
        you,
        "Games in 1,296 that you lose",
        "Games in 1,296 that you win",
        "Roller's losses in 1,296",
    )
    return (
        misses_step(race.roller, you),
        Step(f"{whose(Player.OPPONENT, you)} throws that finish", finishing, id="endings.reply"),
        Step(games, lost, f"{missing} × {finishing}", id="endings.product"),
        Step(
            f"{whose(Player.ROLLER, you)} chance",
            two_roll_chance(race),
            f"100 − {lost} ÷ 13",
            "%",
            CHANCE_TOLERANCE,
            0,
            id="endings.chance",
        ),
    )


def recube_steps(race: Position, you: Player | None = Player.ROLLER) -> Steps:
    missing, finishing = misses(race.roller), throws(race.opponent)
    with_cube = worth(finishing)
    if finishing > LAST_ROLL.take:
        why = "a recube is a pass"
    elif finishing < LAST_ROLL.double:
        why = "too few to recube"
    else:
        why = f"2 × {finishing} − {THROWS // 2}"
    label = "Those throws, with the cube" if you else "The taker's throws, with the cube"
    return (
        Step(label, with_cube, why, id="endings.worth"),
        Step(
            "Misses times that", missing * with_cube, f"{missing} × {with_cube}", id="endings.risk"
        ),
    )


def redouble_steps(race: Position) -> Steps:
    """Empty where the cube would add nothing to the opponent's throws."""
    missing, finishing = misses(race.roller), throws(race.opponent)
    risk, given_away = missing * worth(finishing), worth(finishing) - finishing
    step = Step(
        "For a redouble, with the cube given away",
        risk + missing * given_away,
        f"{risk} + {missing} × {given_away}",
        id="endings.redouble-risk",
    )
    return (step,) if given_away else ()


def n_roll_action(roller: int, opponent: int, *, redouble: bool = False) -> CubeVerdict:
    """From the rolls that each side needs, where neither can miss."""
    if roller != opponent:
        is_ahead = roller < opponent
        return CubeVerdict(Doubling.YES if is_ahead else Doubling.NO, not is_ahead, redouble)
    holds = redouble and roller > LONGEST_REDOUBLE
    return CubeVerdict(Doubling.NO if holds else Doubling.YES, roller > LONGEST_PASS, redouble)


def three_roll_action(roller: Side, *, redouble: bool = False) -> CubeVerdict:
    """Our own rule for five or six checkers, against three rolls that cannot miss."""
    costly = costly_throws(roller)
    doubling = Doubling.YES if costly <= MOST_COSTLY_THROWS else Doubling.NO
    may_miss = costly > 0 or pip_count(roller) > MOST_PIPS_TO_CASH[sum(roller)]
    return CubeVerdict(doubling, may_miss, redouble)
