"""Cards on the take point at a score: working it out, and knowing it."""

from collections.abc import Callable, Iterator
from random import Random

from msgspec.structs import replace

from lasttake_core.backgammon.match_equity import match_winning_chance
from lasttake_core.cards.answers import NumberAnswer
from lasttake_core.cards.card import Card, Given, Slip
from lasttake_core.cards.pictures import Table
from lasttake_core.cards.request import Request
from lasttake_core.cards.skill import skill
from lasttake_core.decks.match_score import scores
from lasttake_core.decks.match_score.scores import (
    BY_SCORE,
    Away,
    ScoreSet,
    ScoreSlip,
    card_at,
    is_unlike_money,
)
from lasttake_core.decks.shared.cases import by_test, defined_by, has_slip, has_step
from lasttake_core.decks.shared.examples import card_where
from lasttake_core.decks.trice.rule import whole_action
from lasttake_core.formulas import take_point
from lasttake_core.formulas.take_point import Offer, Recube, offer_at
from lasttake_core.position import Player, Score
from lasttake_core.wording import number


def _offer(away: Away, cube: int) -> Offer:
    return offer_at(Score(away), cube)


def _where(*recubes: Recube) -> ScoreSet:
    return ScoreSet(lambda away, cube: _offer(away, cube).recube in recubes)


NO_AUTOMATIC_RECUBE = _where(Recube.DEAD, Recube.LIVE)
AUTOMATIC_RECUBE, LIVE_RECUBE, _NO_RECUBE = map(
    _where, (Recube.AUTOMATIC, Recube.LIVE, Recube.DEAD)
)


def _draw_offer(
    rng: Random, request: Request, score_set: ScoreSet, answer: Callable[[Offer], float]
) -> Offer:
    return _offer(*score_set.draw(rng, request, lambda away, cube: answer(_offer(away, cube))))


@skill(
    "match-score.take-point",
    seconds=30,
    requires=[whole_action],
    reach=NO_AUTOMATIC_RECUBE.reach(Player.OPPONENT),
    cases=defined_by(BY_SCORE, is_unlike_money),
    steps=["take-point.pass", "take-point.win", "take-point.loss", "take-point.dead-cube"],
    slips=[ScoreSlip.PUT_GAIN_ON_TOP, ScoreSlip.DIVIDED_BY_GAIN_ALONE, ScoreSlip.STOPPED_AT_PASS],
    example=card_at((4, 4)),
)
def dead_cube(rng: Random, request: Request) -> Card:
    """At a boundary, the double would end the match for the taker."""
    score_set = _NO_RECUBE if request.boundary else NO_AUTOMATIC_RECUBE
    return _worked_card(rng, request, _draw_offer(rng, request, score_set, take_point.dead_cube))


@skill(
    "match-score.automatic-recube",
    seconds=25,
    requires=[dead_cube],
    reach=AUTOMATIC_RECUBE.reach(Player.OPPONENT),
    cases=defined_by(
        by_test({"automatic": has_step("automatic-recube.win")}, "no-recube"),
        has_slip(ScoreSlip.FORGOT_AUTOMATIC_RECUBE),
    ),
    steps=["automatic-recube.win", "automatic-recube.loss"],
    example=card_at((2, 4)),
)
def automatic_recube(rng: Random, request: Request) -> Card:
    """At a boundary, a score with no recube at all is mixed in."""
    score_set = _NO_RECUBE if request.boundary and rng.random() < 0.4 else AUTOMATIC_RECUBE
    return _worked_card(rng, request, _draw_offer(rng, request, score_set, take_point.dead_cube))


def _redouble_needs_25(card: Card) -> bool:
    """The doubler's take point for a redouble is the one for money."""
    assert card.situation
    assert card.situation.score
    theirs = take_point.dead_cube(offer_at(card.situation.score).redoubled())
    return card.situation.cube == 1 and 25 <= round(theirs, 1) < 26


@skill(
    "match-score.recube-value",
    seconds=15,
    requires=[automatic_recube],
    reach=LIVE_RECUBE.reach(Player.OPPONENT),
    cases=defined_by(BY_SCORE, has_slip(ScoreSlip.IGNORED_RECUBE)),
    slips=[ScoreSlip.IGNORED_RECUBE],
    example=card_where(_redouble_needs_25),
)
def recube_value(rng: Random, request: Request) -> Card:
    """At a boundary, one player is 3-away, where the cube is worth the most and the least."""
    score_set = replace(
        LIVE_RECUBE, is_instructive=lambda away, _: 3 in away or not request.boundary
    )
    offer = _draw_offer(rng, request, score_set, take_point.in_a_race)
    dead, theirs = take_point.dead_cube(offer), take_point.dead_cube(offer.redoubled())
    right, steps = take_point.in_a_race(offer), take_point.recube_steps(offer)
    share = f"Take off {steps[1].result} of {number(dead, 1)}, which is {number(dead - right, 1)}."
    return replace(
        _worked_card(rng, request, offer),
        question="Allow for your recube. What is your take point in a race?",
        quantity="race_take_point",
        answer=percent_answer(right),
        steps=steps[1:],
        slips=(
            Slip(ScoreSlip.IGNORED_RECUBE, dead, share),
            Slip(
                ScoreSlip.ADDED_RECUBE_VALUE, 2 * dead - right, "The cube lowers your take point."
            ),
            Slip(ScoreSlip.POINTS_NOT_SHARE, dead - float(steps[1].value), share),
            Slip(ScoreSlip.TOOK_OFF_WHOLE_SHARE, dead * (1 - theirs / 100), share),
        ),
        givens=(
            Given("Your dead-cube take point", f"{number(dead, 1)}%"),
            Given("Your opponent's, if you redouble", f"{number(theirs, 1)}%"),
        ),
        aids=(),
        pictures=(),
    )


def take_point_table(
    marked: Away | None = None, cube: int = 1, span: range = scores.TAUGHT_AWAY
) -> Table:
    return scores.table(
        lambda away: number(scores.race_take_point(away, cube), 0),
        f"Your take point in a long race, doubled to {2 * cube}, in %",
        marked,
        taker_is="You",
        cube=cube,
        span=span,
    )


def equity_table(rows: range, columns: range, marked: tuple[Away, ...] = ()) -> Table:
    """`marked` are cells, each as the points that the row's player needs and the column's."""
    cells = tuple(
        (
            f"{own}-away",
            *(
                f"{100 * match_winning_chance(own, other, post_crawford=False):.1f}"
                for other in columns
            ),
        )
        for own in rows
    )
    highlights = tuple(
        (rows.index(own), columns.index(other) + 1)
        for own, other in marked
        if own in rows and other in columns
    )
    header = ("You", *(f"v {other}" for other in columns))
    return Table(header, cells, "Your chance of winning the match, in %", highlights)


def percent_answer(value: float) -> NumberAnswer:
    return NumberAnswer(round(value, 1), take_point.TOLERANCE, "%", 1)


def _worked_card(rng: Random, request: Request, offer: Offer) -> Card:
    away, right = (offer.doubler, offer.taker), take_point.dead_cube(offer)
    rows = range(max(offer.taker - max(offer.stake, 4), 1), offer.taker + 1)
    columns = range(1, scores.LONGEST_MATCH + 1)
    which = "dead-cube take point" if offer.recube is Recube.LIVE else "take point"
    card = Card(
        question=f"You are doubled to {2 * offer.cube}. What is your {which}?",
        quantity="take_point",
        answer=percent_answer(right),
        steps=take_point.dead_cube_steps(offer),
        slips=tuple(slips_in(offer)),
        aids=(equity_table(rows, columns),),
        pictures=(equity_table(rows, columns, scores_after(offer)),),
    )
    return scores.as_taker(rng, request, away, offer.cube, card)


def scores_after(offer: Offer) -> tuple[tuple[int, int], ...]:
    """The points that the taker and the doubler need after a pass, a win and a loss."""
    return tuple(map(offer.away_after, (-offer.cube, offer.stake, -offer.stake)))


def slips_in(offer: Offer) -> Iterator[Slip]:
    risk, gain = take_point.risk_and_gain(offer, offer.stake)
    right = take_point.break_even(risk, gain)
    formula = f"Risk ÷ (risk + gain) is {number(risk, 1)} ÷ {number(risk + gain, 1)}."
    if offer.recube is Recube.AUTOMATIC:
        yield Slip(
            ScoreSlip.FORGOT_AUTOMATIC_RECUBE,
            take_point.break_even(*take_point.risk_and_gain(offer, 2 * offer.cube)),
            f"A loss ends the match anyway, so you redouble and play for {offer.stake}.",
        )
    yield Slip(ScoreSlip.PUT_GAIN_ON_TOP, 100 - right, formula)
    yield Slip(ScoreSlip.DIVIDED_BY_GAIN_ALONE, 100 * risk / gain, formula)
    if offer.taker > offer.cube:
        turned = Offer(offer.doubler, offer.taker, offer.cube, offer.equity)
        yield Slip(
            ScoreSlip.REVERSED_SCORE, take_point.dead_cube(turned), f"You are {offer.taker}-away."
        )
    yield Slip(ScoreSlip.STOPPED_AT_PASS, offer.chance_after(-offer.cube), formula)
    yield Slip(ScoreSlip.IGNORED_SCORE, 25, f"25 is the figure for money. {formula}")
