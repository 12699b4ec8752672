from lasttake_core.matches.judging import Decision
from lasttake_core.matches.players import report_on
from lasttake_core.notation import read_position
from lasttake_core.solver.decisions import DecisionKind, Marked

RACE = read_position("XGID=---BCED-A------a-abddba---:0:0:1:00:0:0:0:0:10")


def decided(kind, chosen, loss, *, is_unforced=True):
    return Decision("Hare", "", RACE, None, Marked(kind, chosen, "", loss, is_unforced), False)


def test_the_report_rates_unforced_decisions_and_counts_errors_by_kind():
    cube, play = DecisionKind.CUBE, DecisionKind.PLAY
    report = report_on(
        [
            *(decided(cube, "pass", 0.05), decided(cube, "pass", 0.03)),
            *(decided(cube, "no-double", 0, is_unforced=False), decided(cube, "take", 0.01)),
            *(decided(play, "6/5 6/4", 0.01), decided(play, "6/3", 0)),
        ]
    )
    assert report.ratings_in_words == (
        "Your race PR is 10.0. "
        "Your 3 cube decisions scored 15.0, and your 2 checker plays scored 2.5."
    )
    only_a_play = report_on([decided(play, "6/3", 0)])
    assert only_a_play.ratings_in_words == "Your race PR is 0.0, over 1 checker play."
    assert report.errors_in_words == "Your errors come to 2 wrong passes and 1 misplayed roll."
    assert report_on([]).errors_in_words == "You made no error."
