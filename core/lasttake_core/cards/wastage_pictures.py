"""Contact wastage as pictures, for cards and for the analyser."""

from collections.abc import Mapping

from lasttake_core.cards.pictures import DiceGrid, SplitBar
from lasttake_core.moves import Roll
from lasttake_core.wastage import Total


def dice_grid(pips: Mapping[Roll, float], title: str) -> DiceGrid:
    faces = range(1, 7)
    cells = tuple(
        tuple(round(float(pips.get(Roll(max(a, b), min(a, b)), 0)), 1) for b in faces)
        for a in faces
    )
    return DiceGrid(cells, title)


def split_bar(total: Total, title: str = "Your total wastage, in pips") -> SplitBar:
    parts = {"Bear-off": total.bearoff, "Block": total.block, "Hit": total.hit}
    return SplitBar(tuple((name, round(pips, 2)) for name, pips in parts.items()), title)
