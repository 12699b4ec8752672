"""The ruler of a card. It marks what was asked, and shows only what the skill has taught."""

from collections.abc import Container

from msgspec.structs import replace

from lasttake_core.analysis.rulers import true_ruler
from lasttake_core.cards.answers import ChoiceAnswer, NumberAnswer
from lasttake_core.cards.card import Card
from lasttake_core.cards.pictures import Ruler
from lasttake_core.cards.ruler import (
    SHORTEST_RACE,
    Chances,
    chance_ruler,
    doubling_ruler,
    take_ruler,
)
from lasttake_core.cards.value import Player
from lasttake_core.cube import AS_DOUBLER
from lasttake_core.decks.match_score.scores import race_take_point
from lasttake_core.decks.trice.low_points import with_penalty
from lasttake_core.formulas import ross_benjamin, rules_20_10
from lasttake_core.position import Owner, Situation

# The cards whose answer is a count on the ruler.
_COUNTS_ASKED = {
    "last_take": "Last take: {}",
    "doubling_point": "Doubling point: {}",
    "redoubling_point": "Redoubling point: {}",
    "even_count": "Even race: {}",
}
# Below this a method gives only a limit, which a scale would repeat.
_LEAST_CHANCE = 4


def ruler_of(card: Card, met: Container[str]) -> Ruler | None:
    situation, truth = card.situation, card.truth
    if situation is None or truth is None or min(situation.position.pips) < SHORTEST_RACE:
        return None
    if card.is_judgement:
        # Its zones are the taker's, so it has nothing to say of a double alone.
        only_doubles = isinstance(card.answer, ChoiceAnswer) and card.answer.ids == AS_DOUBLER
        return None if only_doubles else true_ruler(situation, truth, card.view.you)
    roller, opponent = situation.position.pips
    if card.skill == "trice.low-point-action":
        race = situation.position
        roller, opponent = with_penalty(race.roller), with_penalty(race.opponent)
    label = _COUNTS_ASKED.get(card.quantity)
    if label and isinstance(card.answer, NumberAnswer):
        opponent = int(card.answer.value)
    ruler = _by_rule(card, situation, (roller, opponent), met)
    return replace(ruler, mark_label=label.format(opponent)) if ruler and label else ruler


def _by_rule(
    card: Card, situation: Situation, counts: tuple[int, int], met: Container[str]
) -> Ruler | None:
    you, roller = card.view.you, counts[0]
    whose = card.chance_asked or you
    match card.skill.partition(".")[0], card.quantity:
        case "trice", "adjusted_count":
            return None
        case "trice", quantity if quantity == "last_take" or you is Player.OPPONENT:
            return take_ruler(*counts, you)
        case "trice", _:
            optional = "trice.optional-pips" in met or card.skill == "trice.optional-pips"
            redouble = situation.owner is Owner.ROLLER
            return doubling_ruler(*counts, you, redouble=redouble, optional=optional)
        case "rb-table", "rb_chance":
            table = Chances(
                "RB table", lambda pips: 100 - ross_benjamin.roller_chance(roller, pips)
            )
            ruler = chance_ruler(*counts, you, table, whose)
        case ("rules-20-10", _) | ("match-score", "cube_action"):
            needed = (
                race_take_point(score.away, situation.cube) if (score := situation.score) else None
            )
            in_the_head = Chances(
                "Rules of 20 and 10",
                lambda pips: rules_20_10.estimate(roller, pips).opponent_chance,
                needed,
            )
            ruler = chance_ruler(*counts, you, in_the_head, whose)
        case _:
            return None
    chances = [tick.chance or 0 for tick in ruler.ticks]
    return ruler if min(chances) > _LEAST_CHANCE and max(chances) < 100 - _LEAST_CHANCE else None
