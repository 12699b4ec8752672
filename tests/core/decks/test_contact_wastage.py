from random import Random

import pytest

from lasttake_core.backgammon.contact import hitting_rolls
from lasttake_core.cards.pictures import DiceGrid, SplitBar, Table
from lasttake_core.cards.prepare import generate
from lasttake_core.cards.request import Request
from lasttake_core.decks.contact_wastage import DECK, blocks, boards, hits
from lasttake_core.position import AVERAGE_ROLL, Position, side_on
from lasttake_core.wastage import wastage
from support.cards import lesson_of, mark_typed

SKILLS = {skill.id.partition(".")[2]: skill for skill in DECK.skills}
ANCHOR = side_on(24, 24)


def cards(name, count=12):
    return [generate(SKILLS[name], seed, Request(boundary=seed % 3 == 0)) for seed in range(count)]


def picture(card, kind):
    return next(shown for shown in card.pictures if isinstance(shown, kind))


def card_on(monkeypatch, module, maker, position):
    monkeypatch.setattr(module, "position_where", lambda *_: position)
    return maker(Random(0), Request())


@pytest.mark.parametrize(
    ("typed", "right", "slip"),
    [
        ("43/36", True, None),
        ("1.19", True, None),
        ("1,2", True, None),
        ("1 7/36", True, None),
        ("42/36", False, None),
        ("40/36", False, "contact-wastage.counted-each-roll-once"),
        ("43", False, "contact-wastage.forgot-to-divide"),
        ("7/36", False, "contact-wastage.throws-not-pips"),
        ("68/36", False, "contact-wastage.lost-whole-roll"),
    ],
)
def test_keiths_block_example_as_a_card(monkeypatch, typed, right, slip):
    card = card_on(monkeypatch, blocks, blocks.few_checkers.make, Position(side_on(7), ANCHOR))
    verdict = mark_typed(card, typed)
    assert (verdict.right, verdict.slip and verdict.slip.id) == (right, slip)


def test_keiths_hit_example_as_cards(monkeypatch):
    position = Position(side_on(2, 2), ANCHOR)
    assert mark_typed(card_on(monkeypatch, hits, hits.blot_throws.make, position), "10").right
    card = card_on(monkeypatch, hits, hits.immediate_hit.make, position)
    assert card.steps[0].working == "10/36 × 11/36 × 23"
    assert mark_typed(card, "1.95").right
    assert mark_typed(card, "230/36").slip.id == "contact-wastage.forgot-chance-of-hit"


@pytest.mark.parametrize("name", ["block", "primes"])
def test_the_dice_grid_adds_up_to_the_block_wastage(name):
    for card in cards(name):
        cells = picture(card, DiceGrid).cells
        assert cells == tuple(zip(*cells, strict=True))
        assert sum(map(sum, cells)) == pytest.approx(36 * card.answer.value)
        assert card.view.checkers == (15 if name == "primes" else 3)


def test_the_sum_done_by_hand_is_the_solved_hit_wastage():
    for card in cards("hit"):
        solved = wastage(card.situation.position).immediate_hit
        assert card.answer.value == pytest.approx(solved, abs=1e-5)


def test_the_bar_and_the_pips_make_the_rolls():
    for card in cards("rolls"):
        position = card.situation.position
        solved = wastage(position).total.pips
        assert sum(pips for _, pips in picture(card, SplitBar).parts) == pytest.approx(
            solved, abs=0.15
        )
        assert mark_typed(card, f"{(position.pips[0] + solved) / AVERAGE_ROLL:.2f}").right


def test_a_tie_break_can_be_read_off_the_cards_own_table():
    for card in cards("tie-breaks", 40):
        rows = [
            (-float(equity.replace("−", "-")), float(rolls), float(epc), play)
            for play, equity, rolls, epc in card.aids[0].rows
        ]
        assert str(card.answer) == min(rows)[-1]


@pytest.mark.parametrize("lesson", ["shots", "crib"])
def test_the_printed_shots_are_right(lesson):
    printed = {
        int(distance): int(count)
        for block in lesson_of(DECK, lesson).blocks
        if isinstance(block, Table) and block.header[0] == "Pips away"
        for distance, count in zip(block.header[1:], block.rows[0][1:], strict=True)
    }
    assert printed == {
        away: boards.throws(hitting_rolls(Position(side_on(24), side_on(1 + away))))
        for away in range(1, 13)
    }


@pytest.mark.parametrize("closed", [(6,), (6, 5, 4), (6, 5, 3, 2), (6, 5, 4, 3, 1)])
def test_the_lessons_shortcut_for_the_bar(closed):
    position = Position(side_on(25, 13, 13, 13, 13), side_on(*closed * 2))
    assert wastage(position).blocked_in_36 == sum(closed) * (2 * len(closed) + 2)


@pytest.mark.parametrize(
    ("name", "keiths"),
    [
        ("game-wastage", "41.58"),
        ("game-hits", "82"),
        ("game-rolls", "13.54"),
        ("first-roll", "7/6"),
    ],
)
def test_keiths_own_figures_are_marked_right(name, keiths):
    assert mark_typed(generate(SKILLS[name], 0), keiths).right
