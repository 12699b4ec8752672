"""Searches for the rule of a few whole-number terms that loses least on FOLDER/fit.npy.

    python search.py FOLDER

A rule is a figure and three limits. The figure starts from the pips past the last take, and each
further term is something that can be counted at a glance. A beam keeps the best rules of each size.
"""

import sys
from pathlib import Path

import numpy as np
from judged import Judged

from lasttake_core.formulas import trice

MOST_TERMS, BEAM = 5, 12
WEIGHTS = [weight for weight in range(-10, 11) if weight]
# Lifts every figure above zero, for counting.
_LIFT = 400


def leads(games):
    """Ways to count the pips past the last take, of which a big number adds little."""
    pips = np.array([each.pips for each in games.positions])
    past = pips[:, 1] - np.array([trice.last_take(count) for count in pips[:, 0].tolist()])
    found = {f"past, at most {cap}": np.minimum(past, cap) for cap in range(0, 21, 2)}
    for part in (2, 3, 4, 5):
        found[f"past, with 1/{part} of any excess"] = np.minimum(past, past // part)
        found[f"past, with 1/{part} beyond 5"] = np.minimum(past, 5 + (past - 5) // part)
    return found


def terms(games):
    roller, holder, point = games.roller, games.holder, np.arange(1, 26)
    anchor = (holder.astype(bool) * point).max(1)
    distance = point - (25 - anchor)[:, None]
    far, near = distance > 6, (distance > 0) & (distance <= 6)
    home, outfield = point <= 6, (point > 6) & (point <= 13)
    counted = {
        "anchor is the 18": anchor == 18,
        "anchor is the 20": anchor == 20,
        "anchor is the 22": anchor == 22,
        "anchor is the 21 or 22": anchor >= 21,
        "anchor is behind the 20, by": np.maximum(anchor - 20, 0),
        "anchor is from the 20, by": np.abs(anchor - 20),
        "spares on the anchor": holder[:, 13:].sum(1) - 2,
        "holder's spare rolls": (holder * (point - 6) * outfield).sum(1) // 8,
        "holder has the midpoint": holder[:, 12] > 1,
        "holder holds the outfield": ((holder > 1) & (point > 10) & outfield).any(1),
    }
    places = {
        "roller's": (roller, {"far": far, "near": near, "ahead": distance > 0, "past": distance < 0,
                              "at home": home, "outside": outfield, "from the 10": point >= 10,
                              "on the midpoint": point == 13, "on the 1 and 2": point <= 2,
                              "on the ace": point == 1, "anywhere": point > 0}),
        "holder's": (holder, {"at home": home, "outside": outfield, "on the 1 and 2": point <= 2,
                              "on the ace": point == 1, "on the 3 to 6": home & (point > 2),
                              "on the 4 to 6": home & (point > 3)}),
    }  # fmt: skip
    for whose, (side, where) in places.items():
        things = {"checkers": side, "points": side > 1, "blots": side == 1, "stacks": side > 0,
                  "spares": np.maximum(side - 2, 0)}  # fmt: skip
        for place, mask in where.items():
            counted |= {f"{whose} {kind} {place}": (n * mask).sum(1) for kind, n in things.items()}
    return {name: each.astype(int) for name, each in counted.items() if each.any()}


def best_limit(figure, gain):
    """Acting from the limit up: that limit, and what it loses."""
    by_figure = np.bincount(figure + _LIFT, gain, 2 * _LIFT)
    from_here = by_figure[::-1].cumsum()[::-1]
    return from_here.argmax() - _LIFT, (np.maximum(gain, 0).sum() - from_here.max()) / len(gain)


class Search:
    def __init__(self, games):
        self.leads, self.terms = leads(games), terms(games)
        doubling, taking = games.gains()
        self.gains = doubling, -taking

    def figure(self, lead, weights):
        return self.leads[lead] + sum(w * self.terms[name] for name, w in weights.items())

    def loss(self, figure):
        return sum(best_limit(figure, gain)[1] for gain in self.gains)

    def with_best_weight(self, lead, weights, name):
        rest = self.figure(lead, {each: w for each, w in weights.items() if each != name})
        loss, weight = min((self.loss(rest + w * self.terms[name]), w) for w in WEIGHTS)
        return loss, lead, weights | {name: weight}

    def tuned(self, loss, lead, weights):
        while True:
            before = loss
            loss, lead = min((self.loss(self.figure(each, weights)), each) for each in self.leads)
            for name in weights:
                loss, lead, weights = self.with_best_weight(lead, weights, name)
            if loss >= before:
                return loss, lead, weights

    def run(self):
        """The best rules of each size."""
        beam = [self.tuned(np.inf, next(iter(self.leads)), {})]
        yield beam
        for _ in range(MOST_TERMS - 1):
            grown = (
                self.with_best_weight(lead, weights, name)
                for _, lead, weights in beam
                for name in self.terms
                if name not in weights
            )
            best = _distinct(grown)[: 3 * BEAM]
            yield (beam := _distinct(self.tuned(*each) for each in best)[:BEAM])


def _distinct(rules):
    kept = {}
    for rule in sorted(rules, key=lambda each: each[0]):
        kept.setdefault(frozenset(rule[2]), rule)
    return list(kept.values())


if __name__ == "__main__":
    games = Judged.load(Path(sys.argv[1], "fit.npy"))
    by_trice = games.losses(lambda position: trice.verdict(*position.pips)).mean()
    print(f"{len(games):,} positions, on which the Trice rule loses {by_trice:.4f}")
    search, owned = Search(games), ~np.isnan(games.owned)
    beams = list(search.run())
    # What is taught: the best rule of four terms, with the best fifth that names the anchor.
    _, *four = beams[-2][0]
    anchors = (name for name in search.terms if name.startswith("anchor is the"))
    taught = min(search.tuned(*search.with_best_weight(*four, name)) for name in anchors)
    for beam in (*beams, [taught]):
        for loss, lead, weights in beam[:3]:
            figure = search.figure(lead, weights)
            double, drop = (best_limit(figure, gain)[0] for gain in search.gains)
            redouble, _ = best_limit(figure[owned], games[owned].gains(redouble=True)[0])
            limits = f"double {double}, redouble {redouble}, take {drop - 1}"
            print(f"{loss:.4f} {loss / by_trice:.3f}  {lead}; {weights}; {limits}")
        print()
