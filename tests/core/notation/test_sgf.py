import pytest

from lasttake_core.notation import DamagedMatchError, RaceTurn, read_match
from lasttake_core.position import Owner, Position, Score, Situation, side_on

ROOT = "(;FF[4]GM[6]MI[length:7][game:0][ws:1][bs:4]PW[Hare]PB[Tortoise]RU[Crawford]\n"
SET_UP = ROOT + ";PL[B]AE[a:y]AW[a][e][e]AB[v][t][s]\n"
FOR_BLACK = Position(side_on(3, 5, 6), side_on(1, 5, 5))


def read(text):
    return read_match(text.encode())


def test_a_set_up_position_has_its_checkers_cube_and_score():
    expected = Situation(FOR_BLACK, 2, Owner.ROLLER, Score((3, 6)))
    assert read(SET_UP + ";CP[b];CV[2];B[double];W[drop])").races == (
        RaceTurn(1, 1, expected, doubled=True, taken=False),
    )


def test_each_colour_moves_its_own_way():
    races = read(SET_UP + ";B[62sztv];W[51ezaz];B[21])").races
    assert races[-1].situation.position == Position(side_on(3, 3), side_on(5))


def test_dice_count_once_whether_or_not_they_are_played():
    assert len(read(SET_UP + ";PL[B]DI[62])").races) == 1
    assert len(read(SET_UP + ";PL[B]DI[62];B[62sztv])").races) == 1


def test_a_beaver_leaves_the_taker_with_a_cube_turned_twice():
    double, after = read(SET_UP + ";B[double];W[double];B[take];B[21tv];W[21])").races
    assert double.taken
    assert (after.situation.cube, after.situation.owner) == (4, Owner.ROLLER)


def test_values_can_hold_anything():
    comment = r"C[a \] (;FF[4\]GM[6\];W[21\]) " + "\n5 point match\nGame 1\n" + r"\\]"
    match = read(SET_UP.replace("Hare", r"<i>[H\];)") + f";B[21]{comment})")
    assert (match.players[0], match.games, len(match.races)) == ("<i>[H];)", 1, 1)


def test_only_the_first_variation_was_played():
    assert read(SET_UP + "(;B[62sztv];W[21])(;B[double];W[drop]))") == read(
        SET_UP + ";B[62sztv];W[21])"
    )


def test_deep_nesting_is_no_crash():
    depth = 200_000
    assert len(read(SET_UP + "(;" * depth + "B[21]" + ")" * (depth + 1)).races) == 1
    with pytest.raises(DamagedMatchError, match="cut off"):
        read(SET_UP + "(;" * depth)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (";B[21ab])", "no checker"),
        (";B[91tv])", "not a play"),
        (";B[21zt])", "not a move"),
        (";B[21];W[21])", "has no play"),
        (";B[double];W[drop];B[21])", "after a double was passed"),
        (";CP[w];B[double])", "does not have the cube"),
        (";CV[3])", "cannot show 3"),
        (";AW[?])", "not a point"),
        (";B[21]", "cut off"),
        (";B[21];W[21", "cut off"),
    ],
)
def test_a_damaged_game_is_named_and_the_others_load(damage, cause):
    sound = SET_UP + ";B[21])\n"
    match = read(f"{sound}{SET_UP}{damage}\n{sound}")
    (skipped,) = match.skipped
    assert (match.games, [turn.game for turn in match.races if turn.game != 2]) == (3, [1, 3])
    # The second game keeps its first turn wherever that was sound.
    assert len(match.races) == 2 + damage.startswith((";B[21]", ";B[double]"))
    assert (skipped.game, skipped.line) == (2, 6)
    assert cause in skipped.cause
