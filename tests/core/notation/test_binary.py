"""Small .xg and .bgf files, built here field by field."""

import gzip
import random
import struct
import zlib
from contextlib import suppress

import pytest

from lasttake_core.notation import (
    DamagedMatchError,
    NotationError,
    RaceTurn,
    TooLargeError,
    UnsupportedVariantError,
    read_match,
)
from lasttake_core.position import Owner, Position, Score, Situation, side_on

# The first player doubles, is taken and plays 6/3; the second redoubles and is passed.
START = Position(side_on(6, 5), side_on(4, 4))
LATER = Position(side_on(4, 4), side_on(5, 3))
RACES = (
    RaceTurn(1, 0, Situation(START, score=Score((6, 5))), doubled=True, taken=True),
    RaceTurn(1, 1, Situation(LATER, 2, Owner.ROLLER, Score((5, 6))), doubled=True, taken=False),
)
XG_HEADER = b"RGMH".ljust(8232, b"\0")
BGF_HEADER = b'{"format":"BGF","version":"1.0","compress":true,"useSmile":true}\n'


def xg_record(kind, *fields):
    record = bytearray(2560)
    record[8] = kind
    for offset, layout, *values in fields:
        struct.pack_into(f"<{layout}", record, offset, *values)
    return bytes(record)


def signed(position):
    points = (position.roller[i] - position.opponent[23 - i] for i in range(24))
    return [0, *points, 0]


def xg_move(player, before, after):
    boards = (9, "26b", *signed(before)), (35, "26b", *signed(after))
    return xg_record(3, *boards, (64, "i", player), (100, "2i", 2, 1))


def xg_file(name="Hare", variant=0, games=1, compress=zlib.compress):
    """A match that was never analysed: no move has any candidates."""
    names = (880, "80s", name.encode("utf-16-le")), (1138, "80s", "Tortoise".encode("utf-16-le"))
    contact = Position(side_on(6, 5), side_on(24, 4))
    game = [
        xg_record(1, (12, "2i", 1, 2)),
        xg_move(-1, contact, START.swapped()),
        xg_record(2, (12, "3i", 1, 1, 1)),
        xg_move(1, START, LATER.swapped()),
        xg_record(2, (12, "3i", -1, 1, 0)),
        xg_record(4),
    ]
    header = xg_record(0, (92, "2i", 7, variant), *names)
    return XG_HEADER + compress(b"".join([header, *game * games]))


def smile(value):
    if isinstance(value, dict):
        entries = (bytes([0x7F + len(k)]) + k.encode() + smile(v) for k, v in value.items())
        return b"\xfa" + b"".join(entries) + b"\xfb"
    if isinstance(value, list):
        return b"\xf8" + b"".join(map(smile, value)) + b"\xf9"
    if isinstance(value, str):
        return bytes([len(value.encode()) + (0x3F if value.isascii() else 0x7E)]) + value.encode()
    return bytes([0xC0 + (2 * value if value >= 0 else -2 * value - 1)])


def bgf_file(name="Hare", start=START):
    def cube(player, code):
        return {"player": player, "red": code, "green": 7, "from": [-1], "to": [-1]}

    play = {"player": -1, "red": 2, "green": 1, "from": [6, -1], "to": [3, -1]}
    game = {
        "scoreGreen": 1,
        "scoreRed": 2,
        "initial": {"points": [*signed(start)[24:0:-1], 0, 0, 0, 0], "cube": 1, "cubeOwner": 0},
        "moves": [cube(-1, 1), cube(1, 2), play, cube(1, 1), cube(-1, 3), cube(1, 4)],
    }
    match = {"matchlen": 7, "nameGreen": name, "nameRed": "Tortoise", "games": [game]}
    return BGF_HEADER + gzip.compress(b":)\n\0" + smile(match))


@pytest.mark.parametrize("build", [xg_file, bgf_file])
@pytest.mark.parametrize("name", ["Hare", "Lièvre 🐇", "A hare whose name is rather too long"])
def test_a_match_without_analysis_is_read(build, name):
    match = read_match(build(name))
    assert (match.players, match.length, match.races) == ((name, "Tortoise"), 7, RACES)


def test_variants_are_refused():
    with pytest.raises(UnsupportedVariantError, match="Nackgammon"):
        read_match(xg_file(variant=1))
    with pytest.raises(UnsupportedVariantError, match="Hypergammon"):
        read_match(bgf_file(start=Position(side_on(24, 23, 22), side_on(24, 23, 22))))


def test_an_xg_file_that_is_cut_off_keeps_its_whole_games():
    match = read_match(xg_file(games=2, compress=lambda data: zlib.compress(data, 0)[:-9000]))
    assert match.races == RACES
    assert [str(game) for game in match.skipped] == [
        "Game 2: The record is cut off before the end of the game."
    ]


@pytest.mark.parametrize(
    ("header", "pack"), [(XG_HEADER, zlib), (BGF_HEADER, gzip)], ids=["xg", "bgf"]
)
def test_unpacking_stops_at_the_limit(header, pack):
    with pytest.raises(TooLargeError, match="unpacks to more than 50 MB"):
        read_match(header + pack.compress(bytes(50_000_001), 1))


@pytest.mark.parametrize(
    "data",
    [
        b"RGMH",
        xg_file(compress=lambda data: zlib.compress(zlib.compress(data))),
        bgf_file()[:-40],
        BGF_HEADER + b":)\n\0" + b"\xf8" * 100_000,
        BGF_HEADER + b":)\n\0\x24" + b"\x3f" * 1_000_000,
    ],
    ids=["no header", "packed twice", "cut off", "deeply nested", "endless number"],
)
def test_a_damaged_file_is_refused(data):
    with pytest.raises(DamagedMatchError, match="damaged or cut off"):
        read_match(data)


def test_scrambled_content_raises_only_our_own_errors():
    rng = random.Random(2)
    plain_bgf = BGF_HEADER + gzip.decompress(bgf_file().removeprefix(BGF_HEADER))
    survivors = 0
    for original in [xg_file(compress=bytes), plain_bgf] * 100:
        data = bytearray(original)
        for _ in range(len(data) // 200):
            data[rng.randrange(len(data))] = rng.randrange(256)
        with suppress(NotationError):
            survivors += read_match(bytes(data)).games
    assert survivors


def test_an_xg_game_counts_its_automatic_doubles_and_a_raccoon():
    names = (880, "80s", "Hare".encode("utf-16-le")), (1138, "80s", "Tortoise".encode("utf-16-le"))
    records = [
        xg_record(0, (92, "i", 99999), (102, "b", 1), (612, "i", 10), *names),
        xg_record(1, (64, "i", 1)),
        xg_record(2, (12, "4i", 1, 1, 2, 2), (36, "26b", *signed(START))),
        xg_move(1, START, LATER.swapped()),
        xg_record(4),
    ]
    (turn,) = read_match(XG_HEADER + zlib.compress(b"".join(records))).races
    assert (turn.situation.cube, turn.beavered, turn.after_double.cube) == (2, True, 16)
