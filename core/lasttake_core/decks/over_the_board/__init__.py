"""The real thing: a board with no counts and no named method, marked against the truth."""

from functools import partial
from random import Random

from lasttake_core.cards.card import Card
from lasttake_core.cards.reach import Reach
from lasttake_core.cards.skill import Deck, Example, Kind, Skill
from lasttake_core.cards.value import Player
from lasttake_core.cube import AS_DOUBLER, AS_TAKER, WHOLE_ACTION, CubeAction
from lasttake_core.decks.over_the_board import cards, races, stakes
from lasttake_core.decks.shared.counted_race import money_race
from lasttake_core.decks.shared.examples import card_made, card_where
from lasttake_core.solver import solve


def _example(roller: int, opponent: int, actions: tuple[CubeAction, ...] | None) -> Example:
    """A cube card on these counts, or with no actions a card on the chance."""

    def make(rng: Random) -> Card:
        situation = money_race(rng, roller, opponent)
        truth = solve(situation)
        if actions is None:
            return cards.chance_card(rng, situation, truth)
        return cards.cube_card(rng, situation, truth, actions)

    return card_made(make)


def _deciding(*sides: Player) -> Reach:
    return Reach(races.LENGTHS, sides, owned=True, match=stakes.is_live)


DECK = Deck(
    id="over-the-board",
    title="Over the board",
    summary="No counts, no named method, and a clock. Marked against the truth.",
    skills=(
        Skill(
            "over-the-board.count",
            "Count the race",
            races.count,
            35,
            requires=("high-fives.lead",),
            reach=Reach((30, 115)),
        ),
        Skill(
            "over-the-board.chance",
            "Estimate the chance",
            races.chance,
            50,
            requires=("over-the-board.count", "rules-20-10.estimate"),
            reach=Reach(races.LENGTHS, owned=True, match=lambda _score, _cube: True),
            whole_task=True,
        ),
        Skill(
            "over-the-board.take",
            "Take or pass",
            partial(races.decision, AS_TAKER),
            50,
            Kind.CHOICE,
            ("high-fives.either-side", "trice.take"),
            reach=_deciding(Player.OPPONENT),
            whole_task=True,
        ),
        Skill(
            "over-the-board.double",
            "Double or hold",
            partial(races.decision, AS_DOUBLER),
            50,
            Kind.CHOICE,
            ("over-the-board.take", "trice.double"),
            reach=_deciding(Player.ROLLER),
            whole_task=True,
        ),
        Skill(
            "over-the-board.cube-action",
            "The whole cube action",
            partial(races.decision, WHOLE_ACTION),
            55,
            Kind.CHOICE,
            ("over-the-board.double", "over-the-board.count", "trice.low-point-action"),
            reach=_deciding(Player.ROLLER),
            whole_task=True,
        ),
        Skill(
            "over-the-board.whole",
            "Count, estimate, decide",
            races.whole_judgement,
            70,
            Kind.CHOICE,
            ("over-the-board.chance", "over-the-board.cube-action"),
            reach=_deciding(*Player),
            whole_task=True,
        ),
    ),
    exam_skill="over-the-board.whole",
    examples={
        "count": card_where(lambda card: card.pips and 60 < min(card.pips) <= max(card.pips) < 80),
        "chance": _example(75, 82, None),
        "take": _example(70, 77, AS_TAKER),
        "double": _example(64, 70, AS_DOUBLER),
        "cube-action": _example(86, 99, WHOLE_ACTION),
    },
)
