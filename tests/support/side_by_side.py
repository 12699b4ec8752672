"""Times the solver beside GNU Backgammon, by processor time."""

from time import process_time

from lasttake_core.solver.race import runner_of

# The two take turns, this many positions at a time, so that both meet the same machine.
_AT_A_TIME = 12


def side_by_side(xgids, ours, theirs):
    """Milliseconds for each position, ours and theirs.

    `ours(xgid)` gives the work to time, and `theirs(xgids)` times its own. Neither starts cold, and
    neither keeps anything from the position before.
    """
    our_times, their_times = [], []
    for start in range(0, len(xgids), _AT_A_TIME):
        some = [xgids[start], *xgids[start : start + _AT_A_TIME]]
        our_times += [milliseconds(ours(xgid)) for xgid in some][1:]
        their_times += theirs(some)[1:]
    return our_times, their_times


def milliseconds(work):
    runner_of.cache_clear()
    started = process_time()
    work()
    return 1000 * (process_time() - started)
