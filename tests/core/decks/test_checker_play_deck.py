import pytest

from lasttake_core.backgammon.moves import Roll
from lasttake_core.cards.board_view import Tone
from lasttake_core.cards.typed import UnreadableAnswerError
from lasttake_core.decks.checker_play.cards import play_card
from lasttake_core.decks.checker_play.topics import TOPICS, priced_choice, ways_table
from lasttake_core.feedback.details import as_answered
from lasttake_core.feedback.first_view import first_view
from lasttake_core.position import Position, Situation, side_of, side_on
from lasttake_core.solver import price_plays
from support.cards import cards_of, mark_typed

SMOOTH = side_of(0, 1, 2, 3, 4, 4, 1)


def card_on(roller, opponent, *dice):
    situation, roll = Situation(Position(roller, opponent)), Roll(*dice)
    return play_card(situation, roll, price_plays(situation, roll))


@pytest.mark.parametrize("name", TOPICS)
@pytest.mark.slow
def test_a_natural_play_really_loses_and_the_rule_does_not(name):
    topic = TOPICS[name]
    for card in cards_of(f"checker-play.{name}", 8):
        ranked = price_plays(card.situation, card.roll)
        losses = [priced_choice(way, ranked).loss for way in (topic.rule, *topic.habits)]
        assert max(losses) >= 0.01
        assert losses[0] < 0.004 or name == "keep-it-on"
        assert {str(each) for each in ranked if each.loss < 0.004} == set(card.answer.right)


@pytest.mark.parametrize("name", TOPICS)
def test_each_rule_as_measured_beats_every_habit(name):
    rule, *habits = (float(row[2]) for row in ways_table(name).rows)
    assert rule < min(habits) / 2


@pytest.mark.parametrize(
    ("roller", "opponent", "dice", "play", "slip"),
    [
        (side_of(0, 1, 2, 3, 3, 3, 1, 0, 1, 0, 1), SMOOTH, (5, 3), "7/2 6/3", "buried"),
        (side_of(1, 2, 2, 2, 0, 6, 1, 0, 1), SMOOTH, (3, 2), "9/6 6/4", "left-gap"),
        (side_of(1, 2, 1, 1, 1, 6, 1, 0, 1, 1), SMOOTH, (4, 3), "10/6 9/6", "stacked-six"),
        (side_on(6, 6, 4, 2, 1), side_on(6, 5, 4, 2), (4, 2), "6/2 6/4", "left-checker-on"),
        (side_on(6, 5, 3), side_on(6, 6), (6, 1), "6/off 5/4", "kept-together"),
        (side_of(2, 2, 2, 2, 2, 2, 0, 0, 0, 1, 0, 2), side_of(6), (5, 3), "6/1 6/3", "wasted-pips"),
        (side_on(*[6] * 12, 12, 20, 20), side_of(3), (3, 2), "12/7", "stayed-back"),
    ],
)
def test_a_slip_names_the_habit(roller, opponent, dice, play, slip):
    assert mark_typed(card_on(roller, opponent, *dice), play).slip.id == f"checker-play.{slip}"


def test_feedback_draws_both_plays_and_gives_the_cost_in_throws():
    card = card_on(side_on(6, 5, 3), side_on(6, 6), 6, 1)
    verdict = mark_typed(card, "5/4, 6/0")
    drawn = {(mark.tone, mark.start, mark.end) for mark in as_answered(card, verdict, ()).marks}
    assert drawn == {
        (Tone.PLAIN, 6, 0),
        (Tone.PLAIN, 3, 2),
        (Tone.PENALTY, 6, 0),
        (Tone.PENALTY, 5, 4),
    }
    said, why = first_view(card, verdict, ()).sentences
    assert f"loses {verdict.equity_lost:.3f}" in said
    assert "Throws that finish: 17 with yours, 19 with the best" in why
    with pytest.raises(UnreadableAnswerError, match="still to play"):
        mark_typed(card, "3/2")
