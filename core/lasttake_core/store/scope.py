"""A part of the log."""

from datetime import date

from msgspec import Struct


class Scope(Struct, frozen=True):
    """From a day on; for one skill, one deck, or all."""

    since: date = date.min
    deck: str = ""
    skill: str = ""

    @property
    def condition(self) -> str:
        """SQL whose named parameters are this scope's fields."""
        terms = ["TRUE"]
        if self.since > date.min:
            terms.append("day_id IN (SELECT id FROM days WHERE counts_as >= :since)")
        if self.skill:
            terms.append("skill = :skill")
        elif self.deck:
            terms.append("instr(skill, :deck || '.') = 1")
        return " AND ".join(terms)


EVERYTHING = Scope()
