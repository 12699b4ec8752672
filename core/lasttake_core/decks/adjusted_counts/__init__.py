"""Keith, Isight, Thorp and 8-9-12: a track for each, so that a learner can pick one."""

import json
from collections.abc import Iterator
from functools import partial

from lasttake_core.analysis import TITLES
from lasttake_core.cards.pictures import Table
from lasttake_core.cards.skill import Deck, Kind, Maker, Skill, Track
from lasttake_core.decks.adjusted_counts import penalties, verdicts
from lasttake_core.decks.adjusted_counts.methods import ISIGHT, KEITH, THORP, Method
from lasttake_core.decks.shared.examples import card_answered, card_where, card_with
from lasttake_core.formulas import adjusted, isight, thorp
from lasttake_resources import resource

_DECK_ID = "adjusted-counts"
_FIRST = f"{_DECK_ID}.too-much-wastage"

# A skill's name, its title, its maker, its target time and its lesson.
_Rung = tuple[str, str, Maker, float, str]


def _ladder(track: Track, *rungs: _Rung) -> Iterator[Skill]:
    """A method's skills, each resting on the one before. The last is the whole verdict."""
    below = _FIRST
    for name, title, make, seconds, lesson in rungs:
        last = name == rungs[-1][0]
        skill = Skill(
            f"{_DECK_ID}.{track.id}-{name}",
            f"{track.title}: {title}",
            make,
            seconds,
            Kind.CHOICE if last else Kind.PROCEDURE,
            (below,),
            whole_task=last,
            track=track,
            shared_lesson=f"{track.id}-{lesson}",
        )
        below = skill.id
        yield skill


def _penalty(method: Method, name: str, seconds: float = 5, lesson: str = "") -> _Rung:
    slug = name.replace(" ", "-")
    return slug, name, partial(penalties.one_penalty, method, name), seconds, lesson or slug


def _stacks(method: Method) -> Iterator[_Rung]:
    return (_penalty(method, adjusted.point_name(point), 4, "stacks") for point in (1, 2, 3))


def _count(method: Method, seconds: float) -> _Rung:
    return "count", "one side's count", partial(penalties.whole_count, method), seconds, "count"


def _action(make: Maker, seconds: float) -> _Rung:
    return "action", "the cube action", make, seconds, "action"


def _losses() -> Table:
    """Written by resources/generate/method_losses.py."""
    kinds = json.loads(resource("tables", "method_losses.json").read_text(encoding="utf-8"))
    rows = [[round(1000 * loss) for loss in kind["losses"].values()] for kind in kinds.values()]
    return Table(
        ("Race", *(TITLES[method].removesuffix(" rule") for method in kinds["All"]["losses"])),
        tuple((kind, *map(str, row)) for kind, row in zip(kinds, rows, strict=True)),
        f"Equity lost, in thousandths, over {kinds['All']['races']:,} races",
        tuple(
            (place, column)
            for place, row in enumerate(rows)
            for column, loss in enumerate(row, 1)
            if loss == min(row)
        ),
    )


DECK = Deck(
    id=_DECK_ID,
    title="Adjusted counts",
    summary="For races with wastage: Isight, Keith, Thorp and 8-9-12. One of them is enough.",
    skills=(
        Skill(
            _FIRST,
            "Too much wastage for Trice?",
            verdicts.too_much_wastage,
            8,
            Kind.CHOICE,
            ("trice.low-points",),
        ),
        *_ladder(
            Track("isight", "Isight"),
            *_stacks(ISIGHT),
            _penalty(ISIGHT, adjusted.GAPS),
            _penalty(ISIGHT, isight.EXTRA_CHECKERS, 6),
            _penalty(ISIGHT, isight.EXTRA_CROSSOVERS, 9),
            _count(ISIGHT, 16),
            ("chance", "the winning chance", verdicts.isight_chance, 10, "chance"),
            _action(partial(verdicts.cube_action, ISIGHT), 35),
        ),
        *_ladder(
            Track("keith", "Keith"),
            *_stacks(KEITH),
            _penalty(KEITH, adjusted.GAPS, 4),
            _count(KEITH, 10),
            ("seventh", "the seventh", penalties.keith_seventh, 5, "seventh"),
            _action(partial(verdicts.cube_action, KEITH), 25),
        ),
        *_ladder(
            Track("thorp", "Thorp", on_by_default=False),
            _penalty(THORP, thorp.CHECKERS_LEFT, 6, "terms"),
            _penalty(THORP, adjusted.point_name(1), 4, "terms"),
            _penalty(THORP, thorp.HOME_POINTS, 4, "terms"),
            _count(THORP, 12),
            ("tenth", "the tenth", penalties.thorp_tenth, 6, "tenth"),
            _action(partial(verdicts.cube_action, THORP), 30),
        ),
        *_ladder(
            Track("8-9-12", "8-9-12", on_by_default=False),
            ("percent", "the lead in percent", verdicts.lead_percentage, 9, "percent"),
            _action(verdicts.eight_nine_twelve_action, 12),
        ),
    ),
    figures={"losses": _losses},
    examples={
        "too-much-wastage": card_where(lambda card: card.marks and "adjusted" in str(card.answer)),
        "isight-ace-point": card_answered("4"),
        "isight-gaps": card_with("Charged a gap that both sides have"),
        "isight-extra-checkers": card_answered("3"),
        "isight-extra-crossovers": card_answered("3"),
        "isight-count": card_where(lambda card: len(card.steps) > 3),
        "isight-chance": card_answered("72%"),
        "isight-action": card_with("Ignored the penalties"),
        "keith-ace-point": card_answered("6"),
        "keith-gaps": card_answered("1"),
        "keith-action": card_with("Ignored the penalties"),
        "thorp-action": card_answered("Double, take"),
        "8-9-12-action": card_answered("Double, take"),
    },
    readings=("which-method",),
)
