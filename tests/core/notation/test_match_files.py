"""What holds for every format: telling it from the content, encodings, limits and refusals."""

import os
import random
import subprocess
import sys
from dataclasses import replace
from itertools import product

import pytest

from lasttake_core.notation import (
    DamagedMatchError,
    EmptyFileError,
    NotAMatchError,
    NotationError,
    TooLargeError,
    UnreadableFileError,
    UnsupportedVariantError,
    read_match,
    read_match_file,
)
from support.gnubg import needs_gnubg, run_gnubg
from support.reference import reference_lines, reference_path


@pytest.fixture(params=["mat_text", "sgf_text"])
def text(request):
    return request.getfixturevalue(request.param).replace("Hare", "Lièvre")


def test_every_reference_match_gives_its_races():
    for expected in reference_lines("matches/expected.jsonl"):
        match = read_match_file(reference_path(f"matches/{expected['file']}"))
        positions = [(race.game, race.situation.position) for race in match.races]
        races = [
            {"game": game, "roller": list(position.roller), "opponent": list(position.opponent)}
            for game, position in positions
        ]
        assert {"file": expected["file"], "games": match.games, "races": races} == expected
        assert not match.skipped


@pytest.mark.parametrize(
    "names",
    [
        ("xg-7pt.txt", "jellyfish-7pt.mat", "gnubg-from-xg.sgf"),
        ("gnubg-7pt.mat", "gnubg-7pt.sgf"),
        ("opengammon-5pt.mat", "binary-5pt.xg", "binary-5pt.bgf"),
        ("opengammon-5pt-b.mat", "binary-5pt-b.xg", "binary-5pt-b.bgf"),
    ],
)
def test_one_match_has_the_same_cubes_and_scores_in_every_format(names):
    first, *others = (read_match_file(reference_path(f"matches/{name}")) for name in names)
    assert all(other.races == first.races for other in others)


def test_the_sample_match_is_the_same_in_both_formats(mat_text, sgf_text):
    match = read_match(mat_text.encode())
    assert match == read_match(sgf_text.encode())
    assert (match.players, match.length, match.games) == (("Hare", "Tortoise"), 5, 3)


@needs_gnubg
@pytest.mark.slow
def test_matches_that_gnubg_plays_are_the_same_in_both_its_formats(tmp_path):
    commands = ["set display off", "set confirm new off", "set automatic game off"]
    for player in "01":
        commands.append(f"set player {player} gnu")
        commands += [
            f"set player {player} {kind} evaluation plies 0" for kind in ("chequer", "cube")
        ]
    lengths = (1, 3, 7)
    for length in lengths:
        commands += [f"set seed {length}", f"new match {length}"]
        commands += ["end game", "new game"] * length
        commands += [f'save match "{tmp_path}/{length}.sgf"']
        commands += [f'export match mat "{tmp_path}/{length}.mat"']
    run_gnubg(commands)
    matches = [read_match_file(tmp_path / f"{length}.mat") for length in lengths]
    assert matches == [read_match_file(tmp_path / f"{length}.sgf") for length in lengths]
    assert any(match.races for match in matches)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "latin-1"]
)
def test_encodings_and_line_endings_change_nothing(text, encoding, newline):
    match = read_match(text.replace("\n", newline).encode(encoding))
    assert match == read_match(text.encode())
    assert match.players[0] == "Lièvre"


WESTERN = [("José", "Tortoise"), ("Müller", "Zoë"), ("Hare", "François"), ("Søren", "Björn")]
JAPANESE = [("山田太郎", "さくら"), ("タナカ", "高橋"), ("小林", "Tortoise")]
CYRILLIC = [("Иван", "Пётр"), ("Заяц", "Черепаха"), ("Hare", "Дмитрий")]


@pytest.mark.parametrize(
    ("players", "encoding"),
    [
        *product(WESTERN, ["cp1252"]),
        *product(JAPANESE, ["shift_jis"]),
        *product(CYRILLIC, ["cp1251"]),
        *product([*WESTERN, *JAPANESE, *CYRILLIC, ("佐藤", "渡辺")], ["utf-8", "utf-16-le"]),
    ],
    ids=ascii,
)
def test_names_are_read_in_the_encodings_of_their_countries(mat_text, players, encoding):
    for text in (mat_text, reference_path("wild/control.mat").read_text(encoding="utf-8")):
        named = text.replace("Hare", players[0]).replace("Tortoise", players[1])
        assert read_match(named.encode(encoding)).players == players


def test_windows_letters_are_read(text):
    assert read_match(text.replace("Lièvre", "Šárka’s…").encode("cp1252")).players[0] == "Šárka’s…"


@pytest.mark.parametrize(
    "edit",
    [
        lambda text: text.replace("\n", "\n\n"),
        lambda text: text.replace("\n", "  \t\n"),
        lambda text: text.replace("\n", "\n" + " " * 24),
        lambda text: text.replace(" ", "\u00a0"),
        lambda text: text.strip(),
        lambda text: text + "\x1a",
        lambda text: "Club final (board 2; see [1])\n=====\n\n" + text,
        lambda text: "11 point match\nGame 3\n" + text.replace("\n", "\n\n"),
        lambda text: text + "\nSent on 12/25 at 10:30\n1) Remember to double sooner\n",
    ],
)
def test_what_people_do_to_a_file_changes_nothing(text, edit):
    assert read_match(edit(text).encode()) == read_match(text.encode())


def test_the_file_name_plays_no_part(tmp_path, text):
    path = tmp_path / "partie à revoir.xg"
    path.write_text(text, encoding="utf-8")
    assert read_match_file(path) == read_match_file(str(path)) == read_match(text.encode())


def test_a_file_cut_off_anywhere_gives_only_races_that_were_played(text):
    data = text.encode()
    played = [replace(race, taken=None) for race in read_match(data).races]
    for size in random.Random(1).sample(range(len(data)), 150):
        try:
            races = read_match(data[:size]).races
        except NotationError:
            assert size < len(data) / 2
        else:
            assert [replace(race, taken=None) for race in races] == played[: len(races)]


def test_a_second_match_is_read_only_if_the_players_are_the_same(text):
    once = read_match(text.encode())
    assert len(read_match((text + text).encode()).races) == 2 * len(once.races)
    mixed = read_match((text + text.replace("Tortoise", "Snail")).encode())
    assert mixed.races == once.races
    assert [skipped.game for skipped in mixed.skipped] == [4, 5, 6]
    assert "another match" in mixed.skipped[0].cause


@pytest.mark.parametrize(
    ("data", "error", "cause"),
    [
        (b"", EmptyFileError, "empty"),
        (" \r\n".encode("utf-16"), EmptyFileError, "empty"),
        (b"Game 1\n1. e4 e5 2. Nf3\n", NotAMatchError, "not a backgammon match"),
        (random.Random(0).randbytes(5000), NotAMatchError, "not a backgammon match"),
        (b"PK\x03\x04 5 point match", NotAMatchError, "archive"),
        (b"(;FF[4]GM[1]SZ[19];B[pd];W[dp])", NotAMatchError, "no game of backgammon"),
        (b"(;FF[4]SZ[19];B[pd];W[dp])", NotAMatchError, "no game of backgammon"),
        (b"(;FF[4]GM[6]RU[Crawford:Hypergammon3])", UnsupportedVariantError, "Hypergammon"),
        (b'; [Variation "NackGammon"]\n1 point match\nGame 1', UnsupportedVariantError, "Nack"),
        (b"Game 1\na : 0  b : 0\n1) 31: 8/5 6/5", DamagedMatchError, "length"),
        (b"1 point match\nGame 1\na : 0  b : 0\n1) 31: 9/5", DamagedMatchError, "Game 1, line 4"),
        (b"(;GM[6])" * 10_001, TooLargeError, "10,000 games"),
        (b"(;GM[6]" + b";W[31];B[31]" * 5_001, TooLargeError, "10,000 moves"),
        (b"1 point match\nGame 1\n" + b"2) 31:\n" * 10_001, TooLargeError, "10,000 moves"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_each_kind_of_bad_file_has_its_own_error(data, error, cause):
    with pytest.raises(error, match=cause):
        read_match(data)


def test_a_file_past_the_limit_is_refused_unread(tmp_path, monkeypatch):
    path = tmp_path / "film.mat"
    with path.open("wb") as file:
        file.truncate(50_000_001)
    monkeypatch.setattr(type(path), "open", None)
    with pytest.raises(TooLargeError, match="50 MB"):
        read_match_file(path)


def test_a_path_that_is_no_file_is_refused(tmp_path):
    with pytest.raises(UnreadableFileError, match="does not exist"):
        read_match_file(tmp_path / "gone.mat")
    with pytest.raises(UnreadableFileError, match="folder"):
        read_match_file(tmp_path)
    with pytest.raises(UnreadableFileError):
        read_match_file(tmp_path / ("long" * 200))


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="this system has no named pipes")
def test_a_pipe_is_refused_rather_than_waited_on(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(UnreadableFileError, match="pipe"):
        read_match_file(tmp_path / "pipe")


def test_importing_the_package_loads_no_heavy_library():
    heavy = {"charset_normalizer", "gvformat", "numpy"}
    check = f"import sys, lasttake_core.notation; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", check], text=True).strip() == "set()"
