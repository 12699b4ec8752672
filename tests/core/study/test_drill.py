"""Drills to order."""

from bisect import bisect
from collections import Counter
from contextlib import closing
from random import Random

import msgspec
import pytest

from lasttake_core.cards.skill import NoCardError
from lasttake_core.decks.curriculum import SKILLS
from lasttake_core.formulas.take_point import Offer, Recube
from lasttake_core.names import BadNameError
from lasttake_core.position import Owner, Player, Stakes
from lasttake_core.store.records import Mode
from lasttake_core.study import dealing
from lasttake_core.study.drill_order import DrillOrder
from support.drills import random_order
from support.study import answer_all, answer_next, know, open_collection

TAKE, DOUBLE = "over-the-board.take", "over-the-board.double"
FIVE_THREE = DrillOrder((TAKE,), stakes=Stakes.MATCH, yours=(5, 5), theirs=(3, 3), length=12)


def away_of(card):
    away = card.situation.score.away
    return away if card.view.you is Player.ROLLER else away[::-1]


def check_meets(card, order):
    situation = card.situation
    assert card.view.you is (order.side or card.view.you)
    assert situation.cube == (order.cube or situation.cube)
    assert (situation.owner is Owner.ROLLER) == (situation.cube > 1)
    low, high = order.pips or (1, 375)
    assert low <= card.pips[0] <= high
    if order.stakes is Stakes.MONEY:
        assert situation.score is None
    if order.stakes is Stakes.MATCH:
        yours, theirs = away_of(card)
        assert order.yours[0] <= yours <= order.yours[1]
        assert order.theirs[0] <= theirs <= order.theirs[1]


@pytest.mark.parametrize("batch", range(4))
@pytest.mark.slow
def test_a_random_order_is_refused_with_a_reason_or_met_by_fresh_boards(collection, batch):
    rng, met, reasons = Random(batch), 0, []
    for _ in range(20):
        order = random_order(rng, length=3)
        try:
            cards = collection.practice.worksheet(order, 3, lambda: False)()
        except NoCardError as refusal:
            reasons.append(str(refusal))
            continue
        met += 1
        if any(SKILLS[skill_id].reach.pips for skill_id in order.skills):
            assert len({card.situation.position for card in cards}) == len(cards)
            for card in cards:
                check_meets(card, order)
    assert met >= 6
    # Nearly every refusal comes at once, and not after a search.
    assert sum("turned up" in reason for reason in reasons) <= 1


def test_takes_at_one_score_are_from_your_side_and_half_of_them_passes(collection):
    cards = [ticket.prepare() for ticket in collection.practice.drill(FIVE_THREE).waiting]
    assert {away_of(card) for card in cards} == {(5, 3)}
    assert len({card.situation.position for card in cards}) == 12
    assert 5 <= Counter(str(card.answer) for card in cards)["Take"] <= 7


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        (DrillOrder(), "at least one deck or skill"),
        (DrillOrder(misses=True), "missed nothing in the last 14 days"),
        (
            DrillOrder(("trice.take",), stakes=Stakes.MATCH),
            "“Take or pass” is not set at that score",
        ),
        (DrillOrder(("match-score.take",), stakes=Stakes.MONEY), "for matches only"),
        (DrillOrder((DOUBLE,), side=Player.OPPONENT), "not asked of the taker"),
        (DrillOrder(("trice.last-take",), cube=2), "not set with a cube that has been turned"),
        (DrillOrder(("trice.short-race",), pips=(70, 90)), "races of 28 to 60 pips"),
        (DrillOrder(("rb-table.read",), pips=(70, 90)), "has no board"),
        (DrillOrder((DOUBLE,), stakes=Stakes.MATCH, yours=(2, 2), cube=2), "cube is dead"),
    ],
)
def test_an_order_that_cannot_be_met_says_why(collection, order, reason):
    with pytest.raises(NoCardError, match=reason):
        collection.practice.drill(order)


def test_a_single_fact_comes_with_its_neighbours_and_a_board(collection):
    tickets = collection.practise([collection.catalogue.skills["match-score.take-4-v-3"]]).waiting
    asked = Counter(away_of(ticket.prepare()) for ticket in tickets)
    assert asked.pop((4, 3)) == 4
    assert set(asked) == {(3, 3), (5, 3), (4, 2), (4, 4)}


def test_a_miss_comes_back_without_lengthening_the_drill_or_moving_a_schedule(collection, learner):
    drill = collection.practice.drill(DrillOrder(("trice.take", "trice.last-take"), length=8))
    missed = answer_next(drill, right=False)
    assert (drill.waiting[3].skill, drill.waiting[3].mode) == (missed.ticket.skill, Mode.RETRY)
    assert len(answer_all(drill).answered) == 8
    assert learner.schedules == {}


def test_a_timed_drill_ends_with_the_answer_after_its_minutes(collection, clock):
    drill = collection.practice.drill(DrillOrder(("trice.last-take",), length=2, timed=True))
    while drill.waiting:
        clock.advance(seconds=25)
        answer_next(drill)
    assert (len(drill.answered), drill.is_complete) == (5, True)


def test_recent_misses_come_back_at_their_score_until_they_are_old(collection, clock):
    answer_next(collection.practice.drill(FIVE_THREE), right=False)
    answer_next(collection.practise([SKILLS["trice.last-take"]]))
    tickets = collection.practice.drill(DrillOrder(misses=True, length=3)).waiting
    assert {(t.skill.id, away_of(t.prepare())) for t in tickets} == {(TAKE, (5, 3))}
    clock.advance(days=15)
    with pytest.raises(NoCardError, match="missed nothing"):
        collection.practice.drill(DrillOrder(misses=True))


def test_kept_drills_merge_in_either_order_and_a_deleted_one_stays_so(tmp_path, clock):
    def kept_after(first, second):
        with closing(open_collection(tmp_path / f"{first}{second}", clock)) as joined:
            for name in (first, second):
                joined.merge(tmp_path / name)
            return joined.practice.kept()

    other = DrillOrder((DOUBLE,))
    with closing(open_collection(tmp_path / "a", clock)) as a:
        a.practice.keep("  Zoe\u0308's   <b>takes</b> ", FIVE_THREE)
        a.practice.keep("Old", other)
    with closing(open_collection(tmp_path / "b", clock)) as b:
        b.merge(tmp_path / "a")
        b.practice.forget("Old")
        b.practice.keep("New", other)
    both = {"New": other, "Zoë's <b>takes</b>": FIVE_THREE}
    assert kept_after("a", "b") == kept_after("b", "a") == both


@pytest.mark.parametrize("name", [" ", "x" * 61])
def test_a_drill_needs_a_name_of_sensible_length(collection, name):
    with pytest.raises(BadNameError, match="1 to 60"):
        collection.practice.keep(name, FIVE_THREE)


@pytest.mark.parametrize(
    ("goal", "shares"),
    [(Stakes.MONEY, (0, 0)), (Stakes.ANY, (0, 0.3)), (Stakes.MATCH, (0.3, 0.75))],
)
def test_the_goal_sets_how_often_a_race_is_at_a_score(learner, goal, shares):
    def share():
        (ticket, *_) = dealing.own_review(learner, Random(1), SKILLS[TAKE], Mode.REVIEW)
        return ticket.request.match_share

    learner.change_settings(goal=goal)
    before = share()
    know(learner, "match-score.take")
    assert (before, share()) == shares


@pytest.mark.slow
def test_match_play_over_the_board_has_every_state_of_the_cube(collection, learner):
    learner.change_settings(goal=Stakes.MATCH)
    know(learner, "match-score.take")
    seen = Counter()
    for ticket in collection.practice.drill(DrillOrder((TAKE,), length=60)).waiting:
        situation = ticket.prepare().situation
        seen["money" if situation.score is None else f"cube {situation.cube}"] += 1
        if score := situation.score:
            offer = Offer(score.away[1], score.away[0], situation.cube, None)
            seen["post-Crawford" if 1 in score.away else offer.recube] += 1
    assert set(seen) == {"money", "cube 1", "cube 2", "cube 4", "post-Crawford", *Recube}
    assert 8 <= seen["money"] <= 24


@pytest.mark.parametrize("cube", [1, 2, 4])
@pytest.mark.parametrize("deck", ["match-score", "endings"])
@pytest.mark.slow
def test_each_skill_that_a_cube_is_accepted_for_has_a_card_with_it(collection, deck, cube):
    for skill in collection.catalogue.decks[deck].skills:
        order = DrillOrder((skill.id,), cube=cube)
        try:
            make = collection.practice.worksheet(order, 1, lambda: False)
        except NoCardError:
            assert cube > 1 or not (skill.reach.pips and skill.reach.centred)
        else:
            assert make()[0].situation.cube == cube


@pytest.mark.parametrize(
    ("skill_id", "pips"),
    [
        ("rules-20-10.swap", (120, 160)),
        ("rules-20-10.swap", (5, 76)),
        ("endings.n-rolls", (16, 30)),
        ("contact-wastage.shots", (5, 18)),
    ],
)
def test_a_drill_at_the_edge_of_a_skills_lengths_has_cards(collection, skill_id, pips):
    (card,) = collection.practice.worksheet(DrillOrder((skill_id,), pips=pips), 1, lambda: False)()
    assert pips[0] <= card.pips[0] <= pips[1]


def test_any_length_at_a_score_deals_lengths_and_cubes_evenly(collection):
    order = DrillOrder(("over-the-board.take",), stakes=Stakes.MATCH, yours=(7, 7), theirs=(7, 7))
    tickets = collection.practice.drill(msgspec.structs.replace(order, length=25)).waiting
    situations = [ticket.prepare().situation for ticket in tickets[1:]]
    assert Counter(each.cube for each in situations) == {1: 8, 2: 8, 4: 8}
    lengths = Counter(bisect((34, 65, 96), each.position.pips[0]) for each in situations)
    assert lengths == dict.fromkeys(range(4), 6)
