from random import Random

import pytest

from lasttake_core.cards.pictures import methods_table
from lasttake_core.formulas.methods import analyse, analyse_counts
from lasttake_core.position import OPENING, Owner, Position, Score, Situation, side_of, side_on
from lasttake_core.sampling import game_position
from lasttake_core.solver import solve

# The stand-in for Benjamin's 75 against 87.
RACE = Position(
    side_of(0, 0, 2, 3, 5, 4, 0, 1), side_on(3, 4, 4, 5, 5, 5, 5, 6, 6, 6, 6, 7, 7, 8, 10)
)
STACKED = Position(side_of(5, 3, 2, 1, 2, 2), side_of(0, 1, 2, 3, 3, 2))


def by_method(results):
    return {result.method.id: result for result in results}


def test_the_published_race_by_every_method():
    results = by_method(analyse(Situation(RACE)))
    assert list(results) == [
        *("high_fives", "trice", "rb", "kleinman", "rules_20_10", "pips_and_rolls"),
        *("keith", "isight", "thorp", "eight_nine_twelve", "epc"),
    ]
    assert results["high_fives"].summary == "75 against 87"
    assert results["trice"].figures["last_take"] == 84
    assert results["trice"].summary == "Double, pass"
    assert results["rb"].summary == "82.3%"
    assert results["rules_20_10"].summary == "82%"
    assert not any(result.caveats for result in results.values())


def test_bare_counts_give_the_methods_that_need_no_board():
    results = by_method(analyse_counts(70, 80))
    assert list(results) == ["trice", "rb", "kleinman", "rules_20_10", "eight_nine_twelve"]
    assert results["rb"].figures["r"] == pytest.approx(1.584, abs=0.001)
    assert results["kleinman"].figures["k"] == pytest.approx(1.34, abs=0.005)


def test_a_method_that_cannot_be_worked_says_why():
    results = by_method(analyse_counts(2, 2))
    for method in ("rb", "kleinman", "rules_20_10"):
        assert results[method].summary == "Does not apply"
        assert results[method].caveats


def test_a_chance_past_the_tables_is_a_limit():
    assert by_method(analyse_counts(70, 130))["rb"].summary == "over 99%"
    assert by_method(analyse_counts(130, 70))["rules_20_10"].summary == "under 4%"


def test_low_points_are_added_for_trice_and_flagged_for_the_pip_rules():
    results = by_method(analyse(Situation(STACKED)))
    assert results["trice"].figures["roller"] == 43 + 7
    assert "too much wastage" in results["trice"].caveats[0]
    assert not results["keith"].caveats


def test_contact_is_flagged_for_all_but_the_count():
    first, *others = analyse(Situation(OPENING))
    assert (first.summary, first.caveats) == ("167 against 167", ())
    assert all(any("contact" in caveat for caveat in other.caveats) for other in others)


def test_a_score_adds_the_take_point_and_flags_money_verdicts():
    results = by_method(analyse(Situation(RACE, score=Score((2, 4)))))
    assert results["take_point"].figures["dead_cube"] == pytest.approx(18.5, abs=0.1)
    assert "for money" in results["keith"].caveats[0]


def test_after_the_crawford_game_the_post_crawford_table_is_used():
    result = analyse(Situation(RACE, score=Score((3, 1))))[-1]
    # Passing leaves the leader 1-away against 2-away, with only the free drop as an edge.
    assert result.steps[0].value == pytest.approx(51.2, abs=0.1)


@pytest.mark.parametrize(
    "situation", [Situation(RACE, 2, Owner.OPPONENT), Situation(RACE, score=Score((3, 1), True))]
)
def test_no_cube_action_is_given_where_the_roller_cannot_double(situation):
    assert not any(result.cube or result.method.id == "take_point" for result in analyse(situation))


def test_the_table_prices_each_cube_action():
    situation = Situation(Position(side_of(6), side_of(6)))
    rows = {row[0]: row for row in methods_table(analyse(situation), solve(situation)).rows}
    # Three rolls each is a double and a pass, which a rule that sees level pips misses.
    assert rows["8-9-12 *"][2] == "No double"
    assert float(rows["8-9-12 *"][3]) > 0.2


def test_any_position_at_any_score_can_be_read():
    rng = Random(1)
    for _ in range(500):
        score = Score((rng.randint(1, 28), rng.randint(1, 28))) if rng.random() < 0.7 else None
        situation = Situation(
            game_position(rng), 2 ** rng.randrange(4), rng.choice(list(Owner)), score
        )
        for result in analyse(situation):
            assert result.steps or result.caveats
            assert 0 <= (result.roller_chance or 0) <= 100
