"""From ordering a drill to its first card being ready, over random orders."""

import logging
import sys
import tempfile
from pathlib import Path
from random import Random
from statistics import median, quantiles
from time import perf_counter

sys.path.insert(0, str(Path(__file__).parents[1]))

from lasttake_core.cards.skill import NoCardError
from support.drills import random_order
from support.study import FakeClock, open_collection

ORDERS, TARGET_MS = 600, 500


def first_card(drill):
    """As the window gets it: a ticket that gives no card is drawn again."""
    while drill.waiting:
        try:
            return drill.waiting[0].prepare()
        except NoCardError as cause:
            drill.replace_card(cause)
    return None


def main():
    logging.disable()
    rng, times, refused, empty = Random(1), [], 0, 0
    with tempfile.TemporaryDirectory() as scratch:
        practice = open_collection(Path(scratch), FakeClock()).practice
        # Today has loaded the solver by the time that anyone reaches Practise.
        first_card(practice.drill(practice.last_order))
        for _ in range(ORDERS):
            order, started = random_order(rng), perf_counter()
            try:
                empty += first_card(practice.drill(order)) is None
                times.append(1000 * (perf_counter() - started))
            except NoCardError:
                refused += 1
    slow = sum(ms > TARGET_MS for ms in times)
    print(f"{len(times)} drills begun, {empty} of them with no card; {refused} refused at once")
    print(
        f"First card: median {median(times):.0f} ms, 99th percentile "
        f"{quantiles(times, n=100)[-1]:.0f} ms, slowest {max(times):.0f} ms"
    )
    return f"{slow} took over {TARGET_MS} ms." if slow else 0


if __name__ == "__main__":
    sys.exit(main())
