from lasttake_core.formulas import eight_nine_twelve, trice
from lasttake_core.formulas.step import Step


def test_only_a_sum_is_printed_as_an_equation():
    assert str(Step("Lead", 4, "79 − 75")) == "Lead: 79 − 75 = 4"
    assert str(Step("Pips played", 4, "6/2")) == "Pips played: 6/2 → 4"


def test_a_lead_just_short_of_8_percent_does_not_read_as_8():
    *_, percent, action = eight_nine_twelve.verdict(88, 95).steps
    assert (percent.result, action.result) == ("7.95", "No double")


def test_a_step_built_without_an_id_equals_ours():
    ours = trice.last_take_steps(75)[-1]
    assert ours.id == "trice.last-take"
    assert {ours} == {Step("Point of last take", 84, "75 + 7 + 2")}
