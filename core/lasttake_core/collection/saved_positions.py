"""What a player can do with their own positions."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import StrEnum
from functools import cache, partial
from pathlib import Path
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from lasttake_core.backgammon.cube import REPLIES
from lasttake_core.backgammon.match_equity import check_score
from lasttake_core.backgammon.moves import Roll
from lasttake_core.backgammon.setup import Setup
from lasttake_core.collection.position_records import posed_of, record_of
from lasttake_core.collection.set_import import SetImport
from lasttake_core.decks import my_positions
from lasttake_core.matches.finding import Arrivals, arrivals
from lasttake_core.matches.identity import id_from, ids_at_other_stakes
from lasttake_core.matches.judging import Decision, FileReport
from lasttake_core.matches.players import (
    date_of,
    id_of,
    joined_names,
    matches_of,
    own_among,
    players_in,
    race_decisions_in,
    report_on,
    single_positions,
)
from lasttake_core.notation.fields import Posed
from lasttake_core.play.referee import RaceRecord
from lasttake_core.position import Situation
from lasttake_core.store.races import UNDATED, RatedMatch
from lasttake_core.store.records import ImportRecord, Mode, PositionRecord
from lasttake_core.store.sets import SetRecord
from lasttake_core.study.drill import Practice
from lasttake_core.study.learner import Learner
from lasttake_core.study.sitting import Sitting
from lasttake_core.study.tickets import review
from lasttake_core.wording import counted, name_key


class Imported(Struct, frozen=True):
    # The positions that were new.
    added: int
    sets: tuple[SetRecord, ...]
    has_undated: bool = False

    def outcome(self, found: int) -> str:
        sentences = [f"Added {counted(self.added, 'position')} to My positions."]
        if found > self.added:
            sentences.append(f"{found - self.added:,} had been imported before.")
        sentences += (f"The set “{each.name}” is under Positions." for each in self.sets)
        if self.has_undated:
            sentences.append("A match with no date is left out of the months under Progress.")
        return " ".join(sentences)


class SavedPositions:
    def __init__(self, learner: Learner, rng: Random) -> None:
        self._rng, self._data = rng, learner.store.folder
        self._learner, self._stored, self._clock = learner, learner.store.positions, learner.clock

    def all(self) -> list[PositionRecord]:
        """The costliest first."""
        return self._stored.saved()

    def imports(self) -> list[ImportRecord]:
        return self._stored.imports()

    def setup_of(self, position: PositionRecord) -> Setup:
        return Setup.for_deciding(*posed_of(position))

    def note_on(self, situation: Situation, roll: Roll | None = None, doubled: bool = False) -> str:
        """What `add` would replace, to be shown first."""
        return self._stored.note(my_positions.position_id(situation, roll, doubled))

    def add(
        self, situation: Situation, note: str, roll: Roll | None = None, *, doubled: bool = False
    ) -> None:
        """By hand. Raises, with the cause, for a score that cannot be judged."""
        check_score(situation)
        record = record_of(Posed(situation, roll, doubled))
        with self._learner.changing(positions=True):
            self._stored.add(replace(record, note=note), self._clock())

    def annotate(self, position: PositionRecord, note: str) -> None:
        with self._learner.changing(positions=True):
            self._stored.annotate(position.id, note, self._clock())

    def delete(self, *positions: PositionRecord) -> None:
        with self._learner.changing(positions=True):
            for position in positions:
                self._stored.delete(position.id)

    def add_import(
        self,
        reports: Sequence[FileReport],
        decisions: Iterable[Decision],
        names: Sequence[str],
        *,
        replacing: bool = False,
    ) -> Imported:
        """Saves the decisions and any single positions as one import, which can be undone whole,
        keeps any sets, and remembers the names as the player's. With `replacing`, a set takes the
        place of its earlier version."""
        read = [report.name for report in reports if not report.error]
        label = read[0] if len(read) == 1 else f"{len(read)} files"
        singles = (
            replace(record_of(posed), source=name)
            for name, posed in single_positions(r for r in reports if not r.problem_set)
        )
        saved = {position.id for position in self.all()}
        decided = (
            _decided(each)
            for each in decisions
            if saved.isdisjoint(ids_at_other_stakes(each.situation, each.roll))
        )
        records = {record.id: record for record in (*singles, *decided)}.values()
        learner = self._learner
        with learner.changing(positions=True):
            if names:
                learner.change_settings(
                    player_names=joined_names(learner.settings.player_names, names)
                )
            rated = list(_rated(reports, learner.settings.player_names))
            files = self._sets_in(reports)
            for each in files if replacing else ():
                each.drop_earlier()
            added = self._store_import(label, records, rated, files)
            ids = {each.set_id for each in files}
            undated = {each.id for each in learner.store.races.matches() if each.day == UNDATED}
            return Imported(
                added,
                tuple(s for s in learner.store.sets.all() if s.id in ids),
                any(each.id in undated for each in rated),
            )

    def earlier_versions(self, reports: Sequence[FileReport]) -> list[str]:
        """The names of the imported sets that these files could replace."""
        changed = (each for each in self._sets_in(reports) if each.adds_anything)
        return [found.name for each in changed if (found := each.earlier)]

    def _sets_in(self, reports: Sequence[FileReport]) -> list[SetImport]:
        store = self._learner.store
        return [
            SetImport(store, each.problem_set, each.name) for each in reports if each.problem_set
        ]

    def _store_import(
        self,
        label: str,
        positions: Iterable[PositionRecord],
        rated: Iterable[RatedMatch] = (),
        sets: Sequence[SetImport] = (),
    ) -> int:
        races, now = self._learner.store.races, self._clock()
        in_sets = (position for each in sets for position in each.unsaved)
        unseen = {each.id: each for each in (*in_sets, *self._stored.unseen(positions))}.values()
        new_matches = races.with_new_ratings(rated)
        if unseen or new_matches or any(each.adds_anything for each in sets):
            import_id = self._stored.add_import(now, label, unseen)
            races.add_matches(new_matches, now, import_id)
            for each in sets:
                each.store(now, import_id)
        return len(unseen)

    def remember_folder(self, folder: Path | None) -> None:
        """The files that are in it already will not be offered."""
        self._learner.change_settings(
            match_folder=str(folder.absolute()) if folder else "",
            match_folder_seen=arrivals(folder, 0, self._data).latest if folder else 0,
        )

    def new_matches(self) -> Callable[[], Arrivals]:
        """A job for any thread, where a folder is remembered."""
        settings = self._learner.settings
        return partial(
            arrivals, Path(settings.match_folder), settings.match_folder_seen, self._data
        )

    def mark_seen(self, offered: Arrivals) -> None:
        """They are not offered again."""
        self._learner.change_settings(match_folder_seen=offered.latest)

    def drill_of(self, decisions: Sequence[Decision]) -> Sitting:
        """One card of each, just as it was. None of them is saved."""
        unsaved = (
            my_positions.Saved(
                each.id,
                each.xgid,
                each.title,
                "",
                each.played,
                each.play,
                my_positions.Origin.MATCH,
            )
            for each in map(_decided, decisions)
        )
        skills, rng = my_positions.deck_of(unsaved).skills, self._rng
        tickets = [review(rng, skill, Mode.PRACTICE, length=1)[0] for skill in skills]
        return Practice(self._learner, rng, rng.sample(tickets, len(tickets)))

    def add_errors(self, race: RaceRecord) -> int:
        """Those of a race against the solver, as one import. Returns how many were new."""
        source = "A race against the solver"
        errors = (
            Decision("", source, each.setup.situation(), each.setup.roll, each.marked, close=False)
            for each in race.entries
            if each.is_error
        )
        with self._learner.changing(positions=True):
            return self._store_import(source, map(_decided, errors))

    def undo_import(self, record: ImportRecord) -> None:
        """All that it brought goes, and so does a name that no other import has used."""
        learner, races = self._learner, self._learner.store.races
        with learner.changing(positions=True):
            before = {name_key(match.player) for match in races.matches()}
            self._stored.undo_import(record.id)
            races.undo_import(record.id)
            learner.store.sets.undo_import(record.id)
            gone = before - {name_key(match.player) for match in races.matches()}
            names = [name for name in learner.settings.player_names if name_key(name) not in gone]
            learner.change_settings(player_names=names)


def _rated(reports: Sequence[FileReport], names: Sequence[str]) -> Iterator[RatedMatch]:
    everyone = players_in(reports)
    for name in names:
        for spelt in own_among(everyone, [name]):
            for report in matches_of(reports, spelt):
                rated = report_on(own := race_decisions_in(report, [spelt]))
                cube, plays = rated.cube, rated.plays
                sums = cube.decisions, cube.lost, plays.decisions, plays.lost
                former = id_from(
                    my_positions.position_id(each.situation, each.roll) for each in own
                )
                day = date_of(reports, report) or UNDATED
                yield RatedMatch(
                    *sums, id_of(report, spelt), name, day, former, not report.if_with_cube
                )


def _decided(decision: Decision) -> PositionRecord:
    return replace(
        record_of(Posed(decision.situation, decision.roll)),
        title=decision.title,
        source=decision.source,
        played=decision.action,
        play=None if decision.action else decision.marked.chosen,
        best=decision.marked.best,
        redouble=decision.is_redouble,
        cost=decision.cost,
    )


class SortKey(StrEnum):
    COST = "cost"
    LENGTH = "length"
    PLAYED = "played"
    SOURCE = "source"


@cache
def _pips(position: PositionRecord) -> tuple[int, int]:
    """The decider's count first."""
    situation, _, doubled = posed_of(position)
    return (situation.swapped() if doubled else situation).position.pips


@cache
def title_of(position: PositionRecord) -> str:
    """The stored title of a take or a pass from a match does not say what is asked."""
    return my_positions.title(*posed_of(position)) if position.played in REPLIES else position.title


_KEYS: dict[SortKey, Callable[[PositionRecord], tuple[object, ...]]] = {
    SortKey.COST: lambda each: (-each.cost,),
    SortKey.LENGTH: _pips,
    SortKey.PLAYED: lambda each: (not each.played, not each.play, each.played_label),
    SortKey.SOURCE: lambda each: (not each.source, name_key(each.source)),
}


def browsed(
    positions: Iterable[PositionRecord], search: str, order: SortKey
) -> list[PositionRecord]:
    """Those that have every word of the search somewhere, in any case."""
    words = name_key(search).split()

    def is_found(each: PositionRecord) -> bool:
        parts = title_of(each), each.played_label, each.best_label, each.note, each.source
        text = name_key(" ".join(parts))
        return all(word in text for word in words) or search.strip() in (each.xgid, each.xgid[5:])

    return sorted(filter(is_found, positions), key=_KEYS[order])
