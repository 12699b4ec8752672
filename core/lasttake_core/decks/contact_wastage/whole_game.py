"""Facts from the chart of a whole game of hypergammon."""

from collections.abc import Callable
from random import Random

from lasttake_core.cards.answers import NumberAnswer
from lasttake_core.cards.card import Card, Slip
from lasttake_core.cards.pictures import SplitBar, Table, split_bar
from lasttake_core.cards.request import Reach, Request
from lasttake_core.cards.skill import Cases, Kind, Maker, Skill, skill
from lasttake_core.decks.contact_wastage.slips import WastageSlip
from lasttake_core.decks.contact_wastage.totals import rolls_to_go
from lasttake_core.formulas.working import Step
from lasttake_core.position import AVERAGE_ROLL
from lasttake_core.wastage.figures import FIRST_ROLL, chart
from lasttake_core.wastage.tables import HYPERGAMMON_START
from lasttake_core.wording import number


def chart_table() -> Table:
    opener, other = chart().opener, chart().other
    rows = (
        ("Bear-off", opener.bearoff, other.bearoff),
        ("Block", opener.block, other.block),
        ("Hit", opener.hit, other.hit),
        ("First roll", FIRST_ROLL, 0),
        ("Total", opener.pips + FIRST_ROLL, other.pips),
    )
    cells = tuple((name, f"{first:.1f}", f"{second:.1f}") for name, first, second in rows)
    return Table(("Pips", "Rolls first", "Rolls second"), cells)


def game_bar() -> SplitBar:
    return split_bar(chart().mean, "One player's wastage in an average game, in pips")


def _fact_skill(skill_id: str) -> Callable[[Maker], Skill]:
    return skill(
        skill_id, 5, Reach(), Cases(), Kind.FACT, requires=[rolls_to_go], shared_lesson="whole-game"
    )


@_fact_skill("contact-wastage.game-wastage")
def game_wastage(rng: Random, request: Request) -> Card:
    mean = chart().mean
    parts = (mean.hit, mean.bearoff, mean.block, FIRST_ROLL / 2)
    working = "{} hit + {} bear-off + {} block + {} first roll".format(
        *(number(part, 1) for part in parts)
    )
    return _fact(
        "How many pips does a player waste in an average game of hypergammon?",
        "game_wastage",
        Step("Wastage", chart().mean_wastage, working, " pips", 1, 1, id="game.wastage"),
        Slip(
            WastageSlip.GAVE_HITS_ALONE,
            mean.hit,
            "The bear-off, blocks and first roll add to that.",
        ),
        Slip(WastageSlip.GAVE_EPC, chart().epc, "That includes the starting pip count."),
    )


@_fact_skill("contact-wastage.game-hits")
def hit_share(rng: Random, request: Request) -> Card:
    hit, total = chart().mean.hit, chart().mean_wastage
    share = 100 * hit / total
    return _fact(
        "In an average game of hypergammon, what share of the wastage comes from being hit?",
        "game_hit_share",
        Step(
            "Share",
            share,
            f"100 × {number(hit, 1)} ÷ {number(total, 1)}",
            "%",
            2,
            0,
            id="game.hit-share",
        ),
        Slip(
            WastageSlip.GAVE_OTHER_KINDS, 100 - share, "That is the share of everything but hits."
        ),
        Slip(WastageSlip.PIPS_NOT_SHARE, hit, f"Those are pips, out of {number(total, 1)}."),
    )


@_fact_skill("contact-wastage.game-rolls")
def game_rolls(rng: Random, request: Request) -> Card:
    pips = HYPERGAMMON_START.pips[0]
    working = f"({pips} + {number(chart().mean_wastage, 1)}) × 6 ÷ 49"
    return _fact(
        f"A hypergammon side starts with {pips} pips. How many rolls does it need, on average, to "
        "get every checker off?",
        "game_rolls",
        Step("Rolls", chart().rolls, working, " rolls", 0.3, 1, id="game.rolls"),
        Slip(WastageSlip.LEFT_OUT_WASTAGE, pips / AVERAGE_ROLL, f"Divide the EPC, not the {pips}."),
        Slip(WastageSlip.GAVE_EPC, chart().epc, "Divide it by the average roll, 49/6."),
    )


@_fact_skill("contact-wastage.first-roll")
def first_roll(rng: Random, request: Request) -> Card:
    return _fact(
        "The opening roll is never a double. How many pips short of an average roll does it fall?",
        "first_roll_wastage",
        Step("First-roll wastage", FIRST_ROLL, "49/6 − 7", " pips", 0.05, 2, id="game.first-roll"),
        Slip(
            WastageSlip.GAVE_ROLL_ITSELF, 7, "It averages 7 pips, where other rolls average 49/6."
        ),
        Slip(WastageSlip.ROLL_AS_EIGHT, 1, "The average roll is 49/6 pips, a little over 8."),
    )


def _fact(question: str, quantity: str, step: Step, *slips: Slip) -> Card:
    value = round(float(step.value), step.places)
    return Card(
        question=question,
        quantity=quantity,
        answer=NumberAnswer(value, step.tolerance, step.unit, step.places),
        steps=(step,),
        slips=slips,
        pictures=(game_bar(),),
    )
