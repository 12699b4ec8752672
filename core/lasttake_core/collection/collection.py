"""A player's data, with one call for each thing that the player can do."""

from collections.abc import Callable, Container, Iterable, Sequence
from contextlib import AbstractContextManager, ExitStack, closing
from datetime import date
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Self, TypeVar

from lasttake_core.cards.lesson import Lesson
from lasttake_core.cards.skill import Deck, Skill, Track
from lasttake_core.collection import csv_export
from lasttake_core.collection.practice import Drills
from lasttake_core.collection.races import Races
from lasttake_core.decks.catalogue import Catalogue
from lasttake_core.decks.courses import Course
from lasttake_core.decks.curriculum import DECKS, SKILLS
from lasttake_core.folder import DataFolder
from lasttake_core.progress.figures import PastAnswer, Progress, past_answer, progress, scope_of
from lasttake_core.store import backups, copies, data_file
from lasttake_core.store.causes import explained
from lasttake_core.store.exports import exporting
from lasttake_core.store.records import AnswerRecord, Mode
from lasttake_core.store.store import Store
from lasttake_core.store.tallies import ExamRecord
from lasttake_core.study import days, dealing, drill, goal
from lasttake_core.study.agenda import Agenda, agenda, cribs_in_use, own_crib
from lasttake_core.study.daily import Study
from lasttake_core.study.exam import Exam
from lasttake_core.study.final import Final
from lasttake_core.study.learner import Learner
from lasttake_core.study.placement import Placement
from lasttake_core.study.plan import Plan, plan_for
from lasttake_core.study.scheduled import Learn
from lasttake_core.study.settings import Settings
from lasttake_core.study.sitting import Sitting
from lasttake_core.study.standing import (
    CourseStatus,
    DeckStatus,
    Mastery,
    course_status,
    deck_status,
    mastery,
)
from lasttake_core.study.tickets import new_seed
from lasttake_core.work import Cancelled, OnProgress, ignore_progress, never

if TYPE_CHECKING:
    from lasttake_core.collection.problem_sets import ProblemSets
    from lasttake_core.collection.saved_positions import SavedPositions

T = TypeVar("T")
Job = Callable[[], T]


class Collection:
    """For use on one thread. `job` lends the data to another."""

    def __init__(
        self, folder: DataFolder, clock: days.Clock, rng: Random, *, guarded: bool = False
    ) -> None:
        """For a file that is open elsewhere, and so known to be ready."""
        with ExitStack() as on_failure:
            self._store = on_failure.enter_context(closing(Store(folder)))
            self._learner = Learner(self._store, clock, guarded=guarded)
            on_failure.pop_all()
        self.folder, self._clock, self._rng = folder, clock, rng

    @classmethod
    def open(
        cls,
        folder: DataFolder,
        clock: days.Clock,
        rng: Random,
        *,
        alone: bool = False,
        on_migration: OnProgress = ignore_progress,
    ) -> Self:
        """Makes the data file, or checks and migrates it. `alone` says that the caller holds
        the folder."""
        data_file.make_ready(folder, clock(), on_migration, alone=alone)
        return cls(folder, clock, rng, guarded=True)

    def close(self) -> None:
        with closing(self._store):
            self.keep_in_place()

    def keep_in_place(self) -> None:
        """Puts the data file back if it has been deleted or replaced. Every change asks too."""
        self._learner.keep_in_place()

    def refresh(self) -> None:
        """Catches up with other threads, other processes and the clock."""
        self._learner.refresh()

    def job(self, action: Callable[["Collection"], T]) -> Job[T]:
        """The action as a job for any thread. What it changes shows here after a refresh."""
        self.refresh()
        folder, clock, rng = self.folder, self._clock, Random(new_seed(self._rng))

        def run() -> T:
            with closing(Collection(folder, clock, rng)) as own:
                return action(own)

        return run

    # What is always at hand.

    @property
    def settings(self) -> Settings:
        return self._learner.settings

    @property
    def catalogue(self) -> Catalogue:
        return self._learner.catalogue

    @property
    def today(self) -> date:
        return self._learner.today

    @property
    def skills_met(self) -> frozenset[str]:
        """Those that the learner has begun and not switched off."""
        return self._learner.skills_met()

    @property
    def skills_in_use(self) -> frozenset[str]:
        """For explaining away from study. Before any is begun, those of the courses stand in."""
        met = frozenset(filter(SKILLS.__contains__, self.skills_met))
        return met or frozenset(skill.id for skill in self._learner.syllabus())

    @property
    def courses(self) -> list[Course]:
        """Those under way."""
        return self._learner.courses()

    @property
    def positions(self) -> "SavedPositions":
        # Deferred, with the readers of IDs and match files behind it.
        from lasttake_core.collection.saved_positions import SavedPositions

        return SavedPositions(self._learner, self._rng)

    @property
    def sets(self) -> "ProblemSets":
        from lasttake_core.collection.problem_sets import ProblemSets

        return ProblemSets(self._learner, self._rng)

    @property
    def practice(self) -> Drills:
        return Drills(self._learner, self._rng)

    @property
    def races(self) -> Races:
        return Races(self._learner, self._rng)

    def take_notice(self) -> str:
        """What has become of the data file while it was open, if anything. It is given once."""
        notice, self._learner.notice = self._learner.notice, ""
        return notice

    # Looking.

    def agenda(self) -> Agenda:
        self.refresh()
        return agenda(self._learner, self._rng)

    def redating(self) -> days.Redating | None:
        return days.redating(self._store, self.today)

    def is_on(self, part: Deck | Track) -> bool:
        return self._learner.is_on(part)

    def outlook(self) -> goal.Outlook | None:
        return goal.outlook(self._learner, self.today)

    def mastery(self, deck: Deck | Course) -> Mastery:
        return mastery(self._learner, deck)

    def course_status(self, course: Course) -> CourseStatus:
        return course_status(self._learner, course)

    def deck_status(self, deck: Deck) -> DeckStatus:
        return deck_status(self._learner, deck)

    def progress(self, *, deck: str = "", skill: str = "", days: int = 0) -> Progress:
        self.refresh()
        return progress(self._learner, deck=deck, skill=skill, days=days)

    def exams(self) -> list[ExamRecord]:
        """The completed ones, oldest first."""
        return list(self._store.tallies.exams().values())

    def cribs_in_use(self) -> list[str]:
        """The ids of their decks."""
        return cribs_in_use(self._learner)

    def crib_sheet(self, deck_ids: Container[str]) -> list[Lesson]:
        return [own_crib(self._learner, deck) for deck in DECKS if deck.id in deck_ids]

    def latest_answers(
        self,
        limit: int,
        *,
        deck: str = "",
        skill: str = "",
        days: int = 0,
        misses: bool = False,
        before: int | None = None,
    ) -> list[AnswerRecord]:
        """A page of the log, newest first. The next page is `before` the last one's id."""
        scope = scope_of(self.today, deck, skill, days)
        return self._store.log.latest_answers(limit, scope, before=before, misses=misses)

    def past_answer(self, answer_id: int) -> PastAnswer:
        return past_answer(self._store.log, answer_id)

    # Sittings.

    def study(self, shown: Plan, *, extra: bool = False) -> Sitting:
        """The plan on show, or a few minutes more. If the day has turned since, the new day's."""
        self.refresh()
        stale = shown.day != self.today
        plan = shown
        if stale or extra:
            plan = plan_for(self._learner, self._rng, self.today, extra=not stale)
        return Study(self._learner, self._rng, plan)

    def learn(self, skill: Skill) -> Sitting:
        """Ahead of its turn: lesson first, and scheduled from today."""
        tickets = dealing.own_review(self._learner, self._rng, skill, Mode.NEW, lesson_first=True)
        return Learn(self._learner, self._rng, tickets)

    def practise(self, skills: Sequence[Skill]) -> Sitting:
        return drill.free_practice(self._learner, self._rng, skills)

    def placement(self) -> Sitting:
        return Placement(self._learner, self._rng)

    def exam(self) -> Sitting:
        return Exam(self._learner, self._rng)

    def final(self, course: Course) -> Sitting:
        return Final(self._learner, self._rng, course)

    # Choices.

    def change_settings(self, **changes: object) -> None:
        self._learner.change_settings(**changes)

    def switch(self, deck_or_track: str, on: bool) -> None:
        self._learner.switch(deck_or_track, on)

    def switch_course(self, course: Course, on: bool) -> None:
        """Stopping one loses nothing: its skills only rest."""
        self.change_settings(switches={deck.id: on for deck in course.decks})

    def suspend(self, skill: Skill, suspended: bool) -> None:
        self._learner.suspend(skill.id, suspended)

    def reset(self, skills: Iterable[Skill], cancelled: Cancelled = never) -> None:
        """Goes ahead only once there is a backup."""
        self._store.add_backup("before-reset", self._clock(), cancelled)
        self._learner.reset(skill.id for skill in skills)

    # Files. These take long on years of data.

    def back_up(self, path: Path, cancelled: Cancelled = never) -> Path:
        """In a folder the copy gets a dated name. Returns where it is."""
        with explained(path):
            if path.is_dir():
                path /= f"lasttake-{self._clock():%Y-%m-%d-%H%M%S}.db"
        self._store.copy_to(path, cancelled)
        return path

    def renew_backup(self, cancelled: Cancelled = never) -> None:
        """Brings today's backup up to date, once there is something to keep."""
        store = self._store
        has_progress = (
            store.log.latest_answers(1) or store.positions.saved() or store.races.latest(1)
        )
        if has_progress:
            store.renew_backup(self._clock(), cancelled)

    def shortfall(self, cancelled: Cancelled = never) -> backups.Shortfall | None:
        return self._store.shortfall(cancelled)

    def merge_missing(
        self, shortfall: backups.Shortfall, on_migration: OnProgress = ignore_progress
    ) -> int:
        """Merges its backups, and returns the number of answers gained."""
        newest, gained = backups.automatic(self.folder)[:1], 0
        self._store.add_backup(backups.BEFORE_MERGE, self._clock())
        for backup in shortfall.backups:
            with copies.staged(self.folder, backup.path, on_migration) as copy:
                gained += self._learner.merge(copy, backup.path, own=backup in newest)
        return gained

    def accept_shortfall(self) -> None:
        """It is not mentioned again. Its backups are kept, and can still be merged."""
        backups.account_for_all(self.folder)

    def restore(self, source: Path, on_migration: OnProgress = ignore_progress) -> Path:
        """Returns where the earlier data is kept. A bad backup changes nothing."""
        with copies.staged(self.folder, source, on_migration) as copy:
            kept = data_file.overwrite(self.folder, copy, self._clock())
        self.refresh()
        return kept

    def merge(self, source: Path, on_migration: OnProgress = ignore_progress) -> int:
        """Returns the number of answers gained. It backs up first; a bad file changes nothing."""
        with copies.staged(self.folder, source, on_migration) as copy:
            self._store.add_backup(backups.BEFORE_MERGE, self._clock())
            return self._learner.merge(copy, source)

    def export_csv(
        self, path: Path, *, decimal_comma: bool = False, cancelled: Cancelled = never
    ) -> int:
        """Returns the number of answers."""
        return csv_export.export_csv(
            self._learner, path, decimal_comma=decimal_comma, cancelled=cancelled
        )

    def exporting(self, path: Path) -> AbstractContextManager[Path]:
        """Gives a draft to write, which then replaces `path` unless that holds progress."""
        return exporting(self.folder, path)
