"""Holding games: each answer by its lesson, by the engine, and by GNU Backgammon."""

from collections import Counter
from dataclasses import replace

import pytest

from lasttake_core import engine
from lasttake_core.backgammon.contact import anchor_of, is_closed_board, is_holding_game
from lasttake_core.backgammon.cube import CubeAction, cost
from lasttake_core.backgammon.moves import ROLLS, legal_plays, sent_back
from lasttake_core.backgammon.moving import Moving
from lasttake_core.cards.prepare import prepare
from lasttake_core.cards.request import Request
from lasttake_core.decks.courses import CONTACT
from lasttake_core.decks.curriculum import SKILLS
from lasttake_core.decks.holding_games import DECK
from lasttake_core.decks.holding_games.closed_out import chance
from lasttake_core.feedback.first_view import first_view
from lasttake_core.notation import write_xgid
from lasttake_core.position import Owner, Position, Situation, side_on
from support.cards import DEEP_SEEDS, cards_of, mark_typed
from support.engine import needs_engine
from support.gnubg import needs_gnubg
from support.three_ply import three_ply

pytestmark = needs_engine
ON_THE_CUBE = ("double", "take", "timing", "action", "closed-out-take", "closed-out-cube")
# Stick Rice's rollouts, by the checkers off.
RICE = (98, 96, 94, 90, 85, 78, 70, 61, 51, 42, 32, 24, 17)
CLOSED = (*range(1, 7), *range(1, 7))


def cards(name, count=4):
    return cards_of(f"holding-games.{name}", count)


def played(card, option):
    """The position that this option of a card leaves to the opponent."""
    position = card.situation.position
    moving = Moving.of(position.roller, card.dice, position.opponent)
    moving = moving.typed(card.answer.label(option).partition(": ")[2])
    return Position(sent_back(position.opponent, moving.hits), moving.side)


def shots_at(position):
    return sum(r.weight for r in ROLLS if any(play.hits for play in legal_plays(position, r)))


def test_it_comes_first_in_its_course_and_every_card_has_marks():
    assert [deck.id for deck in CONTACT.decks] == ["holding-games", "contact-wastage"]
    for skill in DECK.skills:
        assert any(card.marks for card in cards(skill.name)), skill


def test_the_plan_is_to_race_when_ahead():
    for card in cards("plan"):
        yours, theirs = card.pips
        assert card.lead_in[0].answer.value == theirs - yours + 4
        assert card.answer.right == ("race" if theirs + 4 > yours else "hold",)


@pytest.mark.parametrize("name", ["shortfall", "double", "take", "timing", "action"])
def test_the_lessons_sum_gives_the_answer(name):
    for card in cards(name):
        position, (yours, theirs) = card.situation.position, card.pips
        assert is_holding_game(position)
        past = theirs - (yours + yours // 10 + 2)
        figure = 8 * sum(count > 1 for count in position.roller[9:]) + 2 * sum(position.roller[:2])
        figure -= past if past <= 5 else 5 + (past - 5) // 4
        figure -= 5 * sum(max(count - 2, 0) for count in position.opponent[:2])
        figure -= 3 * (position.opponent[21] > 1)
        doubles = figure <= (7 if card.situation.cube > 1 else 11)
        half, reply = "double" if doubles else "no-double", "take" if figure >= 2 else "pass"
        right = {"double": half, "action": f"{half}-{reply}"}.get(name, reply)
        if name == "shortfall":
            assert card.answer.value == figure
        else:
            assert card.answer.right == (right,)
            wrong = [cost(CubeAction(id), card.truth) for id in card.answer.ids if id != right]
            assert min(wrong) >= 0.05


def test_a_take_that_overlooks_a_broken_board_is_told_so():
    card = prepare(SKILLS["holding-games.timing"], 1, Request(defining=True))
    view = first_view(card, mark_typed(card, "Take"), ())
    assert "You overlooked the broken board" in " ".join(view.sentences)
    assert view.truth.startswith("The engine gives you a chance of")


def test_running_and_paying_follow_the_lessons_counts():
    for card in cards("run-or-stay"):
        ran, stayed = played(card, "run"), played(card, "stay")
        points = [
            sum(n > 1 for n in each[:6])
            for each in (stayed.opponent, card.situation.position.roller)
        ]
        lead = ran.pips[0] - ran.pips[1]
        runs = lead - 2 * shots_at(ran) >= -12 or points[0] < points[1]
        assert card.answer.right == ("run" if runs else "stay",)
        assert anchor_of(stayed.opponent)
    for card in cards("pay-now"):
        now, later = played(card, "now"), played(card, "later").swapped()
        in_front = range(26 - anchor_of(later.opponent), 25)
        blots = sum(
            roll.weight
            for roll in ROLLS
            if all(any(p.mover[n - 1] == 1 for n in in_front) for p in legal_plays(later, roll))
        )
        assert shots_at(played(card, "later")) == 0 < shots_at(now)
        assert card.answer.right == ("now" if shots_at(now) <= 2 + blots / 2 else "later",)


def closed_out(off, spares=(6, 5, 4)):
    left = (1, 1, 2, 2, 3, 3, 1, 2, 4, 4, 3, 1, 5, 5)[: 14 - off]
    return Situation(Position(side_on(*CLOSED, *spares), side_on(25, *left)), 2, Owner.ROLLER)


def test_the_guide_to_a_closed_board_agrees_with_the_rollouts_and_the_engine():
    assert all(abs(chance(off) - figure) <= 2 for off, figure in enumerate(RICE))
    truths = [engine.evaluate(closed_out(off)) for off in range(9)]
    assert [100 * each.win for each in truths] == pytest.approx(RICE[:9], abs=2)
    assert truths[0].no_double == pytest.approx(1, abs=0.02)
    assert all(each.double_take > 1.2 for each in truths[1:5])
    assert truths[5].double_take == pytest.approx(1, abs=0.02)
    assert all(each.doubling_gain < 0 for each in truths[6:])
    assert engine.evaluate(closed_out(5, (2, 1, 1))).win < truths[5].win - 0.03


def test_a_closed_board_is_asked_by_the_checkers_off():
    for card in cards("closed-out") + cards("closed-out-take") + cards("closed-out-cube"):
        position = card.situation.position
        off = 15 - sum(position.opponent)
        assert is_closed_board(position)
        assert 100 * card.truth.win == pytest.approx(RICE[off], abs=5)
        if card.is_cube_decision:
            assert card.answer.right[0].endswith("pass" if off < 5 else "take")
            assert "double-take" not in card.answer.right


@pytest.mark.slow
def test_each_anchor_is_asked_about():
    for name in ("double", "take"):
        anchors = Counter(anchor_of(card.situation.position.opponent) for card in cards(name, 16))
        assert set(anchors) == {18, 20, 21, 22}


@needs_gnubg
@pytest.mark.slow
def test_gnu_backgammon_seldom_calls_an_accepted_answer_an_error():
    count = DEEP_SEEDS or 16
    cubes = [card for name in ON_THE_CUBE for card in cards(name, count)]
    losses = []
    for card, judge in zip(cubes, judged(card.situation for card in cubes), strict=True):
        truth = replace(card.truth, no_double=judge["no_double"], double_take=judge["double_take"])
        losses += (cost(CubeAction(action), truth) for action in card.answer.right)
    plays = cards("run-or-stay", count // 2) + cards("pay-now", count // 2)
    left = [
        replace(card.situation.swapped(), position=played(card, option))
        for card in plays
        for option in sorted(card.answer.ids, key=card.answer.right.__contains__)
    ]
    theirs = list(map(equity, left, judged(left)))
    losses += (right - wrong for wrong, right in zip(theirs[::2], theirs[1::2], strict=True))
    errors = sum(loss >= 0.02 for loss in losses)
    print(f"{errors} errors in {len(losses)} cards")
    assert errors <= 0.02 * len(losses)


def judged(situations):
    return three_ply(list(map(write_xgid, situations)), chances=False)


def equity(situation, judge):
    doubled = min(judge["double_take"], 1) if situation.may_double else -3
    return max(judge["no_double"], doubled)
