from collections import Counter

import pytest

from lasttake_core.cards.board_view import CheckerMark, PointMark
from lasttake_core.cards.pictures import Table
from lasttake_core.cards.prepare import generate
from lasttake_core.cards.request import Request
from lasttake_core.decks.adjusted_counts import DECK
from lasttake_core.decks.curriculum import SKILLS
from lasttake_core.position import Owner
from support.cards import cards_of, lesson_of


def crossovers(side):
    return sum(side[6:12]) + 2 * sum(side[12:18]) + 3 * sum(side[18:24])


PENALTIES = {
    "keith-ace-point": lambda own, _: 2 * max(own[0] - 1, 0),
    "keith-2-point": lambda own, _: max(own[1] - 1, 0),
    "keith-3-point": lambda own, _: max(own[2] - 3, 0),
    "keith-gaps": lambda own, _: own[3:6].count(0),
    "isight-ace-point": lambda own, _: 2 * max(own[0] - 2, 0),
    "isight-2-point": lambda own, _: max(own[1] - 2, 0),
    "isight-3-point": lambda own, _: max(own[2] - 3, 0),
    "isight-gaps": lambda own, other: sum(not own[i] and other[i] > 0 for i in (3, 4, 5)),
    "isight-extra-checkers": lambda own, other: max(sum(own) - sum(other), 0),
    "isight-extra-crossovers": lambda own, other: max(crossovers(own) - crossovers(other), 0),
    "thorp-checkers": lambda own, _: 2 * sum(own),
    "thorp-ace-point": lambda own, _: own[0],
    "thorp-home-points": lambda own, _: 6 - own[:6].count(0),
}


@pytest.mark.parametrize("name", PENALTIES)
def test_each_penalty_is_a_skill_whose_answer_cannot_be_guessed(name):
    cards = cards_of(f"adjusted-counts.{name}")
    for card in cards:
        position = card.situation.position
        assert card.answer.value == PENALTIES[name](position.roller, position.opponent)
    assert max(Counter(card.answer.value for card in cards).values()) < 0.6 * len(cards)


def test_the_marks_on_the_board_add_up_to_the_keith_penalty():
    for card in cards_of("adjusted-counts.keith-count"):
        marked = sum(
            int(each.label.removeprefix("→")) * (each.count if isinstance(each, CheckerMark) else 1)
            for each in card.marks
            if isinstance(each, CheckerMark | PointMark)
        )
        assert card.pips[0] + marked == card.answer.value


def test_keith_actions_follow_4_3_2_and_reach_every_edge():
    seen = set()
    for card in cards_of("adjusted-counts.keith-action", 120):
        difference, owned = card.steps[-2].value, card.situation.owner is Owner.ROLLER
        place = 0 if difference > (3 if owned else 4) else 1 if difference >= 2 else 2
        assert card.answer.right == (card.answer.ids[place],)
        seen.add(difference)
    assert {1, 2, 3, 4, 5} <= seen


def test_the_plain_trice_rule_is_only_trusted_without_warning_signs():
    for card in cards_of("adjusted-counts.too-much-wastage", 120):
        sides = card.situation.position.roller, card.situation.position.opponent
        stacked = any(max(side[:3]) > 2 for side in sides)
        gapped = any(0 in side[3:6] and not any(side[6:]) for side in sides)
        apart = abs(sum(sides[0]) - sum(sides[1])) >= 2
        assert (str(card.answer) == "Trice rule as it stands") == (not (stacked or gapped or apart))
        if gapped or apart:
            assert str(card.answer) == "An adjusted count"


def test_one_method_can_be_learnt_without_the_others():
    assert [track.title for track in DECK.tracks] == ["Isight", "Keith", "Thorp", "8-9-12"]
    for skill in DECK.skills[1:]:
        assert all(below.track in (skill.track, None) for below in skill.requires)


def test_the_table_of_losses_bears_out_its_lesson():
    _chart, table = (
        block for block in lesson_of(DECK, "which-method").blocks if isinstance(block, Table)
    )
    losses = {
        kind: dict(zip(table.header[1:], map(int, row), strict=True)) for kind, *row in table.rows
    }
    assert all(row["Ours"] == min(row.values()) for row in losses.values())
    assert losses["Any other"]["Trice"] - losses["Any other"]["Ours"] <= 4
    heavy = losses["Heavy wastage"]
    assert heavy["Isight"] <= heavy["Keith"] < heavy["Trice"]


def test_8_9_12_has_a_boundary_card_where_a_limit_falls_exactly_on_a_count():
    skill = SKILLS["adjusted-counts.8-9-12-action"]
    cards = [generate(skill, seed, Request(boundary=True)) for seed in range(500)]
    assert any(card.pips == (75, 85) for card in cards)
