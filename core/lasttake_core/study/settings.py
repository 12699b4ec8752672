"""The player's choices."""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from datetime import date, datetime
from typing import Annotated, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from lasttake_core.decks.path import Stakes
from lasttake_core.store.ids import stamp_after
from lasttake_core.store.records import SettingRecord
from lasttake_core.study.drill_order import DrillOrder, KeptDrill

MINUTES = (3, 60)
RETENTION = (0.75, 0.97)
SAVED_PER_DAY = (0, 30)
# These belong to the player, and travel in a merge. The rest belong to the computer.
_MERGED = {"timing", "minutes", "retention", "day_turns_at", "saved_per_day", "goal", "goal_day"}
_JOINED = {"player_names", "switches", "drills"}


class Settings(msgspec.Struct, frozen=True):
    """Field names are keys in the data file."""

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
    # Feedback opens with all of its detail.
    full_feedback: bool = False
    minutes: Annotated[int, Meta(ge=MINUTES[0], le=MINUTES[1])] = 10
    retention: Annotated[float, Meta(ge=RETENTION[0], le=RETENTION[1])] = 0.9
    day_turns_at: Annotated[int, Meta(ge=0, le=23)] = 4
    saved_per_day: Annotated[int, Meta(ge=SAVED_PER_DAY[0], le=SAVED_PER_DAY[1])] = 3
    # What the player is preparing for, if anything, and for when.
    goal: Stakes | None = None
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
    for each in stored:
        with suppress(ValueError, msgspec.ValidationError):
            value = {each.name: json.loads(each.value)}
            msgspec.convert(value, Settings)
            usable |= value
    return msgspec.convert(usable, Settings)


def changed(
    stored: Mapping[str, SettingRecord], values: Mapping[str, object], now: datetime
) -> Iterator[SettingRecord]:
    for name, value in values.items():
        stamp = stamp_after(stored[name].changed if name in stored else 0, now)
        yield SettingRecord(name, json.dumps(msgspec.to_builtins(value)), stamp)


def merged(
    ours: Mapping[str, SettingRecord], theirs: Iterable[SettingRecord]
) -> Iterator[SettingRecord]:
    """The later choice wins. Names, switches and drills that only one computer has are kept."""
    for their in theirs:
        if their.name not in _MERGED | _JOINED:
            continue
        pair = (ours.get(their.name, their), their)
        earlier, later = sorted(pair, key=lambda each: (each.changed, each.value))
        if their.name in _JOINED and earlier.value != later.value:
            later = replace(later, value=json.dumps(_joined(earlier, later), sort_keys=True))
        yield later


def _joined(earlier: SettingRecord, later: SettingRecord) -> object:
    old, new = read([earlier]), read([later])
    if later.name == "player_names":
        return sorted({*old.player_names, *new.player_names})
    if later.name == "drills":
        versions = sorted((*old.drills.items(), *new.drills.items()), key=_lateness)
        return msgspec.to_builtins(dict(versions))
    switches = old.switches | new.switches
    if earlier.changed == later.changed:
        # With nothing to choose between them, what either has on stays on.
        switches |= {name: True for name, on in old.switches.items() if on}
    return switches


def _lateness(named: tuple[str, KeptDrill]) -> tuple[int, bytes]:
    return named[1].changed, msgspec.json.encode(named[1])
