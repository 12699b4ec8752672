"""The sides, cubes and usual lengths of the cards of each skill that does not give its own."""

from functools import partial

from msgspec.structs import replace

from lasttake_core.cards.reach import Reach
from lasttake_core.cards.skill import Deck, Kind
from lasttake_core.cards.value import Player

_LONG, _SHORT, _BEAR_OFF, _ADJUSTED = (61, 125), (28, 60), (10, 60), (16, 85)
_as_doubler = partial(Reach, sides=(Player.ROLLER,))
_as_taker = partial(Reach, sides=(Player.OPPONENT,))
_NO_BOARD = Reach()

# By deck or by skill.
_REACHES = {
    "trice": _as_doubler(_LONG),
    "trice.nine-rule": _as_doubler((68, 100)),
    "trice.take": _as_taker(_LONG, owned=True),
    "trice.redoubling-point": _as_doubler(_LONG, centred=False, owned=True),
    "trice.optional-pips": _as_doubler(_LONG, owned=True),
    "trice.double": _as_doubler(_LONG, owned=True),
    "trice.short-race": _as_doubler(_SHORT),
    "trice.cube-action": _as_doubler((_SHORT[0], _LONG[1]), owned=True),
    "trice.low-points": Reach((40, 80)),
    "trice.low-point-action": _as_doubler((40, 75), owned=True),
    "trice.when-it-fails": _as_taker((30, 70), owned=True),
    "rules-20-10": Reach(_LONG),
    "rules-20-10.even-race": Reach((70, 125)),
    "rules-20-10.close-race": Reach((70, 125)),
    "rules-20-10.swap": Reach((75, 125)),
    "high-fives": Reach((58, 190)),
    "rb-table": Reach(_LONG),
    "rb-table.d": Reach((70, 125)),
    "rb-table.read": _NO_BOARD,
    "rb-table.underdog": Reach((72, 125)),
    "adjusted-counts": Reach(_ADJUSTED),
    "adjusted-counts.isight-extra-checkers": Reach((16, 72)),
    "adjusted-counts.too-much-wastage": Reach((36, 85)),
    "adjusted-counts.which-method": Reach((3, 100)),
    "adjusted-counts.isight-extra-crossovers": Reach((40, 100)),
    **{f"adjusted-counts.{method}-3-point": Reach((20, 70)) for method in ("isight", "keith")},
    **{
        f"adjusted-counts.{method}-action": _as_doubler(_ADJUSTED, owned=True)
        for method in ("isight", "keith", "thorp")
    },
    "adjusted-counts.8-9-12-percent": Reach(_LONG),
    "adjusted-counts.8-9-12-action": _as_doubler(_LONG, owned=True),
    "epc": Reach(_BEAR_OFF),
    "epc.smooth": Reach((20, 85)),
    "epc.flat": Reach((42, 68)),
    "epc.rolls": Reach((3, 15)),
    "epc.straggler": Reach((12, 27)),
    "epc.pips-against-rolls": _as_doubler((5, 37), owned=True),
    "contact-wastage": Reach((4, 25)),
    **{f"contact-wastage.{name}": Reach((17, 65)) for name in ("epc", "rolls")},
    "contact-wastage.primes": Reach((60, 160)),
    **{f"contact-wastage.{name}": Reach((4, 16)) for name in ("blots", "hit")},
    **{f"contact-wastage.{name}": Reach((18, 160)) for name in ("shots", "hit-cost")},
}


def with_reaches(deck: Deck) -> Deck:
    skills = (
        replace(skill, reach=_REACHES.get(skill.id, _REACHES[deck.id]))
        if skill.reach == _NO_BOARD and skill.kind is not Kind.FACT
        else skill
        for skill in deck.skills
    )
    return replace(deck, skills=tuple(skills))
