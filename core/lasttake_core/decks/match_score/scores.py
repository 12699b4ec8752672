"""The scores that the deck teaches, their doubling windows, races at them, and its slips."""

import json
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from itertools import product
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from lasttake_core.cards.answers import NumberAnswer, NumberResponse
from lasttake_core.cards.board_view import DOUBLED
from lasttake_core.cards.card import Card, Given
from lasttake_core.cards.pictures import Table
from lasttake_core.cards.request import ANY, Reach, Request
from lasttake_core.cards.skill import Example, NoCardError
from lasttake_core.decks.shared.cases import by_size
from lasttake_core.decks.shared.examples import card_asked
from lasttake_core.decks.shared.races import long_count, with_cube
from lasttake_core.decks.shared.slips import SlipId
from lasttake_core.formulas import ross_benjamin, take_point
from lasttake_core.formulas.take_point import offer_at
from lasttake_core.position import Player, Score, Situation
from lasttake_core.sampling import race_with_counts
from lasttake_resources import resource

# The points that the doubler needs, then the taker.
Away = tuple[int, int]

COMMON_AWAY = range(2, 6)
LONGEST_MATCH = 7
TAUGHT_AWAY = range(2, LONGEST_MATCH + 1)
COMMON_SCORES: tuple[Away, ...] = tuple(product(COMMON_AWAY, COMMON_AWAY))
ALL_SCORES: tuple[Away, ...] = tuple(product(TAUGHT_AWAY, TAUGHT_AWAY))
LONG_SCORES: tuple[Away, ...] = tuple(product(range(2, 16), range(2, 16)))
_LONGEST_RACE = 105
_BAND = 2


class ScoreSlip(SlipId):
    IGNORED_SCORE = "match-score.ignored-score", "You ignored the score"
    REVERSED_SCORE = "match-score.reversed-score", "You read the score the wrong way round"
    IGNORED_CUBE_LEVEL = "match-score.ignored-cube-level", "You ignored the level of the cube"
    GAVE_CASH_POINT = "match-score.gave-cash-point", "You gave the point of the last take"
    MOVED_WRONG_WAY = "match-score.moved-wrong-way", "You moved the last take the wrong way"
    USED_LEADERS_NUMBER = "match-score.used-leaders-number", "You used the leader's number"
    IGNORED_RECUBE = "match-score.ignored-recube", "You ignored the recube"
    ADDED_RECUBE_VALUE = "match-score.added-recube-value", "You added the recube value"
    POINTS_NOT_SHARE = "match-score.points-not-share", "You took off points instead of a share"
    TOOK_OFF_WHOLE_SHARE = "match-score.took-off-whole-share", "You took off the whole share"
    FORGOT_AUTOMATIC_RECUBE = (
        "match-score.forgot-automatic-recube",
        "You forgot the automatic recube",
    )
    PUT_GAIN_ON_TOP = "match-score.put-gain-on-top", "You divided the gain instead of the risk"
    DIVIDED_BY_GAIN_ALONE = "match-score.divided-by-gain-alone", "You divided by the gain alone"
    STOPPED_AT_PASS = "match-score.stopped-at-pass", "You stopped at the chance after a pass"


class MatchWindow(Struct, frozen=True):
    """The taker's chance, in percent, at the first double and at the last take."""

    double: float
    last_take: float
    # How far the last take lies beyond the one for money.
    pips: float


@cache
def windows(cube: int = 1) -> dict[Away, MatchWindow]:
    """By the solver, up to 7-away and a 2-cube. resources/generate/match_windows.py writes them."""
    rows = json.loads(resource("tables", "match_windows.json").read_text(encoding="utf-8"))
    return {
        (row["doubler"], row["taker"]): MatchWindow(row["double"], row["last_take"], row["pips"])
        for row in rows
        if row["cube"] == cube
    }


def race_take_point(away: Away, cube: int = 1) -> float:
    """The solver's figure where there is one, and the rule of thumb's at any other score."""
    if away in windows(cube):
        return windows(cube)[away].last_take
    return round(take_point.in_a_race(offer_at(Score(away), cube)), 1)


class ScoreSet(Struct, frozen=True):
    """The scores and cubes at which a skill is set."""

    # Whether the skill's rule can be used at this score and cube.
    holds: Callable[[Away, int], object] = lambda _away, _cube: True
    # The cube's values before the double, each as often as it is listed.
    cubes: tuple[int, ...] = (1, 1, 2)
    among: tuple[Away, ...] = ALL_SCORES
    # Of those, the ones that are worth a card unless a score is asked for.
    is_instructive: Callable[[Away, int], object] = lambda _away, _cube: True

    def has(self, score: Score, cube: int) -> bool:
        away = score.away
        is_live = cube in self.cubes and away[0] > cube
        return is_live and away in self.among and bool(self.holds(away, cube))

    def reach(self, you: Player, pips: tuple[int, int] = (65, 115)) -> Reach:
        centred, owned = 1 in self.cubes, max(self.cubes) > 1
        return Reach(pips, (you,), centred, owned, money=False, match=self.has)

    def choices(self, rng: Random, request: Request) -> tuple[list[Away], int]:
        """A cube, and the scores that go with it and with the request."""
        cube = request.cube or rng.choice(self.cubes)
        wanted = request.scores or (Score(a) for a in self.among if self.is_instructive(a, cube))
        found = [score.away for score in wanted if score and self.has(score, cube)]
        if not found:
            raise NoCardError("The skill is not taught at the score asked for.")
        return found, cube

    def draw(
        self, rng: Random, request: Request, answer: Callable[[Away, int], float]
    ) -> tuple[Away, int]:
        """Evenly over the answers. Most scores play like money, so one guess would fit half."""
        found, cube = self.choices(rng, request)
        bands = defaultdict(list)
        for away in found:
            bands[answer(away, cube) // _BAND].append(away)
        return rng.choice(rng.choice(list(bands.values()))), cube


def race_at(
    rng: Random, away: Away, taker_chance: float, cube: int = 1, request: Request = ANY
) -> Situation:
    """A long low-wastage race at this score, in which the taker has about this chance."""
    roller = long_count(rng, request)
    if request.pips is None:
        roller = min(roller + 4, _LONGEST_RACE)
    opponent = min(
        range(roller - 12, roller + 30),
        key=lambda pips: abs(100 - ross_benjamin.roller_chance(roller, pips) - taker_chance),
    )
    length = max(rng.choice((5, 7, 9)), max(away) | 1)
    return with_cube(race_with_counts(rng, roller, opponent), cube, Score(away, length=length))


def as_taker(rng: Random, request: Request, away: Away, cube: int, card: Card) -> Card:
    """The card on a board where you have been doubled, and are near the take point."""
    chance = race_take_point(away, cube) + rng.uniform(-4, 4)
    return replace(
        card,
        situation=race_at(rng, away, chance, cube, request),
        view=DOUBLED,
        givens=card.givens or needs_given(*reversed(away)),
    )


def needs_given(yours: int, theirs: int) -> tuple[Given, ...]:
    return Given("You", f"{yours}-away"), Given("Opponent", f"{theirs}-away")


def table(
    cell: Callable[[Away], str],
    title: str,
    marked: Away | None,
    *,
    taker_is: str,
    cube: int = 1,
    span: range = TAUGHT_AWAY,
) -> Table:
    """A row for each score of the taker's, and a column for each of the doubler's."""
    columns = [doubler for doubler in span if doubler > cube]
    rows = tuple((f"{taker}-away", *(cell((each, taker)) for each in columns)) for taker in span)
    highlights = ((span.index(marked[1]), columns.index(marked[0]) + 1),) if marked else ()
    return Table((taker_is, *(f"v {each}" for each in columns)), rows, title, highlights)


def card_at(away: Away, cube: int = 1) -> Example:
    return card_asked(Request(scores=(Score(away),), cube=cube))


def _score_gap(card: Card) -> int:
    """Positive when the taker trails."""
    assert card.situation
    assert card.situation.score
    doubler, taker = card.situation.score.away
    return taker - doubler


def is_unlike_money(card: Card) -> bool:
    return isinstance(card.answer, NumberAnswer) and not card.answer.accepts(NumberResponse(25))


BY_SCORE = by_size(_score_gap, "leading", {"level": 0, "trailing": 1})
