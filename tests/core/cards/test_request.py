from contextlib import suppress
from random import Random

import pytest

from lasttake_core.backgammon.cube import CubeAction
from lasttake_core.cards.prepare import generate
from lasttake_core.cards.request import Request
from lasttake_core.cards.skill import NoCardError
from lasttake_core.decks import my_positions
from lasttake_core.decks.curriculum import DECKS, SKILLS
from lasttake_core.decks.fitting import fits
from lasttake_core.position import Owner, Player, Score

FIVE_THREE = Score((5, 3))


def random_request(rng):
    return Request(
        scores=rng.choice(((), (), (None,), (None, FIVE_THREE))),
        cube=rng.choice((None, None, 1, 2)),
        pips=rng.choice(((1, 375), (20, 70), (60, 100))),
        side=rng.choice((None, None, *Player)),
    )


def check_fits(card, request):
    situation = card.situation
    assert situation.score in (request.scores or (situation.score,))
    assert situation.cube == (request.cube or situation.cube)
    assert situation.owner is (Owner.CENTRE if situation.cube == 1 else Owner.ROLLER)
    low, high = request.pips or (1, 375)
    assert low <= card.pips[0] <= high
    assert card.view.you is (request.side or card.view.you)


@pytest.mark.parametrize(
    ("skill_id", "wanted"),
    [
        ("trice.last-take", Request(pips=(112, 113))),
        ("trice.short-race", Request(boundary=True, pips=(53, 54))),
        ("trice.take", Request(cube=4, pips=(80, 82), side=Player.OPPONENT)),
        ("trice.cube-action", Request(scores=(None,), cube=1, pips=(40, 45))),
        ("trice.redoubling-point", Request(cube=8)),
        ("rules-20-10.twenty", Request(pips=(100, 101))),
        ("rb-table.estimate", Request(pips=(61, 62))),
        ("high-fives.count", Request(pips=(150, 155))),
        ("adjusted-counts.keith-action", Request(cube=4, pips=(40, 50))),
        ("epc.estimate", Request(pips=(30, 32))),
        ("match-score.take-point", Request(scores=(Score((7, 6)),))),
        ("match-score.automatic-recube", Request(scores=(Score((4, 7)),), cube=2)),
        ("match-score.take", Request(scores=(FIVE_THREE, Score((6, 7))), pips=(70, 75))),
        ("match-score.cube-action", Request(scores=(FIVE_THREE,))),
        ("over-the-board.take", Request(scores=(FIVE_THREE,), side=Player.OPPONENT)),
        ("over-the-board.whole", Request(scores=(None, Score((7, 7))), cube=2, pips=(50, 70))),
    ],
)
def test_makers_steer_by_a_narrow_request(skill_id, wanted):
    for seed in range(8):
        check_fits(generate(SKILLS[skill_id], seed, wanted), wanted)


def test_a_bear_in_is_dealt_at_the_greatest_length_that_a_drill_accepts_for_it():
    skill = SKILLS["checker-play.bear-in"]
    longest = skill.reach.pips[1]
    assert generate(skill, 0, Request(pips=(longest, 150))).pips[0] >= longest


@pytest.mark.parametrize("cube", [1, 2, 8])
@pytest.mark.slow
def test_a_skill_deals_with_every_cube_that_a_drill_accepts_for_it(cube):
    wanted = Request(cube=cube)
    for each in fits(list(SKILLS.values()), [wanted]):
        check_fits(generate(each.skill, 1, each.request), wanted)


@pytest.mark.parametrize("deck", DECKS, ids=lambda deck: deck.id)
@pytest.mark.slow
def test_any_card_that_is_made_fits_its_request(deck, monkeypatch):
    # Most of the time would go in giving up on requests that the skill cannot meet.
    monkeypatch.setattr("lasttake_core.cards.prepare.ATTEMPTS", 20)
    monkeypatch.setattr("lasttake_core.cards.prepare.MISFITS", 6)
    rng, made = Random(deck.id), []
    for skill in deck.skills:
        for wanted in (Request(cube=1), random_request(rng)):
            with suppress(NoCardError):
                made.append((generate(skill, rng.getrandbits(32), wanted), wanted))
    assert made
    for card, wanted in made:
        check_fits(card, wanted)


@pytest.mark.parametrize(
    ("skill_id", "wanted"),
    [
        ("trice.take", Request(side=Player.ROLLER)),
        ("trice.take", Request(scores=(FIVE_THREE,))),
        ("trice.last-take", Request(pips=(20, 30))),
        ("match-score.take", Request(scores=(None,))),
        ("rb-table.read", Request(cube=1)),
    ],
)
def test_a_request_that_no_card_can_meet_is_refused(skill_id, wanted):
    with pytest.raises(NoCardError, match="fits what was asked for"):
        generate(SKILLS[skill_id], 0, wanted)


@pytest.mark.parametrize(
    ("played", "side", "first_option"),
    [
        (None, None, "no-double-take"),
        (CubeAction.PASS, None, "take"),
        (CubeAction.PASS, Player.ROLLER, "no-double-take"),
        (CubeAction.DOUBLE, Player.OPPONENT, "take"),
    ],
)
def test_a_saved_position_is_asked_from_the_side_wanted_or_played(played, side, first_option):
    xgid = "XGID=---BCED-A------a-abddba---:0:0:1:00:0:0:0:0:10"
    (skill,) = my_positions.deck_of([my_positions.Saved("a", xgid, "", "", played)]).skills
    assert generate(skill, 0, Request(boundary=True, side=side)).answer.ids[0] == first_option
