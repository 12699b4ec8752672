"""The pricing of plays against tests/data/plays.jsonl. Figures are in points of chance."""

from dataclasses import dataclass

from lasttake_core.notation.paste import read_posed
from lasttake_core.position import points_of
from lasttake_core.solver.pricing import ranked_plays


@dataclass
class Measured:
    same_plays: bool
    loss_of_best: float
    cost_errors: list


def measure(line):
    ranked = ranked_plays(*read_posed(line["xgid"])[:2])
    reference = {tuple(points): 100 * value for points, value in line["plays"]}
    ours = {
        points_of(each.play.mover): 100
        * (1 - each.lose_gammon if line["kind"] == "gammon" else each.win)
        for each in ranked
    }
    if ours.keys() != reference.keys():
        return Measured(False, 0, [])
    best, our_best = max(reference.values()), next(iter(ours))
    errors = [abs(ours[our_best] - ours[play] - (best - reference[play])) for play in ours]
    return Measured(True, best - reference[our_best], errors)
