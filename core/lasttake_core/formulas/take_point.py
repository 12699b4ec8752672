"""The take point at a match score: the least winning chance with which a take is right."""

from collections.abc import Callable
from enum import Enum, auto
from functools import partial

from msgspec import Struct

from lasttake_core.backgammon.match_equity import MAX_AWAY, match_winning_chance
from lasttake_core.formulas.method import Method, MethodResult
from lasttake_core.formulas.working import Step, Steps
from lasttake_core.position import Player, Score, Situation
from lasttake_core.wording import number

TOLERANCE = 1.0
# The take point in a long race for money, in percent.
FOR_MONEY = 22
# Fitted to our solver's take points in long races, at scores of up to 7-away.
RECUBE_SHARE = 0.6

# A player's chance of winning the match, from 0 to 1, given the points that they and the other
# player will need. Both are at least 1.
MatchEquity = Callable[[int, int], float]


class Recube(Enum):
    """What the cube is worth to the taker."""

    DEAD = auto()  # The taker wins the match with this game anyway.
    AUTOMATIC = auto()  # Losing this game loses the match anyway, so redoubling is free.
    LIVE = auto()


class Offer(Struct, frozen=True):
    """A double from `cube` to twice that, with the points that each player needs."""

    taker: int
    doubler: int
    cube: int
    equity: MatchEquity
    # The doubler's next roll settles the game, so the taker never gets to use the cube.
    is_last_roll: bool = False

    @property
    def recube(self) -> Recube:
        if self.is_last_roll or self.taker <= 2 * self.cube:
            return Recube.DEAD
        return Recube.AUTOMATIC if self.doubler <= 2 * self.cube else Recube.LIVE

    @property
    def stake(self) -> int:
        """The points that the game is played for after a take."""
        return self.cube * (4 if self.recube is Recube.AUTOMATIC else 2)

    def chance_after(self, won: int) -> float:
        """The taker's match winning chance in percent, having won (or lost) this many points."""
        taker, doubler = self.away_after(won)
        if min(taker, doubler) < 1:
            return 100.0 if taker < 1 else 0.0
        return 100 * self.equity(taker, doubler)

    def away_after(self, won: int) -> tuple[int, int]:
        return self.taker - max(won, 0), self.doubler + min(won, 0)

    def redoubled(self) -> "Offer":
        return Offer(self.doubler, self.taker, 2 * self.cube, self.equity)


def offer_at(score: Score, cube: int = 1) -> Offer:
    """The roller's double at this score."""
    equity = partial(match_winning_chance, post_crawford=min(score.away) == 1)
    return Offer(score.away[1], score.away[0], cube, equity)


def risk_and_gain(offer: Offer, stake: int) -> tuple[float, float]:
    """What taking and playing for `stake` points can lose and can gain, compared with passing."""
    passed = offer.chance_after(-offer.cube)
    return passed - offer.chance_after(-stake), offer.chance_after(stake) - passed


def break_even(risk: float, gain: float) -> float:
    return 100 * risk / (risk + gain)


def dead_cube(offer: Offer) -> float:
    """In percent. An automatic recube is counted, as it takes no judgement."""
    return break_even(*risk_and_gain(offer, offer.stake))


def in_a_race(offer: Offer) -> float:
    """The take point with the value of a live recube in a long race.

    Our own rule of thumb: the cube saves the taker a share of the take point, and that share is
    three fifths of the doubler's own take point for the redouble.
    """
    if offer.recube is not Recube.LIVE:
        return dead_cube(offer)
    return dead_cube(offer) * (1 - RECUBE_SHARE * dead_cube(offer.redoubled()) / 100)


def dead_cube_steps(offer: Offer, *, as_taker: bool = True) -> Steps:
    """A learner works it out as the taker. The analyser speaks for neither side."""
    after = "Your match chance after" if as_taker else "Taker's match chance after"
    taken = "a recube" if offer.recube is Recube.AUTOMATIC else "a take"
    # An automatic recube changes the stake, and so the two outcomes that depend on it.
    family = "automatic-recube" if offer.recube is Recube.AUTOMATIC else "take-point"
    passed = _outcome_step("take-point.pass", offer, f"{after} a pass", -offer.cube)
    won = _outcome_step(f"{family}.win", offer, f"{after} {taken} and a win", offer.stake)
    lost = _outcome_step(f"{family}.loss", offer, f"{after} {taken} and a loss", -offer.stake)
    if_passed, if_won, if_lost = (number(float(step.value), 1) for step in (passed, won, lost))
    working = f"({if_passed} − {if_lost}) ÷ ({if_won} − {if_lost})"
    label = "Dead-cube take point" if offer.recube is Recube.LIVE else "Take point"
    return (
        passed,
        won,
        lost,
        _percent_step("take-point.dead-cube", label, dead_cube(offer), working),
    )


def recube_steps(offer: Offer, *, as_taker: bool = True) -> Steps:
    """From the dead-cube take point of a live cube to the take point in a race."""
    theirs = dead_cube(offer.redoubled())
    share = RECUBE_SHARE * theirs
    working = f"{number(dead_cube(offer), 1)} less {number(share, 1)}% of it"
    label = (
        "Opponent's take point for your redouble"
        if as_taker
        else "Doubler's take point for a redouble"
    )
    return (
        _percent_step("recube.their-take-point", label, theirs, ""),
        _percent_step(
            "recube.share",
            "Share that the cube saves",
            share,
            f"{RECUBE_SHARE} × {number(theirs, 1)}",
        ),
        _percent_step("recube.take-point", "Take point with the recube", in_a_race(offer), working),
    )


def steps(offer: Offer, *, as_taker: bool = True) -> Steps:
    recube = recube_steps(offer, as_taker=as_taker) if offer.recube is Recube.LIVE else ()
    return dead_cube_steps(offer, as_taker=as_taker) + recube


def _outcome_step(step_id: str, offer: Offer, label: str, won: int) -> Step:
    taker, doubler = offer.away_after(won)
    working = f"{taker}-away against {doubler}-away"
    if min(taker, doubler) < 1:
        working = f"the match is {'won' if taker < 1 else 'lost'}"
    return _percent_step(step_id, label, offer.chance_after(won), working)


def _percent_step(step_id: str, label: str, value: float, working: str) -> Step:
    return Step(label, value, working, "%", TOLERANCE, places=1, id=step_id)


def _at_the_score(situation: Situation, you: Player | None) -> MethodResult | None:
    score = situation.score
    if score is None or not situation.may_double:
        return None
    if max(score.away) > MAX_AWAY:
        return MethodResult(METHOD, caveats=(f"The match equity table stops at {MAX_AWAY}-away.",))
    offer = offer_at(score, situation.cube)
    figures = {"dead_cube": dead_cube(offer), "in_a_race": in_a_race(offer)}
    needed = number(figures["in_a_race"], 1)
    finding = f"By rule of thumb, {needed}% in a typical long race with no gammons"
    return MethodResult(
        METHOD, steps(offer, as_taker=you is Player.OPPONENT), figures, finding=finding
    )


METHOD = Method(
    "take_point", "Take point in a typical race", "the take point", on_board=_at_the_score
)
