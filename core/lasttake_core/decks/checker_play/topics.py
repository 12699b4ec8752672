"""Each skill's rolls, its rule, and the habits that a card must catch out."""

import json
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from lasttake_core import solver
from lasttake_core.backgammon import shapes
from lasttake_core.backgammon.moves import Play, legal_plays
from lasttake_core.backgammon.truth import PLAY_ALLOWANCE, PLAY_ERROR, PricedPlay
from lasttake_core.cards.card import Card
from lasttake_core.cards.pictures import Table
from lasttake_core.cards.request import Reach, Request
from lasttake_core.cards.skill import Cases, Example, NoCardError, Skill, skill
from lasttake_core.decks.checker_play import rolls, ways
from lasttake_core.decks.checker_play.cards import play_card
from lasttake_core.decks.checker_play.slips import PlaySlip, habit
from lasttake_core.decks.checker_play.ways import Way
from lasttake_core.decks.shared.cases import by_test
from lasttake_core.decks.shared.examples import card_where, card_with
from lasttake_core.position import CHECKERS, Situation, pip_count
from lasttake_core.solver import price_plays
from lasttake_resources import resource

TAKE_OFF, KEEP_ON = "take-off", "keep-on"
# Rolls that are looked at for one card. Few of them need the solver.
_DRAWS = 12
# In effective pips.
_AS_GOOD, _WORSE = 0.04, 0.2


class Topic(Struct, frozen=True):
    draw: rolls.Draw
    rule: Way
    habits: tuple[Way, ...]
    # The mistake that the skill is about, if it is about one.
    slip: PlaySlip | None = None


_HEADING_HOME = (ways.FROM_THE_BACK, ways.ONTO_THE_SIX, ways.MOST_CROSSOVERS)
_TAKING_OFF = (ways.OFF_THEN_FROM_THE_BACK, ways.SMOOTHING)
TOPICS = {
    "bear-in": Topic(rolls.bearing_in, ways.BEARING_IN, _HEADING_HOME),
    "fill-gaps": Topic(rolls.with_a_gap, ways.BEARING_IN, _HEADING_HOME, PlaySlip.LEFT_GAP),
    "bear-off": Topic(rolls.bearing_off, ways.BEARING_OFF, _TAKING_OFF),
    "last-few": Topic(rolls.last_few, ways.KEEPING_APART, (ways.OFF_THEN_FROM_THE_BACK,)),
    "keep-it-on": Topic(
        rolls.small_numbers_miss, replace(ways.BEARING_OFF, title="Take one off"), (ways.SMOOTHING,)
    ),
    "save-gammon": Topic(
        rolls.gammon_in_doubt, ways.SAVING, (ways.FROM_THE_BACK, ways.MOST_CROSSOVERS)
    ),
    "backgammon": Topic(
        rolls.backgammon_in_doubt, ways.ESCAPING, (ways.FROM_THE_BACK, ways.MOST_CROSSOVERS)
    ),
}


def by_rule(topic: Topic, rng: Random, request: Request) -> Card:
    """A roll on which the rule is right, and a habit really loses."""
    for _ in range(_DRAWS):
        race, roll = topic.draw(rng, request)
        plays = legal_plays(race, roll)
        if not _is_promising(topic, plays):
            continue
        ranked = price_plays(Situation(race), roll)
        lost = [
            play for way in topic.habits if (play := priced_choice(way, ranked)).loss >= PLAY_ERROR
        ]
        named = (topic.slip in (None, habit(race.roller, play, ranked)) for play in lost)
        if any(named) and priced_choice(topic.rule, ranked).loss < PLAY_ALLOWANCE:
            return play_card(Situation(race), roll, ranked)
    raise NoCardError("No habit went wrong on these rolls.")


def _is_promising(topic: Topic, plays: Sequence[Play]) -> bool:
    """A quick look, since solving is too slow to search with."""
    by_rule, *by_habit = (way.choice(plays).mover for way in (topic.rule, *topic.habits))
    if topic.rule is not ways.BEARING_IN:
        return any(side != by_rule for side in by_habit)
    # With a checker to be had, the roll is one of bearing off.
    if sum(by_rule) < CHECKERS:
        return False
    sides = [play.mover for play in plays]
    pips = {
        side: pip_count(side) + wasted
        for side, wasted in zip(sides, solver.estimated_wastage(sides), strict=True)
    }
    caught = (
        side
        for side in by_habit
        if topic.slip is None or shapes.high_gaps(side) > shapes.high_gaps(by_rule)
    )
    is_best = pips[by_rule] - min(pips.values()) < _AS_GOOD
    return is_best and any(pips[side] - pips[by_rule] > _WORSE for side in caught)


def _on_topic(
    name: str,
    seconds: float,
    pips: tuple[int, int],
    *requires: Skill,
    example: Example | None = None,
) -> Skill:
    cases = by_test({"double": lambda card: card.roll and card.roll.is_double}, "two-numbers")
    make = partial(by_rule, TOPICS[name])
    return Skill(
        make,
        f"checker-play.{name}",
        seconds,
        Reach(pips),
        cases,
        requires=requires,
        example=example,
    )


bear_in = _on_topic("bear-in", 12, (60, 105), example=card_with(PlaySlip.BURIED))
fill_gaps = _on_topic("fill-gaps", 12, (55, 100), bear_in)
bear_off = _on_topic("bear-off", 8, (18, 65))
last_few = _on_topic("last-few", 8, (7, 20), bear_off)


@skill(
    "checker-play.keep-it-on",
    seconds=12,
    requires=[bear_off],
    reach=Reach((35, 65)),
    cases=Cases((TAKE_OFF, KEEP_ON), is_defining=lambda card: card.case == KEEP_ON),
    example=card_where(lambda card: card.case == KEEP_ON),
)
def off_or_not(rng: Random, request: Request) -> Card:
    """As often as not an exception, though they are rare, or taking off would always pay."""
    wanted = KEEP_ON if request.defining else request.case or rng.choice((TAKE_OFF, KEEP_ON))
    for _ in range(_DRAWS * 20):
        with suppress(NoCardError):
            race, roll = rolls.small_numbers_miss(rng, request)
            plays = legal_plays(race, roll)
            taking, filling = (
                way.choice(plays).mover for way in (ways.BEARING_OFF, ways.SMOOTHING)
            )
            gain = solver.effective_pips(taking) - solver.effective_pips(filling)
            if sum(taking) == sum(filling) or (gain > 0) != (wanted == KEEP_ON):
                continue
            ranked = price_plays(Situation(race), roll)
            other_count = (
                each for each in ranked if sum(each.play.mover) != sum(ranked[0].play.mover)
            )
            if next(other_count).loss >= PLAY_ERROR:
                case = TAKE_OFF if sum(ranked[0].play.mover) == sum(taking) else KEEP_ON
                return replace(play_card(Situation(race), roll, ranked), case=case)
    raise NoCardError("No clear case turned up.")


save_gammon = _on_topic("save-gammon", 15, (45, 90), bear_in)
backgammon = _on_topic("backgammon", 15, (100, 137), save_gammon)


def priced_choice(way: Way, ranked: Sequence[PricedPlay]) -> PricedPlay:
    chosen = way.choice([each.play for each in ranked])
    return next(each for each in ranked if each.play == chosen)


def ways_table(name: str) -> Table:
    """What a topic's rule and habits lose. resources/generate/play_rules.py measures it."""
    measured = json.loads(resource("tables", "play_rules.json").read_text(encoding="utf-8"))[name]
    topic = TOPICS[name]
    rows = tuple(
        (way.title, f"{right:.0%}", f"{loss:.4f}")
        for way, (right, loss) in zip((topic.rule, *topic.habits), measured["ways"], strict=True)
    )
    return Table(
        ("", "Right", "Loses a roll"), rows, f"By our solver, on {measured['rolls']} such rolls"
    )
