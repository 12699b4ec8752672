"""Contact wastage, after Tom Keith: the pips lost to blocks and hits as well as the bear-off."""

from lasttake_core.cards.pictures import Table
from lasttake_core.cards.skill import Deck, skills_in
from lasttake_core.decks.contact_wastage import blocks, hits, kinds, tie_breaks, totals, whole_game
from lasttake_core.decks.contact_wastage.boards import ON_THE_SEVEN, PAIR
from lasttake_core.position import points_of
from lasttake_core.wastage import wastage


def _immediate_and_total() -> Table:
    rows = []
    for position in (ON_THE_SEVEN, PAIR):
        figures, points = wastage(position), ", ".join(map(str, points_of(position.roller)))
        if figures.total:
            rows.append((points, "Block", figures.immediate_block, figures.total.block))
        if figures.total and figures.immediate_hit:
            rows.append((points, "Hit", figures.immediate_hit, figures.total.hit))
    cells = tuple((points, kind, f"{now:.3f}", f"{total:.3f}") for points, kind, now, total in rows)
    return Table(("Your points", "Kind", "Immediate", "Total"), cells)


DECK = Deck(
    id="contact-wastage",
    title="Contact wastage",
    summary="Count the pips that blocks and hits take from you, with three checkers a side.",
    skills=skills_in(kinds, blocks, hits, totals, tie_breaks, whole_game),
    figures={
        "blocked": lambda: blocks.loss_grid(ON_THE_SEVEN),
        "risk": lambda: hits.risk_grid(PAIR),
        "totals": _immediate_and_total,
        "hit or not": lambda: tie_breaks.hit_or_not().pictures[0],
        "chart": whole_game.chart_table,
        "game": whole_game.game_bar,
    },
)
