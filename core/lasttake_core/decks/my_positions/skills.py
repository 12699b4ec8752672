"""The skill that a saved position makes."""

from functools import partial
from random import Random

from msgspec.structs import replace

from lasttake_core.cards.card import Card
from lasttake_core.cards.request import Reach, Request
from lasttake_core.cards.skill import Cases, Skill
from lasttake_core.decks.my_positions.saved import AS_IT_WAS, VARIED, Saved
from lasttake_core.decks.over_the_board.skills import whole_judgement
from lasttake_core.position import Player
from lasttake_core.sampling import ANY_LENGTH

ID = "my-positions"
SECONDS = 40
_CASES = Cases((AS_IT_WAS, VARIED))
# A saved race has its own length, cube and score, which only reading its ID would tell.
_REACH = Reach(ANY_LENGTH, tuple(Player), owned=True, match=lambda _score, _cube: True)


def skill_id(position: str) -> str:
    return f"{ID}.{position}"


def _card(saved: Saved, rng: Random, request: Request) -> Card:
    # Deferred, with the readers of IDs and match files behind it.
    from lasttake_core.decks.my_positions.cards import saved_card

    return saved_card(saved, rng, request)


class _SavedSkill(Skill, frozen=True, kw_only=True):
    saved: Saved

    @property
    def needs_engine(self) -> bool:
        from lasttake_core.notation import read_position

        return read_position(self.saved.xgid).position.has_contact

    def __reduce__(self) -> tuple[object, ...]:
        """The worker has no collection in which to look up its id, so the position travels."""
        return skill_of, (self.saved,)


def skill_of(saved: Saved) -> Skill:
    return _SavedSkill(
        partial(_card, saved),
        skill_id(saved.id),
        SECONDS,
        replace(_REACH, can_meet=partial(_can_meet, saved)),
        _CASES,
        uses=[whole_judgement],
        shared_lesson="own",
        made_title=saved.title,
        saved=saved,
    )


def _can_meet(saved: Saved, request: Request) -> bool:
    from lasttake_core.decks.my_positions.cards import can_meet

    return can_meet(saved, request)
