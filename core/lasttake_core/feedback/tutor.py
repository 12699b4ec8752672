"""A decision made in a race, as a card that has been answered, and so explained as any card is."""

from msgspec import Struct
from msgspec.structs import replace

from lasttake_core.analyser.edges import edges_of
from lasttake_core.analyser.what_if import by_pip
from lasttake_core.backgammon.cube import AS_DOUBLER, AS_TAKER
from lasttake_core.cards.answers import OptionResponse
from lasttake_core.cards.card import Card
from lasttake_core.cards.marking import Verdict, mark
from lasttake_core.cards.pictures import Ruler
from lasttake_core.cards.rulers import solved_ruler
from lasttake_core.decks.curriculum import EXAM_TASK
from lasttake_core.decks.my_positions import posed_card
from lasttake_core.play.referee import RaceDecision
from lasttake_core.position import Player, Situation


class Explained(Struct, frozen=True):
    card: Card
    verdict: Verdict


def explained(decision: RaceDecision) -> Explained:
    """A job for the worker."""
    faced, marked = decision.faced, decision.marked
    situation = faced.situation()
    card = posed_card(
        situation, faced.roll, AS_TAKER if faced.doubled else AS_DOUBLER, turned=False
    )
    card = replace(card, view=replace(card.view, may_show_pips=True))
    if marked.action is None:
        return Explained(card, mark(card, [card.answer.read(marked.chosen)]))
    card = EXAM_TASK.traced(replace(card, pictures=(_ruler(situation, card.view.you),)))
    return Explained(card, mark(card, [OptionResponse(marked.action)]))


def _ruler(situation: Situation, you: Player) -> Ruler:
    """Around each edge that matters to this side, or else around the present count."""
    counts = by_pip(situation)
    edges = edges_of(counts)
    firsts = [edges.take_until + 1] if edges.take_until else []
    if edges.double_from and you is Player.ROLLER:
        firsts.append(edges.double_from)
    reach = 4 // max(len(firsts), 1)
    near = (
        pips
        for first in firsts or [situation.position.pips[1]]
        for pips in range(first - reach, first + reach)
    )
    return solved_ruler(situation, {each.pips[1]: each.truth for each in counts}, you, chosen=near)
