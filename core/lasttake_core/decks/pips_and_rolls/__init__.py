"""Our own count, for races of at most ten checkers a side."""

from lasttake_core.cards.reach import Reach
from lasttake_core.cards.skill import Deck, Kind, Skill
from lasttake_core.cards.value import Player
from lasttake_core.decks.pips_and_rolls import counts, verdicts
from lasttake_core.decks.pips_and_rolls.races import LENGTHS
from lasttake_core.decks.pips_and_rolls.slips import CountSlip
from lasttake_core.decks.shared.examples import card_answered, card_where, card_with

_COUNTING = Reach(LENGTHS)

DECK = Deck(
    id="pips-and-rolls",
    title="Pips and rolls",
    summary="Our own count for the bear-off, where it loses half of what the published ones do.",
    skills=(
        Skill(
            "pips-and-rolls.stacks",
            "Stacks on the ace and 2 points",
            counts.stacks,
            5,
            requires=("trice.take",),
            reach=_COUNTING,
        ),
        Skill(
            "pips-and-rolls.gaps",
            "Gaps in a bear-off",
            counts.gaps,
            4,
            requires=("trice.take",),
            reach=_COUNTING,
        ),
        Skill(
            "pips-and-rolls.by-pips",
            "The count by pips",
            counts.by_pips,
            10,
            requires=("pips-and-rolls.stacks", "pips-and-rolls.gaps"),
            reach=_COUNTING,
        ),
        Skill(
            "pips-and-rolls.count",
            "Pips or rolls, whichever is more",
            counts.whole_count,
            13,
            requires=("pips-and-rolls.by-pips",),
            reach=_COUNTING,
        ),
        Skill(
            "pips-and-rolls.chance",
            "The chance in a short race",
            verdicts.chance,
            9,
            requires=("pips-and-rolls.count",),
            reach=_COUNTING,
        ),
        Skill(
            "pips-and-rolls.action",
            "The cube in a short race",
            verdicts.cube_action,
            32,
            Kind.CHOICE,
            ("pips-and-rolls.chance",),
            whole_task=True,
            reach=Reach(LENGTHS, (Player.ROLLER,), owned=True),
        ),
    ),
    examples={
        "stacks": card_where(lambda card: all(step.value for step in card.steps)),
        "gaps": card_where(lambda card: len(card.marks) == len(card.slips) == 2),
        "by-pips": card_where(lambda card: len(card.steps) == 4),
        "count": card_with(CountSlip.FORGOT_ROLLS),
        "chance": card_answered(74),
        "action": card_with(CountSlip.FORGOT_ROLLS),
    },
)
