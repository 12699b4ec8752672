"""Following the lesson is never wrong. Each skill of the long race is answered here as its lesson
says, in every way that the lesson allows, with no help from the formulas."""

from itertools import groupby, pairwise
from random import Random
from statistics import NormalDist

import pytest

from lasttake_core.cards.answers import NumberAnswer, NumberResponse
from lasttake_core.cards.prepare import prepare
from lasttake_core.cards.request import Request
from lasttake_core.cards.skill import Kind
from lasttake_core.decks.courses import LONG_RACE
from lasttake_core.decks.curriculum import SKILLS
from lasttake_core.decks.rb_table.cards import statistic_card
from support.cards import DEEP_SEEDS, cards_of, mark_typed, quick_for

LADDER = {0.14: 60, 0.6: 70, 1.0: 75, 1.3: 78, 1.6: 80, 2.4: 85, 3.6: 90, 5.9: 95}
KLEINMAN = {0.5: 69, 0.7: 72, 1.0: 76, 1.2: 78, 1.4: 80, 2.0: 84}
# Each entry is within 0.001 of the published one.
TABLE = {2.194 * NormalDist().inv_cdf(percent / 100) ** 2: percent for percent in range(50, 100)}


def last_take(x):
    return x + x // 10 + 2 + (x in (69, 79, 89, 99)) if x > 60 else x + (x - 5) // 7


def margin(card):
    return 2 if card.situation.cube > 1 else 3


def actions(card, x, y):
    """The places of the options: no double, double and take, double and pass."""
    short = last_take(x) - y
    if x > 60 and short == margin(card) + 1:
        return [1, 2]
    return [3 if short < 0 else 2 if short <= margin(card) else 1]


def adjusted(side, count):
    return count + sum(pips * max(n - 2, 0) for n, pips in zip(side, (2, 1, 0.5), strict=False))


def with_low_points(card, x, y):
    race = card.situation.position
    return actions(card, int(adjusted(race.roller, x)), int(adjusted(race.opponent, y)))


def by_the_checkers(card, x, y):
    """A weakness is marked on the board just where the rule's answer is to be turned round."""
    return ["Take" if (y <= last_take(x)) != bool(card.marks) else "Pass"]


def rules(x, y):
    """The opponent's chance by each rule that applies, by the rule's place in the lesson."""
    lead, past = y - x, y - last_take(x)
    if lead < -5:
        inner = rules(y, x - 8).values()
        return {1: ["over 96" if c == "under 4" else 100 - c for each in inner for c in each]}
    found = {
        2: abs(lead) <= 5 and [40 - 2 * lead, *[50] * (lead == -4)],
        3: abs(past) <= 5 and [22 - 1.5 * past],
        4: 5 <= past <= 10 and [20 - past],
        5: 10 <= past <= 20 and [10 - 0.6 * (past - 10)],
        6: past > 20 and ["under 4"],
    }
    return {rule: chances for rule, chances in found.items() if chances} or {0: [30]}


def opponents_chance(_card, x, y):
    return [chance for chances in rules(x, y).values() for chance in chances]


def own_chance(card, x, y):
    if card.quantity == "even_count":
        return [x - 4]
    return [100 - chance for chance in rules(x, y)[2]]


def two_digits(value):
    """Cut, and rounded."""
    digits, exponent = f"{value:.9e}".split("e")
    return [float(f"{digits[:3]}e{exponent}"), float(f"{value * (1 + 1e-9):.2g}")]


def r_in_the_head(_card, x, y):
    d = abs(y - x + 4)
    return [r for top in (d / 7, round(d / 7)) for r in two_digits((d * d + top) / (x + y - 25))]


def judged(r, rungs):
    """On a straight line between two of them, as it comes and to the nearest whole percent."""
    low, high = next(((a, b) for a, b in pairwise(rungs) if r <= b), list(rungs)[-2:])
    chance = rungs[low] + (rungs[high] - rungs[low]) * (r - low) / (high - low)
    return [round(chance, 1), round(chance)]


def read_off(r):
    """The last entry reached, alone and with a fraction."""
    if r > 11.874:
        return ["over 99"]
    return [
        max(percent for entry, percent in TABLE.items() if entry <= r + 0.001),
        *judged(r, TABLE),
    ]


def with_the_table(card, x, y):
    found = [chance for r in r_in_the_head(card, x, y) for chance in read_off(r)]
    return found if y - x + 4 >= 0 else [100 - chance for chance in found]


def given_r(card):
    return float(card.givens[0].value)


def kleinman(_card, x, y):
    return [c for k in two_digits((y - x + 4) ** 2 / (x + y - 4)) for c in judged(k, KLEINMAN)]


WITH_COUNTS = {
    **dict.fromkeys(
        ("trice.last-take", "trice.nine-rule", "trice.short-race"), lambda _, x, y: [last_take(x)]
    ),
    "trice.take": lambda _, x, y: ["Take" if y <= last_take(x) else "Pass"],
    "trice.doubling-point": lambda _, x, y: [last_take(x) - 3],
    "trice.redoubling-point": lambda _, x, y: [last_take(x) - 2],
    "trice.double": lambda card, x, y: [1 + (y >= last_take(x) - margin(card))],
    "trice.optional-pips": lambda card, x, y: [
        2 + max(-1, min(1, y - (last_take(x) - margin(card) - 1)))
    ],
    "trice.cube-action": actions,
    "trice.low-points": lambda card, x, y: [adjusted(card.situation.position.roller, x)],
    "trice.low-point-action": with_low_points,
    "trice.when-it-fails": by_the_checkers,
    **dict.fromkeys(("rules-20-10.even-race", "rules-20-10.close-race"), own_chance),
    **{
        f"rules-20-10.{n}": opponents_chance
        for n in ("around", "twenty", "ten", "swap", "estimate")
    },
    "rules-20-10.which-rule": lambda _, x, y: list(rules(x, y)),
    "rb-table.d": lambda _, x, y: [y - x + 4],
    "rb-table.r": r_in_the_head,
    "rb-table.by-heart": lambda card, x, y: [
        chance for r in r_in_the_head(card, x, y) for chance in judged(r, LADDER)
    ],
    "rb-table.estimate": with_the_table,
    "rb-table.underdog": with_the_table,
    "rb-table.kleinman": kleinman,
}
WITH_R = {
    "rb-table.between": lambda r: judged(r, LADDER),
    "rb-table.read": read_off,
    **{f"rb-table.chance-{percent}": lambda r: [LADDER[r]] for percent in LADDER.values()},
}
TYPED = [id for id, skill in SKILLS.items() if skill.kind is Kind.PROCEDURE and "play" not in id]
TAUGHT = [skill.id for skill in LONG_RACE.skills if not skill.track]
sizes = pytest.mark.parametrize(
    "count", [12, pytest.param(DEEP_SEEDS or 150, marks=pytest.mark.slow)]
)


@sizes
@pytest.mark.parametrize("skill_id", TAUGHT)
def test_each_answer_that_the_lesson_leads_to_is_right(skill_id, count):
    for card in cards_of(skill_id, count):
        if card.pips:
            answers = WITH_COUNTS[skill_id](card, *card.pips)
        else:
            answers = WITH_R[skill_id](given_r(card))
        assert answers
        for answer in answers:
            text = answer if isinstance(answer, str) else f"{answer:.6g}"
            assert mark_typed(card, text).right, (card.statement, text, card.answer)


def test_the_example_of_r_takes_two_digits_either_way_and_no_more():
    # 12 × 12 + 12 ÷ 7 over 116.
    card = statistic_card(Random(1), 66, 74)
    marks = [mark_typed(card, text).right for text in ("1.1", "1.19", "1.2", "1.3", "1.4")]
    assert (card.answer.value, marks) == (1.267, [False, False, True, True, False])


def check_one_range(answer):
    figures = (answer.value, *answer.also)
    low, high = min(figures) - 2 * answer.tolerance, max(figures) + 2 * answer.tolerance
    marks = (answer.accepts(NumberResponse(low + (high - low) * n / 200)) for n in range(201))
    assert sum(is_right for is_right, _ in groupby(marks)) == 1, answer


@pytest.mark.parametrize("skill_id", quick_for(TAUGHT, TYPED))
def test_the_accepted_numbers_are_one_range_and_hold_the_truth(skill_id):
    skill = SKILLS[skill_id]
    for seed in range(DEEP_SEEDS or 5):
        card = prepare(skill, seed, Request(boundary=seed % 2 == 0))
        if isinstance(card.answer, NumberAnswer) and card.answer.tolerance:
            check_one_range(card.answer)
        if card.chance_asked and card.truth:
            truth = 100 * (card.truth.win if card.chance_asked == "roller" else 1 - card.truth.win)
            for guess in (truth - 0.5, truth, truth + 0.5):
                assert card.answer.accepts(NumberResponse(guess)), (card.statement, guess)


def test_the_even_race_takes_everything_from_50_to_52():
    card = next(card for card in cards_of("rules-20-10.even-race") if card.answer.value == 50)
    assert [n for n in range(45, 58) if mark_typed(card, str(n)).right] == [50, 51, 52]
