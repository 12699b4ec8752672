"""Cards on each of the Rules of 20 and 10, and on choosing between them."""

from collections.abc import Container, Iterator
from random import Random

from msgspec.structs import replace

from lasttake_core.cards.answers import ChoiceAnswer, NumberAnswer, Option
from lasttake_core.cards.card import Card, Claim, Slip
from lasttake_core.cards.pictures import Scale
from lasttake_core.cards.request import Reach, Request
from lasttake_core.cards.scales import close_scale, joined_scale
from lasttake_core.cards.skill import Example, Kind, NoCardError, skill
from lasttake_core.decks.shared.cases import (
    BY_LONG_LENGTH,
    board,
    by_option,
    by_size,
    by_test,
    defined_by,
    figure,
    has_step,
    lead_of,
    past_last_take,
)
from lasttake_core.decks.shared.examples import card_choosing, card_made
from lasttake_core.decks.shared.races import LONG_RACES, SHORTEST_LONG_RACE, on_a_race, plain_count
from lasttake_core.decks.shared.slips import CommonSlip, SlipId
from lasttake_core.decks.trice.rule import last_take
from lasttake_core.formulas import ross_benjamin, trice
from lasttake_core.formulas import rules_20_10 as rules
from lasttake_core.formulas.rules_20_10 import Rule
from lasttake_core.formulas.working import Step
from lasttake_core.position import Player
from lasttake_core.wording import signed

# Points from the RB table. Further off, few boards bear the rule out, and each costs a solve.
_LARGEST_DRIFT = 2.5
_NAMED_RULES = (Rule.SWAP, Rule.CLOSE, Rule.AROUND, Rule.TWENTY, Rule.TEN)
_RANGES = {
    Rule.SWAP: "when you are more than 5 behind",
    Rule.CLOSE: "when the counts are within 5 of each other",
    Rule.AROUND: "within 5 pips of the last take",
    Rule.TWENTY: "from 5 to 10 pips past the last take",
    Rule.TEN: "from 10 to 20 pips past the last take",
}


class RulesSlip(SlipId):
    COUNTED_WHOLE_ROLL = "rules-20-10.counted-whole-roll", "You allowed 8 pips for being on roll"
    RULE_OUTSIDE_RANGE = "rules-20-10.rule-outside-range", "You used a rule outside its range"
    SWAPPED_WITHOUT_ROLLING = (
        "rules-20-10.swapped-without-rolling",
        "You swapped sides without taking a roll",
    )
    STEPPED_WRONG_WAY = "rules-20-10.stepped-wrong-way", "You went the wrong way from 22%"
    FIRST_TEN_AGAIN = "rules-20-10.first-ten-again", "You counted the first ten pips again"


def _scale(card: Card, _met: Container[str]) -> Scale:
    roller, opponent = board(card).pips
    if card.quantity == "even_count":
        return close_scale(roller, int(figure(card)))
    draw = close_scale if card.chance_asked is Player.ROLLER else joined_scale
    return draw(roller, opponent)


def _is_published(card: Card) -> bool:
    """It needs none of our own extensions, and has a figure for its answer."""
    rule = rules.rules_for(*board(card).pips)[0]
    return rule not in (Rule.SWAP, Rule.BETWEEN, Rule.BEYOND)


def _example(roller: int, opponent: int) -> Example:
    return card_made(lambda rng: opponent_chance_card(rng, roller, opponent))


@skill(
    "rules-20-10.even-race",
    seconds=5,
    reach=Reach((70, 125)),
    cases=defined_by(
        by_test({"count": has_step("rules-20-10.even-count"), "four-behind": lead_of}, "level"),
        lambda card: lead_of(card) or has_step("rules-20-10.even-count")(card),
    ),
    steps=["rules-20-10.even-count", "rules-20-10.even-race"],
    slips=[CommonSlip.FORGOT_FOUR_FOR_ROLL, CommonSlip.FORGOT_VALUE_OF_ROLL],
    example=card_made(lambda rng: roller_chance_card(rng, 82, 78)),
    picture=_scale,
)
def even_race(rng: Random, request: Request) -> Card:
    roller = plain_count(rng, request, plus=6)
    if request.boundary or rng.random() < 0.4:
        return roller_chance_card(rng, roller, roller + rng.choice((rules.EVEN_LEAD, 0)))
    card = opponent_chance_card(rng, roller, roller + rng.choice((-6, -5, -3, -2, -1, 0, 2)))
    on_roll = "Being on roll is worth 4 pips, so it is even when you are 4 behind."
    return replace(
        card,
        question="What count would your opponent need for this race to be even?",
        quantity="even_count",
        answer=NumberAnswer(roller - 4),
        steps=(
            Step(
                "Your count, less 4 for the roll",
                roller - 4,
                f"{roller} − 4",
                id="rules-20-10.even-count",
            ),
        ),
        slips=(
            Slip(CommonSlip.FORGOT_FOUR_FOR_ROLL, roller, on_roll),
            Slip(CommonSlip.FOUR_TO_WRONG_SIDE, roller + 4, on_roll),
            Slip(
                RulesSlip.COUNTED_WHOLE_ROLL,
                roller - 8,
                "An average roll is 8 pips, and being on roll is worth half of that.",
            ),
        ),
        remarks=(),
        # The board's own chance is beside the point.
        claim=Claim(),
    )


@skill(
    "rules-20-10.close-race",
    seconds=6,
    requires=[even_race],
    reach=Reach((70, 125)),
    cases=defined_by(
        by_size(lead_of, "behind", {"level-or-ahead": 0}), has_step("rules-20-10.close-race")
    ),
    steps=["rules-20-10.close-race", "rules-20-10.swapped-close-race"],
    slips=[CommonSlip.COUNTED_ONE_POINT_PIP],
    example=card_made(lambda rng: roller_chance_card(rng, 84, 87)),
    picture=_scale,
)
def close_race(rng: Random, request: Request) -> Card:
    roller = plain_count(rng, request, plus=5)
    lead = rng.choice((-5, -4, 5)) if request.boundary else rng.randint(-5, 5)
    if rules.rules_for(roller, roller + lead) != (Rule.CLOSE,):
        raise NoCardError("Where the table overlaps is a later skill.")
    return roller_chance_card(rng, roller, roller + lead)


def _card_past(low: int, high: int, rng: Random, request: Request) -> Card:
    roller = plain_count(rng, request)
    edges = (low, high, -1, 0, 1) if low < 0 else (low, high)
    excess = rng.choice(edges) if request.boundary else rng.randint(low, high)
    return opponent_chance_card(rng, roller, trice.last_take(roller) + excess)


@skill(
    "rules-20-10.around",
    seconds=12,
    requires=[close_race, last_take],
    reach=Reach(LONG_RACES),
    cases=defined_by(by_size(past_last_take, "short", {"on": 0, "past": 1}), past_last_take),
    steps=["rules-20-10.around"],
    slips=[RulesSlip.STEPPED_WRONG_WAY],
    example=_example(80, 92),
    picture=_scale,
)
def around(rng: Random, request: Request) -> Card:
    return _card_past(-5, 5, rng, request)


@skill(
    "rules-20-10.twenty",
    seconds=11,
    requires=[around],
    reach=Reach(LONG_RACES),
    cases=defined_by(BY_LONG_LENGTH, has_step("rules-20-10.twenty")),
    steps=["rules-20-10.twenty"],
    example=_example(75, 92),
    picture=_scale,
)
def twenty(rng: Random, request: Request) -> Card:
    return _card_past(6, 10, rng, request)


@skill(
    "rules-20-10.ten",
    seconds=14,
    requires=[twenty],
    reach=Reach(LONG_RACES),
    cases=defined_by(
        by_size(past_last_take, "to-15", {"from-16": 16}), has_step("rules-20-10.ten")
    ),
    steps=["rules-20-10.ten", "rules-20-10.beyond"],
    slips=[RulesSlip.FIRST_TEN_AGAIN],
    example=_example(72, 96),
    picture=_scale,
)
def ten(rng: Random, request: Request) -> Card:
    return _card_past(11, 20, rng, request)


@skill(
    "rules-20-10.swap",
    seconds=20,
    requires=[ten],
    reach=Reach((75, 125)),
    cases=defined_by(
        by_test({"close": has_step("race.lead", "race.swapped-lead")}, "far-behind"),
        has_step("rules-20-10.after-a-roll"),
    ),
    steps=["rules-20-10.after-a-roll", "rules-20-10.swapped-excess", "rules-20-10.swap-back"],
    slips=[RulesSlip.SWAPPED_WITHOUT_ROLLING],
    example=_example(90, 75),
    picture=_scale,
)
def swapped_sides(rng: Random, request: Request) -> Card:
    count = plain_count(rng, request)
    behind = rng.randint(5, 7) if request.boundary else rng.randint(6, 26)
    if not request.pips:
        return opponent_chance_card(rng, count + behind, count)
    # The length that is asked for is the roller's.
    opponent = count - behind
    if opponent < SHORTEST_LONG_RACE or opponent % 10 == 9:
        raise NoCardError("With the sides swapped, it is no plain long race.")
    return opponent_chance_card(rng, count, opponent)


@skill(
    "rules-20-10.which-rule",
    seconds=9,
    kind=Kind.CHOICE,
    requires=[swapped_sides],
    reach=Reach(LONG_RACES),
    cases=by_option(*_NAMED_RULES),
    example=card_choosing(Rule.TWENTY),
    picture=_scale,
)
def which_rule(rng: Random, request: Request) -> Card:
    roller, opponent = _counts_for(rng, rng.choice(_NAMED_RULES), request)
    right = rules.rules_for(roller, opponent)
    options = tuple(Option(rule, rule.label) for rule in _NAMED_RULES)
    working = (rules.lead_step(roller, opponent),)
    near = right[0] in (Rule.SWAP, Rule.CLOSE)
    return replace(
        opponent_chance_card(rng, roller, opponent),
        question="Which rule gives the chances in this race?",
        quantity="rule",
        answer=ChoiceAnswer(options, right),
        steps=(
            *(working if near else rules.excess_steps(roller, opponent)),
            Step("Rule", right[0].label, _RANGES[right[0]], id="rules-20-10.rule"),
        ),
        slips=tuple(
            Slip(RulesSlip.RULE_OUTSIDE_RANGE, rule, f"That rule holds only {where}.")
            for rule, where in _RANGES.items()
        ),
        remarks=(f"“{right[1].label}” is right too.",) if right[1:] else (),
    )


@skill(
    "rules-20-10.estimate",
    seconds=15,
    whole_task=True,
    requires=[which_rule],
    reach=Reach(LONG_RACES),
    cases=defined_by(
        by_test(
            {
                "swap": has_step("rules-20-10.after-a-roll"),
                "around": has_step("rules-20-10.around"),
                "twenty": has_step("rules-20-10.twenty"),
                "ten": lambda card: past_last_take(card) > 10,
            },
            "close",
        ),
        _is_published,
    ),
    slips=[CommonSlip.COUNTED_ONE_POINT_PIP],
    example=_example(75, 87),
    picture=_scale,
    method=rules.METHOD,
)
def whole_estimate(rng: Random, request: Request) -> Card:
    if request.boundary and rng.random() < 0.7:
        return opponent_chance_card(rng, *_edge_counts(rng, request))
    return opponent_chance_card(
        rng, *_counts_for(rng, rng.choice((*_NAMED_RULES, Rule.AROUND)), request)
    )


def _counts_for(rng: Random, rule: Rule, request: Request) -> tuple[int, int]:
    """A race in the range of this rule; at a boundary, at one end of it."""
    roller = plain_count(rng, request, plus=rng.randint(6, 30) if rule is Rule.SWAP else 0)
    counts = [
        opponent
        for opponent in range(roller - 35, roller + 40)
        if rules.applies(roller, opponent)
        and rule in rules.rules_for(roller, opponent)
        and not rules.estimate(roller, opponent).bound
    ]
    return roller, rng.choice((counts[0], counts[-1]) if request.boundary else counts)


def _edge_counts(rng: Random, request: Request) -> tuple[int, int]:
    """Where two rules overlap, where none reaches, the even race, and both far ends."""
    short, long, any_length = rng.randint(61, 68), rng.randint(99, 125), plain_count(rng, request)
    return rng.choice(
        (
            (short, short + rng.randint(3, 5)),
            (long, long + (rng.randint(6, 7) if long >= 110 else 6)),
            (any_length + 4, any_length),
            (trice.last_take(short) + 20 + rules.ROUNDED_AVERAGE_ROLL, short),
            (any_length, trice.last_take(any_length) + rng.randint(20, 24)),
        )
    )


def opponent_chance_card(rng: Random, roller: int, opponent: int) -> Card:
    estimate = rules.estimate(roller, opponent)
    if (opponent if estimate.rule is Rule.SWAP else roller) in trice.NINE_RULE_COUNTS:
        raise NoCardError("The 9 Rule is a skill of its own.")
    drift = abs(estimate.roller_chance - ross_benjamin.roller_chance(roller, opponent))
    if drift > _LARGEST_DRIFT and not estimate.bound:
        raise NoCardError("The rule is seldom right at these counts.")
    remarks = [estimate.remark] if estimate.remark else []
    if estimate.bound:
        remarks.append("Past the end of the Rule of 10, “under 4” or any lower figure is right.")
    card = Card(
        question="By the Rules of 20 and 10, what is your opponent's chance of winning?",
        quantity="trailer_chance_limit" if estimate.bound else "trailer_chance",
        answer=NumberAnswer(
            round(estimate.opponent_chance, 1),
            rules.TOLERANCE,
            "%",
            places=1,
            also=estimate.alternatives,
            bound=estimate.bound,
            chance_of=Player.OPPONENT,
        ),
        steps=estimate.steps,
        slips=tuple(_slips(roller, opponent, estimate)),
        remarks=tuple(remarks),
    )
    return on_a_race(rng, roller, opponent, card, in_the_head=True)


def roller_chance_card(rng: Random, roller: int, opponent: int) -> Card:
    card, estimate = opponent_chance_card(rng, roller, opponent), rules.estimate(roller, opponent)
    also = tuple(100 - other for other in estimate.alternatives)
    return replace(
        card,
        question="This is a close race. What is your chance of winning?",
        quantity="roller_chance",
        answer=NumberAnswer(
            estimate.roller_chance, rules.TOLERANCE, "%", 1, also, chance_of=Player.ROLLER
        ),
        steps=estimate.steps[:-1],
        slips=tuple(replace(slip, answer=100 - float(slip.answer)) for slip in card.slips),
    )


def _slips(roller: int, opponent: int, estimate: rules.Estimate) -> Iterator[Slip]:
    """Mistaken figures for the opponent's chance."""
    lead, past = opponent - roller, rules.excess(roller, opponent)
    yield Slip(
        CommonSlip.OTHER_PLAYERS_CHANCE, estimate.roller_chance, "Take that figure from 100."
    )
    if estimate.rule is Rule.CLOSE:
        yield from _close_race_slips(lead)
    elif estimate.rule is Rule.SWAP:
        unrolled = rules.estimate(opponent, roller).roller_chance
        explanation = f"Take an average roll first: {roller} − 8 = {roller - 8}."
        yield Slip(RulesSlip.SWAPPED_WITHOUT_ROLLING, unrolled, explanation)
    elif past in rules.TABLE:
        yield from _table_slips(past)


def _close_race_slips(lead: int) -> Iterator[Slip]:
    mistakes = (
        (
            CommonSlip.FORGOT_VALUE_OF_ROLL,
            50 - 2 * lead,
            "You are on roll, so start from 60% and not from 50%.",
        ),
        (CommonSlip.SUBTRACTED_WRONG_WAY, 40 + 2 * lead, f"Your lead is {signed(lead)}."),
        (CommonSlip.COUNTED_ONE_POINT_PIP, 40 - lead, "Each pip is worth 2 points here."),
    )
    even = "You are 4 behind, and being on roll is worth 4 pips: that is 50% each."
    for slip_id, answer, reason in mistakes:
        yield Slip(slip_id, answer, even if lead == rules.EVEN_LEAD else reason)


def _table_slips(past: int) -> Iterator[Slip]:
    if -past in rules.TABLE:
        explanation = (
            "Past the last take the chance is below 22%. Short of it, the chance is above 22%."
        )
        yield Slip(RulesSlip.STEPPED_WRONG_WAY, rules.TABLE[-past], explanation)
    outside = RulesSlip.RULE_OUTSIDE_RANGE
    if not 5 <= past <= 10:
        yield Slip(outside, 20 - past, f"The Rule of 20 holds only {_RANGES[Rule.TWENTY]}.")
    if past > 5:
        yield Slip(
            outside, 22 - 1.5 * past, f"Counting 1.5 a pip holds only {_RANGES[Rule.AROUND]}."
        )
    if past > 10:
        explanation = f"Count only the pips beyond the first ten: {past - 10}."
        yield Slip(RulesSlip.FIRST_TEN_AGAIN, 10 - 0.6 * past, explanation)
