"""Contact wastage, after Tom Keith: the pips lost to blocks and hits as well as the bear-off."""

from lasttake_core.cards.pictures import Table
from lasttake_core.cards.skill import Deck, Kind, Maker, Skill
from lasttake_core.decks.contact_wastage import blocks, hits, kinds, tie_breaks, totals, whole_game
from lasttake_core.decks.contact_wastage.slips import WastageSlip
from lasttake_core.decks.shared.examples import card_made, card_with
from lasttake_core.moves import Roll
from lasttake_core.position import Position, points_of, side_on
from lasttake_core.wastage import wastage

# Keith's own examples, each against an anchor on the ace point.
_ANCHOR = side_on(24, 24)
_ON_THE_SEVEN = Position(side_on(7), _ANCHOR)
_PAIR = Position(side_on(2, 2), _ANCHOR)


def _immediate_and_total() -> Table:
    rows = []
    for position in (_ON_THE_SEVEN, _PAIR):
        figures, points = wastage(position), ", ".join(map(str, points_of(position.roller)))
        if figures.total:
            rows.append((points, "Block", figures.immediate_block, figures.total.block))
        if figures.total and figures.immediate_hit:
            rows.append((points, "Hit", figures.immediate_hit, figures.total.hit))
    cells = tuple((points, kind, f"{now:.3f}", f"{total:.3f}") for points, kind, now, total in rows)
    return Table(("Your points", "Kind", "Immediate", "Total"), cells)


def _skill(
    name: str,
    title: str,
    make: Maker,
    seconds: float,
    *after: str,
    kind: Kind = Kind.PROCEDURE,
    whole_task: bool = False,
) -> Skill:
    return Skill(
        f"contact-wastage.{name}",
        title,
        make,
        seconds,
        kind,
        tuple(f"contact-wastage.{earlier}" for earlier in after),
        whole_task,
        shared_lesson="whole-game" if kind is Kind.FACT else "",
    )


DECK = Deck(
    id="contact-wastage",
    title="Contact wastage",
    summary="The pips that blocks and hits take from you, learnt on three checkers a side.",
    is_elective=True,
    skills=(
        _skill("kinds", "The three kinds of wastage", kinds.which_kind, 10, kind=Kind.CHOICE),
        _skill("blocked-pips", "What a blocked roll loses", blocks.one_roll, 8, "kinds"),
        _skill(
            "blocked-throws", "Which rolls are blocked", blocks.blocked_throws, 25, "blocked-pips"
        ),
        _skill("block", "Immediate block wastage", blocks.few_checkers, 40, "blocked-throws"),
        _skill(
            "primes",
            "Block wastage against a prime",
            blocks.against_a_prime,
            60,
            "block",
            whole_task=True,
        ),
        _skill("blots", "The chance of leaving a blot", hits.blot_throws, 30, "blocked-throws"),
        _skill("shots", "The chance of being hit", hits.shots, 15, "kinds"),
        _skill("hit-cost", "What a hit costs", hits.hit_cost, 25, "shots"),
        _skill(
            "hit",
            "Immediate hit wastage",
            hits.immediate_hit,
            75,
            "blots",
            "hit-cost",
            whole_task=True,
        ),
        _skill(
            "total",
            "Immediate against total",
            totals.immediate_share,
            15,
            "block",
            "hit",
            kind=Kind.CHOICE,
        ),
        _skill("epc", "From wastage to the EPC", totals.effective_count, 10, "total"),
        _skill("rolls", "From the EPC to rolls", totals.rolls_to_go, 20, "epc", whole_task=True),
        _skill("tie-breaks", "The tie-breaks", tie_breaks.best_of_two, 10, "epc", kind=Kind.CHOICE),
        *(
            _skill(name, title, make, 5, "rolls", kind=Kind.FACT)
            for name, title, make in (
                ("game-wastage", "Wastage in a whole game", whole_game.game_wastage),
                ("game-hits", "The share that comes from hits", whole_game.hit_share),
                ("game-rolls", "Rolls in a whole game", whole_game.game_rolls),
                ("first-roll", "The first roll's wastage", whole_game.first_roll),
            )
        ),
    ),
    figures={
        "blocked": lambda: blocks.loss_grid(_ON_THE_SEVEN),
        "risk": lambda: hits.risk_grid(_PAIR),
        "totals": _immediate_and_total,
        "hit or not": lambda: tie_breaks.hit_or_not().pictures[0],
        "chart": whole_game.chart_table,
        "game": whole_game.game_bar,
    },
    examples={
        "blocked-pips": card_made(lambda _: blocks.one_roll_card(_ON_THE_SEVEN, Roll(3, 3))),
        "blocked-throws": card_made(lambda _: blocks.throws_card(_ON_THE_SEVEN)),
        "block": card_made(lambda _: blocks.average_card(_ON_THE_SEVEN)),
        "blots": card_made(lambda _: hits.blots_card(_PAIR)),
        "shots": card_with(WastageSlip.FORGOT_COMBINATIONS),
        "hit": card_made(lambda _: hits.hit_card(_PAIR)),
        "tie-breaks": card_made(lambda _: tie_breaks.hit_or_not()),
    },
)
