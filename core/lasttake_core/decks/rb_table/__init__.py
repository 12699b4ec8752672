"""The RB count and its table, and the Kleinman count before it."""

from functools import partial

from lasttake_core.cards.request import ANY
from lasttake_core.cards.skill import Deck, Kind, Skill, Track
from lasttake_core.decks.rb_table import estimates, rows
from lasttake_core.decks.shared.examples import card_answered, card_made, card_where
from lasttake_core.formulas.ross_benjamin import LANDMARKS, TABLE

# Off at first: the table's author advises against memorising it.
ALL_ROWS = Track("rb-table.all-rows", "Memorise all fifty rows", on_by_default=False)


def _landmark_skills(percent: int) -> tuple[Skill, Skill]:
    fact = partial(
        Skill,
        seconds=4,
        kind=Kind.FACT,
        requires=("rb-table.read",),
        shared_lesson="landmarks",
        place=(percent,),
    )
    return (
        fact(
            f"rb-table.r-for-{percent}", f"R for {percent}%", partial(rows.statistic_for, percent)
        ),
        fact(
            f"rb-table.chance-{percent}",
            f"Chance at R = {TABLE[percent]:.3f}",
            partial(rows.chance_at, percent),
        ),
    )


def _row_skill(percent: int) -> Skill:
    return Skill(
        f"rb-table.row-{percent}",
        f"Row {percent}",
        partial(rows.either_way, percent),
        5,
        Kind.FACT,
        ("rb-table.estimate",),
        track=ALL_ROWS,
        shared_lesson="all-rows",
        place=(percent,),
    )


# Learnt from the cube window outwards, the two directions of a row some days apart.
_BY_USE = sorted(LANDMARKS, key=lambda percent: abs(percent - 77))
_STATISTICS, _CHANCES = zip(*map(_landmark_skills, _BY_USE), strict=True)

DECK = Deck(
    id="rb-table",
    title="The RB table",
    summary="Finer winning chances, long race or short, by the count of Ross, Benjamin and Munson.",
    skills=(
        Skill("rb-table.d", "D, the lead on roll", estimates.difference, 5),
        Skill("rb-table.r", "R in the head", estimates.statistic, 25, requires=("rb-table.d",)),
        Skill("rb-table.read", "Reading the table", rows.look_up, 8, requires=("rb-table.r",)),
        Skill(
            "rb-table.estimate",
            "The whole estimate",
            estimates.as_favourite,
            35,
            requires=("rb-table.read",),
            whole_task=True,
        ),
        *_CHANCES,
        Skill(
            "rb-table.underdog",
            "The roller as underdog",
            estimates.as_underdog,
            35,
            requires=("rb-table.estimate",),
            whole_task=True,
        ),
        *_STATISTICS,
        Skill(
            "rb-table.kleinman",
            "The Kleinman count",
            estimates.by_kleinman,
            25,
            requires=("rb-table.estimate",),
        ),
        *(_row_skill(percent) for percent in TABLE if percent not in LANDMARKS),
    ),
    figures={
        "table": rows.whole_table,
        "landmarks": rows.landmark_table,
        "kleinman": estimates.kleinman_table,
    },
    examples={
        "d": card_answered(14),
        "r": card_made(lambda rng: estimates.statistic_card(rng, 70, 80)),
        "read": card_where(lambda card: 76 < round(float(card.steps[-1].value), 1) < 77),
        "estimate": card_made(lambda rng: estimates.chance_card(rng, 75, 87)),
        "row-51": card_made(lambda rng: rows.statistic_for(76, rng, ANY)),
    },
)
