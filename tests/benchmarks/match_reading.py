"""Seconds to read 100 and 1,000 match files, before any solving, and to judge 100.

    python tests/benchmarks/match_reading.py [FOLDER]

The files of FOLDER are read in turn, over and over. By default they are the real matches
of the tests, or the sample match where those are absent.

The targets are 5 s to read 100, and about ten times as long for 1,000; a minute to judge the races
of 100, and at most twice as long with contact.
"""

import sys
import time
from collections import Counter, defaultdict
from itertools import cycle, islice
from pathlib import Path
from unittest.mock import patch

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from lasttake_core import engine
from lasttake_core.matches.finding import Found
from lasttake_core.matches.judging import examine
from lasttake_core.notation import read_match_file
from support.reference import DATA, REAL_MATCHES

SUFFIXES = (".mat", ".txt", ".sgf", ".xg", ".bgf")


def seconds_to_read(paths, count):
    started = time.perf_counter()
    for path in islice(cycle(paths), count):
        read_match_file(path)
    return time.perf_counter() - started


def judge(paths):
    """Each file with its races alone and then whole, so that both meet the same machine."""
    seconds, decisions = Counter(), Counter()
    for path in paths:
        for kind, why in (("races alone", "Left out."), ("with contact", "")):
            started = time.perf_counter()
            with patch.object(engine, "why_absent", return_value=why):
                decisions[kind] += len(examine(Found(path)).decisions)
            seconds[kind] += time.perf_counter() - started
    for kind in seconds:
        print(f"  100 matches judged, {kind}: {decisions[kind]:,} decisions {seconds[kind]:6.2f} s")


def main():
    default = REAL_MATCHES if REAL_MATCHES.is_dir() else DATA.parent / "fixtures"
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else default
    paths = [p for p in sorted(folder.iterdir()) if p.suffix in SUFFIXES and p.stem != "LICENCE"]
    for count in (100, 1000):
        print(f"{count:5,} matches, formats mixed {seconds_to_read(paths, count):6.2f} s")
    judge(list(islice(cycle(paths), 100)))
    by_suffix = defaultdict(list)
    for path in paths:
        by_suffix[path.suffix].append(path)
    for suffix, alike in sorted(by_suffix.items()):
        print(f"  100 matches, {suffix + ' only':13} {seconds_to_read(alike, 100):6.2f} s")


if __name__ == "__main__":
    main()
