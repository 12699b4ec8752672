from lasttake_core.cards.answers import NumberResponse
from lasttake_core.cards.marking import Diagnosis, can_diagnose
from lasttake_core.cards.prepare import generate
from lasttake_core.cards.request import Request
from lasttake_core.decks.curriculum import SKILLS
from support.cards import cards_of


def redouble_at_79():
    """Its working is 7, 88, 89 and 87."""
    return generate(SKILLS["trice.cube-action"], 0, Request(cube=2, pips=(79, 79)))


def after(card, *figures):
    diagnosis = Diagnosis.of(card)
    for figure in figures:
        diagnosis = diagnosis.after(NumberResponse(figure))
    return diagnosis


def test_the_first_wrong_figure_names_its_step_and_skill():
    diagnosis = after(redouble_at_79(), 7, 88, 88)
    assert (diagnosis.asked, diagnosis.wrong_step.value) == (None, 89)
    assert diagnosis.wrong_skill == "trice.nine-rule"
    assert diagnosis.after(NumberResponse(89)) == diagnosis


def test_right_figures_lead_on_to_the_end():
    card = redouble_at_79()
    assert after(card, 7).asked.value == 88
    done = after(card, 7, 88, 89, 87)
    assert (done.asked, done.wrong_step, done.wrong_skill) == (None, None, "")


def test_a_step_in_words_is_not_asked():
    (card,) = cards_of("epc.smooth", 1)
    assert Diagnosis.of(card).asked.label == "Estimated EPC"


def test_one_step_or_only_words_leave_nothing_to_diagnose():
    skills = ("rb-table.d", "contact-wastage.total", "rb-table.r")
    assert [can_diagnose(cards_of(skill, 1)[0]) for skill in skills] == [False, False, True]
