"""Cards on the throws that take the last checkers off, and on the cube before that roll."""

from collections.abc import Iterator
from random import Random

from lasttake_core.backgammon.cube import WHOLE_ACTION, CubeAction
from lasttake_core.backgammon.moves import ROLLS
from lasttake_core.cards.answers import NumberAnswer
from lasttake_core.cards.card import Card, Slip
from lasttake_core.cards.request import DOUBLER, Reach, Request
from lasttake_core.cards.skill import Kind, skill
from lasttake_core.decks.endings import sides, working
from lasttake_core.decks.endings.working import EndingSlip
from lasttake_core.decks.shared.cases import BY_ACTION, by_size, figure
from lasttake_core.decks.shared.examples import card_answered, card_choosing
from lasttake_core.decks.shared.races import cube_for, with_cube
from lasttake_core.decks.trice.rule import as_taker
from lasttake_core.formulas import endings
from lasttake_core.formulas.endings import LAST_ROLL, THROWS
from lasttake_core.formulas.verdict import CubeVerdict, Doubling, advised, follows
from lasttake_core.formulas.working import Step
from lasttake_core.position import Position, Side, Situation, pip_count, points_of

_REASONS = {
    CubeAction.NO_DOUBLE_TAKE: "With {} throws you are not the favourite: a double needs 19.",
    CubeAction.DOUBLE_TAKE: "With {} throws you are the favourite, and it is a take up to 27.",
    CubeAction.DOUBLE_PASS: "With {} throws you leave your opponent under a quarter of them.",
}
_AT_THE_EDGE = 4


@skill(
    "endings.two-checkers",
    seconds=8,
    requires=[as_taker],
    reach=Reach((4, 12)),
    cases=by_size(figure, "to-18", {"19-to-27": 19, "from-28": 28}),
    steps=["endings.throws", "endings.misses", "endings.reply"],
    slips=[EndingSlip.FORGOT_SMALL_DOUBLES, EndingSlip.WENT_BY_PIPS],
    example=card_answered(17),
)
def two_checkers(rng: Random, request: Request) -> Card:
    """At a boundary, a double below the higher checker finishes too."""

    def suits(race: Position) -> object:
        return endings.misses(race.roller) and (not request.boundary or _small_doubles(race.roller))

    race = sides.race_of(rng, request, sides.two_checkers(), sides.few_checkers(), suits)
    side = race.roller
    doubles = sum(roll.is_double for roll in endings.finishing_rolls(side))
    others = len(endings.finishing_rolls(side)) - doubles
    return Card(
        question="How many of your 36 throws take both checkers off?",
        quantity="finishing_throws",
        answer=NumberAnswer(endings.throws(side)),
        steps=(
            Step("Doubles that finish", doubles, id="endings.doubles"),
            Step("Other throws that finish", 2 * others, f"2 × {others}", id="endings.others"),
            Step("In all", doubles + 2 * others, f"{doubles} + {2 * others}", id="endings.throws"),
        ),
        slips=tuple(_counting_slips(side)),
        situation=Situation(race),
        pictures=(working.finishing_grid(side),),
    )


def _small_doubles(side: Side) -> list[str]:
    rolls = endings.finishing_rolls(side)
    return [str(roll) for roll in rolls if roll.low == roll.high < max(points_of(side))]


def _counting_slips(side: Side) -> Iterator[Slip]:
    right, small = endings.throws(side), _small_doubles(side)
    yield Slip(
        EndingSlip.FORGOT_SMALL_DOUBLES, right - len(small), f"Count {', '.join(small)} too."
    )
    yield Slip(
        EndingSlip.WENT_BY_PIPS,
        sum(roll.weight for roll in ROLLS if roll.pips >= pip_count(side)),
        "Each checker needs a die of its own.",
    )
    yield Slip(
        EndingSlip.ROLLS_NOT_THROWS,
        len(endings.finishing_rolls(side)),
        "A roll that is not a double comes up in two ways.",
    )
    yield Slip(EndingSlip.COUNTED_OTHER_THROWS, THROWS - right, "Those are the misses.")


@skill(
    "endings.last-roll",
    seconds=10,
    kind=Kind.CHOICE,
    requires=[two_checkers],
    reach=Reach((4, 12), DOUBLER, owned=True),
    cases=BY_ACTION,
    example=card_choosing(CubeAction.DOUBLE_TAKE, cube=1),
)
def cube_action(rng: Random, request: Request) -> Card:
    cube, wanted = cube_for(rng, request, 0.3), rng.choice(WHOLE_ACTION)
    owned = cube > 1

    def suits(race: Position) -> bool:
        throws = endings.throws(race.roller)
        is_close = LAST_ROLL.distance_to_edge(throws, redouble=owned) <= _AT_THE_EDGE
        is_wanted = follows(wanted, LAST_ROLL.action(throws, redouble=owned))
        return throws < THROWS and is_wanted and (is_close or not request.boundary)

    race = sides.race_of(rng, request, sides.one_roll(), sides.certain(), suits)
    throws = endings.throws(race.roller)
    verdict = LAST_ROLL.action(throws, redouble=owned)
    return working.cube_card(
        with_cube(race, cube),
        WHOLE_ACTION,
        verdict,
        (working.throws_step(race.roller),),
        _REASONS[advised(WHOLE_ACTION, verdict)[0]].format(throws),
        working.finishing_grid(race.roller),
        (
            EndingSlip.WAITED_ON_LAST_ROLL,
            CubeVerdict(Doubling.NO, take=True),
            "This is your last chance to double, and the cube is no use to your opponent.",
        ),
    )
