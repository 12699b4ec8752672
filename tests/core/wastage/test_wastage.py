import random
import subprocess
import sys

import pytest

from lasttake_core.backgammon.contact import hitting_rolls
from lasttake_core.backgammon.moves import ROLLS, Roll, legal_plays
from lasttake_core.position import AVERAGE_ROLL, OPENING, Position, pip_count, side_on
from lasttake_core.wastage import tables, wastage
from lasttake_core.wastage.figures import FIRST_ROLL, chart
from lasttake_core.wastage.ranking import (
    Criterion,
    UnsolvedPositionError,
    best_play,
    deciding_criterion,
    ranked_plays,
)
from lasttake_core.wastage.shots import risks
from lasttake_resources import resource

ANCHOR = side_on(24, 24)


def published(figure):
    return pytest.approx(figure, abs=0.00002)


def two_checker_positions(count, seed):
    rng, found = random.Random(seed), []
    while len(found) < count:
        roller, opponent = ([rng.randint(0, 25), rng.randint(1, 25)] for _ in range(2))
        if not any(0 < point < 25 and 25 - point in opponent for point in roller):
            found.append(Position(side_on(*roller), side_on(*opponent)))
    return found


def test_keiths_checker_on_the_two_point():
    figures = wastage(Position(side_on(2), ANCHOR))
    assert figures.blocked_in_36 == 4
    assert figures.total.block == published(0.11137)


def test_keiths_checker_on_the_seven_point():
    figures = wastage(Position(side_on(7), ANCHOR))
    lost = {str(roll): pips for roll, pips in figures.blocked if pips}
    assert lost == {"6-6": 24, "3-3": 9, "2-2": 4, "4-2": 2, "5-1": 1}
    assert figures.immediate_block == published(1.19444)
    assert figures.total.block == published(1.19990)


def test_keiths_pair_on_the_two_point():
    figures = wastage(Position(side_on(2, 2), ANCHOR))
    assert figures.immediate_hit == published(1.95216)
    assert figures.total.hit == published(3.08619)


@pytest.mark.parametrize(
    ("point", "pips"), [(1, 7.1667), (4, 4.6204), (5, 4.3009), (6, 4.2083), (7, 4.1409)]
)
def test_keiths_bearoff_wastage_of_one_checker(point, pips):
    total = wastage(Position(side_on(point), side_on(1))).total
    assert (total.bearoff, total.block, total.hit) == pytest.approx((pips, 0, 0), abs=0.0001)


def test_the_last_checker_comes_off_without_an_idle_hit():
    quiet, hit = ranked_plays(Position(side_on(3), side_on(24)), Roll(2, 1))
    assert (str(quiet.play), str(hit.play)) == ("3/2 2/off", "3/1* 1/off")
    assert deciding_criterion(quiet, hit) is Criterion.EPC


def test_a_certain_win_is_taken_in_the_fewest_rolls():
    fast, slow = ranked_plays(Position(side_on(3, 1), side_on(21, 5)), Roll(4, 2))
    assert (fast.play.position, fast.equity, slow.equity) == (None, 1, 1)
    assert deciding_criterion(fast, slow) is Criterion.ROLLS


def test_a_closed_board_blocks_every_pip():
    position = Position(side_on(25, *[6] * 14), side_on(*[1, 2, 3, 4, 5, 6] * 2))
    assert wastage(position).immediate_block == pytest.approx(AVERAGE_ROLL)


def test_the_opening_position_blocks_nothing_and_has_no_solved_figures():
    figures = wastage(OPENING)
    assert (figures.immediate_block, figures.immediate_hit, figures.total) == (0, None, None)
    with pytest.raises(UnsolvedPositionError, match="two checkers"):
        best_play(OPENING, Roll(3, 1))


def test_three_checkers_outside_the_sample_get_no_guess():
    figures = wastage(Position(side_on(25, 25, 25), side_on(1, 1, 1)))
    assert (figures.immediate_hit, figures.total) == (None, None)
    # The ace point is held: 1-1 loses 4 pips, and each other 1 loses that pip.
    assert figures.blocked_in_36 == 4 + 10


def test_immediate_hit_wastage_is_the_mean_of_the_rolls():
    for position in two_checker_positions(60, seed=1):
        mean = sum(risk.roll.weight * risk.pips for risk in risks(position)) / 36
        assert wastage(position).immediate_hit == pytest.approx(mean, abs=1e-5), position


def test_equity_is_the_mean_of_the_best_plays():
    for position in two_checker_positions(300, seed=2):
        best = sum(roll.weight * ranked_plays(position, roll)[0].equity for roll in ROLLS) / 36
        equity, _, _ = tables.ranking_keys(position.roller, position.opponent)
        assert equity == pytest.approx(best, abs=1e-9)


def total_after(play, reply):
    """The mover's bear-off, block and hit wastage from a reply onward."""
    answer = best_play(play.position, reply)
    if answer.position is None:
        bearoff = tables.ranking_keys(answer.opponent, answer.mover)[2] - pip_count(answer.opponent)
        return bearoff, 0, sum(answer.hits)
    _, bearoff, block, hit = tables.figures(answer.position)
    return bearoff, block, hit + sum(answer.hits)


def test_total_wastage_is_the_next_turns_plus_the_mean_of_what_follows():
    for position in two_checker_positions(30, seed=3):
        parts = [0, 0, 0]
        for roll in ROLLS:
            play = best_play(position, roll)
            moved = position.pips[0] - pip_count(play.mover)
            parts[0] += roll.weight * (roll.pips - moved - play.blocked) / 36
            parts[1] += roll.weight * play.blocked / 36
            for reply in ROLLS if play.position else ():
                for part, pips in enumerate(total_after(play, reply)):
                    parts[part] += roll.weight * reply.weight * pips / 36**2
        total = wastage(position).total
        assert (total.bearoff, total.block, total.hit) == pytest.approx(parts, abs=1e-4)


def test_the_sample_holds_the_start_and_thousands_of_three_checker_positions():
    assert wastage(tables.HYPERGAMMON_START).total is not None
    assert tables.sample_size() >= 3000
    for place in range(0, tables.sample_size(), 20):
        position = tables.sample_position(place)
        figures = wastage(position)
        assert max(sum(position.roller), sum(position.opponent)) == 3
        assert figures.total.block >= figures.immediate_block - 1e-5
        assert figures.total.hit >= figures.immediate_hit - 1e-5
        plays = (play for roll in ROLLS for play in legal_plays(position, roll))
        assert not figures.immediate_hit or any(hitting_rolls(play.position) for play in plays)


def test_block_and_hit_wastage_of_a_game_match_keiths_chart():
    opener, other = chart().opener, chart().other
    assert (opener.block, other.block) == published((0.38932, 0.39727))
    assert (opener.hit, other.hit) == pytest.approx((34.84799, 33.10735), abs=0.001)
    assert published(1.16667) == FIRST_ROLL


def test_bearoff_wastage_of_a_game_is_a_little_under_keiths():
    """A known gap, wider than 0.01: docs/contact-wastage.md gives its likely cause."""
    assert 0 < 6.65775 - chart().opener.bearoff < 0.08
    assert 0 < 6.58864 - chart().other.bearoff < 0.08
    assert chart().rolls == pytest.approx(13.5401, abs=0.01)


def test_the_tables_are_under_ten_megabytes():
    sizes = [path.stat().st_size for path in resource("tables").glob("hypergammon-*")]
    assert 0 < sum(sizes) < 10_000_000


def test_numpy_waits_until_a_table_is_needed():
    code = (
        "import sys; from lasttake_core.position import OPENING;"
        "from lasttake_core.wastage import wastage; wastage(OPENING);"
        "sys.exit('numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
