"""Cards on the last roll or two of a game in a match."""

from random import Random

from msgspec.structs import replace

from lasttake_core.backgammon.cube import AS_DOUBLER, AS_TAKER, CubeAction
from lasttake_core.cards.card import Card
from lasttake_core.cards.pictures import Table
from lasttake_core.cards.request import Request
from lasttake_core.cards.skill import Kind, Track, skill
from lasttake_core.decks.endings import sides, two_rolls, working
from lasttake_core.decks.endings.two_rolls import chance
from lasttake_core.decks.endings.working import EndingSlip
from lasttake_core.decks.match_score.scores import LONGEST_MATCH, ScoreSet, ScoreSlip
from lasttake_core.decks.match_score.take_points import dead_cube, equity_table
from lasttake_core.decks.shared.cases import BY_DOUBLE, BY_REPLY, defined_by, has_slip
from lasttake_core.decks.shared.examples import card_with
from lasttake_core.decks.shared.races import with_cube
from lasttake_core.formulas import endings, take_point
from lasttake_core.formulas.endings import LAST_ROLL, THROWS
from lasttake_core.formulas.take_point import Offer, Recube, offer_at
from lasttake_core.formulas.verdict import CubeVerdict, Doubling
from lasttake_core.formulas.working import Step, Steps
from lasttake_core.position import Player, Position, Score
from lasttake_core.wording import number

SCORES = ScoreSet()
# Points of winning chance between a card's chance and the one needed.
_CLEAR, _AT_THE_EDGE, _WORTH_A_SUM = 1.5, 9, 25
_MONEY_TAKE_POINT = 25


def _draw_score_and_cube(rng: Random, request: Request) -> tuple[Score, int]:
    found, cube = SCORES.choices(rng, request)
    away = rng.choice(found)
    return Score(away, length=max(5, max(away) | 1)), cube


def _decides(margin: float, request: Request, *, is_enough: bool) -> bool:
    reach = _AT_THE_EDGE if request.boundary else _WORTH_A_SUM
    return _CLEAR <= (margin if is_enough else -margin) <= reach


def _percent(step_id: str, label: str, value: float, sum_shown: str = "") -> Step:
    return Step(label, value, sum_shown, "%", take_point.TOLERANCE, 1, id=step_id)


def _table(yours: int, cube: int) -> Table:
    return equity_table(range(max(yours - 2 * cube, 1), yours + 1), range(1, LONGEST_MATCH + 1))


def _takers_chance(race: Position) -> float:
    if race.opponent in sides.certain():
        return 100 * endings.misses(race.roller) / THROWS
    return 100 - endings.two_roll_chance(race)


AT_A_SCORE = Track("endings.at-a-score", "Endings at a match score", comes_with="match-score")


@skill(
    "endings.take-at-a-score",
    seconds=40,
    kind=Kind.CHOICE,
    track=AT_A_SCORE,
    requires=[chance, dead_cube],
    reach=SCORES.reach(Player.OPPONENT, (3, 7)),
    cases=defined_by(BY_REPLY, has_slip(ScoreSlip.IGNORED_SCORE)),
    example=card_with(ScoreSlip.IGNORED_SCORE),
)
def take(rng: Random, request: Request) -> Card:
    """On the last roll, or on the one before it where the taker's cube is dead."""
    (score, cube), takes = _draw_score_and_cube(rng, request), rng.random() < 0.5
    usual = offer_at(score, cube)
    offer = replace(usual, is_last_roll=True)
    needed = take_point.dead_cube(offer)

    def suits(race: Position) -> bool:
        chance = _takers_chance(race)
        return 0 < chance < 50 and _decides(chance - needed, request, is_enough=takes)

    if usual.recube is Recube.DEAD and rng.random() < 0.8:
        race = two_rolls.race_where(rng, request, suits)
    else:
        race = sides.race_of(rng, request, sides.one_roll(), sides.certain(), suits)
    chance = _takers_chance(race)
    card = working.cube_card(
        with_cube(race, cube, score),
        AS_TAKER,
        CubeVerdict(Doubling.YES, takes, cube > 1),
        (*_chance_steps(race), take_point.dead_cube_steps(offer)[-1]),
        f"You have {number(chance, 1)}%, and need {number(needed, 1)}%.",
        working.missing_grid(race.roller, yours=False),
        (
            ScoreSlip.IGNORED_SCORE,
            CubeVerdict(Doubling.YES, chance >= _MONEY_TAKE_POINT),
            "A quarter is the take point for money.",
        ),
        (
            EndingSlip.RECUBED_LAST_ROLL,
            CubeVerdict(Doubling.YES, chance >= take_point.in_a_race(usual)),
            "This roll settles the game, so your cube is dead.",
        ),
    )
    return replace(card, aids=(_table(offer.taker, cube),))


def _chance_steps(race: Position) -> Steps:
    if race.opponent in sides.certain():
        steps: Steps = (endings.misses_step(race.roller, Player.OPPONENT),)
        share = f"100 × {steps[-1].result} ÷ {THROWS}"
    else:
        steps = endings.two_roll_chance_steps(race, Player.OPPONENT)[:-1]
        share = f"{steps[-1].result} ÷ 13"
    return (*steps, _percent("endings.takers-chance", "Your chance", _takers_chance(race), share))


@skill(
    "endings.double-at-a-score",
    seconds=40,
    kind=Kind.CHOICE,
    track=AT_A_SCORE,
    requires=[take],
    reach=SCORES.reach(Player.ROLLER, (4, 12)),
    cases=defined_by(BY_DOUBLE, has_slip(ScoreSlip.IGNORED_SCORE)),
    example=card_with(ScoreSlip.IGNORED_SCORE),
)
def double(rng: Random, request: Request) -> Card:
    (score, cube), wanted = _draw_score_and_cube(rng, request), rng.choice(AS_DOUBLER)
    doubles, steps = wanted is CubeAction.DOUBLE, _doubling_steps(offer_at(score, cube))
    needed = float(steps[-1].value)

    def suits(race: Position) -> bool:
        chance = 100 - _takers_chance(race)
        return chance < 100 and _decides(chance - needed, request, is_enough=doubles)

    race = sides.race_of(rng, request, sides.one_roll(), sides.certain(), suits)
    throws, chance = endings.throws(race.roller), 100 - _takers_chance(race)
    card = working.cube_card(
        with_cube(race, cube, score),
        AS_DOUBLER,
        CubeVerdict(Doubling.YES if doubles else Doubling.NO, take=True, redouble=cube > 1),
        (
            working.throws_step(race.roller),
            _percent(
                "endings.doublers-chance", "Your chance", chance, f"100 × {throws} ÷ {THROWS}"
            ),
            *steps,
        ),
        f"You have {number(chance, 1)}%, and need {number(needed, 1)}%.",
        working.finishing_grid(race.roller),
        (
            ScoreSlip.IGNORED_SCORE,
            LAST_ROLL.action(throws, redouble=False),
            "A half is the doubling point for money.",
        ),
    )
    return replace(card, aids=(_table(score.away[0], cube),))


def _doubling_steps(offer: Offer) -> Steps:
    """What doubling costs in a loss and adds to a win, in points of match winning chance."""
    cube = offer.cube

    def after(won: int) -> float:
        return round(100 - offer.chance_after(-won), 1)

    def difference(better: int, worse: int) -> str:
        return f"{number(after(better), 1)} − {number(after(worse), 1)}"

    risk, gain = after(-cube) - after(-2 * cube), after(2 * cube) - after(cube)
    share = f"{number(risk, 1)} ÷ ({number(risk, 1)} + {number(gain, 1)})"
    return (
        _percent("endings.doubling-risk", "Risk, if you lose", risk, difference(-cube, -2 * cube)),
        _percent("endings.doubling-gain", "Gain, if you win", gain, difference(2 * cube, cube)),
        _percent(
            "endings.doubling-point", "Doubling point", take_point.break_even(risk, gain), share
        ),
    )
