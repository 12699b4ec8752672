"""Art Benjamin's Rules of 20 and 10: the RB table, in the head."""

from dataclasses import dataclass, replace
from enum import StrEnum
from math import isclose

from lasttake_core.formulas import trice
from lasttake_core.formulas.method import Method, MethodResult, bound_of
from lasttake_core.formulas.working import Step, Steps, whose
from lasttake_core.position import Player
from lasttake_core.wording import number

# The opponent's chance by excess: the pips by which their count is past the last take.
TABLE: dict[int, float] = dict(
    enumerate(
        (
            *(30, 28.5, 27, 25, 23.5, 22, 20.5, 19, 18, 16.5, 15, 14, 13, 12, 11, 10),
            *(9.5, 9, 8, 7.5, 7, 6.5, 6, 5, 4.5, 4),
        ),
        start=-5,
    )
)
CLOSE_LEAD = 5
EVEN_LEAD = -4
ROUNDED_AVERAGE_ROLL = 8
TOLERANCE = 0.5


class Rule(StrEnum):
    """The values are the ids of a card's options."""

    SWAP = "swap"
    CLOSE = "close"
    BETWEEN = "between"
    AROUND = "around"
    TWENTY = "twenty"
    TEN = "ten"
    BEYOND = "beyond"

    @property
    def label(self) -> str:
        return {
            Rule.SWAP: "Swap sides",
            Rule.CLOSE: "60 + 2 × lead",
            Rule.BETWEEN: "Between two rules",
            Rule.AROUND: "22 − 1.5 × pips past",
            Rule.TWENTY: "Rule of 20",
            Rule.TEN: "Rule of 10",
            Rule.BEYOND: "Under 4%",
        }[self]


@dataclass(frozen=True, slots=True)
class Estimate:
    """The opponent's chance, with the other figures that the rules allow for it.

    `bound` is "under" or "over" where the rules give a limit and no figure.
    """

    rule: Rule
    opponent_chance: float
    steps: Steps
    alternatives: tuple[float, ...] = ()
    bound: str = ""
    remark: str = ""

    @property
    def roller_chance(self) -> float:
        return 100 - self.opponent_chance


def applies(roller: int, opponent: int) -> bool:
    return trice.is_long(min(roller, opponent))


def excess(roller: int, opponent: int) -> int:
    return opponent - trice.last_take(roller)


def rules_for(roller: int, opponent: int) -> tuple[Rule, ...]:
    """Each rule whose range holds this race, the one that we show first."""
    lead, past = opponent - roller, excess(roller, opponent)
    ranges = {
        Rule.BEYOND: past > 20,
        Rule.AROUND: -5 <= past <= 5,
        Rule.TWENTY: 5 <= past <= 10,
        Rule.TEN: 10 <= past <= 20,
        Rule.CLOSE: abs(lead) <= CLOSE_LEAD,
        Rule.SWAP: lead < -CLOSE_LEAD,
    }
    return tuple(rule for rule, holds in ranges.items() if holds) or (Rule.BETWEEN,)


def close_race_chance(lead: int) -> int:
    """The roller's chance."""
    return 60 + 2 * lead


def excess_steps(roller: int, opponent: int, you: Player | None = Player.ROLLER) -> Steps:
    working = f"{opponent} − {trice.last_take(roller)}"
    past = Step(
        "Pips past the last take", excess(roller, opponent), working, id="rules-20-10.excess"
    )
    return (*trice.last_take_steps(roller, you), past)


def lead_step(roller: int, opponent: int, you: Player | None = Player.ROLLER) -> Step:
    label = f"{whose(Player.ROLLER, you)} lead"
    return Step(label, opponent - roller, f"{opponent} − {roller}", id="race.lead")


def estimate(roller: int, opponent: int, you: Player | None = Player.ROLLER) -> Estimate:
    match rules_for(roller, opponent)[0]:
        case Rule.SWAP:
            return _swapped(roller, opponent, you)
        case Rule.CLOSE:
            return _close(roller, opponent, you)
        case Rule.BETWEEN:
            return _between(roller, opponent, you)
        case Rule.BEYOND:
            conclusion = Step(
                f"{whose(Player.OPPONENT, you)} chance",
                "under 4%",
                "more than 20 past",
                id="rules-20-10.beyond",
            )
            steps = (*excess_steps(roller, opponent, you), conclusion)
            return Estimate(Rule.BEYOND, TABLE[20], steps, bound="under")
        case rule:
            return _from_table(rule, roller, opponent, you)


def _chance_step(
    step_id: str, value: float, working: str, you: Player | None, of: Player = Player.OPPONENT
) -> Step:
    return Step(f"{whose(of, you)} chance", value, working, "%", TOLERANCE, places=1, id=step_id)


def _close(roller: int, opponent: int, you: Player | None) -> Estimate:
    lead = opponent - roller
    line = close_race_chance(lead)
    even = lead == EVEN_LEAD
    step_id = "rules-20-10.even-race" if lead in (EVEN_LEAD, 0) else "rules-20-10.close-race"
    chance = 50 if even else line
    by_heart = {EVEN_LEAD: "4 behind and on roll", 0: "level and on roll"}
    working = by_heart.get(lead, f"60 {'−' if lead < 0 else '+'} 2 × {abs(lead)}")
    steps = (
        lead_step(roller, opponent, you),
        _chance_step(step_id, chance, working, you, Player.ROLLER),
        _chance_step("race.other-chance", 100 - chance, f"100 − {chance}", you),
    )
    if even:
        remark = "Four pips behind and on roll is an even race. Anything from 50% to 52% is right."
        return Estimate(Rule.CLOSE, 50, steps, (100 - line,), remark=remark)
    return Estimate(Rule.CLOSE, 100 - chance, steps, remark=_drift(roller))


def _drift(roller: int) -> str:
    if roller < 105:
        return ""
    return "In a race this long, a pip is worth a little less than 2 points, so the rule drifts."


def _from_table(rule: Rule, roller: int, opponent: int, you: Player | None) -> Estimate:
    past, remark = excess(roller, opponent), ""
    if rule is Rule.AROUND:
        step_id, working = "rules-20-10.around", f"22 {'+' if past < 0 else '−'} 1.5 × {abs(past)}"
        others = [22 - 1.5 * past, 22 - (1.4 if past > 0 else 1.6) * past]
    elif rule is Rule.TWENTY:
        step_id, working, others = "rules-20-10.twenty", f"20 − {past}", []
    else:
        step_id, working = "rules-20-10.ten", f"10 − 0.6 × ({past} − 10)"
        others = [10 - 0.6 * (past - 10)]
    step = _chance_step(step_id, TABLE[past], working, you)
    if others and not isclose(others[0], TABLE[past]):
        step = replace(step, is_rough=True)
        remark = (
            f"The sum gives {number(others[0], 1)}%, and Benjamin's table has "
            f"{number(TABLE[past])}%. Both are right."
        )
    if Rule.CLOSE in rules_for(roller, opponent):
        others.append(100 - close_race_chance(opponent - roller))
        remark = (
            "Two rules apply here. Going by 60 + 2 × lead leaves the opponent "
            f"{number(others[-1])}%, which is right too."
        )
    steps = (*excess_steps(roller, opponent, you), step)
    alternatives = tuple(sorted({round(other, 1) for other in others} - {TABLE[past]}))
    return Estimate(rule, TABLE[past], steps, alternatives, remark=remark)


def _between(roller: int, opponent: int, you: Player | None) -> Estimate:
    near_lead, far_lead = CLOSE_LEAD, trice.last_take(roller) + min(TABLE) - roller
    near, far = 100 - close_race_chance(near_lead), TABLE[min(TABLE)]
    chance = near + (far - near) * (opponent - roller - near_lead) / (far_lead - near_lead)
    working = f"{near}% at a lead of 5, and {number(far)}% at 5 short of the last take"
    steps = (
        lead_step(roller, opponent, you),
        *excess_steps(roller, opponent, you),
        _chance_step("rules-20-10.between", chance, working, you),
    )
    remark = (
        "This lead falls between two rules, which both end on 30%. Joining them is our own idea."
    )
    return Estimate(Rule.BETWEEN, chance, steps, remark=remark)


def _swapped(roller: int, opponent: int, you: Player | None) -> Estimate:
    rolled = roller - ROUNDED_AVERAGE_ROLL
    # The sides have changed places, so the inner estimate is the roller's own chance.
    inner = estimate(opponent, rolled, you)
    start = Step(
        f"{whose(Player.ROLLER, you)} count after an average roll",
        rolled,
        f"{roller} − 8",
        id="rules-20-10.after-a-roll",
    )
    return Estimate(
        Rule.SWAP,
        inner.roller_chance,
        (start, *_swapped_steps(inner, opponent, rolled, you)),
        tuple(round(100 - other, 1) for other in inner.alternatives),
        bound="over" if inner.bound else "",
        remark="Swapping sides is our own idea. It is out by about 1.4 points on average.",
    )


def _swapped_steps(inner: Estimate, opponent: int, rolled: int, you: Player | None) -> Steps:
    """With the opponent on roll, "the roller" could be either side, so the counts name them."""
    opponents = whose(Player.OPPONENT, you)
    if inner.rule is Rule.CLOSE:
        lead, chance, _ = inner.steps
        return (
            replace(lead, label=f"{opponents} lead then", id="race.swapped-lead"),
            replace(chance, label=f"{opponents} chance", id="rules-20-10.swapped-close-race"),
        )
    past = Step(
        "Pips past that last take",
        excess(opponent, rolled),
        f"{rolled} − {trice.last_take(opponent)}",
        id="rules-20-10.swapped-excess",
    )
    *sums, limit = trice.last_take_steps(opponent, None)[1:]
    last_take = (*sums, replace(limit, label=f"Last take, with {opponent} on roll"))
    trailing = replace(inner.steps[-1], label=f"Chance of the side with {rolled}")
    if inner.bound:
        return (
            *last_take,
            past,
            trailing,
            Step(f"{opponents} chance", "over 96%", id="rules-20-10.swap-back"),
        )
    return (
        *last_take,
        past,
        trailing,
        _chance_step(
            "rules-20-10.swap-back",
            inner.roller_chance,
            f"100 − {number(inner.opponent_chance)}",
            you,
        ),
    )


def _on_counts(roller: int, opponent: int, _redouble: bool, you: Player | None) -> MethodResult:
    if not applies(roller, opponent):
        return MethodResult(METHOD, caveats=trice.long_only(roller, opponent))
    found = estimate(roller, opponent, you)
    return MethodResult(
        METHOD,
        found.steps,
        {"excess": excess(roller, opponent)},
        found.roller_chance,
        bound_of(found.roller_chance) if found.bound else "",
        caveats=trice.too_long(roller),
    )


METHOD = Method("rules_20_10", "Rules of 20 and 10", "the Rules of 20 and 10", _on_counts)
