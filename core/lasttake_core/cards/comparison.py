"""The truth beside the rule."""

from msgspec import Struct

from lasttake_core.cards.answers import NumberAnswer
from lasttake_core.cards.card import Card
from lasttake_core.cards.pictures import Table
from lasttake_core.cards.value import Player
from lasttake_core.cube import NEGLIGIBLE, best_action_label, priced, verdict_cost
from lasttake_core.position import Owner
from lasttake_core.text.numbers import number

# A rule's chance this many points from the truth is called off.
OFF_BY = 1.0


class Comparison(Struct, frozen=True):
    table: Table
    remark: str


def compare(card: Card) -> Comparison | None:
    """Chance and cube action by the rule and in truth, for a card that shows a race."""
    truth, claim = card.truth, card.claim
    if truth is None or card.situation is None:
        return None
    asked = card.answer.chance_of if isinstance(card.answer, NumberAnswer) else None
    player = asked or card.view.you

    def share(roller_chance: float) -> float:
        return round(roller_chance if player is Player.ROLLER else 100 - roller_chance, 1)

    true_chance = share(100 * truth.win)
    rule_chance = None if claim.roller_chance is None else share(claim.roller_chance)
    rule = ("—" if rule_chance is None else f"{number(rule_chance, 1)}%", str(claim.cube or "—"))
    true = (
        f"{true_chance:.1f}%",
        best_action_label(truth, redouble=card.situation.owner is Owner.ROLLER),
    )
    header = ("", "Your chance" if player is card.view.you else "Their chance", "Cube action")
    true_row = ("True (exact)" if truth.exact else "True (estimated)", *true)
    if rule_chance is None and claim.cube is None:
        return Comparison(Table(header, (true_row,)), "")

    faults = []
    if rule_chance is not None and abs(rule_chance - true_chance) >= OFF_BY:
        side = "high" if rule_chance > true_chance else "low"
        gap = abs(rule_chance - true_chance)
        faults.append(f"The rule's chance ({claim.chance_method}) is {gap:.1f} points too {side}.")
    if claim.cube and (lost := verdict_cost(claim.cube, truth)) >= NEGLIGIBLE:
        faults.append(f"The rule's action ({claim.cube_method}) is {priced(lost)}.")
    table = Table(header, (("By rule", *rule), true_row))
    return Comparison(table, " ".join(faults) or "The rule holds here.")
