"""Each skill has a few cases, and cards that show what it is about."""

import re

import pytest

from lasttake_core.cards.prepare import generate, prepare
from lasttake_core.cards.request import Request
from lasttake_core.cards.skill import Kind
from lasttake_core.decks.curriculum import SKILLS
from lasttake_core.formulas import trice
from lasttake_core.position import rearmost
from support.cards import DEEP_SEEDS, cards_of

PRACTISED = [id for id, skill in SKILLS.items() if skill.kind is not Kind.FACT]
NINES = (69, 79, 89, 99)


def past(card):
    return card.pips[1] - trice.last_take(card.pips[0])


def slips(card):
    return {slip.id.partition(".")[2] for slip in card.slips}


# By a pattern for the skill's id. Any card of another skill needs that skill.
SHOWS = {
    "trice.nine-rule": lambda card: card.pips[0] in NINES,
    "trice.short-race": lambda card: card.pips[0] <= 60,
    "trice.take": lambda card: past(card) in (0, 1),
    "trice.double": lambda card: -5 <= past(card) <= -2,
    "trice.cube-action": lambda card: -5 <= past(card) <= 1,
    "trice.optional-pips": lambda card: past(card) == (-3 if card.situation.cube > 1 else -4),
    "trice.low-points": lambda card: card.answer.value > card.pips[0],
    "trice.low-point-action": lambda card: "ignored-low-points" in slips(card),
    "trice.when-it-fails": lambda card: (card.answer.right == ("take",)) == (past(card) > 0),
    "rules-20-10.even-race": lambda card: card.answer.value in (50, card.pips[0] - 4),
    "rules-20-10.close-race": lambda card: card.answer.value != 60,
    "rules-20-10.around": lambda card: 0 < abs(past(card)) <= 5,
    "rules-20-10.twenty": lambda card: 5 < past(card) <= 10,
    "rules-20-10.ten": lambda card: 10 < past(card) <= 20,
    "rules-20-10.swap": lambda card: card.pips[0] - card.pips[1] > 5,
    "rules-20-10.estimate|rb-table.read": lambda card: not card.answer.bound,
    "rb-table.underdog": lambda card: card.pips[0] - card.pips[1] > 4,
    "high-fives.(weighted-sum|rough-count|count|lead)": (
        lambda card: rearmost(card.situation.position.roller) > 6
    ),
    "high-fives.cancel-.*": lambda card: card.steps[-1].id.startswith("high-fives.cancel"),
    "high-fives.either-side": lambda card: card.answer.value == card.pips[1],
    "(?!checker-play|endings).*(-point|-gaps|-checkers|-crossovers|blocked-pips)": lambda card: (
        card.answer.value > 0
    ),
    "adjusted-counts.*-count": lambda card: card.answer.value != card.pips[0],
    ".*(isight|keith|thorp)-action": lambda card: "ignored-penalties" in slips(card),
    ".*(thorp-tenth|keith-seventh)": lambda card: card.answer.value > int(card.givens[0].value),
    ".*too-much-wastage": lambda card: card.answer.right != ("low",),
    "match-score.take-point": lambda card: abs(card.answer.value - 25) > 1,
    "match-score.automatic-recube": lambda card: "forgot-automatic-recube" in slips(card),
    "match-score.recube-value": lambda card: "ignored-recube" in slips(card),
    "match-score.(take|cube-action)": lambda card: "ignored-score" in slips(card),
    "checker-play.keep-it-on": lambda card: "took-off-too-soon" in slips(card),
    "epc.flat": lambda card: card.answer.value == card.pips[0] + 10,
    "epc.estimate": lambda card: card.steps[-2].id == "epc.general",
    "epc.pips-against-rolls": lambda card: "compared-plain-counts" in slips(card),
    "contact-wastage.kinds": lambda card: card.answer.right != ("none",),
    "contact-wastage.tie-breaks": lambda card: "broke-no-tie" not in slips(card),
}


def shown_by(skill_id):
    return [test for pattern, test in SHOWS.items() if re.fullmatch(pattern, skill_id)]


def test_each_pattern_names_a_skill():
    assert [each for each in SHOWS if not any(re.fullmatch(each, id) for id in PRACTISED)] == []


@pytest.mark.parametrize("skill_id", PRACTISED)
def test_every_skill_can_give_a_defining_card(skill_id):
    card = generate(SKILLS[skill_id], 9, Request(defining=True))
    assert card.skill == skill_id
    assert SKILLS[skill_id].cases.is_defining(card)


@pytest.mark.parametrize("skill_id", [id for id in PRACTISED if shown_by(id)])
def test_a_defining_card_shows_what_its_skill_is_about(skill_id):
    make = prepare if DEEP_SEEDS else generate
    for seed in range(DEEP_SEEDS or 4):
        card = make(SKILLS[skill_id], seed, Request(boundary=seed % 2 == 1, defining=True))
        assert {bool(test(card)) for test in shown_by(skill_id)} == {True}, card


@pytest.mark.parametrize("skill_id", PRACTISED)
@pytest.mark.slow
def test_cards_fall_into_a_few_cases(skill_id):
    ids = SKILLS[skill_id].cases.ids
    seen = {card.case for card in cards_of(skill_id, DEEP_SEEDS or 40)}
    assert seen <= set(ids)
    assert 2 <= len(seen) <= len(ids) <= 6
    assert all(re.fullmatch("[a-z0-9-]+", case) for case in ids)


@pytest.mark.parametrize(
    ("skill_id", "case"),
    [("trice.cube-action", "short"), ("rules-20-10.estimate", "ten"), ("trice.take", "pass")],
)
def test_a_wish_for_a_case_is_mostly_granted(skill_id, case):
    cases = [generate(SKILLS[skill_id], seed, Request(case=case)).case for seed in range(20)]
    assert cases.count(case) >= 16


@pytest.mark.parametrize("case", ["from-100", "from-a-later-version"])
def test_a_wish_that_cannot_be_granted_gives_another_case(case):
    wanted = Request(pips=(70, 75), case=case)
    assert prepare(SKILLS["trice.last-take"], 0, wanted).case == "under-80"


@pytest.mark.parametrize(
    "name", ["last-take", "take", "doubling-point", "redoubling-point", "double"]
)
def test_the_main_line_needs_no_exception(name):
    for card in cards_of(f"trice.{name}", 150):
        assert card.pips[0] > 60
        assert card.pips[0] % 10 != 9
        assert card.claim.cube.doubling != "optional"


@pytest.mark.parametrize("skill_id", [id for id in SKILLS if id.startswith("rules-20-10")])
def test_the_rules_of_20_and_10_need_no_exception(skill_id):
    for card in cards_of(skill_id, 60):
        roller, opponent = card.pips
        assert min(card.pips) > 60
        assert (opponent if roller - opponent > 5 else roller) not in NINES
