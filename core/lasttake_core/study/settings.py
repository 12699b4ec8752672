"""The player's choices."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from datetime import date, datetime
from typing import Annotated, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from lasttake_core.position import Stakes
from lasttake_core.store.records import SettingRecord, stamp_after
from lasttake_core.study.drill_order import DrillOrder, KeptDrill

MINUTES = (3, 60)
RETENTION = (0.75, 0.97)
SAVED_PER_DAY = (0, 30)
# These belong to the player, and travel in a merge. The rest belong to the computer.
_MERGED = {
    *("timing", "minutes", "retention", "day_turns_at", "saved_per_day", "goal", "goal_day"),
    *("player_names", "switches", "drills"),
}


class Settings(msgspec.Struct, frozen=True):
    """Field names are keys in the data file.

    Each name and each switch is stored by itself, as `switches.trice`, to have its own time.
    """

    theme: Literal["system", "light", "dark"] = "system"
    board: Literal["sand", "felt", "slate"] = "sand"
    home_on_left: bool = False
    play_dark: bool = False
    point_numbers: bool = True
    pip_counts: bool = True
    timing: bool = True
    # Checkers glide to their points.
    glide: bool = True
    # In a race against the solver.
    cube_only: bool = False
    tutor: bool = True
    beavers: bool = False
    # Feedback opens with all of its detail.
    full_feedback: bool = False
    minutes: Annotated[int, Meta(ge=MINUTES[0], le=MINUTES[1])] = 10
    retention: Annotated[float, Meta(ge=RETENTION[0], le=RETENTION[1])] = 0.9
    day_turns_at: Annotated[int, Meta(ge=0, le=23)] = 4
    saved_per_day: Annotated[int, Meta(ge=SAVED_PER_DAY[0], le=SAVED_PER_DAY[1])] = 3
    # What the player is preparing for, if anything, and for when.
    goal: Stakes = Stakes.ANY
    goal_day: date | None = None
    # The names under which the player appears in match files.
    player_names: tuple[str, ...] = ()
    # A folder whose new matches are offered at launch, and the time up to which they have been.
    match_folder: str = ""
    match_folder_seen: int = 0
    # The decks and tracks that the player has switched on or off, by id.
    switches: dict[str, bool] = {}
    # By name.
    drills: dict[str, KeptDrill] = {}
    # The drill that was last begun on this computer.
    last_drill: DrillOrder | None = None
    paper: Literal["", "a4", "letter"] = ""
    window: str = ""


def read(stored: Iterable[SettingRecord]) -> Settings:
    """A value that this version cannot use falls back to its default, and the rest are kept."""
    usable: dict[str, object] = {}
    entries: dict[str, dict[str, bool]] = defaultdict(dict)
    for each in stored:
        name, _, entry = each.name.partition(".")
        with suppress(ValueError, msgspec.ValidationError):
            value = json.loads(each.value)
            if entry:
                entries[name][entry] = msgspec.convert(value, bool)
            else:
                msgspec.convert({name: value}, Settings)
                usable[name] = value
    names = sorted(name for name, is_own in entries["player_names"].items() if is_own)
    usable |= {"player_names": names, "switches": entries["switches"]}
    return msgspec.convert(usable, Settings)


def changed(
    stored: Mapping[str, SettingRecord], changes: Mapping[str, object], now: datetime
) -> Iterator[SettingRecord]:
    """Switches that are not named stay as they are. Names that are not given are forgotten."""
    values = msgspec.to_builtins(changes)
    wanted = msgspec.convert(values, Settings)
    if values.pop("switches", None):
        values |= {f"switches.{part}": on for part, on in wanted.switches.items()}
    if values.pop("player_names", None) is not None:
        added_or_dropped = set(read(stored.values()).player_names) ^ set(wanted.player_names)
        values |= {f"player_names.{n}": n in wanted.player_names for n in added_or_dropped}
    for name, value in values.items():
        stamp = stamp_after(stored[name].changed if name in stored else 0, now)
        yield SettingRecord(name, json.dumps(value), stamp)


def is_merged(setting: SettingRecord) -> bool:
    return setting.name.partition(".")[0] in _MERGED


def merged(
    ours: Mapping[str, SettingRecord], theirs: Iterable[SettingRecord]
) -> Iterator[SettingRecord]:
    """The later choice wins, and of two made at once, a switch that is on."""
    for their in filter(is_merged, theirs):
        pair = (ours.get(their.name, their), their)
        earlier, later = sorted(pair, key=lambda each: (each.changed, each.value))
        if their.name == "drills" and earlier.value != later.value:
            later = replace(later, value=_joined_drills(pair))
        yield later


def _joined_drills(stored: Iterable[SettingRecord]) -> str:
    versions = (named for each in stored for named in read([each]).drills.items())
    return json.dumps(msgspec.to_builtins(dict(sorted(versions, key=_lateness))), sort_keys=True)


def _lateness(named: tuple[str, KeptDrill]) -> tuple[int, bytes]:
    return named[1].changed, msgspec.json.encode(named[1])
