"""What the methods that a learner has met make of a card's race, from the learner's side."""

import dataclasses
from collections.abc import Container

from msgspec.structs import replace

from lasttake_core.analysis import MethodResult, analyse
from lasttake_core.analysis.caveats import in_context
from lasttake_core.analysis.counts import by_trice
from lasttake_core.cards.card import Card
from lasttake_core.cards.pictures import Table
from lasttake_core.cards.value import Player
from lasttake_core.cube import AS_TAKER, advised
from lasttake_core.formulas.pips_and_rolls import Case, case_of
from lasttake_core.position import Owner
from lasttake_core.text.numbers import number, with_bound

# The skill with which each method can be used, in the order in which to reach for them.
_SKILLS = {
    "pips_and_rolls": "pips-and-rolls.action",
    "trice": "trice.take",
    "rules_20_10": "rules-20-10.estimate",
    "rb": "rb-table.estimate",
    "isight": "adjusted-counts.isight-action",
    "keith": "adjusted-counts.keith-action",
    "thorp": "adjusted-counts.thorp-action",
    "epc": "epc.pips-against-rolls",
    "eight_nine_twelve": "adjusted-counts.8-9-12-action",
    "kleinman": "rb-table.kleinman",
}
EVERY_METHOD = frozenset((*_SKILLS.values(), "trice.low-points", "trice.optional-pips"))
_OTHER_BOUND = {"under": "over", "over": "under"}


def methods_met(card: Card, met: Container[str]) -> list[MethodResult]:
    """At a score their cube actions, which are for money, are left out."""
    assert card.situation
    money = dataclasses.replace(card.situation, score=None)
    results = {result.method: result for result in analyse(money)}
    if "trice.low-points" not in met:
        plain = by_trice(*money.position.pips, money.owner is Owner.ROLLER)
        results["trice"] = in_context(plain, money)
    if case_of(money.position) is Case.LONG:
        # It would only repeat Isight, which may not have been met.
        del results["pips_and_rolls"]
    known = [results[name] for name, skill in _SKILLS.items() if skill in met and name in results]
    if card.situation.score:
        known = [replace(result, cube=None) for result in known]
    return [result for result in known if result.cube or result.roller_chance is not None]


def chance_for(result: MethodResult, you: Player) -> str:
    chance, bound = result.roller_chance, result.bound
    if chance is None:
        return ""
    if you is Player.OPPONENT:
        chance, bound = 100 - chance, _OTHER_BOUND.get(bound, "")
    return with_bound(f"{number(chance, 1)}%", bound)


def advice(result: MethodResult, card: Card) -> str:
    if result.cube and card.view.you is Player.OPPONENT:
        return advised(AS_TAKER, result.cube)[0].label()
    return str(result.cube or "")


def methods_table(card: Card, results: list[MethodResult]) -> Table:
    rows = tuple(
        (
            result.title + (" *" if result.caveats else ""),
            chance_for(result, card.view.you) or "—",
            advice(result, card) or "—",
        )
        for result in results
    )
    starred = any(result.caveats for result in results)
    title = "By your methods (* outside its range)" if starred else "By your methods"
    return Table(("", "Your chance", "Cube"), rows, title)
