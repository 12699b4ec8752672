import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lasttake_core.backgammon.cube import AS_DOUBLER, AS_TAKER, WHOLE_ACTION, best_action, priced
from lasttake_core.backgammon.truth import Truth
from lasttake_core.cards.answers import (
    ChoiceAnswer,
    NumberAnswer,
    NumberResponse,
    Option,
    OptionResponse,
    Response,
)
from lasttake_core.cards.card import Card, Part
from lasttake_core.cards.marking import mark
from lasttake_core.cards.typed import UnreadableAnswerError, read_number
from lasttake_core.decks.shared.cube_cards import by_truth
from lasttake_core.position import Player, Position, Situation, side_on
from support.cards import mark_typed

TAKE_OR_PASS = ChoiceAnswer((Option("take", "Take"), Option("pass", "Pass")), ("pass",))
RACE = Situation(Position(side_on(6, 5), side_on(6, 6)))


def card_for(answer, **fields):
    return Card(question="?", quantity="q", answer=answer, steps=(), **fields)


def truth(no_double, double_take, *, exact=False, win=0.8):
    return Truth(win, 0, 0, 0, 0, (20, 21), exact, no_double, double_take)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *((text, 72.5) for text in ("72,5", "72.5", "72½", "72 ½", "72 1/2", " 72 , 5 ", "72.5%")),
        *((text, 72) for text in ("72 %", "７２", "+72", "72.", "72\u00a0pips", "\u200e72", "~72")),
        *((text, -4) for text in ("−4", "-4", "– 4", "- 4")),
        ("43/36", 43 / 36),
        (",6", 0.6),
        ("−1½", -1.5),
    ],
)
def test_numbers_are_read_as_people_type_them(text, value):
    assert read_number(text).value == pytest.approx(value)


@pytest.mark.parametrize("text", ["", " ", "abc", "7.2.5", "1/0", "nan", "inf", "1e3", "9" * 500])
def test_something_that_is_no_answer_is_not_marked(text):
    with pytest.raises(UnreadableAnswerError, match="such as"):
        mark_typed(card_for(NumberAnswer(72)), text)


@pytest.mark.parametrize("text", ["0.72", "172", "-3"])
def test_a_chance_in_the_wrong_form_gets_a_hint(text):
    with pytest.raises(UnreadableAnswerError, match="0 to 100"):
        mark_typed(card_for(NumberAnswer(72, 1, "%")), text)


@settings(derandomize=True, database=None, deadline=None)
@given(st.text(alphabet=st.sampled_from("0123456789 .,/½%−<²") | st.characters()))
def test_any_text_is_marked_or_hinted(text):
    try:
        assert mark_typed(card_for(NumberAnswer(72)), text).main.given
    except UnreadableAnswerError:
        assert text != "72"


@pytest.mark.parametrize(
    ("text", "right"), [("under 4", True), ("<4", True), ("2", True), ("6", False), ("<9", False)]
)
def test_a_limit_is_answered_in_words_or_with_any_figure_beyond_it(text, right):
    assert mark_typed(card_for(NumberAnswer(4, 0.5, "%", bound="under")), text).right is right


def test_an_option_is_chosen_by_number_or_words():
    card = card_for(TAKE_OR_PASS)
    assert [mark_typed(card, text).right for text in ("2", " pass", "1")] == [True, True, False]
    with pytest.raises(UnreadableAnswerError, match="1 to 2"):
        mark_typed(card, "3")


def test_an_option_is_marked_by_its_id_whatever_its_words():
    options = (Option("take", "Prendre"), Option("pass", "Passer"))
    verdict = mark(card_for(ChoiceAnswer(options, ("pass",))), [OptionResponse("pass")])
    assert (verdict.right, verdict.main.given) == (True, "Passer")


@pytest.mark.parametrize(
    "responses", [[], [NumberResponse(2)], [OptionResponse("Pass")], [OptionResponse("pass")] * 2]
)
def test_responses_that_do_not_fit_the_card_are_not_marked(responses):
    with pytest.raises(UnreadableAnswerError):
        mark(card_for(TAKE_OR_PASS), responses)


def test_responses_are_stored_under_fixed_names():
    stored = b'[{"type":"number","value":4.0,"bound":"under"},{"type":"option","option":"pass"}]'
    responses = [NumberAnswer(4).read("< 4"), TAKE_OR_PASS.read("2")]
    assert msgspec.json.encode(responses) == stored
    assert msgspec.json.decode(stored, type=list[Response]) == responses


def test_every_part_must_be_right_and_the_estimate_is_kept():
    chance = Part("Their chance?", NumberAnswer(20, 3, "%", chance_of=Player.OPPONENT))
    verdict = mark_typed(card_for(NumberAnswer(5), lead_in=(chance,)), "5", ["26"])
    assert (verdict.main.right, verdict.right, verdict.roller_chance) == (True, False, 74)


def test_a_cube_decision_is_priced_against_the_truth():
    known = truth(0.871, 1.054)
    card = card_for(by_truth(WHOLE_ACTION, known, redouble=False), truth=known)
    losses = [mark_typed(card, key).equity_lost for key in "123"]
    assert losses == pytest.approx([0.183, 0.054, 0])
    assert [priced(loss) for loss in losses[:2]] == [
        "That is a blunder, and loses 0.183 in equity.",
        "That is an error, and loses 0.054 in equity.",
    ]


@pytest.mark.parametrize("exact", [True, False])
@pytest.mark.parametrize(("double_take", "accepted"), [(1.019, 2), (1.021, 1)])
def test_the_allowance_is_the_same_for_an_estimate(exact, double_take, accepted):
    choice = by_truth(WHOLE_ACTION, truth(0.9, double_take, exact=exact), redouble=False)
    assert len(choice.right) == accepted


@pytest.mark.parametrize(
    ("no_double", "double_take", "action"),
    [
        (0.5, 0.4, "no-double-take"),
        (1.0000001, 2.0, "double-pass"),
        (1.2, 2.4, "too-good"),
        (0.5, None, None),
    ],
)
def test_the_best_action(no_double, double_take, action):
    assert best_action(truth(no_double, double_take)) == action


@pytest.mark.parametrize(
    ("actions", "shown"),
    [(WHOLE_ACTION, "Double, pass"), (AS_DOUBLER, "Double"), (AS_TAKER, "Pass")],
)
def test_where_holding_and_cashing_tie_the_answer_shown_is_the_cash(actions, shown):
    assert str(by_truth(actions, truth(1.0, 1.9), redouble=False)) == shown
