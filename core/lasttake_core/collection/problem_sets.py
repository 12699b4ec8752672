"""What a player can do with problem sets: saved positions under a name, in an order."""

import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from random import Random
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from lasttake_core import engine
from lasttake_core.cards.card import Card
from lasttake_core.collection.position_records import posed_of, record_of
from lasttake_core.decks import my_positions
from lasttake_core.decks.my_positions import Origin, Saved
from lasttake_core.errors import LastTakeError
from lasttake_core.names import BadNameError, tidy_name
from lasttake_core.notation.paste import read_posed
from lasttake_core.notation.set_file import MOST_PROBLEMS, Problem, SetFile, write_set
from lasttake_core.notation.xgid import xgid_of
from lasttake_core.store.exports import exporting
from lasttake_core.store.records import PositionRecord
from lasttake_core.study import drill
from lasttake_core.study.learner import Learner
from lasttake_core.study.sitting import Sitting
from lasttake_core.study.tickets import Ticket
from lasttake_core.wording import listed, name_key
from lasttake_core.work import Call, Cancelled, never


class SetError(LastTakeError, LookupError):
    """There is no such set, or it cannot hold so much."""


class ProblemSet(Struct, frozen=True):
    id: str
    name: str
    positions: tuple[PositionRecord, ...]
    # Someone else's, so that its notes may give the answers away.
    is_imported: bool = False

    def noted(self, with_notes: bool) -> Self:
        bare = (replace(each, note="") for each in self.positions)
        return self if with_notes else replace(self, positions=tuple(bare))

    @property
    def has_notes(self) -> bool:
        return any(each.note for each in self.positions)

    def left_out(self, made: int) -> str:
        """What to tell the player, once it has given this many cards. Empty if that is all."""
        boards = (posed_of(each).situation.position for each in self.positions)
        numbers = [str(number) for number, each in enumerate(boards, 1) if each.has_contact]
        if not numbers or made + len(numbers) > len(self.positions):
            return ""
        which = f"Problems {listed(numbers)}" if numbers[1:] else f"Problem {numbers[0]}"
        return (
            f"{which} of “{self.name}” {'are' if numbers[1:] else 'is'} left out. Positions with "
            "contact need the engine, which does not run on this computer."
        )


class ProblemSets:
    def __init__(self, learner: Learner, rng: Random) -> None:
        self._learner, self._rng, self._stored = learner, rng, learner.store.sets

    def all(self) -> list[ProblemSet]:
        if not (stored := self._stored.all()):
            return []
        saved = {each.id: each for each in self._learner.store.positions.saved()}
        return [
            ProblemSet(
                each.id,
                each.name,
                tuple(_as_in_set(saved[id], xgid) for id, xgid in each.problems.items()),
                each.is_imported,
            )
            for each in stored
        ]

    def named(self, name: str) -> ProblemSet:
        every = self.all()
        for each in every:
            if name_key(each.name) == name_key(name):
                return each
        names = ", ".join(each.name for each in every)
        known = f"Yours are: {names}." if every else "Make one under Positions first."
        raise SetError(f"There is no set called “{name.strip()}”. {known}")

    def create(self, name: str, positions: Sequence[PositionRecord]) -> ProblemSet:
        with self._learner.changing():
            name = self._free_name(name)
            self._stored.create(name, _problems((), positions), self._learner.clock())
        return self.named(name)

    def rename(self, chosen: ProblemSet, name: str) -> None:
        with self._changing(chosen):
            self._stored.rename(chosen.id, self._free_name(name, chosen.id), self._learner.clock())

    def add(self, chosen: ProblemSet, positions: Sequence[PositionRecord]) -> int:
        """At its end. Returns how many were not in it already."""
        with self._changing(chosen) as present:
            more = _problems(present, positions)
            self._stored.add(chosen.id, more, self._learner.clock())
        return len(more)

    def remove(self, chosen: ProblemSet, positions: Iterable[PositionRecord]) -> None:
        """They stay among the saved positions."""
        with self._changing(chosen):
            self._stored.remove(chosen.id, (each.id for each in positions), self._learner.clock())

    def put_back(self, before: ProblemSet) -> None:
        """Those that it had then, in their places."""
        self.add(before, before.positions)
        with self._changing(before):
            ids = [each.id for each in before.positions]
            self._stored.arrange(before.id, ids, self._learner.clock())

    def move(self, chosen: ProblemSet, positions: Iterable[PositionRecord], step: int) -> None:
        """Each by one place: up at −1, and down at 1."""
        with self._changing(chosen) as present:
            order, moving = present[::-step], {each.id for each in positions}
            for place in range(1, len(order)):
                if order[place] in moving and order[place - 1] not in moving:
                    order[place - 1], order[place] = order[place], order[place - 1]
            self._stored.arrange(chosen.id, order[::-step], self._learner.clock())

    def delete(self, chosen: ProblemSet) -> None:
        with self._changing(chosen):
            self._stored.delete(chosen.id)

    def drill(self, chosen: ProblemSet) -> Sitting:
        return drill.InOrder(self._learner, self._rng, self._tickets(chosen), chosen.name)

    def cards(
        self, chosen: ProblemSet, cancelled: Cancelled = never, call: Call = operator.call
    ) -> Callable[[], list[Card]]:
        """A job for any thread. Where the engine does not run, it gives only the races."""
        return partial(_cards_from, self._tickets(chosen), cancelled, call)

    def save_as_text(self, chosen: ProblemSet, path: Path) -> None:
        problems = tuple(Problem(posed_of(each), each.note) for each in chosen.positions)
        with exporting(self._learner.store.folder, path) as draft:
            draft.write_text(write_set(SetFile(chosen.name, problems)), encoding="utf-8")

    def _tickets(self, chosen: ProblemSet) -> list[Ticket]:
        saved = (
            Saved(each.id, each.xgid, each.title, each.note, None, origin=Origin.SET)
            for each in chosen.positions
        )
        return drill.as_they_were(self._rng, my_positions.deck_of(saved).skills)

    @contextmanager
    def _changing(self, chosen: ProblemSet) -> Iterator[list[str]]:
        """One transaction, which is given the ids of the set's positions as they now are."""
        with self._learner.changing():
            found = next((each for each in self._stored.all() if each.id == chosen.id), None)
            if found is None:
                raise SetError(f"The set “{chosen.name}” has been deleted.")
            yield list(found.problems)

    def _free_name(self, name: str, own_id: str = "") -> str:
        name = tidy_name(name, "set")
        if any(
            name_key(each.name) == name_key(name) and each.id != own_id
            for each in self._stored.all()
        ):
            raise BadNameError(f"You have a set called “{name}” already. Choose another name.")
        return name


def _cards_from(tickets: list[Ticket], cancelled: Cancelled, call: Call) -> list[Card]:
    races = [each for each in tickets if not each.skill.needs_engine]
    if 0 < len(races) < len(tickets) and call(engine.why_not_running):
        tickets = races
    return drill.cards_from(tickets, len(tickets), cancelled, call)


def _problems(present: Sequence[str], positions: Iterable[PositionRecord]) -> dict[str, str]:
    """Those that are not present yet."""
    more = {each.id: xgid_of(*posed_of(each)) for each in positions if each.id not in present}
    if len(present) + len(more) > MOST_PROBLEMS:
        raise SetError(f"A set can hold up to {MOST_PROBLEMS} positions.")
    return more


def _as_in_set(saved: PositionRecord, xgid: str) -> PositionRecord:
    """From the side and under the house rules of the set, and without what was once played."""
    return replace(record_of(read_posed(xgid)), id=saved.id, note=saved.note, source=saved.source)
