"""Times the solver beside GNU Backgammon, by processor time."""

from time import process_time

from lasttake_core.solver.race import runner_of

# The two take turns, this many positions at a time, so that both meet the same machine.
_AT_A_TIME = 12


def side_by_side(xgids, ours, theirs):
    """Milliseconds for each position, ours and theirs: the lesser of two runs.

    `ours(xgid)` gives the work to time, and `theirs(xgids)` times its own. Neither keeps anything
    from the position before.
    """
    our_times, their_times = [], []
    for start in range(0, len(xgids), _AT_A_TIME):
        some = xgids[start : start + _AT_A_TIME]
        # The first of each run only warms up.
        run = [some[0], *some]
        our_first, their_first = [milliseconds(ours(xgid)) for xgid in run], theirs(run)
        our_second, their_second = [milliseconds(ours(xgid)) for xgid in run], theirs(run)
        our_times += map(min, our_first[1:], our_second[1:])
        their_times += map(min, their_first[1:], their_second[1:])
    return our_times, their_times


def milliseconds(work):
    runner_of.cache_clear()
    started = process_time()
    work()
    return 1000 * (process_time() - started)
