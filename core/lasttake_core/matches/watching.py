"""What has arrived in a remembered folder of matches."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from msgspec import Struct

from lasttake_core.folder import DataFolder
from lasttake_core.matches.finding import MOST_FILES, visible_files


class Arrivals(Struct, frozen=True):
    paths: tuple[Path, ...]
    # When the last of them came, in nanoseconds.
    latest: int


def arrivals(folder: Path, since: int, data: DataFolder) -> Arrivals:
    """None from a folder that is out of reach, as on a drive that is unplugged."""
    new = {path: stamp for path, stamp in _stamps(folder, data) if stamp > since}
    return Arrivals(tuple(sorted(new)), max(new.values(), default=since))


def _stamps(folder: Path, data: DataFolder) -> Iterator[tuple[Path, int]]:
    for found in islice(visible_files(folder, data), MOST_FILES):
        with suppress(OSError):
            if not found.error:
                # Not the time of its last edit, which a file keeps when it is copied or moved in.
                yield found.path, found.path.stat().st_ctime_ns
