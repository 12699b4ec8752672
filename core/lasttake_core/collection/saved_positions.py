"""What a player can do with their own positions."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from lasttake_core.board_setup import Setup
from lasttake_core.decks import my_positions
from lasttake_core.matches.judging import Decision, FileReport
from lasttake_core.matches.players import joined_names
from lasttake_core.notation import read_position, write_xgid
from lasttake_core.position import Situation
from lasttake_core.solver.limits import check_solvable
from lasttake_core.store.records import ImportRecord, PositionRecord
from lasttake_core.study.learner import Learner


class SavedPositions:
    def __init__(self, learner: Learner) -> None:
        self._learner, self._stored, self._clock = learner, learner.store.positions, learner.clock

    def all(self) -> list[PositionRecord]:
        """The costliest first."""
        return self._stored.saved()

    def imports(self) -> list[ImportRecord]:
        return self._stored.imports()

    def setup_of(self, position: PositionRecord) -> Setup:
        return Setup.for_deciding(read_position(position.xgid), position.played)

    def note_on(self, situation: Situation) -> str:
        """What `add` would replace, to be shown first."""
        return self._stored.note(my_positions.position_id(situation))

    def add(self, situation: Situation, note: str) -> None:
        """By hand. Raises, with the cause, for a position that cannot be solved."""
        check_solvable(situation)
        with self._learner.changing(positions=True):
            self._stored.add(replace(_record(situation), note=note), self._clock())

    def annotate(self, position: PositionRecord, note: str) -> None:
        with self._learner.changing(positions=True):
            self._stored.annotate(position.id, note, self._clock())

    def delete(self, position: PositionRecord) -> None:
        with self._learner.changing(positions=True):
            self._stored.delete(position.id, self._clock())

    def add_import(
        self, reports: Sequence[FileReport], decisions: Iterable[Decision], names: Sequence[str]
    ) -> int:
        """Saves the decisions as one import, which can be undone whole, and remembers the names
        as the player's. Returns how many were new."""
        read = [report.name for report in reports if report.match]
        label = read[0] if len(read) == 1 else f"{len(read)} files"
        records = (
            replace(
                _record(decision.situation),
                title=decision.title,
                source=decision.source,
                played=decision.action,
                redouble=decision.is_redouble,
                cost=round(decision.cost, 4),
            )
            for decision in decisions
        )
        learner = self._learner
        with learner.changing(positions=True):
            if names:
                learner.change_settings(
                    player_names=joined_names(learner.settings.player_names, names)
                )
            return self._stored.add_import(self._clock(), label, records)

    def undo_import(self, record: ImportRecord) -> None:
        with self._learner.changing(positions=True):
            self._stored.undo_import(record.id, self._clock())


def _record(situation: Situation) -> PositionRecord:
    return PositionRecord(
        my_positions.position_id(situation), write_xgid(situation), my_positions.title(situation)
    )
