"""Cards on endings that are counted in rolls, and on what a miss changes."""

from functools import cache
from random import Random

from lasttake_core.backgammon.cube import WHOLE_ACTION, CubeAction
from lasttake_core.backgammon.moves import ROLLS, routes
from lasttake_core.cards.answers import NumberAnswer
from lasttake_core.cards.card import Card, Slip
from lasttake_core.cards.pictures import DiceGrid, Table
from lasttake_core.cards.request import DOUBLER, Reach, Request
from lasttake_core.cards.skill import Kind, skill
from lasttake_core.decks.endings import sides, working
from lasttake_core.decks.endings.last_roll import cube_action
from lasttake_core.decks.endings.working import EndingSlip
from lasttake_core.decks.shared.cases import BY_ACTION, by_test, defined_by, figure, roller_checkers
from lasttake_core.decks.shared.examples import card_answered, card_choosing
from lasttake_core.decks.shared.races import cube_for, with_cube
from lasttake_core.decks.shared.slips import CubeSlip
from lasttake_core.formulas import endings, epc
from lasttake_core.formulas.verdict import follows
from lasttake_core.formulas.working import Step, Steps
from lasttake_core.position import Position, Side, Situation, pip_count, side_of
from lasttake_core.solver import solve

_ROLLS = range(2, 9)
_UNEQUAL_SHARE = 0.3
_MOST_COSTLY_SHOWN = 20


@cache
def level_table(marked: int | None = None) -> Table:
    stacks = (side_of(2 * rolls - 1) for rolls in _ROLLS)
    chances = (f"{solve(Situation(Position(side, side))).win:.0%}" for side in stacks)
    highlights = ((0, _ROLLS.index(marked) + 1),) if marked else ()
    return Table(("Rolls each", *map(str, _ROLLS)), (("On roll", *chances),), "", highlights)


def _rolls_step(side: Side, label: str) -> Step:
    return Step(label, epc.rolls(side), f"{sum(side)} ÷ 2, rounded up", id="endings.rolls")


@skill(
    "endings.n-rolls",
    seconds=8,
    kind=Kind.CHOICE,
    requires=[cube_action],
    reach=Reach((3, 16), DOUBLER, owned=True),
    cases=BY_ACTION,
    steps=["endings.rolls"],
    example=card_choosing(CubeAction.DOUBLE_TAKE),
)
def level(rng: Random, request: Request) -> Card:
    """At a boundary, the action changes with one roll more or less."""
    cube = cube_for(rng, request, 0.5)
    yours = theirs = rng.choice((3, 4, 5) if request.boundary else _ROLLS)
    # Two rolls against three is already won.
    if yours > _ROLLS[0] and rng.random() < _UNEQUAL_SHARE:
        theirs = rng.choice([rolls for rolls in _ROLLS if abs(rolls - yours) == 1])
    race = sides.race_of(rng, request, sides.n_rolls(yours), sides.n_rolls(theirs))
    owned, halves = cube > 1, (sum(race.roller) // 2, sum(race.opponent) // 2)
    return working.cube_card(
        with_cube(race, cube),
        WHOLE_ACTION,
        endings.n_roll_action(yours, theirs, redouble=owned),
        (_rolls_step(race.roller, "Your rolls"), _rolls_step(race.opponent, "Opponent's rolls")),
        _level_reason(yours, theirs),
        level_table(yours if yours == theirs else None),
        (
            CubeSlip.MIXED_UP_DOUBLE_AND_REDOUBLE,
            endings.n_roll_action(yours, theirs, redouble=not owned),
            "You own the cube." if owned else "The cube is in the centre.",
        ),
        (
            EndingSlip.ROUNDED_ROLLS_DOWN,
            endings.n_roll_action(*halves, redouble=owned),
            "An odd checker takes a whole roll.",
        ),
    )


def _level_reason(yours: int, theirs: int) -> str:
    if yours != theirs:
        ahead = "A roll ahead and on roll, you cash."
        return ahead if yours < theirs else "A roll behind, you are not the favourite."
    if yours <= endings.LONGEST_PASS:
        return "With two or three rolls each it is a pass."
    if yours <= endings.LONGEST_REDOUBLE:
        return "Four rolls each is a double or a redouble, and a take."
    return "From five rolls each it is a double and a take, but not a redouble."


def _costly_grid(side: Side) -> DiceGrid:
    return working.grid_of(endings.costly_rolls(side), "Your throws that cost a roll", "✗")


def _costly_step(side: Side) -> Step:
    return Step("Throws that cost you a roll", endings.costly_throws(side), id="endings.costly")


def _short_throws(side: Side) -> int:
    """Those that cannot take two checkers off."""
    return sum(
        roll.weight
        for roll in ROLLS
        if all(sum(side) - sum(route.side) < 2 for route in routes(side, roll)[0])
    )


@skill(
    "endings.misses",
    seconds=15,
    requires=[level],
    reach=Reach((6, 20)),
    cases=defined_by(by_test({"odd": lambda card: roller_checkers(card) % 2}, "even"), figure),
    steps=["endings.costly"],
    slips=[EndingSlip.OVERLOOKED_MISS],
    example=card_answered(4),
)
def misses(rng: Random, request: Request) -> Card:
    """At a boundary, the number of checkers is odd."""
    rolls, is_odd = rng.randint(2, 4), request.boundary or rng.random() < 0.2

    def suits(race: Position) -> bool:
        return (
            sum(race.roller) % 2 == is_odd and 0 < _short_throws(race.roller) <= _MOST_COSTLY_SHOWN
        )

    race = sides.race_of(rng, request, sides.low_boards(rolls), sides.n_rolls(rolls), suits)
    side, right = race.roller, endings.costly_throws(race.roller)
    needed = f"With {sum(side)} checkers, a throw must take {'one' if is_odd else 'two'} off."
    return Card(
        question="How many of your 36 throws leave you needing as many rolls as now?",
        quantity="costly_throws",
        answer=NumberAnswer(right),
        steps=(_rolls_step(side, "Your rolls now"), _costly_step(side)),
        slips=(
            Slip(EndingSlip.FORGOT_SPARE_MISS, _short_throws(side), needed),
            Slip(EndingSlip.OVERLOOKED_MISS, 0, needed),
            Slip(
                EndingSlip.ROLLS_NOT_THROWS,
                len(endings.costly_rolls(side)),
                "A roll that is not a double comes up in two ways.",
            ),
            Slip(
                EndingSlip.COUNTED_OTHER_THROWS, endings.THROWS - right, "Those are the good ones."
            ),
        ),
        situation=Situation(race),
        pictures=(_costly_grid(side),),
    )


@skill(
    "endings.three-rolls",
    seconds=18,
    kind=Kind.CHOICE,
    requires=[misses],
    reach=Reach((5, 15), DOUBLER, owned=True),
    cases=BY_ACTION,
    example=card_choosing(CubeAction.DOUBLE_TAKE, cube=1),
)
def three_rolls(rng: Random, request: Request) -> Card:
    """At a boundary, few throws or none cost a roll."""
    cube, wanted = cube_for(rng, request, 0.3), rng.choice(WHOLE_ACTION)
    owned, most = cube > 1, 12 if request.boundary else _MOST_COSTLY_SHOWN

    def suits(race: Position) -> bool:
        verdict = endings.three_roll_action(race.roller, redouble=owned)
        return endings.costly_throws(race.roller) <= most and follows(wanted, verdict)

    race = sides.race_of(rng, request, sides.low_boards(3), sides.n_rolls(3), suits)
    verdict = endings.three_roll_action(race.roller, redouble=owned)
    return working.cube_card(
        with_cube(race, cube),
        WHOLE_ACTION,
        verdict,
        _three_roll_steps(race.roller),
        _three_roll_reason(race.roller, wanted),
        _costly_grid(race.roller),
        (
            EndingSlip.OVERLOOKED_MISS,
            endings.n_roll_action(3, 3, redouble=owned),
            "Three rolls each is a pass only if you cannot miss.",
        ),
    )


def _three_roll_steps(side: Side) -> Steps:
    if endings.costly_throws(side):
        return (_costly_step(side),)
    return _costly_step(side), Step("Your pips", pip_count(side), id="endings.pips")


def _three_roll_reason(side: Side, action: CubeAction) -> str:
    if action is CubeAction.DOUBLE_PASS:
        return "You can hardly miss, so three rolls each is a pass."
    if action is CubeAction.NO_DOUBLE_TAKE:
        return "More than six throws cost you a roll, so it is too soon."
    if endings.costly_throws(side):
        return "A few throws cost you a roll, and that turns the pass into a take."
    most = endings.MOST_PIPS_TO_CASH[sum(side)]
    return f"With over {most} pips you may miss later, and that turns the pass into a take."
