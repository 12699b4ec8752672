import sqlite3
import sys
from contextlib import closing
from pathlib import PurePosixPath, PureWindowsPath
from random import Random

import pytest

from lasttake_core.errors import DamagedDataError, LastTakeError, NewerDataError, StorageError
from lasttake_core.store import formats
from lasttake_core.store.database import uri_of
from support.data_files import DAMAGE, PAGE, contents, link, overwrite, query
from support.study import open_collection, open_learner


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_bad_file_is_refused_and_left_byte_for_byte(folder, clock, damage):
    DAMAGE[damage](folder.database)
    before = folder.database.read_bytes()
    with pytest.raises(DamagedDataError, match=r"progress\.db is"):
        open_learner(folder.path, clock)
    assert folder.database.read_bytes() == before


def test_a_newer_file_is_refused_untouched(folder, clock):
    query(folder.database, f"PRAGMA user_version = {formats.VERSION + 1}")
    before = contents(folder.path)
    with pytest.raises(NewerDataError, match="Update the app"):
        open_learner(folder.path, clock)
    assert before.items() <= contents(folder.path).items()


def test_random_damage_is_harmless_or_named(folder, clock, tmp_path):
    sound, rng, refused = folder.database.read_bytes(), Random(1), 0
    for trial in range(150):
        path = tmp_path / str(trial)
        path.mkdir()
        (path / "progress.db").write_bytes(sound)
        # Rows lie at the end of a page, and the pointers to them at its start.
        offset = PAGE * rng.randrange(1, len(sound) // PAGE) + rng.randrange(-200, 20)
        overwrite(path / "progress.db", offset, rng.randbytes(rng.choice((1, 8, 100))))
        try:
            with closing(open_collection(path, clock)) as collection:
                collection.progress()
                for answer in collection.latest_answers(9):
                    collection.past_answer(answer.id)
        except LastTakeError:
            refused += 1
    assert 0 < refused < 150


def test_a_link_to_a_missing_drive_is_not_replaced(tmp_path, clock):
    path = link(tmp_path / "progress.db", tmp_path / "unplugged" / "progress.db", hard=False)
    with pytest.raises(StorageError, match="links to a missing file"):
        open_learner(tmp_path, clock)
    assert path.is_symlink()


def test_a_data_folder_that_is_a_file_is_named(folder, clock):
    with pytest.raises(StorageError, match="it is a file"):
        open_learner(folder.database, clock)


@pytest.mark.parametrize(
    ("place", "cause"),
    [
        ("x" * 300, "name too long"),
        ("/".join(["deep" * 10] * 14), "path is too long"),
        ("/".join("d" * 1500), "too many folders deep"),
    ],
    ids=["a long name", "a long path", "very deep"],
)
@pytest.mark.skipif(sys.platform != "linux", reason="other systems have other limits")
def test_an_impossible_data_folder_is_refused_with_its_cause(tmp_path, clock, place, cause):
    with pytest.raises(StorageError, match=cause):
        open_learner(tmp_path / place, clock)


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\nas\share\my data\a.db"), "file:////nas/share/my%20data/a.db"),
        (PureWindowsPath(r"Z:\100% #1\a.db"), "file:///Z:/100%25%20%231/a.db"),
        (PurePosixPath("/home/zoë?/a.db"), "file:///home/zo%C3%AB%3F/a.db"),
    ],
)
def test_a_network_share_goes_in_the_path_of_a_uri_not_its_host(path, uri):
    assert uri_of(path) == uri


@pytest.mark.skipif(sys.platform != "linux", reason="only here is //a/b the local /a/b")
def test_sqlite_opens_a_path_of_the_shape_of_a_share(folder):
    as_share = PureWindowsPath(f"/{folder.database}")
    assert as_share.drive.startswith("\\\\")
    with closing(sqlite3.connect(uri_of(as_share), uri=True)) as connection:
        assert connection.execute("SELECT count(*) FROM answers").fetchall() == [(3,)]
