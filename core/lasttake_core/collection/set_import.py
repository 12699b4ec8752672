"""What a set's file would add to a collection, and adding it."""

from datetime import datetime

from msgspec.structs import replace

from lasttake_core.collection.position_records import posed_of, record_of
from lasttake_core.decks.my_positions import position_id
from lasttake_core.notation.set_file import SetFile
from lasttake_core.store.records import PositionRecord
from lasttake_core.store.sets import SetRecord
from lasttake_core.store.store import Store
from lasttake_core.wording import name_key


class SetImport:
    """Nothing of the player's own is changed: a set of its name stays, and so does a note."""

    def __init__(self, store: Store, file: SetFile, source: str) -> None:
        self._store, self._name = store, file.name
        saved = {each.id: each for each in store.positions.saved()}
        own_ids = {position_id(*each.posed) for each in file.problems}
        self._records: list[PositionRecord] = []
        for posed, note in file.problems:
            record = replace(record_of(posed), note=note, source=source)
            # A take from a match is saved under the id of its board alone.
            board = saved.get(position_id(posed.situation, posed.roll))
            if board and board.id not in own_ids and posed_of(board).doubled:
                record = replace(record, id=board.id)
            self._records.append(record)
        self._problems = {each.id: each.xgid for each in self._records}
        # Even those that were once deleted, or it would not be the same set.
        self.unsaved = [each for each in self._records if each.id not in saved]

    @property
    def set_id(self) -> str:
        return self._store.sets.id_of_file(self._name, self._problems)[0]

    @property
    def adds_anything(self) -> bool:
        _, is_known = self._store.sets.id_of_file(self._name, self._problems)
        has_note = self._store.positions.has_note
        return not (is_known and all(has_note(each.id, each.note) for each in self._records))

    @property
    def earlier(self) -> SetRecord | None:
        """An imported set of its name, of which it may be a corrected version."""
        same_name = (s for s in self._store.sets.all() if name_key(s.name) == name_key(self._name))
        return next((each for each in same_name if each.is_imported), None)

    def drop_earlier(self) -> None:
        """With the notes that came with it. Its positions stay."""
        if earlier := self.earlier:
            self._store.sets.delete(earlier.id)
            for position in earlier.problems:
                self._store.positions.drop_imported_notes(position)

    def store(self, at: datetime, import_id: int) -> None:
        """Once its positions are saved."""
        set_id, is_known = self._store.sets.id_of_file(self._name, self._problems)
        if not is_known:
            self._store.sets.put(set_id, self._name, self._problems, at, import_id)
        for each in self._records:
            self._store.positions.add_note(each.id, each.note, at, import_id)
