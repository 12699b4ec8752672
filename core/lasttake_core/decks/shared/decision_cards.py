"""Cube cards that name no method, and are marked against the truth."""

from lasttake_core.cards.card import Card, Slip
from lasttake_core.cards.cube_choice import by_truth
from lasttake_core.cards.cube_play import AS_DOUBLER, AS_TAKER, CubePlay
from lasttake_core.cards.skill import NoCardError
from lasttake_core.decks.shared.cube_slips import misjudgements
from lasttake_core.position import Owner, Situation
from lasttake_core.solver import Truth
from lasttake_core.step import Step, Steps
from lasttake_core.text.numbers import MINUS, fixed, number


def decision_card(
    situation: Situation, truth: Truth, plays: tuple[CubePlay, ...], steps: Steps
) -> Card:
    """Raises NoCardError where no option is wrong. `steps` lead up to the equities."""
    owned = situation.owner is Owner.ROLLER
    answer = by_truth(plays, truth, redouble=owned)
    if truth.double_take is None or len(answer.right) == len(plays):
        raise NoCardError("There is nothing to decide.")
    verb = "redouble" if owned else "double"
    if plays == AS_TAKER:
        question = f"You are {verb}d. Do you take?"
        equities = f"equity {fixed(-truth.double_take)} taking, {MINUS}1 passing"
    else:
        asked = f"Do you {verb}?" if plays == AS_DOUBLER else "What is the cube action?"
        question = f"You are on roll. {asked}"
        equities = f"equity {fixed(truth.no_double)} held, {fixed(truth.double_take)} taken"
    chance = 100 * (1 - truth.win)
    whose = "Your" if plays == AS_TAKER else "Your opponent's"
    remarks = [f"“{option}” loses too little to count as a miss." for option in answer.right[1:]]
    slips = tuple(misjudgements(answer, f"{whose} true chance is {number(chance, 1)}%."))
    if plays != AS_TAKER and is_too_good(truth):
        gammons = f"Playing on wins a gammon {number(100 * truth.gammon, 1)}% of the time."
        remarks.append(f"You are too good to {verb}. {gammons}")
        slips = tuple(Slip(option, "Doubled when too good", gammons) for option in answer.options)
    return Card(
        question=question,
        quantity="cube_decision",
        answer=answer,
        steps=(*steps, Step("Cube action", str(answer), equities)),
        slips=slips,
        situation=situation,
        remarks=tuple(remarks),
        truth=truth,
    )


def is_too_good(truth: Truth) -> bool:
    """Playing on is worth more than the pass, by a margin that shows in three places."""
    return round(truth.no_double, 3) > 1
