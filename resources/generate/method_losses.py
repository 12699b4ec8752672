"""Writes tables/method_losses.json, for the lesson "Which method when?".

For each kind of race, it is the mean equity that each method's cube action loses against our
solver: doubler's and taker's errors together, for money, with a centred cube. The races are drawn
from self-play, and kept when the roller's true chance is near the doubling window.
"""

import json
from random import Random
from statistics import mean

from lasttake_core.analysis import analyse
from lasttake_core.cube import verdict_cost
from lasttake_core.formulas import isight, trice
from lasttake_core.formulas.wastage_level import Level, level_of
from lasttake_core.position import Position, Situation
from lasttake_core.sampling import game_race
from lasttake_core.solver import solve
from lasttake_resources import resource

RACES = 3000
CHANCES = (0.60, 0.85)
METHODS = ("trice", "keith", "isight", "thorp", "eight_nine_twelve")
LONGEST_ENDING = 20
KINDS = (*(f"{length}-{level}" for length in ("long", "short") for level in Level), "ending")


def kind_of(race: Position) -> str:
    pips = race.pips[0]
    if pips <= LONGEST_ENDING:
        return "ending"
    return f"{'long' if trice.is_long(pips) else 'short'}-{level_of(race)}"


def losses_in(race: Position) -> dict[str, float] | None:
    # Solving is slow, and these generous limits spare it only the hopelessly one-sided races.
    if race.pips[0] > LONGEST_ENDING and not 50 <= isight.roller_chance(race) <= 95:
        return None
    truth = solve(Situation(race))
    if not CHANCES[0] <= truth.win <= CHANCES[1]:
        return None
    verdicts = {result.method: result.cube for result in analyse(Situation(race))}
    return {method: verdict_cost(verdicts[method], truth) for method in METHODS}


def main() -> None:
    rng = Random(0)
    found = {kind: [] for kind in (*KINDS, "all")}
    while len(found["all"]) < RACES:
        race = game_race(rng)
        if losses := losses_in(race):
            found[kind_of(race)].append(losses)
            found["all"].append(losses)
    table = {
        kind: {
            "races": len(rows),
            "losses": {method: round(mean(row[method] for row in rows), 4) for method in METHODS},
        }
        for kind, rows in found.items()
    }
    text = json.dumps(table, indent=1) + "\n"
    resource("tables", "method_losses.json").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
