"""One player's record of study, and each change that can be made to it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from enum import StrEnum
from itertools import filterfalse
from pathlib import Path

import msgspec
from fsrs import Rating
from msgspec.structs import replace

from lasttake_core.cards.answers import Response
from lasttake_core.cards.card import Card
from lasttake_core.cards.skill import Deck, Skill, Track
from lasttake_core.decks import curriculum, my_positions
from lasttake_core.decks.catalogue import Catalogue
from lasttake_core.decks.courses import LONG_RACE, Course, course_of
from lasttake_core.store import copies
from lasttake_core.store.records import (
    AnswerRecord,
    Event,
    EventKind,
    Schedule,
    SettingRecord,
    SittingRecord,
)
from lasttake_core.store.store import Store
from lasttake_core.study import days, scheduler, settings
from lasttake_core.study.form import Form, read_form
from lasttake_core.study.settings import Settings

# To be mastered, a skill must be fluent, and its memory should last this many days.
MASTERED_STABILITY = 21
_LOGGED_SETTINGS = {"retention": EventKind.RETENTION, "day_turns_at": EventKind.DAY_TURN}


class SkillState(StrEnum):
    NEW = "new"
    LEARNING = "learning"
    MASTERED = "mastered"
    SUSPENDED = "suspended"
    OFF = "off"


class Effect(msgspec.Struct, frozen=True):
    """What an answer does to the schedule of its own skill, or of another."""

    kind: EventKind
    skill: str
    rating: Rating | None = None


class Learner:
    """What is held here changes only once the store has, so a failed write changes nothing."""

    def __init__(self, store: Store, clock: days.Clock, *, guarded: bool = False) -> None:
        """Only one user of a file in a process is `guarded`, so that one loss has one rescue."""
        self.store = store
        self.clock = clock
        # What the player is yet to be told of a rescue.
        self.notice = ""
        self._rescue = store.rescue() if guarded else None
        self._loaded: object = None
        self._dated_by: date | None = None
        self.refresh()

    def refresh(self) -> None:
        """Catches up with the world: the file, what others have written to it, and the clock."""
        self.keep_in_place()
        if self.store.revision() != self._loaded:
            self.load()
        if (today := self.today) != self._dated_by:
            if days.needs_clock_rule(self.store, today):
                with self.store.atomic():
                    if days.apply_clock_rule(self.store, self.clock(), today):
                        self.store.put_schedules(self.replayed())
                self.load()
            self._dated_by = today

    def keep_in_place(self) -> None:
        if self._rescue and self._rescue.is_needed():
            rescued = self._rescue.reopen(self.clock())
            with copies.staged(self.store.folder, rescued) as copy:
                self.merge(copy, rescued, own=True)
            self.notice, self._rescue = self._rescue.notice, self.store.rescue()

    def load(self) -> None:
        revision = self.store.revision()
        if self.store.is_replay_due():
            with self.store.atomic():
                self.store.put_schedules(self.replayed())
        self.catalogue = Catalogue(
            my_positions.Saved(each.id, each.xgid, each.title, each.note, each.played, each.play)
            for each in self.store.positions.saved()
        )
        self._load_study()
        self._loaded, self._dated_by = revision, None

    def _load_study(self) -> None:
        self.settings = self._read_settings()
        self.schedules = self.store.schedules()
        self.suspended = self.store.log.suspended()
        self._note_what_is_begun()
        self._forms: dict[str, Form] = {}

    def _read_settings(self) -> Settings:
        """Replays follow the log, so the settings that are logged must too."""
        stored = settings.read(self.store.settings().values())
        for name, kind in _LOGGED_SETTINGS.items():
            for latest in self.store.log.events(kind)[-1:]:
                stored = replace(stored, **{name: type(getattr(stored, name))(latest.value)})
        return stored

    @contextmanager
    def changing(self, *, positions: bool = False) -> Iterator[None]:
        """One transaction, after which what it may have changed is read afresh."""
        self.refresh()
        with self.store.atomic():
            yield
        if positions:
            self.load()
        else:
            self._load_study()

    @property
    def today(self) -> date:
        return days.current_day(self.store, self.clock(), self.settings.day_turns_at)

    def streaks(self) -> tuple[int, int]:
        return days.streaks(self.store, self.clock(), self.today)

    def is_on(self, part: Deck | Track | None) -> bool:
        """As the player has switched it. Otherwise, what has been begun stays on."""
        if part is None:
            return True
        if isinstance(part, Deck):
            by_default = course_of(part.id) in (LONG_RACE, None)
        elif part.comes_with:
            by_default = self.is_on(self.catalogue.decks[part.comes_with])
        else:
            by_default = part.on_by_default
        return self.settings.switches.get(part.id, by_default or part.id in self._begun)

    def _note_what_is_begun(self) -> None:
        skills = list(filter(None, map(self.catalogue.skills.get, self.schedules)))
        self._begun = {s.deck for s in skills} | {s.track.id for s in skills if s.track}

    def courses(self) -> list[Course]:
        """Those under way, which is to say that a deck of theirs is on."""
        in_order = curriculum.courses_for(self.settings.goal)
        return [course for course in in_order if any(map(self.is_on, course.decks))]

    def syllabus(self) -> list[Skill]:
        """The active skills of the courses, in the order in which they are taught."""
        return list(filter(self.is_active, curriculum.teaching_order(self.settings.goal)))

    def state(self, skill: Skill) -> SkillState:
        if not self.is_on(skill.track):
            return SkillState.OFF
        if skill.id in self.suspended:
            return SkillState.SUSPENDED
        schedule = self.schedules.get(skill.id)
        if schedule is None:
            return SkillState.NEW
        is_lasting = schedule.stability >= MASTERED_STABILITY and self.form(skill).has_lasted
        return SkillState.MASTERED if is_lasting and self.is_fluent(skill) else SkillState.LEARNING

    def form(self, skill: Skill) -> Form:
        if skill.id not in self._forms:
            self._forms[skill.id] = read_form(self.store.log, skill.id)
        return self._forms[skill.id]

    def is_fluent(self, skill: Skill) -> bool:
        """Right on its own recent cards, and in time unless timing is off."""
        form = self.form(skill)
        return form.is_right and (form.is_within(skill.seconds) or not self.settings.timing)

    def is_active(self, skill: Skill) -> bool:
        """Whether sittings may bring it up."""
        parts = self.catalogue.decks[skill.deck], skill.track
        is_wanted = all(map(self.is_on, parts)) and skill.id not in self.suspended
        return is_wanted and not skill.why_unavailable

    def skills_met(self) -> frozenset[str]:
        begun = filter(None, map(self.catalogue.skills.get, self.schedules))
        return frozenset(skill.id for skill in begun if self.is_active(skill))

    def has_passed(self, skill_id: str) -> bool:
        return skill_id in self.schedules and self.schedules[skill_id].passes > 0

    def change_settings(self, **changes: object) -> None:
        """A new retention applies to each skill from its next review."""
        with self.changing():
            wanted = msgspec.convert(
                msgspec.to_builtins(msgspec.structs.asdict(self.settings) | changes), Settings
            )
            for name, kind in _LOGGED_SETTINGS.items():
                if (value := getattr(wanted, name)) != getattr(self.settings, name):
                    self._log(kind, value=value)
            self.store.put_settings(settings.changed(self.store.settings(), changes, self.clock()))

    def switch(self, deck_or_track: str, on: bool) -> None:
        self.change_settings(switches={deck_or_track: on})

    def suspend(self, skill_id: str, suspended: bool) -> None:
        with self.changing():
            self._log(EventKind.SUSPEND if suspended else EventKind.RESUME, skill_id)

    def reset(self, skill_ids: Iterable[str]) -> None:
        """Make skills new again. Their answers stay in the log."""
        with self.changing():
            for skill_id in skill_ids:
                if skill_id in self.schedules:
                    self._log(EventKind.RESET, skill_id)
                    self._reschedule(skill_id)

    def record(
        self,
        sitting: SittingRecord,
        answer: AnswerRecord,
        card: Card,
        responses: Sequence[Response],
        *,
        effects: Sequence[Effect] = (),
        outcome: EventKind | None = None,
        notes: Sequence[SettingRecord] = (),
    ) -> AnswerRecord:
        """Stores an answer with all that follows from it, and returns it with its ids.

        An answer that has no sitting's id yet is the first of its sitting.
        """
        log = self.store.log
        with self.store.atomic():
            if not answer.sitting:
                answer = replace(answer, sitting=log.add_sitting(sitting, answer.at, answer.day))
            answer = replace(answer, id=log.add_answer(answer, card, responses))
            rescheduled = self._store_effects(answer, effects)
            if outcome:
                self.end_sitting(answer, outcome)
            if notes:
                self.store.put_notes(notes)
        self._forms.pop(answer.skill, None)
        if rescheduled:
            self.schedules.update(rescheduled)
            self._note_what_is_begun()
        return answer

    def add_effect(self, answer: AnswerRecord, effect: Effect) -> None:
        """One that has come to light since the answer was stored."""
        with self.changing():
            self._store_effects(answer, [effect])

    def _store_effects(
        self, answer: AnswerRecord, effects: Iterable[Effect]
    ) -> dict[str, Schedule]:
        rescheduled: dict[str, Schedule] = {}
        for effect in effects:
            value = effect.rating and int(effect.rating)
            event = Event(answer.at, answer.day, effect.kind, effect.skill, value, answer.id)
            self.store.log.add_event(event)
            rescheduled |= self._reschedule(effect.skill)
        return rescheduled

    def end_sitting(self, last: AnswerRecord, outcome: EventKind) -> None:
        """Undoing that last answer opens the sitting again."""
        ending = Event(self.clock(), self.today, outcome, answer=last.id, sitting=last.sitting)
        self.store.log.add_event(ending)

    def undo(self, answer: AnswerRecord) -> None:
        """The answer, and all that followed from it, no longer count."""
        with self.changing():
            self._log(EventKind.UNDO, answer.skill, answer=answer.id)
            for skill_id in self.store.log.skills_affected_by(answer.id):
                self._reschedule(skill_id)

    def merge(self, copy: Path, source: Path, *, own: bool = False) -> int:
        """Joins a staged copy of a file to ours. Returns the answers gained.

        If it is this computer's `own` latest state, its race in play and appearance come too.
        """
        store = self.store
        with store.merging(copy, source) as merging:
            theirs = merging.their_settings()
            store.put_settings(settings.merged(store.settings(), theirs))
            if own:
                merging.take_race_and_day()
                ours = store.settings().values()
                store.replace_settings(
                    [*filter(settings.is_merged, ours), *filterfalse(settings.is_merged, theirs)]
                )
            gained = merging.add_rows()
            today = days.current_day(store, self.clock(), self._read_settings().day_turns_at)
            days.apply_clock_rule(store, self.clock(), today)
            store.put_schedules(self.replayed())
        self.load()
        return gained

    def replayed(self, skill_id: str | None = None) -> dict[str, Schedule]:
        """Schedules rebuilt from the log, for one skill or for all."""
        return scheduler.replay(self.store.log.scheduling_events(skill_id))

    def _reschedule(self, skill_id: str) -> dict[str, Schedule]:
        schedules = self.replayed(skill_id)
        self.store.put_schedules(schedules, only=skill_id)
        return schedules

    def _log(
        self,
        kind: EventKind,
        skill: str | None = None,
        value: float | None = None,
        answer: int | None = None,
    ) -> None:
        self.store.log.add_event(Event(self.clock(), self.today, kind, skill, value, answer))
