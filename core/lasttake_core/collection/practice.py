"""What a player can do off the schedule: drills and sprints."""

import operator
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from random import Random

from msgspec.structs import replace

from lasttake_core.cards.card import Card
from lasttake_core.cards.skill import Deck, NoCardError, Skill
from lasttake_core.decks import my_positions
from lasttake_core.decks.curriculum import FIRST_DECISION, SprintKind
from lasttake_core.names import tidy_name
from lasttake_core.store.records import stamp_after
from lasttake_core.study import drill
from lasttake_core.study.drill_order import DrillOrder, KeptDrill
from lasttake_core.study.learner import Learner
from lasttake_core.study.sprint import Sprint, SprintRecords, records
from lasttake_core.work import Call, Cancelled

_SPARE = 10


class Drills:
    def __init__(self, learner: Learner, rng: Random) -> None:
        self._learner, self._rng = learner, rng

    @property
    def last_order(self) -> DrillOrder:
        """At first, the whole tasks of the learner's courses, as far as they have been taught."""
        learner = self._learner
        tasks = [skill.id for skill in learner.syllabus() if skill.whole_task]
        taught = [id for id in tasks if id in learner.schedules] or tasks[:1]
        return learner.settings.last_drill or DrillOrder(tuple(taught or [FIRST_DECISION.id]))

    def on_offer(self) -> list[tuple[Deck, list[Skill]]]:
        """Each deck's skills, less those of a method that is off and in none of the drills."""
        learner, orders = self._learner, (self.last_order, *self.kept().values())
        used = {skill_id for order in orders for skill_id in order.skills}
        return [
            (deck, [s for s in deck.skills if learner.is_on(s.track) or s.id in used])
            for deck in learner.catalogue.decks.values()
            if deck.skills
        ]

    def skills_for(self, order: DrillOrder) -> list[Skill]:
        """Those that can meet it. Raises NoCardError, with the cause, if none can."""
        found = drill.fitting(self._learner, order)
        return list({fit.skill.id: fit.skill for fit in found}.values())

    def drill(self, order: DrillOrder) -> drill.Drill:
        sitting = drill.Drill(self._learner, self._rng, order)
        self._learner.change_settings(last_drill=order)
        return sitting

    def worksheet(
        self, order: DrillOrder, count: int, cancelled: Cancelled, call: Call = operator.call
    ) -> Callable[[], list[Card]]:
        """A job for any thread. It has tickets to spare, for those that give no card."""
        tickets = drill.tickets(
            self._learner, self._rng, replace(order, length=3 * count + _SPARE, timed=False)
        )
        return partial(drill.cards_from, drill.as_saved(tickets), count, cancelled, call)

    def has_saved_positions(self, order: DrillOrder) -> bool:
        with suppress(NoCardError):
            return any(skill.deck == my_positions.ID for skill in self.skills_for(order))
        return False

    def kept(self) -> dict[str, DrillOrder]:
        drills = self._learner.settings.drills
        return {
            name: order
            for name in sorted(drills, key=str.casefold)
            if (order := drills[name].order)
        }

    def tidy_name(self, name: str) -> str:
        """As it would be kept."""
        return tidy_name(name, "drill")

    def keep(self, name: str, order: DrillOrder) -> None:
        self._put(self.tidy_name(name), order)

    def forget(self, name: str) -> None:
        self._put(name, None)

    def _put(self, name: str, order: DrillOrder | None) -> None:
        self._learner.refresh()
        drills = self._learner.settings.drills
        stamp = stamp_after(drills[name].changed if name in drills else 0, self._learner.clock())
        self._learner.change_settings(drills={**drills, name: KeptDrill(order, stamp)})

    def sprint(self, kind: SprintKind) -> Sprint:
        return Sprint(self._learner, self._rng, kind)

    def sprint_records(self, kind: SprintKind) -> SprintRecords:
        return records(self._learner.store, kind)
