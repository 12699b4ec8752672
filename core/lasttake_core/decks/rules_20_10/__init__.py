"""Winning chances in the head: Art Benjamin's Rules of 20 and 10."""

from functools import partial

from lasttake_core.cards.pictures import Table
from lasttake_core.cards.ruler import race_ruler
from lasttake_core.cards.skill import Deck, Example, Kind, Skill
from lasttake_core.decks.rules_20_10 import cards
from lasttake_core.decks.shared.examples import card_choosing, card_made
from lasttake_core.formulas import rules_20_10 as rules
from lasttake_core.formulas.rules_20_10 import Rule
from lasttake_core.text.numbers import number, signed


def _example(roller: int, opponent: int) -> Example:
    return card_made(lambda rng: cards.opponent_chance_card(rng, roller, opponent))


def _table(low: int, high: int) -> Table:
    span = range(low, high + 1)
    chances = (number(rules.TABLE[past]) for past in span)
    return Table(("Past", *map(signed, span)), (("%", *chances),))


DECK = Deck(
    id="rules-20-10",
    title="The Rules of 20 and 10",
    summary="The chances in a long race, in your head, with no squaring or dividing.",
    skills=(
        Skill("rules-20-10.even-race", "The even race", cards.even_race, 5),
        Skill(
            "rules-20-10.close-race",
            "60 + 2 × lead",
            cards.close_race,
            6,
            requires=("rules-20-10.even-race",),
        ),
        Skill(
            "rules-20-10.around",
            "Around the last take",
            partial(cards.past_last_take, -5, 5),
            12,
            requires=("rules-20-10.close-race", "trice.last-take"),
        ),
        Skill(
            "rules-20-10.twenty",
            "The Rule of 20",
            partial(cards.past_last_take, 5, 10),
            11,
            requires=("rules-20-10.around",),
        ),
        Skill(
            "rules-20-10.ten",
            "The Rule of 10",
            partial(cards.past_last_take, 10, 20),
            14,
            requires=("rules-20-10.twenty",),
        ),
        Skill(
            "rules-20-10.swap",
            "Well behind: swap sides",
            cards.swapped_sides,
            20,
            requires=("rules-20-10.ten",),
        ),
        Skill(
            "rules-20-10.which-rule",
            "Which rule applies",
            cards.which_rule,
            9,
            Kind.CHOICE,
            ("rules-20-10.swap",),
        ),
        Skill(
            "rules-20-10.estimate",
            "The whole estimate",
            cards.whole_estimate,
            15,
            requires=("rules-20-10.which-rule",),
            whole_task=True,
        ),
    ),
    figures={
        "short": partial(_table, -5, 0),
        "past": partial(_table, 0, 5),
        "twenty": partial(_table, 5, 10),
        "ten": partial(_table, 11, 15),
        "fifteen": partial(_table, 16, 20),
        "ruler": lambda: race_ruler(75, 87, in_the_head=True)[0],
    },
    examples={
        "even-race": card_made(lambda rng: cards.roller_chance_card(rng, 82, 78)),
        "close-race": card_made(lambda rng: cards.roller_chance_card(rng, 84, 87)),
        "around": _example(80, 92),
        "twenty": _example(75, 92),
        "ten": _example(72, 96),
        "swap": _example(90, 75),
        "which-rule": card_choosing(cards.OPTION_IDS[Rule.TWENTY]),
        "estimate": _example(75, 87),
    },
)
